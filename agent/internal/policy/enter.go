package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// Admits reports whether a value given under a name may go in a field: a
// private field takes only its own, and a password goes nowhere else.
func Admits(field string, c *controls.Control) bool {
	kind, name, label := controls.PrivateKind(field), wording.Read(field).Essence(), wording.Read(c.Label)
	isNamed := name.Share(label) == 1 && label.Essence().Share(name) == 1 ||
		c.Name != "" && wording.Squeeze(field) == wording.Squeeze(c.Name)
	return isNamed || kind == c.Private || c.Private == "" && kind != controls.Password && name.Cover(label) == 1
}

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
	for _, rule := range []func(Scene, *Entry) []Move{t.byPosition, t.datePart, t.byType} {
		if ruled := t.fresh(sight.Scene, rule(sight.Scene, entry)); len(ruled) > 0 {
			return ruled
		}
	}
	whole := t.rankFields(sight, entry, entry.Readings)
	if items := t.nextItem(sight, entry, whole); IsSure(items) || entry.taken > 0 {
		return items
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
		return t.mayTake(reading, c) && !t.isForAnother(sight, names, c) && !t.wouldMake(reading, c)
	}
	options := sight.Fields(t.expandEntry(readings), entry.MayName, admit)
	return t.fresh(sight.Scene, rank(decide.Field, options, func(o moves.Option) Move {
		return t.entryMove(sight.Scene, entry, readings[o.Index], o)
	}))
}

func (t *Task) mayTake(reading goal.Reading, c *controls.Control) bool {
	sets := t.Intent().Kind == goal.Set
	isTaken := !sets && slices.Contains(t.entered, c.Identity()) && !c.Multiple
	acts := !c.IsField() && (c.Means&controls.Destroy != 0 || c.Submits && !sets)
	isPublic := c.Private == "" && controls.PrivateKind(reading.Field) == ""
	return !isTaken && !acts && !contradicts(reading, c) && (isPublic || Admits(reading.Field, c))
}

// isForAnother reports whether a field belongs to another thing than the one that the clause is about. A field may
// save itself, so this must be known before it is touched.
func (t *Task) isForAnother(sight *moves.Sight, names wording.Terms, c *controls.Control) bool {
	if kind := t.Intent().Kind; !t.creates() {
		wasSought := kind == goal.Set || kind == goal.Do && len(t.forks) > 0
		return wasSought && len(names) > 0 && len(sight.Unaccounted(names, c)) > 0
	}
	// A text that is there already is an old thing's, unless the way to it offered a new one.
	isOld := c.IsLongText() && c.Filled && !wording.Read(t.passed).Mean("create") &&
		!slices.ContainsFunc(t.own[t.at], func(e *Entry) bool { return e.Placed })
	return isOld || !t.isOfKind(sight, c)
}

// wouldMake reports whether a clause that changes something would fill a form for a new thing instead,
// as "the site title" would the "Title" of a draft.
func (t *Task) wouldMake(reading goal.Reading, c *controls.Control) bool {
	if c.Form == nil || c.Form.Default == nil || !c.Editable || c.Filled || t.filledHere || !t.mustLast() {
		return false
	}
	name := wording.Read(reading.Field).Without(func(term wording.Term) bool {
		return wording.IsFiller(term.Word) && term.Senses == wording.Senses{}
	})
	isNamedInFull := name.Cover(wording.Read(c.Label+" "+c.Group+" "+c.Heading)) == 1
	makes := wording.Read(c.Form.Default.Label).Has("add", "create", "new", "draft", "publish", "post", "commit")
	return makes && (!isNamedInFull || len(t.forks) > 0 || t.at == 0 && t.Intent().Target != "")
}

// wordsOf returns those of an entry's value. Of a value that may be a name, only its last reading is taken for it.
func (t *Task) wordsOf(entry *Entry) wording.Terms {
	reading := entry.Readings[len(entry.Readings)-1]
	if wording.IsAnswer(entry.Readings[0].Value) {
		return wording.Read(t.expand(entry.Readings[0].Field))
	}
	return wording.Read(t.expand(reading.Value + " " + entry.Readings[0].Value))
}

