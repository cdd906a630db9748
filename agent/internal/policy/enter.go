package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// entering proposes a field for one of the waiting values: of those that are sure, the first on the page.
func (t *Task) entering(s Scene) []Move {
	if t.entries == nil || t.entriesOf != s.Page {
		t.entries, t.entriesOf = append([]Move{}, firstSure(s, t.suggested, t.placing, t.repeating)...), s.Page
	}
	return t.entries
}

func (t *Task) placing(s Scene) []Move { return t.placingAny(t.sight(s), t.Waiting()) }

func (t *Task) placingAny(sight *moves.Sight, waiting []*Entry) (best []Move) {
	comesFirst := func(a, b Move) bool {
		isEarlier := a.Control.Number < b.Control.Number
		if a.Control == b.Control || a.Probability < Sure || b.Probability < Sure {
			return a.Probability > b.Probability
		}
		return isEarlier
	}
	for _, entry := range waiting {
		if ranked := t.fieldsFor(sight, entry); len(ranked) > 0 && (best == nil || comesFirst(ranked[0], best[0])) {
			best = ranked
		}
	}
	return best
}

// fieldsFor ranks the places of one entry.
func (t *Task) fieldsFor(sight *moves.Sight, entry *Entry) []Move {
	for _, rule := range []func(Scene, *Entry) []Move{t.byPosition, t.datePart, t.byType, t.inEditor, t.besideChoice} {
		if ruled := t.fresh(sight.Scene, rule(sight.Scene, entry)); len(ruled) > 0 {
			return ruled
		}
	}
	whole := t.rankFields(sight, entry, entry.Readings)
	if items := t.nextItem(sight, entry, whole); IsSure(items) || entry.taken > 0 {
		return items
	}
	if lone := t.fresh(sight.Scene, t.loneField(sight.Scene, entry)); !IsSure(whole) && len(lone) > 0 {
		return lone
	}
	return whole
}

func (t *Task) rankFields(sight *moves.Sight, entry *Entry, readings goal.Entry) []Move {
	names := t.names()
	for _, waiting := range t.Waiting() {
		if waiting == entry || !waiting.MayName || waiting.Readings.IsValue() {
			names = names.Minus(t.wordsOf(waiting))
		}
	}
	admit := func(reading goal.Reading, c *controls.Control) bool {
		return t.mayTake(reading, c) && !t.signsUp(sight.Scene, c) && !t.isForAnother(sight, names, c) &&
			!t.wouldMake(reading, c) && (!entry.MayName || !t.hasStrayedToNew(sight.Scene))
	}
	options := sight.Fields(t.expandEntry(readings), entry.MayName, admit)
	moveOf := func(o moves.Option) Move { return t.entryMove(sight.Scene, entry, readings[o.Index], o) }
	ranked := t.fresh(sight.Scene, rank(decide.Field, options, moveOf))
	if exact := t.spelledField(options, t.expandEntry(readings), ranked); exact != nil {
		return t.fresh(sight.Scene, spelledOut(moveOf(*exact)))
	}
	return ranked
}

