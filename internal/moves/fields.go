package moves

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A value is a reading, ready to be compared.
type value struct {
	goal.Reading
	name, text *phrase
	shape      string
	mayName    bool // it may name a thing on the page, and be no value at all
}

func (s *Sight) value(reading goal.Reading, mayName bool) value {
	return value{reading, newPhrase(reading.Field), newPhrase(reading.Value), shapeOf(reading.Value), mayName}
}

// Fields describes each control that admit lets through as the place of each reading of an entry.
func (s *Sight) Fields(entry goal.Entry, mayName bool, admit func(goal.Reading, *controls.Control) bool) []Option {
	var options []Option
	for i, reading := range entry {
		v := s.value(reading, mayName)
		for _, c := range s.seen {
			if c.Disabled || !v.suits(c) || !admit(reading, c.Control) {
				continue
			}
			o := Option{Control: c.Control, Index: i, Answers: v.answers(c)}
			o.rough = s.describeField(&o.row, v, c)
			options = append(options, o)
		}
	}
	return finish(decide.Field, options)
}

// isOneOption reports whether a control stands for one value, so that a click chooses it.
func isOneOption(c *seen) bool {
	return !c.IsField() || c.Role == controls.Checkbox || c.Role == controls.Radio
}

// answers reports whether the value is a yes or a no to the control's own label.
func (v value) answers(c *seen) bool {
	isSwitch := c.Role == controls.Checkbox || !c.IsField() && c.Href == ""
	return v.Field != "" && wording.IsAnswer(v.Value) && isSwitch && !wording.Agree(c.Label, v.Value)
}

// suits rules out what could not take the value at all.
func (v value) suits(c *seen) bool {
	switch {
	case c.Role == controls.File:
		return strings.Contains(v.Value, ".")
	case c.Role == controls.Slider || c.Type == "range" || c.Type == "number":
		return len(wording.Numbers(v.Value)) > 0 || len(goal.Slots(v.Value)) > 0
	case c.Closed && c.Opener.Role == controls.Combobox:
		return false // the list itself offers it
	case v.answers(c):
		isNamed := v.name.essence.Cover(c.label, c.hints) > 0
		return c.IsField() && (isNamed || v.name.match(c.Label).Meaning() > 0.4 || !v.mayName) || isNamed && !v.mayName
	case !c.IsField():
		isOffered := !v.mayName || c.Role == controls.Option || c.isNew || c.Closed
		return isOffered && v.Cue != goal.Named && v.text.likeness(c.Label) > 0.3
	case v.Cue == goal.Named && !c.Editable && !v.mayName:
		return false
	case isOneOption(c):
		return v.text.likeness(c.Label) > 0 || v.text.match(c.Label).Meaning() > 0.4 || v.isCodeOf(c)
	}
	return c.Role != controls.Textbox || v.Value != "yes" && v.Value != "no" || !v.Guess && c.Editable
}

func (v value) isCodeOf(c *seen) bool {
	return c.IsField() && strings.EqualFold(c.Element.Attr("value"), v.Value) && !wording.IsAnswer(v.Value)
}

func (s *Sight) describeField(into *features.Row, v value, c *seen) (rough float32) {
	r := row{into}
	s.describeWish(r)
	s.describeState(r, c)
	s.describeGaps(r, c, s.values, v.name.terms, v.text.terms)
	named := s.describeName(r, v, c)
	offered := v.describeOffer(r, c)
	v.describeReading(r)
	s.describeHolder(r, v, c)
	s.describeForm(r, v, c)
	if c.IsField() && !c.Closed {
		rough = 0.5
	}
	return rough + 2*named + 2*offered
}

