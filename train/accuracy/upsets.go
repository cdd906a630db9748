package main

import (
	"context"

	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

// upsets rereads a price after every class and id has been renamed, and after
// the amount has been deleted too. It counts only where the price was found.
func (t *trial) upsets() error {
	p, err := t.parse()
	if err != nil {
		return err
	}
	f, reader := t.Fields[0], new(read.Reader)
	found, err := reader.Read(context.Background(), t.Want(), read.Options{}, p.Source)
	price, given := found.Typed[f.Name].(types.Value)
	if err != nil || !given || !t.IsRight(nil, price, t.Expect[f.Name]) {
		return err
	}
	changed, err := upset.RenamedAndErased(p, price.Amount)
	if err != nil {
		return err
	}
	for i, how := range []string{"renamed", "vanished"} {
		result, err := reader.Extract(context.Background(), found.Recipe, read.Options{}, changed[i])
		if err != nil {
			return err
		}
		got, given := result.Typed[f.Name].(types.Value)
		kept := given && got.Amount.Equal(price.Amount)
		t.count(how+" right", kept)
		// An amount that is written in pieces can outlive its deletion.
		if how == "renamed" || !kept {
			t.count(how+" not wrong", kept || !given)
		}
	}
	return nil
}
