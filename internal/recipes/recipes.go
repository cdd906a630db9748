// Package recipes lists and edits the recipes that a [read.Reader] has stored.
package recipes

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/read"
)

// Errors that are the caller's to correct.
var (
	ErrNotFound  = errors.New(`no such recipe; "dowse recipes" lists them`)
	ErrNoEarlier = errors.New("the recipe has never been replaced, so there is nothing to go back to")
)

// A Store is a [read.Store] that can also be listed.
type Store interface {
	read.Store
	Delete(ctx context.Context, key string) error
	Scan(ctx context.Context, prefix string, visit func(key string, value []byte) error) error
}

// A Shelf is the recipes in a store.
type Shelf struct{ Store Store }

// An Entry is one stored recipe.
type Entry struct {
	ID      string       `json:"id"`
	Site    string       `json:"site"`
	Found   time.Time    `json:"found"`
	Recipe  *read.Recipe `json:"recipe"`
	Earlier *read.Recipe `json:"earlier,omitempty"`
}

func siteOf(key string) string {
	site, _, _ := strings.Cut(strings.TrimPrefix(key, read.KeyPrefix), "/")
	return site
}

func (s Shelf) scan(ctx context.Context, visit func(key string, stored *read.Stored)) error {
	return s.Store.Scan(ctx, read.KeyPrefix, func(key string, value []byte) error {
		stored, err := read.DecodeStored(value)
		if err == nil {
			visit(key, stored)
		}
		return err
	})
}

// List returns the recipes with the given id or site, or all of them for "".
func (s Shelf) List(ctx context.Context, which string) ([]Entry, error) {
	entries := []Entry{}
	err := s.scan(ctx, func(key string, stored *read.Stored) {
		for _, t := range stored.Templates {
			if which == "" || which == t.ID || which == siteOf(key) {
				entries = append(entries, Entry{
					ID: t.ID, Site: siteOf(key), Found: t.Found, Recipe: t.Recipe, Earlier: t.Earlier,
				})
			}
		}
	})
	return entries, err
}

// Get returns the recipe with the given id.
func (s Shelf) Get(ctx context.Context, id string) (Entry, error) {
	entries, err := s.List(ctx, id)
	if err != nil {
		return Entry{}, err
	}
	if len(entries) != 1 {
		return Entry{}, fmt.Errorf("%q: %w", id, ErrNotFound)
	}
	return entries[0], nil
}

// Forget removes the recipes with the given id or site, and says how many there were.
func (s Shelf) Forget(ctx context.Context, which string) (int, error) {
	return s.edit(ctx, which, func(t *read.Template) { t.Recipe = nil })
}

// RollBack swaps a recipe with the one that it replaced.
func (s Shelf) RollBack(ctx context.Context, id string) error {
	entry, err := s.Get(ctx, id)
	if err != nil {
		return err
	}
	if entry.Earlier == nil {
		return ErrNoEarlier
	}
	_, err = s.edit(ctx, entry.ID, func(t *read.Template) { t.Recipe, t.Earlier = t.Earlier, t.Recipe })
	return err
}

// edit changes the templates with the given id or site, and drops those left with no recipe.
func (s Shelf) edit(ctx context.Context, which string, change func(*read.Template)) (count int, err error) {
	changed := map[string]*read.Stored{}
	err = s.scan(ctx, func(key string, stored *read.Stored) {
		for i := range stored.Templates {
			if which == stored.Templates[i].ID || which == siteOf(key) {
				change(&stored.Templates[i])
				changed[key], count = stored, count+1
			}
		}
	})
	if err == nil && count == 0 {
		err = fmt.Errorf("%q: %w", which, ErrNotFound)
	}
	for key, stored := range changed {
		err = errors.Join(err, s.save(ctx, key, stored))
	}
	return count, err
}

func (s Shelf) save(ctx context.Context, key string, stored *read.Stored) error {
	stored.Templates = slices.DeleteFunc(stored.Templates, func(t read.Template) bool { return t.Recipe == nil })
	if len(stored.Templates) == 0 {
		return s.Store.Delete(ctx, key)
	}
	data, err := json.Marshal(stored)
	if err != nil {
		return err
	}
	return s.Store.Put(ctx, key, data)
}
