package main

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

func keyOf(values ...types.Value) uint64 {
	readings := make([]locator.Reading, len(values))
	for i, value := range values {
		readings[i].Value = value
	}
	return evidence.KeyOfReadings(readings)
}

// changeMarkup redesigns a page, and says how.
func changeMarkup(u *upset.Page) string {
	how := pick(u.Random, "rebuilt", "rebuilt", "rebuilt", "restyled", "rearranged", "redesigned")
	if how == "redesigned" {
		u.AddLines()
	}
	if how == "rearranged" || how == "redesigned" {
		u.Rearrange()
	}
	if how == "restyled" || how != "rebuilt" && u.Random.IntN(2) == 0 {
		u.Restyle()
	} else {
		u.Rebuild()
	}
	return how
}

// changeValue changes what a page says of a field. It says how, and gives the key of the right value, if there is one.
func changeValue(u *upset.Page, f *finding) (how string, right []uint64) {
	shown := f.shown()
	switch roll := u.Random.IntN(10); {
	case f.Type == types.Boolean && roll < 7 && f.own[0].Value.Bool && f.offer.Locale.Stock != 0 && len(shown) > 0:
		return sellOut(u, f, shown), []uint64{keyOf(types.Value{Kind: types.Boolean})}
	case roll < 3 || f.Type == types.Boolean:
		return "kept", []uint64{f.key}
	case f.Type == types.Money && roll < 8 && len(shown) > 0 && f.Example == "" && f.IsShown():
		return reprice(u, f)
	case f.Type != types.Money && roll < 5:
		return "kept", []uint64{f.key}
	}
	return remove(u, f), nil
}

// remove takes a value off the page: its text alone, its element, or its whole line with the label.
func remove(u *upset.Page, f *finding) string {
	how := pick(u.Random, "erased", "erased", "removed", "removed with label", "removed with label", "placeholder")
	for _, own := range f.own {
		for _, m := range append([]*candidates.Mention{own}, own.Members...) {
			e := m.Element
			if m.Source != candidates.Text || how == "erased" || len(e.Text) > len(m.Text)+30 {
				continue
			}
			for how == "removed with label" && e.Depth > 2 && len(e.Parent.Text) < len(m.Text)+30 {
				e = e.Parent
			}
			if how == "placeholder" && m == own {
				u.SetText(e, pick(u.Random, "–", "None", "Not set", "No "+f.Name, "TBA"))
			} else if m.Element != own.Element || how != "placeholder" {
				u.Remove(e)
			}
		}
	}
	erase(u, f)
	return how
}

func erase(u *upset.Page, f *finding) {
	if f.Type == types.Money && !f.Many {
		u.EraseAmount(f.own[0].Value.Amount)
		return
	}
	var pairs []string
	for _, own := range f.own {
		for _, m := range append([]*candidates.Mention{own}, own.Members...) {
			if len(m.Text) > 3 {
				pairs = append(pairs, m.Text, "")
			} else if m.Source == candidates.Text {
				u.SetText(m.Element, strings.Replace(m.Element.Text, m.Text, "", 1))
			}
		}
	}
	u.Replace(strings.NewReplacer(pairs...).Replace)
}

// otherAmounts are the words before and after an amount that is not the price, between bars.
var otherAmounts = []string{
	"or 3 instalments of |", "Pay monthly from |", "| a month", "|/mo", "You save |", "Save |", "| off", "Club price |", "Members pay |",
	"Extended warranty |", "Add accident cover for |", "Gift wrap |", "Delivery |", "Postage: |", "| per kg", "Trade-in from |",
	"Used from |", "Cashback |", "Deposit |", "| with code SPRING", "Assembly service |", "Spare filter |", "Sie sparen |",
	"Monatsrate |", "zzgl. Versand |", "Garantieverlängerung |", "ou 4x |", "Livraison |", "Économisez |", "12 cuotas de |", "Envío |",
	"Carry case |", "Screen protector, pack of two: |", "Engraving |", "| for a second one", "Gift card from |", "Or rent it for |",
	"Spend | more for a free gift", "Express |", "Matching stand |", "Recycling contribution |", "Service contract |", "Points worth |",
	"Passende Tasche |", "Housse assortie |", "Earn | in rewards", "As low as | with finance",
}

