package items

import (
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// An offer is a cell that could hold a column's value.
type offer struct {
	cell
	slot  slot
	value string // as [types.Value.String] writes it

	// doubtful says that the row may well lack the value, so that the ranker is asked even with no rival.
	doubtful bool

	amount  *types.Value // of a price
	partial bool         // the amount is only a part of the cell's text
}

// A slot names a place in the template of the rows.
type slot struct {
	place uint64
	nth   int // among the row's offers in that place
}

// maxOffers bounds the work on a row; what matters comes early in one.
const maxOffers = 60

// add appends an offer to the row's earlier ones, and gives it its slot.
func (r row) add(offers []offer, o offer) []offer {
	if len(offers) == maxOffers {
		return offers
	}
	o.slot.place = locator.PlaceInRow(r.head, o.element)
	for i := range offers {
		if offers[i].slot.place == o.slot.place {
			o.slot.nth++
		}
	}
	return append(offers, o)
}

// A tally says how the values of one slot vary down the list.
type tally struct {
	row    int   // the first with the slot
	first  offer // in that row
	rows   int
	values map[string]bool
}

// isUniform reports whether nearly all rows have the same few values, which are then the template's.
func (t *tally) isUniform() bool { return t.rows > 2 && 5*(len(t.values)-1) < t.rows }

func tallies(offers [][]offer) map[slot]*tally {
	all := map[slot]*tally{}
	for i, own := range offers {
		for _, o := range own {
			if all[o.slot] == nil {
				all[o.slot] = &tally{row: i, first: o, values: map[string]bool{}}
			}
			all[o.slot].rows++
			all[o.slot].values[o.value] = true
		}
	}
	return all
}
