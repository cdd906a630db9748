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

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/watch"
)

// rowsShown is how many rows of a list a watch shows in words.
const rowsShown = 5

func (f *watchFlags) formatOr(format output.Format) output.Format {
	if f.json {
		return output.JSON
	}
	return format
}

func (f *watchFlags) newList() *cobra.Command {
	format := output.Table
	cmd := &cobra.Command{
		Use: "list", Aliases: []string{"ls"}, Short: "List the watches with their health and values",
		Example: "  dowse watch list --format jsonl", Args: cobra.NoArgs,
		RunE: f.managing(func(cmd *cobra.Command, s *watch.Service, _ []string) error {
			columns := []string{"name", "health", "schedule", "checked", "values", "url"}
			out := output.New(cmd.OutOrStdout(), f.formatOr(format), columns)
			err := s.List(cmd.Context(), "", func(w *watch.Watch) error {
				health := string(w.Health)
				if len(w.Undelivered) > 0 {
					health += ", alerts stuck"
				}
				if overdue(w) {
					health += ", overdue"
				}
				return out.Write(w, []string{w.Name, health, w.Timing(), localTime(w.Checked), w.Summary(), w.URL})
			})
			return errors.Join(err, out.Close())
		}),
	}
	addFormatFlag(cmd, &format)
	return cmd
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
	line("health", string(w.Health))
	line("problem", w.Problem)
	line("schedule", w.Timing())
	line("checked", localTime(w.Checked))
	line("next", next)
	line("when", cmp.Or(strings.Join(w.When, "; or "), "any change"))
	line("notify", cmp.Or(strings.Join(w.Notify, ", "), "nobody"))
	for _, target := range slices.Sorted(maps.Keys(w.Undelivered)) {
		line("alerts stuck", w.Undelivered[target])
	}
	if w.Last != nil {
		fmt.Fprintln(table)
		printValues(w, line)
	}
	return table.Flush()
}

func printValues(w *watch.Watch, line func(label, text string)) {
	shape := w.Shape()
	if shape.List {
		line(w.Summary(), w.Recipe.Row)
		for i, row := range w.Last.Rows[:min(len(w.Last.Rows), rowsShown)] {
			line(fmt.Sprint(i+1), watch.Describe(shape, row))
		}
		return
	}
	for i, field := range shape.Fields {
		value, found := cmp.Or(field.Text(w.Last.Typed), "missing"), w.Recipe.Fields[i]
		if found.Confidence > 0 && !found.Absent {
			value += fmt.Sprintf(" (%.0f%% sure)", 100*found.Confidence)
		}
		if found.Selector != "" {
			value += " at " + found.Selector
		}
		line(field.Name, value)
	}
}
