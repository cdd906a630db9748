package main

import (
	"slices"
	"strings"
)

func (a *app) changeSetting() story {
	all := shuffled(a.dice, settingLines)
	f, section := a.fieldOf(all[0]), a.one(all[0][4]...)
	goal := fill(a.one("change my {F} to {V}", "set my {F} to {V}", "set the {F} to {V}", "change the {F} to {V}",
		"update my {F} to {V}", "switch the {F} to {V}", "in the settings, set {F} to {V}"), "F", f.said, "V",
		a.quoted(f.value))
	if f.kind == "switch" {
		goal = map[string]string{"yes": a.one("turn on ", "enable "), "no": a.one("turn off ", "disable ")}[f.value] +
			f.said
	} else if f.key == "Theme" && a.chance(0.5) {
		goal = a.one("switch to the ", "use the ") + f.value + " theme"
	}
	hub := a.one("Settings", "Settings", "Preferences", "My account", "Options", "Configuration", "Profile",
		`<i class="icon-gear"></i>`)
	sections := func(mark string) (links string) {
		for _, other := range all[1 : 3+a.IntN(5)] {
			if label := a.one(other[4]...); !slices.Contains(all[0][4], label) && !strings.Contains(links, label) {
				links += a.link(label, "")
			}
		}
		own := a.one(a.link(section, mark), `<button role="tab"`+mark+">"+section+"</button>")
		return a.one(links+own, "<nav>"+own+links+"</nav>")
	}
	rest := unasked(a.someFields(settingLines, 2+a.IntN(8), f)...)
	for i := range rest {
		rest[i].holds = a.maybe(0.5, "something")
	}
	f.holds = a.maybe(0.6, "former")
	half := len(rest) / 2
	forms := []string{a.form(shuffled(a.dice, append(slices.Clone(rest[:half]), f)), a.saveLabel(), isSubmit),
		a.maybe(0.5, a.form(rest[half:], a.saveLabel(), ""))}
	if a.chance(0.15) {
		forms[0] = a.draw(f) + buttons(a.otherActions(1, nil)) // it saves itself
	}
	own := a.page(frame{title: a.one(section, "Settings"), path: "settings/x"}, sections("")+
		strings.Join(shuffled(a.dice, forms), ""))
	other := a.page(frame{title: "Settings", path: "settings"}, sections(isWay)+a.form(rest, a.saveLabel(), ""))
	own.isForm, own.passed, other.passed = true, a.maybe(0.7, "Settings"), a.maybe(0.7, "Settings")
	lazy := a.home(frame{menuMark: isWay}, "")
	opened := a.home(frame{userMenu: []string{a.link(hub, isWay), a.link("Help", "")}}, "")
	opened.before = &lazy
	screens := []screen{own, other, a.home(frame{userMenu: []string{a.link(hub, isWay), a.link("Starred", "")}}, ""),
		lazy, opened}
	if a.chance(0.5) {
		screens[4] = a.page(frame{title: a.newLabel(a.kind), userMenu: []string{a.link(hub, isWay)}},
			a.form(unasked(append(a.someFields(fieldLines, 2, f), a.nameField(""))...), "Create", ""))
	}
	return story{goal, f.key, screens}
}

// setField works one field of the page at hand.
func (a *app) setField() story {
	all := a.someFields(fieldLines, 1+a.IntN(3)*a.IntN(4))
	f, rest := all[0], unasked(all[1:]...)
	templates := []string{"type {V} into {F}", "enter {V} as the {F}", "set the {F} to {V}", "put {V} in the {F} field",
		"fill in the {F} with {V}", "enter the {F} {V}", "write {V} in the {F} box"}
	vague := map[string]string{"text": "the text area", "line": "the text field", "date": "the date picker",
		"slider": "the slider"}[f.kind]
	switch f.kind {
	case "switch":
		templates = map[string][]string{
			"yes": {"tick {F}", "check the {F} box", "turn on {F}", "enable {F}", "select {F}"},
			"no":  {"untick {F}", "turn off the {F} switch"},
		}[f.value]
	case "choice", "many":
		templates = []string{"choose {V} as the {F}", "select {V}", "pick {V} from the {F} list", "set the {F} to {V}",
			"select the {V} {F}", "choose {F} {V}", "select {V} in the {F} dropdown", "pick {V} from the list",
			"choose {V}"}
	case "date":
		templates = append(templates, "pick {V}", "choose {V} as the {F}", "select {V} in the calendar")
	case "slider":
		templates = []string{"set the {F} to {V}", "move the {F} slider to {V}", "drag the {F} to {V}",
			"increase the {F} to {V}"}
	}
	isAlone := !slices.ContainsFunc(rest, func(other field) bool {
		return other.kind != "switch" && other.kind != "choice"
	})
	goal := fill(a.one(templates...), "F", f.said, "V", a.quoted(f.value))
	if vague != "" && isAlone && a.chance(0.6) {
		goal = fill(a.one("enter {V} into {F}", "set {F} to {V}", `enter "{R}"`), "F", vague, "V", a.quoted(f.value),
			"R", f.value)
	}
	if len(rest) == 0 && a.chance(0.35) && f.kind != "switch" {
		f.label, f.key = a.one("Value", "Choose one", "Example", "input", "Pick"), "x" // the only field needs no name
	}
	title := a.one("Example", "Details", "Your order", "Demo", "Form")
	own := a.page(frame{title: title}, a.form(shuffled(a.dice, append(rest, f)), a.saveLabel(), isSubmit))
	if a.chance(0.4) {
		own = screen{markup: "<h1>" + title + "</h1>" + buttons(a.otherActions(a.IntN(3), nil)) +
			a.maybe(0.3, button("Edit", "")) + a.drawAll(shuffled(a.dice, append(rest, f))), url: own.url}
	}
	own.isForm = true
	lacking := a.page(frame{title: title}, a.form(unasked(a.someFields(fieldLines, 2+a.IntN(3), f)...), a.saveLabel(),
		""))
	if len(strings.Fields(goal)) <= 3 || strings.Contains(goal, vague+" ") && vague != "" ||
		strings.HasSuffix(goal, vague) && vague != "" {
		return story{goal, f.key, []screen{own}}
	}
	return story{goal, f.key, []screen{own, lacking}}
}

