package watch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/internal/clip"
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
	Name     string       `json:"name"`
	URL      string       `json:"url"`
	Status   ImportStatus `json:"status"`
	Found    string       `json:"found,omitempty"`
	Warnings []string     `json:"warnings,omitempty"`
	Error    string       `json:"error,omitempty"`
}

// Import is [Service.ImportRows] for addresses alone.
func (s *Service) Import(
	ctx context.Context, pattern Spec, addresses []string, options AddOptions, report func(Imported) error,
) error {
	rows := make([]Row, len(addresses))
	for i, address := range addresses {
		rows[i] = Row{URL: address, Access: pattern.Access}
	}
	return s.ImportRows(ctx, pattern, rows, options, report)
}

// ImportRows adds a watch like pattern for each row, and reports on each, in order. A name
// is the pattern's, then the row's own or else words of its address, so importing again
// adds only what is missing. A row that fails does not stop the others.
func (s *Service) ImportRows(
	ctx context.Context, pattern Spec, rows []Row, options AddOptions, report func(Imported) error,
) error {
	if err := s.admitPattern(ctx, &pattern); err != nil {
		return err
	}
	names, results, reported := ownNames(pattern.Name, rows), make([]*Imported, len(rows)), 0
	var mu sync.Mutex
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(importsAtOnce)
	for i := 0; i < len(rows) && running.Err() == nil; i++ {
		group.Go(func() (err error) {
			result := s.importOne(running, pattern, rows[i], names[i], options)
			mu.Lock()
			defer mu.Unlock()
			results[i] = &result
			for ; err == nil && running.Err() == nil && reported < len(rows) && results[reported] != nil; reported++ {
				err = report(*results[reported])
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

func (s *Service) importOne(ctx context.Context, pattern Spec, row Row, name string, options AddOptions) Imported {
	spec, err := row.spec(pattern)
	spec.Name = s.importName(ctx, pattern.Name, name, spec)
	var outcome Outcome
	if err == nil {
		outcome, err = s.Add(ctx, spec, options)
	}
	result := Imported{Name: spec.Name, URL: spec.shownURL(), Status: ImportAdded}
	switch {
	case errors.Is(err, ErrExists):
		result.Status = ImportKnown
	case err != nil:
		result.Status, result.Error = ImportFailed, err.Error()
	default:
		result.Found, result.Warnings = outcome.Watch.Summary(), outcome.Watch.Warnings
	}
	return result
}

// importName returns the row's own name, unless an import has named the page by its address or another page has it.
func (s *Service) importName(ctx context.Context, prefix, own string, spec Spec) string {
	byAddress := nameFor(prefix, spec.URL)
	if own == "" {
		return byAddress
	}
	if _, err := s.backend.Load(ctx, byAddress); err == nil {
		return byAddress
	}
	if taken, err := s.backend.Load(ctx, own); err == nil && taken.shownURL() != spec.shownURL() {
		return own + "-" + nameHash(prefix, spec.URL)
	}
	return own
}

// ownNames returns the name that each row gives itself, or "". Where two pages have one, the later gets a hash too.
func ownNames(prefix string, rows []Row) []string {
	const mostBytes = maxNameBytes - len("-0123456789")
	names, owners := make([]string, len(rows)), map[string]string{}
	for i, row := range rows {
		name := nameOf(row.cell(nameColumn), " ", mostBytes)
		if name == "" {
			continue
		}
		name = nameOf(prefix+"-"+name, " ", mostBytes)
		if owner, taken := owners[name]; taken && owner != row.URL {
			name += "-" + nameHash(prefix, row.URL)
		}
		names[i], owners[name] = name, row.URL
	}
	return names
}

func nameFor(prefix, address string) string {
	const mostBytes = 60
	words := prefix
	if u, err := url.Parse(address); err == nil && prefix == "" {
		words = strings.TrimPrefix(u.Hostname(), "www.") + " " + u.Path
	} else if err == nil {
		words += " " + u.Path
	}
	return strings.TrimPrefix(nameOf(words, "-", mostBytes)+"-"+nameHash(prefix, address), "-")
}

// nameOf joins the words of a text that a name may hold.
func nameOf(text, gap string, mostBytes int) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !nameRune(r) })
	return strings.Trim(clip.Prefix(strings.Join(words, gap), mostBytes), " .-")
}

func nameHash(prefix, address string) string {
	sum := sha256.Sum256([]byte(prefix + " " + address))
	return fmt.Sprintf("%.5x", sum[:])
}
