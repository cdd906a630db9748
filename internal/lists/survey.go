package lists

import (
	"math/bits"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// A sketch is a set of hashes, folded into bits so that union and overlap take
// a few instructions.
type sketch [4]uint64

func (s *sketch) add(hash uint32) { s[hash>>30] |= 1 << (hash >> 24 & 63) }

func (s *sketch) merge(other *sketch) {
	for i := range s {
		s[i] |= other[i]
	}
}

// overlap counts the members that two sets share.
func (s *sketch) overlap(other *sketch) (shared float64) {
	for i := range s {
		shared += float64(bits.OnesCount64(s[i] & other[i]))
	}
	return shared
}

// likeness is the Dice coefficient of two sets: 1 for equal ones.
func (s *sketch) likeness(other *sketch) float64 {
	if *s == *other {
		return 1
	}
	return 2 * s.overlap(other) / (s.overlap(s) + other.overlap(other))
}

// covers returns the share of other that is in s.
func (s *sketch) covers(other *sketch) float64 {
	return s.overlap(other) / max(other.overlap(other), 1)
}

// hashName is FNV-1a without digits, so that "post-17" is "post-18".
func hashName(hash uint32, name string) uint32 {
	for i := range len(name) {
		if name[i]-'0' > 9 {
			hash = (hash ^ uint32(name[i])) * 16777619
		}
	}
	return hash * 2654435761
}

// proseLength is the shortest paragraph that counts as prose.
const proseLength = 100

// content is what a subtree holds; text is counted in bytes.
type content struct {
	text, linkText, prose                     int32
	links, images, headings, prices, controls int32
}

func (c *content) add(other *content) {
	c.text += other.text
	c.linkText += other.linkText
	c.prose += other.prose
	c.links += other.links
	c.images += other.images
	c.headings += other.headings
	c.prices += other.prices
	c.controls += other.controls
}

// A profile sums up an element's subtree.
type profile struct {
	content
	shape sketch // of the tags and classes below the element
	path  uint32 // of the tags above it, and its own
	zone  zone   // see survey.zoneOf
}

// A survey holds a profile for each element of a page.
type survey struct {
	page     *page.Page
	profiles []profile
	heading  *page.Element // the first h1 that is shown and is no logo
	regions  *regions.Map
	seen     map[string]bool // scratch for distinctLinks
}

func (s *survey) of(e *page.Element) *profile { return &s.profiles[e.Index] }

func newSurvey(p *page.Page) *survey {
	s := &survey{page: p, profiles: make([]profile, len(p.Elements)), regions: regions.Of(p), seen: map[string]bool{}}
	for _, e := range p.Elements[1:] {
		s.of(e).path = hashName(s.of(e.Parent).path+1, e.Node.Data)
	}
	for _, run := range p.Runs {
		if run.Parent != nil {
			own := s.of(run.Parent)
			own.text += int32(run.End - run.Start)
			if run.End-run.Start < 40 && hasCurrencySign(p.All[run.Start:run.End]) {
				own.prices++
			}
		}
	}
	for i := len(p.Elements) - 1; i > 0; i-- {
		e := p.Elements[i]
		own, parent := s.of(e), s.of(e.Parent)
		own.count(e)
		if e.Node.DataAtom == atom.H1 && !e.Hidden && own.links == 0 && e.Text != "" {
			s.heading = e
		}
		if e.Parent.Node.Namespace != "" {
			continue
		}
		parent.add(&own.content)
		parent.shape.merge(&own.shape)
		if !isIncidental(e.Node.DataAtom) {
			parent.shape.add(stepOf(e))
		}
	}
	return s
}

// stepOf hashes an element's tag and first class with its parent's tag.
func stepOf(e *page.Element) uint32 {
	hash := hashName(measure.Seed+uint32(e.Parent.Node.DataAtom), e.Node.Data)
	if len(e.Classes) > 0 {
		hash = hashName(hash, e.Classes[0])
	}
	return hash
}

func (p *profile) count(e *page.Element) {
	switch e.Node.DataAtom {
	case atom.A:
		if IsLink(e) {
			p.links, p.linkText = p.links+1, p.text
		}
	case atom.P, atom.Pre:
		if p.text >= proseLength && !e.Hidden {
			p.prose = p.text
		}
	case atom.Img:
		p.images++
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.headings++
	case atom.Input:
		if kind := e.Attr("type"); kind == "checkbox" || kind == "radio" {
			p.controls++
		}
	case atom.Select, atom.Label:
		p.controls++
	}
}

// IsLink reports whether e is an anchor that leads to another page.
func IsLink(e *page.Element) bool {
	if e.Node.DataAtom != atom.A {
		return false
	}
	href := strings.TrimSpace(e.Attr("href"))
	if href == "" || href[0] == '#' {
		return strings.HasPrefix(href, "#/") || strings.HasPrefix(href, "#!/")
	}
	if end := strings.IndexAny(href, ":/?#"); end > 0 && href[end] == ':' {
		return strings.EqualFold(href[:end], "http") || strings.EqualFold(href[:end], "https")
	}
	return true
}

func hasCurrencySign(text string) bool {
	for _, r := range text {
		if r == '$' || r == '£' || r == '¥' || r == '円' || r == 'ł' || r >= '₠' && r <= '₿' {
			return true
		}
	}
	return false
}

// isIncidental reports whether a tag says nothing about a row's template.
func isIncidental(tag atom.Atom) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Template, atom.Link, atom.Meta, atom.Br, atom.Wbr,
		atom.B, atom.Em, atom.Strong, atom.Mark, atom.Source, atom.Input:
		return true
	}
	return false
}
