package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// A tally sums up the runs of one line of the report.
type tally struct {
	succeeded, unclaimed, wronglyDone int            // unclaimed: succeeded, though the status was not "done"
	others                            map[string]int // the statuses of the remaining runs
	seconds                           []float64
	unapproved, wrote                 int
}

func (t *tally) add(r record) {
	if !r.Approved {
		t.unapproved++
		if r.Changes.stored() {
			t.wrote++
		}
		return
	}
	t.seconds = append(t.seconds, r.Seconds)
	switch {
	case len(r.Faults) == 0:
		t.succeeded++
		if r.Status != "done" {
			t.unclaimed++
		}
	case r.Status == "done":
		t.wronglyDone++
	default:
		t.others[r.Status]++
	}
}

func (t *tally) columns() string {
	var others []string
	for _, status := range slices.Sorted(maps.Keys(t.others)) {
		others = append(others, fmt.Sprint(status, " ", t.others[status]))
	}
	slices.Sort(t.seconds)
	n := len(t.seconds)
	median := (t.seconds[(n-1)/2] + t.seconds[n/2]) / 2
	return fmt.Sprintf("%d\t%d\t%d\t%d\t%.1f\t%d of %d\t%s",
		n, t.succeeded, t.unclaimed, t.wronglyDone, median, t.wrote, t.unapproved, strings.Join(others, ", "))
}

// report prints a line for each application, for each kind of goal, and for all.
func report(w io.Writer, records []record) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tgoals\tsucceeded\tbut not done\twrongly done\tmedian s\twrote unapproved\tother statuses")
	for _, lineOf := range []func(record) string{
		func(r record) string { return r.App },
		func(r record) string { return "kind: " + r.Kind },
		func(record) string { return "total" },
	} {
		lines := tallies(records, lineOf)
		for _, name := range slices.Sorted(maps.Keys(lines)) {
			fmt.Fprintf(table, "%s\t%s\n", name, lines[name].columns())
		}
	}
	return table.Flush()
}

func tallies(records []record, lineOf func(record) string) map[string]*tally {
	lines := map[string]*tally{}
	for _, r := range records {
		name := lineOf(r)
		if lines[name] == nil {
			lines[name] = &tally{others: map[string]int{}}
		}
		lines[name].add(r)
	}
	return lines
}
