package candidates

import (
	"bytes"
	"slices"

	"github.com/dowse/dowse/internal/lang"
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

// Marks is a set of short hashes.
type Marks []byte

const markBytes = 3

type mark [markBytes]byte

func markOf(hash uint32) mark {
	hash *= 2654435761
	return mark{byte(hash >> 24), byte(hash >> 16), byte(hash >> 8)}
}

func (all Marks) has(m mark) bool {
	for known := range slices.Chunk(all, markBytes) {
		if bytes.Equal(known, m[:]) {
			return true
		}
	}
	return false
}

func (all Marks) with(m mark) Marks {
	if all.has(m) {
		return all
	}
	return append(all, m[:]...)
}

func (all Marks) without(others Marks) (rest Marks) {
	for m := range slices.Chunk(all, markBytes) {
		if len(m) == markBytes && !others.has(mark(m)) {
			rest = append(rest, m...)
		}
	}
	return rest
}

func (all Marks) count() int { return len(all) / markBytes }

// The views of a place. A rebuild changes its markup, a rewrite its words, and a new layout its position.
const (
	byWording = iota
	byLabel
	byMarkup
	byPosition
	views
)

// marksOf returns the mark of a mention's place in each view.
func (s *Survey) marksOf(m *Mention) (marks [views]mark) {
	var hashes [views]uint32
	e := m.Element
	switch {
	case m.leaf != nil:
		path := hash(1, m.leaf.Path())
		hashes = [views]uint32{path, hash(1, m.leaf.Name()), path, path + uint32(m.leaf.In.Index)}
	case m.Source != Text:
		name := hash(2, m.attr+e.Attr("itemprop")+e.Attr("property")+e.Attr("name")+e.Attr("rel"))
		text := s.hashWords(name, s.wordsBefore(e.End, 3))
		hashes = [views]uint32{text, name, name ^ s.about[e.Index].signature, name ^ positionOf(m)}
	default:
		label := s.hashWords(3, s.wordsBefore(m.start, 2))
		wording := s.hashWords(s.hashWords(4, s.wordsBefore(m.start, 3))+1, s.wordsAfter(m.end, 2))
		hashes = [views]uint32{wording, label, s.about[e.Index].signature, positionOf(m)}
	}
	for view, h := range hashes {
		marks[view] = markOf((h*31+uint32(view))*31 + uint32(flag(e.Struck)))
	}
	return marks
}

// positionOf hashes the tags and places of an element and its nearest ancestors.
func positionOf(m *Mention) uint32 {
	const levels = 4
	h := uint32(m.Element.Depth)
	for e, level := m.Element, 0; e != nil && level < levels; e, level = e.Parent, level+1 {
		h = hash(h*31+uint32(e.Position), e.Node.Data)
	}
	return h
}

func (s *Survey) hashWords(seed uint32, ws []lang.Word) uint32 {
	for _, w := range ws {
		seed = hash(seed*31, s.vocabulary.Stem(w))
	}
	return seed
}

// wordsBefore returns the nearest words before an offset that are no numbers, the nearest first.
func (s *Survey) wordsBefore(offset, count int) []lang.Word {
	before := slices.Clone(last(s.words[:s.wordAt(offset)], 3*count))
	slices.Reverse(before)
	return first(slices.DeleteFunc(before, s.isNumber), count)
}

func (s *Survey) wordsAfter(offset, count int) []lang.Word {
	after := slices.Clone(first(s.words[s.wordAt(offset):], 3*count))
	return first(slices.DeleteFunc(after, s.isNumber), count)
}

func (s *Survey) isNumber(w lang.Word) bool { return digitShare(s.vocabulary.Text(w)) > 0 }

func (s *Survey) wordsNear(m *Mention) (near Marks) {
	const before, after = 8, 6
	if !m.placed() {
		return nil
	}
	for _, w := range slices.Concat(s.wordsBefore(m.start, before), s.wordsAfter(m.end, after)) {
		near = near.with(markOf(hash(5, s.vocabulary.Stem(w))))
	}
	return near
}

// Portray describes a value by its mentions, the one that is read first, and by those of its rivals, the strongest first.
func (s *Survey) Portray(own, rivals []*Mention) *Portrait {
	const mostOwn, mostRivals, perRival = 4, 20, 3
	value := own[0]
	p := &Portrait{Length: len(value.Text), Digits: int(10 * digitShare(value.Text))}
	if shown := slices.IndexFunc(own, (*Mention).Shown); shown >= 0 {
		p.Near = s.wordsNear(own[shown])
	}
	for _, m := range own[:min(len(own), mostOwn)] {
		for _, mark := range s.marksOf(m) {
			p.Own = p.Own.with(mark)
		}
	}
	taken, count := map[uint64]int{}, 0
	for _, m := range rivals {
		// A button that stays when the stock goes would lend its place to the statement that overrules it.
		if isButton(m) || count == mostRivals || taken[m.Key] == perRival || m.Key == value.Key || slices.ContainsFunc(own, m.Overlaps) {
			continue
		}
		taken[m.Key], count = taken[m.Key]+1, count+1
		for _, mark := range s.marksOf(m) {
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

// recallLookalikes adds the mentions that stand as the portrayed value did, however little promise they have.
func (o *Offer) recallLookalikes() {
	const most = 6
	added := 0
	for _, m := range o.all {
		if added == most || len(o.Like.Own) == 0 {
			return
		}
		marks := o.marksOf(m)
		alike := o.Like.Own.has(marks[byWording]) || o.Like.Corrected && o.Like.Own.has(marks[byMarkup])
		if alike && !slices.Contains(o.Mentions, m) && o.settle(m) {
			o.Mentions, added = append(o.Mentions, m), added+1
		}
	}
}
