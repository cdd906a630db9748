package items

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

const (
	namedPrice hint = 1 << iota
	namedCurrent
	namedFormer
	namedExtra // a saving, a fee, an instalment or a price per unit
)

func priceHint(word string) hint {
	switch word {
	case "price", "prices", "pricing", "cost", "amount", "money", "preis", "prix", "precio", "prezzo", "prijs", "preco":
		return namedPrice
	case "sale", "sales", "current", "final", "special", "now", "actual", "discounted", "offer", "reduced":
		return namedCurrent
	case "old", "was", "compare", "original", "msrp", "rrp", "strike", "strikethrough", "striked", "struck", "crossed", "previous", "before", "retail", "oldprice", "uvp":
		return namedFormer
	case "save", "saving", "savings", "badge", "shipping", "delivery", "unit", "installment", "installments", "instalment", "affirm", "klarna", "afterpay",
		"financing", "rebate", "coupon", "member", "vip", "swatch", "logistics":
		return namedExtra
	}
	return 0
}

// A quote is an amount that a row shows.
type quote struct {
	element    *page.Element
	value      types.Value
	start, end int // in the page's text
	merit      float64
}

// A pricer finds what a buyer pays now for each row of a page.
type pricer struct {
	page   *page.Page
	locale types.Locale
	names  *namer
	quotes []quote
}

// newPricer starts with what the page's language and host say of its numbers.
// Its text and data take longer to read, and wait until a price is seen.
func newPricer(p *page.Page) *pricer {
	host := ""
	if p.Source.URL != nil {
		host = p.Source.URL.Hostname()
	}
	return &pricer{page: p, locale: types.InferLocale(p.Lang, host, ""), names: newNamer(priceHint)}
}

// findPrices returns each row's price, or none at all when so few rows have
// one that the amounts are mere mentions.
func (pr *pricer) findPrices(rows []row, titles []cell) []quote {
	prices, found, named := make([]quote, len(rows)), 0, 0
	if !pr.anyPrice(rows, titles) {
		return prices
	}
	pr.locale = candidates.Locale(pr.page)
	for i, r := range rows {
		if prices[i] = pr.priceOf(r, titles[i]); prices[i].element != nil {
			found++
		}
		if prices[i].merit >= 1 {
			named++
		}
	}
	if named == 0 && 3*found < len(rows) {
		clear(prices)
	}
	return prices
}

// anyPrice looks at every row, or at a sample of a long list.
func (pr *pricer) anyPrice(rows []row, titles []cell) bool {
	for i := 0; i < len(rows); i += 1 + len(rows)/longList {
		if pr.priceOf(rows[i], titles[i]).element != nil {
			return true
		}
	}
	return false
}

func (pr *pricer) priceOf(r row, title cell) quote {
	const searched = 2000 // bytes of a row's text
	pr.quotes = pr.quotes[:0]
	for _, part := range r.parts {
		for _, m := range types.Find(types.Money, part.Text[:min(len(part.Text), searched)], pr.locale) {
			q := quote{value: m.Value, start: part.Start + m.Start, end: part.Start + m.End}
			q.element = innermost(part, q.start, q.end)
			inTitle := title.element != nil && title.attr == "" && title.element.Contains(q.element) && strings.ContainsFunc(pr.page.All[q.end:q.element.End], unicode.IsLetter)
			if (m.Marked || m.End-m.Start == len(q.element.Text)) && !q.element.Struck && !inTitle {
				if q.merit = pr.meritOf(r, q, m.Marked); q.merit > -3 {
					pr.quotes = append(pr.quotes, q)
				}
			}
		}
	}
	if len(pr.quotes) == 0 {
		return pr.free(r)
	}
	return choose(pr.quotes)
}

// free returns the quote of a row whose price is a word such as "Free".
func (pr *pricer) free(r row) quote {
	const longest = 16
	for _, e := range r.elements {
		if e.Text == "" || len(e.Text) > longest || len(e.Parent.Text) == len(e.Text) && e.Parent != r.head || r.hides(e) || strings.ContainsFunc(e.Text, unicode.IsDigit) {
			continue
		}
		for _, m := range types.Find(types.Money, e.Text, pr.locale) {
			q := quote{element: innermost(e, e.Start, e.End), value: m.Value, start: e.Start, end: e.End}
			if own, around := pr.hintsAround(r, q); (own|around)&namedPrice != 0 && own&namedExtra == 0 {
				q.merit = 1
				return q
			}
		}
	}
	return quote{}
}

