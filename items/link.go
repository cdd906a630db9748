package items

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// findLinks returns the link to each row's own page: that of its title, or
// else the one that the ranker picks.
func (t *listing) findLinks(titles []cell) ([]cell, error) {
	links := make([]cell, len(t.rows))
	var open []int
	for i, title := range titles {
		if link := linkOfTitle(t.rows[i], title.element); link != nil {
			links[i] = cell{link, "href"}
		} else {
			open = append(open, i)
		}
	}
	if open == nil {
		return links, nil
	}
	q := t.inquire(inquiry{kind: types.URL, ask: "the link", shown: 4, questions: 2}, t.linkOffers)
	if 5*len(open) <= len(t.rows) {
		// The few rows whose title has no link take the one in the place where the others have theirs.
		model := slices.IndexFunc(links, func(c cell) bool { return c.element != nil })
		q.questions, q.winners = 0, []slot{{place: locator.PlaceInRow(t.rows[model].head, links[model].element)}}
	}
	slots := tallies(q.offers)
	for _, i := range open {
		q.offers[i] = slices.DeleteFunc(q.offers[i], func(o offer) bool { return slots[o.slot].isUniform() })
	}
	err := t.settle(q, open)
	for i, o := range q.chosen {
		links[i] = cmp.Or(links[i], o.cell)
	}
	return links, err
}

// linkOfTitle returns the link that holds a title, which may be nil, or that is most of it.
func linkOfTitle(r row, title *page.Element) *page.Element {
	if link := r.linkAround(title); link != nil || title == nil {
		return link
	}
	for _, e := range r.elements[title.Index-r.head.Index : title.Last+1-r.head.Index] {
		if 3*len(e.Text) >= 2*len(title.Text) && lists.IsLink(e) {
			return e
		}
	}
	return nil
}

func (t *listing) linkOffers(i int) (offers []offer) {
	r := t.rows[i]
	for _, e := range r.elements {
		if lists.IsLink(e) {
			offers = r.add(offers, offer{cell: cell{e, "href"}, value: cell{e, "href"}.text()})
		}
	}
	return offers
}
