// Package items reads the main list of a page with no description: the title,
// link, price and image of each row, the cells of a data table, and the next page.
// Where a row offers rival values, the ranker that package read uses chooses.
//
// [Find] works on one parsed page and does no I/O. Its result holds a recipe
// that package read runs to the same items. A [Walker] loads pages and follows
// them to the end of the list.
package items

import (
	"errors"
	"fmt"
	"slices"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// ErrNoSuchList means that [Options.List] is past the lists that the page has.
var ErrNoSuchList = errors.New("no such list")

// Options choose what [Find] reads.
type Options struct {
	// List picks one of [Result.Lists], counting from 1. 0 means the main list,
	// which a page may not have.
	List int
	// Like is the recipe of an earlier page of the list, whose rows are then preferred.
	Like *read.Recipe
}

// A Result is one page's list.
type Result struct {
	Source    string            `json:"source,omitempty"`
	Status    page.Status       `json:"status"`
	Error     string            `json:"error,omitempty"`
	Row       string            `json:"row"`       // matches each row; "" when there is no list
	Selectors map[string]string `json:"selectors"` // by column, relative to the row
	Items     []Item            `json:"items"`
	Headers   []string          `json:"headers,omitempty"` // of a data table, in order
	Next      *string           `json:"next"`
	Recipe    *read.Recipe      `json:"recipe"`
	Lists     []Summary         `json:"lists,omitempty"` // all that were found, best first
	Warnings  []string          `json:"warnings,omitempty"`
	// Unresolved reports that relative links were left out for want of a base URL.
	Unresolved bool `json:"-"`
	// Pages and Stopped are set by [Walker.Collect].
	Pages   int  `json:"pages,omitempty"`
	Stopped Stop `json:"stopped,omitempty"`

	like template
	more *page.Element // the control that shows further rows, if there is one
}

// A Summary lets a reader pick among a page's lists.
type Summary struct {
	List  int    `json:"list"`
	Rows  int    `json:"rows"`
	First string `json:"first"` // how the text of its first row begins
}

func emptyResult(status page.Status) *Result {
	return &Result{Status: status, Selectors: map[string]string{}, Items: []Item{}}
}

// Find reads a list of the page. A page with no list gives a result with no
// items, and one that is blocked, a login or gone gives only its status.
func Find(p *page.Page, options Options) (*Result, error) {
	return find(p, options, template{})
}

// find prefers the list that is like an earlier page's.
func find(p *page.Page, options Options, like template) (*Result, error) {
	if options.List < 0 {
		return nil, fmt.Errorf("%w: lists count from 1, not %d", ErrNoSuchList, options.List)
	}
	if options.Like != nil {
		like = template{options.Like.Row, options.Like.Span}
	}
	status, err := p.Source.Status()
	result := emptyResult(status)
	if status != page.OK {
		return result, err
	}
	if next := pager.Next(p); next != nil && next.IsAbs() {
		result.Next = new(next.String())
	}
	found := lists.Find(p)
	result.Lists = summarize(found)
	switch same := like.in(p, found); {
	case len(same.Rows) > 0:
		err = result.read(p, same)
	case options.List > 0 && like.row != "":
		// The chosen list has ended; its number means another on this page.
	case options.List > len(found):
		const advice = `leave the number out to see them under "lists"`
		return nil, fmt.Errorf("%w: list %d was asked for and the page has %d; %s",
			ErrNoSuchList, options.List, len(found), advice)
	case options.List > 0:
		err = result.read(p, found[options.List-1])
	case len(found) > 0 && found[0].Main:
		err = result.read(p, found[0])
	}
	if err != nil {
		return nil, fmt.Errorf("choose the columns: %w", err)
	}
	return result, nil
}

// A template is what the rows of an earlier page looked like.
type template struct {
	row  string // a selector
	span int
}

// in returns the list of p that is like the template, if there is one. The last
// page may have one row, which is no list to anything but the selector.
func (t template) in(p *page.Page, found []lists.List) lists.List {
	compiled, err := page.Compile(t.row)
	if err != nil {
		return lists.List{}
	}
	for _, l := range found {
		if l.Span == t.span && compiled.Match(l.Rows[len(l.Rows)/2].Node) {
			return l
		}
	}
	isLike := func(row *page.Element) bool { return compiled.Match(row.Node) }
	if len(found) > 0 && found[0].Main && found[0].Span == t.span && slices.ContainsFunc(found[0].Rows, isLike) {
		return found[0] // most of its rows are in another state, such as sold out
	}
	if matches := compiled.All(p.Root); len(matches) == 1 {
		if row := p.Element(matches[0]); len(row.Children) > 0 && slices.ContainsFunc(p.Subtree(row), lists.IsLink) {
			return lists.List{Rows: []*page.Element{row}, Span: t.span}
		}
	}
	return lists.List{}
}

func summarize(found []lists.List) []Summary {
	const most, shown = 10, 60
	var summaries []Summary
	for i, l := range found[:min(len(found), most)] {
		first := clip.Prefix(l.Rows[0].Text, shown)
		summaries = append(summaries, Summary{List: i + 1, Rows: len(l.Rows), First: page.Line(first)})
	}
	return summaries
}

// read fills in the items of a list and the recipe for them.
func (r *Result) read(p *page.Page, l lists.List) error {
	t := newListing(p, l)
	table := tableColumns(l.Header(), t.rows)
	titleCells, err := t.findTitles()
	if err != nil {
		return err
	}
	titles := t.column(titleColumn, types.Text, keepToColumn(titleCells, table))
	linkCells, err := t.findLinks(titles.cells)
	if err != nil {
		return err
	}
	amounts, err := t.findPrices(titles.cells)
	if err != nil {
		return err
	}
	links := t.column(linkColumn, types.URL, linkCells)
	pictures := t.column(imageColumn, types.URL, t.findImages())

	r.Items = make([]Item, len(t.rows))
	for i := range r.Items {
		item := &r.Items[i]
		item.Title, item.Link = titles.values[i], links.values[i]
		item.Price, item.Image = amounts[i].amount, pictures.values[i]
		for _, c := range table {
			if c.values[i] != "" {
				item.Cells = append(item.Cells, Cell{c.name, c.values[i]})
			}
		}
		r.Unresolved = r.Unresolved || p.Base == nil && linkCells[i].element != nil && item.Link == ""
	}
	for _, c := range table {
		r.Headers = append(r.Headers, c.name)
	}
	if r.Unresolved {
		r.warn("relative links are left out, since the page's address is unknown; give its base URL")
	}
	r.more = pager.More(p, l.Rows[len(l.Rows)-1])
	columns := append([]column{titles, links, priceColumnOf(amounts), pictures}, table...)
	columns = slices.DeleteFunc(columns, column.isEmpty)
	if len(columns) == 0 {
		r.Items = r.Items[:0] // rows that hold no value are no list
		return nil
	}
	r.describe(t, columns)
	return nil
}