// choose takes the first of the best quotes, or a lower one right beside it:
// of two prices that nothing tells apart, the higher is the former one.
func choose(quotes []quote) (best quote) {
	const beside = 40
	for _, q := range quotes {
		lower := q.start-best.end <= beside && q.value.Currency == best.value.Currency && q.value.Amount.LessThan(best.value.Amount) &&
			q.value.Amount.InexactFloat64() > best.value.Amount.InexactFloat64()/5
		if best.element == nil || q.merit > best.merit+0.75 || lower && q.merit > best.merit-0.75 {
			best = q
		}
	}
	return best
}

// innermost returns the smallest element within e that holds a range of text.
func innermost(e *page.Element, start, end int) *page.Element {
	for {
		at := slices.IndexFunc(e.Children, func(child *page.Element) bool { return child.Start <= start && end <= child.End })
		if at < 0 {
			return e
		}
		e = e.Children[at]
	}
}

func (pr *pricer) meritOf(r row, q quote, marked bool) (merit float64) {
	const label, sentence = 24, 50 // bytes beside the amount
	own, around := pr.hintsAround(r, q)
	if !marked && own&namedPrice == 0 || q.value.Amount.IsNegative() {
		return -4
	}
	if (own|around)&namedPrice != 0 {
		merit++
	} else if q.element.End-q.end > label && len(q.element.Text) > sentence || len(q.element.Text) > 3*sentence {
		return -4
	}
	switch {
	case own&namedFormer != 0 && own&namedCurrent == 0:
		merit -= 2.5
	case own&namedExtra != 0:
		merit -= 3.5
	case own&namedCurrent != 0:
		merit += 0.5
	}
	if r.hides(q.element) {
		merit -= 1.5
	}
	if !marked || q.value.Amount.IsZero() {
		merit -= 2
	}
	before := pr.page.All[max(q.start-label, r.head.Start, 0):q.start]
	after := pr.page.All[q.end:min(q.end+label, len(pr.page.All))]
	after, _, _ = strings.Cut(after, "\n")
	return merit + meritOfLabel(before) + meritOfSuffix(after)
}

// hintsAround returns what the names say of the elements that hold only this
// amount, and of the next two around them.
func (pr *pricer) hintsAround(r row, q quote) (own, around hint) {
	beyond := 0
	for e := q.element; r.holds(e) && (e != r.head || e == q.element) && beyond < 2; e = e.Parent {
		hints := pr.names.hintsOf(e)
		if e.Node.DataAtom == atom.Ins {
			hints |= namedCurrent
		}
		if e == q.element || beyond == 0 && !strings.ContainsFunc(pr.page.All[e.Start:q.start], unicode.IsDigit) && !strings.ContainsFunc(pr.page.All[q.end:e.End], unicode.IsDigit) {
			own |= hints
		} else {
			around |= hints
			beyond++
		}
	}
	return own, around
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// meritOfLabel judges the words that stand before an amount.
func meritOfLabel(before string) float64 {
	if signed := strings.TrimRight(before, " "); strings.HasSuffix(signed, "+") || strings.HasSuffix(signed, "\n-") {
		return -2
	}
	before = strings.ToLower(strings.TrimRight(before, " :\n(."))
	word := before[len(strings.TrimRightFunc(before, unicode.IsLetter)):]
	if word == "price" || word == "of" || word == "to" {
		before = strings.TrimRightFunc(strings.TrimSuffix(before, word), isNoLetter)
		word = before[len(strings.TrimRightFunc(before, unicode.IsLetter)):] + " " + word
	}
	switch word {
	case "was", "rrp", "msrp", "list", "reg", "orig", "originally", "value", "retail", "uvp", "statt", "antes", "avant", "list price", "original price",
		"old price", "retail price", "previous price", "typical", "typical price":
		return -2.5
	case "save", "savings", "saving", "spare", "sparen", "économisez", "ahorra", "ahorras", "risparmi", "bespaar", "up to", "over", "under", "payments of", "installments of", "spend":
		return -5
	case "shipping", "delivery", "versand", "livraison", "envío", "member price", "members", "vip price", "club price":
		return -1.5
	}
	return 0
}

// meritOfSuffix judges the words that follow an amount.
func meritOfSuffix(after string) float64 {
	after = strings.ToLower(strings.TrimLeft(after, " *"))
	if strings.HasPrefix(after, "/") && !strings.ContainsAny(after[:min(len(after), 4)], "$€£") {
		return -1.5
	}
	switch after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))] {
	case "off", "savings", "discount", "rebate", "cashback", "million", "billion", "rabatt", "gespart":
		return -5
	case "shipping", "delivery", "postage", "versand", "value":
		return -2.5
	case "per", "pro", "par", "por":
		return -1.5
	}
	return 0
}
