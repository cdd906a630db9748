package pager

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

func isRelNext(e *page.Element) bool { return slices.Contains(lang.Split(e.Attr("rel")), "next") }

// cluesOf reads what a link says and how it and its icon are named.
func cluesOf(p *page.Page, link *page.Element) (clues clue) {
	const maxLabel, maxInside = 80, 8
	if len(link.Text) > maxLabel || link.Last-link.Index > maxInside {
		return 0
	}
	if isRelNext(link) {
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
		name = strings.ToLower(name)
		switch {
		case containsAny(name, "next") && !containsAny(name, "prev", "nextjs"):
			clues |= byName
		case e.Text != "" || !containsAny(name, "right") || !containsAny(name, "arrow", "chevron", "angle", "caret"):
		case containsAny(name, "double"):
			clues |= byDouble
		default:
			clues |= byArrow
		}
	}
	return clues
}

func marksDisabled(class string) bool {
	return strings.HasSuffix(class, "disabled") && !strings.Contains(class, ":")
}

func isDisabled(link *page.Element) bool {
	for _, e := range [...]*page.Element{link, link.Parent} {
		_, disabled := page.LookupAttr(e.Node, "disabled")
		if disabled || e.Attr("aria-disabled") == "true" || slices.ContainsFunc(e.Classes, marksDisabled) {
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
		case containsAny(names, "carousel", "slider", "slick", "swiper", "calendar", "datepicker",
			"post-nav", "nav-single"):
			return otherThing
		case containsAny(names, "pagin", "pager", "paging", "pagenav", "page-nav", "page_nav", "pages",
			"page-num", "pagelink", "page-link"):
			clues = inPager
		}
	}
	return clues
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
