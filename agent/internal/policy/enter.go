package policy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/lang"
)

// fieldNames holds one field a line: names that forms give it, with its autocomplete token.
// The lexicon has most names of the fields that [canonical] lists.
const fieldNames = `
|firstname|givenname|forename|fname|vorname|prénom|nombre|
|lastname|familyname|surname|lname|nachname|apellido|apellidos|
|name|fullname|realname|yourname|nom|
|email|emailaddress|mailadresse|emailadresse|correoelectrónico|
|phone|phonenumber|telephonenumber|mobile|mobilenumber|
|postcode|postalcode|postleitzahl|codepostal|
|city|townorcity|addresslevel2|ort|
|address|streetaddress|addressline1|straße|
|state|province|region|county|addresslevel1|
|company|
|message|comment|comments|text|body|content|editor|nachricht|mensaje|
|quantity|qty|amount|menge|anzahl|
|dateofbirth|dob|birthdate|birthday|bday|geburtsdatum|
|card|cardnumber|ccnumber|
|cvc|cvv|csc|securitycode|cccsc|
|expiry|expirydate|expiration|ccexp|
|user|username|login|userid|benutzername|usuario|
`

// canonical returns the spelling of a field's name that [fieldNames] knows. It trusts the lexicon
// only for contact details: elsewhere that joins what a form keeps apart, such as a name and a subject.
func canonical(name string) string {
	if concept := lang.ConceptOf(name); among(" email phone postcode city address company ", concept) {
		return concept
	}
	return squeeze(name)
}

func areSynonyms(a, b string) bool {
	a, b = canonical(a), canonical(b)
	for line := range strings.Lines(fieldNames) {
		if strings.Contains(line, "|"+a+"|") && strings.Contains(line, "|"+b+"|") {
			return true
		}
	}
	return false
}

// resemblance rates a text as the name of a field, from 0 to 1.
func resemblance(field, text string) float64 {
	asked, all, said := essence(field), termsOf(field), termsOf(text)
	switch cover := asked.share(said); {
	case len(asked) == 0 || len(said) == 0:
		return 0
	case squeeze(field) == squeeze(text):
		return 1
	case cover == 1 && said.share(all) == 1:
		return 0.98
	case areSynonyms(plainName(field), head(text)):
		return 0.88
	case cover == 1:
		return 0.7 + 0.25*max(said.precision(all), termsOf(head(text)).precision(all))
	case said.share(all) == 1:
		return 0.4 + 0.3*cover
	}
	return 0
}

// affinity rates a control as the field of a name, from 0 to 1.
func affinity(field string, c *controls.Control) float64 {
	e := c.Element
	inGroup := 0.97*resemblance(field, c.Group+" "+c.Label)*float64(min(len(c.Group), 1)) - 0.1
	score := max(resemblance(field, c.Label), inGroup)
	for _, hint := range []string{c.Name, e.Attr("id"), e.Attr("autocomplete"), e.Attr("placeholder")} {
		score = max(score, 0.95*resemblance(field, hint))
	}
	if c.Type != "text" && c.Role == controls.Textbox {
		score = max(score, 0.8*resemblance(field, c.Type))
	}
	if e.Node.Data == "textarea" {
		score = max(score, 0.75*resemblance(field, "message"))
	}
	if c.Private != "" && c.Private != controls.Card && controls.PrivateKind(field) == c.Private {
		score = max(score, 0.7)
	}
	if score == 0 && len(termsOf(c.Label)) <= 3 && lang.NewAsk(field).Match(c.Label) > 0.8 {
		return 0.62
	}
	return score
}

// Admits reports whether a value given under a name may go in a field: a
// private field takes only its own, and a password goes nowhere else.
func Admits(field string, c *controls.Control) bool {
	kind := controls.PrivateKind(field)
	named := resemblance(field, c.Label) >= 0.98 || c.Name != "" && squeeze(field) == squeeze(c.Name)
	return named || kind == c.Private || c.Private == "" && kind != controls.Password && affinity(field, c) > 0.7
}

