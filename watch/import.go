package watch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"github.com/dowse/dowse/internal/clip"
	"golang.org/x/sync/errgroup"
)

const importsAtOnce = 16

// An ImportStatus says what became of one address of an import.
type ImportStatus string

// The statuses.
const (
	ImportAdded  ImportStatus = "added"
	ImportKnown  ImportStatus = "exists"
	ImportFailed ImportStatus = "failed"
)

// Imported reports on one address.
type Imported struct {
	Name   string       `json:"name"`
	URL    string       `json:"url"`
	Status ImportStatus `json:"status"`
	Found  string       `json:"found,omitempty"`
	Error  string       `json:"error,omitempty"`
}

// Import adds a watch like pattern for each address, and reports on each, in
// order. A name is the pattern's, then words of the address, so importing again
// adds only what is missing. A page that fails does not stop the others.
func (s *Service) Import(
	ctx context.Context, pattern Spec, addresses []string, options AddOptions, report func(Imported) error,
) error {
	if err := s.admitPattern(ctx, &pattern); err != nil {
		return err
	}
	rows, reported := make([]*Imported, len(addresses)), 0
	var mu sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(importsAtOnce)
	for i := 0; i < len(addresses) && running.Err() == nil; i++ {
		group.Go(func() (err error) {
			row := s.importOne(running, pattern, addresses[i], options)
			mu.Lock()
			defer mu.Unlock()
			rows[i] = &row
			for ; err == nil && running.Err() == nil && reported < len(rows) &&
				rows[reported] != nil; reported++ {
				err = report(*rows[reported])
			}
			return err
		})
	}
	return errors.Join(group.Wait(), ctx.Err())
}

// admitPattern finds once what would be wrong with every watch, and gives them all one secret.
func (s *Service) admitPattern(ctx context.Context, pattern *Spec) error {
	if pattern.Name != "" {
		if err := checkName(pattern.Name); err != nil {
			return invalid(err)
		}
	}
	if err := pattern.checkSubject(); err != nil {
		return invalid(err)
	}
	return s.admitPlan(ctx, pattern, nil)
}

func (s *Service) importOne(ctx context.Context, spec Spec, address string, options AddOptions) Imported {
	spec.Name, spec.URL = nameFor(spec.Name, address), address
	row := Imported{Name: spec.Name, URL: spec.shownURL(), Status: ImportAdded}
	switch outcome, err := s.Add(ctx, spec, options); {
	case errors.Is(err, ErrExists):
		row.Status = ImportKnown
	case err != nil:
		row.Status, row.Error = ImportFailed, err.Error()
	default:
		row.Found = outcome.Watch.Summary()
	}
	return row
}

func nameFor(prefix, address string) string {
	const mostBytes = 60
	words := prefix
	if u, err := url.Parse(address); err == nil && prefix == "" {
		words = strings.TrimPrefix(u.Hostname(), "www.") + " " + u.Path
	} else if err == nil {
		words += " " + u.Path
	}
	name := strings.Join(strings.FieldsFunc(words, func(r rune) bool { return r == ' ' || !nameRune(r) }), "-")
	name = strings.Trim(clip.Prefix(name, mostBytes), ".-")
	sum := sha256.Sum256([]byte(prefix + " " + address))
	return strings.TrimPrefix(fmt.Sprintf("%s-%.5x", name, sum[:]), "-")
}
