package review

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// An alarm is a way in which tasks go wrong, and which right ones seldom show.
type alarm struct {
	name  string
	rings func(*course) bool
	says  string // to the user
}

var alarms = []alarm{
	{"value not entered", (*course).lacksValue, "a value of the goal was not entered"},
	{"deed not done", (*course).lacksDeed, "no control that was used does what the goal says"},
	{"writes for a page", (*course).writesForPage, "the goal may only ask to see something"},
	{"only marks rows", (*course).onlyMarks, "rows were marked, and nothing was done with them"},
	{"other kind", (*course).makesOtherKind, "the form may be for another kind of thing"},
	{"other thing", (*course).worksOnOther, "the goal does not name the thing that was worked on"},
	{"text cut", (*course).cutsText, "a text may go on past what was typed"},
	{"text takes the subject", (*course).typesSubject, "a text may hold words that only say where it goes"},
	{"chooses the subject", (*course).choosesSubject, "an option was chosen that may only name the place"},
	{"keeps the old value", (*course).keepsOld, "a value that was to go may still be there"},
	{"odd button", (*course).pressesOddly, "the last button may not be the one that saves"},
	{"form left open", (*course).leavesForm, "a form is still to be filled in"},
	{"field passed over", (*course).passesField, "the goal speaks of a field that was not filled in"},
	{"name left", (*course).leavesName, "a name or a figure of the goal has no part in what was done"},
	{"statement replaces", (*course).replacesOnStatement, "a text was replaced that the goal does not name"},
}

func (c *course) lacksValue() bool {
	var texts []string
	for _, step := range c.kept {
		texts = append(texts, step.Text, goal.Expand(step.Text, c.Record.Values))
	}
	entered := strings.Join(texts, "\n")
	return slices.ContainsFunc(goal.Slots(c.Goal), func(slot string) bool {
		value, isKnown := c.Record.Values[slot]
		if !isKnown {
			return !strings.Contains(entered, "{{"+slot+"}}")
		}
		return !strings.Contains(entered, value) && c.Echo(value).Spelled&c.Quoted&c.way.Spelled == 0
	})
}

func (c *course) lacksDeed() bool {
	clears := func(s Step) bool { return wording.IsNo(s.Text) || s.Part == policy.Removed || s.Op == policy.Click }
	return c.intents[0].Kind != goal.SignIn && c.Deeds&^c.Aside&^c.pressed.Near != 0 &&
		!slices.ContainsFunc(c.entries, clears)
}

func (c *course) writesForPage() bool { return c.saved && c.MayBeAPage() && len(c.entries) < 2 }

func (c *course) onlyMarks() bool {
	isMark := func(s Step) bool {
		return s.Op != policy.Type && s.Op != policy.Select && !wording.IsNo(s.Text) && s.Control.Row != "" &&
			s.Control.Row != s.Control.Label && s.Control.Role != controls.Radio &&
			c.Echo(s.Control.Label+" "+s.Control.Row).Spelled&c.Names != 0
	}
	isOther := func(s Step) bool { return !isMark(s) }
	return len(c.entries) > 0 && !slices.ContainsFunc(c.entries, isOther) && c.Verbs&c.pressed.Meant == 0 &&
		c.Common&c.pressed.Spelled == 0 && !c.MayBeAPage()
}

// makesOtherKind holds what a form is called, as "New version" is, against what is to be made.
func (c *course) makesOtherKind() bool {
	if !c.saved || !c.follows("add", "new", "create") {
		return false
	}
	label := wording.Read(c.ways[len(c.ways)-1].Control.Label)[1:].String()
	if label == "" {
		label = c.site.subject()
	}
	own := c.Echo(label)
	if kind := c.Kind(); c.Makes && kind != 0 {
		return own.Meant&kind.Last() == 0
	}
	return own.Meant&(c.Common|c.Verbs)&^c.entered.Spelled == 0
}

// worksOnOther knows a way through a link to one of many things, where the goal names nothing on that way.
func (c *course) worksOnOther() bool {
	around, isOfMany := c.Echo(c.site.Title+" "+c.site.Heading), false
	for _, step := range c.kept {
		if link := step.Control; link != nil && !link.Field && step.Purpose != policy.Enters {
			around = around.Or(c.Echo(link.Label + " | " + link.Row))
			isNamed := len(wording.Read(link.Label).Strange()) > 0 || link.Label != link.Row
			isOfMany = isOfMany || link.Href != "" && !link.Aside && link.Row != "" && !step.Counts && isNamed
		}
	}
	named := (c.Strange & (c.Names | c.Common | c.Aside)) &^ c.entered.Spelled
	return isOfMany && !c.Views && !c.Makes && c.Saying(" my this it ") == 0 && around.Meant&named == 0
}

