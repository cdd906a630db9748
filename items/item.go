package items

import (
	"bytes"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/types"
)

// The usual columns, which are also the names of the recipe's fields.
const (
	titleColumn = "title"
	linkColumn  = "link"
	priceColumn = "price"
	imageColumn = "image"

	currencyColumn = "currency" // only in tabular output
)

// An Item is one row. What the row lacks is empty, and left out of its JSON.
type Item struct {
	Title string
	Link  string
	Price *types.Value // what a buyer pays now
	Image string
	Cells []Cell // of a data table; in JSON each is a key beside the others
	// Values are those of [Walker.Want], which take the place of all the others.
	Values []Value
}

// A Cell is a table row's text under one header.
type Cell struct{ Header, Text string }

// All yields the item's values in column order.
func (item Item) All(yield func(name string, value types.Value) bool) {
	text := func(name string, kind types.Kind, text string) bool {
		return text == "" || yield(name, types.Value{Kind: kind, Text: text})
	}
	more := text(titleColumn, types.Text, item.Title) && text(linkColumn, types.URL, item.Link) &&
		(item.Price == nil || yield(priceColumn, *item.Price)) && text(imageColumn, types.URL, item.Image)
	for _, c := range item.Cells {
		more = more && text(c.Header, types.Text, c.Text)
	}
}

// Columns returns the names of the cells that [Item.Row] gives for a list with
// these headers.
func Columns(headers []string) []string {
	return append([]string{titleColumn, linkColumn, priceColumn, currencyColumn, imageColumn}, headers...)
}

// Row returns the item as the cells of a spreadsheet, under [Columns].
func (item Item) Row(headers []string) []string {
	row := append([]string{item.Title, item.Link, "", "", item.Image}, make([]string, len(headers))...)
	if item.Price != nil {
		row[2], row[3], _ = strings.Cut(item.Price.String(), " ")
	}
	for _, c := range item.Cells {
		if at := slices.Index(headers, c.Header); at >= 0 {
			row[len(row)-len(headers)+at] = c.Text
		}
	}
	return row
}

func (item Item) members(yield func(name string, value any) bool) {
	for name, value := range item.All {
		if !yield(name, value) {
			return
		}
	}
	for _, value := range item.Values {
		if !yield(value.Name, value.Typed) {
			return
		}
	}
}

// MarshalJSON writes one flat object in column order.
func (item Item) MarshalJSON() ([]byte, error) {
	out := bytes.NewBufferString("{")
	encoder := plain.JSON(out)
	for name, value := range item.members {
		if out.Len() > 1 {
			out.WriteByte(',')
		}
		if err := encoder.Encode(name); err != nil {
			return nil, err
		}
		out.WriteByte(':')
		if err := encoder.Encode(value); err != nil {
			return nil, err
		}
	}
	return append(out.Bytes(), '}'), nil
}
