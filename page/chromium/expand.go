package chromium

import (
	"context"
	_ "embed"
	"errors"
	"fmt"

	"github.com/dowse/dowse/page"
)

//go:embed more.js
var moreScript string

// Expand follows a list that grows in place. It opens address and shows step
// each settled state of the page. While step asks for more, it presses the
// given element of that page, or with none scrolls to the end, and waits for
// the page to change. The time limit holds for each round.
func (b *Browser) Expand(
	ctx context.Context, address string, step func(*page.Source) (press *page.Element, more bool),
) error {
	var t *Tab
	var snapshot *Snapshot
	err := b.limited(ctx, func(ctx context.Context) (err error) {
		t, err = b.Open(ctx, address)
		if err == nil {
			snapshot, err = t.read(ctx, nil)
		}
		return err
	})
	if t != nil {
		defer t.Close()
	}
	for err == nil {
		press, more := step(snapshot.Source)
		if !more {
			return nil
		}
		if t.borrowed {
			return errors.New(
				"your own tab is never scrolled or clicked; load the rows there first, or give the page's URL",
			)
		}
		err = b.limited(ctx, func(ctx context.Context) (err error) {
			snapshot, err = t.loadMore(ctx, snapshot, press)
			return err
		})
	}
	return err
}

func (t *Tab) loadMore(ctx context.Context, before *Snapshot, press *page.Element) (*Snapshot, error) {
	old, err := before.Source.Parse()
	if err != nil {
		return nil, err
	}
	node := before.Node(old.Elements[0].Node)
	if press != nil {
		node = before.Node(press.Node)
	}
	if node == nil {
		return nil, errors.New("the element to press is not from the page's latest state")
	}
	if err := node.call(ctx, moreScript, nil, press != nil); err != nil {
		return nil, fmt.Errorf("ask the page for more rows: %w", err)
	}
	changed := func(source *page.Source) bool {
		now, err := source.Parse()
		return err == nil && now.Text != old.Text
	}
	// A spinner is a change too, so the page settles first.
	after, err := t.read(ctx, nil)
	if err != nil || changed(after.Source) {
		return after, err
	}
	if err := t.Settle(ctx, changed); err != nil {
		return nil, err
	}
	return t.read(ctx, nil)
}
