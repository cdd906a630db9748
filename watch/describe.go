package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/diff"
	"github.com/dowse/dowse/watch/internal/rules"
)

const (
	// An alert's text tells so many rows or passages, and its diff holds so many.
	mostTold, mostPassages = 10, 50
	mostWholeBytes         = 80
	mostValueRunes         = 200
)

// describe puts an alert in words.
func (w *Watch) describe(alert *Alert) string {
	shape := w.Shape()
	now := w.Summary()
	switch alert.Event {
	case EventFailing:
		return fmt.Sprintf("The last %d checks failed: %s", w.Failures, output.Printable(w.Problem))
	case EventRecovered:
		return "The page can be read again.\n" + now
	case EventHealed:
		return fmt.Sprintf("The page's layout changed, and %s was found again.\n%s",
			output.Printable(strings.Join(alert.Changed, ", ")), now)
	}
	var lines []string
	for _, row := range alert.Rows[:min(len(alert.Rows), mostTold)] {
		lines = append(lines, describeRow(shape, row))
	}
	if more := len(alert.Rows) - mostTold; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if !shape.List {
		lines = describeFields(shape, rules.Change{Before: alert.Before, After: alert.After, Fields: alert.Changed})
	}
	if len(alert.Rules) > 0 {
		lines = append(lines, "Rule: "+strings.Join(alert.Rules, "; "))
	}
	return strings.Join(lines, "\n")
}

func (w *Watch) lastOrNone() *rules.Reading {
	if w.Last == nil {
		return &rules.Reading{}
	}
	return w.Last
}

func fateOf(row rules.Change) string {
	switch {
	case row.Before == nil:
		return "New"
	case row.After == nil:
		return "Gone"
	}
	return "Changed"
}

func describeRow(shape rules.Shape, row rules.Change) string {
	if row.After == nil {
		return fateOf(row) + ": " + Describe(shape, row.Before)
	}
	return fateOf(row) + ": " + strings.Join(describeFields(shape, row), ", ")
}

// describeFields names each value, and for one that changed what it was. A running text is only told by its changes.
func describeFields(shape rules.Shape, change rules.Change) (parts []string) {
	for _, f := range shape.Fields {
		switch {
		case change.After[f.Name] == nil:
		case slices.Contains(change.Fields, f.Name):
			parts = append(parts, describeChange(f, change)...)
		case f.Prose:
			parts = append(parts, counted(len(strings.Fields(f.Text(change.After))), "word"))
		default:
			parts = append(parts, brief(f.Name)+": "+brief(f.Text(change.After)))
		}
	}
	return parts
}

// describeChanged is describeFields for the fields that changed.
func describeChanged(shape rules.Shape, change rules.Change) []string {
	shape.Fields = slices.DeleteFunc(slices.Clone(shape.Fields), func(f rules.Field) bool {
		return !slices.Contains(change.Fields, f.Name)
	})
	return describeFields(shape, change)
}

func describeChange(f rules.Field, change rules.Change) (parts []string) {
	label, passages := brief(f.Name)+": ", passagesIn(f, change)
	if len(passages) == 0 {
		return []string{label + brief(f.Text(change.Before)) + " → " + brief(f.Text(change.After))}
	}
	if f.Prose {
		label = ""
	}
	for _, passage := range passages[:min(len(passages), mostTold)] {
		parts = append(parts, label+page.Masked(output.Printable(passage.String())))
	}
	if more := len(passages) - mostTold; more > 0 {
		parts = append(parts, fmt.Sprintf("and %d more", more))
	}
	return parts
}

// passagesIn returns the changed words of a field, unless its values are short enough to be shown whole.
func passagesIn(f rules.Field, change rules.Change) []diff.Passage {
	if lines := f.Lines(change.After); lines != nil && (f.Many || f.Inner == nil) {
		return diff.RowPassages(f.Name, f.Lines(change.Before), lines)
	}
	before, after := f.Text(change.Before), f.Text(change.After)
	if !f.Prose && (f.Kind == types.URL || max(len(before), len(after)) <= mostWholeBytes) {
		return nil
	}
	return diff.Passages(f.Name, before, after)
}

func passagesOf(shape rules.Shape, change rules.Change) (passages []diff.Passage) {
	for _, f := range shape.Fields {
		if slices.Contains(change.Fields, f.Name) {
			passages = append(passages, passagesIn(f, change)...)
		}
	}
	return passages[:min(len(passages), mostPassages)]
}

// countRows puts the changes of a list in words, such as "2 new, 1 gone".
func countRows(changes []rules.Change) string {
	counts := map[string]int{}
	for _, row := range changes {
		counts[fateOf(row)]++
	}
	var parts []string
	for _, fate := range []string{"New", "Changed", "Gone"} {
		if counts[fate] > 0 {
			parts = append(parts, fmt.Sprint(counts[fate], " ", strings.ToLower(fate)))
		}
	}
	return strings.Join(parts, ", ")
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// brief keeps page text to a part of one line, so that it cannot pass for a line of the alert's own.
func brief(text string) string {
	return clip.Text(page.Masked(output.Printable(text)), mostValueRunes)
}

// Describe puts values on one line, such as "price: 89.00 EUR, available: true".
func Describe(shape rules.Shape, values rules.Values) string {
	return strings.Join(describeFields(shape, rules.Change{After: values}), ", ")
}

// Summary puts a reading on one line: its values, or for a list "24 rows".
func Summary(shape rules.Shape, reading rules.Reading) string {
	if shape.List && len(reading.Rows) > 0 {
		return counted(len(reading.Rows), "row")
	}
	return Describe(shape, reading.Typed)
}

// Summary puts the last known values on one line.
func (w *Watch) Summary() string { return Summary(w.Shape(), *w.lastOrNone()) }

// Standing is [Watch.Summary] for a watch that a [Service] has returned. It says which values are only the last known.
func (w *Watch) Standing() string {
	shape := w.Shape()
	switch {
	case len(w.Stale) == 0:
		return w.Summary()
	case shape.List || len(w.Stale) == len(w.Last.Typed):
		return "last known: " + w.Summary()
	}
	var parts []string
	for _, f := range shape.Fields {
		part := Describe(rules.Shape{Fields: []rules.Field{f}}, w.Last.Typed)
		if slices.Contains(w.Stale, f.Name) {
			part += " (last known)"
		}
		if part != "" {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

// Timing puts the schedule in words.
func (p *Plan) Timing() string {
	if p.Cron != "" {
		return p.Cron + " " + cmp.Or(p.Zone, "UTC")
	}
	return "every " + p.Every.String()
}

// Tally puts counts by health in words, the gravest first, such as "1 failing, 299 ok".
func Tally(totals map[Health]int) string {
	var parts []string
	for _, health := range Healths() {
		if totals[health] > 0 {
			parts = append(parts, fmt.Sprint(totals[health], " ", health))
		}
	}
	return strings.Join(parts, ", ")
}
