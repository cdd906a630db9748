package main

import (
	"slices"

	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

func (t *trial) parse() (*page.Page, error) {
	source, err := t.folder.Source(&t.Sample)
	if err != nil {
		return nil, err
	}
	return source.Parse()
}

func (t *trial) list() (*items.Result, error) {
	p, err := t.parse()
	if err != nil {
		return nil, err
	}
	return items.Find(p, items.Options{})
}

func (t *trial) countRows(hits, given int) {
	if given+len(t.Rows) == 0 {
		t.note("F1", 1, 1)
		return
	}
	t.note("F1", 2*float64(hits)/float64(given+len(t.Rows)), 1)
}

// rowsByLink knows a row by its link, less the query unless only that tells the rows apart.
func (t *trial) rowsByLink() error {
	list, err := t.list()
	if err != nil {
		return err
	}
	index := func(withQuery bool) map[string]corpus.Row {
		rows := map[string]corpus.Row{}
		for _, row := range t.Rows {
			rows[corpus.Address(row.Link, withQuery)] = row
		}
		return rows
	}
	withQuery := len(index(false)) < len(t.Rows)
	rows, hits := index(withQuery), 0
	for _, item := range list.Items {
		address := corpus.Address(item.Link, withQuery)
		row, found := rows[address]
		if !found {
			continue
		}
		delete(rows, address)
		hits++
		t.count("title", corpus.Overlaps(item.Title, row.Title, corpus.Slack))
		if row.Price != nil {
			t.count("price", item.Price != nil && corpus.Same(*item.Price, row.Price))
		}
	}
	t.countRows(hits, len(list.Items))
	return nil
}

// rowsByTitle knows a row by any of its cells that most rows do not share.
func (t *trial) rowsByTitle() error {
	list, err := t.list()
	if err != nil {
		return err
	}
	rowsWith := map[string]int{}
	for _, row := range t.Rows {
		for _, cell := range slices.Compact(slices.Sorted(slices.Values(row.Cells))) {
			rowsWith[cell]++
		}
	}
	t.countRows(corpus.Pairs(list.Items, t.Rows, func(item items.Item, row corpus.Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell string) bool {
			return rowsWith[cell] <= max(2, len(t.Rows)/2) && corpus.Overlaps(item.Title, cell, len(corpus.Words(cell)))
		})
	}), len(list.Items))
	return nil
}

func (t *trial) nextPage() error {
	list, err := t.list()
	if err != nil {
		return err
	}
	right := list.Next != nil && t.IsRight(nil, types.Value{Kind: types.URL, Text: *list.Next}, t.Next)
	t.countF1("F1", right, list.Next != nil, len(t.Next) > 0)
	return nil
}

func (t *trial) content() error {
	source, err := t.folder.Source(&t.Sample)
	if err != nil {
		return err
	}
	text, err := corpus.MainText(source)
	if err != nil {
		return err
	}
	f1 := t.TextF1(text)
	t.note("F1", f1, 1)
	t.note(t.Kind, f1, 1)
	return nil
}

func (t *trial) price() error {
	value, err := types.Parse(types.Money, t.Text, types.Locale{})
	accepted := t.Expect[""]
	t.count("right", err == nil && t.IsRight(nil, value, accepted) || err != nil && len(accepted) == 0)
	return nil
}