// describeName compares the name that the goal gives the field with those that the page does.
func (s *Sight) describeName(r row, v value, c *seen) (rough float32) {
	text, label, head, asked := c.Label, c.label, c.head, v.name.essence
	if isOneOption(c) && !v.answers(c) {
		text, label, head = groupOf(c.Control), c.group, c.group
	}
	if len(label) == 0 {
		text, label, head = c.Heading, c.heading, c.heading
	}
	hints := slices.Concat(c.hints, c.address)
	if c.Role == controls.Combobox {
		hints = append(hints, wording.Read(c.Value)...)
	}
	r.Flag("+is the name!", v.name.is(text) || v.name.is(wording.Head(text)))
	r.Flag("+is the name in the form", c.Name != "" && v.name.is(c.Name))
	r.share("+name spelled!", asked.Share(label))
	r.share("+name covered!", asked.Cover(label))
	r.share("+name spelled back!", precision(label, wording.Terms.Share, v.name.terms, s.object))
	r.share("+name covered back!", precision(label.Essence(), wording.Terms.Cover, v.name.terms, s.object))
	r.share("+head covered back", precision(head, wording.Terms.Cover, v.name.terms, s.object))
	r.share("+name hinted!", asked.Cover(label, hints))
	r.share("+name spelled in hints", asked.Share(hints))
	r.share("+name covered nearby!", asked.Cover(label, hints, c.group, c.row, c.heading))
	r.count("-name unexplained", len(asked.Uncovered(label, hints, c.group, c.row, c.heading, s.here)))
	r.Flag("+has the last word", len(asked) > 0 && asked[len(asked)-1:].Cover(label) > 0)
	r.share("+object in the name", s.object.Cover(label))
	r.share("+verb in the name", s.verb.Cover(label, hints))
	r.Flag("-repeats unasked", slices.Concat(label, hints).Mean("confirmation") && !asked.Mean("confirmation"))
	r.Flag("-is the old one", label.Has("current", "old") && !v.name.terms.Has("current", "old"))
	r.Flag("+has the role asked for", v.name.terms.Has(roleWords(c.Control)...))
	r.Flag("+is of the kind asked for", len(OfKind([]*controls.Control{c.Control}, v.Field)) > 0)
	return v.name.describeMeaning(r, "name", text)/2 + float32(asked.Cover(label, hints))
}

// describeOffer adds whether the control offers the value, and whether the value looks as its values do.
func (v value) describeOffer(r row, c *seen) (rough float32) {
	var labels []string
	if isOneOption(c) && !v.answers(c) {
		labels = []string{c.Label}
	}
	for _, option := range c.Options {
		labels = append(labels, option.Label)
	}
	best, nearest := 0.0, float32(0)
	for _, label := range labels {
		best, nearest = max(best, v.text.likeness(label)), max(nearest, v.text.match(label).Meaning())
	}
	if v.isCodeOf(c) || slices.ContainsFunc(c.Options,
		func(o controls.Choice) bool { return o.Element.Attr("value") == v.Value }) {
		best = max(best, 0.85)
	}
	takes := shapeTakenBy(c)
	r.share("+offered!", best)
	r.Add("+offered in other words", min(nearest, 1))
	r.Flag("has options", len(labels) > 0)
	r.Flag("+shape fits!", takes != "" && takes == v.shape)
	r.Flag("-shape differs", takes != "" && takes != v.shape && v.shape != "secret")
	r.Flag("has a shape", v.shape != "" && v.shape != "number")
	r.Flag("is a number", v.shape == "number")
	if c.meaning == nil {
		c.meaning = newPhrase(c.Label)
	}
	r.Add("+is an instance", c.meaning.match(v.Value).Instance())
	return float32(best)
}

func (v value) isText() bool {
	return v.Cue == goal.Said || v.Cue == goal.Added ||
		v.name.essence.Mean("text", "comment", "description", "biography")
}

func (v value) describeReading(r row) {
	r.Flag("nameless", v.Field == "")
	r.Flag("guess", v.Guess)
	r.Flag("name follows", v.Noun)
	r.Flag("may name a thing", v.mayName)
	r.Flag("is a name", v.Cue == goal.Named)
	r.Flag("is a text", v.isText())
	r.Flag("is placed", v.Cue == goal.Placed)
	r.count("words of the name", min(len(v.name.essence), 4))
	r.count("odd words of the name", min(len(v.name.essence.Strange()), 3))
	r.count("words of the value", min(len(v.text.terms), 6))
	r.Flag("value is usual", len(v.text.terms.Strange()) == 0)
}