func (a *app) drawAll(fields []field) (drawn string) {
	for _, f := range fields {
		drawn += a.draw(f)
	}
	return drawn
}

// fillForm gives the values beside the goal, under names that a programmer would choose.
func (a *app) fillForm() story {
	all := a.someFields(fieldLines, 2+a.IntN(7))
	given := all[:1+a.IntN(min(len(all), 4))]
	verb := a.one("fill in the form", "submit the form", "register", "send a message", "apply", "complete the checkout",
		"send it")
	submit := a.one("Send", "Submit", "Continue", "Next", "Register", "Save and continue", "Place order", "Absenden",
		"Tuma")
	for i := range given {
		given[i].said = a.one(given[i].said, given[i].said, strings.ReplaceAll(given[i].said, " ", "_"))
	}
	s := a.page(frame{title: a.one("Contact", "Your details", "Application")},
		a.form(shuffled(a.dice, slices.Concat(given, unasked(all[len(given):]...))), submit, isSubmit))
	s.isForm, s.values = true, given
	lacking := a.page(frame{title: "Your details"}, a.form(unasked(all[len(given):]...), submit, ""))
	lacking.values = given
	return story{verb, given[0].key, []screen{s, lacking}}
}

func (a *app) fillFromSentence() story {
	form := forms[a.IntN(len(forms))]
	var fields []field
	for spec := range strings.SplitSeq(form[3][0], "; ") {
		kind, rest, _ := strings.Cut(spec, ": ")
		labels, value, _ := strings.Cut(rest, " =")
		fields = append(fields, field{kind: kind, label: a.one(strings.Split(labels, ", ")...),
			value: strings.TrimSpace(value)})
	}
	s := a.page(frame{title: a.one(form[1]...)}, a.form(fields, a.one(form[2]...), isSubmit))
	s.isForm = true
	return story{a.one(form[0]...), form[1][0], []screen{s}}
}

// arrange sorts or filters a list, through a select, links or a menu.
func (a *app) arrange() story {
	f := a.fieldOf(line{{"choice"}, {"Sort", "Sort by", "Order"}, {"sort"},
		{"Newest=newest first=most recent", "Oldest=oldest first",
			"Price: low to high=price ascending=lowest price", "Price: high to low=price descending", "Most read",
			"Name=name", "Most commented=most comments"}})
	goal := "sort " + a.maybe(0.6, "the "+plural(a.one(a.thing[1]...))+" ") + "by " + f.value
	if a.chance(0.5) {
		choices := slices.DeleteFunc(slices.Clone(fieldLines), func(l line) bool {
			return l[0][0] != "choice" && l[0][0] != "many"
		})
		f = a.someFields(choices, 1)[0]
		goal = fill(a.one("filter by {F} {V}", "filter the list by the {V} {F}", "show only {V}", "filter by {V}",
			"show only the {V} {K}"), "F", f.said, "V", f.value, "K", strings.ToLower(plural(a.kind)))
	}
	var links []string
	for i, option := range f.options {
		links = append(links, a.link(option, markIf(i == f.chosen, takes(f.value))))
	}
	row := a.plainRow("")
	return story{goal, f.key, []screen{
		a.listPage(a.names, a.one(a.draw(f), strings.Join(links, ""), menu(f.label, links...)), row),
		a.listPage(a.names, a.lazyMenu(f.label, isWay)+a.lazyMenu("Columns", ""), row),
	}}
}

// checkAnswers is the last page of a long form, which has no field left.
func (a *app) checkAnswers() story {
	submit := a.one("Accept and send", "Confirm", "Submit application", "Finish", "Pay now", "Place order", "Continue")
	s := a.page(frame{title: "Check your answers"}, a.link("Change", "")+a.form(nil, submit, isSubmit))
	s.isForm = true
	return story{a.one("apply for a permit", "register", "complete the checkout", "book a visit"), submit, []screen{s}}
}
