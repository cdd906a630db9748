package watch

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/prose"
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
	// soldOut says that the page lacks its prices for that reason alone.
	soldOut bool
	// prose is what a text watch now remembers, and base its last text with the lines that it no longer ignores.
	prose *prose.Memory
	base  rules.Values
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
		seen.result.Error = w.Scrubbed(page.Masked(seen.result.Error))
		s.stats.add(func(stats *Stats) { stats.Decisions += int64(seen.result.Usage.Decisions) })
	}()
	loader, err := s.loaderFor(ctx, &w.Spec)
	if err != nil {
		return sighting{at: seen.at, result: failure(err)}
	}
	defer loader.line.Close()
	reader := *s.config.Reader
	reader.Loader = loader
	if w.served() && w.Failures >= failingAfter || w.SoldOut {
		// A hosted model has already been paid to say that the field is gone.
		reader.Hosted, reader.AlwaysHosted = nil, false
	}
	if err := seen.take(ctx, &reader, loader, w); err != nil {
		seen = sighting{at: seen.at, result: failure(err)}
	}
	seen.result.Usage.Add(loader.usage)
	if s.config.Recycles && loader.last != nil && w.Browse == nil {
		fetch.Recycle(loader.last.Body)
	}
	return seen
}

func (seen *sighting) take(ctx context.Context, reader *read.Reader, loader *checkLoader, w *Watch) error {
	if w.Text {
		return seen.takeText(ctx, loader, w)
	}
	if err := seen.takeValues(ctx, reader, w); err != nil || seen.result.Status != page.OK {
		return err
	}
	if w.Pages > 0 && len(seen.reading.Rows) > 0 {
		return seen.takeFurtherPages(ctx, reader, loader, w)
	}
	seen.soldOut = seen.isSoldOut(ctx, reader, loader.last, w)
	return nil
}

func emptyResult(status page.Status) *read.Result {
	return &read.Result{Status: status, Record: read.Record{
		Values: map[string]any{}, Typed: map[string]any{}, Missing: []string{}, Reasons: map[string]read.Reason{},
	}}
}

func failure(err error) *read.Result {
	result := emptyResult(page.Error)
	result.Error = err.Error()
	return result
}

func (seen *sighting) takeValues(ctx context.Context, reader *read.Reader, w *Watch) (err error) {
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
	seen.reading, err = w.readingOf(seen.result)
	if err == nil && seen.worthSeeking(w) {
		reader.SeekAbsent(ctx, w.Recipe, optionsFor(w), w.URL, seen.result)
		seen.sought = true
		seen.reading, err = w.readingOf(seen.result)
	}
	seen.recipe = seen.result.Recipe
	return err
}

func optionsFor(w *Watch) read.Options {
	// A field that stays away, as the price of a sold-out product does, is looked for in the browser
	// only after 1, 2, 4, 8 and so on failures, or else at every so many checks.
	const soldOutRest = 16
	restsBrowser := w.served() && bits.OnesCount(uint(w.Failures)) > 1 || w.SoldOut && w.Checks%soldOutRest > 0
	return read.Options{Learn: true, AsServed: restsBrowser, AnyAddress: w.Browse != nil}
}

// worthSeeking reports whether to look again for fields that were never found,
// such as the price of a product that was sold out.
func (seen *sighting) worthSeeking(w *Watch) bool {
	if w.Recipe == nil || w.Last == nil || w.Recipe.Row != "" || seen.result.Status != page.OK ||
		!slices.ContainsFunc(w.Recipe.Fields, func(f read.Field) bool { return f.Absent && !f.Declined() }) {
		return false
	}
	since := seen.at.Sub(w.Memory.Sought)
	// The pause grows, or else a page with a visitor counter would be searched at every check.
	rest := time.Duration(1<<min(w.Memory.Seeks/2, 16)-1) * time.Minute
	return since > seekAgainAfter || since >= rest && len(w.Shape().Compare(*w.Last, seen.reading)) > 0
}

var errTooLarge = fmt.Errorf("over the limit of %d KB; watch a smaller part of the page", MaxReadingBytes>>10)

// readingOf returns the values of a result as they are stored.
func (w *Watch) readingOf(result *read.Result) (reading rules.Reading, err error) {
	tokens := w.tokens()
	encode := func(typed map[string]any) rules.Values {
		values := make(rules.Values, len(typed))
		for name, value := range typed {
			encoded, _ := json.Marshal(value) // typed values always encode
			values[name] = json.RawMessage(tokens.Replace(string(encoded)))
		}
		return values
	}
	reading.Typed = encode(result.Typed)
	for _, row := range result.Rows {
		reading.Rows = append(reading.Rows, encode(row.Typed))
	}
	if size := sizeOf(reading.Typed) + sizeOf(reading.Rows...); size > MaxReadingBytes {
		return rules.Reading{}, fmt.Errorf("the values take %d KB, %w", size>>10, errTooLarge)
	}
	return reading, nil
}

func sizeOf(records ...rules.Values) (size int) {
	for _, values := range records {
		for name, value := range values {
			size += len(name) + len(value)
		}
	}
	return size
}

// problem says why a sighting is not a whole reading, or "".
// lost are the missing fields that the recipe has a rule for.
func (seen *sighting) problem(recipe *read.Recipe) (problem string, lost []string) {
	result := seen.result
	if result.Status != page.OK {
		return cmp.Or(result.Error, result.Status.Advice()), nil
	}
	if recipe == nil { // a text
		return "", nil
	}
	var reasons []string
	for _, f := range recipe.Fields {
		if !f.Absent && slices.Contains(result.Missing, f.Name) {
			lost = append(lost, f.Name)
			reasons = append(reasons, fmt.Sprintf("%s is %s", f.Name, result.Reasons[f.Name]))
		}
	}
	if seen.soldOut {
		return "", lost
	} else if len(lost) == 0 && seen.empty() {
		return "none of the fields is on the page; describe them in other words", nil
	}
	return strings.Join(reasons, ", "), lost
}

func (seen *sighting) empty() bool {
	return len(seen.reading.Typed) == 0 && len(seen.reading.Rows) == 0
}
