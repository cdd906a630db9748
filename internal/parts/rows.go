package parts

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
)

// gatherRows takes the siblings that are built alike, and the elements that share a name wherever they stand.
func (o *Offer) gatherRows() {
	all := lists.Arrays(o.Page)
	if !o.Page.Source.IsJSON() {
		all = lists.All(o.Page)
		all = append(all, o.namedAlike(o.containersOf(all))...)
	}
	seen := map[[4]int]bool{}
	add := func(list lists.List, opening *page.Element) {
		identity := [4]int{list.Rows[0].Index, list.Rows[len(list.Rows)-1].Index, len(list.Rows), list.Span}
		if p := o.rowsPart(list.Rows, list.Span); !seen[identity] && p != nil && (opening != nil || !o.opensThread(p)) {
			p.Opening, seen[identity], o.Parts = opening, true, append(o.Parts, p)
		}
	}
	for _, list := range all {
		add(list, nil)
	}
	mayOpen := o.asksAnswers() && !o.Page.Source.IsJSON()
	for _, list := range all {
		if len(list.Rows) > 1 && (mayOpen || isHeaderOf(list.Rows[0], list.Rows[1])) {
			add(lists.List{Rows: list.Rows[1:], Span: list.Span}, list.Rows[0])
		}
	}
}

// opensThread reports whether the first row is the post that the wanted answers answer: no text stands
// between it and the subject, and it is alone or marked as the first.
func (o *Offer) opensThread(p *Part) bool {
	subject := o.Subject.Element
	if !o.asksAnswers() || subject == nil || subject.End > p.Start || o.HeadingBefore(p.Holder) != subject {
		return false
	}
	isMarked := false
	for e := p.Holder; len(p.Rows) > 1 && !e.Contains(p.Rows[1][0]); e = e.Parent {
		isMarked = isMarked || openingClass(e, p.Rows[1][0]) != ""
	}
	return o.text.mixOf(subject.End, p.Start)[paragraphText] == 0 && (len(p.Rows) == 1 || isMarked)
}

// isHeaderOf reports whether a row that is not marked as a header reads like one: it has only short
// cells and no digits, where the next has some.
func isHeaderOf(first, next *page.Element) bool {
	const longest = 40
	return len(first.Children) > 1 && len(first.Children) == len(next.Children) &&
		measure.DigitShare(first.Text) == 0 && measure.DigitShare(next.Text) > 0 &&
		len(first.Text) < longest*len(first.Children) &&
		(first.Node.Data == "tr" || !slices.Equal(first.Classes, next.Classes))
}

// asksAnswers reports whether the rows may follow an opening one that is none of them.
func (o *Offer) asksAnswers() bool { return o.Asked.Concepts.Meets(lang.Named("comments replies")) }

// rowsPart returns nil for rows that say too little to be records.
func (o *Offer) rowsPart(heads []*page.Element, span int) *Part {
	if lists.IsHeaderRow(heads[0]) && len(heads) == 1 {
		return nil
	}
	p := &Part{Holder: heads[0], Span: span}
	runs := 0
	for i := range heads {
		row := lists.List{Rows: heads, Span: span}.Parts(i)
		p.Rows = append(p.Rows, row)
		for _, e := range row {
			// Hidden text stands after all that is shown, so it would stretch the span over the page.
			if e.Text != "" && (p.End == 0 || (e.Start > len(o.Page.Text)) == (p.Start > len(o.Page.Text))) {
				if p.End == 0 {
					p.Start = e.Start
				}
				p.End = max(p.End, e.End)
			}
			runs += o.text.runsIn(e)
		}
	}
	if 2*runs < 3*len(heads) && len(o.Want.Fields) > 1 && heads[0].Node.Data != "option" {
		return nil
	}
	return p
}

// namedAlike groups the outermost elements of each class or part in the template. One alone must be named like the ask.
func (o *Offer) namedAlike(containers map[*page.Element]bool) (found []lists.List) {
	type name struct {
		tag, text string
		place     uint32
	}
	groups, order := map[name][]*page.Element{}, []name{}
	join := func(key name, e *page.Element) {
		members := groups[key]
		if len(members) == 0 {
			order = append(order, key)
		}
		if len(members) == 0 || !members[len(members)-1].Contains(e) {
			groups[key] = append(members, e)
		}
	}
	for _, e := range o.Page.Subtree(o.Page.Body)[1:] {
		if o.text.runsIn(e) < min(len(o.Want.Fields), 2) && e.Node.Data != "option" {
			continue
		}
		join(name{place: o.About[e.Index].Signature}, e)
		// Replies stand at any depth of a thread.
		join(name{tag: e.Node.Data, place: o.About[e.Parent.Index].Style*31 + o.About[e.Index].Style}, e)
		for _, text := range append([]string{e.Attr("itemprop"), e.Attr("data-testid")}, e.Classes...) {
			if text != "" && !locator.IsLayout(text) && !strings.ContainsAny(text, "0123456789") {
				join(name{tag: e.Node.Data, text: text}, e)
			}
		}
	}
	for _, key := range order {
		if rows := groups[key]; len(rows) > 1 || !containers[rows[0]] && o.isNamedForAsk(rows[0]) {
			found = append(found, lists.List{Rows: rows})
		}
	}
	return found
}

// containersOf returns the elements that are little more than one of the lists of records, and so are no record.
func (o *Offer) containersOf(all []lists.List) map[*page.Element]bool {
	containers := map[*page.Element]bool{}
	for _, list := range all {
		first, last := list.Rows[0], list.Rows[len(list.Rows)-1]
		if first.Node.Data == "p" || !isSameKind(first, last) || min(o.text.runsIn(first), o.text.runsIn(last)) < 2 {
			continue
		}
		for e := first.CommonAncestor(last); e != nil && 3*len(e.Text) < 4*(last.End-first.Start); e = e.Parent {
			containers[e] = true
		}
	}
	return containers
}

func isSameKind(a, b *page.Element) bool {
	return len(a.Classes) > 0 && len(b.Classes) > 0 && a.Classes[0] == b.Classes[0] ||
		a.Node.Data == "li" || a.Node.Data == "tr"
}

func (o *Offer) isNamedForAsk(e *page.Element) bool {
	const near = 0.45
	around := o.names.around(e).Or(o.names.own[e.Index]).Or(o.MatchOfElement(o.HeadingBefore(e)))
	return around.Hits > 0 || around.Related != 0 || o.names.own[e.Index].Meaning() > near
}
