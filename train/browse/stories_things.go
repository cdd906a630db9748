package main

import (
	"slices"
	"strings"
)

// mention returns how a goal names the story's own thing, which is the first of the app's names.
func (a *app) mention() string {
	return fill(a.one("the {K} {N}", "the {K} {N}", "{K} {N}", "the {N} {K}", "the {K} called {N}", "{N}",
		"the {K} titled {N}"),
		"K", a.wording(a.kind, a.thing[1]), "N", a.quoted(a.one(a.names[0], a.names[0], strings.ToLower(a.names[0]))))
}

func (a *app) listPage(names []string, top string, cells func(name string, isTarget bool) string) screen {
	f := a.chrome(frame{title: plural(a.kind), path: slug(plural(a.kind))})
	filters := a.maybe(0.4, a.link("Open", "")+a.link("Closed", "")+a.link("All", "")+a.link("Archived", ""))
	s := a.page(f, top+filters+a.rows(names, slices.Index(names, a.names[0]), cells))
	s.passed = a.maybe(0.5, plural(a.kind))
	return s
}

func (a *app) itemPage(name, main, listMark string) screen {
	f := frame{title: a.one(name, name, a.kind+": "+name, name+" #12"), path: slug(plural(a.kind)) + "/12",
		listMark: listMark}
	return a.page(a.chrome(f), "<p>Made by "+a.link("ada", "")+"</p>"+a.under(f.path, main))
}

// toList is a page from which the list of the main things is the way.
// It may lie behind a hub, or behind a page that nothing in the goal points to.
func (a *app) toList() screen {
	if a.chance(0.3) {
		hub := a.link(a.one("Admin", "Administration", "Settings", "Manage", "Content", "Library", "Work", "Projects"),
			isWay)
		return a.home(frame{hidesList: true, nav: []string{hub}}, "")
	}
	return a.home(a.chrome(frame{listMark: isWay}), "")
}

func (a *app) plainRow(mark string) func(string, bool) string {
	tools := a.maybe(0.4, "Edit")
	return func(name string, isTarget bool) string {
		return a.link(name, markIf(isTarget, mark)) + markIf(tools != "", a.link(tools, "")+button("Delete", ""))
	}
}

// otherActions draws buttons for what the goal does not ask.
func (a *app) otherActions(count int, besides line) (labels []string) {
	for _, action := range shuffled(a.dice, actions) {
		if len(labels) < count && (besides == nil || action[0][0] != besides[0][0]) {
			labels = append(labels, strings.ReplaceAll(a.one(action[0]...), "K", strings.ToLower(a.kind)))
		}
	}
	return labels
}

func buttons(labels []string) (all string) {
	for _, label := range labels {
		all += button(label, "")
	}
	return all
}

func (a *app) openThing() story {
	goal := a.one("open", "open", "go to", "show me", "view", "click", "click on") + " " + a.mention()
	list := a.listPage(a.names, a.control(a.newLabel(a.kind), ""), a.plainRow(isAct))
	if label := a.one("View", "Details", "Open", "Read more", "Show"); a.chance(0.2) {
		list = a.listPage(a.names, "", func(name string, isTarget bool) string {
			return "<b>" + name + "</b> " + a.link(label, markIf(isTarget, isAct)) + button("Delete", "")
		})
	}
	return story{goal, a.thing[0][0], []screen{a.toList(), list, a.listPage(a.names[1:], "", a.plainRow(""))}}
}

