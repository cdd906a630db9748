package scan

import (
	"bytes"
	"iter"
	"slices"
	"sort"
	"strings"

	"golang.org/x/net/html/atom"
)

// isPlain reports whether a page can spell r only as itself or by its number.
func isPlain(r rune) bool { return r < 0x80 && isLetter(byte(r)) || '0' <= r && r <= '9' || r == '-' }

// literalOf returns the longest run of plain characters in the values, or nil.
func literalOf(conditions []condition) *literal {
	longest := ""
	for _, c := range conditions {
		// One named reference, &fjlig;, stands for plain letters.
		value := strings.ReplaceAll(c.value, "fj", " ")
		for run := range strings.FieldsFuncSeq(value, func(r rune) bool { return !isPlain(r) }) {
			if len(run) > len(longest) {
				longest = run
			}
		}
	}
	if len(longest) < 2 {
		return nil
	}
	return new(newLiteral(longest))
}

// suspects yields the steps of a region that are worth a look for c, in any
// order and maybe twice.
func (o *Outline) suspects(c *compound, tag atom.Atom, region span) iter.Seq[int32] {
	const fewTags = 100
	return func(yield func(int32) bool) {
		hashes := o.hashes[:region.last+1]
		switch {
		case tag != 0 && (c.literal == nil || bytes.Count(hashes[region.first:], []byte{hashOf(tag)}) < fewTags):
			for at := indexFrom(hashes, int(region.first), hashOf(tag)); at < len(hashes) && yield(int32(at)); {
				at = indexFrom(hashes, at+1, hashOf(tag))
			}
		case c.literal != nil && region.last-region.first > fewTags:
			for _, at := range slices.Concat(o.holding(c.literal, region), within(o.veiledTags(), region)) {
				if !yield(at) {
					return
				}
			}
		default:
			for at := region.first; at <= region.last && yield(at); {
				at++
			}
		}
	}
}

// within returns the part of a sorted list that lies in a region.
func within(steps []int32, region span) []int32 {
	from, _ := slices.BinarySearch(steps, region.first)
	to, _ := slices.BinarySearch(steps, region.last+1)
	return steps[from:to]
}

// holding returns the steps of a region whose source holds a literal.
func (o *Outline) holding(l *literal, region span) (found []int32) {
	at := region.first
	for _, last := range append(slices.Clip(within(o.long, region)), region.last) {
		for text := o.page[:o.steps[last].end]; at <= last; {
			offset := int32(l.indexFrom(text, int(o.steps[at].start)))
			if int(offset) == len(text) {
				at = last + 1
				break
			}
			at += int32(sort.Search(int(last+1-at), func(i int) bool { return o.steps[int(at)+i].end > offset }))
			if o.steps[at].start <= offset {
				found = append(found, at)
				at++
			}
		}
	}
	return found
}

// veiledTags returns the steps in which a literal could hide behind a numeric
// character reference.
func (o *Outline) veiledTags() []int32 {
	if o.veiled == nil {
		o.veiled = []int32{}
		reference := newLiteral("&#")
		for _, region := range joined(o.numeric) {
			for _, at := range o.holding(&reference, region) {
				if veils(o.source(at)) {
					o.veiled = append(o.veiled, at)
				}
			}
		}
	}
	return o.veiled
}

func veils(tag []byte) bool {
	for {
		var found bool
		_, tag, found = bytes.Cut(tag, []byte("&#"))
		if !found {
			return false
		}
		base, digits := rune(10), "0123456789"
		if len(tag) > 0 && toLower(tag[0]) == 'x' {
			base, digits, tag = 16, "0123456789abcdef", tag[1:]
		}
		var code rune
		for ; len(tag) > 0 && strings.IndexByte(digits, toLower(tag[0])) >= 0; tag = tag[1:] {
			code = code*base + rune(strings.IndexByte(digits, toLower(tag[0])))
		}
		if isPlain(code) {
			return true
		}
	}
}
