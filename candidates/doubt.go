package candidates

import (
	"slices"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// Supports reports whether what a fallback reads can stand for the value that had the fingerprint,
// which may be nil. A price or a stock that was shown must still be shown as the page's own, since
// hidden data goes stale and a neighbour's price is no price.
func (o *Offer) Supports(f *locator.Fingerprint, readings []locator.Reading) bool {
	if f == nil {
		f = &locator.Fingerprint{}
	}
	if o.Many || o.Kind == types.URL || slices.Contains(f.Context, "hidden") {
		return !f.Strays(o.Page, o.Page.Element(readings[0].Node))
	}
	key, shown := valueKey(readings[0].Value), false
	for _, m := range o.Mentions {
		if m.Key == key && m.Shown() {
			if shown = true; f.Admits(o.Page, m.Element) {
				return true
			}
		}
	}
	return !shown && o.Kind != types.Money && o.Kind != types.Boolean
}

// Prospects returns a hash of each place that has some sign of the wanted value.
// A page that offers no new one needs no new decision.
func (o *Offer) Prospects() (places []uint32) {
	asked := o.ask.Head | o.ask.Which
	for _, m := range o.Mentions {
		if near := m.label.Or(m.name).Or(m.after).Found() & asked; near != 0 || m.Element.Struck {
			places = append(places, o.about[m.Element.Index].signature*31+uint32(near))
		}
	}
	slices.Sort(places)
	return slices.Compact(places)
}

// InPlainSight reports whether readers see a mention as the page's own value, and not by chance.
func (o *Offer) InPlainSight(m *Mention) bool {
	// Shops keep a button, or a "Sold out" badge that a linked stylesheet hides, whatever the stock is.
	if o.Kind == types.Boolean {
		return false
	}
	// Words before a value often belong to its neighbour, and the model has judged the value; a class of its own does not.
	doubt := o.Doubt(m) - otherDoubt*float64(flag(o.namesOther(m) && !m.named.Meets(known().former.Or(known().otherAmount))))
	return m.Shown() && !m.Element.Struck && !m.relative && doubt < 1
}

// otherDoubt is that of a mention which is labelled or named as another value.
const otherDoubt = 2

// Doubt is how far a mention may hold its value by chance, compared with the
// other mentions of that value: 0 for the one with most evidence of its own.
func (o *Offer) Doubt(m *Mention) float64 {
	doubt := float32(0)
	for _, other := range o.Mentions {
		if other.Key == m.Key && other.Shown() == m.Shown() && isButton(other) == isButton(m) {
			doubt = max(doubt, other.promise-m.promise)
		}
	}
	k := known()
	elsewhere := m.placed() && o.about[m.Element.Index].region.Meets(k.related.Or(k.navigation).Or(k.breadcrumb).Or(k.overlay).Or(k.footer))
	return float64(doubt + otherDoubt*flag(o.namesOther(m)) + flag(elsewhere) + flag(m.fragment) + flag(isButton(m)))
}

// isButton knows a buy button, which says less than a statement of stock since it may stay when the stock goes.
func isButton(m *Mention) bool {
	if m.Value.Kind != types.Boolean {
		return false
	}
	state, _ := types.Stock(m.Text)
	return state >= types.BuyButton
}