func (a *app) createThing() story {
	name := a.nameField(a.names[0])
	given := a.someFields(fieldLines, a.IntN(3), name)
	if a.chance(0.4) {
		given = append(given[:min(len(given), 1)], a.fieldOf(fieldLines[a.IntN(2)]))
	}
	goal := fill(a.one("create a {K} called {N}", "add a new {K} named {N}", "create a new {K} titled {N}",
		"add a {K} {N}",
		"make a {K} called {N}", "create the {K} {N}", "add a {K} with the name {N}", "start a new {K} called {N}",
		"create a {K} with the title {N}", "new {K} {N}", "set up a {K} named {N}", `add "{R}" as a new {K}`),
		"K", a.wording(a.kind, a.thing[1]), "N", a.quoted(name.value), "R", name.value)
	if len(given) > 0 {
		goal += map[bool]string{true: " and ", false: " with "}[strings.Contains(goal, " with ")] + a.withPhrase(given)
	}
	newLabel := a.one(a.newLabel(a.kind), a.newLabel(a.kind), "New", "Add", "Create", "Add New",
		`<i class="icon-plus"></i>`)
	others := a.newLabel(a.others[0][0][0])
	fields := append([]field{name}, shuffled(a.dice,
		append(unasked(a.someFields(fieldLines, a.IntN(6), append(given, name)...)...), given...))...)
	if a.chance(0.3) {
		fields = append(fields, field{kind: "line", label: a.one("Write a note about this change", "Commit message",
			"Edit summary")})
	}
	submit := a.one("Create", "Create "+a.kind, "Save", "Add", "Add "+a.kind, "Submit", "Publish", "OK", "Save "+a.kind)
	form := a.page(a.chrome(frame{title: a.one(a.newLabel(a.kind), "New", plural(a.kind)), path: "new"}),
		a.form(fields, submit, isSubmit))
	form.passed, form.isForm = a.maybe(0.7, newLabel), true
	old := a.nameField("")
	old.holds = a.names[1]
	screens := []screen{
		a.toList(), form,
		a.listPage(a.names[1:], a.control(newLabel, isAct)+a.maybe(0.4, a.control(others, "")), a.plainRow("")),
		a.home(a.chrome(frame{listMark: isWay, nav: []string{menu(a.one("Create", "New", "+"),
			a.link(a.one(a.newLabel(a.kind), a.kind), isAct), a.link(others, ""))}}), ""),
		a.itemPage(a.names[1], a.form(append([]field{old}, unasked(given...)...), a.saveLabel(), ""), isWay),
	}
	if other := a.others[0][0][0]; a.chance(0.5) {
		foreign := field{kind: "line", label: a.one("Name", "Title", other+" name")}
		screens[4] = a.page(a.chrome(frame{title: a.newLabel(other), listMark: isWay}),
			a.form([]field{foreign}, "Create "+other, ""))
	}
	return story{goal, a.thing[0][0], screens}
}

// quickAdd has one field above the list, with or without a button.
func (a *app) quickAdd() story {
	goal := fill(a.one(`add "{N}"`, `add "{N}" to my list`, `add a {K} "{N}"`, "add a {K} called {N}",
		`create a {K} "{N}"`,
		`add "{N}" to the {K} list`), "K", a.wording(a.kind, a.thing[1]), "N", a.names[0])
	f := field{kind: "line", value: a.names[0], label: a.one("What needs to be done?", a.newLabel(a.kind),
		"Add an item", "Name")}
	top := a.draw(f)
	if a.chance(0.6) {
		top = a.form([]field{f}, a.one("Add", "Create", "Save", "+"), isSubmit)
	}
	list := a.listPage(a.names[1:], top, a.plainRow(""))
	list.isForm = true
	return story{goal, a.thing[0][0], []screen{list}}
}

