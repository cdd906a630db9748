package watch

import (
	"fmt"
	"slices"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/watch/internal/rules"
)

// Holding returns the rules that the last values meet, and that therefore fire
// only after they have been false.
func (w *Watch) Holding() []string {
	var holding []string
	judge, _ := w.judge() // rules that do not parse hold nothing
	for _, rule := range judge.Rules {
		if w.Last != nil && rule.Holds(w.Last.Typed) {
			holding = append(holding, rule.Text)
		}
	}
	return holding
}

func (w *Watch) warnings() (warnings []string) {
	if w.Last == nil {
		return nil
	}
	judge, err := w.judge()
	if err != nil {
		return []string{fmt.Sprintf("every change is an alert until this is mended: %v", err)}
	}
	for _, rule := range judge.Rules {
		if warning := w.warningOf(rule); warning != "" {
			warnings = append(warnings, fmt.Sprintf("the rule %q %s", rule.Text, warning))
		}
	}
	if len(w.Memory.Prose.Restless) == 0 {
		return warnings
	}
	if restless := w.Memory.Prose.RestlessIn(w.lastLines()); len(restless) > 0 {
		warnings = append(warnings, fmt.Sprintf("what differs on every load is not compared: %s, such as %q",
			counted(len(restless), "line"), clip.Line(restless[0], 60)))
	}
	return warnings
}

func (w *Watch) warningOf(rule rules.Rule) string {
	rows := w.Last.Rows
	if len(rows) == 0 {
		rows = []rules.Values{w.Last.Typed}
	}
	if obstacle := rule.Obstacle(rows[0]); obstacle != "" {
		return "cannot fire: " + obstacle
	}
	meeting := slices.DeleteFunc(slices.Clone(rows), func(row rules.Values) bool { return !rule.Holds(row) })
	switch {
	case len(meeting) == 0:
		return ""
	case len(w.Last.Rows) > 0:
		return fmt.Sprintf("holds already for %s; it alerts when it becomes true of another",
			counted(len(meeting), "row"))
	}
	return "holds already; it alerts when it next becomes true"
}
