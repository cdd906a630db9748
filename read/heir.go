package read

import (
	"context"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/heirs"
)

// chooseHeir ranks the page's values afresh, and lets the healing model say which is the lost one, if any.
func (h *healer) chooseHeir(ctx context.Context, at int) error {
	f := &h.recipe.Fields[at]
	heir := f.withoutExamples()
	s := h.finder.searchLike(heir, f.Portrait)
	if err := h.finder.rank(ctx, []*search{s}); err != nil {
		return err
	}
	if err := h.finder.consult(ctx, h.recipe.Note, []*search{s}); err != nil {
		return err
	}
	afresh, past := s.rankings[0], h.pastOf(f, h.outcomes[at].err)
	chosen, confidence, err := h.weighHeirs(ctx, s, past)
	// The page may be more like an earlier layout than the last, as when a sale has ended.
	for i := 0; err == nil && confidence < HealConfidence && i < len(f.Layouts); i++ {
		layout := &f.Layouts[i]
		chosen, confidence, err = h.weighHeirs(ctx, s, h.pastOf(layout, h.readWhole(f, &layout.Rule).err))
	}
	if err != nil || confidence < HealConfidence {
		return err
	}
	if confirmed, o := h.confirm(f, s.offers[0], chosen); confirmed != nil {
		confirmed.Confidence = round(confidence)
		h.replace(at, confirmed, o)
		return nil
	}
	s.rankings[0], s.settled = ranking{choices: []choice{{probability: confidence, mentions: chosen.mentions}}}, true
	mention := s.choose()
	if mention == nil || f.isOtherKey(heir) {
		return nil
	}
	if o := h.readWhole(f, &heir.Rule); o.err == nil {
		portrait := s.offers[0].Portray(chosen.startingWith(mention), afresh.mentions())
		portrait.Inherit(past.Portrait)
		heir.setPortrait(portrait)
		h.replace(at, heir.succeeding(f), o)
	}
	return nil
}

func (h *healer) pastOf(f *Field, failure error) candidates.Past {
	p := h.finder.surveys[0].Page
	past := candidates.Past{
		Rule: &f.Rule, Portrait: f.Portrait, Confidence: f.Confidence, Failure: failure,
		SameSubject: h.recipe.Page.isAbout(h.finder.surveys[0]),
	}
	if f.Portrait == nil && f.Fingerprint != nil && f.isUsersChoice() {
		past.Portrait = &candidates.Portrait{Corrected: true}
	}
	if query, err := f.Query(); err == nil {
		past.Matches = query.Selector.All(p.Root)
	}
	for i := range f.Fallbacks {
		if o := h.readWhole(f, &f.Fallbacks[i]); o.err == nil {
			past.Spares = append(past.Spares, o.key())
		}
	}
	return past
}

func (h *healer) weighHeirs(ctx context.Context, s *search, past candidates.Past) (choice, float64, error) {
	offer, afresh := s.offers[0], s.rankings[0]
	all := make([]*candidates.Heir, len(afresh.choices))
	for i, c := range afresh.choices {
		all[i] = &candidates.Heir{Mentions: c.startingWith(nil), Probability: c.probability}
	}
	heir, probability, err := offer.Choose(ctx, h.askHealer, past, all, afresh.none)
	if heir == nil {
		return choice{}, 0, err
	}
	return afresh.choices[slices.Index(all, heir)], probability, nil
}

func (h *healer) askHealer(ctx context.Context, request decide.Request) (_ []decide.Answer, err error) {
	model := h.reader.Healer
	if model == nil {
		if model, err = heirs.Healer(); err != nil {
			return nil, err
		}
	}
	return h.finder.ask(ctx, model, request)
}

// confirm returns the field with a wider setting, if only its setting failed and its rule still reads the chosen value.
func (h *healer) confirm(f *Field, offer *candidates.Offer, chosen choice) (*Field, outcome) {
	confirmed := *f
	offer.Settle(&confirmed.Rule)
	o := h.readWhole(f, &confirmed.Rule)
	if o.err != nil || o.key() != chosen.mentions[0].ValueKey() {
		return nil, outcome{}
	}
	// A fallback that disagrees would cost the same decision on every page.
	confirmed.Fallbacks = slices.DeleteFunc(slices.Clone(f.Fallbacks), func(fallback Rule) bool {
		other := h.readWhole(f, &fallback)
		return confirmed.isContradicted(o, &fallback, other)
	})
	return &confirmed, o
}