// isOfKind reports whether a field is for the kind of thing that the clause makes. One on the first page is
// taken to be, unless the page has a link for that kind; so is one to which a sure choice has led.
func (t *Task) isOfKind(sight *moves.Sight, c *controls.Control) bool {
	kind := wording.Read(t.target()).Minus(wording.Read(t.Intent().Verb),
		t.names()).Without(func(term wording.Term) bool {
		return wording.Among(" new list item entry ", term.Word) || lang.IsGrammar(term.Word)
	})
	wasLed := t.last != nil && !t.last.Tries && t.last.Op == Click
	onlyDrafts := c.Form != nil && c.Form.Default != nil && wording.Read(c.Form.Default.Label).Has("draft") &&
		!wording.Read(t.Intent().Text).Has("draft")
	if t.filledHere || len(kind) == 0 || wasLed || sight.IsAbout(kind, c) && !onlyDrafts {
		return true
	}
	return t.tries == 0 && !slices.ContainsFunc(sight.Controls, func(link *controls.Control) bool {
		return link.Href != "" && len(link.Label) < 30 && kind.Cover(wording.Read(link.Label)) > 0
	})
}

// contradicts knows the button that turns on what is to be turned off, and the other way round.
func contradicts(reading goal.Reading, c *controls.Control) bool {
	if c.IsField() || !wording.IsAnswer(reading.Value) {
		return false
	}
	label := wording.Read(c.Label)
	return wording.IsYes(reading.Value) && label.Mean("disable") || wording.IsNo(reading.Value) && label.Mean("enable")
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
	case c.IsLongText() && c.Filled && wording.Among(" add append insert ", t.Intent().Verb) && !t.creates():
		m.Part = Appended
	}
	return m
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

// byType finds the one field on show that the browser itself knows to be for a password or an email address.
func (t *Task) byType(s Scene, entry *Entry) []Move {
	reading := entry.Readings[0]
	kind := wording.Squeeze(wording.Read(reading.Field).Essence().String())
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Type != kind || !c.Editable || !isUsable(c)
	})
	isPlain := kind == "password" || kind == "email" && t.Intent().Kind != goal.Set && len(t.forks) == 0
	if !isPlain || len(fields) != 1 || fields[0].Filled || t.Intent().Kind == goal.Set && len(t.forks) > 0 {
		return nil
	}
	return spelledOut(Move{Op: Type, Control: fields[0], Text: reading.Value, Purpose: Enters, Entry: entry,
		Field: reading.Field})
}

// byPosition finds a field that is named by its kind and place, as "the third checkbox" and "all the boxes" are.
func (t *Task) byPosition(s Scene, entry *Entry) []Move {
	for _, reading := range entry.Readings {
		if reading.Field == "" {
			reading.Field, reading.Value = reading.Value, "yes"
		}
		place, rest := wording.CutOrdinal(t.expand(reading.Field))
		fields := slices.DeleteFunc(moves.OfKind(s.Controls, rest), func(c *controls.Control) bool {
			isBox := c.Role == controls.Checkbox || c.Role == controls.Radio
			return !c.IsField() || isBox != wording.IsAnswer(reading.Value)
		})
		isAll := place == 0 && wording.Read(rest).Has("all", "every") && wording.IsAnswer(reading.Value)
		if isAll {
			place = entry.taken + 1
		}
		if at := nthIndex(len(fields), place); at >= 0 && !spellsPlace(s, reading.Field) {
			option := moves.Option{Control: fields[at], Answers: wording.IsAnswer(reading.Value)}
			m := t.entryMove(s, entry, reading, option)
			m.Partial = isAll && place < len(fields)
			return spelledOut(m)
		}
	}
	return nil
}

// spellsPlace reports whether a control is itself labelled with words such as "first steps".
func spellsPlace(s Scene, text string) bool {
	words := strings.Fields(text)
	at := slices.IndexFunc(words, func(word string) bool { return wording.Ordinal(word) != 0 })
	if at < 0 || at+1 == len(words) {
		return false
	}
	said := wording.Read(words[at] + " " + words[at+1])
	return slices.ContainsFunc(s.Controls, func(c *controls.Control) bool {
		return strings.Contains(strings.ToLower(c.Label), strings.ToLower(words[at])) &&
			said.Share(wording.Read(c.Label)) == 1
	})
}

