package lists

import (
	"math"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// sampleSize is how many rows, evenly spread, speak for a long list.
const sampleSize = 48

// A rating is a list with the evidence for it. Shares are of its rows.
type rating struct {
	List
	tabular                                bool
	text                                   float64 // bytes in all rows
	pictured, headed, priced               float64
	distinct                               float64 // share with a link that no earlier row has
	led                                    float64 // share with such a link that heads the row
	alike, place, substance, hidden, prose float64
}

// Spread returns up to most of the values, evenly spread.
func Spread[T any](values []T, most int) []T {
	sample := make([]T, min(most, len(values)))
	for i := range sample {
		sample[i] = values[i*len(values)/len(sample)]
	}
	return sample
}

func share(count int32) float64 { return float64(min(count, 1)) }

func (s *survey) rate(l List) rating {
	r := rating{List: l}
	sample := Spread(l.Numbers(), sampleSize)
	each, typical := 1/float64(len(sample)), l.Rows[len(l.Rows)/2]
	for _, i := range sample {
		var c content
		for _, part := range l.Parts(i) {
			c.add(&s.of(part).content)
		}
		row := l.Rows[i]
		r.text += each * float64(c.text) * float64(len(l.Rows))
		r.pictured += each * share(c.images)
		r.headed += each * share(c.headings)
		r.priced += each * share(c.prices)
		r.alike += each * s.of(row).shape.likeness(&s.of(typical).shape)
		r.substance += each * substanceOf(c, l.Parts(i))
		r.prose += each * float64(c.prose)
		r.place += each * s.placeOf(row, c)
		if row.Hidden {
			r.hidden += each
		}
	}
	r.distinct, r.led = s.distinctLinks(l, sample)
	count := float64(len(l.Rows))
	leads := 0.15 + 0.35*r.distinct + 0.5*r.led
	r.tabular = l.Header() != nil
	if r.tabular {
		leads = max(leads, 0.6)
	}
	r.Score = math.Pow(count-1, 0.8) * r.substance * r.place * (1 - r.hidden/2) * leads * r.alike
	if tag := typical.Node.DataAtom; tag == atom.P || tag == atom.Td {
		r.Score *= 0.5
	}
	return r
}

// placeOf weighs the zones that a row stands in. A layout is often named after
// the filters or the menu beside its results, so such names count for less
// where the row has a picture and a link.
func (s *survey) placeOf(row *page.Element, c content) float64 {
	z := s.zoneOf(row.Parent)
	if c.images > 0 && c.links > 0 && c.text > 20 {
		z &^= inFilter
		isRecord := c.prices > 0 || c.text > 120 && c.linkText < c.text
		if z&(inNamedMenu|inMenu) == inNamedMenu && !row.Hidden && isRecord {
			return 0.55 * (z &^ inNamedMenu).weight()
		}
	}
	return z.weight()
}

// substanceOf is how much one row looks like a record, about 1 for a good one:
// it says something, in several parts, and is no mere heap of links.
func substanceOf(c content, parts []*page.Element) float64 {
	worth := min(float64(c.text), 250)/250 + 0.4*share(c.images) + 0.25*share(c.headings) +
		0.4*share(c.prices)*share(c.images+c.headings)
	if c.images == 0 && c.text < 40 && len(parts) == 1 && !strings.Contains(parts[0].Text, "\n") {
		worth *= 0.5
	}
	if c.text == 0 {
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

// distinctLinks returns the share of rows that lead somewhere that no earlier
// row does, and the share where that link heads the row.
func (s *survey) distinctLinks(l List, sample []int) (distinct, led float64) {
	const linksPerRow = 8
	clear(s.seen)
	for _, i := range sample {
		first, last := l.Extent(i)
		before, links, heads := len(s.seen), 0, false
		for at := first; at <= last && links < linksPerRow; at++ {
			e := s.page.Elements[at]
			if s.of(e).links == 0 {
				at = e.Last
			} else if IsLink(e) {
				links++
				if href := e.Attr("href"); !s.seen[href] {
					s.seen[href], heads = true, heads || s.heads(e, l.Rows[i])
				}
			}
		}
		if links == 0 {
			s.noteScripted(first, last)
		}
		if len(s.seen) > before {
			distinct++
		}
		if heads {
			led++
		}
	}
	return distinct / float64(len(sample)), led / float64(len(sample))
}

// noteScripted counts a row that opens with a link by script as leading somewhere.
func (s *survey) noteScripted(first, last int) {
	const reach, shortestTitle = 5, 15
	for _, e := range s.page.Elements[first : min(first+reach, last)+1] {
		if len(e.Text) >= shortestTitle && strings.HasPrefix(e.Attr("href"), "javascript:") {
			s.seen[e.Text] = true
		}
	}
}

// heads reports whether a link is a row's title, picture or button, and not a
// mention in the middle of its text.
func (s *survey) heads(link, row *page.Element) bool {
	const near, short = 200, 700
	if int(s.of(row).text) > short && link.Start-row.Start > near {
		return false
	}
	if s.of(link).images > 0 || link.Text == "" {
		return true
	}
	startsLine := link.Start == 0 || s.page.All[link.Start-1] == '\n' || link.Start-row.Start < 8
	return startsLine || link.End == len(s.page.All) || s.page.All[link.End] == '\n'
}

// demoteWrappers marks down lists whose rows are only containers of a longer
// list's rows, as the lines of a grid are.
func demoteWrappers(rated []rating) {
	for i := range rated {
		outer := &rated[i]
		for _, inner := range rated {
			if 2*len(inner.Rows) < 3*len(outer.Rows) || inner.led < 0.7 || outer.tabular ||
				inner.Score < outer.Score/4 {
				continue
			}
			rows, holders := outer.holds(inner.List)
			heldText := inner.text * float64(rows) / float64(len(inner.Rows))
			if 2*rows >= 3*holders && heldText > 0.6*outer.text && inner.substance > 0.3 {
				outer.Score, outer.Main = min(outer.Score, inner.Score/2), outer.Main && inner.Main
				break
			}
		}
	}
}

// demoteDetails marks down lists that are a small part of each row of a good
// one, as the tags or swatches of its records are.
func demoteDetails(rated []rating) {
	for i := range rated {
		inner := &rated[i]
		for _, outer := range rated {
			isGood := outer.Main && outer.led >= 0.8 && outer.alike >= 0.8 && len(outer.Rows) >= 5
			isSmall := inner.text <= 0.3*outer.text && inner.substance <= outer.substance/2
			if !isGood || !isSmall || outer.Score >= inner.Score {
				continue
			}
			if rows, _ := outer.holds(inner.List); 5*rows >= 4*len(inner.Rows) {
				inner.Score = outer.Score / 2
			}
		}
	}
}

// judge marks a list down for the prose that comes before it, and tells a
// page's own list from the sections of an article and the furniture around one.
func (s *survey) judge(r *rating) {
	body, count := s.of(s.page.Body), float64(len(r.Rows))
	r.Score /= 1 + float64(s.proseBefore(r.Rows[0]))/3000
	covers := r.text / float64(body.text+1)
	if covers < 0.8 && regions.HeadedAsRelated(s.page, r.Rows[0]) {
		r.Score, r.place = r.Score*inRelated.weight(), min(r.place, 0.2)
	}
	otherProse := max(float64(body.prose)-r.prose*count, 0)
	outweighs := r.Score >= min(1+otherProse/2500, 7)
	sells, isText := r.pictured+r.priced > 1.5, r.Rows[0].Node.DataAtom == atom.P || r.Rows[0].HeadingLevel() > 0
	switch {
	case r.place < 0.5:
		r.Main = r.place > 0.2 && r.led >= 0.7 && covers > 0.25 && outweighs
	case r.tabular:
		r.Main = outweighs || covers > 0.25
	case count < 3:
		r.Main = r.led == 1 && r.prose < 250 && (r.pictured+r.priced == 2 && otherProse < 1500 || covers > 0.5)
	case r.led >= 0.7:
		r.Main = outweighs && (r.substance > 0.1 || covers > 0.25) ||
			covers > 0.4 && (r.text > 20*count || r.priced > 0.5 || covers > 0.7)
	case sells || r.alike >= 0.9 && r.prose < 250 && !isText: // records that no link heads
		isGallery := r.pictured > 0.8 && r.headed > 0.8 && count >= 12
		r.Main = (sells || isGallery) && outweighs || covers > 0.5 || covers > 0.3 && count >= 8 && otherProse < 1000
	}
}

// proseBefore returns the bytes of prose that a reader passes on the way to e.
func (s *survey) proseBefore(e *page.Element) (prose int) {
	for ; e.Parent != nil; e = e.Parent {
		for _, sibling := range e.Parent.Children[:e.Position] {
			if own := s.of(sibling); own.prose > 0 && s.zoneOf(sibling)&(inMenu|inNamedMenu|inPopup|inAside) == 0 {
				prose += int(own.prose)
			}
		}
	}
	return prose
}
