package parts

import (
	"slices"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// complete adds the rows that say too little to have been grouped with the others, and those under
// further subheadings of the section that the ask names. A lost row is lost data that nobody sees.
func (o *Offer) complete(p *Part) *Part {
	if p.Rows == nil || p.Span > 0 || o.Page.Source.IsJSON() {
		return p
	}
	isRow, parents := map[*page.Element]bool{}, map[*page.Element]bool{}
	for _, row := range p.Rows {
		isRow[row[0]], parents[row[0].Parent] = true, true
	}
	typical := p.Rows[len(p.Rows)/2][0]
	from, to := o.sectionAround(p.Holder)
	var heads []*page.Element
	for _, e := range o.Page.Elements {
		inSection := from < e.Index && e.Index < to && len(e.Classes) > 0
		isLater := (p.Opening == nil || e.Index > p.Opening.Last) &&
			(heads == nil || e.Index > heads[len(heads)-1].Last)
		if isRow[e] || (parents[e.Parent] || inSection) && isLater && o.isAlike(e, typical) {
			heads = append(heads, e)
		}
	}
	fuller := o.rowsPart(heads, 0)
	if len(heads) == len(p.Rows) || fuller == nil {
		return p
	}
	fuller.Opening, fuller.Features = p.Opening, p.Features
	o.measureShown(fuller)
	return fuller
}

// isAlike reports whether e is a row of the same kind, by a class or as an item of a list or a table.
func (o *Offer) isAlike(e, row *page.Element) bool {
	isItem := len(row.Classes) > 0 || row.Node.Data == "li" || row.Node.Data == "tr" && len(e.Children) > 1
	return isItem && e.Text != "" && e.Hidden == row.Hidden && slices.Equal(e.Classes, row.Classes) &&
		o.About[e.Index].Signature == o.About[row.Index].Signature &&
		!lists.IsHeaderRow(e) && !isHeaderOf(e, row)
}

// sectionAround returns the range of elements under the heading above a row's own, if that one names the ask alone.
func (o *Offer) sectionAround(row *page.Element) (from, to int) {
	own := o.HeadingBefore(row)
	for outer := own; outer != nil; outer = o.HeadingBefore(outer) {
		if outer.HeadingLevel() < own.HeadingLevel() {
			if m := o.MatchOfElement(outer); o.Asked.Cover(m, o.Asked.All) == 1 && outer.HeadingLevel() > 1 {
				return outer.Last, locator.SectionEnd(o.Page, outer)
			}
			break
		}
	}
	return 0, 0
}

// isOfOthers reports whether rows are the related things of a page, where its own variants or comments are asked for.
func (o *Offer) isOfOthers(p *Part) bool {
	const alike = 0.5
	asksOwn := o.Asked.Concepts.Meets(lang.Named("comments replies reviews")) || o.Asked.Likeness(variants()) > alike
	return asksOwn && !o.Asked.Concepts.Meets(lang.Named("related")) && regions.HeadedAsRelated(o.Page, p.Holder)
}

// isKeyedAsAsked reports whether the items of a JSON array have most wanted fields as their keys, and the
// array is the whole document or has the ask for its key.
func (o *Offer) isKeyedAsAsked(p *Part) bool {
	if !o.Page.Source.IsJSON() || p.Rows == nil {
		return false
	}
	array, keyed := jsontree.Parent(p.Holder.Node), 0
	for member := range jsontree.Children(p.Holder.Node) {
		isKey := func(field Want) bool { return slices.Equal(lang.Split(field.Ask), lang.Split(jsontree.Key(member))) }
		if slices.ContainsFunc(o.Want.Fields, isKey) {
			keyed++
		}
	}
	isAsked := jsontree.Parent(array) == nil || slices.Equal(lang.Split(jsontree.Key(array)), lang.Split(o.Want.Ask))
	return isAsked && 2*keyed >= len(o.Want.Fields)
}
