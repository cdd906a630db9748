package watch

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/rules"
)

const (
	mostLayouts = 8
	// alertsPerEntry spaces the numbers of deliveries: a check gives at most three alerts.
	alertsPerEntry = 4
	// mostRowChanges is how many an entry keeps. Its rows hold the rest.
	mostRowChanges  = 50
	mostChangeRunes = 300
)

// A recording moves a watch on by one sighting.
type recording struct {
	*Watch
	seen   sighting
	before rules.Reading
	events []Event // worth a history entry, the weightiest last
	alerts []*Alert
	// changes are all that differ from before, whether or not they are worth an alert.
	changes []rules.Change
}

// record updates a watch with a sighting, and returns what to store. It does no I/O.
func (w *Watch) record(seen sighting) (Commit, []*Alert) {
	r := &recording{Watch: w, seen: seen, before: *cmp.Or(w.Last, &rules.Reading{})}
	w.Checked, w.Checks = seen.at, w.Checks+1
	healed := r.adoptRecipe()
	corrected := r.rebase()
	r.seen.reading.Typed = w.Shape().Steady(r.before.Typed, seen.reading.Typed)
	r.weighHealth()
	if corrected {
		r.events = append(r.events, EventCorrected)
	}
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
	r.noteHealing()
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

func (r *recording) noteHealing() {
	if r.Healed == nil {
		r.Healed = map[string]time.Time{}
	}
	for _, name := range r.seen.result.Healed {
		r.Healed[name] = r.seen.at
	}
}

// rebase takes as known what differs only because the user has changed what is read, and reports
// whether a correction has thereby taken effect.
func (r *recording) rebase() (corrected bool) {
	if r.seen.prose != nil {
		r.Memory.Prose, r.Memory.Unignored = *r.seen.prose, nil
	}
	if r.Last == nil {
		r.Memory.Corrected = nil
	}
	if r.Last == nil || r.seen.empty() || len(r.Memory.Corrected)+len(r.seen.base) == 0 {
		return false
	}
	base, pending := rules.Reading{Typed: orEmpty(maps.Clone(r.before.Typed))}, []string(nil)
	maps.Copy(base.Typed, r.seen.base)
	for _, name := range r.Memory.Corrected {
		if value := r.seen.reading.Typed[name]; value != nil {
			base.Typed[name] = value
		} else {
			pending = append(pending, name)
		}
	}
	if r.Shape().List {
		base, pending = r.seen.reading, nil
	}
	corrected = len(pending) < len(r.Memory.Corrected)
	r.before, r.Last, r.Memory.Corrected = base, &base, pending
	return corrected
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
	wasSoldOut := r.SoldOut
	r.SoldOut = r.seen.soldOut
	if problem == "" {
		r.Failures = 0
		if r.SoldOut && (!wasSoldOut || failures > 0) {
			r.events = append(r.events, EventSoldOut)
		} else if failures > 0 || wasSoldOut && !r.SoldOut {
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
	r.changes = judge.Shape.Compare(r.before, known)
	if len(r.changes) > 0 {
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
		alert.Diff = passagesOf(judge.Shape, trigger.Changes[0])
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
		Reading: r.seen.reading, Healed: r.seen.result.Healed,
	}
	entry.Typed = orEmpty(entry.Typed)
	r.tellChanges(&entry)
	if r.served() {
		entry.Reasons = r.seen.result.Reasons
	}
	for i, alert := range r.alerts {
		alert.Text = r.describe(alert)
		entry.Rules = append(entry.Rules, alert.Rules...)
		if len(r.Notify) > 0 {
			entry.Alerts = append(entry.Alerts, alert.Event)
		}
		number := r.Entries*alertsPerEntry + int64(i)
		commit.Deliveries = append(commit.Deliveries, r.deliveries(alert, number, r.destinations())...)
	}
	commit.Entries = []Entry{entry}
	return commit
}

func (r *recording) tellChanges(entry *Entry) {
	if len(r.changes) == 0 {
		return
	}
	shape := r.Shape()
	if shape.List {
		entry.RowChanges = r.changes[:min(len(r.changes), mostRowChanges)]
		entry.Change = countRows(r.changes)
	} else {
		entry.Changed, entry.Diff = r.changes[0].Fields, passagesOf(shape, r.changes[0])
		entry.Change = strings.Join(describeChanged(shape, r.changes[0]), "; ")
	}
	r.LastChange = clip.Text(entry.Change, mostChangeRunes)
}