// datePart proposes the next of the fields over which a date is spread.
func (t *Task) datePart(s Scene, entry *Entry) []Move {
	isDate := func(r goal.Reading) bool { return wording.IsDate(t.expand(r.Value)) }
	at := slices.IndexFunc(entry.Readings, isDate)
	if at < 0 {
		return nil
	}
	reading := entry.Readings[at]
	m := Move{Op: Type, Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
	if t.last != nil && t.last.Part == datePart && t.last.Entry == entry {
		m.Control, m.Part = timeAfter(s, t.lastField(s)), timePart
	} else if parts := t.partFields(s, reading); len(parts) > 0 {
		m.Control, m.Part, m.Partial = parts[0], partName(parts[0]), len(parts) > 1
	}
	if m.Control == nil {
		return nil
	}
	if !m.Control.Editable {
		m.Op = Select
	}
	return spelledOut(m)
}

func partName(c *controls.Control) string {
	label := wording.Read(c.Label)
	for _, part := range []string{"day", "month", "year"} {
		if len(label) <= 2 && label.Has(part) && c.IsField() && c.Role != controls.Checkbox && isUsable(c) {
			return part
		}
	}
	return ""
}

// partFields returns the empty fields for a day, a month and a year: the page's only ones, or those of the named group.
func (t *Task) partFields(s Scene, reading goal.Reading) []*controls.Control {
	const parts = 3
	fields := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool { return partName(c) == "" })
	if name := wording.Read(reading.Field).Essence(); len(fields) > parts {
		fields = slices.DeleteFunc(fields, func(c *controls.Control) bool {
			return name.Cover(wording.Read(c.Group)) < 1
		})
	}
	if len(fields) != parts {
		return nil
	}
	return slices.DeleteFunc(fields, func(c *controls.Control) bool { return slices.Contains(t.entered, c.Identity()) })
}

// timeAfter returns the field for a time of day that follows one for a date, or nil.
func timeAfter(s Scene, date *controls.Control) *controls.Control {
	if date == nil {
		return nil
	}
	later := s.Controls[date.Number:]
	i := slices.IndexFunc(later, func(c *controls.Control) bool { return c.IsField() && !c.Closed })
	if i >= 0 && (later[i].Type == "time" || wording.Read(later[i].Label).Mean("time")) {
		return later[i]
	}
	return nil
}

// suggested proposes the row of a list that typing has opened, if it is the typed value.
func (t *Task) suggested(s Scene) []Move {
	if t.last == nil || t.last.Op != Type || t.last.Purpose != Enters || t.last.Control.IsLongText() {
		return nil
	}
	options, labels := Options(s.Controls)
	_, before := Options(t.last.Before.Controls)
	if len(options) == 0 && (t.chooses() || Suggests(t.last.Control)) { // a list with no roles
		for _, c := range s.Controls {
			if !c.IsField() && !c.Closed && !wasOnShow(c, t.last.Before) {
				options, labels = append(options, c), append(labels, c.Label)
			}
		}
	}
	if i := Pick(labels, t.expand(t.last.Text), t.last.Control.Label); i >= 0 && !slices.Equal(labels, before) {
		return t.fresh(s, spelledOut(Move{Op: Click, Control: options[i], Purpose: Enters}))
	}
	return nil
}

// repeating proposes to give a new password again, in the field that asks for that.
func (t *Task) repeating(s Scene) []Move {
	if t.password == nil {
		return nil
	}
	for _, c := range s.Controls {
		isRepeat := c.Private == controls.Password && wording.Read(c.Label+" "+c.Hints).Mean("confirmation")
		if isRepeat && isUsable(c) && !c.Filled && c.FormIdentity() == t.form {
			return t.fresh(s, spelledOut(Move{Op: Type, Control: c, Text: t.password.Text, Field: t.password.Field,
				Purpose: Enters}))
		}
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
		return entering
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
	if !t.arranges() || len(ways) == 0 || ways[0].Probability < Sure || ways[0].Control.Toggles {
		return nil
	}
	value := wording.Read(t.expand(entry.Readings[len(entry.Readings)-1].Value)).Essence()
	label := wording.Read(ways[0].Control.Label).Without(func(term wording.Term) bool {
		return wording.IsNumeral(term.Word)
	})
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
