package candidates

import (
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/types"
)

// findDiscounts pairs neighbouring amounts where the markup calls the higher one
// former or the lower one that of a sale, or a percentage beside them is their difference.
func (o *Offer) findDiscounts() {
	if o.Kind != types.Money {
		return
	}
	shown := slices.DeleteFunc(slices.Clone(o.all), func(m *Mention) bool { return !m.Shown() || m.fragment })
	slices.SortStableFunc(shown, func(a, b *Mention) int { return a.start - b.start })
	for i := 1; i < len(shown); i++ {
		high, low := shown[i-1], shown[i]
		if magnitude(high.Value) < magnitude(low.Value) {
			high, low = low, high
		}
		if high.Key != low.Key && magnitude(low.Value) > magnitude(high.Value)/10 && o.adjoin(shown[i-1], shown[i]) && !o.isOther(low) &&
			(high.Element.Struck || high.named.Meets(known().former) || o.isOnSale(low) && !o.isOnSale(high) ||
				o.statesDiscount(shown[i-1], shown[i], 1-magnitude(low.Value)/magnitude(high.Value))) {
			high.replaced, low.replaces = true, true
		}
	}
}

// adjoin reports whether nothing but marks and words for a price stand between two amounts.
func (o *Offer) adjoin(first, second *Mention) bool {
	const widest = 30
	if second.start < first.end || second.start-first.end > widest {
		return false
	}
	between := o.wordsIn(first.end, second.start)
	k := known()
	return o.vocabulary.Concepts(between).Without(k.price.Or(k.current).Or(k.former).Or(k.saving)).Len() == 0 && (len(between) < 2 || o.vocabulary.Known(between) >= 0.5)
}

// isOnSale reports whether the words right before an amount, or its own name, call it the price of a sale.
func (o *Offer) isOnSale(m *Mention) bool {
	return m.labelStart < m.start && m.said.Meets(known().selling) || m.named.Meets(known().sale)
}

func (o *Offer) isOther(m *Mention) bool {
	return m.Element.Struck || m.said.Or(m.named).Meets(known().former.Or(known().otherAmount)) || strings.HasPrefix(o.Page.All[m.end:], "/")
}

func (o *Offer) statesDiscount(first, second *Mention, share float64) bool {
	const reach = 16
	around := o.Page.All[max(first.start-reach, 0):min(second.end+reach, len(o.Page.All))]
	return slices.ContainsFunc(types.Find(types.Number, around, o.Locale), func(match types.Match) bool {
		return strings.HasPrefix(strings.TrimSpace(around[match.End:]), "%") && math.Abs(math.Abs(magnitude(match.Value))-100*share) < 1
	})
}
