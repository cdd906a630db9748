package candidates

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// ruleOut drops what parses as the type but cannot be the answer, so that no model can pick it.
func (o *Offer) ruleOut() {
	rules := map[types.Kind]func(*Mention) bool{
		types.Text: o.lacksShape, types.Money: o.isNoAmount, types.Number: o.isAmount,
	}
	if o.Kind == types.Text && o.wantsProse() {
		rules[types.Text] = o.cutOffs()
	}
	if o.Kind == types.Boolean {
		rules[types.Boolean] = o.otherStock()
	}
	if o.Kind == types.Date {
		rules[types.Date] = o.otherDays()
	}
	if o.Kind == types.Duration && o.ask.Concepts.Meets(known().total) && o.countParts() > 1 {
		rules[types.Duration] = o.isPart
	}
	isOut := rules[o.Kind]
	o.all = slices.DeleteFunc(o.all, func(m *Mention) bool { return o.isBroken(m) || isOut != nil && isOut(m) })
	if o.isPlain() && !o.listed() && (o.Kind == types.Money || o.Kind == types.Boolean) {
		o.ruleOutOtherOffers()
	}
}

// ruleOutOtherOffers drops the JSON-LD of products with other names, where the page's own product has some.
func (o *Offer) ruleOutOtherOffers() {
	likeness := func(m *Mention) (float32, bool) {
		if m.Source != LinkedData || m.dataName() == "" {
			return 0, false
		}
		return o.likeness(o.vocabulary.Read(m.dataName()), o.subject.heading), true
	}
	isOwn := func(m *Mention) bool { like, _ := likeness(m); return like > 0.9 }
	if slices.ContainsFunc(o.all, isOwn) {
		o.all = slices.DeleteFunc(o.all, func(m *Mention) bool { like, named := likeness(m); return named && like == 0 })
	}
}

// isBroken reports whether m is a piece of a value that is plainly whole, as "$47" is of $47<sup>95</sup>.
func (o *Offer) isBroken(m *Mention) bool {
	return m.whole != nil && o.Kind != types.Number && o.Kind != types.Text && len(m.whole.Element.Text)-len(m.whole.Text) < 3 && !m.whole.isLoose()
}

// cutOffs returns a test for a text in the markup that is only the start of a longer one, as og:description often is.
func (o *Offer) cutOffs() func(*Mention) bool {
	const shortest = 40
	return func(m *Mention) bool {
		if m.Source == Text || len(m.Text) < shortest {
			return false
		}
		if strings.HasSuffix(m.Text, "…") || strings.HasSuffix(m.Text, "...") || strings.HasSuffix(m.Text, "[…]") {
			return true
		}
		at := strings.Index(o.Page.Text, m.Text)
		return at >= 0 && (o.lines[o.lineAt(at)].end > at+len(m.Text) || slices.ContainsFunc(o.split, func(prose *Mention) bool { return prose.start == at }))
	}
}

// otherDays returns a test for a time in UTC that the page shows only as the day before or after, in its own zone.
func (o *Offer) otherDays() func(*Mention) bool {
	shown := map[string]bool{}
	for _, m := range o.all {
		if m.Shown() && !m.relative {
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
func (o *Offer) lacksShape(m *Mention) bool {
	digits := func() float32 { return digitShare(m.Text) * float32(len(m.Text)) }
	switch o.ask.Shape {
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
func (o *Offer) isNoAmount(m *Mention) bool {
	if m.Value.Amount.IsZero() && (!m.Shown() || o.isPlain() && digitShare(m.Text) > 0) {
		return true
	}
	if m.leaf != nil && m.leaf.In.Role != "" && o.isPlain() {
		return true
	}
	if m.Source != Text || m.marked || m.named.Or(m.said).Or(o.about[m.Element.Parent.Index].concepts).Meets(known().price) {
		return false
	}
	// A bare number counts where its label is the ask, as "Previous close" is, and no unit follows it.
	if m.after.Words == 0 && (max(m.label.Meaning(), m.column.Meaning()) > 0.45 || o.fit(m.label) > 0.5) {
		return false
	}
	if header := o.headersOf(m).ColumnHeader(); header != nil && o.vocabulary.Concepts(o.wordsIn(header.Start, header.End)).Meets(known().price) {
		return false
	}
	// "Free" counts beside what is asked for.
	return digitShare(m.Text) > 0 || m.label.Hits == 0
}

// isAmount reports whether a currency sign stands right by what should be a count or a rating.
func (o *Offer) isAmount(m *Mention) bool {
	k := known()
	if m.Source != Text || !o.ask.Concepts.Meets(k.count.Or(k.rating)) || o.ask.Concepts.Meets(k.price) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(o.Page.All[:m.start])
	return unicode.Is(unicode.Sc, before)
}

// isPart reports whether a duration is labelled as one step, which is not the total if there are others.
func (o *Offer) isPart(m *Mention) bool {
	return m.said.Meets(known().parts) && !m.said.Or(m.named).Meets(known().total)
}

func (o *Offer) countParts() int {
	var parts lang.Concepts
	for _, m := range o.all {
		if magnitude(m.Value) > 0 && o.isPart(m) {
			parts = parts.Or(m.said.And(known().parts))
		}
	}
	return parts.Len()
}
