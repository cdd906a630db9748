package items

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// longList is the number of rows past which only a sample is searched for a first amount.
const longList = 1000

// findPrices returns what a buyer pays now for each row. The rows that show
// their amounts alike are settled together, since the place that holds the
// price in one row may hold the former price in a row on sale.
func (t *listing) findPrices(titles []cell) ([]offer, error) {
	if !t.showsAmounts(titles) {
		return make([]offer, len(t.rows)), nil
	}
	t.locale = survey.Locale(t.page)
	price := inquiry{kind: types.Money, ask: "the current price", shown: 2, questions: 8, least: 0.25}
	q := t.inquire(price, func(i int) []offer { return t.priceOffers(t.rows[i], titles[i]) })
	byLayout := map[string][]int{}
	for i, offers := range q.offers {
		layout := layoutOf(offers)
		byLayout[layout] = append(byLayout[layout], i)
	}
	largestFirst := func(a, b []int) int { return cmp.Or(len(b)-len(a), a[0]-b[0]) }
	for _, group := range slices.SortedFunc(maps.Values(byLayout), largestFirst) {
		q.doubts = formerDoubts(q.offers[group[0]])
		if err := t.settle(q, group); err != nil {
			return nil, err
		}
	}
	if t.areMentions(q.chosen) {
		clear(q.chosen)
	}
	return q.chosen, nil
}

func (t *listing) showsAmounts(titles []cell) bool {
	return slices.ContainsFunc(lists.Spread(t.list.Numbers(), longList), func(i int) bool {
		return t.priceOffers(t.rows[i], titles[i]) != nil
	})
}

// layoutOf is equal for rows whose amounts stand in the same places and compare alike with the first.
func layoutOf(offers []offer) string {
	var layout []byte
	for _, o := range offers {
		layout = fmt.Append(layout, o.slot.place, o.doubtful, o.amount.Amount.Cmp(offers[0].amount.Amount), " ")
	}
	return string(layout)
}

// formerDoubts doubts the higher of two amounts of like size. It is often the
// former price, which a stylesheet that was not loaded strikes out, and nearly
// always so where the lower one follows it with no word.
func formerDoubts(offers []offer) map[slot]float64 {
	const often, nearlyAlways, deepestCut = 0.75, 0.98, 5
	doubts := map[slot]float64{}
	for _, high := range offers {
		for _, low := range offers {
			a, b := high.amount.Amount.InexactFloat64(), low.amount.Amount.InexactFloat64()
			if low.doubtful || low.amount.Currency != high.amount.Currency || b <= a/deepestCut || b >= a {
				continue
			}
			doubts[high.slot] = max(doubts[high.slot], often)
			if high.element.Sibling(1) == low.element && !strings.ContainsFunc(low.element.Text, unicode.IsLetter) {
				doubts[high.slot] = nearlyAlways
			}
		}
	}
	return doubts
}

// areMentions reports whether few rows have an amount, and the markup calls none a price.
func (t *listing) areMentions(prices []offer) bool {
	found := 0
	for i, o := range prices {
		if o.element == nil {
			continue
		}
		if t.isNamedPrice(t.rows[i], o.element) {
			return false
		}
		found++
	}
	return 3*found < len(prices)
}

// priceOffers returns the amounts that a row shows as its own, with a visible one first.
func (t *listing) priceOffers(r row, title cell) (offers []offer) {
	const searched = 2000 // bytes of a row's text
	for _, part := range r.parts {
		for _, m := range types.Find(types.Money, part.Text[:min(len(part.Text), searched)], t.locale) {
			start, end := part.Start+m.Start, part.Start+m.End
			e := innermost(part, start, end)
			inTitle := title.element != nil && title.attr == "" && title.element.Contains(e) &&
				strings.ContainsFunc(t.page.All[end:e.End], unicode.IsLetter)
			if inTitle || e.Struck || m.Value.Amount.IsNegative() || !t.standsAsPrice(r, e, m, end) ||
				t.isCharge(t.page.All[e.Start:start], t.page.All[end:e.End]) {
				continue
			}
			offers = r.add(offers, offer{
				cell: cell{element: e}, value: m.Value.String(), amount: &m.Value,
				partial: end-start < len(e.Text), doubtful: t.isDoubtful(r, e, start, end),
			})
		}
	}
	if len(offers) == 0 {
		return t.freeOffer(r)
	}
	if at := slices.IndexFunc(offers, func(o offer) bool { return !r.hides(o.element) }); at > 0 {
		offers[0], offers[at] = offers[at], offers[0]
	}
	return offers
}