// reprice stages what a shop does around a price.
func reprice(u *upset.Page, f *finding) (string, []uint64) {
	e, written, shown := u.Element(f.reading.Node), f.reading.Text, f.shown()
	before, after, _ := strings.Cut(pick(u.Random, otherAmounts...), "|")
	how := pick(u.Random, "usurped", "usurped", "replaced", "replaced", "joined", "sale", "sale", "sale ended", "unshown")
	share := 0.05 + 0.9*u.Random.Float64()*u.Random.Float64()
	if how == "sale" {
		share = 0.95 - share/2
	}
	low, lowKey := lowered(f, written, share)
	span := func(class, text string) string {
		return `<span class="` + class + `">` + html.EscapeString(text) + "</span>"
	}
	newClass := pick(u.Random, "now", "amount", "sale", "special-price", "final", "x1", "")
	switch {
	case lowKey == 0:
	case how == "usurped":
		u.Surround(e, "<div>"+span(newClass, written)+"</div>", "")
		u.Reword(e, before, low, after)
		return how, []uint64{f.key}
	case how == "replaced":
		for _, m := range shown {
			if !e.Contains(m.Element) && len(m.Element.Text) < 40 {
				u.Remove(m.Element)
			}
		}
		erase(u, f)
		u.Surround(e, pick(u.Random, "<div>Sold out</div>", "<br>"), "")
		u.Reword(e, before, low, after)
		return how, nil
	case how == "joined":
		other := "<div>" + before + span(pick(u.Random, e.Attr("class"), "amount", ""), low) + after + "</div>"
		u.Surround(e, pick(u.Random, other, ""), pick(u.Random, other, other+"<div>Hurry</div>"))
		return how, []uint64{f.key}
	case how == "sale":
		return startSale(u, f, e, " "+pick(u.Random, "Now ", "Sale ", "Today only ", "Offer price ", "Jetzt ")+span(newClass, low), lowKey)
	case how == "sale ended":
		if former := f.formerPrice(e); former != nil {
			u.Unstrike(former.Element, pick(u.Random, "price", "regular-price", e.Attr("class")))
			u.Remove(e)
			erase(u, f)
			return how, []uint64{former.ValueKey()}
		}
	case how == "unshown":
		for _, m := range shown {
			u.Remove(m.Element)
		}
		return how, nil
	}
	return "kept", []uint64{f.key}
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

// startSale puts a lower price beside the old one, which a linked stylesheet may strike out.
func startSale(u *upset.Page, f *finding, e *page.Element, markup string, key uint64) (string, []uint64) {
	if u.Random.IntN(2) == 0 {
		u.SetAttr(e, "style", "text-decoration:line-through")
	}
	u.Surround(e, "", markup)
	if u.Random.IntN(2) == 0 {
		for _, m := range f.own {
			if m.Source != candidates.Text || !e.Contains(m.Element) && len(m.Element.Text) < 40 && !m.Element.Contains(e) {
				u.Remove(m.Element)
			}
		}
	}
	return "sale", []uint64{key}
}

func (f *finding) formerPrice(price *page.Element) *candidates.Mention {
	const near = 60
	for _, m := range f.offer.Mentions {
		isNear := max(price.Start-m.Element.End, m.Element.Start-price.End) < near
		if m.Shown() && m.Element.Struck && isNear && !price.Contains(m.Element) && m.Value.Amount.GreaterThan(f.own[0].Value.Amount) {
			return m
		}
	}
	return nil
}

// sellOut says that a product is out of stock, as shops do: some keep the button, and some their data.
func sellOut(u *upset.Page, f *finding, shown []*candidates.Mention) string {
	notice := pick(u.Random, "Out of stock", "Sold out", "Currently unavailable", "Ausverkauft", "Agotado", "Rupture de stock", "Notify me when available")
	button, stated := pick(u.Random, "kept", "removed", "disabled", "renamed"), false
	for _, m := range shown {
		state, _ := types.Stock(m.Text)
		switch {
		case len(m.Element.Text) > 80:
		case state != types.BuyButton || button == "renamed":
			u.SetText(m.Element, notice)
			stated = stated || f.offer.NearSubject(m)
		case button == "disabled":
			u.SetAttr(m.Element, "disabled", "")
		}
	}
	if !stated {
		at := slices.IndexFunc(shown, f.offer.NearSubject)
		e := shown[max(at, 0)].Element
		for e.Node.Data == "span" {
			e = e.Parent
		}
		u.Surround(e, `<p class="`+pick(u.Random, "notice", "stock", "availability", "msg")+`">`+notice+"</p>", "")
	}
	for _, m := range shown {
		if state, _ := types.Stock(m.Text); state == types.BuyButton && button == "removed" {
			u.Remove(m.Element)
		}
	}
	data := pick(u.Random, "fresh", "fresh", "stale")
	if data == "fresh" {
		u.Replace(strings.NewReplacer("InStock", "OutOfStock", "instock", "outofstock", `"in stock"`, `"out of stock"`,
			`"available":true`, `"available":false`).Replace)
	}
	return "sold out, button " + button + ", data " + data
}
