package candidates

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A sieve drops gathered mentions.
type sieve struct{ *gatherer }

// ruleOut drops what parses as the type but cannot be the answer, so that no model can pick it.
func (s sieve) ruleOut() {
	isOut := s.testOfKind()
	s.all = slices.DeleteFunc(s.all, func(m *Mention) bool { return s.isBroken(m) || isOut != nil && isOut(m) })
	if s.Many {
		s.ruleOutPickers()
	}
	if s.IsPlain() && !s.Listed() && (s.Kind == types.Money || s.Kind == types.Boolean) {
		s.ruleOutOtherOffers()
	}
}

// testOfKind returns the test for what is no value of the wanted type, or nil if there is none.
func (s sieve) testOfKind() func(*Mention) bool {
	switch s.Kind {
	case types.Text:
		if s.WantsProse() {
			return s.cutOffs()
		}
		if s.asksAuthor() {
			return s.isNoAuthor
		}
		return s.lacksShape
	case types.Money:
		return s.isNoAmount
	case types.Number:
		return func(m *Mention) bool { return s.isAmount(m) || s.isCountOfOther(m) }
	case types.Boolean:
		return s.otherStock()
	case types.Date:
		return s.otherDays()
	case types.Duration:
		if s.Asked.Concepts.Meets(survey.Known().Total) && s.countParts() > 1 {
			return s.isPart
		}
	}
	return nil
}

// ruleOutOtherOffers drops the JSON-LD of products with other names, where the page's own product has some.
func (s sieve) ruleOutOtherOffers() {
	likeness := func(m *Mention) (float32, bool) {
		if m.Source != LinkedData || m.DataName() == "" {
			return 0, false
		}
		return s.Likeness(s.Vocabulary.Read(m.DataName()), s.Subject.Heading), true
	}
	isOwn := func(m *Mention) bool { like, _ := likeness(m); return like > 0.9 }
	if slices.ContainsFunc(s.all, isOwn) {
		s.all = slices.DeleteFunc(s.all, func(m *Mention) bool {
			like, named := likeness(m)
			return named && like == 0
		})
	}
}

// isBroken reports whether m is a piece of a value that is plainly whole, as "$47" is of $47<sup>95</sup>.
func (s sieve) isBroken(m *Mention) bool {
	if m.Whole == nil || s.Wants(types.Number, types.Text) {
		return false
	}
	return len(m.Whole.Element.Text)-len(m.Whole.Text) < 3 && !isLoose(m.Whole)
}

// isLoose reports whether a joined value could be two, as "$19" and "25" could be in neighbouring cells or links.
func isLoose(m *Mention) bool {
	return slices.ContainsFunc(m.Element.Children, func(e *page.Element) bool {
		return e.Node.Data == "a" || e.Node.Data == "td" || e.Node.Data == "li"
	})
}

// cutOffs returns a test for a text in the markup that is only the start of a longer one, as og:description often is.
func (s sieve) cutOffs() func(*Mention) bool {
	const shortest = 40
	return func(m *Mention) bool {
		if m.Source == Text || len(m.Text) < shortest {
			return false
		}
		if strings.HasSuffix(m.Text, "…") || strings.HasSuffix(m.Text, "...") || strings.HasSuffix(m.Text, "[…]") {
			return true
		}
		at := strings.Index(s.Page.Text, m.Text)
		startsThere := func(prose *Mention) bool { return prose.Start == at }
		return at >= 0 && (s.Lines[s.LineAt(at)].End > at+len(m.Text) || slices.ContainsFunc(s.split, startsThere))
	}
}

// otherDays returns a test for a time in UTC that the page shows only as the day before or after, in its own zone.
func (s sieve) otherDays() func(*Mention) bool {
	shown := map[string]bool{}
	for _, m := range s.all {
		if m.Shown() && !m.Relative {
			shown[m.Value.Key()] = true
		}
	}
	return func(m *Mention) bool {
		const west, east = -8 * time.Hour, 10 * time.Hour
		if m.Source == Text || m.Value.Precision != types.Instant || m.Value.Zone() != "" || shown[m.Value.Key()] {
			return false
		}
		at := m.Value.Time
		isMidnight := at.Equal(at.Truncate(24 * time.Hour)) // which stands for a day with no time
		return !isMidnight && (shown[at.Add(west).Format(time.DateOnly)] || shown[at.Add(east).Format(time.DateOnly)])
	}
}

// lacksShape holds a text to the pattern of a phone number, a mailbox or a barcode where
// one is asked for. "N/A" is never a value.
func (s sieve) lacksShape(m *Mention) bool {
	digits := func() float32 { return measure.DigitShare(m.Text) * float32(len(m.Text)) }
	switch s.Asked.Shape {
	case "phone":
		return digits() < 5.5 && !strings.HasPrefix(m.Text, "1-8")
	case "email":
		return !strings.Contains(m.Text, "@")
	case "barcode":
		return digits() < 7.5 || strings.Trim(m.Text, "0123456789-Xx ") != "" || strings.ContainsAny(m.Text, ",.")
	}
	return strings.EqualFold(m.Text, "n/a")
}

// isNoAmount knows a zero that only holds a price's place, data that says it is a special price,
// and a number with nothing to show that it is money.
func (s sieve) isNoAmount(m *Mention) bool {
	if m.Value.Amount.IsZero() && (!m.Shown() || s.IsPlain() && measure.DigitShare(m.Text) > 0) {
		return true
	}
	if m.Leaf != nil && m.Leaf.In.Role != "" && s.IsPlain() {
		return true
	}
	price := survey.Known().Price
	if m.Source != Text || m.Marked || m.Called().Or(s.About[m.Element.Parent.Index].Concepts).Meets(price) {
		return false
	}
	// A bare number counts where its label is the ask, as "Previous close" is, and no unit follows it.
	if m.After.Words == 0 && (max(m.Label.Meaning(), m.Column.Meaning()) > 0.45 || s.Fit(m.Label) > 0.5) {
		return false
	}
	if header := s.HeadersOf(m).ColumnHeader(); header != nil && s.ConceptsIn(header).Meets(price) {
		return false
	}
	// "Free" counts beside what is asked for.
	return measure.DigitShare(m.Text) > 0 || m.Label.Hits == 0
}

// isAmount reports whether a currency sign stands right by what should be a count or a rating.
func (s sieve) isAmount(m *Mention) bool {
	k := survey.Known()
	if m.Source != Text || !s.Asked.Concepts.Meets(k.Count.Or(k.Rating)) || s.Asked.Concepts.Meets(k.Price) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s.Page.All[:m.Start])
	return unicode.Is(unicode.Sc, before)
}

// isPart reports whether a duration is labelled as one step, which is not the total if there are others.
func (s sieve) isPart(m *Mention) bool {
	return m.Said.Meets(survey.Known().Parts) && !m.Called().Meets(survey.Known().Total)
}

func (s sieve) countParts() int {
	var parts lang.Concepts
	for _, m := range s.all {
		if evidence.Magnitude(m.Value) > 0 && s.isPart(m) {
			parts = parts.Or(m.Said.And(survey.Known().Parts))
		}
	}
	return parts.Len()
}
