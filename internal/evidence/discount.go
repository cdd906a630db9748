package evidence

import (
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// findDiscounts pairs neighbouring amounts where the markup calls the higher one
// former or the lower one that of a sale, or a percentage beside them is their difference.
func (c *Comparison) findDiscounts(all []*Mention) {
	if c.Kind != types.Money {
		return
	}
	shown := slices.DeleteFunc(slices.Clone(all), func(m *Mention) bool { return !m.Shown() || m.Fragment })
	slices.SortStableFunc(shown, func(a, b *Mention) int { return a.Start - b.Start })
	for i := 1; i < len(shown); i++ {
		high, low := shown[i-1], shown[i]
		if Magnitude(high.Value) < Magnitude(low.Value) {
			high, low = low, high
		}
		differ := high.Key != low.Key && Magnitude(low.Value) > Magnitude(high.Value)/10
		if !differ || !c.adjoin(shown[i-1], shown[i]) || c.isOther(low) {
			continue
		}
		isFormer := high.Element.Struck || high.Named.Meets(survey.Known().Former)
		saving := 1 - Magnitude(low.Value)/Magnitude(high.Value)
		isFormer = isFormer || high.Start < low.Start && c.isGoingFor(high, low)
		if isFormer || c.isOnSale(low) && !c.isOnSale(high) || c.statesDiscount(shown[i-1], shown[i], saving) {
			high.Replaced, low.Replaces = true, true
		}
	}
}

// adjoin reports whether nothing but marks and words for a price stand between two amounts.
func (c *Comparison) adjoin(first, second *Mention) bool {
	const widest = 30
	if second.Start < first.End || second.Start-first.End > widest {
		return false
	}
	between := c.WordsIn(first.End, second.Start)
	k := survey.Known()
	others := c.Vocabulary.Concepts(between).Without(k.Price.Or(k.Current).Or(k.Former).Or(k.Saving))
	return others.Len() == 0 && (len(between) < 2 || c.Vocabulary.Known(between) >= 0.5)
}

// isGoingFor knows the one word between two prices in "van €70 voor €50" and "de R$70 por R$50".
func (c *Comparison) isGoingFor(high, low *Mention) bool {
	between := c.WordsIn(high.End, low.Start)
	return len(between) == 1 && slices.Contains([]string{"voor", "por", "nur", "only"}, c.Vocabulary.Text(between[0]))
}

// isOnSale reports whether the words right before an amount, or its own name, call it the price of a sale.
func (c *Comparison) isOnSale(m *Mention) bool {
	return m.LabelStart < m.Start && m.Said.Meets(survey.Known().Selling) || m.Named.Meets(survey.Known().Sale)
}

func (c *Comparison) isOther(m *Mention) bool {
	k, isRate := survey.Known(), strings.HasPrefix(c.Page.All[m.End:], "/")
	return m.Element.Struck || m.Called().Meets(k.Former.Or(k.OtherAmount)) || isRate
}

func (c *Comparison) statesDiscount(first, second *Mention, share float64) bool {
	const reach = 16
	around := c.Page.All[max(first.Start-reach, 0):min(second.End+reach, len(c.Page.All))]
	return slices.ContainsFunc(types.Find(types.Number, around, c.Locale), func(match types.Match) bool {
		isPercentage := strings.HasPrefix(strings.TrimSpace(around[match.End:]), "%")
		return isPercentage && math.Abs(math.Abs(Magnitude(match.Value))-100*share) < 1
	})
}
