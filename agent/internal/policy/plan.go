package policy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/wording"
)

// NewTask begins a goal. names are those of all values, secrets too.
func NewTask(intents []goal.Intent, values map[string]string, names []string) *Task {
	t := &Task{Intents: intents, Values: values, at: -1, offers: map[string][]controls.Choice{}}
	var placed []string
	spoken := ""
	for i := range intents {
		intent := &intents[i]
		bindValues(intent, names)
		// A search with several values is a form.
		if intent.Kind == goal.Search && len(intents) == 1 && len(names) > 1 && len(goal.Slots(intent.Target)) == 0 {
			intent.Kind, intent.Target = goal.Do, intent.Text
		}
		if i > 0 && intent.Found {
			intent.Target = intents[lastSearch(intents[:i])].Target
		}
		// In "edit the page and save it", only the second clause submits.
		hasSpareValues := len(names)+len(intent.Entries) > len(goal.Slots(intent.Target))
		if intent.Kind == goal.Do && i+1 < len(intents) && submitsFor(*intent, intents[i+1]) &&
			(hasSpareValues || intent.Makes && len(intent.Names) > 0) {
			intent.Kind = goal.Fill
		}
		hasValues := len(names)+len(intent.Entries) > 0
		if intent.Kind == goal.Do && i+1 == len(intents) && forbidsSubmitting(*intent) && hasValues {
			intent.Kind = goal.Fill
		}
		spoken += " " + intent.Text
		if intent.Kind != goal.Do && intent.Kind != goal.Fill {
			placed = append(placed, goal.Slots(intent.Target)...)
		}
		for i, entry := range slices.Concat(intent.Entries, intent.Possible) {
			if i < len(intent.Entries) || entry.IsValue() {
				placed = append(placed, goal.Slots(entry[0].Value)...)
			}
		}
	}
	for _, name := range names {
		if !slices.Contains(placed, name) {
			isSpelledOut := len(values[name]) > 2 && !wording.IsAnswer(values[name]) &&
				strings.Contains(spoken, values[name])
			optional := slices.Contains(goal.Slots(spoken), name) || isSpelledOut
			readings := goal.Entry{{Field: name, Value: "{{" + name + "}}"}}
			t.loose = append(t.loose, &Entry{ID: name, Readings: readings, Optional: optional})
		}
	}
	isOwed := func(e *Entry) bool { return !e.Optional }
	if slices.ContainsFunc(t.loose, isOwed) && !slices.ContainsFunc(intents, takesValues) {
		t.Intents = append(intents, goal.Intent{Kind: goal.Fill, Text: "fill in the values"})
	}
	for i, intent := range t.Intents {
		t.own, t.numbers = append(t.own, entriesOf(intent, names)), append(t.numbers, i)
	}
	return t
}

func entriesOf(intent goal.Intent, names []string) (entries []*Entry) {
	for i, readings := range slices.Concat(intent.Entries, intent.Possible) {
		mayName := i >= len(intent.Entries)
		// A slot in the target is among the loose values already, under its own name.
		if !mayName || len(names) == 0 || len(goal.Slots(readings[0].Value)) == 0 || readings.IsValue() {
			entries = append(entries, &Entry{ID: fmt.Sprintf("#%d", i+1), Readings: readings, Optional: mayName,
				MayName: mayName})
		}
	}
	return entries
}

func lastSearch(intents []goal.Intent) (at int) {
	for i, intent := range intents {
		if intent.Kind == goal.Search {
			at = i
		}
	}
	return at
}

// bindValues takes words such as "my email" or "the given term" for the value
// that they name, so that they are never typed as they stand.
func bindValues(intent *goal.Intent, names []string) {
	pointers := wording.Read("given provided supplied value specified")
	named := func(text string) (name string, ok bool) {
		said := wording.Read(text).Essence().Minus(pointers)
		i := slices.IndexFunc(names, func(name string) bool {
			return said.Cover(wording.Read(name)) == 1 && wording.Read(name).Essence().Cover(said) == 1
		})
		if i < 0 || len(goal.Slots(text)) > 0 {
			return "", false
		}
		return names[i], true
	}
	if intent.Kind == goal.Search && len(goal.Slots(intent.Target)) == 0 {
		if name, ok := named(intent.Target); ok {
			intent.Target = "{{" + name + "}}"
		} else if len(names) == 1 &&
			len(wording.Read(intent.Target).Minus(pointers, wording.Read("term query text keyword"))) == 0 {
			intent.Target = "{{" + names[0] + "}}"
		}
	}
	known := slices.Concat(wording.Read(strings.Join(names, " ")), pointers)
	entries := slices.DeleteFunc(intent.Entries, func(entry goal.Entry) bool {
		first := &entry[0]
		if name, ok := named(first.Value); ok && !first.Guess && points(first.Value) {
			first.Value = "{{" + name + "}}"
			return false
		}
		words := first.Field + " " + first.Value
		mayPoint := intent.Kind != goal.Set || points(intent.Text)
		return len(goal.Slots(words)) == 0 && len(names) > 0 && mayPoint &&
			len(wording.Read(words).Essence().Minus(known)) == 0
	})
	if len(entries) < len(intent.Entries) && intent.Kind == goal.Set {
		intent.Kind = goal.Fill
	}
	intent.Entries = entries
}

// points reports whether words refer to something, as "my email" does and "Email" does not.
func points(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), func(word string) bool {
		return wording.Among(" my your the given ", word)
	})
}

// submitsFor reports whether a clause only sends what the one before it has filled in.
func submitsFor(intent, next goal.Intent) bool {
	return onlySubmits(next) || takesValues(next) && strings.HasPrefix(strings.ToLower(intent.Text), "complete ")
}

func forbidsSubmitting(intent goal.Intent) bool {
	return wording.Read(intent.Forbids).Has("submit", "submitting", "send", "sending", "save", "saving")
}

// sparesThing finds a ban on deleting that the grammar has left inside its clause.
var sparesThing = pattern.Lazy(`(?i)\b(don['’]?t|not|never|without) (delet|destroy|eras)`)

// forbids reports whether the goal says not to do what a move would.
func (t *Task) forbids(m Move) bool {
	c, intent := m.Control, t.Intent()
	if c != nil && m.Op == Click && c.Means&controls.Destroy != 0 && sparesThing().MatchString(intent.Text) &&
		!wording.Read(intent.Verb).Mean("delete") {
		return true
	}
	if c == nil || intent.Forbids == "" || m.Op != Click && m.Op != Key || c.Effect != controls.Commits {
		return false
	}
	label := wording.Read(c.Label)
	namesLabel := func(term wording.Term) bool { return strings.HasPrefix(term.Word, label[0].Stem) }
	named := len(label) > 0 && slices.ContainsFunc(wording.Read(intent.Forbids), namesLabel)
	return named || forbidsSubmitting(intent) && (c.Submits || m.Op == Key) && c.Means&controls.Next == 0
}

func onlySubmits(intent goal.Intent) bool {
	saysSubmit := controls.Mentions(intent.Target)&controls.Submit != 0
	return takesValues(intent) && saysSubmit && len(wording.Read(intent.Target).Essence()) <= 2
}
