package read

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/page"
)

var embeddedParts = sync.OnceValues(func() (*decide.Trees, error) {
	return decide.EmbeddedParts(parts.FeatureNames())
})

// A partSearch is the hunt for a long text, for pairs or for rows.
type partSearch struct {
	field    *Field
	rankings []parts.Ranking // by page
	reason   Reason          // if nothing is chosen
}

// wantedPart returns what to look for.
func (f *Field) wantedPart() parts.Want {
	want := parts.Want{Kind: f.kind(), Ask: f.ask()}
	if f.Example != "" {
		want.Examples = []string{f.Example}
	}
	for i := range f.Fields {
		inner := f.Fields[i].wantedPart()
		want.Fields, want.Examples = append(want.Fields, inner), append(want.Examples, inner.Examples...)
	}
	return want
}

// findPart gives a field its rule, or marks it absent. within, if set, are the rows that it stands in.
func (f *finder) findPart(
	ctx context.Context, note string, field *Field, within [][]*page.Element, accepts func(*parts.Winner) bool,
) error {
	s := &partSearch{field: field, reason: Absent}
	f.partSearches, field.Absent = append(f.partSearches, s), true
	if err := f.rankParts(ctx, note, s, within); err != nil {
		return err
	}
	if first := s.rankings[0]; len(first.Choices) > 1 && first.None < 0.3 {
		s.reason = Ambiguous
	}
	winner := parts.Vote(s.rankings)
	if winner == nil || !accepts(winner) {
		return nil
	}
	field.Rule, field.Span, field.Confidence, field.Absent = winner.Rule, winner.Span, round(winner.Confidence), false
	switch {
	case field.isRows():
		return f.findFieldsOfRows(ctx, note, field, winner, within != nil)
	case field.Many:
		s.rankings[0].Widen(&field.Rule)
	}
	return nil
}

func isLikely(w *parts.Winner) bool { return w.Confidence >= LeastConfidence }

func (f *finder) rankParts(ctx context.Context, note string, s *partSearch, within [][]*page.Element) error {
	model, err := embeddedParts()
	if err != nil {
		return err
	}
	want := s.field.wantedPart()
	want.Within = within
	for _, survey := range f.surveys {
		offer := parts.Gather(survey.Scene, want)
		answers, err := f.ask(ctx, model, decide.Request{Questions: []decide.Question{offer.Question()}})
		if err != nil {
			return err
		}
		f.usage.Decisions++
		s.rankings = append(s.rankings, offer.Rank(answers[0]))
		if len(want.Examples) > 0 {
			break // they are of the first page, which then decides alone
		}
	}
	return f.consultOnPart(ctx, note, s)
}

// consultOnPart lets a hosted model decide where the embedded one is unsure of the first page.
func (f *finder) consultOnPart(ctx context.Context, note string, s *partSearch) error {
	r := &s.rankings[0]
	if len(r.Choices) == 0 || len(r.Want.Examples) > 0 || !f.wouldConsult(max(r.Best(), r.None)) {
		return nil
	}
	shown, question := r.Choices[:min(len(r.Choices), hostedOptions)], decide.Question{Ask: s.field.ask()}
	for _, c := range shown {
		question.Options = append(question.Options, decide.Option{Text: r.Brief(c.Part), Features: c.Features})
	}
	answers := f.askHosted(ctx, note, []decide.Question{question})
	if answers == nil {
		return ctx.Err()
	}
	for i := range shown {
		shown[i].Probability = answers[0].Probabilities[i]
	}
	slices.SortStableFunc(shown, func(a, b parts.Choice) int { return cmp.Compare(b.Probability, a.Probability) })
	r.Choices, r.None, s.rankings = shown, answers[0].None, s.rankings[:1]
	return nil
}

// findFieldsOfRows finds the columns on the page that has most rows. With none, the rows were the wrong ones.
func (f *finder) findFieldsOfRows(ctx context.Context, note string, field *Field, w *parts.Winner, isInRow bool) error {
	fullest := 0
	for at, found := range w.Found {
		if found != nil && (w.Found[fullest] == nil || len(found.Rows) > len(w.Found[fullest].Rows)) {
			fullest = at
		}
	}
	err := f.onPage(fullest, func() error {
		rows, described := w.Found[fullest].Rows, slices.Clone(field.Fields)
		_, err := f.findColumnsIn(ctx, note, []table{{rows: rows}}, openFields(field.Fields))
		if tighter := tighten(field, w.Offers[fullest], rows); err == nil && tighter != nil {
			field.Fields = described
			_, err = f.findColumnsIn(ctx, note, []table{{rows: tighter}}, openFields(field.Fields))
		}
		return err
	})
	if isInRow {
		field.Fingerprint, field.Anchor = nil, nil // these need the page, and a row is read without it
	}
	if !slices.ContainsFunc(field.Fields, func(inner Field) bool { return !inner.Absent }) {
		field.Rule, field.Span, field.Confidence, field.Absent = Rule{}, 0, 0, true
	}
	return err
}

// tighten narrows the rule of a lone row to what its values need, and returns the new rows, or else nil.
func tighten(field *Field, offer *parts.Offer, rows [][]*page.Element) [][]*page.Element {
	if len(rows) > 1 || len(rows[0]) > 1 || field.Skip > 0 || offer.Page.Source.IsJSON() {
		return nil
	}
	var values []*page.Element
	for _, inner := range field.Fields {
		if matches, _ := inner.MatchesIn(locator.Nodes(rows[0])); !inner.Absent && len(matches) > 0 {
			values = append(values, offer.Page.Element(matches[0]))
		}
	}
	if len(values) == 0 {
		return nil
	}
	rule, part := offer.Tighten(rows[0][0], values)
	if rule == nil {
		return nil
	}
	field.Rule = rule.Rule
	return part.Rows
}

// onPage runs some work as if one of the pages were the only one.
func (f *finder) onPage(at int, work func() error) error {
	all := f.surveys
	defer func() { f.surveys = all }()
	f.surveys = all[at : at+1]
	return work()
}

// findPartColumn gives a field its rule within each row: the rows inside it, its table or its text.
func (f *finder) findPartColumn(ctx context.Context, note string, field *Field, rows [][]*page.Element) error {
	if field.isRows() {
		return f.onPage(0, func() error { return f.findPart(ctx, note, field, rows, isLikely) })
	}
	want := field.wantedPart()
	want.Within = rows
	field.takeBody(parts.BodyOf(f.surveys[0].Scene, want))
	return nil
}

// takeBody makes a field read the body of each row, which may be nil, if that is sure enough.
func (f *Field) takeBody(body *parts.Body) {
	if body != nil && body.Confidence >= LeastConfidence {
		f.Rule, f.Confidence, f.Absent = body.Rule, round(body.Confidence), false
	}
}

// explain lists the likeliest parts of the first page.
func (s *partSearch) explain() []Candidate {
	const leastShown = 0.001
	r, listed := s.rankings[0], []Candidate{}
	for _, c := range r.Choices {
		if len(listed) == MaxCandidates || len(listed) > 0 && c.Probability < leastShown {
			break
		}
		rules := r.Rules(c.Part)
		if len(rules) == 0 {
			continue
		}
		candidate := Candidate{Selector: rules[0].Selector, Value: r.Brief(c.Part), Probability: round(c.Probability)}
		candidate.Source, candidate.Heading = "text", r.TitleText(c.Part)
		if c.Rows == nil {
			candidate.Rule = &rules[0].Rule
		} else {
			candidate.For = []string{fmt.Sprintf("it has %d rows", len(c.Rows))}
		}
		listed = append(listed, candidate)
	}
	return listed
}
