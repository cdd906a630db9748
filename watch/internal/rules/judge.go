package rules

import (
	"hash/fnv"
	"maps"
	"slices"
)

// mostDeparted is how many rows that left a list are remembered.
const mostDeparted = 1000

// A Judge turns the readings of one watch into alerts.
type Judge struct {
	Shape Shape
	// Rules are alternatives. With none, any change is an alert.
	Rules []Rule
	// Confirm is in how many readings in a row a value must differ before it counts.
	Confirm int
}

// Memory is what a judge keeps between readings. Its zero value is the start.
type Memory struct {
	// Settled holds the confirmed values while they differ from the last ones.
	Settled *Reading `json:"settled,omitempty"`
	// Streaks counts the readings in a row that differ from Settled, by field; "" is a whole list.
	Streaks map[string]int `json:"streaks,omitempty"`
	// Marks holds, by rule, the values that a drop or a rise is measured from.
	Marks map[string]Values `json:"marks,omitempty"`
	// Departed are hashes of rows that left the list, and are not new when they return.
	Departed []uint64 `json:"departed,omitempty"`
}

// A Trigger holds the changes that are worth an alert, and the rules that say so.
type Trigger struct {
	Changes []Change
	Rules   []string
}

// Weigh judges a reading, in which values may be missing, against the last known
// values, and updates memory. The trigger has no changes if no alert is due.
func (j Judge) Weigh(memory *Memory, last, now Reading) Trigger {
	before := last
	if memory.Settled != nil {
		before = *memory.Settled
	}
	after := j.settle(memory, before, j.Shape.Fill(last, now), now)
	switch {
	case len(j.Rules) == 0:
		return Trigger{Changes: j.Shape.Compare(before, after)}
	case j.Shape.List:
		return j.weighRows(memory, j.Shape.Compare(before, after))
	}
	return j.weighPage(memory, j.Shape.change(before.Typed, after.Typed))
}

// settle returns the known values with those that are not yet confirmed put back.
func (j Judge) settle(memory *Memory, before, known, now Reading) Reading {
	var differing []string
	if changes := j.Shape.Compare(before, known); len(changes) > 0 && j.Shape.List {
		differing = []string{""}
	} else if len(changes) > 0 {
		differing = changes[0].Fields
	}
	after, streaks := Reading{Typed: maps.Clone(known.Typed), Rows: known.Rows, More: known.More}, map[string]int{}
	for _, name := range differing {
		streak := memory.Streaks[name]
		if j.Shape.List || now.Typed[name] != nil {
			streak++
		}
		if streak >= j.Confirm {
			continue
		}
		streaks[name] = streak
		if j.Shape.List {
			after.Rows, after.More = before.Rows, before.More
		} else {
			after.Typed[name] = before.Typed[name]
		}
	}
	memory.Settled, memory.Streaks = nil, nil
	if len(streaks) > 0 {
		memory.Settled, memory.Streaks = &after, streaks
	}
	return after
}

func (j Judge) weighPage(memory *Memory, change Change) (trigger Trigger) {
	marks := map[string]Values{}
	for _, rule := range j.Rules {
		from := overlay(change.Before, memory.Marks[rule.Text])
		if rule.fires(change, from) {
			trigger.Changes, trigger.Rules = []Change{change}, append(trigger.Rules, rule.Text)
		} else if mark := rule.mark(from, change.After); len(mark) > 0 {
			marks[rule.Text] = mark
		}
	}
	memory.Marks = marks
	return trigger
}

// mark keeps the value at which a run of drops or rises began, so that small steps add up.
func (r Rule) mark(from, now Values) Values {
	mark := Values{}
	for _, c := range r.clauses {
		if by, _ := c.moved(from, now); c.nest == nil && c.step.IsPositive() && by.IsPositive() {
			mark[c.field.Name] = from[c.field.Name]
		}
	}
	return mark
}

func (j Judge) weighRows(memory *Memory, changes []Change) (trigger Trigger) {
	returning := make(map[uint64]bool, len(memory.Departed))
	for _, hash := range memory.Departed {
		returning[hash] = true
	}
	for _, change := range changes {
		if change.After == nil && !returning[j.hash(change.Before)] {
			memory.Departed = append(memory.Departed, j.hash(change.Before))
		}
		fired := false
		for _, rule := range j.Rules {
			if rule.fires(change, change.Before) && (!rule.has(newRows) || !returning[j.hash(change.After)]) {
				fired = true
				if !slices.Contains(trigger.Rules, rule.Text) {
					trigger.Rules = append(trigger.Rules, rule.Text)
				}
			}
		}
		if fired {
			trigger.Changes = append(trigger.Changes, change)
		}
	}
	memory.Departed = memory.Departed[max(0, len(memory.Departed)-mostDeparted):]
	return trigger
}

func (j Judge) hash(row Values) uint64 {
	h := fnv.New64a()
	h.Write([]byte(j.Shape.key(row)))
	return h.Sum64()
}