func (c *course) cutsText() bool {
	next := (c.typedWords() &^ c.Figures) << 1 &^ c.typedWords() &^ (c.Stops << 1)
	return next&(c.Common|c.Names)&^c.fieldWords() != 0
}

// fieldWords returns those that name the fields which were filled.
func (c *course) fieldWords() (words ground.Set) {
	for _, step := range c.entries {
		words |= c.Echo(step.Control.name() + " " + step.Control.Hints).Near
	}
	return words
}

func (c *course) typesSubject() bool {
	return slices.ContainsFunc(c.entries, func(step Step) bool {
		own := c.Echo(c.valueOf(step)).Spelled &^ c.Quoted & (c.Common | c.Names)
		return step.Op == policy.Type && step.Purpose == policy.Enters && step.Control.Value == "" &&
			own&c.led().Spelled != 0
	})
}

func (c *course) choosesSubject() bool {
	return slices.ContainsFunc(c.entries, func(step Step) bool {
		own := c.Echo(c.valueOf(step)).Meant & (c.Common | c.Names)
		named, _ := c.Cover(step.Control.Label, all&^own)
		return step.Op == policy.Select && own&^c.led().Meant == 0 && named < 0.9 &&
			own != 0 && !wording.Same(step.Control.Value, c.valueOf(step))
	})
}

// led returns what the links on the way have of the goal.
func (c *course) led() (e ground.Echo) {
	for _, step := range c.ways {
		e = e.Or(c.Echo(step.Control.Label))
	}
	return e
}

func (c *course) keepsOld() bool {
	holdsOthers := func(step Step) bool {
		isOtherBox := func(box *Control) bool {
			return box.Checked && box.Role == controls.Checkbox && box.Group == step.Control.Group && box.Group != "" &&
				!c.isUsed(box)
		}
		return step.Control.Multiple && step.Control.Value != "" && step.Part != policy.Only ||
			step.Control.Role == controls.Checkbox && slices.ContainsFunc(step.On.Controls, isOtherBox)
	}
	removes := func(step Step) bool {
		return wording.IsNo(step.Text) || step.Part == policy.Removed || step.Op == policy.Click
	}
	return (c.Views || c.Saying(" only just instead rather ") != 0) && slices.ContainsFunc(c.entries, holdsOthers) &&
		!slices.ContainsFunc(c.entries, removes) && c.Saying(" too also well ") == 0
}

func (c *course) pressesOddly() bool {
	if c.last == nil || len(c.entries) == 0 || c.MayBeAPage() || c.last.Purpose != policy.Finishes {
		return false
	}
	label := wording.Read(c.last.Control.Label)
	return !c.last.Wrote && c.End != nil && !c.last.Stored && c.Saying(" search find filter sort look ") == 0 ||
		label.Mean("view", "next", "preview", "search") && c.Verbs&c.Echo(c.last.Control.Label).Meant == 0
}

func (c *course) leavesForm() bool {
	isEmpty := func(f *Control) bool { return f.Field && f.Required && f.Value == "" && !f.Closed && !f.Aside }
	return !c.MayBeAPage() && !c.wrote && len(c.entries) == 0 && slices.ContainsFunc(c.end.Controls, isEmpty)
}

// passesField knows a field beside those that were filled, whose label has a word that nothing else accounts for.
func (c *course) passesField() bool {
	left := (c.Names | c.Common | c.Quantifiers) &^ c.Aside &^ c.deed.Near &^ c.led().Meant &^
		c.Echo(c.site.Title+" "+c.site.Heading).Spelled
	return len(c.entries) > 0 && slices.ContainsFunc(c.site.Controls, func(f *Control) bool {
		return f.Field && f.Form == c.entries[len(c.entries)-1].Control.Form && !c.isUsed(f) && !f.Aside &&
			f.Type != "search" && c.Echo(wording.Head(f.Label)).Meant&left != 0 && c.Echo(f.Value).Spelled&c.Names == 0
	})
}

func (c *course) leavesName() bool {
	left := (c.Names | c.Figures) &^ c.Days &^ c.way.Meant
	return !c.Views && left&^c.Showing(c.site.Text) != 0 || left&c.Figures != 0 && len(c.entries) > 0
}

func (c *course) replacesOnStatement() bool {
	return !c.Alters && slices.ContainsFunc(c.entries, func(step Step) bool {
		named, _ := c.Cover(step.Control.Label, all&^c.entered.Spelled)
		return step.Op == policy.Type && step.Part == "" && named < 0.3 &&
			len(wording.Read(step.Control.Value).Strange()) > 0 && len(wording.Numbers(step.Control.Value)) == 0 &&
			c.Echo(step.Control.Value).Spelled == 0
	})
}
