package candidates

import (
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/types"
)

// Prominence is how much a browser's layout speaks for a mention, as a factor
// around 1: a page draws its own price and name large and near its main heading.
// The ranker is trained on saved pages, which have no layout, so this stands beside it.
func (o *Offer) Prominence(m *Mention) float64 {
	const bodySize, screen = 16, 800
	if o.Page.Source.IsJSON() {
		return o.closeness(m)
	}
	box := m.Element.Box
	isDrawnLarge := o.Kind == types.Money || o.Asked.Shape == "title"
	if box == nil || m.Source != Text || o.Listed() || !o.IsPlain() || !isDrawnLarge {
		return 1
	}
	factor := min(max(box.FontSize/bodySize, 0.75), 2)
	factor *= factor
	if subject := o.Subject.Element; subject != nil && subject.Box != nil {
		factor *= 0.5 + measure.Nearness(int(box.Y-subject.Box.Y), screen)
	}
	return float64(factor)
}

// closeness is the same for a JSON document, which says what is its own by nesting: the name in "brand"
// is that of something else, unless the ask speaks of it. A key that holds most of the document is a wrapper.
func (o *Offer) closeness(m *Mention) float64 {
	const discount, near = 0.25, 0.45
	factor := 1.0
	for n := jsontree.Parent(jsontree.ValueOf(m.Element.Node)); n != nil && o.Rows == nil; n = jsontree.Parent(n) {
		key := o.MatchOf(jsontree.Key(n))
		isWrapper := 2*len(o.Page.Element(n).Text) > len(o.Page.Text)
		if key.Words > 0 && key.Hits == 0 && key.Related == 0 && key.Meaning() < near && !isWrapper {
			factor *= discount
		}
	}
	return factor
}
