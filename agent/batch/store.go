package batch

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/page"
)

// The store holds, for each run: its record, its definition, its verdicts as
// one value so that a file of them is taken whole or not at all, its items and
// its audit log. A definition's record holds what its runs share.
const (
	keyPrefix        = "batch/"
	runPrefix        = "batch/run/"
	definitionPrefix = "batch/definition/"
	verdictsPrefix   = "batch/verdicts/"
	itemPrefix       = "batch/item/"
	auditPrefix      = "batch/audit/"
	sharedPrefix     = "batch/shared/"
	counterPrefix    = "batch/counter/"
)

// A Run is one pass over a queue.
type Run struct {
	ID      string    `json:"run"`
	Created time.Time `json:"created"`
	Queue   string    `json:"queue"`
	// Partial says that the queue holds more than was listed.
	Partial bool `json:"partial,omitempty"`
	// Stage is 1 (one item), 2 (three) or 3 (the batch size).
	Stage        int  `json:"stage"`
	ErrorsInARow int  `json:"errors_in_a_row"`
	BreakerOpen  bool `json:"breaker_open"`
}

type runRecord struct {
	Version int `json:"version"`
	Run
	Revision int    `json:"revision"` // of the verdicts
	Events   int    `json:"events"`
	Grant    *grant `json:"grant,omitempty"`
}

// shared is what the runs of one definition have in common.
type shared struct {
	LastWrite time.Time `json:"last_write"`
	DoubtIn   string    `json:"doubt_in,omitempty"` // the run with an item in doubt
}

// An Event is one line of the audit log. It holds no token, header, body or approval.
type Event struct {
	Number   int               `json:"number"`
	Time     time.Time         `json:"time"`
	Event    string            `json:"event"`
	Item     string            `json:"item,omitempty"`
	Verdict  string            `json:"verdict,omitempty"`
	Detail   string            `json:"detail,omitempty"`
	Verdicts map[string]string `json:"verdicts,omitempty"` // those that changed, by item
}

// A ledger is one run within a transaction.
type ledger struct {
	runRecord
	tx    *cache.Tx
	now   time.Time
	vault *vault
}

func (s *Service) newLedger(tx *cache.Tx) *ledger {
	return &ledger{tx: tx, now: s.now(), vault: s.newVault()}
}

func decode(key string, data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("the store's entry %s is damaged: %w", key, err)
	}
	return nil
}

// get leaves into as it is when the key is absent.
func (l *ledger) get(key string, into any) error {
	data, err := l.tx.Get(key)
	if err != nil || data == nil {
		return err
	}
	return l.vault.decode(key, data, into)
}

func (l *ledger) put(key string, value any) error {
	// An entry that was read masked must not be written back: that would overwrite its secret.
	if l.vault.locked[key] {
		return ErrLocked
	}
	data, err := json.Marshal(value)
	if err == nil {
		data, err = l.vault.seal(key, data)
	}
	if err != nil {
		return err
	}
	return l.tx.Put(key, data)
}

func (s *Service) open(tx *cache.Tx, run string) (*ledger, error) {
	l := s.newLedger(tx)
	if isName(run[:min(len(run), 64)]) && len(run) < 100 {
		if err := l.get(runPrefix+run, &l.runRecord); err != nil {
			return nil, err
		}
	}
	switch {
	case l.ID == "":
		return nil, invalid("there is no run %q; batch status lists them, and batch queue starts one", run)
	case l.Version > Version:
		return nil, fmt.Errorf("run %s was %w", run, cache.ErrNewer)
	}
	return l, nil
}

func (s *Service) view(ctx context.Context, run string, look func(*ledger) error) error {
	return s.Store.View(ctx, func(tx *cache.Tx) error {
		l, err := s.open(tx, run)
		if err != nil {
			return err
		}
		return look(l)
	})
}

// update keeps all that change does, with the run's record, or nothing.
func (s *Service) update(ctx context.Context, run string, change func(*ledger) error) error {
	return s.Store.Update(ctx, func(tx *cache.Tx) error {
		l, err := s.open(tx, run)
		if err == nil {
			err = change(l)
		}
		if err != nil {
			return err
		}
		return l.put(runPrefix+run, l.runRecord)
	})
}

// log is the only writer of the audit log, and takes a new key each time.
func (l *ledger) log(event Event) error {
	l.Events++
	event.Number, event.Time, event.Detail = l.Events, l.now, page.Masked(event.Detail)
	return l.put(fmt.Sprintf("%s%s/%09d", auditPrefix, l.ID, l.Events), event)
}

func itemKey(run string, number int) string {
	return fmt.Sprintf("%s%s/%06d", itemPrefix, run, number)
}

func (l *ledger) putItem(item Item) error {
	item.Decision = Decision{}
	return l.put(itemKey(l.ID, item.Number), item)
}

// record stores an item's new state and logs it.
func (l *ledger) record(item *Item, event, detail string) error {
	if err := l.putItem(*item); err != nil {
		return err
	}
	return l.log(Event{Event: event, Item: item.ID, Verdict: item.Verdict, Detail: detail})
}

func (l *ledger) changeShared(d *Definition, change func(*shared)) error {
	var common shared
	if err := l.get(sharedPrefix+d.key(), &common); err != nil {
		return err
	}
	change(&common)
	return l.put(sharedPrefix+d.key(), common)
}

// A snapshot is all of a run at one moment.
type snapshot struct {
	runRecord
	shared
	definition *Definition
	items      []*Item
	locked     bool // a secret of the run could not be decrypted
}

func (l *ledger) snapshot() (*snapshot, error) {
	all := &snapshot{runRecord: l.runRecord, definition: &Definition{}}
	decisions := map[string]Decision{}
	if err := l.get(definitionPrefix+l.ID, all.definition); err != nil {
		return nil, err
	}
	if err := all.definition.check(); err != nil {
		return nil, fmt.Errorf("the definition of run %s: %w", l.ID, err)
	}
	if err := l.get(sharedPrefix+all.definition.key(), &all.shared); err != nil {
		return nil, err
	}
	if err := l.get(verdictsPrefix+l.ID, &decisions); err != nil {
		return nil, err
	}
	err := l.tx.Scan(itemPrefix+l.ID+"/", func(key string, data []byte) error {
		item := &Item{}
		err := l.vault.decode(key, data, item)
		item.Decision, all.items = decisions[item.ID], append(all.items, item)
		return err
	})
	all.locked = len(l.vault.locked) > 0
	return all, err
}

func (s *Service) load(ctx context.Context, run string) (all *snapshot, err error) {
	err = s.view(ctx, run, func(l *ledger) (err error) {
		all, err = l.snapshot()
		return err
	})
	return all, err
}

// Audit visits a run's events in order, from the one after a given number.
func (s *Service) Audit(ctx context.Context, run string, after int, visit func(Event) error) error {
	if err := s.view(ctx, run, func(*ledger) error { return nil }); err != nil {
		return err
	}
	prefix, vault := auditPrefix+run+"/", s.newVault()
	span := cache.Range{Prefix: prefix, After: fmt.Sprintf("%s%09d", prefix, max(after, 0))}
	return s.Store.ScanRange(ctx, span, func(key string, data []byte) error {
		var event Event
		if err := vault.decode(key, data, &event); err != nil {
			return err
		}
		return visit(event)
	})
}
