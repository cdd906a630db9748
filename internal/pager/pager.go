// Package pager finds the link to the next page of a list, from rel
// attributes, words in many languages, arrows, numbered links and addresses.
// It does no I/O.
package pager

import (
	"net/url"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// A clue is one kind of evidence that a link leads to the next page.
type clue uint16

const (
	byRel      clue = 1 << iota
	byPhrase        // "next page", "older posts"
	byWord          // "next"
	byMore          // "load more"
	byArrow         // "›"
	byDouble        // "»", which may mean the last page
	byName          // a class, id or image named so
	byNumber        // the number after the current one
	inPager         // it stands among page links
	pagedURL        // its address has a page number
	followsURL      // that number is this page's, raised by one
	sameList        // the rest of its address is this page's
	notOnward       // it says "previous" or "last", or its address goes back
	otherThing      // it says "next article" or turns a slide
)

// enough is the weight of clues that settles a link.
const enough = 4

var weights = map[clue]int{
	byRel: 3, byPhrase: 5, byWord: 4, byMore: 2, byArrow: 2, byDouble: 1, byName: 2, byNumber: 4,
	inPager: 1, pagedURL: 2, followsURL: 2, notOnward: -6, otherThing: -3,
}

func (c clue) weight() (total int) {
	if c&byMore != 0 {
		c &^= byArrow // "see more →" leads anywhere
	}
	if c&(otherThing|pagedURL|byNumber) == otherThing {
		return 0
	}
	for kind, weight := range weights {
		if c&kind != 0 {
			total += weight
		}
	}
	return total
}

// A rival is one address, with the clues from every link to it.
type rival struct {
	address *url.URL
	clues   clue
}

// Next returns the address of the page after p, or nil when it has none. The
// address is relative only when the page has no base.
func Next(p *page.Page) *url.URL {
	s := search{page: p, byAddress: map[string]*rival{}}
	for _, e := range p.Elements {
		if e.Node.DataAtom == atom.Link && isRelNext(e) {
			s.note(e, byRel)
		}
		if !lists.IsLink(e) {
			continue
		}
		// "Last" may lead to the next page too, so it says nothing against its address.
		if clues := cluesOf(p, e); clues != 0 && clues&notOnward == 0 && !isDisabled(e) {
			s.note(e, clues|placeOf(e))
		}
	}
	for _, e := range numberedNext(p) {
		s.note(e, byNumber|placeOf(e))
	}
	var best *url.URL
	bestWeight := enough - 1
	for _, r := range s.rivals {
		weight := r.clues.weight()
		if weight >= enough && r.clues&sameList != 0 {
			weight += enough // a row may have pages of its own, as the topics of a forum do
		}
		if weight > bestWeight {
			best, bestWeight = r.address, weight
		}
	}
	if best == nil {
		return s.successor()
	}
	return best
}

// successor returns the address that is this page's with the page number raised
// by one, if a link has it. It serves where links have only a picture, or words
// of a language that is not known here.
func (s *search) successor() *url.URL {
	const all = pagedURL | followsURL | sameList
	if s.page.Source.URL == nil {
		return nil
	}
	own, records := counterOf(s.page.Source.URL), sync.OnceValue(s.recordLinks)
	for _, e := range s.page.Elements {
		if !lists.IsLink(e) {
			continue
		}
		href := e.Attr("href")
		if !strings.Contains(href, "2") && !strings.Contains(href, strconv.Itoa(own.number+1)) {
			continue
		}
		if r := s.note(e, 0); r != nil && r.clues&(all|otherThing) == all && !isDisabled(e) && !records()[href] {
			return r.address
		}
	}
	return nil
}

// recordLinks returns the targets of the links in headings and in the rows of the main list.
// Their numbers count records, as "/p/2" may.
func (s *search) recordLinks() map[string]bool {
	targets, parts := map[string]bool{}, regions.Of(s.page)
	var inRows []*page.Element
	if found := lists.Find(s.page); len(found) > 0 && found[0].Main {
		for _, row := range found[0].Rows {
			inRows = append(inRows, s.page.Subtree(row)...)
		}
	}
	for _, e := range inRows {
		if lists.IsLink(e) && strings.ContainsFunc(e.Text, unicode.IsLetter) && placeOf(e) != inPager {
			targets[e.Attr("href")] = true
		}
	}
	for _, e := range s.page.Elements {
		if lists.IsLink(e) && (parts.Holds(e) | parts.Inside(e)).Has(regions.Heading) {
			targets[e.Attr("href")] = true
		}
	}
	return targets
}

// More returns the control that adds rows or turns the page by script, such as
// a "load more" button. Only one that stands after the given element counts.
// It returns nil when there is none.
func More(p *page.Page, after *page.Element) *page.Element {
	const reach = 400 // elements, so that a button of another block is left alone
	rest := p.Elements[after.Last+1:]
	for _, e := range rest[:min(len(rest), reach)] {
		if !isControl(e) || e.Hidden || isDisabled(e) {
			continue
		}
		clues := cluesOf(p, e) | cluesOfLabel(e.Attr("value"))
		if clues == 0 {
			continue
		}
		clues |= placeOf(e)
		turns := clues&inPager != 0 && clues&(byWord|byArrow|byName|byRel) != 0
		if clues&(notOnward|otherThing) == 0 && (turns || clues&(byPhrase|byMore) != 0) {
			return e
		}
	}
	return nil
}

func isControl(e *page.Element) bool {
	switch e.Node.DataAtom {
	case atom.Button:
		return true
	case atom.A:
		return !lists.IsLink(e)
	case atom.Input:
		return e.Attr("type") == "button"
	}
	return e.Attr("role") == "button"
}

type search struct {
	page      *page.Page
	rivals    []*rival
	byAddress map[string]*rival
}

// note adds clues to the rival for a link's address, and returns it. It returns
// nil for a link that leads to no other web page.
func (s *search) note(link *page.Element, clues clue) *rival {
	address, err := url.Parse(breaks.Replace(strings.TrimSpace(link.Attr("href"))))
	if err != nil || *address == (url.URL{}) {
		return nil
	}
	if s.page.Base != nil {
		address = s.page.Base.ResolveReference(address)
	}
	here, key := s.page.Source.URL, Key(address)
	isWeb := address.Scheme == "" || address.Scheme == "http" || address.Scheme == "https"
	if !isWeb || here != nil && key == Key(here) {
		return nil
	}
	r := s.byAddress[key]
	if r == nil {
		r = &rival{address: address, clues: cluesOfAddress(here, address)}
		s.byAddress[key], s.rivals = r, append(s.rivals, r)
	}
	r.clues |= clues
	return r
}

// breaks are what browsers drop from an address.
var breaks = strings.NewReplacer("\n", "", "\r", "", "\t", "")
