package ground

import (
	"github.com/dowse/dowse/internal/controls"
)

// A Reading is what a request means on one page.
type Reading struct {
	Claims []Claim           // in page order
	Press  *controls.Control // the one control that does it all, where it needs no field

	Explained Set
	Missing   Set // the firm words that nothing explains
	Loose     Set // the other words left over
	Doubtful  Set // those that something on the page may stand for
	Vague     Set // the words that the page has only in other words, and that give no value

	Torn  bool // another reading is as good, or nothing says that this page is the one
	Score float32
}

// Scores that differ by less than this are no reason to prefer one reading.
const tie = 0.04

// IsComplete reports whether acting on the reading would do what the request asks.
func (g Reading) IsComplete() bool {
	return g.Explained != 0 && !g.Torn && g.Missing|g.Doubtful == 0 && 2*g.Loose.Len() <= g.Explained.Len()+1
}

// IsExact reports whether the reading is complete and leaves no word over.
func (g Reading) IsExact() bool { return g.IsComplete() && g.Loose == 0 }

// IsStrong reports whether the reading is exact, and has its words from where they count most.
func (g Reading) IsStrong() bool { return g.IsExact() && g.Score >= 0.68*float32(g.Explained.Len()) }

// IsBetter reports whether a reading is to be preferred to another.
func (g Reading) IsBetter(other Reading) bool {
	if g.IsComplete() != other.IsComplete() {
		return g.IsComplete()
	}
	return g.Score > other.Score || other.Explained == 0 && g.Explained != 0
}

func (g Reading) claimed() (words Set) {
	for _, c := range g.Claims {
		words |= c.Words
	}
	return words
}

// Values returns the words that the claims give to their controls.
func (g Reading) Values() (words Set) {
	for _, c := range g.Claims {
		words |= c.own
	}
	return words
}

// judge says what a credit leaves over.
func (r *Request) judge(p Place, c *credit, score float32) Reading {
	explained := c.words()
	for i := range (r.verbs & r.firm).all() {
		if c[i] < synonym/2 { // a deed is not done by a button that is only related to it
			explained &^= 1 << i
		}
	}
	g := Reading{Explained: explained & r.telling, Missing: r.firm &^ explained, Score: score}
	left := r.telling &^ explained &^ r.firm
	if left == 0 {
		return g
	}
	var labels Set
	for _, control := range p.Controls {
		options := control.Labels()
		if control.Role == controls.Checkbox || control.Role == controls.Radio || IsChip(control) {
			options = append(options, control.Label)
		} else if control.IsField() {
			labels |= r.find(labelOf(control.Label), left, synonym).words
		}
		for _, option := range options {
			if m := r.find(labelOf(option), left, related); m.cover > 0.3 {
				g.Doubtful |= m.words
			}
		}
	}
	g.Loose = left&^r.remarks | g.Doubtful
	if labels != 0 && g.Loose&^labels != 0 {
		g.Doubtful |= labels // the other words may be that field's value
	}
	return g
}
