package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/pager"
	"github.com/dowse/dowse/page"
)

// itemsAtOnce keeps a transaction within the store's limit.
const itemsAtOnce = 100

// Queue starts a run: it lists up to limit items, following the queue's pages.
// A limit of 0 means [MaxItems]. The run keeps its own copy of the definition.
func (s *Service) Queue(ctx context.Context, d *Definition, limit int) (*Status, error) {
	if limit < 0 || limit > MaxItems {
		return nil, invalid("a run holds from 1 to %d items; give a limit in that range", MaxItems)
	}
	at, release, err := s.visit(ctx, d)
	if err != nil {
		return nil, err
	}
	defer release()
	list := &listing{site: at, limit: cmp.Or(limit, MaxItems), addresses: map[string]string{}, ids: map[string]string{}}
	if err := list.walk(ctx); err != nil {
		return nil, fmt.Errorf("list the queue: %w", err)
	}
	run, err := s.create(ctx, list)
	if err != nil {
		return nil, err
	}
	return s.Status(ctx, run)
}

type listing struct {
	*site
	limit          int
	items          []Item
	addresses, ids map[string]string // each by the other
	partial        bool
}

// walk ends at a page that adds nothing, so a pager that goes round ends too.
func (l *listing) walk(ctx context.Context) error {
	for address := l.Queue.URL; ; {
		result, source, err := l.extract(ctx, address, l.Queue.Recipe)
		if err != nil {
			return fmt.Errorf("%s: %w", page.Masked(address), err)
		}
		before := len(l.items)
		for i, row := range result.Rows {
			if err := l.add(textsOf(row)); err != nil {
				return fmt.Errorf("%s, row %d: %w", page.Masked(address), i+1, err)
			}
		}
		p, err := source.Parse()
		if err != nil || len(l.items) == before {
			return err
		}
		next := pager.Next(p)
		if !l.isOwn(next) || len(l.items) == l.limit {
			l.partial = l.partial || next != nil || l.offersMore(p)
			return nil
		}
		address = next.String()
	}
}

// offersMore reports whether a button follows the rows. It is not pressed, since a press could do anything.
func (l *listing) offersMore(p *page.Page) bool {
	row, err := page.Compile(l.Queue.Recipe.Row)
	if err != nil {
		return false
	}
	rows := row.All(p.Root)
	return len(rows) > 0 && p.Element(rows[len(rows)-1]) != nil && pager.More(p, p.Element(rows[len(rows)-1])) != nil
}

func (l *listing) add(row map[string]string) (err error) {
	item := Item{Number: len(l.items) + 1, ID: row["id"], State: Listed, Values: map[string]string{}}
	if slot, whole := wholeSlot(l.Item.URL); whole && row[slot] != "" {
		item.URL, err = l.resolve(row[slot])
	} else {
		item.URL, err = l.address(l.Item.URL, func(slot string) string { return row[slot] })
	}
	switch known, other := l.addresses[item.ID], l.ids[item.URL]; {
	case item.ID == "" || len(item.ID)+len(item.URL) > 4000:
		return errors.New("it has no id, or one that is far too long; check queue.recipe")
	case err != nil:
		return fmt.Errorf("item %q: %w; check item.url", item.ID, err)
	case isCommand(item.URL):
		return fmt.Errorf("item %q: %w", item.ID, errCommand)
	case known == item.URL: // the queue moved while its pages were turned
	case known != "" || other != "":
		return fmt.Errorf("item %q shares its id or its address with another; check queue.recipe", item.ID)
	case len(l.items) == l.limit:
		l.partial = true
	default:
		l.items, l.addresses[item.ID], l.ids[item.URL] = append(l.items, item), item.URL, item.ID
	}
	return nil
}

