package heirs

import (
	"slices"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/measure"
)

// A Portrait lets a value be told from its rivals after the page has changed.
// It holds hashes of what stood around each, and none of the values.
type Portrait struct {
	// Own and Rivals mark the places of the value and of those that it beat. Near marks the words around it.
	Own    Marks `json:"own,omitempty"`
	Rivals Marks `json:"rivals,omitempty"`
	Near   Marks `json:"near,omitempty"`
	// Length is that of the value in bytes, roughly, and Digits how many tenths of it were digits.
	Length int `json:"length,omitempty"`
	Digits int `json:"digits,omitempty"`
	// Corrected says that the user chose this value over the one that the model would have.
	Corrected bool `json:"corrected,omitempty"`
	// Selector is a hash of the selector that the portrait was made for, by which an edit is noticed.
	Selector uint32 `json:"selector,omitempty"`
}

// Portray describes a value by where its mentions and its rivals stand.
// The mention that is read comes first, and so does the strongest rival.
func (j Judge) Portray(own, rivals []*evidence.Mention) *Portrait {
	const mostOwn, mostRivals, perRival = 4, 20, 3
	value := own[0]
	p := &Portrait{Length: len(value.Text), Digits: int(10 * measure.DigitShare(value.Text))}
	if shown := slices.IndexFunc(own, (*evidence.Mention).Shown); shown >= 0 {
		p.Near = j.wordsNear(own[shown])
	}
	for _, m := range own[:min(len(own), mostOwn)] {
		for _, mark := range j.marksOf(m) {
			p.Own = p.Own.with(mark)
		}
	}
	taken, count := map[uint64]int{}, 0
	for _, m := range rivals {
		// A buy button is no rival: "Sold out" may later stand in its place, and must not be rejected for that.
		isOwn := m.Key == value.Key || slices.ContainsFunc(own, m.Overlaps)
		if m.IsButton() || isOwn || count == mostRivals || taken[m.Key] == perRival {
			continue
		}
		taken[m.Key], count = taken[m.Key]+1, count+1
		for _, mark := range j.marksOf(m) {
			p.Rivals = p.Rivals.with(mark)
		}
	}
	// A mark that both have tells nothing.
	p.Own, p.Rivals = p.Own.without(p.Rivals), p.Rivals.without(p.Own)
	return p
}

// Rejected returns the portrait of a value that is still unknown, but is not the portrayed one.
func (p *Portrait) Rejected() *Portrait { return &Portrait{Rivals: p.Own, Corrected: true} }

// Inherit keeps the user's correction in the portrait that follows an earlier one, which may be nil.
func (p *Portrait) Inherit(earlier *Portrait) {
	const mostKept = 8 * views * markBytes
	if earlier != nil && earlier.Corrected {
		kept := earlier.Rivals[:min(len(earlier.Rivals), mostKept)].without(p.Own)
		p.Rivals, p.Corrected = append(kept, p.Rivals.without(kept)...), true
	}
}

// StandsAs reports whether a mention stands as the portrayed value did.
func (j Judge) StandsAs(p *Portrait, m *evidence.Mention) bool {
	if len(p.Own) == 0 {
		return false
	}
	marks := j.marksOf(m)
	return p.Own.has(marks[byWording]) || p.Corrected && p.Own.has(marks[byMarkup])
}
