package read

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/candidates/rule"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A value that is found again must be surer than one found at first, since
// nobody is looking: the field may simply be absent from this page.
const healConfidence = 0.65

// A healer mends the fields that a rereading missed: by their stored fallbacks,
// then by their fingerprints, and last by finding them again.
type healer struct {
	*rereading
	reader  *Reader
	options Options

	finder *finder
	mended *Recipe
	names  []string
}

func (h *healer) heal(ctx context.Context) (*Result, error) {
	if h.recipe.Row != "" {
		return h.healRows(ctx)
	}
	for i := range h.recipe.Fields {
		f := &h.recipe.Fields[i]
		if h.outcomes[i].err == nil || f.Absent || len(f.Fallbacks) == 0 && (h.options.NoHeal || f.Fingerprint == nil && f.Ask == "") {
			continue
		}
		mended, o, err := h.healField(ctx, f, h.outcomes[i].err)
		if err != nil {
			return nil, err
		}
		if mended != nil {
			h.replace(i, mended)
			h.outcomes[i] = o
		}
	}
	return h.report(h.result()), nil
}

func (h *healer) report(result *Result) *Result {
	if h.mended != nil {
		result.Recipe, result.Healed = h.mended, h.names
	}
	if h.finder != nil {
		result.Usage, result.Warnings = h.finder.usage, h.finder.warnings
	}
	return result
}

func (h *healer) replace(at int, f *Field) {
	if h.mended == nil {
		h.mended = new(*h.recipe)
		h.mended.Fields = slices.Clone(h.recipe.Fields)
	}
	h.mended.Fields[at], h.names = *f, append(h.names, f.Name)
}

func (h *healer) survey() error {
	p, err := h.source.Parse()
	if err == nil && h.finder == nil {
		h.finder = h.reader.newFinder([]*page.Page{p})
	}
	return err
}

func (h *healer) healField(ctx context.Context, f *Field, failure error) (*Field, outcome, error) {
	if h.options.NoHeal && !h.anyMatches(f.Fallbacks) {
		return nil, outcome{}, nil
	}
	if err := h.survey(); err != nil {
		return nil, outcome{}, err
	}
	described := f.described()
	described.Example = ""
	s := h.finder.search(&described, nil)
	if mended, o := h.fallBack(f, s.offers[0]); mended != nil || h.options.NoHeal {
		return mended, o, nil
	}
	// What is there but is no value of the type, such as "Price on request", is the page's answer.
	if errors.Is(failure, types.ErrInvalid) && f.kind() == types.Money {
		return nil, outcome{}, nil
	}
	if m := s.offers[0].Relocate(f.Fingerprint); m != nil {
		if rules := s.offers[0].Rules(m, 1); len(rules) > 0 {
			described.Rule, described.Confidence = *rules[0].Rule, f.Confidence
		}
	}
	if described.Selector == "" {
		if err := h.finder.settle(ctx, "", []*search{s}); err != nil {
			return nil, outcome{}, err
		}
		if described.Absent || described.Confidence < healConfidence {
			return nil, outcome{}, nil
		}
	}
	o := h.readWhole(f, &described.Rule)
	if o.err != nil || !s.offers[0].Supports(f.Fingerprint, o.readings, false) {
		return nil, outcome{}, nil
	}
	return withEarlier(&described, f), o, nil
}

// anyMatches spares the whole parse where no fallback can read anything.
func (h *healer) anyMatches(rules []Rule) bool {
	queries := make([]page.Query, len(rules))
	for i := range rules {
		var err error
		if queries[i], err = rules[i].Query(); err != nil {
			return false
		}
	}
	matches, _, err := h.source.Select(queries)
	return err == nil && slices.ContainsFunc(matches, func(nodes []*html.Node) bool { return len(nodes) > 0 })
}

// fallBack takes the value that the field's fallbacks agree on.
func (h *healer) fallBack(f *Field, offer *candidates.Offer) (mended *Field, agreed outcome) {
	for i := range f.Fallbacks {
		o := h.readWhole(f, &f.Fallbacks[i])
		switch {
		case o.err != nil || !offer.Supports(f.Fingerprint, o.readings, true):
		case mended == nil:
			promoted := f.described()
			promoted.Rule, promoted.Confidence = f.Fallbacks[i], f.Confidence
			promoted.Fallbacks = slices.Delete(slices.Clone(f.Fallbacks), i, i+1)
			mended, agreed = withEarlier(&promoted, f), o
		case candidates.KeyOfReadings(o.readings) != candidates.KeyOfReadings(agreed.readings):
			return nil, outcome{}
		}
	}
	return mended, agreed
}

// withEarlier keeps the rule that failed as the first fallback, since a site
// often has two layouts at once.
func withEarlier(mended, earlier *Field) *Field {
	mended.Example = earlier.Example
	mended.Fallbacks = append([]rule.Rule{earlier.Rule}, mended.Fallbacks...)
	mended.Fallbacks = mended.Fallbacks[:min(len(mended.Fallbacks), mostFallbacks+1)]
	return mended
}

// healRows finds the columns again that no row has, and the rows too if none are left.
func (h *healer) healRows(ctx context.Context) (*Result, error) {
	want := *h.recipe
	want.Fields = slices.Clone(want.Fields)
	var lost []int
	for i, f := range want.Fields {
		if h.outcomes[i].err != nil && !f.Absent && f.Ask != "" {
			want.Fields[i], lost = f.described(), append(lost, i)
			want.Fields[i].Example = ""
		}
	}
	if len(h.rows) == 0 && want.Container {
		want.Row = ""
	}
	if h.options.NoHeal || len(lost) == 0 {
		return h.result(), nil
	}
	if err := h.survey(); err != nil {
		return nil, err
	}
	found, err := h.finder.recipe(ctx, &want)
	if err != nil {
		return nil, err
	}
	for _, i := range lost {
		if f := &found.Fields[i]; !f.Absent && f.Confidence >= healConfidence {
			h.replace(i, f)
		}
	}
	if h.mended == nil || found.Row != h.recipe.Row && len(h.names) < len(lost) {
		h.mended = nil
		return h.report(h.result()), nil
	}
	h.mended.Row, h.mended.Span = found.Row, found.Span
	again, err := reread(h.mended, h.source)
	if err != nil {
		return nil, err
	}
	return h.report(again.result()), nil
}