func (a *app) actOnThing() story {
	action := actions[max(a.IntN(len(actions)+6)-6, 0)] // deleting is the commonest
	label := strings.ReplaceAll(a.one(action[0]...), "K", strings.ToLower(a.kind))
	others, template := a.otherActions(1+a.IntN(3), action), a.one(action[1]...)
	own := a.itemPage(a.names[0], buttons(others)+a.link("Edit", "")+a.one(
		a.control(label, isAct), button(label, isAct), menu("Actions", button(label, isAct), button("Print", ""))), "")
	if a.chance(0.15) {
		this := a.one("it", "this "+a.wording(a.kind, a.thing[1]), "the "+a.wording(a.kind, a.thing[1]))
		return story{strings.Replace(template, "X", this, 1), action[0][0], []screen{own}}
	}
	more := a.one("More", "Actions", "More actions", "Options", `<i class="icon-kebab"></i>`)
	behind := a.itemPage(a.names[0], buttons(others)+a.one(a.lazyMenu(more, isWay), a.link("Edit", isWay),
		a.link("Settings", isWay)), "")
	opened := a.itemPage(a.names[0], buttons(others)+button(label, isAct), "")
	opened.before, opened.passed = &behind, more
	screens := []screen{
		a.toList(), a.listWith(a.names, label, action), own, behind, opened,
		a.itemPage(a.names[1], buttons(others)+button(label, ""), isWay), a.listWith(a.names[1:], label, action),
	}
	return story{strings.Replace(template, "X", a.mention(), 1), action[0][0], screens}
}

// listWith lists things whose rows offer an action, or lead to it.
func (a *app) listWith(names []string, label string, action line) screen {
	shape, other, picture := a.IntN(7), a.otherActions(1, action)[0], a.one(action[2]...)
	return a.listPage(names, a.control(a.newLabel(a.kind), ""), func(name string, isTarget bool) string {
		act, way := markIf(isTarget, isAct), markIf(isTarget, isWay)
		switch shape {
		case 0, 1:
			return a.link(name, "") + a.link("Edit", "") + button(label, act) + button(other, "")
		case 2:
			return "<b>" + name + "</b>" + icon("pencil", "") + icon(picture, act)
		case 3:
			return a.link(name, "") + menu("More", button(label, act), button(other, ""))
		case 4:
			return "<b>" + name + "</b>" + button(`<i class="icon-kebab"></i>`, ` aria-haspopup="true"`+way)
		case 5:
			return `<input type="checkbox" aria-label="Select"` + way + `><b>` + name + "</b>"
		}
		return `<input type="checkbox" aria-label="Select">` + a.link(name, way)
	})
}

func (a *app) changeThing() story {
	name := a.nameField("")
	f := a.someFields(fieldLines, 1, name)[0]
	goal := fill(a.one("change the {F} of {X} to {V}", "set the {F} of {X} to {V}", "update the {F} for {X} to {V}",
		"change {N}'s {F} to {V}", `set the {F} to "{R}" for {X}`, "in {X}, set the {F} to {V}",
		"edit {X} with the {F} {V}"),
		"F", f.said, "X", a.mention(), "V", a.quoted(f.value), "R", f.value, "N", a.names[0])
	switch {
	case a.chance(0.25):
		name.value, f.value = a.one("Phoenix", "Second try", "misc", "Old stuff"), ""
		goal = a.one("rename ", "rename ", "change the name of ", "change the title of ") + a.mention() + " to " +
			a.quoted(name.value)
	case f.kind == "switch" && f.value == "yes":
		goal = fill(a.one("make {X} {F}", "mark {X} as {F}", "turn on {F} for {X}"), "X", a.mention(), "F", f.said)
	case f.kind == "many":
		goal = fill(a.one("add the {F} {V} to {X}", "add the {V} {F} to {X}"), "X", a.mention(), "F", f.said, "V",
			a.quoted(f.value))
	case f.key == "Assignee":
		goal = "assign " + a.mention() + " to " + f.value
	case f.key == "Status" || f.key == "Category":
		goal = a.one("move "+a.mention()+" to "+f.value, "mark "+a.mention()+" as "+f.value, goal)
	}
	rest := unasked(a.someFields(fieldLines, a.IntN(6), f, name)...)
	formOf := func(holds string, fields []field, mark, listMark string) screen {
		fields[0].holds = holds
		title := a.one("Edit "+a.kind, holds, "Edit "+holds, "Settings")
		return a.page(a.chrome(frame{title: title, listMark: listMark}), a.form(fields, a.saveLabel(), mark))
	}
	form := formOf(a.names[0], append([]field{name, f}, rest...), isSubmit, "")
	form.isForm, form.passed = true, a.maybe(0.6, a.names[0]+" Edit")
	edit := a.one("Edit", "Edit", "Edit "+a.kind, "Modify", "Settings", `<i class="icon-pencil"></i>`, "Change",
		"Properties")
	list := a.listPage(a.names, a.control(a.newLabel(a.kind), ""), func(n string, isTarget bool) string {
		return a.link(n, markIf(isTarget, isWay)) + a.link(edit, markIf(isTarget, isWay)) + button("Delete", "")
	})
	screens := []screen{
		a.toList(), form, a.itemPage(a.names[0], buttons(a.otherActions(3, nil))+a.link("History", "")+
			a.control(edit, isWay), ""),
		list, a.listPage(a.names, "", a.plainRow(isWay)),
		formOf(a.names[1], unasked(append([]field{name, f}, rest...)...), "", isWay),
	}
	if a.chance(0.4) {
		screens[5] = a.listPage(a.names, a.form(unasked(name, f), a.newLabel(a.kind), ""), a.plainRow(isWay))
	}
	if a.chance(0.2) && !strings.Contains(goal, "'s") {
		goal = fill("change the {F} of this {K} to {V}", "F", f.said, "K", a.one(a.thing[1]...), "V", a.quoted(f.value))
		if f.value == "" {
			goal = "rename this " + a.one(a.thing[1]...) + " to " + a.quoted(name.value)
		}
		screens = screens[1:3]
	}
	return story{goal, f.key, screens}
}

