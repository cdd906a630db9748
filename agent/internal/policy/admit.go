package policy

import (
	"slices"
	"strings"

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

func (t *Task) mayTake(reading goal.Reading, c *controls.Control) bool {
	sets := t.Intent().Kind == goal.Set
	isTaken := !sets && slices.Contains(t.entered, c.Identity()) && !c.Multiple
	acts := !c.IsField() && (c.Means&controls.Destroy != 0 || c.Submits && !sets)
	acts = acts || c.Editable && t.opensWith(" tick untick check uncheck enable disable turn agree accept deselect ")
	isPublic := c.Private == "" && controls.PrivateKind(reading.Field) == ""
	return !isTaken && !acts && !contradicts(reading, c) && (isPublic || Admits(reading.Field, c))
}

// signsUp knows a field of another form beside the one to sign in with.
func (t *Task) signsUp(s Scene, c *controls.Control) bool {
	return t.Intent().Kind == goal.SignIn && c.Editable && c.Effect != controls.SignsIn &&
		slices.ContainsFunc(s.Controls, func(other *controls.Control) bool {
			return other.Editable && other.Effect == controls.SignsIn && !other.Closed
		})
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

// hasStrayedToNew reports whether a clause about things that exist has come to the page for making one.
func (t *Task) hasStrayedToNew(s Scene) bool {
	opensWithNew := func(text string) bool {
		terms := wording.Read(text)
		return len(terms) > 0 && terms[:1].Has("add", "new", "create") && terms[1:].Cover(t.object()) < 1
	}
	return !t.creates() && len(t.forks) > 0 && (opensWithNew(s.Heading()) || opensWithNew(s.Page.Title))
}

// object returns the words that the clause's verb applies to, before any preposition.
func (t *Task) object() wording.Terms {
	object, _, _ := strings.Cut(t.target(), " to ")
	return wording.Read(object)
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
	kind := t.kindWords().Minus(t.names()).Without(func(term wording.Term) bool {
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
