package cache

import (
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"
)

// The limits of one entry. A transaction holds about 1 MB in up to 10,000
// entries; a value over 64 KB counts for nothing towards that.
const (
	MaxKeyBytes   = 16 << 10
	MaxValueBytes = 16 << 20
)

// Callers' keys are stored behind userSpace, between the two sentinels.
const (
	lowSentinel  = "a"
	userSpace    = "k"
	highSentinel = "z"
)

const (
	firstPage, largestPage = 4, 1024
	pageBytes              = 1 << 20
)

// A Tx is a transaction. It sees its own writes, and ends with the function
// that it was given to.
type Tx struct {
	txn      *badger.Txn
	store    *Store
	format   int // of the store, in a view
	writable bool
	writes   []entry
}

// An entry with a nil value is a deletion.
type entry struct {
	key   string
	value []byte
}

func (e entry) applyTo(txn *badger.Txn) error {
	if e.value == nil {
		return txn.Delete([]byte(userSpace + e.key))
	}
	return txn.Set([]byte(userSpace+e.key), e.value)
}

// A Range is the keys that start with Prefix.
type Range struct {
	Prefix string
	// After, if set, is a key that the scan starts just past.
	After string
}

// Get returns nil and no error when key is absent.
func (tx *Tx) Get(key string) (value []byte, err error) {
	err = tx.store.reading(func() error {
		item, err := tx.txn.Get([]byte(userSpace + key))
		if errors.Is(err, badger.ErrKeyNotFound) {
			return nil
		} else if err == nil {
			value, err = valueOf(item)
		}
		return err
	})
	return value, err
}

var errValueLost = errors.New("a .vlog file is missing or has lost a value")

func valueOf(item *badger.Item) ([]byte, error) {
	value, err := item.ValueCopy(nil)
	// Badger gives no bytes and no error for a value that it cannot find in its logs.
	if len(value) == 0 && item.ValueSize() > 0 {
		return nil, errValueLost
	}
	if err == nil && value == nil {
		value = []byte{}
	}
	return value, err
}

// Put sets the value of a key to a copy of value.
func (tx *Tx) Put(key string, value []byte) error {
	return tx.write(entry{key, append([]byte{}, value...)})
}

// Delete removes a key, if it is there.
func (tx *Tx) Delete(key string) error { return tx.write(entry{key: key}) }

func (tx *Tx) write(e entry) error {
	switch {
	case !tx.writable:
		return errors.New("a view of the store cannot write; use Update")
	case e.key == "" || len(e.key) > MaxKeyBytes:
		return fmt.Errorf("a key of the store has 1 to %d bytes, not %d", MaxKeyBytes, len(e.key))
	case len(e.value) > MaxValueBytes:
		return fmt.Errorf("a value of %d bytes is %w", len(e.value), ErrTooLarge)
	}
	err := e.applyTo(tx.txn)
	if errors.Is(err, badger.ErrTxnTooBig) && len(tx.store.batch.writes) > 0 {
		err = tx.store.leaveBatch(tx)
		if err == nil {
			err = e.applyTo(tx.txn)
		}
	}
	if errors.Is(err, badger.ErrTxnTooBig) {
		return fmt.Errorf("%d writes are %w", len(tx.writes)+1, ErrTooLarge)
	} else if err == nil {
		tx.writes = append(tx.writes, e)
	}
	return err
}

// Scan visits the keys that start with prefix, in order. visit may write.
func (tx *Tx) Scan(prefix string, visit func(key string, value []byte) error) error {
	return tx.ScanRange(Range{Prefix: prefix}, visit)
}

// ScanRange visits a range of keys. visit may write.
func (tx *Tx) ScanRange(keys Range, visit func(key string, value []byte) error) error {
	return scan(keys, visit, tx.page)
}

// scan reads in growing pages, so that no iterator is open while visit runs.
func scan(keys Range, visit func(string, []byte) error, page func(Range, int) ([]entry, bool, error)) error {
	for limit := firstPage; ; limit = min(4*limit, largestPage) {
		entries, more, err := page(keys, limit)
		if err != nil {
			return err
		}
		for _, e := range entries {
			if err := visit(e.key, e.value); errors.Is(err, Stop) {
				return nil
			} else if err != nil {
				return err
			}
			keys.After = e.key
		}
		if !more {
			return nil
		}
	}
}

func (tx *Tx) page(keys Range, limit int) (entries []entry, more bool, err error) {
	err = tx.store.reading(func() error {
		entries, more, err = tx.iterate(keys, limit)
		return err
	})
	return entries, more, err
}

func (tx *Tx) iterate(keys Range, limit int) (entries []entry, more bool, err error) {
	prefix := []byte(userSpace + keys.Prefix)
	from := prefix
	if keys.After >= keys.Prefix && keys.After != "" {
		from = []byte(userSpace + keys.After + "\x00") // the first key past it
	}
	it := tx.txn.NewIterator(badger.IteratorOptions{Prefix: prefix})
	defer it.Close()
	it.Seek(from)
	for size := 0; it.ValidForPrefix(prefix); it.Next() {
		if len(entries) == limit || size > pageBytes {
			return entries, true, nil
		}
		value, err := valueOf(it.Item())
		if err != nil {
			return nil, false, err
		}
		entries = append(entries, entry{string(it.Item().Key()[len(userSpace):]), value})
		size += len(value)
	}
	return entries, false, nil
}
