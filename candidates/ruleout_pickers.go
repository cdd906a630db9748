package candidates

import (
	"slices"
	"sort"

	"github.com/dowse/dowse/page"
)

// ruleOutPickers drops the choices of a menu that has a search box. They are all that a value could be, as
// every label of a project is, and only a linked stylesheet hides them.
func (s sieve) ruleOutPickers() {
	const mostLevels = 4
	var pickers []*page.Element
	for _, e := range s.Page.Elements {
		if kind := e.Attr("type"); e.Node.Data != "input" || kind != "text" && kind != "search" {
			continue
		}
		for menu := e.Parent; menu.Depth > max(e.Depth-mostLevels, 1); menu = menu.Parent {
			if isDropdownMenu(menu) {
				pickers = append(pickers, menu)
				break
			}
		}
	}
	s.all = slices.DeleteFunc(s.all, func(m *Mention) bool {
		after := sort.Search(len(pickers), func(i int) bool { return pickers[i].Index > m.Element.Index })
		holdsPicker := after < len(pickers) && m.Start < pickers[after].End && pickers[after].Start < m.End
		return holdsPicker || after > 0 && pickers[after-1].Contains(m.Element)
	})
}

func isDropdownMenu(e *page.Element) bool {
	return e.Attr("role") == "menu" || slices.Contains(e.Classes, "dropdown-menu") ||
		slices.Contains(e.Classes, "menu") && slices.Contains(e.Parent.Classes, "dropdown")
}