// create writes the run's record last, so that a run is whole or absent.
func (s *Service) create(ctx context.Context, list *listing) (id string, err error) {
	l := s.newLedger(nil)
	within := func(change func() error) {
		if err == nil {
			err = s.Store.Update(ctx, func(tx *cache.Tx) error { l.tx = tx; return change() })
		}
	}
	within(func() error {
		var count int
		if err := l.get(counterPrefix+list.Name, &count); err != nil {
			return err
		}
		l.Version, l.Run = Version, Run{ID: fmt.Sprintf("%s-%d", list.Name, count+1), Created: l.now, Stage: 1}
		l.Queue, l.Partial = page.Masked(list.Queue.URL), list.partial
		return cmp.Or(l.put(counterPrefix+list.Name, count+1), l.put(definitionPrefix+l.ID, list.Definition))
	})
	for items := range slices.Chunk(list.items, itemsAtOnce) {
		within(func() (err error) {
			for _, item := range items {
				err = cmp.Or(err, l.putItem(item))
			}
			return err
		})
	}
	within(func() error {
		if err := l.log(Event{Event: "queued", Detail: fmt.Sprintf("%d items", len(list.items))}); err != nil {
			return err
		}
		return l.put(runPrefix+l.ID, l.runRecord)
	})
	return l.ID, err
}

// A Sheet is what the reviewer works from.
type Sheet struct {
	Definition *Definition
	Items      []*Item
}

// Harvest reads the unread ones among limit items after the first offset, and
// returns those items. A limit of 0 means all. An item is read once, so what was
// reviewed cannot shift. One that cannot be read stays [Listed], with its
// problem. A Sheet may come with an error, and holds what was read till then.
func (s *Service) Harvest(ctx context.Context, run string, offset, limit int) (*Sheet, error) {
	all, err := s.load(ctx, run)
	if err != nil {
		return nil, err
	}
	if offset < 0 || limit < 0 {
		return nil, invalid("an offset or a limit cannot be negative")
	}
	items := all.items[min(offset, len(all.items)):]
	sheet := &Sheet{all.definition, items[:min(cmp.Or(limit, MaxItems), len(items))]}
	// Items that could not be read before come last, so that they hold up no others.
	var fresh, tried []*Item
	for _, item := range sheet.Items {
		if item.State == Listed && item.Problem == "" {
			fresh = append(fresh, item)
		} else if item.State == Listed {
			tried = append(tried, item)
		}
	}
	harvest := func(at *site, item *Item) (problem, err error) { return s.harvest(ctx, at, run, item) }
	return sheet, s.readEach(ctx, all.definition, append(fresh, tried...), harvest)
}

// readEach goes on after an item's problem, unless too many come in a row.
func (s *Service) readEach(
	ctx context.Context, d *Definition, items []*Item, read func(*site, *Item) (problem, err error),
) error {
	if len(items) == 0 {
		return nil
	}
	at, release, err := s.visit(ctx, d)
	if err != nil {
		return err
	}
	defer release()
	inARow := 0
	for _, item := range items {
		problem, err := read(at, item)
		if err != nil {
			return err
		}
		s.report(item)
		inARow++
		if problem == nil {
			inARow = 0
		} else if errors.Is(problem, errSignedOut) || inARow >= d.Limits.ErrorsInARow {
			return fmt.Errorf("stopped at item %q, with %d unread in a row: %w", item.ID, inARow, problem)
		}
	}
	return nil
}

func (s *Service) harvest(ctx context.Context, at *site, run string, item *Item) (problem, err error) {
	r, problem := at.read(ctx, item)
	if problem == nil {
		problem = at.lacks(r)
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	err = s.update(ctx, run, func(l *ledger) error {
		// Another process may have read it meanwhile, and a reviewer seen that.
		if err := l.get(itemKey(run, item.Number), item); err != nil || item.State != Listed {
			return err
		}
		switch {
		case errors.Is(problem, errGone):
			item.State, item.Problem, problem = Skipped, problem.Error(), nil
			return l.record(item, string(Skipped), item.Problem)
		case problem != nil:
			item.Problem = problem.Error()
			return l.record(item, "unread", item.Problem)
		}
		item.State, item.Problem, item.Values = Waiting, "", r.values
		item.Seen = digest(item.ID, at.steady(r.values))
		return l.record(item, "harvested", item.Seen)
	})
	return problem, err
}

// steady returns the values whose change would make the item another one.
func (d *Definition) steady(values map[string]string) map[string]string {
	kept := map[string]string{}
	for name, value := range values {
		if !slices.Contains(d.Item.Volatile, name) {
			kept[name] = value
		}
	}
	return kept
}
