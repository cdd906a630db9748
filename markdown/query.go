package markdown

import (
	"slices"

	"github.com/dowse/dowse/candidates/words"
	"github.com/dowse/dowse/markdown/content"
)

// A section is a heading with its blocks, or about sectionText bytes of a longer run.
type section struct {
	from, to int
	match    words.Match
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
	s := newSearch(layout, q, keep)
	sections, best := s.sections(keep), float32(0)
	for i := range sections {
		sections[i].score = s.relevance(sections[i], keep)
		best = max(best, sections[i].score)
	}
	if best < leastCover {
		return ErrNoMatch
	}
	before := slices.Clone(keep)
	clear(keep)
	for _, part := range sections {
		if part.score >= max(best*leastLead, leastCover) {
			copy(keep[part.from:part.to], before[part.from:part.to])
			for heading := s.headings[part.from]; heading >= 0; heading = s.headings[heading] {
				keep[heading] = true
			}
		}
	}
	return nil
}

func (s *search) sections(keep []bool) (sections []section) {
	length := 0
	for i := range s.Blocks {
		if !keep[i] {
			continue
		}
		b := &s.Blocks[i]
		if sections == nil || b.HeadingLevel() > 0 || length > sectionText && !isCell(b.Owner) {
			sections, length = append(sections, section{from: i}), 0
		}
		last := &sections[len(sections)-1]
		last.to, last.match, length = i+1, last.match.Or(s.matches[i]), length+len(b.Text)
	}
	return sections
}

// relevance counts terms most where they meet in one block or heading.
func (s *search) relevance(part section, keep []bool) float32 {
	var above words.Match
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
