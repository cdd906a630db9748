package watch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/rules"
)

const (
	mostLayouts = 8
	// alertsPerEntry spaces the numbers of deliveries: a check gives at most three alerts.
	alertsPerEntry = 4
)

// A recording moves a watch on by one sighting.
type recording struct {
	*Watch
	seen   sighting
	before rules.Reading
	events []Event // worth a history entry, the weightiest last
	alerts []*Alert
}

// record updates a watch with a sighting, and returns what to store. It does no I/O.
func (w *Watch) record(seen sighting) (Commit, []*Alert) {
	r := &recording{Watch: w, seen: seen, before: *cmp.Or(w.Last, &rules.Reading{})}
	w.Checked, w.Checks = seen.at, w.Checks+1
	healed := r.adoptRecipe()
	r.seen.reading.Typed = w.Shape().Steady(r.before.Typed, seen.reading.Typed)
	r.weighHealth()
	if healed {
		r.events = append(r.events, EventHealed)
		r.alert(EventHealed).Changed = seen.result.Healed
	}
	r.weighValues()
	return r.commit(), r.alerts
}

func (w *Watch) served() bool { return w.Status == page.OK }

// adoptRecipe keeps a found or mended recipe, and reports whether it was healed in a new way.
func (r *recording) adoptRecipe() (healed bool) {
	if r.seen.sought {
		r.Memory.Sought, r.Memory.Seeks = r.seen.at, r.Memory.Seeks+1
	}
	if r.seen.recipe == nil || r.seen.empty() {
		return false
	}
	earlier := r.Recipe
	r.Recipe, r.Want = r.seen.recipe, nil
	if earlier == nil || len(r.seen.result.Healed) == 0 {
		return false
	}
	layouts := r.Memory.Layouts
	if len(layouts) == 0 {
		layouts = []string{layoutOf(earlier)}
	}
	healed = !slices.Contains(layouts, layoutOf(r.Recipe))
	if healed {
		layouts = append(layouts, layoutOf(r.Recipe))
	}
	r.Memory.Layouts = layouts[max(0, len(layouts)-mostLayouts):]
	return healed
}

func layoutOf(recipe *read.Recipe) string {
	hash := sha256.New()
	fmt.Fprintln(hash, recipe.Row, recipe.Render)
	for _, f := range recipe.Fields {
		fmt.Fprintln(hash, f.Selector)
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

func (r *recording) weighHealth() {
	status := r.seen.result.Status
	problem, lost := r.seen.problem(cmp.Or(r.Recipe, r.seen.recipe))
	failures, otherwise := r.Failures, status != r.Status || !slices.Equal(lost, r.Missing)
	r.Status, r.Missing, r.Problem = status, lost, problem
	if problem == "" {
		r.Failures = 0
		if failures > 0 {
			r.events = append(r.events, EventRecovered)
		}
		if failures >= failingAfter {
			r.alert(EventRecovered)
		}
		return
	}
	r.Failures++
	if r.Failures == failingAfter {
		r.events = append(r.events, EventFailing)
		r.alert(EventFailing)
	} else if failures == 0 || otherwise {
		r.events = append(r.events, EventFailed)
	}
}

func (r *recording) weighValues() {
	now := r.seen.reading
	judge, err := r.judge()
	identity, _ := judge.Shape.Identity()
	// Rows that cannot be told apart would all look new.
	if r.seen.empty() || judge.Shape.List && slices.Contains(r.Missing, identity.Name) {
		return
	}
	known := judge.Shape.Fill(r.before, now)
	if r.Last == nil {
		r.Last, r.Changed, r.events = &known, r.seen.at, append(r.events, EventFirst)
		return
	}
	if err != nil { // a column that a rule names is gone: too many alerts are better than none
		judge.Rules = nil
	}
	if len(judge.Shape.Compare(r.before, known)) > 0 {
		r.Last, r.Changed, r.events = &known, r.seen.at, append(r.events, EventChanged)
	} else if countValues(known) > countValues(r.before) {
		r.Last, r.events = &known, append(r.events, EventFirst)
	}
	trigger := judge.Weigh(&r.Memory.Memory, r.before, now)
	if len(trigger.Changes) == 0 {
		return
	}
	r.events = append(r.events, EventChanged)
	alert := r.alert(EventChanged)
	alert.Rules = trigger.Rules
	if judge.Shape.List {
		alert.Rows = trigger.Changes
	} else {
		alert.Before, alert.Changed = trigger.Changes[0].Before, trigger.Changes[0].Fields
	}
}

func countValues(reading rules.Reading) int {
	count := len(reading.Typed)
	for _, row := range reading.Rows {
		count += len(row)
	}
	return count
}

func (r *recording) alert(event Event) *Alert {
	alert := &Alert{
		ID:    fmt.Sprintf("%s-%d-%s", r.ID, r.Entries+1, event),
		Watch: r.Name, Event: event, URL: r.shownURL(), At: r.seen.at,
		Before: orEmpty(r.before.Typed), After: orEmpty(r.seen.reading.Typed),
	}
	r.alerts = append(r.alerts, alert)
	return alert
}

func orEmpty(values rules.Values) rules.Values {
	if values == nil {
		return rules.Values{}
	}
	return values
}

func (r *recording) commit() Commit {
	commit := Commit{Watch: r.Watch}
	if len(r.events) == 0 {
		return commit
	}
	r.Entries++
	entry := Entry{
		Number: r.Entries, At: r.seen.at, Event: r.events[len(r.events)-1], Status: r.Status, Problem: r.Problem,
		Reading: rules.Reading{Typed: orEmpty(r.seen.reading.Typed), Rows: r.seen.reading.Rows},
		Healed:  r.seen.result.Healed,
	}
	if r.served() {
		entry.Reasons = r.seen.result.Reasons
	}
	for i, alert := range r.alerts {
		alert.Text = r.describe(alert)
		entry.Alerts = append(entry.Alerts, alert.Event)
		for _, target := range r.destinations() {
			commit.Deliveries = append(commit.Deliveries, Delivery{
				Lane: r.ID + "." + target.ID(), Number: r.Entries*alertsPerEntry + int64(i), Target: target.ID(),
				Alert: alert,
			})
		}
	}
	commit.Entries = []Entry{entry}
	return commit
}
