package candidates

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// A Past is what is known of a field that a reread has lost.
type Past struct {
	Rule       *locator.Rule
	Portrait   *Portrait // nil where the recipe has none
	Confidence float64
	Failure    error
	// Matches are those of the rule's selector, and Spares the value keys that its fallbacks read.
	Matches []*html.Node
	Spares  []uint64
	// SameSubject says that the page is about what it was about when the field was found.
	SameSubject bool
}

// An Heir is a value that could take the place of a lost one.
type Heir struct {
	Mentions []*Mention // likeliest first
	// Probability is that which a first find would give it.
	Probability float64

	own      [views]float32 // whether any mention has such a mark
	rival    [views]float32 // the marks of the mention that is least like a rival
	ownShown float32
	// rejected is the share of its mentions that stand where a rival did.
	rejected float32
	// stated says that it is a statement of stock by the main heading, where no rival stood.
	stated bool
}

func (h *Heir) ownViews() (count float32) {
	for _, has := range h.own {
		count += has
	}
	return count
}

// Succession returns the likeliest heirs of a lost value, and the question which of them it is, if any.
// The heirs that are given must be sorted, and none is the probability of none of them.
func (o *Offer) Succession(past Past, all []*Heir, none float64) (heirs []*Heir, q decide.Question) {
	const likeliest, most = 6, 12
	s := succession{Offer: o, Past: past, all: all, none: none}
	s.portrait = cmp.Or(past.Portrait, &Portrait{})
	s.fingerprint = cmp.Or(past.Rule.Fingerprint, &locator.Fingerprint{})
	s.compare()
	for i, h := range all {
		isKnown := h.own[byWording]+h.own[byMarkup] > 0 || slices.Contains(past.Spares, h.Mentions[0].ValueKey())
		if len(heirs) < most && !s.cannotSucceed(h) && (i < likeliest || isKnown || s.isMatched(h)) {
			var r row
			s.describe(&r, h)
			heirs = append(heirs, h)
			q.Options = append(q.Options, decide.Option{Text: h.Mentions[0].Text, Features: r.values, Key: h.Mentions[0].ValueKey()})
		}
	}
	q.Ask = o.Ask
	return heirs, q
}

// HeirFeatureNames returns the names of the features of [Offer.Succession]. Those that begin
// with "+" speak for an heir, and those with "-" against it.
func HeirFeatureNames() []string {
	o := sampleOffer()
	h, r := &Heir{Mentions: o.all[:1]}, &row{naming: true}
	s := succession{Offer: o, Past: Past{Rule: &locator.Rule{}}, portrait: &Portrait{}, fingerprint: &locator.Fingerprint{}}
	s.describe(r, h)
	return r.names
}

type succession struct {
	*Offer
	Past
	portrait    *Portrait
	fingerprint *locator.Fingerprint
	all         []*Heir
	none        float64
	// rivalsSeen is the share of the rivals' marks that the page still has. If it is high, the page has changed little.
	rivalsSeen float32
}

func (s *succession) compare() {
	var seen Marks
	for _, h := range s.all {
		best := float32(-2 * views)
		for _, m := range h.Mentions {
			var own, against float32
			var rival [views]float32
			for view, mark := range s.marksOf(m) {
				if s.portrait.Own.has(mark) {
					h.own[view], own = 1, own+1
				} else if s.portrait.Rivals.has(mark) {
					rival[view], against, seen = 1, against+flag(view != byPosition), seen.with(mark)
				}
			}
			if fit := own - against + views*flag(m.Shown()); fit > best {
				h.rival, best = rival, fit
			}
			h.rejected += flag(against > own) / float32(len(h.Mentions))
			h.ownShown = max(h.ownShown, own*flag(m.Shown()))
			h.stated = h.stated || against <= own && s.isStatement(m)
		}
	}
	s.rivalsSeen = float32(seen.count()) / float32(max(s.portrait.Rivals.count(), 1))
}

func (s *succession) isStatement(m *Mention) bool {
	return s.Locale.Stock != 0 && m.Shown() && !isButton(m) && s.NearSubject(m)
}

