package items

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/images"
)

// findImages returns the element that shows each row's picture. It is the first
// whose slot varies down the list, which that of a badge hardly does.
func (t *listing) findImages() []cell {
	offers := make([][]offer, len(t.rows))
	for i, r := range t.rows {
		offers[i] = t.imageOffers(r)
	}
	slots, pictures := tallies(offers), make([]cell, len(t.rows))
	for i, own := range offers {
		most := 0
		for _, o := range own {
			tally := slots[o.slot]
			if distinct := len(tally.values); distinct > 2*most && !tally.isUniform() {
				pictures[i], most = o.cell, distinct
			}
		}
	}
	return pictures
}

// imageOffers returns each picture of a row once.
func (t *listing) imageOffers(r row) (offers []offer) {
	for _, e := range r.elements {
		if tag := e.Node.DataAtom; tag == atom.Source || tag != atom.Img && images.Attr(e.Node) == "" {
			continue
		}
		o := offer{cell: cell{element: e}, value: images.Of(e.Node)}
		repeats := slices.ContainsFunc(offers, func(earlier offer) bool { return earlier.value == o.value })
		if o.value != "" && !repeats && !t.isOrnament(r, o) {
			offers = r.add(offers, o)
		}
	}
	return offers
}

// isOrnament knows icons, logos and stars by their size, format or name.
func (t *listing) isOrnament(r row, o offer) bool {
	const iconSize = 40
	e := o.element
	for _, side := range []string{"width", "height"} {
		if size, _ := strconv.Atoi(strings.TrimSuffix(e.Attr(side), "px")); 0 < size && size < iconSize {
			return true
		}
	}
	if e.Box != nil && 0 < e.Box.Width && e.Box.Width < iconSize || strings.Contains(o.value, ".svg") {
		return true
	}
	names := t.namesOf(e)
	if e != r.head && e.Parent != r.head {
		names = names.Or(t.namesOf(e.Parent))
	}
	return names.Meets(t.ornaments)
}
