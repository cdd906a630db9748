package candidates

import (
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/types"
)

// Prominence is how much a browser's layout speaks for a mention, as a factor
// around 1: a page draws its own price and name large and near its main heading.
// The ranker is trained on saved pages, which have no layout, so this stands beside it.
func (o *Offer) Prominence(m *Mention) float64 {
	const bodySize, screen = 16, 800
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
