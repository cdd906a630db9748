package read

import (
	"context"
	"hash/crc32"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
)

// lacksEvidence reports whether a field could be checked and healed better than it is.
// A bare selector that the user wrote is left to read whatever it matches.
func (f *Field) lacksEvidence() bool {
	return !f.Absent && f.isValue() && f.Setting == nil && (f.Fingerprint != nil || f.Ask != "")
}

// isUsersChoice reports whether an example or the user's own pick settled the field, as far as the recipe shows.
func (f *Field) isUsersChoice() bool {
	return f.Example != "" || (f.Confidence == 0 || f.Confidence == 1) && len(f.Fallbacks) == 0
}

func (f *Field) setPortrait(p *candidates.Portrait) {
	if p != nil {
		f.Portrait = new(*p)
		f.Portrait.Selector = crc32.ChecksumIEEE([]byte(f.Selector))
	}
}

// noticeEdit takes a selector that the user has changed as a correction, and drops what was known of the old one.
func (f *Field) noticeEdit() {
	if f.Portrait == nil || f.Portrait.Selector == crc32.ChecksumIEEE([]byte(f.Selector)) {
		return
	}
	f.Anchor, f.Fingerprint, f.Setting, f.Fallbacks, f.Layouts, f.Confidence = nil, nil, nil, nil, nil, 1
	f.setPortrait(f.Portrait.Rejected())
}

// doubtUnchecked keeps a recipe without evidence from learning it on a page that already fools it.
func (h *healer) doubtUnchecked(ctx context.Context) error {
	for i := range h.recipe.Fields {
		if f := &h.recipe.Fields[i]; !f.lacksEvidence() || h.outcomes[i].err != nil {
			continue
		}
		if err := h.survey(); err != nil {
			return err
		}
		doubted, err := h.finder.doubt(ctx, &h.recipe.Fields[i])
		if err != nil {
			return err
		}
		if doubted != nil {
			recipe := *h.recipe
			recipe.Fields = slices.Clone(recipe.Fields)
			recipe.Fields[i], h.recipe, h.outcomes[i] = *doubted, &recipe, outcome{err: locator.ErrUnsettled}
		}
	}
	return nil
}

// doubt returns nil unless something stands by a field's match that could change its meaning, and the
// model would not choose it now. The field that it returns has a setting that lacks that thing.
func (f *finder) doubt(ctx context.Context, field *Field) (*Field, error) {
	const unlikely = 0.3
	if field.isUsersChoice() {
		return nil, nil
	}
	doubted := new(*field)
	s := f.search(new(field.described()), nil)
	s.offers[0].Settle(&doubted.Rule)
	readings, err := s.offers[0].Run(&field.Rule)
	setting := doubted.Setting
	if err != nil || setting == nil || len(setting.Words) == 0 && !hasLoneName(setting.Rivals) && !setting.Zero {
		return nil, nil
	}
	if err := f.rank(ctx, []*search{s}); err != nil {
		return nil, err
	}
	if s.rankings[0].probabilityOf(evidence.KeyOfReadings(readings)) >= unlikely {
		return nil, nil
	}
	setting.Words, setting.Rivals, setting.Zero = nil, nil, false
	return doubted, nil
}

// hasLoneName reports whether a name occurs once. Rivals that repeat are the rows of a list.
func hasLoneName(names []string) bool {
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
	}
	return slices.ContainsFunc(names, func(name string) bool { return counts[name] == 1 })
}

// learn gives the evidence to the fields that have none, where the page has just been read in full.
func (h *healer) learn(ctx context.Context) error {
	for i := range h.recipe.Fields {
		f := &h.recipe.Fields[i]
		if !f.lacksEvidence() || h.outcomes[i].err != nil || slices.Contains(h.names, f.Name) {
			continue
		}
		if err := h.survey(); err != nil {
			return err
		}
		if err := h.finder.study(ctx, &h.edit().Fields[i]); err != nil {
			return err
		}
	}
	if h.mended != nil && h.mended.Page == nil && h.finder != nil {
		h.mended.Page = originOf(h.finder.surveys[0])
	}
	return nil
}

// study records the evidence for a rule that the model did not choose on this page. Where the
// user chose it, the model is asked too, so that healing knows whether to trust it.
func (f *finder) study(ctx context.Context, field *Field) error {
	unsettled := new(field.described())
	unsettled.Example = ""
	s := f.search(unsettled, nil)
	offer := s.offers[0]
	readings, err := offer.Run(&field.Rule)
	if err != nil {
		return nil // it is studied once it reads something
	}
	if e := offer.Page.Element(readings[0].Node); field.Fingerprint == nil && field.Path == "" {
		field.Fingerprint = locator.Take(offer.Page, e)
		// Matches that differ in their setting cannot be told apart by it.
		if again, err := offer.Run(&field.Rule); err != nil || len(again) != len(readings) {
			field.Fingerprint = nil
		}
	}
	s.settle(field)
	want := field.wanted()
	want.Example = readings[0].Text
	own := f.surveys[0].Offer(want).Mentions
	if len(own) == 0 {
		return nil
	}
	holder := offer.Page.Element(readings[0].Node)
	if at := slices.IndexFunc(own, func(m *candidates.Mention) bool { return holder.Contains(m.Element) }); at > 0 {
		own[0], own[at] = own[at], own[0]
	}
	rivals, corrected := offer.Mentions, false
	if field.isUsersChoice() {
		if err := f.rank(ctx, []*search{s}); err != nil {
			return err
		}
		afresh := s.rankings[0]
		rivals = afresh.mentions()
		corrected = afresh.probabilityOf(evidence.KeyOfReadings(readings)) < LeastConfidence
	}
	portrait := offer.Portray(own, rivals)
	portrait.Corrected = corrected
	portrait.Inherit(field.Portrait)
	field.setPortrait(portrait)
	return nil
}

// settle records in a field's rules what makes their matches the answer, on every page of the search.
func (s *search) settle(field *Field) {
	field.Fallbacks = slices.Clone(field.Fallbacks)
	for _, offer := range s.offers {
		offer.Settle(&field.Rule)
		for i := range field.Fallbacks {
			offer.Settle(&field.Fallbacks[i])
		}
	}
}