func (s *succession) isNewlyStated(h *Heir) bool {
	return h.stated && s.Rule.Setting.AnswerChanged(h.Mentions[0].Value, s.Locale)
}

// cannotSucceed knows the heirs that no likeness may make the answer.
func (s *succession) cannotSucceed(h *Heir) bool {
	switch {
	case s.portrait.Corrected && h.rejected > 0 && h.ownViews() == 0:
		return true
	case s.Locale.Stock != 0:
		return s.isOverruledButton(h)
	case s.Kind != types.Money || !s.isPlain() || s.Rule.Fingerprint == nil || !s.Rule.IsShown():
		return false
	}
	stands := func(m *Mention) bool { return m.Shown() && !m.Element.Struck }
	if !slices.Contains(s.fingerprint.Context, "struck") && !slices.ContainsFunc(h.Mentions, stands) {
		return true
	}
	// An amount with new words beside it is something else, unless the page says otherwise.
	a := cmp.Or(s.values[h.Mentions[0].Key], &agreement{})
	isVouchedFor := max(a.linked, a.meta) > 0 || a.replaces || h.own[byWording] > 0
	return s.Rule.Setting != nil && !isVouchedFor && s.newWords(h) > 0
}

// isOverruledButton reports whether readers see only a buy button of an heir, beside a contrary
// statement that it has not beaten before.
func (s *succession) isOverruledButton(h *Heir) bool {
	if !h.Mentions[0].Value.Bool || slices.ContainsFunc(h.Mentions, s.isStatement) {
		return false
	}
	return slices.ContainsFunc(h.Mentions, (*Mention).Shown) && len(s.portrait.Own) > 0 &&
		slices.ContainsFunc(s.all, func(other *Heir) bool { return other != h && other.stated })
}

func (s *succession) isMatched(h *Heir) bool {
	return s.Rule.Path == "" && slices.ContainsFunc(h.Mentions, func(m *Mention) bool {
		return slices.ContainsFunc(s.Matches[:min(len(s.Matches), 4)], func(n *html.Node) bool {
			e := s.Page.Element(n)
			return e == m.Element || m.Source == Text && e.Contains(m.Element)
		})
	})
}

func logOdds(probability float64) float32 {
	const margin = 1e-4
	return float32(math.Log((probability + margin) / (1 - min(probability, 1) + margin)))
}

func (s *succession) describe(r *row, h *Heir) {
	s.describeLoss(r)
	var otherProbability float64
	var otherViews, otherStated float32
	for _, other := range s.all {
		if other != h {
			otherProbability, otherViews = max(otherProbability, other.Probability), max(otherViews, other.ownViews())
			otherStated = max(otherStated, flag(s.isNewlyStated(other)))
		}
	}
	trust := flag(!s.portrait.Corrected)
	r.add("+chosen afresh", trust*logOdds(h.Probability))
	r.add("+lead afresh", trust*(logOdds(h.Probability)-logOdds(otherProbability)))
	r.add("-none afresh", trust*logOdds(s.none))
	r.flag("+newly stated", s.isNewlyStated(h))
	r.add("-another newly stated", otherStated)
	for view, name := range [views]string{"wording", "label", "markup", "position"} {
		r.add("+own "+name, h.own[view])
		r.add("-rival "+name, h.rival[view])
	}
	r.add("+own views", h.ownViews())
	r.add("+own views shown", h.ownShown)
	r.add("-own views of another", otherViews)
	r.add("-rejected", h.rejected)
	r.flag("matched", s.isMatched(h))
	agreeing := countOfKey(s.Spares, h.Mentions[0].ValueKey())
	r.add("+fallbacks agree", agreeing)
	r.add("-fallbacks differ", float32(len(s.Spares))-agreeing)
	s.describeResemblance(r, h)
	s.describeHeir(r, h)
}

func countOfKey(keys []uint64, key uint64) (count float32) {
	for _, other := range keys {
		count += flag(other == key)
	}
	return count
}

