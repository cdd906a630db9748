// Package pager finds the link to the next page of a list, from rel
// attributes, words in many languages, arrows, numbered links and addresses.
// It does no I/O.
package pager

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lists"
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
	followsURL      // its address is this page's, with the number raised by one
	notOnward       // it says "previous" or "last", or its address goes back
	otherThing      // it says "next article" or turns a slide
)

// enough is the weight of clues that settles a link.
const enough = 4

func (c clue) weight() int {
	total := 0
	if c&byMore != 0 {
		c &^= byArrow // "see more →" leads anywhere
	}
	if c&(otherThing|pagedURL|byNumber) == otherThing {
		return 0
	}
	for _, kind := range [...]struct {
		clue   clue
		weight int
	}{
		{byRel, 3}, {byPhrase, 5}, {byWord, 4}, {byMore, 2}, {byArrow, 2}, {byDouble, 1}, {byName, 2}, {byNumber, 4},
		{inPager, 1}, {pagedURL, 2}, {followsURL, 2}, {notOnward, -6}, {otherThing, -3},
	} {
		if c&kind.clue != 0 {
			total += kind.weight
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
		switch e.Node.DataAtom {
		case atom.Link:
			if hasToken(e.Attr("rel"), "next") {
				s.note(e, byRel)
			}
		case atom.A:
			if clues := cluesOf(p, e); clues != 0 && lists.IsLink(e) && !isDisabled(e) {
				s.note(e, clues|placeOf(e))
			}
		}
	}
	for _, e := range numberedNext(p) {
		s.note(e, byNumber|placeOf(e))
	}
	var best *url.URL
	bestWeight := enough - 1
	for _, r := range s.rivals {
		if weight := r.clues.weight(); weight > bestWeight {
			best, bestWeight = r.address, weight
		}
	}
	return best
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
		if turns := clues&byPhrase != 0 || clues&inPager != 0 && clues&(byWord|byArrow|byName|byRel) != 0; clues&(notOnward|otherThing) == 0 && (turns || clues&byMore != 0) {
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

func (s *search) note(link *page.Element, clues clue) {
	address, err := url.Parse(strings.Map(dropBreaks, strings.TrimSpace(link.Attr("href"))))
	if err != nil || *address == (url.URL{}) {
		return
	}
	if s.page.Base != nil {
		address = s.page.Base.ResolveReference(address)
	}
	here, key := s.page.Source.URL, Key(address)
	if address.Scheme != "" && address.Scheme != "http" && address.Scheme != "https" || here != nil && key == Key(here) {
		return
	}
	r := s.byAddress[key]
	if r == nil {
		r = &rival{address: address, clues: cluesOfAddress(here, address)}
		s.byAddress[key], s.rivals = r, append(s.rivals, r)
	}
	r.clues |= clues
}

func dropBreaks(r rune) rune {
	if r == '\n' || r == '\r' || r == '\t' {
		return -1
	}
	return r
}

// Key is equal for addresses of the same page: it leaves out the scheme, a
// plain fragment and the order of parameters.
func Key(address *url.URL) string {
	parameters := strings.Split(address.RawQuery, "&")
	slices.Sort(parameters)
	key := strings.ToLower(address.Host) + strings.TrimSuffix(address.Path, "/") + "?" + strings.Join(parameters, "&")
	if strings.HasPrefix(address.Fragment, "/") || strings.HasPrefix(address.Fragment, "!") {
		key += "#" + address.Fragment
	}
	return key
}

func hasToken(list, token string) bool {
	for field := range strings.FieldsSeq(list) {
		if strings.EqualFold(field, token) {
			return true
		}
	}
	return false
}

// cluesOf reads what a link says and how it and its icon are named.
func cluesOf(p *page.Page, link *page.Element) (clues clue) {
	const maxLabel, maxInside = 80, 8
	if len(link.Text) > maxLabel || link.Last-link.Index > maxInside {
		return 0
	}
	if hasToken(link.Attr("rel"), "next") {
		clues = byRel
	}
	said := cluesOfLabel(link.Text)
	if parent := link.Parent; len(parent.Children) == 1 {
		clues |= cluesOfNames(parent)
	}
	for _, e := range p.Subtree(link) {
		clues |= cluesOfNames(e)
		for _, a := range e.Node.Attr {
			if a.Key == "aria-label" || a.Key == "title" || a.Key == "alt" {
				said |= cluesOfLabel(a.Val)
			}
		}
		if e.Hidden && e != link {
			said |= cluesOfLabel(e.Text)
		}
	}
	if (clues|said)&^(notOnward|otherThing) == 0 {
		return 0
	}
	if said&^notOnward == 0 && len(link.Text) > 24 { // the title of the next article
		said |= otherThing
	}
	return clues | said
}

func cluesOfNames(e *page.Element) (clues clue) {
	for _, a := range e.Node.Attr {
		name := a.Val
		switch a.Key {
		case "src":
			name = name[strings.LastIndexByte(name, '/')+1:]
		case "class", "id", "data-testid", "data-test", "name":
		default:
			continue
		}
		switch {
		case containsFold(name, "next") && !containsFold(name, "prev") && !containsFold(name, "nextjs"):
			clues |= byName
		case containsFold(name, "right") && e.Text == "" && (containsFold(name, "arrow") || containsFold(name, "chevron") || containsFold(name, "angle") || containsFold(name, "caret")):
			if containsFold(name, "double") {
				clues |= byDouble
			} else {
				clues |= byArrow
			}
		}
	}
	return clues
}

// containsFold looks for a lower-case ASCII word in any case, without allocating.
func containsFold(text, word string) bool {
	for i := 0; i+len(word) <= len(text); i++ {
		if text[i]|0x20 == word[0] && strings.EqualFold(text[i:i+len(word)], word) {
			return true
		}
	}
	return false
}

func isDisabled(link *page.Element) bool {
	for _, e := range [...]*page.Element{link, link.Parent} {
		if _, disabled := page.LookupAttr(e.Node, "disabled"); disabled || e.Attr("aria-disabled") == "true" || slices.ContainsFunc(e.Classes, func(class string) bool { return strings.HasSuffix(class, "disabled") && !strings.Contains(class, ":") }) {
			return true
		}
	}
	return false
}

// placeOf reads the names of the elements around a link.
func placeOf(link *page.Element) (clues clue) {
	const reach, maxPagerText = 4, 400
	for e, up := link, 0; e != nil && up <= reach && len(e.Text) < maxPagerText; e, up = e.Parent, up+1 {
		names := strings.ToLower(e.Attr("class") + " " + e.Attr("id") + " " + e.Attr("aria-label"))
		switch {
		case containsAny(names, "carousel", "slider", "slick", "swiper", "calendar", "datepicker", "post-nav", "nav-single"):
			return otherThing
		case containsAny(names, "pagin", "pager", "paging", "pagenav", "page-nav", "page_nav", "pages", "page-num", "pagelink", "page-link"):
			clues = inPager
		}
	}
	return clues
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