// entryMove says how a reading is entered in a control.
func (t *Task) entryMove(s Scene, entry *Entry, reading goal.Reading, o moves.Option) Move {
	c := o.Control
	m := Move{Op: Type, Control: c, Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
	switch value := t.expand(reading.Value); {
	case !c.IsField():
		m.Op, m.Text = Click, ""
	case c.Role == controls.File:
		m.Op = Upload
	case o.Answers && isReversed(c.Label) != isReversed(reading.Field):
		m.Op, m.Text = Check, map[bool]string{true: "no", false: "yes"}[wording.IsYes(value)]
	case o.Answers:
		m.Op = Check
	case c.Role == controls.Checkbox || c.Role == controls.Radio:
		m.Op, m.Text = Check, ""
	case wording.IsDate(value) && TakesText(c) && (c.Role != controls.Combobox || controls.TakesDate(c)):
		if PartOf(value, timePart, c) != "" && timeAfter(s, c) != nil {
			m.Part, m.Partial = datePart, true
		}
	case c.Role == controls.Select || c.Role == controls.Combobox && !c.IsSearchBox() || c.Role == controls.Textbox &&
		!c.Editable,
		Suggests(c) && t.chooses():
		m.Op = Select
		if c.Editable && !t.chooses() {
			m.Part = OrTyped
		}
	case c.Filled && wording.Among(" add append insert ", t.Intent().Verb) &&
		(c.IsLongText() && !t.creates() && reading.Field != "comment" || holdsList(c)):
		m.Part = Appended
	}
	return m
}

// holdsList knows a line that is labelled as holding several things, such as "Keywords".
func holdsList(c *controls.Control) bool {
	label := wording.Read(c.Label)
	isPlural := len(label) == 1 && strings.HasSuffix(label[0].Word, "s") && !label.Mean("address", "status")
	return c.Type == "text" && (isPlural || label.Has("list", "cc"))
}

// isReversed knows a label such as "Disable animations", whose box is ticked to turn a thing off.
func isReversed(label string) bool {
	terms := wording.Read(label)
	return len(terms) > 1 && (terms[:1].Mean("disable", "hide") || terms[:1].Has("don", "no", "never", "hiding"))
}

// nextItem proposes the place of the next thing of a list such as "red, green and blue".
func (t *Task) nextItem(sight *moves.Sight, entry *Entry, whole []Move) []Move {
	reading := t.expandEntry(entry.Readings)[0]
	listing := &reading.Value
	if wording.IsAnswer(reading.Value) {
		listing = &reading.Field
	} else if reading.Guess && !entry.MayName {
		reading = t.expandEntry(entry.Readings)[len(entry.Readings)-1]
	}
	items, said := wording.Listed(*listing), wording.Read(*listing).Essence()
	isOne := IsSure(whole) && (whole[0].Op != Check && whole[0].Op != Click ||
		said.Share(wording.Read(whole[0].Control.Label+" "+whole[0].Control.Group)) > 0.8)
	if len(items) < 2 || entry.taken >= len(items) || isOne && entry.taken == 0 {
		return nil
	}
	all := *listing
	*listing, reading.Guess = items[entry.taken], false
	ranked := t.rankFields(sight, entry, goal.Entry{reading})
	for i, m := range ranked {
		if m.Op == Select {
			ranked[i].Text = all // the list takes them all in one move
		} else {
			ranked[i].Partial = entry.taken+1 < len(items)
		}
	}
	return slices.DeleteFunc(ranked, func(m Move) bool { return m.Op == Type })
}

// suggested proposes the row of a list that typing has opened, if it is the typed value.
func (t *Task) suggested(s Scene) []Move {
	if t.last == nil || t.last.Op != Type || t.last.Purpose != Enters || t.last.Control.IsLongText() {
		return nil
	}
	options, labels := Options(s.Controls)
	_, before := Options(t.last.Before.Controls)
	if len(options) == 0 { // a list with no roles
		for _, c := range s.Controls {
			isOffer := t.chooses() || Suggests(t.last.Control) || t.repeatsTyped(s, c)
			if isOffer && !c.IsField() && !c.Closed && !wasOnShow(c, t.last.Before) {
				options, labels = append(options, c), append(labels, c.Label)
			}
		}
	}
	if i := Pick(labels, t.expand(t.last.Text), t.last.Control.Label); i >= 0 && !slices.Equal(labels, before) {
		return t.fresh(s, spelledOut(Move{Op: Click, Control: options[i], Purpose: Enters}))
	}
	return nil
}

// early proposes a field of the form under way for the next clause, as in "create a project and make it private".
func (t *Task) early(s Scene) []Move {
	if t.at+1 >= len(t.Intents) || len(t.entered) == 0 {
		return nil
	}
	next, waiting := t.Intents[t.at+1], unplaced(t.own[t.at+1])
	amends := next.Kind == goal.Do && wording.Among(" make assign mark give label tag put add ", next.Verb) &&
		len(next.Entries) == 0 && len(waiting) == len(t.own[t.at+1])
	if next.Kind != goal.Set && !amends {
		return nil
	}
	next.Names = nil
	ranked := t.placingAny(moves.Look(s, t.wish(s, next, waiting)), waiting)
	if !IsSure(ranked) || ranked[0].Control.FormIdentity() != t.form || !ranked[0].Control.IsField() {
		return nil
	}
	return ranked
}

// setting proposes the next move of a clause that sets fields, which may have to be found first.
func (t *Task) setting(s Scene) []Move {
	if entering := t.entering(s); IsSure(entering) || isTorn(entering) && !t.hasGuessed() || len(t.Waiting()) == 0 {
		return t.orPeek(s, entering)
	}
	return firstSure(s, t.entering, t.choosingByButton, t.choosingByLink, t.exploring)
}

// hasGuessed reports whether the page was reached by a long shot.
func (t *Task) hasGuessed() bool {
	return t.last != nil && t.last.Tries && t.last.Probability < likelyWay
}

// choosingByLink takes the likeliest way for the choice itself, if it is labelled with the value, as a filter's link
// is.
func (t *Task) choosingByLink(s Scene) []Move {
	ways, entry := t.ways(s), t.Waiting()[0]
	if !t.Intent().Arranges() || len(ways) == 0 || ways[0].Probability < Sure || ways[0].Control.Toggles {
		return nil
	}
	value := wording.Read(t.expand(entry.Readings[len(entry.Readings)-1].Value)).Essence()
	label := wording.Read(ways[0].Control.Label).Without(func(term wording.Term) bool {
		return wording.IsNumeral(term.Word)
	})
	if t.opensWith(" filter ") && label.Cover(withoutKind(value)) == 1 {
		value = withoutKind(value)
	}
	if label.Cover(value) < 1 || len(value) == 0 || len(t.sight(s).Unaccounted(value, ways[0].Control)) > 0 ||
		value[:1].Cover(label) == 0 {
		return nil
	}
	ways[0].Purpose, ways[0].Entry, ways[0].Tries = Enters, entry, false
	return ways
}

// choosingByButton proposes a button that is the choice, as that of the card of one plan is.
func (t *Task) choosingByButton(s Scene) []Move {
	intent := t.Intent()
	if !t.chooses() && !t.opensWith(" enable disable turn use ") || len(t.Waiting()) != 1 {
		return nil
	}
	intent.Kind, intent.Target = goal.Do, intent.Text
	ranked := t.actsIn(moves.Look(s, t.wish(s, intent, nil)))
	for i := range ranked {
		ranked[i].Purpose, ranked[i].Entry = Enters, t.Waiting()[0]
	}
	if len(ranked) == 0 || ranked[0].Control.IsField() || ranked[0].Control.Toggles ||
		ranked[0].Control.Effect == controls.Navigates {
		return nil
	}
	return ranked
}
