package batch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	maxCellBytes = 2000
	// mostFaults is how many bad rows one error lists.
	mostFaults = 20
)

// Verdicts checks rows against the definition and keeps all of them or none.
// An empty verdict withdraws an earlier one, and items that no row names keep
// theirs. Any change voids the approval, and stops a stage that is under way.
func (s *Service) Verdicts(ctx context.Context, run string, rows []Row) (*Status, error) {
	err := s.update(ctx, run, func(l *ledger) error {
		all, err := l.snapshot()
		if err != nil {
			return err
		}
		changed, err := all.decide(rows)
		if err != nil || len(changed) == 0 {
			return err
		}
		decisions := map[string]Decision{}
		for _, item := range all.items {
			decisions[item.ID] = item.Decision
		}
		l.Revision++
		return errors.Join(l.put(verdictsPrefix+run, decisions),
			l.log(Event{Event: "verdicts", Detail: fmt.Sprintf("%d changed", len(changed)), Verdicts: changed}))
	})
	if err != nil {
		return nil, err
	}
	return s.Status(ctx, run)
}

// decide gives the items their decisions, and returns the verdicts of those that changed.
func (all *snapshot) decide(rows []Row) (changed map[string]string, _ error) {
	items, places := map[string]*Item{}, map[string]string{}
	for _, item := range all.items {
		items[item.ID] = item
	}
	changed = map[string]string{}
	var faults []string
	for _, row := range rows {
		id := trim(row.Cells["id"])
		decision, err := all.definition.decisionIn(row, items[id])
		if places[id] != "" && items[id] != nil && !decision.equal(items[id].Decision) && err == nil {
			err = fmt.Errorf("%s decides otherwise; keep one of the two", places[id])
		}
		places[id] = row.Place
		if err != nil {
			faults = append(faults, fmt.Sprintf("%s, item %q: %v", row.Place, id, err))
		} else if !decision.equal(items[id].Decision) {
			items[id].Decision, changed[id] = decision, decision.Verdict
		}
	}
	if more := len(faults) - mostFaults; more > 0 {
		faults = append(faults[:mostFaults], fmt.Sprintf("and %d more", more))
	}
	if len(faults) > 0 {
		return nil, invalid("no verdict was taken:\n  %s", strings.Join(faults, "\n  "))
	}
	return changed, nil
}

func (d Decision) equal(other Decision) bool {
	return d.Verdict == other.Verdict && d.Note == other.Note && maps.Equal(d.With, other.With)
}

func (d *Definition) decisionIn(row Row, item *Item) (decision Decision, err error) {
	_, hasVerdict := row.Cells["verdict"]
	switch seen := trim(row.Cells["seen"]); {
	case item == nil:
		return decision, errors.New(
			"the run has no such item; if a spreadsheet changed the id, open that column as text",
		)
	case seen != "" && seen != item.Seen && item.Seen != "":
		return decision, errors.New(
			"the row was made from another item, or another version of it; harvest this run and review that",
		)
	case !hasVerdict:
		return item.Decision, nil
	}
	decision, err = d.parseDecision(row.Cells)
	if err != nil || decision.equal(item.Decision) {
		return decision, err
	}
	switch {
	case item.State != Waiting && decision.Verdict == "":
		return item.Decision, nil
	case item.State == Listed:
		return decision, errors.New("it has not been read; harvest it first")
	case item.State != Waiting && (decision.Verdict != item.Verdict || !maps.Equal(decision.With, item.With)):
		return decision, fmt.Errorf("it is %s, so its verdict stays; queue a new run to review it again", item.State)
	}
	decided := *item
	decided.Decision = decision
	if d.isPlanned(&decided) {
		_, err = d.actionFor(&decided)
	}
	return decision, err
}

func (d *Definition) parseDecision(cells map[string]string) (decision Decision, err error) {
	decision.Note, err = textOf("note", cells["note"])
	if err != nil || trim(cells["verdict"]) == "" {
		return decision, err
	}
	decision.Verdict, err = choiceOf("verdict", cells["verdict"], sortedKeys(d.Verdicts))
	if err != nil {
		return decision, err
	}
	needs := d.Verdicts[decision.Verdict].Needs
	for _, need := range sortedKeys(needs) {
		value, err := textOf(need, cells[foldName(need)])
		if err == nil && value == "" {
			err = fmt.Errorf("%s needs a %s; fill it in", decision.Verdict, need)
		} else if err == nil && len(needs[need]) > 0 {
			value, err = choiceOf(need, value, needs[need])
		}
		if err != nil {
			return decision, err
		}
		if decision.With == nil {
			decision.With = map[string]string{}
		}
		decision.With[need] = value
	}
	return decision, nil
}

func textOf(name, cell string) (string, error) {
	if len(cell) > maxCellBytes {
		return "", fmt.Errorf("its %s is over %d bytes; shorten it", name, maxCellBytes)
	}
	if strings.ContainsRune(cell, utf8.RuneError) {
		return "", fmt.Errorf("its %s is not UTF-8; save the file as CSV UTF-8", name)
	}
	return trim(cell), nil
}

func choiceOf(name, given string, choices []string) (string, error) {
	i := slices.Index(choices, trim(given))
	if i < 0 {
		i = slices.IndexFunc(choices, func(choice string) bool { return foldName(choice) == foldName(given) })
	}
	if i < 0 {
		return "", fmt.Errorf("%.60q is no %s; use one of %s", given, name, strings.Join(choices, ", "))
	}
	return choices[i], nil
}
