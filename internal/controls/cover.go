package controls

import (
	"maps"
	"slices"

	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// Cover marks the controls that lie under a floating layer, and those that
// stand in one. above holds the layer on top of each control, if any, and veil
// the one that spans the view.
func Cover(list []*Control, above []*page.Element, veil *page.Element) {
	covering, holding := map[*page.Element]bool{}, map[*page.Element]bool{}
	for i, c := range list {
		switch layer := above[i]; {
		case layer == nil || c.Closed:
		case layer.Contains(c.Target):
			holding[layer] = true
		case layer != veil && (isBar(layer) || c.IsField() && isOverlaidOn(layer, c.Target)):
		case !c.Target.Contains(layer) && layer.Parent != c.Target.Parent,
			layer == veil, len(layer.Text) > buttonBytes/4:
			c.Covered, covering[layer] = true, true
		}
	}
	// A page may also live in one fixed box, which covers nothing.
	veiled := veil != nil && (covering[veil] || regions.IsDialog(veil))
	if veiled {
		holding[veil] = true
	}
	layers := slices.SortedFunc(maps.Keys(holding), func(a, b *page.Element) int { return b.Index - a.Index })
	notices := map[*page.Element]bool{}
	for _, layer := range layers {
		saysCookies := len(layer.Text) <= bannerBytes && Mentions(layer.Text)&Cookies != 0
		notices[layer] = saysCookies && (layer != veil || veiled)
	}
	for _, c := range list {
		i := slices.IndexFunc(layers, func(layer *page.Element) bool { return layer.Contains(c.Target) })
		if i < 0 {
			c.Covered = c.Covered || veiled
			continue
		}
		if c.Dialog == nil && (veiled || covering[layers[i]] && !c.Aside) {
			c.Dialog = layers[i]
		}
		if notices[layers[i]] {
			c.Banner = true
			c.Effect = effectOf(c)
		}
	}
}

// isBar knows a strip that stays in view, such as a form's buttons. What lies under it is freed by scrolling.
func isBar(layer *page.Element) bool {
	const highest, flatness = 120, 6
	box, role := layer.Box, layer.Attr("role")
	return box != nil && box.Height <= highest && box.Width >= flatness*box.Height && role != "listbox" &&
		role != "menu" && len(layer.Text) <= rowBytes && Mentions(layer.Text)&Cookies == 0
}

// isOverlaidOn knows a field's own placeholder or chosen value, which a widget lays over the input.
func isOverlaidOn(layer, field *page.Element) bool {
	const levels, margin = 3, 24
	return field.Depth-field.CommonAncestor(layer).Depth <= levels && layer.Box != nil && field.Box != nil &&
		layer.Box.Height <= field.Box.Height+margin
}