func (s *Sight) describeHolder(r row, v value, c *seen) {
	r.Flag("answers", v.answers(c))
	r.Flag("line", c.Editable && !c.IsLongText())
	r.Flag("long text", c.IsLongText())
	r.Flag("+text for a long text!", v.isText() && c.IsLongText())
	r.Flag("list", c.Role == controls.Select || c.Role == controls.Combobox)
	r.Flag("box", c.Role == controls.Checkbox || c.Role == controls.Radio)
	r.Flag("clicked", !c.IsField())
	r.Flag("link", c.Href != "")
	r.Flag("search box", c.IsSearchBox())
	r.Flag("filled", c.Editable && c.Filled)
	r.Flag("required", c.Required)
	r.share("+holds the names", s.strange.Share(wording.Read(c.Value)))
	r.share("value in the label", v.text.essence.Cover(c.label))
	r.share("value is here", v.text.essence.Share(s.here))
}

// describeForm adds whether the form round a control is the one that the clause is about.
func (s *Sight) describeForm(r row, v value, c *seen) {
	alike, before, others := 0, 0, 0
	var buttons wording.Terms
	for _, other := range s.neighbours(c) {
		if other.Role == c.Role && other.IsLongText() == c.IsLongText() {
			alike++
			if other.Number < c.Number {
				before++
			}
		}
		if other.Role == controls.Button && len(buttons) < 30 {
			buttons = append(buttons, other.label...)
		}
		if other != c && other.IsField() && s.fields.Minus(v.name.terms).Cover(other.label) > 0 {
			others++
		}
	}
	r.count("alike in its form", min(alike, 4))
	r.count("alike before it", min(before, 3))
	r.count("+other values fit its form", min(others, 2))
	r.Flag("+in the form under way", s.wish.Entered != nil && s.wish.Entered.Form == c.Form)
	r.share("+verb on its buttons", s.verb.Cover(buttons, c.heading, s.here))
	r.share("+object on its buttons", s.object.Minus(s.values).Cover(buttons, c.heading, c.label, c.hints, s.here))
	r.Flag("its form makes", slices.Concat(buttons, c.heading).Mean("create"))
}

// neighbours returns the controls on show that share a form with c, or like it have none.
func (s *Sight) neighbours(c *seen) []*seen {
	const most = 200
	if s.forms == nil {
		s.forms = map[*controls.Form][]*seen{}
		for _, other := range s.seen {
			if !other.Closed && !other.Covered && other.Href == "" && len(s.forms[other.Form]) < most {
				s.forms[other.Form] = append(s.forms[other.Form], other)
			}
		}
	}
	return s.forms[c.Form]
}

func shapeOf(text string) string {
	clockTime, rest := wording.CutTime(text)
	switch digits := strings.Trim(text, "0123456789.,%$€£+-() "); {
	case len(goal.Slots(text)) > 0:
		return "secret"
	case clockTime != "" && rest == "":
		return "time"
	case wording.IsDate(text):
		return "date"
	case text != "" && digits == "" || len(wording.Numbers(text)) > 0 && !strings.ContainsAny(text, "0123456789"):
		return "number"
	case strings.Contains(text, "@") && !strings.Contains(text, " "):
		return "email"
	case strings.HasPrefix(text, "http"):
		return "url"
	}
	return ""
}

func shapeTakenBy(c *seen) string {
	shapes := map[string]string{
		"date": "date", "datetime-local": "date", "time": "time", "number": "number", "range": "number",
		"tel": "number", "email": "email", "url": "url",
	}
	switch {
	case shapes[c.Type] != "":
		return shapes[c.Type]
	case isOneOption(c) || c.IsLongText():
		return ""
	case controls.TakesDate(c.Control):
		return "date"
	case c.Role == controls.Slider || c.label.Mean("people"):
		return "number"
	case len(c.label) <= 2 && c.label.Has("time", "hour") && !c.label.Mean("format"):
		return "time"
	}
	return ""
}