// entering proposes fields for the first waiting value that has a likely one.
func (t *Task) entering(s Scene) []Move {
	if moves := t.suggested(s); len(moves) > 0 {
		return moves
	}
	waiting, fields := t.Waiting(), slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return !c.IsField() && c.Role != controls.Option || c.Disabled || c.Role == controls.Textbox && !c.Editable ||
			t.Intent().Kind != goal.Set && slices.Contains(t.entered, Identity(c))
	})
	proposals, claims := make([][]Move, len(waiting)), map[*controls.Control]float64{}
	for i, entry := range waiting {
		for _, c := range fields {
			if m, ok := t.bestReading(s, entry, c); ok {
				proposals[i], claims[c] = append(proposals[i], m), max(claims[c], m.score)
			}
		}
	}
	for i := range proposals {
		// A field goes to the value that fits it best.
		isClaimed := func(m Move) bool { return m.score < claims[m.Control] }
		proposals[i] = t.fresh(s, slices.DeleteFunc(proposals[i], isClaimed))
	}
	proposals = slices.DeleteFunc(proposals, func(moves []Move) bool { return len(moves) == 0 })
	slices.SortStableFunc(proposals, func(a, b []Move) int { return a[0].Control.Number - b[0].Control.Number })
	return firstSure(proposals...)
}

// suggested proposes the row of a list that typing has opened, if it is the typed value.
func (t *Task) suggested(s Scene) []Move {
	if t.last == nil || t.last.Op != Type || t.last.Purpose != Enters {
		return nil
	}
	options, labels := Options(s.Controls)
	_, before := Options(t.last.Before.Controls)
	if len(options) == 0 && t.chooses() { // a list with no roles
		for _, c := range s.Controls {
			if !c.IsField() && !c.Closed && !wasOnShow(c, t.last.Before) {
				options, labels = append(options, c), append(labels, c.Label)
			}
		}
	}
	if i := Pick(labels, goal.Expand(t.last.Text, t.Values)); i >= 0 && !slices.Equal(labels, before) {
		return t.fresh(s, []Move{{Op: Click, Control: options[i], Purpose: Enters, score: 4}})
	}
	return nil
}

func (t *Task) bestReading(s Scene, entry *Entry, c *controls.Control) (best Move, found bool) {
	for _, reading := range entry.Readings {
		m := Move{Control: c, Text: reading.Value, Purpose: Enters, Entry: entry, Field: reading.Field}
		reading.Field, reading.Value = goal.Expand(reading.Field, t.Values), goal.Expand(reading.Value, t.Values)
		fit := t.fitOf(s, &m, reading)
		// Of two equal readings, the one that spends more words on the field's name is right.
		m.score = 16*(fit-0.55) + 0.01*float64(len(termsOf(reading.Field)))
		if c.Closed || c.Aside {
			m.score -= 1.5
		}
		if len(t.entered) > 0 && formIdentity(c) == t.form {
			m.score += 1.5
		}
		if fit > 0.3 && Admits(reading.Field, c) && (!found || m.score > best.score) {
			best, found = m, true
		}
	}
	return best, found
}

// fitOf sets how a value would be entered in a control, and rates that from 0 to 1.
func (t *Task) fitOf(s Scene, m *Move, reading goal.Reading) float64 {
	c, field, value := m.Control, reading.Field, reading.Value
	switch c.Role {
	case controls.Checkbox, controls.Radio, controls.Option:
		return t.fitOfBox(s, m, reading)
	case controls.File:
		m.Op = Upload
		if !strings.Contains(value, ".") {
			return 0
		}
		return max(affinity(field, c), 0.8*resemblance(field, "file"))
	case controls.Select:
		m.Op = Select
		if PickChoice(c, value) < 0 {
			return min(affinity(field, c), 0.6) // the step then names the options
		}
		reading.Guess = reading.Guess && (!reading.Noun || likeness(c.Options[PickChoice(c, value)].Label, value) < 0.9)
		return max(affinity(field, c), unnamed(reading))
	}
	m.Op = Type
	if c.Role == controls.Combobox && !c.IsSearchBox() {
		m.Op = Select
	}
	if part := strings.ToLower(c.Label); DatePart(value, part) != "" {
		m.Part, m.Partial = part, slices.ContainsFunc(s.Controls, func(other *controls.Control) bool {
			return other != c && other.Group == c.Group && DatePart(value, strings.ToLower(other.Label)) != "" &&
				!slices.Contains(t.entered, Identity(other))
		})
		group, place := resemblance(field, c.Group), slices.Index([]string{"day", "month", "year"}, part)
		return group + 0.3*float64(3-place)*min(group, 0.5)
	}
	switch {
	case field == "" && (c.IsSearchBox() || reading.Guess):
		return 0.5
	case m.Op == Select && slices.Contains(t.own, m.Entry):
		return max(affinity(field, c), unnamed(reading))
	case field == "":
		return 0.62
	case t.Intent().Kind == goal.SignIn && c.Private == "" && c.Effect == controls.SignsIn &&
		controls.Means(field)&controls.UserName != 0:
		return max(affinity(field, c), 0.95)
	case c.IsSearchBox() && controls.Mentions(field)&controls.Search != 0:
		return 0.9
	}
	return affinity(field, c)
}

