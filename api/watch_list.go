package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// A WatchList is a stretch of the watches.
type WatchList struct {
	Watches []*watch.Watch `json:"watches"`
	// Next is the name to go on after, if more follow in the order of their names.
	Next string `json:"next,omitempty"`
	// Totals count by health the watches that a search finds, and Matches those of them that are asked for.
	Totals  map[watch.Health]int `json:"totals,omitzero"`
	Matches *int                 `json:"matches,omitempty"`
}

// ListWatches returns up to limit watches whose names sort after the given one.
func (s *Service) ListWatches(ctx context.Context, after string, limit int) (*WatchList, error) {
	limit, err := checkLimit(limit)
	if err != nil {
		return nil, err
	}
	list := &WatchList{Watches: []*watch.Watch{}}
	err = s.Watches.List(ctx, after, func(w *watch.Watch) error {
		if len(list.Watches) == limit {
			list.Next = list.Watches[limit-1].Name
			return errEnough
		}
		list.Watches = append(list.Watches, w)
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return list, nil
}

// A WatchQuery chooses and orders watches.
type WatchQuery struct {
	// Search are words that must each be in a watch's name, URL, values or problem.
	Search string
	Health watch.Health
	// Sort is name, which is the default, health (the gravest first), changed or checked (the latest first).
	Sort string
}

// A listing is what a watch is sorted by.
type listing struct {
	name             string
	health           watch.Health
	changed, checked time.Time
}

var watchOrders = map[string]func(a, b listing) int{
	"name": func(a, b listing) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) },
	"health": func(a, b listing) int {
		return slices.Index(watch.Healths(), a.health) - slices.Index(watch.Healths(), b.health)
	},
	"changed": func(a, b listing) int { return b.changed.Compare(a.changed) },
	"checked": func(a, b listing) int { return b.checked.Compare(a.checked) },
}

// FindWatches looks at every watch, and returns the names of those that are asked for, in order, with the totals.
func (s *Service) FindWatches(
	ctx context.Context, q WatchQuery,
) (names []string, totals map[watch.Health]int, _ error) {
	order := watchOrders[cmp.Or(q.Sort, "name")]
	if order == nil {
		return nil, nil, Invalid("sort %q is not known; choose name, health, changed or checked", q.Sort)
	} else if q.Health != "" && !slices.Contains(watch.Healths(), q.Health) {
		return nil, nil, Invalid("health %q is not known; choose one of %v", q.Health, watch.Healths())
	}
	var found []listing
	words, totals := strings.Fields(strings.ToLower(q.Search)), map[watch.Health]int{}
	err := s.Watches.List(ctx, "", func(w *watch.Watch) error {
		if !mentions(w, words) {
			return nil
		}
		totals[w.Health]++
		if q.Health == "" || q.Health == w.Health {
			found = append(found, listing{w.Name, w.Health, w.Changed, w.Checked})
		}
		return nil
	})
	slices.SortStableFunc(found, order)
	for _, l := range found {
		names = append(names, l.name)
	}
	return names, totals, err
}

func mentions(w *watch.Watch, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := strings.ToLower(strings.Join([]string{w.Name, w.URL, w.Glance, w.Problem}, "\n"))
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// SearchWatches returns up to limit of the watches that [Service.FindWatches] finds, after the first so many.
func (s *Service) SearchWatches(ctx context.Context, q WatchQuery, offset, limit int) (*WatchList, error) {
	limit, err := checkLimit(limit)
	if err != nil {
		return nil, err
	} else if offset < 0 {
		return nil, Invalid("offset cannot be negative; leave it out to begin with the first")
	}
	names, totals, err := s.FindWatches(ctx, q)
	if err != nil {
		return nil, err
	}
	list := &WatchList{Watches: []*watch.Watch{}, Totals: totals, Matches: new(len(names))}
	names = names[min(offset, len(names)):]
	return list, s.VisitWatches(ctx, names[:min(limit, len(names))], func(w *watch.Watch) error {
		list.Watches = append(list.Watches, w)
		return nil
	})
}

// VisitWatches visits those of the named watches that still exist.
func (s *Service) VisitWatches(ctx context.Context, names []string, visit func(*watch.Watch) error) error {
	for _, name := range names {
		w, err := s.Watches.Get(ctx, name)
		if err == nil {
			err = visit(w)
		}
		if err != nil && !errors.Is(err, watch.ErrNotFound) {
			return err
		}
	}
	return nil
}

// Shorten leaves out what makes a list long: the evidence in recipes, and rows and texts, which the summary counts.
func (l *WatchList) Shorten() {
	for _, w := range l.Watches {
		if w.Text || w.Shape().List {
			w.Last = nil
		}
		if w.Recipe == nil {
			continue
		}
		w.Recipe = &read.Recipe{Row: w.Recipe.Row, Fields: outline(w.Recipe.Fields)}
	}
}

func outline(fields []read.Field) (short []read.Field) {
	for _, f := range fields {
		short = append(short, read.Field{Name: f.Name, Type: f.Type, As: f.As, Many: f.Many, Fields: outline(f.Fields)})
	}
	return short
}