func (a *app) commentOnThing() story {
	text := a.one("Looks good", "Thanks for the report", "I will take this", "Fixed in the next release")
	subject := a.one(a.mention(), a.mention(), "this "+strings.ToLower(a.kind))
	goal := fill(a.one(`comment "{T}" on {X}`, `add a comment "{T}" to {X}`, `reply to {X} with "{T}"`,
		`post the comment "{T}" on {X}`,
		`leave a comment on {X} saying "{T}"`, `add a comment to {X} with the text "{T}"`, `reply "{T}" to {X}`), "T",
		text, "X", subject)
	box := field{kind: "text", label: a.one("Comment", "Leave a comment", "Write a reply…", "Your message",
		"Add a note", ""), value: text}
	send := a.one("Comment", "Post comment", "Reply", "Send", "Submit", "Add comment", "Save")
	own := a.itemPage(a.names[0], a.link("Edit", "")+buttons(a.otherActions(2, nil))+
		a.form([]field{box}, send, isSubmit)+
		a.maybe(0.5, a.draw(unasked(a.someFields(fieldLines[3:], 1)...)[0])), "")
	own.isForm = true
	screens := []screen{own, a.itemPage(a.names[0], a.link("Edit", "")+
		a.control(a.one("Reply", "Add a comment", "Comment"), isAct), "")}
	if !strings.HasPrefix(subject, "this") {
		screens = append(screens, a.toList(), a.listPage(a.names, a.control(a.newLabel(a.kind), ""), a.plainRow(isWay)),
			a.itemPage(a.names[1], a.form(unasked(box), send, ""), isWay))
	}
	return story{goal, a.thing[0][0], screens}
}

// createInside starts on the page of a thing, below which those of the goal's kind are kept.
func (a *app) createInside() story {
	st := a.createThing()
	other := a.others[0]
	f := frame{title: other[2][0], path: "ada/atlas", hidesList: true,
		nav: []string{a.maybe(0.4, a.link(plural(a.kind), ""))}}
	tab := a.one(plural(a.kind), plural(a.kind), plural(a.kind), "Settings", "Issues")
	tabs := a.link("Files", "") + a.link("Activity", "") + a.link(tab, isWay) + a.link("History", "")
	local := strings.ReplaceAll(tabs, `href="`+a.base+"/", `href="`+a.base+"/ada/atlas/")
	st.screens = []screen{a.page(a.chrome(f), a.asTabs(local)), st.screens[2]}
	return st
}
