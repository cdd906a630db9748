package lists

import (
	"math"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// sampleSize is how many rows, evenly spread, speak for a long list.
const sampleSize = 48

// A rating is a list with the evidence for it. Shares are of its rows.
type rating struct {
	List
	text                               float64 // bytes in all rows
	linked, pictured, headed, priced   float64
	distinct                           float64 // share with a link that no earlier row has
	alike, place, substance, crowdings float64
}

// Sample returns the numbers of up to limit rows, evenly spread.
func (l List) Sample(limit int) []int {
	sample := make([]int, min(limit, len(l.Rows)))
	for i := range sample {
		sample[i] = i * len(l.Rows) / len(sample)
	}
	return sample
}

func share(count int32) float64 { return float64(min(count, 1)) }

func (s *survey) rate(l List) rating {
	r := rating{List: l}
	sample := l.Sample(sampleSize)
	each, typical := 1/float64(len(sample)), l.Rows[len(l.Rows)/2]
	for _, i := range sample {
		var c content
		for _, part := range l.Parts(i) {
			c.add(&s.of(part).content)
		}
		row := l.Rows[i]
		r.text += each * float64(c.text) * float64(len(l.Rows))
		r.linked += each * share(c.links)
		r.pictured += each * share(c.images)
		r.headed += each * share(c.headings)
		r.priced += each * share(c.prices)
		r.alike += each * s.of(row).shape.likeness(&s.of(typical).shape)
		r.substance += each * substanceOf(c, l.Parts(i))
		place := s.zoneOf(row.Parent).weight()
		if row.Hidden {
			place *= 0.15
		}
		r.place += each * place
	}
	r.distinct = s.distinctLinks(l, sample)
	count := float64(len(l.Rows))
	r.Score = math.Pow(count-1, 0.8) * r.substance * r.place * (0.15 + 0.85*r.distinct) * r.alike
	if tag := typical.Node.DataAtom; tag == atom.P || tag == atom.Td {
		r.Score *= 0.5
	}
	return r
}

// substanceOf is how much one row looks like a record, about 1 for a good one:
// it says something, in several parts, and is no mere heap of links.
func substanceOf(c content, parts []*page.Element) float64 {
	lines := 0
	for _, part := range parts {
		lines++
		for i := 0; i < min(len(part.Text), 600); i++ {
			if part.Text[i] == '\n' {
				lines++
			}
		}
	}
	worth := min(float64(c.text), 250)/250 + 0.4*share(c.images) + 0.25*share(c.headings) + 0.4*share(c.prices)*share(c.images+c.headings)
	if lines == 1 {
		worth *= 0.5
	}
	if c.links > 4 && c.images == 0 && 10*c.linkText > 8*c.text {
		worth *= 0.4
	}
	if c.controls > 0 && c.images == 0 && c.text < 60 {
		worth *= 0.4
	}
	return worth
}

// distinctLinks returns the share of rows that lead somewhere that no earlier row does.
func (s *survey) distinctLinks(l List, sample []int) float64 {
	const linksPerRow = 8
	var seen map[string]bool
	distinct := 0
	for _, i := range sample {
		first, last := l.Extent(i)
		if l.Span == 0 && s.profiles[first].links == 0 {
			continue
		}
		if seen == nil {
			seen = make(map[string]bool, len(sample))
		}
		before, links := len(seen), 0
		for at := first; at <= last && links < linksPerRow; at++ {
			if e := s.page.Elements[at]; s.of(e).links == 0 {
				at = e.Last
			} else if IsLink(e) {
				seen[e.Attr("href")] = true
				links++
			}
		}
		if len(seen) > before {
			distinct++
		}
	}
	return float64(distinct) / float64(len(sample))
}

// demoteWrappers marks down lists whose rows are only containers of a longer
// list's rows, as the lines of a grid are.
func demoteWrappers(rated []rating) {
	for i := range rated {
		outer := &rated[i]
		for _, inner := range rated {
			if 2*len(inner.Rows) < 3*len(outer.Rows) || inner.distinct < 0.7 || inner.Score < outer.Score/4 {
				continue
			}
			rows, holders := outer.holds(inner.List)
			if 2*rows >= 3*holders && inner.text*float64(rows)/float64(len(inner.Rows)) > 0.6*outer.text && inner.substance > 0.3 {
				outer.Score = min(outer.Score, inner.Score/2)
				break
			}
		}
	}
}

// couldBeMain tells a page's own list from the furniture around other content.
func (s *survey) couldBeMain(r rating) bool {
	return len(r.Rows) >= 3 && r.Score >= 1 && r.place > 0.2
}
