package watch

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/rules"
)

const (
	// checkTimeout is a last resort: loaders have timeouts of their own, and waiting for a paced host is no failure.
	checkTimeout = time.Hour
	// seekAgainAfter is how often a field that was never found is looked for on a page that does not change.
	seekAgainAfter = day
)

// A sighting is what one look at a page gave.
type sighting struct {
	at      time.Time
	result  *read.Result
	reading rules.Reading
	// recipe is set when one was found or mended, and sought when absent fields were looked for.
	recipe *read.Recipe
	sought bool
}

// look reads the page of a watch. Whatever goes wrong is in the result.
func (s *Service) look(ctx context.Context, w *Watch) (seen sighting) {
	tooSlow := fmt.Errorf("the check took over %s", Duration(checkTimeout))
	ctx, cancel := context.WithTimeoutCause(ctx, checkTimeout, tooSlow)
	defer cancel()
	seen.at = now()
	defer func() {
		// One page must not end the checks of all others.
		if cause := recover(); cause != nil {
			err := fmt.Errorf("dowse failed on this page: %v; please report it", cause)
			seen = sighting{at: seen.at, result: failure(err)}
		}
		seen.result.Source = w.shownURL()
		seen.result.Error = page.Masked(seen.result.Error)
		s.stats.add(func(stats *Stats) { stats.Decisions += int64(seen.result.Usage.Decisions) })
	}()
	reader, walk := *s.config.Reader, &taskLoader{service: s, task: w.Browse}
	if w.Browse != nil {
		reader.Loader = walk
	}
	if w.served() && w.Failures >= failingAfter {
		// A hosted model has already been paid to say that the field is gone.
		reader.Hosted, reader.AlwaysHosted = nil, false
	}
	if err := seen.take(ctx, &reader, w); err != nil {
		seen = sighting{at: seen.at, result: failure(err)}
	}
	seen.result.Usage.Add(walk.usage)
	return seen
}

func failure(err error) *read.Result {
	empty := read.Record{
		Values: map[string]any{}, Typed: map[string]any{}, Missing: []string{}, Reasons: map[string]read.Reason{},
	}
	return &read.Result{Status: page.Error, Error: err.Error(), Record: empty}
}

func (seen *sighting) take(ctx context.Context, reader *read.Reader, w *Watch) (err error) {
	switch {
	case w.Recipe != nil:
		err = w.Recipe.Prepare()
		if err == nil {
			seen.result, err = reader.ExtractAt(ctx, w.Recipe, optionsFor(w), w.URL)
		}
		if err == nil && w.Items && seen.result.Status == page.OK && len(seen.result.Rows) == 0 {
			seen.findListAgain(ctx, reader, w)
		}
	case w.Items:
		seen.result, err = findList(ctx, reader, w)
	default:
		seen.result, err = reader.ReadAt(ctx, w.Want, optionsFor(w), w.URL)
		seen.sought = true
	}
	if err != nil {
		return err
	}
	seen.reading, err = readingOf(seen.result)
	if err == nil && seen.worthSeeking(w) {
		reader.SeekAbsent(ctx, w.Recipe, optionsFor(w), w.URL, seen.result)
		seen.sought = true
		seen.reading, err = readingOf(seen.result)
	}
	seen.recipe = seen.result.Recipe
	return err
}

func optionsFor(w *Watch) read.Options {
	// A field that stays away, as the price of a sold-out product does, is looked for in the browser
	// only after 1, 2, 4, 8 and so on failures.
	restsBrowser := w.served() && bits.OnesCount(uint(w.Failures)) > 1
	return read.Options{Learn: true, AsServed: restsBrowser, AnyAddress: w.Browse != nil}
}

// findList finds a page's main list and reads it with its recipe, as every later check will.
func findList(ctx context.Context, reader *read.Reader, w *Watch) (*read.Result, error) {
	list, err := items.NewWalker(reader.Loader).At(ctx, w.URL, items.Options{})
	if err != nil {
		return nil, err
	} else if list.Recipe == nil {
		return nil, errors.New("the page has no main list; describe the fields instead")
	}
	result, err := reader.ExtractAt(ctx, list.Recipe, optionsFor(w), w.URL)
	result.Recipe, result.Healed = cmp.Or(result.Recipe, list.Recipe), nil
	return result, err
}

// findListAgain heals a list, if the page's main list has a row of the one that was lost.
// Without that proof it may be the suggestions under "no results".
func (seen *sighting) findListAgain(ctx context.Context, reader *read.Reader, w *Watch) {
	found, err := findList(ctx, reader, w)
	if err != nil || w.Last == nil {
		return
	}
	reading, err := readingOf(found)
	identity, _ := w.Shape().Identity()
	known := map[string]bool{}
	for _, row := range w.Last.Rows {
		known[types.Untracked(identity.Text(row))] = true
	}
	if err == nil && slices.ContainsFunc(reading.Rows, func(row rules.Values) bool {
		return identity.Text(row) != "" && known[types.Untracked(identity.Text(row))]
	}) {
		for _, f := range found.Recipe.Fields {
			found.Healed = append(found.Healed, f.Name)
		}
		seen.result = found
	}
}

// worthSeeking reports whether to look again for fields that were never found,
// such as the price of a product that was sold out.
func (seen *sighting) worthSeeking(w *Watch) bool {
	if w.Recipe == nil || w.Last == nil || w.Recipe.Row != "" || seen.result.Status != page.OK ||
		!slices.ContainsFunc(w.Recipe.Fields, func(f read.Field) bool { return f.Absent }) {
		return false
	}
	since := seen.at.Sub(w.Memory.Sought)
	// The pause grows, or else a page with a visitor counter would be searched at every check.
	rest := time.Duration(1<<min(w.Memory.Seeks/2, 16)-1) * time.Minute
	return since > seekAgainAfter || since >= rest && len(w.Shape().Compare(*w.Last, seen.reading)) > 0
}

func readingOf(result *read.Result) (reading rules.Reading, err error) {
	size := 0
	encode := func(typed map[string]any) rules.Values {
		values := make(rules.Values, len(typed))
		for name, value := range typed {
			values[name], _ = json.Marshal(value) // typed values always encode
			size += len(name) + len(values[name])
		}
		return values
	}
	reading.Typed = encode(result.Typed)
	for _, row := range result.Rows {
		reading.Rows = append(reading.Rows, encode(row.Typed))
	}
	if size > MaxReadingBytes {
		return rules.Reading{}, fmt.Errorf("the values take %d KB, over the limit of %d KB; watch fewer fields or rows",
			size>>10, MaxReadingBytes>>10)
	}
	return reading, nil
}

// problem says why a sighting is not a whole reading, or "".
// lost are the missing fields that the recipe has a rule for.
func (seen *sighting) problem(recipe *read.Recipe) (problem string, lost []string) {
	result := seen.result
	if result.Status != page.OK {
		return cmp.Or(result.Error, result.Status.Advice()), nil
	}
	var reasons []string
	for _, f := range recipe.Fields {
		if !f.Absent && slices.Contains(result.Missing, f.Name) {
			lost = append(lost, f.Name)
			reasons = append(reasons, fmt.Sprintf("%s is %s", f.Name, result.Reasons[f.Name]))
		}
	}
	if len(lost) == 0 && seen.empty() {
		return "none of the fields is on the page; try other words for them with dowse read --explain", nil
	}
	return strings.Join(reasons, ", "), lost
}

func (seen *sighting) empty() bool {
	return len(seen.reading.Typed) == 0 && len(seen.reading.Rows) == 0
}
