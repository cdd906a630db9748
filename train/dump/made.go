package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/structured"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

const madeWeight = 0.5

func made(kind types.Kind, ask string, accepted ...any) question {
	want := candidates.Want{Kind: kind, Ask: ask}
	return question{suite: "made", Want: want, accepted: accepted, weight: madeWeight, made: true}
}

// madeOf returns a question whose answer is a text of the page, as the type that it reads as.
func (t *teacher) madeOf(ask, text string) question {
	if _, isStock := types.Stock(text); isStock {
		return made(types.Text, ask, text)
	}
	for _, kind := range []types.Kind{types.Date, types.Money, types.Duration, types.Number, types.Boolean} {
		matches := types.Find(kind, text, t.survey.Locale)
		if len(matches) != 1 {
			continue
		}
		m := matches[0]
		isMostOfText := 2*(m.End-m.Start) > len(text)
		if isMostOfText && !m.Ambiguous && (kind != types.Money || m.Marked) {
			return made(kind, ask, labelFor(m.Value))
		}
	}
	return made(types.Text, ask, text)
}

func labelFor(v types.Value) any {
	switch v.Kind {
	case types.Money, types.Number:
		return v.Amount.String()
	case types.Duration:
		return v.Seconds
	case types.Boolean:
		return v.Bool
	case types.Date:
		return v.Key()
	}
	return v.Text
}

func isLabel(text string) bool {
	return text != "" && len(text) < 32 && lang.Count(text) <= 3 && !strings.ContainsAny(text, "0123456789\n?!$,")
}

func isValue(text string) bool {
	return text != "" && len(text) < 50 && lang.Count(text) > 0 && !strings.ContainsAny(text, "\n:")
}

// askOfMarkup turns label and value pairs, table cells and headed lists into questions.
func (t *teacher) askOfMarkup() {
	var pairs, cells, headed []question
	labels, tables := map[string]int{}, locator.Tables{}
	addPair := func(label, value string) {
		label = locator.Fold(label)
		if isLabel(label) && isValue(value) {
			pairs = append(pairs, t.madeOf("the "+label, value))
		}
		labels["the "+label]++
	}
	for _, e := range t.survey.Page.Elements {
		switch header := tables.HeadersOf(e).ColumnHeader(); {
		case e.Hidden:
		case labelsNext(e):
			addPair(e.Text, e.Sibling(1).Text)
		case labelsParent(e):
			addPair(e.Text, strings.TrimSpace(e.Parent.Text[len(e.Text):]))
		case isNamedCell(e, header):
			ask := fmt.Sprintf("the %s of %s", strings.ToLower(header.Text), e.Parent.Children[0].Text)
			cells = append(cells, t.madeOf(ask, e.Text))
		case headsList(e):
			q := made(types.Text, "each of the "+strings.ToLower(e.Text), anys(strings.Split(e.Sibling(1).Text, "\n")))
			q.Many = true
			headed = append(headed, q)
		}
	}
	pairs = slices.DeleteFunc(pairs, func(q question) bool { return labels[q.Ask] > 1 })
	pairs, cells = sample(t.random, pairs, 2), sample(t.random, cells, 1)
	headed = sample(t.random, headed, t.random.IntN(3)/2)
	for _, q := range slices.Concat(pairs, cells, headed) {
		t.ask(t.survey, q)
	}
}

// labelsNext reports whether e is the label of the element after it.
func labelsNext(e *page.Element) bool {
	if e.Sibling(1) == nil {
		return false
	}
	tag := e.Node.Data
	opensPairRow := (tag == "th" || tag == "td") && len(e.Parent.Children) == 2 && e.Parent.Position > 0
	return tag == "dt" || opensPairRow || strings.HasSuffix(e.Text, ":") && e.IsBlock()
}

// labelsParent reports whether e is the "Label:" that its parent's text opens with.
func labelsParent(e *page.Element) bool {
	tag := e.Node.Data
	isInline := tag == "b" || tag == "strong" || tag == "span"
	return isInline && e.Start == e.Parent.Start && strings.HasSuffix(e.Text, ":")
}

// isNamedCell reports whether a cell can be asked for by its column's header and its row's first cell.
func isNamedCell(e, header *page.Element) bool {
	hasHeader := header != nil && header.Node.Data == "th" && isLabel(header.Text)
	return hasHeader && e.Node.Data == "td" && e.Position > 0 && isValue(e.Text) && isValue(e.Parent.Children[0].Text)
}

