package markdown

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// A section is a heading with its blocks, an entry of a reference, or about sectionText bytes of a longer run.
type section struct {
	from, to int
	match    lang.Match
	score    float32
}

const sectionText = 2500

// A section is kept when it holds this share of the query, and this share of what the best one holds.
const (
	leastCover = 0.35
	leastLead  = 0.8
)

// narrow drops the sections that do not answer the query. One that does keeps
// the headings above it and, if its own heading answers, its subsections.
func narrow(layout *content.Layout, keep []bool, query string) error {
	q, err := readQuestion(query)
	if err != nil {
		return err
	}
	among := searchable(layout, keep)
	s := newSearch(layout, q, among)
	sections, best := s.defining(s.sections(among), query), float32(0)
	for i := range sections {
		sections[i].score = s.relevance(sections[i], among)
		best = max(best, sections[i].score)
	}
	if best < leastCover {
		nearest := s.nearest(sections, among)
		if nearest < 0 {
			return ErrNoMatch
		}
		sections[nearest].score = leastCover
	}
	clear(keep)
	for _, part := range sections {
		if part.score >= max(best*leastLead, leastCover) {
			copy(keep[part.from:part.to], among[part.from:part.to])
			for heading := s.headings[part.from]; heading >= 0; heading = s.headings[heading] {
				keep[heading] = true
			}
		}
	}
	return nil
}

// searchable adds to the main content what a long manual may have lost of it:
// its entries, and the headings that say where a block belongs.
func searchable(layout *content.Layout, keep []bool) []bool {
	among, shown := slices.Clone(keep), layout.Shown()
	var entries, next *page.Element
	for i := range layout.Blocks {
		owner := layout.Blocks[i].Owner
		if entries == nil || !entries.Contains(owner) {
			entries = nil
			if isTerm(owner) {
				entries = owner.Parent
			}
		}
		among[i] = among[i] || shown[i] && entries != nil
	}
	for i := len(among) - 1; i >= 0; i-- {
		b := &layout.Blocks[i]
		heads := next != nil && b.HeadingLevel() > 0 && b.Owner.Parent.Contains(next) && opensParent(b.Owner)
		among[i] = among[i] || shown[i] && heads
		if among[i] {
			next = b.Owner
		}
	}
	return among
}

// opensParent reports whether no text stands before e in its parent.
func opensParent(e *page.Element) bool { return strings.HasPrefix(e.Parent.Text, e.Text) }

// isTerm reports whether e opens an entry that links can point to, as a function's signature does.
func isTerm(e *page.Element) bool { return e.Node.DataAtom == atom.Dt && e.Attr("id") != "" }

// defining keeps, for a query such as "str.split", the sections whose heading
// or term is that very name. Its words alone would be found all over a manual.
func (s *search) defining(sections []section, query string) []section {
	name := strings.TrimSuffix(strings.TrimSpace(query), "()")
	endsName := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._:", r)
	}
	named := slices.DeleteFunc(slices.Clone(sections), func(part section) bool {
		b := &s.Blocks[part.from]
		return b.HeadingLevel() < 2 && !isTerm(b.Owner) || !slices.Contains(strings.FieldsFunc(b.Text, endsName), name)
	})
	if len(named) == 0 || !strings.ContainsAny(name, "._:") {
		return sections
	}
	return named
}

func (s *search) sections(keep []bool) (sections []section) {
	length := 0
	var term *page.Element // of the entry that is open
	for i := range s.Blocks {
		if !keep[i] {
			continue
		}
		b := &s.Blocks[i]
		opensEntry := isTerm(b.Owner) && (term == nil || s.Blocks[i-1].Owner.Node.DataAtom != atom.Dt)
		leavesEntry := term != nil && !term.Parent.Contains(b.Owner)
		isFull := term == nil && length > sectionText && !isCell(b.Owner)
		if sections == nil || b.HeadingLevel() > 0 || opensEntry || leavesEntry || isFull {
			sections, length, term = append(sections, section{from: i}), 0, nil
		}
		if opensEntry {
			term = b.Owner
		}
		last := &sections[len(sections)-1]
		last.to, last.match, length = i+1, last.match.Or(s.matches[i]), length+len(b.Text)
	}
	return sections
}

// relevance counts terms most where they meet in one block or heading.
func (s *search) relevance(part section, keep []bool) float32 {
	var above lang.Match
	for heading := s.headings[part.from]; heading >= 0; heading = s.headings[heading] {
		// The page's own title is above everything.
		if s.Blocks[heading].HeadingLevel() > 1 {
			above = above.Or(s.matches[heading])
		}
	}
	var together float32
	for i := part.from; i < part.to; i++ {
		if keep[i] {
			together = max(together, s.cover(evidence{s.matches[i], 1}, evidence{above, 1}))
		}
	}
	return (2*s.cover(evidence{part.match, 1}, evidence{above, 1}) + together) / 3
}
