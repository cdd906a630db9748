package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/watch/internal/rules"
)

const (
	mostRowsTold   = 10
	mostValueRunes = 200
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
	for _, row := range alert.Rows[:min(len(alert.Rows), mostRowsTold)] {
		lines = append(lines, describeRow(shape, row))
	}
	if more := len(alert.Rows) - mostRowsTold; more > 0 {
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

func describeRow(shape rules.Shape, row rules.Change) string {
	switch {
	case row.Before == nil:
		return "New: " + Describe(shape, row.After)
	case row.After == nil:
		return "Gone: " + Describe(shape, row.Before)
	}
	return "Changed: " + strings.Join(describeFields(shape, row), ", ")
}

func describeFields(shape rules.Shape, change rules.Change) []string {
	var parts []string
	for _, f := range shape.Fields {
		if change.After[f.Name] == nil {
			continue
		}
		text := brief(f.Text(change.After))
		if slices.Contains(change.Fields, f.Name) {
			text = brief(f.Text(change.Before)) + " → " + text
		}
		parts = append(parts, brief(f.Name)+": "+text)
	}
	return parts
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
		return fmt.Sprintf("%d rows", len(reading.Rows))
	}
	return Describe(shape, reading.Typed)
}

// Summary puts the last known values on one line.
func (w *Watch) Summary() string { return Summary(w.Shape(), *w.lastOrNone()) }

// Timing puts the schedule in words.
func (p *Plan) Timing() string {
	if p.Cron != "" {
		return p.Cron + " " + cmp.Or(p.Zone, "UTC")
	}
	return "every " + p.Every.String()
}