// standsAsPrice rules out an amount in the middle of prose, and a bare number that no name calls a price.
func (t *listing) standsAsPrice(r row, e *page.Element, m types.Match, end int) bool {
	const label, sentence = 24, 50 // bytes
	if !m.Marked {
		return m.End-m.Start == len(e.Text) && t.namesAround(r, e).Meets(t.price)
	}
	inProse := e.End-end > label && len(e.Text) > sentence || len(e.Text) > 3*sentence
	return !inProse || t.isNamedPrice(r, e)
}

// isCharge reports whether the words that touch an amount call it a saving or the cost of delivery.
func (t *listing) isCharge(before, after string) bool {
	label, suffix := t.vocabulary.Read(before), t.vocabulary.Read(after)
	touching := label[max(len(label)-1, 0):]
	if len(suffix) == 1 {
		touching = append(touching, suffix...)
	}
	return t.vocabulary.Concepts(touching).Meets(t.charges)
}

// isDoubtful reports whether the names of an amount, or the words on its line, speak of another kind of amount.
func (t *listing) isDoubtful(r row, e *page.Element, start, end int) bool {
	const reach = 24 // bytes
	before := t.page.All[max(start-reach, 0):start]
	before = before[strings.LastIndexByte(strings.TrimSuffix(before, "\n"), '\n')+1:]
	after, _, _ := strings.Cut(t.page.All[end:min(end+reach, len(t.page.All))], "\n")
	if strings.HasPrefix(strings.TrimSpace(after), "/") || strings.HasSuffix(strings.TrimSpace(before), "+") {
		return true
	}
	return t.namesAround(r, e).Or(t.meaning(before)).Or(t.meaning(after)).Meets(t.otherAmounts)
}

// freeOffer returns the offer of a row whose price is a word such as "Free".
func (t *listing) freeOffer(r row) []offer {
	const longest = 16
	for _, e := range r.elements {
		repeatsParent := len(e.Parent.Text) == len(e.Text) && e.Parent != r.head
		if e.Text == "" || len(e.Text) > longest || repeatsParent || r.hides(e) ||
			strings.ContainsFunc(e.Text, unicode.IsDigit) {
			continue
		}
		for _, m := range types.Find(types.Money, e.Text, t.locale) {
			holder := innermost(e, e.Start, e.End)
			if t.isNamedPrice(r, holder) && !t.isDoubtful(r, holder, e.Start+m.Start, e.Start+m.End) {
				return r.add(nil, offer{cell: cell{element: holder}, value: m.Value.String(), amount: &m.Value})
			}
		}
	}
	return nil
}

// innermost returns the smallest element within e that holds a range of text.
func innermost(e *page.Element, start, end int) *page.Element {
	for _, child := range e.Children {
		if child.Start <= start && end <= child.End {
			return innermost(child, start, end)
		}
	}
	return e
}

// namesAround returns the concepts in the names of e and of the elements that hold little more than it.
func (t *listing) namesAround(r row, e *page.Element) lang.Concepts {
	const slack = 4 // bytes, for a currency sign
	concepts := t.namesOf(e)
	for around := e.Parent; r.holds(around) && around != r.head; around = around.Parent {
		if len(around.Text) > len(e.Text)+slack {
			break
		}
		concepts = concepts.Or(t.namesOf(around))
	}
	return concepts
}

// isNamedPrice reports whether e or one of its nearest ancestors in the row is named as a price.
func (t *listing) isNamedPrice(r row, e *page.Element) bool {
	const levels = 4
	for around := e; r.holds(around) && e.Depth-around.Depth < levels; around = around.Parent {
		if (around != r.head || around == e) && t.namesOf(around).Meets(t.price) {
			return true
		}
	}
	return false
}