// unnamed is the fit of an option that matches, in a field whose name was not given or differs.
func unnamed(reading goal.Reading) float64 {
	switch value := reading.Value; {
	case reading.Field == "":
		return 0.8
	case reading.Guess || isNumeral(value) || IsAnswer(value):
		return 0 // any field could have such an option
	}
	return 0.62
}

func (t *Task) fitOfBox(s Scene, m *Move, reading goal.Reading) float64 {
	c, field, value := m.Control, reading.Field, reading.Value
	m.Op = Check
	if c.Role == controls.Checkbox && IsAnswer(value) {
		said := essence(field).share(termsOf(c.Label), termsOf(c.Group))
		if fit := max(affinity(field, c), 0.9*said-0.25); fit > 0.55 {
			return fit
		}
	}
	m.Text = ""
	if c.Role == controls.Option {
		m.Op = Click
	}
	likeLabel := func(c *controls.Control, value string) float64 {
		if c.Role != controls.Option && strings.EqualFold(c.Element.Attr("value"), value) && !isYes(value) {
			return max(likeness(c.Label, value), 0.85)
		}
		return likeness(c.Label, value)
	}
	fit := likeLabel(c, value)
	if parts := listed(value); fit == 0 && c.Role == controls.Checkbox && len(parts) > 1 {
		// The first box that is still clear is next, once each part is known to have one.
		var boxes []*controls.Control
		for _, part := range parts {
			i := slices.IndexFunc(s.Controls, func(box *controls.Control) bool {
				return box.Role == c.Role && likeLabel(box, part) > 0.65
			})
			if i < 0 {
				return 0
			}
			if !slices.Contains(t.entered, Identity(s.Controls[i])) {
				boxes = append(boxes, s.Controls[i])
			}
		}
		m.Partial = len(boxes) > 1
		if len(boxes) > 0 && boxes[0] == c {
			fit = 0.95
		}
	}
	group := max(resemblance(field, cmp.Or(c.Group, c.Heading)), 0.95*resemblance(field, c.Name))
	reading.Guess = reading.Guess && (!reading.Noun || fit < 0.9)
	if group < 0.5 {
		return fit * (unnamed(reading) + 0.05)
	}
	return fit * (0.7 + 0.3*group)
}

func listed(value string) []string {
	commas := strings.NewReplacer(" and ", ",", ", ", ",").Replace(value)
	return strings.FieldsFunc(commas, func(r rune) bool { return r == ',' })
}

// setting falls back on links and buttons, with which pages also sort, filter and switch.
func (t *Task) setting(s Scene) []Move {
	entering := t.entering(s)
	waiting := t.Waiting()
	if IsSure(entering) || len(waiting) == 0 {
		return entering
	}
	var clicks []Move
	for _, reading := range waiting[0].Readings {
		target := reading.Value
		if isYes(target) {
			target = reading.Field
		}
		for _, m := range t.naming(s, goal.Expand(target, t.Values)) {
			seen := slices.ContainsFunc(clicks, func(other Move) bool { return other.Control == m.Control })
			isWhole := reading.Field == "" || target == reading.Field || len(waiting[0].Readings) == 1
			if m.Purpose == Finishes && !m.Control.IsField() && !seen && !IsNo(target) && isWhole {
				m.Purpose, m.Entry = Enters, waiting[0]
				clicks = append(clicks, m)
			}
		}
	}
	return firstSure(entering, t.fresh(s, clicks), t.fresh(s, t.nextTab(s)))
}

// nextTab proposes a tab that has not been looked behind.
func (t *Task) nextTab(s Scene) []Move {
	for _, c := range s.Controls {
		if c.Role == controls.Tab && !c.Checked && !c.Closed && !c.Disabled && termsOf(c.Label).share(t.passed) < 1 {
			return []Move{{Op: Click, Control: c, Purpose: Nears, score: 1}}
		}
	}
	return nil
}
