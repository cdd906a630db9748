package read

import (
	"context"
	"errors"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// HealConfidence is the probability under which a lost field stays missing. It is
// over [LeastConfidence] because nobody is looking when a field is healed.
const HealConfidence = heirs.Sure

// A healer turns a rereading into a result, and mends the fields that it missed.
type healer struct {
	*rereading
	reader  *Reader
	options Options

	finder *finder
	mended *Recipe
	names  []string
	before toll // of the fields before they were healed
}

func (h *healer) heal(ctx context.Context) (*Result, error) {
	if h.recipe.Row != "" {
		return h.healRows(ctx)
	}
	if err := h.healFields(ctx); err != nil {
		return nil, err
	}
	if standIn := h.otherKind(h.before); standIn != nil {
		return standIn.result(h.recipe), nil
	}
	if h.options.Learn {
		if err := h.learn(ctx); err != nil {
			return nil, err
		}
	}
	return h.report(h.result()), nil
}

func (h *healer) healFields(ctx context.Context) error {
	if err := h.switchLayouts(); err != nil {
		return err
	}
	if h.options.Learn {
		if err := h.doubtUnchecked(ctx); err != nil {
			return err
		}
	}
	h.before = h.toll()
	for i := range h.recipe.Fields {
		if err := h.healField(ctx, i); err != nil {
			return err
		}
	}
	return nil
}

func (h *healer) report(result *Result) *Result {
	result.Recipe = h.mended
	if len(h.names) > 0 {
		result.Healed, result.Confidence = h.names, map[string]float64{}
		for _, f := range h.mended.Fields {
			if slices.Contains(h.names, f.Name) {
				result.Confidence[f.Name] = f.Confidence
			}
		}
	}
	if h.finder != nil {
		result.Usage, result.Warnings = h.finder.usage, h.finder.warnings
	}
	return result
}

// edit returns the recipe that the result will hold.
func (h *healer) edit() *Recipe {
	if h.mended == nil {
		h.mended = new(*h.recipe)
		h.mended.Fields = slices.Clone(h.recipe.Fields)
	}
	return h.mended
}

func (h *healer) replace(at int, f *Field, o outcome) {
	h.edit().Fields[at], h.outcomes[at], h.names = *f, o, append(h.names, f.Name)
}

func (h *healer) survey() error {
	p, err := h.source.Parse()
	if err == nil && h.finder == nil {
		h.finder = h.reader.newFinder([]*page.Page{p})
	}
	return err
}

func (h *healer) healField(ctx context.Context, at int) error {
	f, failure := &h.recipe.Fields[at], h.outcomes[at].err
	switch {
	case f.Absent || failure != nil && isEmptyInJSON(f, h.source):
		return nil
	case f.isObject():
		return h.healObject(ctx, at)
	case f.isPart():
		return h.healPart(ctx, at)
	case failure == nil:
		return nil
	}
	// Fallbacks that the user wrote are orders. Those that were found are evidence for the model, if one may be asked.
	if (h.options.NoHeal || f.Fingerprint == nil && f.Portrait == nil) && !errors.Is(failure, locator.ErrUnsettled) {
		if mended, err := h.fallBack(at); mended || err != nil {
			return err
		}
	}
	// What is there but is no value of the type, such as "Price on request", is the page's answer.
	isAnswer := errors.Is(failure, types.ErrInvalid) && f.kind() == types.Money
	if h.options.NoHeal || isAnswer || f.Fingerprint == nil && f.Portrait == nil && f.Ask == "" {
		return nil
	}
	if err := h.survey(); err != nil {
		return err
	}
	return h.chooseHeir(ctx, at)
}

// anyMatches spares the whole parse where no fallback can read anything.
func (h *healer) anyMatches(rules []Rule) bool {
	queries := make([]page.Query, len(rules))
	for i := range rules {
		query, err := rules[i].Query()
		if err != nil {
			return false
		}
		queries[i] = query
	}
	matches, _, err := h.source.Select(queries)
	return err == nil && len(slices.Concat(matches...)) > 0
}

// fallBack takes the value that a field's fallbacks agree on, and reports whether there is one.
func (h *healer) fallBack(at int) (bool, error) {
	f := &h.recipe.Fields[at]
	if len(f.Fallbacks) == 0 || !h.anyMatches(f.Fallbacks) {
		return false, nil
	}
	if err := h.survey(); err != nil {
		return false, err
	}
	offer := h.finder.surveys[0].Offer(candidates.Want{Kind: f.kind(), Ask: f.ask(), Many: f.Many})
	var promoted *Field
	var agreed outcome
	for i := range f.Fallbacks {
		o := h.readWhole(f, &f.Fallbacks[i])
		switch {
		case o.err != nil || !offer.Supports(f.Fingerprint, o.readings):
		case promoted == nil:
			promoted, agreed = new(f.described()), o
			promoted.Rule, promoted.Confidence = f.Fallbacks[i], f.Confidence
			promoted.Fallbacks = slices.Delete(slices.Clone(f.Fallbacks), i, i+1)
		case o.key() != agreed.key():
			return false, nil
		}
	}
	if promoted != nil {
		promoted.setPortrait(f.Portrait)
		h.replace(at, promoted.succeeding(f), agreed)
	}
	return promoted != nil, nil
}

// healRows finds the columns again that no row has, and the rows too if none are left.
func (h *healer) healRows(ctx context.Context) (*Result, error) {
	want := *h.recipe
	want.Fields = slices.Clone(want.Fields)
	var lost []int
	for i, f := range want.Fields {
		if h.outcomes[i].err != nil && !f.Absent && f.Ask != "" {
			want.Fields[i], lost = *f.withoutExamples(), append(lost, i)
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
		if f := &found.Fields[i]; !f.Absent && f.Confidence >= HealConfidence && !h.recipe.Fields[i].isOtherKey(f) {
			h.replace(i, f, h.outcomes[i])
		}
	}
	if h.mended == nil || found.Row != h.recipe.Row && len(h.names) < len(lost) {
		h.mended, h.names = nil, nil
		return h.report(h.result()), nil
	}
	h.mended.Row, h.mended.Span = found.Row, found.Span
	again, err := reread(h.mended, h.source)
	if err != nil {
		return nil, err
	}
	return h.report(again.result()), nil
}
