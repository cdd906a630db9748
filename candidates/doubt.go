package candidates

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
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
	key, shown := evidence.KeyOf(readings[0].Value), false
	for _, m := range o.Mentions {
		if m.Key == key && m.Shown() {
			shown = true
			if f.Admits(o.Page, m.Element) {
				return true
			}
		}
	}
	return !shown && o.Kind != types.Money && o.Kind != types.Boolean
}

// Prospects returns a hash of each place that has some sign of the wanted value.
// A page that offers no new one needs no new decision.
func (o *Offer) Prospects() (places []uint32) {
	asked := o.Asked.Head | o.Asked.Which
	for _, m := range o.Mentions {
		if near := m.Label.Or(m.Name).Or(m.After).Found() & asked; near != 0 || m.Element.Struck {
			places = append(places, o.About[m.Element.Index].Signature*31+uint32(near))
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
	// The words before a value often belong to its neighbour, so they raise no doubt here. The element's own name does.
	doubt, k := o.Doubt(m), survey.Known()
	if o.NamesOther(m) && !m.Named.Meets(k.Former.Or(k.OtherAmount)) {
		doubt -= otherDoubt
	}
	return m.Shown() && !m.Element.Struck && !m.Relative && doubt < 1
}

// otherDoubt is that of a mention which is labelled or named as another value.
const otherDoubt = 2

// Doubt is how far a mention may hold its value by chance, compared with the
// other mentions of that value: 0 for the one with most evidence of its own.
func (o *Offer) Doubt(m *Mention) float64 {
	doubt := float32(0)
	for _, other := range o.Mentions {
		if other.Key == m.Key && other.Shown() == m.Shown() && other.IsButton() == m.IsButton() {
			doubt = max(doubt, other.RoughScore-m.RoughScore)
		}
	}
	k := survey.Known()
	margins := k.Related.Or(k.Navigation).Or(k.Breadcrumb).Or(k.Overlay).Or(k.Footer)
	elsewhere := m.Placed() && o.About[m.Element.Index].Region.Meets(margins)
	doubt += otherDoubt * measure.Flag(o.NamesOther(m))
	return float64(doubt + measure.Flag(elsewhere) + measure.Flag(m.Fragment) + measure.Flag(m.IsButton()))
}

// Repeats reports whether this page has the same value in the same place as a
// mention on another page, with no label that names the ask.
func (o *Offer) Repeats(other *Offer, m *Mention) bool {
	signature := other.About[m.Element.Index].Signature
	labelled := m.Form == locator.Labelled || strings.HasSuffix(strings.TrimSpace(other.Page.All[:m.Start]), ":")
	return (m.Label.Precision() < 1 || !labelled) &&
		slices.ContainsFunc(o.Mentions, func(own *Mention) bool {
			return own.Key == m.Key && o.About[own.Element.Index].Signature == signature
		})
}
