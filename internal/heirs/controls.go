package heirs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Lineup is a [Judge] of controls, each of which it takes for a text whose value is its label.
type Lineup struct {
	judge    Judge
	controls []*controls.Control // in the order of the judge's mentions
}

// LineUp compares some controls of a page. The words of the values leave no marks, since they change from run to run.
func LineUp(p *page.Page, all []*controls.Control, values []string) *Lineup {
	q := evidence.Inquire(evidence.Scene{Survey: survey.New(p, true)}, evidence.Query{Kind: types.Text})
	mentions := make([]*evidence.Mention, len(all))
	for i, c := range all {
		m := &evidence.Mention{Text: c.Label, Element: c.Element, Source: evidence.Text, Key: uint64(i)}
		m.Start, m.End = spanOf(p, c)
		m.Line, m.LabelStart = min(q.LineAt(m.Start), len(q.Lines)-1), m.Start
		if m.Placed() {
			m.LabelStart = min(q.Lines[m.Line].Start, m.Start)
		}
		mentions[i] = m
	}
	q.WeighAll(mentions)
	judge := Judge{Comparison: evidence.Compare(q, mentions)}
	judge.Mentions = mentions
	for _, value := range values {
		judge.unmarked = append(judge.unmarked, lang.Split(value)...)
	}
	return &Lineup{judge, all}
}

// spanOf returns where a control stands in the page's text. A field's label is part of it, not of its surroundings.
func spanOf(p *page.Page, c *controls.Control) (start, end int) {
	const gaps = " \n:*"
	start, end = c.Element.Start, c.Element.End
	before, after := strings.TrimRight(p.All[:start], gaps), strings.TrimLeft(p.All[end:], gaps)
	switch {
	case !c.IsField():
	case strings.HasSuffix(before, c.Label):
		start = len(before) - len(c.Label)
	case strings.HasPrefix(after, c.Label):
		end = len(p.All) - len(after) + len(c.Label)
	}
	return start, end
}

// Portray describes where one of the controls stands. Its rivals are the nearest others.
func (l *Lineup) Portray(c *controls.Control) *Portrait {
	distance := func(m *evidence.Mention) int {
		return max(m.Element.Index-c.Element.Index, c.Element.Index-m.Element.Index)
	}
	nearest := slices.SortedStableFunc(slices.Values(l.judge.Mentions), func(a, b *evidence.Mention) int {
		return cmp.Compare(distance(a), distance(b))
	})
	portrait := l.judge.Portray(nearest[:1], nearest[1:])
	portrait.Length, portrait.Digits = 0, 0 // a label is healed because it was reworded
	return portrait
}

// Heir returns the control that takes the place of a lost one, with its probability, or nil if the healer is not
// sure. Only kin can: the controls that the caller would take for the lost one if it knew nothing of their places.
func (l *Lineup) Heir(
	ctx context.Context, lost *Portrait, f *locator.Fingerprint, kin []*controls.Control,
) (*controls.Control, float64, error) {
	const none = 0.5 // being kin gives even odds, so that the place decides
	all := make([]*Heir, len(kin))
	for i, c := range kin {
		at := slices.Index(l.controls, c)
		all[i] = &Heir{Mentions: l.judge.Mentions[at : at+1], Probability: (1 - none) / float64(len(kin))}
	}
	past := Past{Rule: &locator.Rule{Fingerprint: f}, Portrait: lost, Confidence: 1, Wordless: true}
	heir, probability, err := l.judge.Choose(ctx, askEmbedded, past, all, none)
	if err != nil || probability < Sure {
		return nil, 0, err
	}
	return kin[slices.Index(all, heir)], probability, nil
}

func askEmbedded(ctx context.Context, request decide.Request) ([]decide.Answer, error) {
	model, err := Healer()
	if err != nil {
		return nil, err
	}
	response, err := model.Decide(ctx, request)
	return response.Answers, err
}
