package lists

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/page"
)

// Arrays returns the items of the arrays at each path of a JSON document, those with most text first.
// An array of objects is a main list.
func Arrays(p *page.Page) (found []List) {
	places := map[string]int{}
	for _, e := range p.Elements {
		if !jsontree.IsArray(e.Node) || len(e.Children) == 0 {
			continue
		}
		path := jsontree.Write(nil, e.Node, jsontree.Any)
		if _, known := places[path]; !known {
			places[path], found = len(found), append(found, List{Main: !jsontree.IsScalar(e.Children[0].Node)})
		}
		list := &found[places[path]]
		list.Rows, list.Score = append(list.Rows, e.Children...), list.Score+float64(len(e.Text))
	}
	slices.SortStableFunc(found, func(a, b List) int { return cmp.Compare(b.Score, a.Score) })
	return found
}
