package candidates

import (
	"slices"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// keepJSONValues drops the mentions that are keys or run over several values, and types the rest as a reread will.
func (g *gatherer) keepJSONValues() {
	g.split = nil
	g.all = slices.DeleteFunc(g.all, func(m *Mention) bool {
		if g.isNoJSONValue(m.Element, m.Start, m.End) {
			return true
		}
		m.Fragment, m.Whole = false, nil
		if g.Wants(types.Money, types.Number) {
			value, err := locator.Parse(g.Kind, m.Text, m.Element.Node, g.Locale)
			m.Value, m.Key = value, evidence.KeyOf(value)
			return err != nil
		}
		return false
	})
}

// isNoJSONValue reports whether a span of an element is one that [gatherer.keepJSONValues] drops.
// Most texts of a document are, so they are not stored in the first place.
func (g *gatherer) isNoJSONValue(e *page.Element, start, end int) bool {
	if !g.Page.Source.IsJSON() {
		return false
	}
	// A document that means a part of a short string gives it a key of its own.
	isPart := g.Kind == types.Text && (start != e.Start || end != e.End) && len(e.Text) < evidence.LongestValue/2
	return isPart || !jsontree.IsScalar(e.Node)
}
