package candidates

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/candidates/rule"
	"github.com/dowse/dowse/candidates/words"
	"github.com/dowse/dowse/types"
)

// ruleOut drops what parses as the type but cannot be the answer, so that no model can pick it.
func (o *Offer) ruleOut() {
	rules := map[types.Kind]func(*Mention) bool{
		types.Text: o.lacksShape, types.Money: o.isNoAmount, types.Number: o.isAmount, types.Boolean: o.isUnrelatedAnswer,
	}
	if o.Kind == types.Duration && o.ask.Concepts.Meets(known().total) && o.countParts() > 1 {
		rules[types.Duration] = o.isPart
	}
	isOut := rules[o.Kind]
	o.all = slices.DeleteFunc(o.all, func(m *Mention) bool { return o.isBroken(m) || isOut != nil && isOut(m) })
}

// isBroken reports whether m is a piece of a value that is plainly whole, as "$47" is of $47<sup>95</sup>.
func (o *Offer) isBroken(m *Mention) bool {
	return m.whole != nil && o.Kind != types.Number && len(m.whole.Element.Text)-len(m.whole.Text) < 3 && !m.whole.isLoose()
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

// isNoAmount knows a zero that only holds a price's place, and a number with nothing to show that it is money.
func (o *Offer) isNoAmount(m *Mention) bool {
	if m.Value.Amount.IsZero() && (!m.Shown() || o.isPlain() && digitShare(m.Text) > 0) {
		return true
	}
	if m.Source != Text || m.marked || m.named.Or(m.said).Or(o.about[m.Element.Parent.Index].concepts).Meets(known().price) {
		return false
	}
	if header := rule.HeaderOf(m.Element); header != nil && o.vocabulary.Concepts(o.wordsIn(header.Start, header.End)).Meets(known().price) {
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

// isUnrelatedAnswer knows a yes or a no that nothing ties to stock, where that is asked.
func (o *Offer) isUnrelatedAnswer(m *Mention) bool {
	if _, isStock := types.Stock(m.Text); isStock || !o.asksStock() {
		return false
	}
	return !m.named.Or(m.said).Meets(known().stockWords)
}

// isPart reports whether a duration is labelled as one step, which is not the total if there are others.
func (o *Offer) isPart(m *Mention) bool {
	return m.said.Meets(known().parts) && !m.said.Or(m.named).Meets(known().total)
}

func (o *Offer) countParts() int {
	var parts words.Concepts
	for _, m := range o.all {
		if magnitude(m.Value) > 0 && o.isPart(m) {
			parts = parts.Or(m.said.And(known().parts))
		}
	}
	return parts.Len()
}
