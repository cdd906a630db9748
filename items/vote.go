package items

import (
	"hash/maphash"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// voters is how many rows, evenly spread, choose the columns of a list.
const voters = 12

// A slot names a place in the template of the rows.
type slot struct {
	place uint64
	nth   int // among the row's offers in that place
	attr  string
}

// An offer is a cell that could hold a column's value.
type offer struct {
	cell
	slot slot
}

// A contest chooses a column on the evidence of many rows.
type contest struct {
	// offers calls add with each cell of a row that could hold the value.
	offers func(r row, add func(cell))
	// merits scores the offers of row i; one under 0 is unlikely.
	merits func(i int, offers []offer) []float64
	// value tells whether the cells of two rows differ.
	value func(cell) string
	// sameness is the penalty for a slot whose value is the same in all rows.
	sameness float64
	// least is the share of rows that must have the winning slot.
	least float64
}

// A tally is the evidence for one slot.
type tally struct {
	slot   slot
	rows   uint32 // a bit for each voter that has the slot
	count  int
	merit  float64
	values map[string]bool
}

// run returns each row's cell. A row that lacks the winning slot has the value
// missing, unless it is of another template and has as good a slot of its own.
func (c contest) run(rows []row) []cell {
	var s slotter
	winner, tallies := c.vote(rows, &s)
	cells := make([]cell, len(rows))
	if winner == nil {
		return cells
	}
rows:
	for i, r := range rows {
		offers := s.offersOf(r, c.offers)
		for _, o := range offers {
			if o.slot == winner.slot {
				cells[i] = o.cell
				continue rows
			}
		}
		best := min(winner.merit/2, 3)
		for at, merit := range c.merits(i, offers) {
			t := tallies[offers[at].slot]
			beside := t != nil && t.rows&winner.rows != 0
			if merit >= best && (!beside || merit >= winner.merit-1.5 || offers[at].slot.attr == "" && c.agree(t, winner)) && (cells[i].element == nil || merit > best) {
				cells[i], best = offers[at].cell, merit
			}
		}
	}
	return cells
}

// agree reports whether a slot mostly repeats the winner's values.
func (contest) agree(t, winner *tally) bool {
	shared := 0
	for value := range t.values {
		if winner.values[value] {
			shared++
		}
	}
	return 2*shared > len(t.values)
}

func (c contest) vote(rows []row, s *slotter) (winner *tally, tallies map[slot]*tally) {
	tallies = map[slot]*tally{}
	var order []*tally
	count := min(voters, len(rows))
	for voter := range count {
		i := voter * len(rows) / count
		offers := s.offersOf(rows[i], c.offers)
		for at, merit := range c.merits(i, offers) {
			if merit < -3 {
				continue
			}
			t := tallies[offers[at].slot]
			if t == nil {
				t = &tally{slot: offers[at].slot, values: map[string]bool{}}
				tallies[t.slot], order = t, append(order, t)
			}
			t.rows, t.count, t.merit = t.rows|1<<voter, t.count+1, t.merit+merit
			t.values[c.value(offers[at].cell)] = true
		}
	}
	best := 0.0
	for _, t := range order {
		t.merit /= float64(t.count)
		repeats := float64(t.count-len(t.values)) / float64(max(t.count-1, 1))
		coverage := float64(t.count) / float64(count)
		if score := (t.merit + 1 - c.sameness*repeats*repeats) * (0.3 + 0.7*coverage); score > best && coverage > c.least {
			winner, best = t, score
		}
	}
	return winner, tallies
}

// A slotter lists the offers of one row after another, reusing its memory.
type slotter struct {
	offers []offer
}

// maxOffers bounds the work on a row; what matters comes early in one.
const maxOffers = 60

func (s *slotter) offersOf(r row, list func(row, func(cell))) []offer {
	s.offers = s.offers[:0]
	list(r, func(c cell) {
		if len(s.offers) == maxOffers {
			return
		}
		o := offer{c, slot{place: placeOf(r, c.element), attr: c.attr}}
		for _, earlier := range s.offers {
			if earlier.slot.place == o.slot.place && earlier.attr == o.attr {
				o.slot.nth++
			}
		}
		s.offers = append(s.offers, o)
	})
	return s.offers
}

var seed = maphash.MakeSeed()

// placeOf hashes the tags and first classes of e and its nearest ancestors in
// the row. The cells of a table are told apart by position.
func placeOf(r row, e *page.Element) (hash uint64) {
	const prime, mostNames = 1099511628211, 2
	for names := 0; e != r.head && r.holds(e) && names < mostNames; e = e.Parent {
		hash = (hash ^ uint64(e.Node.DataAtom)) * prime
		if e.Node.DataAtom == atom.Td {
			hash += uint64(e.Position)
		}
		if len(e.Classes) > 0 {
			hash, names = hash^maphash.String(seed, withoutNumber(e.Classes[0])), names+1
		}
	}
	return hash
}

// withoutNumber cuts a record's number from a name such as "post-17".
func withoutNumber(name string) string {
	for len(name) > 0 && name[len(name)-1]-'0' <= 9 {
		name = name[:len(name)-1]
	}
	return name
}