// headsList reports whether e is the heading of a list whose items have one line each.
func headsList(e *page.Element) bool {
	list := e.Sibling(1)
	if e.HeadingLevel() < 2 || !isLabel(e.Text) || list == nil || list.Node.Data != "ul" {
		return false
	}
	return len(list.Children) > 2 && strings.Count(list.Text, "\n") == len(list.Children)-1
}

func anys[T any](items []T) (all []any) {
	for _, item := range items {
		all = append(all, item)
	}
	return all
}

// properties are the schema.org properties that make good questions, by the end of their path.
var properties = []struct {
	path string
	kind types.Kind
	asks []string
}{
	{"Product.name", types.Text, []string{"the product name", "the name of the product"}},
	{"Product.sku", types.Text, []string{"the SKU", "the product number"}},
	{"Product.brand.name", types.Text, []string{"the brand", "the manufacturer", "who makes it"}},
	{"Product.brand", types.Text, []string{"the brand", "the manufacturer"}},
	{"Product.offers.price", types.Money, []string{"the price", "the current price"}},
	{"Product.image", types.URL, []string{"the main product image", "the picture"}},
	{".aggregateRating.ratingValue", types.Number, []string{
		"the average rating", "the rating out of 5", "how many stars it has",
	}},
	{".aggregateRating.reviewCount", types.Number, []string{"the number of reviews", "how many reviews it has"}},
	{".dateModified", types.Date, []string{"the date it was last updated", "when it was last modified"}},
	{".telephone", types.Text, []string{"the phone number"}},
	{".email", types.Text, []string{"the email address"}},
	{".address.streetAddress", types.Text, []string{"the street address"}},
	{".articleSection", types.Text, []string{"the category", "the section"}},
	{".commentCount", types.Number, []string{"the number of comments"}},
}

// askOfData takes answers from the page's JSON-LD, and hides that from the features.
func (t *teacher) askOfData() {
	var leaves []structured.Leaf
	for _, e := range t.survey.Page.Elements {
		if e.Node.Data == "script" && strings.Contains(e.Attr("type"), "ld+json") {
			leaves = structured.Append(leaves, page.RawText(e.Node))
		}
	}
	var questions []question
	for _, property := range properties {
		q := made(property.kind, pick(t.random, property.asks...))
		for _, leaf := range leaves {
			if !strings.HasSuffix(property.path, "."+leaf.Key) || !strings.HasSuffix(leaf.Path(), property.path) {
				continue
			}
			value, err := types.Parse(property.kind, leaf.Value(), locator.Machine(t.survey.Locale, ""))
			if err == nil && !slices.Contains(q.accepted, labelFor(value)) {
				q.accepted = append(q.accepted, labelFor(value))
			}
		}
		if len(q.accepted) == 1 && q.accepted[0] != "0" && (property.kind != types.Date || t.random.IntN(3) == 0) {
			q.hideData = t.random.IntN(5) > 0
			questions = append(questions, q)
		}
	}
	for _, q := range sample(t.random, questions, 4) {
		t.ask(t.survey, q)
	}
}

// askOfList turns a page's labelled rows into questions for one row, for all, and for columns.
func (t *teacher) askOfList() {
	if len(t.rows) < 3 {
		return
	}
	var titles, links, prices []any
	for _, row := range t.rows {
		titles, links = append(titles, row.Title), append(links, row.Link)
		if row.Price != nil {
			prices = append(prices, row.Price)
		}
	}
	for i, row := range sample(t.random, t.rows, 4) {
		if row.Price != nil && lang.Count(row.Title) < 12 {
			ask := pick(t.random, "the price of ", "how much is the ", "the cost of the ") + row.Title
			t.ask(t.survey, made(types.Money, ask, row.Price))
		} else if i == 0 {
			t.ask(t.survey, made(types.URL, "the link to "+row.Title, row.Link))
		}
	}
	var rows [][]*page.Element
	if found := lists.Find(t.survey.Page); len(found) > 0 {
		for i := range found[0].Rows {
			rows = append(rows, found[0].Parts(i))
		}
	}
	thing := pick(t.random, "item", "result", "entry")
	if len(prices) > 0 {
		thing = "product"
	}
	for _, q := range []question{
		made(types.Text, "the "+pick(t.random, "name", "title"), titles),
		made(types.URL, "the "+pick(t.random, "link", "URL"), links),
		made(types.Money, pick(t.random, "the price", "the current price"), prices),
	} {
		q.weight, q.Rows = 2*madeWeight, rows
		if rows != nil {
			t.ask(t.survey, q)
		}
		q.Ask, q.Many, q.Rows = q.Ask+" of each "+thing, true, nil
		t.ask(t.survey, q)
	}
}
