package content

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/regions"
)

// A standing says how a block belongs to the content around it.
type standing uint8

const (
	native   standing = iota
	doubtful          // never added to what the classifier keeps
	foreign           // never kept, unless the page has nothing else
)

// standings judges each block by the markup around it. What holds the
// container is not furniture, whatever it is called.
func (s *survey) standings(container int32) []standing {
	all := make([]standing, len(s.blocks))
	mark := func(n *node, as standing) {
		for i := n.extent.from; i < n.extent.to; i++ {
			all[i] = max(all[i], as)
		}
	}
	for i := range s.nodes {
		n := &s.nodes[i]
		if !n.element.Contains(s.nodes[container].element) && s.isFurniture(n) {
			mark(n, doubtful)
		}
	}
	for _, n := range slices.Concat(s.pagers(), s.consentBoxes()) {
		mark(n, foreign)
	}
	return all
}

// isFurniture reports whether n serves the site and not the page. Much that is
// called a header or an aside is content, so those count only when they are made of links.
func (s *survey) isFurniture(n *node) bool {
	const sure = regions.Navigation | regions.Menu | regions.Footer | regions.Dialog | regions.Advert
	const ofLinks = regions.NamedMenu | regions.Header | regions.Aside | regions.Related | regions.Filter
	kinds, holds := s.regions.Own(n.element)|n.named, s.regions.Holds(n.element)
	switch {
	case n.zones.Has(regions.Quote): // whose footer names its source
		return false
	case kinds.Has(regions.Button): // a longer one is a question that unfolds its answer
		return n.words <= 3 && n.headings == 0
	case s.regions.Own(n.element).Has(sure):
		return true
	case holds.Has(regions.Code) || n.headings == n.blocks || s.holdsTitle(n):
		return false
	}
	return kinds.Has(sure) || kinds.Has(regions.Form) && n.prose == 0 ||
		n.linked > n.words/2 && (kinds.Has(ofLinks) || slices.ContainsFunc(n.element.Classes, startsWithNav))
}

// startsWithNav knows the names that are written as one word, such as "navpath".
func startsWithNav(class string) bool { return strings.HasPrefix(class, "nav") }

func (s *survey) holdsTitle(n *node) bool { return n.extent.holds(s.title) }

// pagers returns the bars around the links to the next and the previous page.
func (s *survey) pagers() (bars []*node) {
	const mostWords = 60
	for _, e := range s.layout.Page.Elements {
		if !s.regions.Own(e).Has(regions.Link | regions.LocalLink) {
			continue
		}
		if rel, key := e.Attr("rel"), e.Attr("accesskey"); rel != "next" && rel != "prev" && key != "n" && key != "p" {
			continue
		}
		var bar *node
		for ; e != nil && e != s.layout.Page.Body; e = e.Parent {
			n := s.nodeFor(e)
			if n == nil {
				continue
			}
			if n.words > mostWords || n.headings > 0 || s.regions.Holds(e).Has(regions.Code) ||
				n.prose > 0 && s.regions.Holds(e).Has(regions.Paragraph) {
				break
			}
			bar = n
		}
		if bar != nil {
			bars = append(bars, bar)
		}
	}
	return bars
}

// consentBoxes returns the boxes that speak of cookies and have a button to accept them.
func (s *survey) consentBoxes() (boxes []*node) {
	const mostWords, longestButton = 400, 40
	seen := map[*node]bool{}
	for _, e := range s.layout.Page.Elements {
		if !s.regions.Own(e).Has(regions.Button) || len(e.Text) > longestButton || !says(e.Text, acceptWords) {
			continue
		}
		for e = e.Parent; e != nil; e = e.Parent {
			n := s.nodeFor(e)
			if n == nil {
				continue
			}
			if seen[n] || n.words > mostWords || s.holdsTitle(n) || e == s.layout.Page.Body ||
				s.regions.Holds(e).Has(regions.Main|regions.Article|regions.Code) {
				break
			}
			seen[n] = true
			if n.prose > 0 && says(e.Text, consentWords) {
				boxes = append(boxes, n)
				break
			}
		}
	}
	return boxes
}

func says(text string, stems []string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(text, stem) })
}

var (
	acceptWords  = strings.Fields("accept agree allow akzept zustimm acept aceit accett akcept godk прин 同意")
	consentWords = strings.Fields("cookie consent einwillig куки")
)
