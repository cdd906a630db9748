package content

import (
	"slices"

	"github.com/dowse/dowse/internal/regions"
)

// A section is the blocks under a heading, or in a box that opens with a short line. The nearest heading of a
// card is its own title, so only the sections around it say that it is one of the "Similar items".
type section struct {
	extent   span // starts with its opener
	outer    int32
	subjects subjects // of its own opener and those around it
}

// findSections puts each block in the innermost section around it. The first section is the page.
func (s *survey) findSections() {
	s.sections = []section{{extent: span{0, int32(len(s.blocks))}}}
	open := int32(0)
	for i := range s.blocks {
		b := &s.blocks[i]
		for open > 0 && (!s.sections[open].extent.holds(i) || s.closes(b, &s.sections[open])) {
			s.sections[open].extent.to = int32(i)
			open = s.sections[open].outer
		}
		end := min(s.reach(i), s.sections[open].extent.to)
		if end > int32(i+1) {
			s.sections = append(s.sections, section{span{int32(i), end}, open, s.sections[open].subjects | b.subjects})
			open = int32(len(s.sections) - 1)
		}
		b.section = open
	}
}

// closes reports whether b is a heading that ends the section: as high as its opener, and not boxed in further.
func (s *survey) closes(b *blockFacts, open *section) bool {
	opener := &s.blocks[open.extent.from]
	return b.level > 0 && b.level <= opener.level && s.nodes[s.nodes[b.node].wider].extent.from <= open.extent.from
}

// reach returns the end of the box that a block could head, or 0. A heading often shares a small
// box with a link or a line, and then heads the box around that.
func (s *survey) reach(block int) (end int32) {
	const longestLine, longestHeading, smallBox = 6, 16, 3
	b := &s.blocks[block]
	if block == s.title || b.words == 0 || b.words > longestHeading || b.level == 0 &&
		(b.words > longestLine || b.linked > 0 || s.nodes[b.node].zones.Has(regions.Table|regions.Code)) {
		return 0
	}
	for at := s.nodes[b.node].wider; ; at = s.nodes[at].wider {
		n := &s.nodes[at]
		opens := int(n.extent.from) == block && !s.holdsTitle(n) && n.words < s.nodes[0].words*0.7
		if !opens && (b.level == 0 || end-int32(block) > smallBox) {
			return end
		}
		end = n.extent.to
		if !opens || at == 0 || s.series[n.series].items >= 3 && n.blocks > smallBox {
			return end
		}
	}
}

// A sectionLeaning is what the lexicon makes of the openers of a section and those around it.
type sectionLeaning struct{ own, sum, lowest, highest, depth float32 }

// An outline is what the sections say of each block.
type outline struct {
	*survey
	leanings []sectionLeaning
	passed   []subjects // by block: of the sections that have opened since the title
	lowest   []float32  // by block: the lowest leaning of those
}

func (s *survey) outline(l lexicon) *outline {
	o := &outline{
		survey: s, leanings: make([]sectionLeaning, len(s.sections)),
		passed: make([]subjects, len(s.blocks)), lowest: make([]float32, len(s.blocks)),
	}
	for i := 1; i < len(s.sections); i++ {
		own, outer := l.score(s.openerOf(i), asOpener), o.leanings[s.sections[i].outer]
		o.leanings[i] = sectionLeaning{
			own, outer.sum + own, min(outer.lowest, own), max(outer.highest, own), outer.depth + 1,
		}
	}
	for i := max(s.title, 0) + 1; i < len(s.blocks); i++ {
		o.passed[i], o.lowest[i] = o.passed[i-1], o.lowest[i-1]
		if b := &s.blocks[i]; b.level > 0 {
			o.passed[i], o.lowest[i] = o.passed[i]|b.subjects, min(o.lowest[i], o.leanings[b.section].own)
		}
	}
	return o
}

func (s *survey) openerOf(section int) []token {
	return s.tokensOf(s.blocks[s.sections[section].extent.from].tokens)
}

func (o *outline) appendRow(row []float32, block int) []float32 {
	b := &o.blocks[block]
	own, lean := &o.sections[b.section], &o.leanings[b.section]
	row = append(row, lean.own, lean.sum, lean.lowest, lean.highest, lean.depth, o.lowest[block],
		float32(own.extent.to-own.extent.from), float32(int32(block)-own.extent.from))
	row = own.subjects.appendFlags(row, len(subjectNames))
	return o.passed[block].appendFlags(row, closingSubjects)
}

// sectionPaths returns, for each section, the bags of its opener and of those around it.
func (s *survey) sectionPaths(bag func([]token, token) []int) [][]int {
	paths := make([][]int, len(s.sections))
	for i := 1; i < len(paths); i++ {
		paths[i] = slices.Concat(bag(s.openerOf(i), asOpener), paths[s.sections[i].outer])
	}
	return paths
}
