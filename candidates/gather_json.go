package candidates

import (
	"slices"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// keepJSONValues drops the mentions that are keys or run over several values, and types the rest as a reread will.
func (g *gatherer) keepJSONValues() {
	g.split = nil
	g.all = slices.DeleteFunc(g.all, func(m *Mention) bool {
		if !jsontree.IsScalar(m.Element.Node) {
			return true
		}
		m.Fragment, m.Whole = false, nil
		isWhole := m.Start == m.Element.Start && m.End == m.Element.End
		switch g.Kind {
		case types.Text:
			// A document that means a part of a short string gives it a key of its own.
			return !isWhole && len(m.Element.Text) < evidence.LongestValue/2
		case types.Money, types.Number:
			value, err := locator.Parse(g.Kind, m.Text, m.Element.Node, g.Locale)
			m.Value, m.Key = value, evidence.KeyOf(value)
			return err != nil
		}
		return false
	})
}
