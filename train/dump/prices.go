package main

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

// otherAmounts are the words before and after an amount that is not the price, between bars.
var otherAmounts = []string{
	"or 3 instalments of |", "Pay monthly from |", "| a month", "|/mo", "You save |", "Save |", "| off",
	"Club price |", "Members pay |", "Extended warranty |", "Add accident cover for |", "Gift wrap |", "Delivery |",
	"Postage: |", "| per kg", "Trade-in from |", "Used from |", "Cashback |", "Deposit |", "| with code SPRING",
	"Assembly service |", "Spare filter |", "Sie sparen |", "Monatsrate |", "zzgl. Versand |",
	"Garantieverlängerung |", "ou 4x |", "Livraison |", "Économisez |", "12 cuotas de |", "Envío |", "Carry case |",
	"Screen protector, pack of two: |", "Engraving |", "| for a second one", "Gift card from |", "Or rent it for |",
	"Spend | more for a free gift", "Express |", "Matching stand |", "Recycling contribution |", "Service contract |",
	"Points worth |", "Passende Tasche |", "Housse assortie |", "Earn | in rewards", "As low as | with finance",
}

// A repricing is the material for one change around a price.
type repricing struct {
	page  *upset.Page
	found *finding
	price *page.Element
	// low is a smaller amount. With before and after around it, it is not the price.
	before, low, after string
	newClass           string
}

// reprice stages what a shop does around a price. It says what, and gives the key of the right value, if there is one.
func reprice(u *upset.Page, f *finding) (string, []uint64) {
	before, after, _ := strings.Cut(pick(u.Random, otherAmounts...), "|")
	how := pick(u.Random, "usurped", "usurped", "replaced", "replaced", "joined",
		"sale", "sale", "sale ended", "unshown")
	share := 0.05 + 0.9*u.Random.Float64()*u.Random.Float64()
	if how == "sale" {
		share = 0.95 - share/2
	}
	low, lowKey := lowered(f, f.reading.Text, share)
	r := repricing{page: u, found: f, price: u.Element(f.reading.Node), before: before, low: low, after: after}
	r.newClass = pick(u.Random, "now", "amount", "sale", "special-price", "final", "x1", "")
	switch {
	case lowKey == 0:
	case how == "usurped":
		r.movePrice()
		return how, []uint64{f.key}
	case how == "replaced":
		r.replacePrice()
		return how, nil
	case how == "joined":
		r.addAmount()
		return how, []uint64{f.key}
	case how == "sale":
		r.startSale()
		return how, []uint64{lowKey}
	case how == "sale ended":
		if former := f.formerPrice(r.price); former != nil {
			r.endSale(former.Element)
			return how, []uint64{former.ValueKey()}
		}
	case how == "unshown":
		for _, m := range f.shown() {
			u.Remove(m.Element)
		}
		return how, nil
	}
	return "kept", []uint64{f.key}
}

func span(class, text string) string {
	return `<span class="` + class + `">` + html.EscapeString(text) + "</span>"
}

// movePrice puts the price in a new element, and the other amount in its old one.
func (r repricing) movePrice() {
	r.page.Surround(r.price, "<div>"+span(r.newClass, r.found.reading.Text)+"</div>", "")
	r.page.Reword(r.price, r.before, r.low, r.after)
}

// replacePrice takes the price off the page, and puts the other amount in its element.
func (r repricing) replacePrice() {
	for _, m := range r.found.shown() {
		if r.isShortCopy(m) {
			r.page.Remove(m.Element)
		}
	}
	erase(r.page, r.found)
	r.page.Surround(r.price, pick(r.page.Random, "<div>Sold out</div>", "<br>"), "")
	r.page.Reword(r.price, r.before, r.low, r.after)
}

// isShortCopy reports whether a mention of the price stands elsewhere, with little other text.
func (r repricing) isShortCopy(m *candidates.Mention) bool {
	return !r.price.Contains(m.Element) && len(m.Element.Text) < 40
}

// addAmount puts the other amount beside the price, at times in the same markup.
func (r repricing) addAmount() {
	random := r.page.Random
	other := "<div>" + r.before + span(pick(random, r.price.Attr("class"), "amount", ""), r.low) + r.after + "</div>"
	r.page.Surround(r.price, pick(random, other, ""), pick(random, other, other+"<div>Hurry</div>"))
}

// startSale puts a lower price beside the old one, which a linked stylesheet may strike out.
func (r repricing) startSale() {
	random := r.page.Random
	label := pick(random, "Now ", "Sale ", "Today only ", "Offer price ", "Jetzt ")
	if random.IntN(2) == 0 {
		r.page.SetAttr(r.price, "style", "text-decoration:line-through")
	}
	r.page.Surround(r.price, "", " "+label+span(r.newClass, r.low))
	if random.IntN(2) == 0 {
		for _, m := range r.found.own {
			if m.Source != candidates.Text || r.isShortCopy(m) && !m.Element.Contains(r.price) {
				r.page.Remove(m.Element)
			}
		}
	}
}

// endSale leaves only the former price, no longer struck out.
func (r repricing) endSale(former *page.Element) {
	r.page.Unstrike(former, pick(r.page.Random, "price", "regular-price", r.price.Attr("class")))
	r.page.Remove(r.price)
	erase(r.page, r.found)
}

// lowered writes a share of a price as the page writes the price. The key is 0 where that fails.
func lowered(f *finding, written string, share float64) (string, uint64) {
	isDigit := func(r rune) bool { return '0' <= r && r <= '9' }
	digits := strings.Join(strings.FieldsFunc(written, func(r rune) bool { return !isDigit(r) }), "")
	number, _ := strconv.Atoi(digits)
	digits = fmt.Sprintf("%0*d", len(digits), int(float64(number)*share))
	low := strings.Map(func(r rune) rune {
		if isDigit(r) {
			r, digits = rune(digits[0]), digits[1:]
		}
		return r
	}, written)
	low = leadingZeros.ReplaceAllString(low, "$1$2")
	value, err := types.Parse(types.Money, low, f.offer.Locale)
	if err != nil || value.Amount.IsZero() || !value.Amount.LessThan(f.own[0].Value.Amount) {
		return "", 0
	}
	return low, keyOf(value)
}

var leadingZeros = regexp.MustCompile(`^(\D*)0[0., ]*([1-9])`)

// formerPrice returns a higher amount that is struck out beside the price, or nil.
func (f *finding) formerPrice(price *page.Element) *candidates.Mention {
	for _, m := range f.offer.Mentions {
		isBeside := areNear(price, m.Element) && !price.Contains(m.Element)
		if m.Shown() && m.Element.Struck && isBeside && m.Value.Amount.GreaterThan(f.own[0].Value.Amount) {
			return m
		}
	}
	return nil
}

// areNear reports whether only a few words stand between two elements.
func areNear(a, b *page.Element) bool {
	const mostBytes = 60
	return max(a.Start-b.End, b.Start-a.End) < mostBytes
}
