package heirs

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/types"
)

// FeatureNames returns the names of the features of [Judge.Succession]. Those that begin
// with "+" speak for an heir, and those with "-" against it.
func FeatureNames() []string {
	c := evidence.Sample()
	h, r := &Heir{Mentions: c.Mentions}, &features.Row{Naming: true}
	s := Judge{Comparison: c}.succeed(Past{Rule: &locator.Rule{}}, nil, 0)
	s.describe(r, h)
	return r.Names
}

func logOdds(probability float64) float32 {
	const margin = 1e-4
	return float32(math.Log((probability + margin) / (1 - min(probability, 1) + margin)))
}

func (s *succession) describe(r *features.Row, h *Heir) {
	s.describeLoss(r)
	var otherProbability float64
	var otherViews, otherStated float32
	for _, other := range s.all {
		if other != h {
			otherProbability, otherViews = max(otherProbability, other.Probability), max(otherViews, other.ownViews())
			otherStated = max(otherStated, measure.Flag(s.isNewlyStated(other)))
		}
	}
	trust := measure.Flag(!s.portrait.Corrected)
	r.Add("+chosen afresh", trust*logOdds(h.Probability))
	r.Add("+lead afresh", trust*(logOdds(h.Probability)-logOdds(otherProbability)))
	r.Add("-none afresh", trust*logOdds(s.none))
	r.Flag("+newly stated", s.isNewlyStated(h))
	r.Add("-another newly stated", otherStated)
	for view, name := range [views]string{"wording", "label", "markup", "position"} {
		r.Add("+own "+name, h.own[view])
		r.Add("-rival "+name, h.rival[view])
	}
	r.Add("+own views", h.ownViews())
	r.Add("+own views shown", h.ownShown)
	r.Add("-own views of another", otherViews)
	r.Add("-rejected", h.rejected)
	r.Flag("matched", s.isMatched(h))
	agreeing := countOfKey(s.Spares, h.Mentions[0].ValueKey())
	r.Add("+fallbacks agree", agreeing)
	r.Add("-fallbacks differ", float32(len(s.Spares))-agreeing)
	s.describeResemblance(r, h)
	s.describeHeir(r, h)
}

func countOfKey(keys []uint64, key uint64) (count float32) {
	for _, other := range keys {
		count += measure.Flag(other == key)
	}
	return count
}

// describeLoss adds what is the same for every heir.
func (s *succession) describeLoss(r *features.Row) {
	for _, kind := range []types.Kind{types.Text, types.Money, types.Boolean, types.Date, types.URL} {
		r.Flag("wants "+string(kind), s.Kind == kind)
	}
	r.Flag("wants many", s.Many)
	r.Flag("common ask", s.Class() == decide.CommonAsk)
	r.Flag("unsettled", errors.Is(s.Failure, locator.ErrUnsettled))
	r.Flag("no match", len(s.Matches) == 0)
	r.Flag("was hidden", !s.Rule.IsShown())
	r.Flag("had a label", s.label() != "")
	r.Flag("has a portrait", len(s.portrait.Own) > 0)
	r.Flag("corrected", s.portrait.Corrected)
	r.Flag("same subject", s.SameSubject)
	r.Add("confidence", logOdds(s.Confidence))
	r.Add("rivals seen", s.rivalsSeen)
}

func (s *succession) label() string {
	switch r := s.Rule; {
	case r.Anchor != nil && r.Anchor.Label != "":
		return r.Anchor.Label
	case r.Slice != nil && r.Slice.Label != "":
		return r.Slice.Label
	}
	return s.fingerprint.Label
}

// describeResemblance compares the likeliest mentions of an heir with the lost value's fingerprint.
func (s *succession) describeResemblance(r *features.Row, h *Heir) {
	const mostCompared = 4
	f, label := s.fingerprint, lang.Split(s.label())
	var class, lineage, near, labelled, admitted, strays float32 = 0, 0, 0, 0, 0, 1
	for _, m := range h.Mentions[:min(len(h.Mentions), mostCompared)] {
		e := m.Element
		class = max(class, float32(measure.Dice(lang.Split(f.Class), lang.Split(e.Attr("class")))))
		ancestors := strings.Fields(locator.Lineage(e.Node))
		lineage = max(lineage, float32(measure.Dice(strings.Fields(f.Lineage), ancestors)))
		now := s.wordsNear(m)
		kept := now.count() - now.without(s.portrait.Near).count()
		near = max(near, float32(kept)/float32(max(s.portrait.Near.count(), 1)))
		labelled = max(labelled, float32(measure.Dice(label, lang.Split(s.LabelText(m)))))
		if m.Shown() {
			admitted = max(admitted, measure.Flag(f.Admits(s.Page, e)))
		}
		strays = min(strays, measure.Flag(f.Strays(s.Page, e)))
	}
	r.Add("+like class", class)
	r.Add("+like lineage", lineage)
	r.Add("+like words near", near)
	r.Add("+like label", labelled)
	r.Add("+admitted", admitted)
	r.Add("-strays", strays)
}

func (s *succession) describeHeir(r *features.Row, h *Heir) {
	m, a := h.Mentions[0], s.AgreementOn(h.Mentions[0])
	r.Add("+shown", float32(min(a.Shown, 2)))
	r.Flag("+as shown as before", a.Shown > 0 || !s.Rule.IsShown())
	r.Flag("+in linked data", max(a.Linked, a.Meta) > 0)
	r.Flag("-struck", a.Struck > 0 && a.Struck == a.Shown)
	r.Flag("-named as another", s.NamesOther(m))
	r.Flag("-fragment", m.Fragment)
	r.Flag("+replaces a price", a.Replaces)
	r.Flag("-is replaced", a.Replaced)
	r.Add("-new words", s.newWords(h))
	r.Flag("-placeholder", s.Kind == types.Text && types.IsPlaceholder(m.Text))
	var length, digits float32
	if p := s.portrait; p.Length > 0 {
		length = measure.LogOf(len(m.Text)) - measure.LogOf(p.Length)
		digits = 10*measure.DigitShare(m.Text) - float32(p.Digits)
	}
	r.Add("-other length", max(length, -length))
	r.Add("-other digits", max(digits, -digits))
	r.Flag("+stated", slices.ContainsFunc(h.Mentions, s.isStatement))
	r.Flag("other stock", s.Rule.Setting.AnswerChanged(m.Value, s.Locale))
}

// newWords counts the words that newly stand beside an heir, where it has fewest.
func (s *succession) newWords(h *Heir) float32 {
	const mostCompared = 4
	var counts []int
	for _, m := range h.Mentions {
		if m.Shown() && len(counts) < mostCompared && len(m.Element.Text) < evidence.LongestValue {
			reading := locator.Reading{Text: m.Text, Node: m.Element.Node}
			counts = append(counts, s.Rule.Setting.NewWords(reading, s.Context()))
		}
	}
	if len(counts) == 0 || s.Wordless {
		return 0
	}
	return float32(slices.Min(counts))
}
