package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/page"
)

// VerifyOptions widen a [Service.Verify].
type VerifyOptions struct {
	All bool // reread the applied items too
	// GiveUp calls an item in doubt failed if it cannot be reread, so that the batch can go on.
	GiveUp bool
}

// Verify rereads the items that are in doubt or failed, and settles each by
// what its page shows. It sends nothing. A Status may come with an error.
func (s *Service) Verify(ctx context.Context, run string, options VerifyOptions) (*Status, error) {
	unlock, err := s.lock(ctx, run)
	if err != nil {
		return nil, err
	}
	defer unlock()
	all, err := s.load(ctx, run)
	if err != nil {
		return nil, err
	}
	var doubted, others []*Item
	for _, item := range all.items {
		if item.State == InDoubt {
			doubted = append(doubted, item)
		} else if item.State == Failed || item.State == Applied && options.All {
			others = append(others, item)
		}
	}
	var unread error
	err = s.readEach(ctx, all.definition, append(doubted, others...), func(at *site, item *Item) (problem, err error) {
		was := *item
		problem = at.settle(ctx, item)
		switch {
		case problem != nil && was.State == InDoubt && options.GiveUp && ctx.Err() == nil:
			item.State, item.Problem = Failed, "given up, and it may have been applied: "+problem.Error()
		case problem != nil:
			unread = cmp.Or(unread, fmt.Errorf("item %q: %w", item.ID, problem))
			return problem, ctx.Err()
		case item.State == was.State && was.Problem != "":
			item.Problem = was.Problem
		}
		return nil, s.update(ctx, run, func(l *ledger) error { return l.settle(all.definition, item) })
	})
	status, statusErr := s.Status(context.WithoutCancel(ctx), run)
	return status, cmp.Or(err, unread, statusErr)
}

// settle rereads an item that has had its write. One that cannot be read keeps its state.
func (s *site) settle(ctx context.Context, item *Item) error {
	fresh, err := s.read(ctx, item)
	switch gone := errors.Is(err, errGone); {
	case gone && s.Verdicts[item.Verdict].ExpectGone:
		item.State, item.Problem = Applied, ""
	case gone:
		item.State, item.Problem = Failed, err.Error()
	case err != nil:
		item.Problem = "it could not be reread: " + err.Error()
		return err
	default:
		item.State, item.Problem = Applied, s.unmet(item, fresh)
		if item.Problem != "" {
			item.State = Failed
		}
	}
	return nil
}

// unmet says how a page differs from what the item's verdict expects, if it does.
func (d *Definition) unmet(item *Item, fresh *reading) string {
	v := d.Verdicts[item.Verdict]
	if v.ExpectGone {
		return "its page is still there"
	}
	for _, field := range sortedKeys(v.Expect) {
		got, want := fresh.values[field], goal.Expand(v.Expect[field], item.slots())
		if got == "" || !strings.EqualFold(page.Line(got), page.Line(want)) {
			return fmt.Sprintf("%s reads %.80q, not %.80q", field, got, want)
		}
	}
	return ""
}

// settle stores an item's state, and lifts the doubt if it was about this item.
func (l *ledger) settle(d *Definition, item *Item) error {
	var was Item
	if err := l.get(itemKey(l.ID, item.Number), &was); err != nil {
		return err
	}
	if was.State == InDoubt && item.State != InDoubt {
		if err := l.changeShared(d, func(s *shared) { s.DoubtIn = "" }); err != nil {
			return err
		}
	}
	event := string(item.State)
	if item.State == Waiting {
		event = "unread"
	}
	return l.record(item, event, item.Problem)
}
