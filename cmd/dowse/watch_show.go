package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// A watch shows so many rows of a list or lines of a text, and so much of one value.
const rowsShown, valueRunes = 5, 200

func (f *watchFlags) formatOr(format output.Format) output.Format {
	if f.json {
		return output.JSON
	}
	return format
}

func (f *watchFlags) newList() *cobra.Command {
	format, query := output.Table, api.WatchQuery{}
	cmd := &cobra.Command{
		Use: "list [WORD...]", Aliases: []string{"ls"}, Short: "List the watches with their health and values",
		Long:    "List all watches, or those whose name, URL or values hold the words.",
		Example: "  dowse watch list --health failing\n  dowse watch list kettle --sort changed --format jsonl",
		RunE: f.offline(func(cmd *cobra.Command, s *api.Service, words []string) error {
			query.Search = strings.Join(words, " ")
			return listWatches(cmd, s, query, f.formatOr(format))
		}),
	}
	cmd.Flags().StringVar((*string)(&query.Health), "health", "", "list only those of this `health`, such as failing")
	cmd.Flags().StringVar(&query.Sort, "sort", "", "the `order`: name, health, changed or checked (default name)")
	addFormatFlag(cmd, &format)
	return cmd
}

func listWatches(cmd *cobra.Command, s *api.Service, query api.WatchQuery, format output.Format) (err error) {
	out := output.New(cmd.OutOrStdout(), format, []string{"name", "health", "schedule", "checked", "values", "url"})
	var names []string
	totals := map[watch.Health]int{}
	write := func(w *watch.Watch) error {
		totals[w.Health]++
		return out.Write(w, []string{w.Name, healthOf(w), w.Timing(), localTime(w.Checked), w.Standing(), w.URL})
	}
	if query == (api.WatchQuery{}) {
		err = s.Watches.List(cmd.Context(), "", write)
	} else {
		names, _, err = s.FindWatches(cmd.Context(), query)
	}
	err = errors.Join(err, s.VisitWatches(cmd.Context(), names, write), out.Close())
	if err == nil && format == output.Table && len(totals) > 0 {
		cmd.PrintErrln(watch.Tally(totals))
	}
	return err
}

// healthOf adds what a watch's health does not say.
func healthOf(w *watch.Watch) string {
	health := string(w.Health)
	if len(w.Undelivered) > 0 && w.Health != watch.Stuck {
		health += ", alerts stuck"
	}
	if w.SoldOut {
		health += ", sold out"
	}
	if overdue(w) {
		health += ", overdue"
	}
	return health
}

func (f *watchFlags) newHistory() *cobra.Command {
	format := output.Table
	cmd := &cobra.Command{
		Use: "history NAME", Short: "Print every change and failure of a watch",
		Example: "  dowse watch history kettle --format csv > kettle.csv", Args: cobra.ExactArgs(1),
		RunE: f.managing(func(cmd *cobra.Command, s *watch.Service, names []string) error {
			return s.Export(cmd.Context(), names[0], cmd.OutOrStdout(), f.formatOr(format))
		}),
	}
	addFormatFlag(cmd, &format)
	return cmd
}

func (f *watchFlags) newShow() *cobra.Command {
	return &cobra.Command{
		Use: "show NAME", Short: "Show a watch with its values and selectors",
		Example: "  dowse watch show kettle --json", Args: cobra.ExactArgs(1),
		RunE: f.managing(func(cmd *cobra.Command, s *watch.Service, names []string) error {
			w, err := s.Get(cmd.Context(), names[0])
			if err != nil {
				return err
			}
			return f.printWatch(cmd.OutOrStdout(), w)
		}),
	}
}

func overdue(w *watch.Watch) bool { return !w.Due.IsZero() && time.Since(w.Due) > time.Minute }

func localTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Local().Format(time.DateTime)
}

func (f *watchFlags) printOutcome(out io.Writer, outcome watch.Outcome) error {
	if f.json {
		return printJSON(out, outcome)
	}
	err := f.printWatch(out, outcome.Watch)
	for _, alert := range outcome.Alerts {
		fmt.Fprintf(out, "\nAlert: %s\n%s\n", alert.Event, alert.Text)
	}
	return err
}

func (f *watchFlags) printWatch(out io.Writer, w *watch.Watch) error {
	if f.json {
		return printJSON(out, w)
	}
	table := newTable(out)
	line := func(label, text string) {
		if text != "" {
			fmt.Fprintf(table, "%s\t%s\n", output.Printable(label), output.Printable(text))
		}
	}
	next := localTime(w.Due)
	if overdue(w) {
		next += " (overdue: is dowse serve running?)"
	}
	line("watch", w.Name)
	line("url", w.URL)
	if w.Browse != nil {
		line("goal", w.Browse.Goal)
	}
	printAccess(w.Access, line)
	line("health", healthOf(w))
	line("problem", w.Problem)
	for _, warning := range w.Warnings {
		line("warning", warning)
	}
	line("schedule", w.Timing())
	line("checked", localTime(w.Checked))
	line("next", next)
	line("when", cmp.Or(strings.Join(w.When, "; or "), "any change"))
	line("ignore", strings.Join(w.Ignore, "; "))
	line("notify", cmp.Or(strings.Join(w.Notify, ", "), "nobody"))
	for _, target := range slices.Sorted(maps.Keys(w.Undelivered)) {
		line("alerts stuck", w.Undelivered[target])
	}
	if w.Last != nil {
		fmt.Fprintln(table)
		printValues(w, line)
		line("last change", w.LastChange)
	}
	return table.Flush()
}

func printAccess(a watch.Access, line func(label, text string)) {
	line("headers", strings.Join(slices.Sorted(maps.Keys(a.Headers)), ", "))
	line("cookies", strings.Join(slices.Sorted(maps.Keys(a.Cookies)), ", "))
	line("proxy", a.Proxy)
	line("profile", a.Profile)
}

func printValues(w *watch.Watch, line func(label, text string)) {
	shape := w.Shape()
	var rows []string
	switch {
	case w.Text:
		line(w.Standing(), cmp.Or(w.Selector, "the main content"))
		rows = strings.Split(shape.Fields[0].Text(w.Last.Typed), "\n")
	case shape.List:
		line(w.Standing(), w.Recipe.Row)
		for _, row := range w.Last.Rows[:min(len(w.Last.Rows), rowsShown)] {
			rows = append(rows, watch.Describe(shape, row))
		}
	default:
		for i, field := range shape.Fields {
			line(field.Name, describeValue(w, &w.Recipe.Fields[i], field.Text(w.Last.Typed)))
		}
	}
	for i, row := range rows[:min(len(rows), rowsShown)] {
		line(fmt.Sprint(i+1), clip.Text(row, 2*valueRunes))
	}
}

func describeValue(w *watch.Watch, field *read.Field, text string) string {
	value := cmp.Or(clip.Text(text, valueRunes), "missing")
	if slices.Contains(w.Stale, field.Name) {
		value += " (last known; not read at the last check)"
	} else if field.Confidence > 0 && !field.Absent {
		value += fmt.Sprintf(" (%.0f%% sure)", 100*field.Confidence)
	}
	if field.Selector != "" {
		value += " at " + field.Selector
	}
	if healed := w.Healed[field.Name]; !healed.IsZero() {
		value += ", healed " + localTime(healed)
	}
	return value
}