// describeLoss adds what is the same for every heir.
func (s *succession) describeLoss(r *row) {
	for _, kind := range []types.Kind{types.Text, types.Money, types.Boolean, types.Date, types.URL} {
		r.flag("wants "+string(kind), s.Kind == kind)
	}
	r.flag("wants many", s.Many)
	r.flag("common ask", s.class() == decide.CommonAsk)
	r.flag("unsettled", errors.Is(s.Failure, locator.ErrUnsettled))
	r.flag("no match", len(s.Matches) == 0)
	r.flag("was hidden", !s.Rule.IsShown())
	r.flag("had a label", s.label() != "")
	r.flag("has a portrait", len(s.portrait.Own) > 0)
	r.flag("corrected", s.portrait.Corrected)
	r.flag("same subject", s.SameSubject)
	r.add("confidence", logOdds(s.Confidence))
	r.add("rivals seen", s.rivalsSeen)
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
func (s *succession) describeResemblance(r *row, h *Heir) {
	const mostCompared = 4
	f, label := s.fingerprint, lang.Split(s.label())
	var class, lineage, near, labelled, admitted, strays float32 = 0, 0, 0, 0, 0, 1
	for _, m := range h.Mentions[:min(len(h.Mentions), mostCompared)] {
		e := m.Element
		class = max(class, float32(Dice(lang.Split(f.Class), lang.Split(e.Attr("class")))))
		lineage = max(lineage, float32(Dice(strings.Fields(f.Lineage), strings.Fields(locator.Lineage(e.Node)))))
		now := s.wordsNear(m)
		near = max(near, float32(now.count()-now.without(s.portrait.Near).count())/float32(max(s.portrait.Near.count(), 1)))
		labelled = max(labelled, float32(Dice(label, lang.Split(s.labelText(m)))))
		if m.Shown() {
			admitted = max(admitted, flag(f.Admits(s.Page, e)))
		}
		strays = min(strays, flag(f.Strays(s.Page, e)))
	}
	r.add("+like class", class)
	r.add("+like lineage", lineage)
	r.add("+like words near", near)
	r.add("+like label", labelled)
	r.add("+admitted", admitted)
	r.add("-strays", strays)
}

func (s *succession) describeHeir(r *row, h *Heir) {
	m, a := h.Mentions[0], cmp.Or(s.values[h.Mentions[0].Key], &agreement{})
	r.add("+shown", float32(min(a.shown, 2)))
	r.flag("+as shown as before", a.shown > 0 || !s.Rule.IsShown())
	r.flag("+in linked data", max(a.linked, a.meta) > 0)
	r.flag("-struck", a.struck > 0 && a.struck == a.shown)
	r.flag("-named as another", s.namesOther(m))
	r.flag("-fragment", m.fragment)
	r.flag("+replaces a price", a.replaces)
	r.flag("-is replaced", a.replaced)
	r.add("-new words", s.newWords(h))
	r.flag("-placeholder", s.Kind == types.Text && types.IsPlaceholder(m.Text))
	var length, digits float32
	if p := s.portrait; p.Length > 0 {
		length, digits = logOf(len(m.Text))-logOf(p.Length), 10*digitShare(m.Text)-float32(p.Digits)
	}
	r.add("-other length", max(length, -length))
	r.add("-other digits", max(digits, -digits))
	r.flag("+stated", slices.ContainsFunc(h.Mentions, s.isStatement))
	r.flag("other stock", s.Rule.Setting.AnswerChanged(m.Value, s.Locale))
}

// newWords counts the words that newly stand beside an heir, where it has fewest.
func (s *succession) newWords(h *Heir) float32 {
	const mostCompared = 4
	var counts []int
	for _, m := range h.Mentions {
		if m.Shown() && len(counts) < mostCompared && len(m.Element.Text) < longestValue {
			counts = append(counts, s.Rule.Setting.NewWords(locator.Reading{Text: m.Text, Node: m.Element.Node}, s.context()))
		}
	}
	if len(counts) == 0 {
		return 0
	}
	return float32(slices.Min(counts))
}

// Dice returns the share of their items that two lists have in common.
func Dice(a, b []string) float64 {
	shared, rest := 0, slices.Clone(b)
	for _, item := range a {
		if at := slices.Index(rest, item); at >= 0 {
			shared, rest = shared+1, slices.Delete(rest, at, at+1)
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b), 1))
}
