package main

import (
	"fmt"
	"slices"
	"strings"
)

// A field is one of a form, with what a goal would say of it.
type field struct {
	kind, label, said string
	options           []string
	chosen            int
	value             string // as the goal gives it; "" if it gives none
	holds             string // what it has in it already
	key               string
}

func (a *app) fieldOf(l line) field {
	f := field{kind: l[0][0], label: a.one(l[1]...), key: l[1][0]}
	f.said = a.wording(f.label, l[2])
	switch f.kind {
	case "switch":
		f.value = a.one("yes", "yes", "no")
	case "choice", "many":
		for _, option := range l[3] {
			f.options = append(f.options, strings.Split(option, "=")[0])
		}
		f.chosen = a.IntN(len(f.options))
		f.value = a.one(strings.Split(l[3][f.chosen], "=")...)
		f.value = a.one(f.value, f.value, strings.ToLower(f.value))
	default:
		f.value = a.one(l[3]...)
	}
	return f
}

// someFields returns fields that differ from each other and from those given.
func (a *app) someFields(from []line, count int, besides ...field) (fields []field) {
	for _, l := range shuffled(a.dice, from) {
		f := a.fieldOf(l)
		clashes := func(other field) bool {
			return slices.Contains(l[1], other.label) || slices.ContainsFunc(l[2], func(said string) bool {
				return strings.EqualFold(said, other.said) || strings.EqualFold(said, other.label)
			}) || other.kind == "text" && f.kind == "text"
		}
		if len(fields) < count && !slices.ContainsFunc(slices.Concat(fields, besides), clashes) {
			fields = append(fields, f)
		}
	}
	return fields
}

// unasked returns fields for which the goal has no value.
func unasked(fields ...field) []field {
	fields = slices.Clone(fields)
	for i := range fields {
		fields[i].value = ""
	}
	return fields
}

func (a *app) nameField(name string) field {
	label := a.one("Name", "Title", a.kind+" name", a.kind+" title", "Subject", "Name *", "Title:", "Summary",
		"Add title")
	if a.thing[0][0] == "User" {
		label = a.one("Username", "Login", "User name", "Name")
	}
	return field{kind: "line", label: a.one(label, label, label, label, a.kind), said: "name", value: name}
}

func (a *app) draw(f field) string {
	a.ids++
	id, mark := fmt.Sprint("f", a.ids), markIf(f.value != "", takes(f.value))
	name := a.one(slug(f.label), slug(f.key), id)
	attributes := fmt.Sprintf(` id=%q name=%q%s%s`, id, name, mark, a.maybe(0.2, " required"))
	label := fmt.Sprintf(`<label for=%q>%s%s</label>`, id, f.label, a.maybe(0.1, a.one(":", " *", " (optional)")))
	var control string
	switch f.kind {
	case "switch":
		return fmt.Sprintf(`<div><input type="checkbox"%s>%s</div>`, attributes, label)
	case "choice", "many":
		return a.drawOptions(f, label, attributes)
	case "text":
		control = fmt.Sprintf(`<textarea%s data-value=%q></textarea>`, attributes, f.holds)
		if f.label == "" {
			label = ""
		}
	case "slider":
		control = a.one(`<input type="range"`+attributes+`>`, `<span role="slider" aria-valuenow="5"`+attributes+
			`></span>`)
	default:
		kind := a.one(strings.Replace(f.kind, "line", "text", 1), "text")
		if f.kind == "password" {
			kind = f.kind
		}
		control = fmt.Sprintf(`<input type=%q%s data-value=%q%s>`, kind, attributes, f.holds,
			markIf(f.kind == "date" && kind == "text", a.maybe(0.4, " readonly")))
	}
	if a.chance(0.1) && f.kind != "slider" {
		label, control = "", strings.Replace(control, " id=", fmt.Sprintf(" placeholder=%q id=", f.label), 1)
	}
	return "<div>" + label + control + "</div>"
}

func (a *app) drawOptions(f field, label, attributes string) string {
	each := func(format string) (all string) {
		for i, option := range f.options {
			all += fmt.Sprintf(format, markIf(i == f.chosen && f.value != "", takes(f.value)), option)
		}
		return all
	}
	switch a.IntN(8) {
	case 0, 1:
		kind := map[string]string{"choice": "radio", "many": "checkbox"}[f.kind]
		boxes := each(`<label><input type="` + kind + `" name="` + slug(f.key) + `"%s>%s</label>`)
		return fmt.Sprintf(a.one("<fieldset><legend>%s</legend>%s</fieldset>", "<div><h3>%s</h3>%s</div>"), f.label,
			boxes)
	case 2:
		return "<div>" + label + `<input role="combobox"` + attributes + "></div>"
	case 3:
		return "<div>" + label + `<div role="combobox"` + attributes + ">" + a.one("Select…", f.options[0]) +
			"</div></div>"
	}
	return "<div>" + label + "<select" + attributes + ">" + each("<option%.0s>%s</option>") + "</select></div>"
}

// form draws fields with the button that sends them, and the buttons that do not.
func (a *app) form(fields []field, submit, mark string) string {
	var drawn string
	for _, f := range fields {
		drawn += a.maybe(0.05, button(a.one("Add another", "Browse", "Generate", "Today", "Bold", "Add media"), "")) +
			a.draw(f)
	}
	tag, kind := "form", "submit"
	if a.chance(0.25) {
		tag, kind = "div", "button"
	}
	primary := a.maybe(0.5, ` class="btn btn-primary"`)
	buttons := []string{fmt.Sprintf(`<button type=%q%s%s>%s</button>`, a.one(kind, kind, kind, "button"), primary, mark,
		submit)}
	for _, other := range shuffled(a.dice, []string{
		"Cancel", "Cancel", "Reset", "Preview", "Delete", "Save and add another", "Save draft", "Back", "Show changes",
		"Test connection", "Close", "Save and continue editing", "Help", "Advanced",
	})[:a.IntN(4)] {
		buttons = append(buttons, fmt.Sprintf(`<button type=%q>%s</button>`, a.one(kind, "button"), other))
	}
	if a.chance(0.35) {
		buttons = shuffled(a.dice, buttons)
	}
	all := "<div>" + strings.Join(buttons, "") + "</div>"
	if a.chance(0.12) {
		return fmt.Sprintf(`<%s method="post">%s%s</%[1]s>`, tag, all, drawn)
	}
	return fmt.Sprintf(`<%s method="post">%s%s</%[1]s>`, tag, drawn, all)
}

func (a *app) saveLabel() string {
	return a.one("Save", "Save", "Save changes", "Update", "Update "+a.kind, "Apply", "Submit", "OK", "Save settings",
		"Done",
		"Change", "Confirm", "Go")
}

// withPhrase says some fields' values as "the title X and the colour red".
func (a *app) withPhrase(fields []field) string {
	var parts []string
	for _, f := range fields {
		value := a.quoted(f.value)
		template := a.one("the {F} {V}", "the {F} {V}", "{F} {V}", "{F} {V}", "{V} as the {F}", "the {F} set to {V}")
		switch {
		case f.kind == "switch":
			template = map[string]string{"yes": a.one("{F} enabled", "{F} ticked"), "no": "{F} disabled"}[f.value]
		case f.kind == "choice" && a.chance(0.2):
			template, value = "{V} {F}", f.value
		case strings.HasPrefix(template, "{V}"):
			value = `"` + f.value + `"`
		}
		parts = append(parts, fill(template, "F", f.said, "V", value))
	}
	return strings.Join(parts, a.one(" and ", " and ", ", "))
}
