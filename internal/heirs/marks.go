package heirs

import (
	"bytes"
	"slices"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
)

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

// WithText adds the mark of a text.
func (all Marks) WithText(text string) Marks { return all.with(markOf(measure.Hash(6, text))) }

// HasText reports whether [Marks.WithText] has added a text.
func (all Marks) HasText(text string) bool { return all.has(markOf(measure.Hash(6, text))) }

func (all Marks) without(others Marks) (rest Marks) {
	for m := range slices.Chunk(all, markBytes) {
		if len(m) == markBytes && !others.has(mark(m)) {
			rest = append(rest, m...)
		}
	}
	return rest
}

func (all Marks) count() int { return len(all) / markBytes }

// A place is marked in several views, since a change to a page seldom spoils them all.
const (
	byWording = iota
	byLabel
	byMarkup
	byPosition
	views
)

// marksOf returns the mark of a mention's place in each view.
func (j Judge) marksOf(m *evidence.Mention) (marks [views]mark) {
	var hashes [views]uint32
	e := m.Element
	switch {
	case m.Leaf != nil:
		path := measure.Hash(1, m.Leaf.Path())
		hashes = [views]uint32{path, measure.Hash(1, m.Leaf.Name()), path, path + uint32(m.Leaf.In.Index)}
	case m.Source != evidence.Text:
		name := measure.Hash(2, m.Attr+e.Attr("itemprop")+e.Attr("property")+e.Attr("name")+e.Attr("rel"))
		text := j.hashWords(name, j.wordsBefore(e.End, 3))
		hashes = [views]uint32{text, name, name ^ j.About[e.Index].Signature, name ^ positionOf(m)}
	default:
		label := j.hashWords(3, j.wordsBefore(m.Start, 2))
		wording := j.hashWords(j.hashWords(4, j.wordsBefore(m.Start, 3))+1, j.wordsAfter(m.End, 2))
		hashes = [views]uint32{wording, label, j.About[e.Index].Signature, positionOf(m)}
	}
	for view, h := range hashes {
		marks[view] = markOf((h*31+uint32(view))*31 + uint32(measure.Flag(e.Struck)))
	}
	return marks
}

// positionOf hashes the tags and places of an element and its nearest ancestors.
func positionOf(m *evidence.Mention) uint32 {
	const levels = 4
	h := uint32(m.Element.Depth)
	for e, level := m.Element, 0; e != nil && level < levels; e, level = e.Parent, level+1 {
		h = measure.Hash(h*31+uint32(e.Position), e.Node.Data)
	}
	return h
}

func (j Judge) hashWords(seed uint32, ws []lang.Word) uint32 {
	for _, w := range ws {
		seed = measure.Hash(seed*31, j.Vocabulary.Stem(w))
	}
	return seed
}

// wordsBefore returns the nearest words before an offset that are no numbers, the nearest first.
func (j Judge) wordsBefore(offset, count int) []lang.Word {
	before := slices.Clone(measure.Last(j.Words[:j.WordAt(offset)], 3*count))
	slices.Reverse(before)
	return measure.First(slices.DeleteFunc(before, j.isUnmarked), count)
}

func (j Judge) wordsAfter(offset, count int) []lang.Word {
	after := slices.Clone(measure.First(j.Words[j.WordAt(offset):], 3*count))
	return measure.First(slices.DeleteFunc(after, j.isUnmarked), count)
}

func (j Judge) isUnmarked(w lang.Word) bool {
	text := j.Vocabulary.Text(w)
	return measure.DigitShare(text) > 0 || slices.Contains(j.unmarked, text)
}

func (j Judge) wordsNear(m *evidence.Mention) (near Marks) {
	const before, after = 8, 6
	if !m.Placed() {
		return nil
	}
	for _, w := range slices.Concat(j.wordsBefore(m.Start, before), j.wordsAfter(m.End, after)) {
		near = near.with(markOf(measure.Hash(5, j.Vocabulary.Stem(w))))
	}
	return near
}
