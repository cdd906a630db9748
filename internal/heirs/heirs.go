// Package heirs tells which value takes the place of one that a reread has lost.
//
// A [Portrait] records where a value and its rivals stood. [Judge.Succession]
// drops the values of a changed page that cannot succeed it, and describes the
// rest for the healing model, which chooses. A [Lineup] does the same for the
// control that a skill has lost.
package heirs

import (
	"cmp"
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/types"
)

// A Judge portrays the mentions of one ask on one page, and compares them with earlier portraits.
type Judge struct {
	*evidence.Comparison
	unmarked []string // words that, like numbers, say nothing of a place
}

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
	// Wordless says that the words beside it were not kept, so that none can be told to be new.
	Wordless bool
}

// An Heir is a value that could take the place of a lost one.
type Heir struct {
	Mentions []*evidence.Mention // likeliest first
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
func (j Judge) Succession(past Past, all []*Heir, none float64) (heirs []*Heir, q decide.Question) {
	const likeliest, most = 6, 12
	s := j.succeed(past, all, none)
	for i, h := range all {
		isKnown := h.own[byWording]+h.own[byMarkup] > 0 || slices.Contains(past.Spares, h.Mentions[0].ValueKey())
		if len(heirs) < most && !s.cannotSucceed(h) && (i < likeliest || isKnown || s.isMatched(h)) {
			var r features.Row
			s.describe(&r, h)
			heirs = append(heirs, h)
			m := h.Mentions[0]
			q.Options = append(q.Options, decide.Option{Text: m.Text, Features: r.Values, Key: m.ValueKey()})
		}
	}
	q.Ask = j.Ask
	return heirs, q
}

type succession struct {
	Judge
	Past
	portrait    *Portrait
	fingerprint *locator.Fingerprint
	all         []*Heir
	none        float64
	// rivalsSeen is the share of the rivals' marks that the page still has. If it is high, the page has changed little.
	rivalsSeen float32
}

func (j Judge) succeed(past Past, all []*Heir, none float64) *succession {
	s := &succession{Judge: j, Past: past, all: all, none: none}
	s.portrait = cmp.Or(past.Portrait, &Portrait{})
	s.fingerprint = cmp.Or(past.Rule.Fingerprint, &locator.Fingerprint{})
	s.compare()
	return s
}

// compare notes which marks of the lost value and of its rivals each heir has.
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
					rival[view], against, seen = 1, against+measure.Flag(view != byPosition), seen.with(mark)
				}
			}
			if fit := own - against + views*measure.Flag(m.Shown()); fit > best {
				h.rival, best = rival, fit
			}
			h.rejected += measure.Flag(against > own) / float32(len(h.Mentions))
			h.ownShown = max(h.ownShown, own*measure.Flag(m.Shown()))
			h.stated = h.stated || against <= own && s.isStatement(m)
		}
	}
	s.rivalsSeen = float32(seen.count()) / float32(max(s.portrait.Rivals.count(), 1))
}

func (s *succession) isStatement(m *evidence.Mention) bool {
	return s.Locale.Stock != 0 && m.Shown() && !m.IsButton() && s.NearSubject(m)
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
	case s.Kind != types.Money || !s.IsPlain() || s.Rule.Fingerprint == nil || !s.Rule.IsShown():
		return false
	}
	stands := func(m *evidence.Mention) bool { return m.Shown() && !m.Element.Struck }
	if !slices.Contains(s.fingerprint.Context, "struck") && !slices.ContainsFunc(h.Mentions, stands) {
		return true
	}
	// An amount with new words beside it is something else, unless the page says otherwise.
	a := s.AgreementOn(h.Mentions[0])
	if s.Rule.Setting == nil || max(a.Linked, a.Meta) > 0 || a.Replaces || h.own[byWording] > 0 {
		return false
	}
	// In the old place, one word may be a badge or a longer label. More are an add-on that has moved up.
	return s.newWords(h) > h.own[byPosition]
}

// isOverruledButton reports whether readers see only a buy button of an heir, beside a contrary
// statement that it has not beaten before.
func (s *succession) isOverruledButton(h *Heir) bool {
	if !h.Mentions[0].Value.Bool || slices.ContainsFunc(h.Mentions, s.isStatement) {
		return false
	}
	return slices.ContainsFunc(h.Mentions, (*evidence.Mention).Shown) && len(s.portrait.Own) > 0 &&
		slices.ContainsFunc(s.all, func(other *Heir) bool { return other != h && other.stated })
}

func (s *succession) isMatched(h *Heir) bool {
	return s.Rule.Path == "" && slices.ContainsFunc(h.Mentions, func(m *evidence.Mention) bool {
		return slices.ContainsFunc(s.Matches[:min(len(s.Matches), 4)], func(n *html.Node) bool {
			e := s.Page.Element(n)
			return e == m.Element || m.Source == evidence.Text && e.Contains(m.Element)
		})
	})
}
