package markdown

import (
	"strings"

	"github.com/dowse/dowse/internal/lang"
)

// leastLikeness is the cosine from which a section is about the query.
const leastLikeness = 0.4

// nearest returns the section that as a whole means what the query does, or -1. It is for a query that
// fails term by term, as "refund policy" does where the page says "your money back" and names no policy.
func (s *search) nearest(sections []section, among []bool) int {
	query := lang.NewAsk(s.text)
	nearest, top := -1, float32(leastLikeness)
	for at, part := range sections {
		var text strings.Builder
		for i := part.from; i < part.to; i++ {
			if among[i] {
				text.WriteString(s.Blocks[i].Text + " ")
			}
		}
		likeness := query.Likeness(lang.NewNotion(text.String()))
		if likeness > top {
			nearest, top = at, likeness
		}
	}
	return nearest
}
