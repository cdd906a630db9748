package main

import (
	"fmt"
	"slices"
	"strings"
)

func (a *app) openPlace() story {
	place := a.places[0]
	label, parent := a.one(place[0]...), a.one(place[2]...)
	said := a.wording(label, place[1])
	if !strings.HasPrefix(said, "my ") && !strings.HasPrefix(said, "the ") && a.chance(0.7) {
		said = "the " + said + a.one("", "", " page", " section", " tab", " link")
	}
	goal := a.one("open", "open", "go to", "show", "take me to", "navigate to", "view", "click") + " " + said
	act := a.link(label, isAct)
	near := a.maybe(0.4, a.link(label+" "+a.one("archive", "FAQ", "guide", "export", "policy"), "")) +
		a.maybe(0.2, a.link("How we rebuilt our "+strings.ToLower(label)+" last year", ""))
	hub := a.page(frame{title: parent, skip: 1}, a.link(a.one(a.places[20][0]...), "")+near+
		a.one(act, `<button role="tab"`+isAct+`>`+label+"</button>"))
	hub.passed = parent
	screens := []screen{
		a.home(frame{skip: 1, nav: []string{a.one(act, act, menu(parent, act, a.link("Status", "")))}}, near),
		a.home(frame{skip: 1, nav: []string{a.one(a.link(parent, isWay), a.lazyMenu(parent, isWay))}}, near), hub,
		a.home(frame{skip: 1}, near),
	}
	if a.chance(0.3) { // a small site
		screens[0] = screen{markup: a.link(a.places[1][0][0], "") + act + a.link(a.places[2][0][0], ""), url: hub.url}
	}
	if parent == "Account" || parent == "Settings" {
		screens[3] = a.home(frame{skip: 1, menuMark: isWay}, near)
	}
	return story{goal, place[0][0], screens}
}

// openLocal has a link of the whole site, and one with the same label that belongs to the page.
func (a *app) openLocal() story {
	label := a.one(plural(a.others[0][0][0]), "Settings", "Activity", "Members")
	a.others, a.base = slices.DeleteFunc(slices.Clone(things),
		func(l line) bool { return plural(l[0][0]) == label })[:2], ""
	said := a.one("the "+strings.ToLower(label), label, "the "+label+" tab", "the "+strings.ToLower(label)+" of this "+
		a.kind)
	local := fmt.Sprintf(`<a href="/ada/atlas/%s"%s>%s%s</a>`, slug(label), isAct, label, a.maybe(0.5, " 4"))
	global := fmt.Sprintf(`<a href="/%s">%s</a>`, slug(label), label)
	s := a.page(frame{title: a.names[0], path: "ada/atlas", nav: []string{global}},
		a.one(local, "<nav>"+local+"</nav>"))
	return story{"open " + said, label, []screen{s}}
}

// openList names a list in the goal's own words.
func (a *app) openList() story {
	said := plural(a.wording(a.kind, a.thing[1]))
	goal := fill(a.one("open the {K}", "go to the list of {K}", "show all {K}", "show me my {K}", "open the {K} page"),
		"K", said)
	return story{goal, a.thing[0][0], []screen{a.home(a.chrome(frame{listMark: isAct}),
		a.maybe(0.5, a.link(a.newLabel(a.kind), "")))}}
}

// openPart names a page of one thing, as in "the history of the page Recipes".
func (a *app) openPart() story {
	place := a.places[0]
	label := a.one(place[0]...)
	goal := fill(a.one("open the {P} of {X}", "show the {P} for {X}", "go to the {P} in {X}"),
		"P", strings.ToLower(label), "X", a.mention())
	own := a.page(frame{title: a.names[0], skip: 1}, a.link(label, isAct)+a.link("Edit", ""))
	own.passed = a.maybe(0.5, a.names[0])
	list := a.page(frame{title: plural(a.kind), skip: 1, nav: []string{a.maybe(0.5, a.link(label, ""))}},
		a.rows(a.names, 0, a.plainRow(isWay)))
	return story{goal, place[0][0], []screen{own, list}}
}

func (a *app) openChapter() story {
	all := shuffled(a.dice, chapters)[:4+a.IntN(20)]
	book := a.one("Tutorial", "User guide", "Handbook", "Library reference")
	ofBook := a.maybe(0.25, " of the "+strings.ToLower(book))
	goal := fill(a.one("open {C}", "go to the {C} chapter", "open the section about {C}", "open the {C} page",
		"expand {C}",
		"click {C}", "open the story about {C}", "switch to the {C} tab", "follow the {C} link"), "C",
		a.one(all[0][1]...)) + ofBook
	contents := func(all []line, mark string) (list string) {
		shape := a.one(`<li><a href="/%d.html"%s>%s</a>`, `<li><a href="/%d.html"%s>%s</a>`,
			`<h3><button id="c%d" aria-expanded="false"%s>%s</button></h3>`,
			`<button id="c%d" role="tab"%s>%s</button>`)
		for _, i := range a.Perm(len(all)) {
			list += fmt.Sprintf(shape, i, markIf(i == 0, mark), all[i][0][0])
		}
		return "<ul>" + list + "</ul>"
	}
	screens := []screen{
		a.page(frame{title: book}, contents(all, isAct)),
		a.page(frame{title: "Documentation"}, contents(all[1:], "")+a.link(book, markIf(ofBook != "", isWay))),
	}
	return story{goal, all[0][0][0], screens}
}

// pressButton names a button by its label, its icon or its row.
func (a *app) pressButton() story {
	labels := shuffled(a.dice, append(a.otherActions(4, nil), "Save", "Next", "Cancel", "Submit", "Show all", "OK",
		"Edit this page"))
	label := labels[0]
	goal := fill(a.one("click {L}", "press the {L} button", "click on {L}", "find and click {L}", "hit {L}",
		"click the {L} icon"),
		"L", a.one(a.quoted(label), strings.ToLower(label)))
	near := a.maybe(0.4, button(label+" "+a.one("all", "and close", "later", "selected"), ""))
	screens := []screen{
		a.itemPage(a.names[0], near+a.control(label, isAct)+buttons(labels[1:5]), ""),
		a.itemPage(a.names[0], buttons(labels[1:5]), ""),
	}
	if a.chance(0.35) {
		goal += a.one(" for ", " in the row of ", " next to ", " on ") + a.mention()
		row := func(name string, isTarget bool) string {
			return a.link(name, "") + button(label, markIf(isTarget, isAct)) + button(labels[1], "")
		}
		screens = []screen{a.listPage(a.names, "", row), a.listPage(a.names[1:], "", row)}
	}
	return story{goal, label, screens}
}

// plainVerb is a goal that is no more than a button's words, with or without values.
func (a *app) plainVerb() story {
	pair := strings.Split(a.one("log out=Sign out", "sign out=Logout", "log out=Log Out", "continue=Continue",
		"pay=Pay now",
		"subscribe=Subscribe", "empty the trash=Empty trash", "mark everything as read=Mark all as read",
		"check out=Checkout",
		"clear completed tasks=Clear completed", "save and continue=Save and continue", "edit this page=Edit this page",
		"edit the page=Edit", "dismiss the notice=Dismiss", "preview it=Preview", "apply for a permit=Apply",
		"save it=Save",
		"submit the form=Submit", "redeem the voucher=Redeem", "send the form=Send", "clear the cache=Purge cache",
		"register an account=Register", "create an account=Sign up", "send a message=Contact us",
		"close the dialog=Close",
		"create this page=Create this page", "start a backup=Back up now", "refresh all feeds=Refresh all"), "=")
	others := buttons(a.otherActions(3, nil))
	return story{pair[0], pair[0], []screen{a.itemPage(a.names[0], others+a.control(pair[1], isAct), ""),
		a.itemPage(a.names[0], others, "")}}
}

// openSection names one part of the settings, to which the settings themselves are only the way.
func (a *app) openSection() story {
	all := shuffled(a.dice, settingLines)
	section, hub := a.one(all[0][4]...), a.one("Settings", "Preferences")
	goal := fill(a.one("open my {S} settings", "go to the {S} settings", "open the {S} section of the settings",
		"show the {S} preferences"),
		"S", strings.ToLower(section))
	inside := a.page(frame{title: hub, path: "settings"}, a.link(section, isAct)+a.link("Webhooks", "")+
		a.link("Blocked users", ""))
	inside.passed = hub
	return story{goal, section, []screen{a.home(frame{userMenu: []string{a.link(hub, isWay)}}, ""), inside}}
}

// tickSetting is an order that a box of the settings has for its label.
func (a *app) tickSetting() story {
	pair := strings.Split(a.one("hide my email address=Hide Email Address",
		"keep my activity private=Keep activity private",
		"notify me of replies=Notify me about replies", "hide the toolbar=Hide toolbar",
		"remember my login=Remember login",
		"block search engines=Block search engines from this site", "require two-factor login=Require two-factor"), "=")
	box := `<label><input type="checkbox"` + isAct + `>` + pair[1] + `</label>`
	own := a.page(frame{title: "Settings"}, box+a.form(unasked(a.someFields(settingLines, 4)...), "Save", ""))
	return story{pair[0], pair[0], []screen{own, a.home(frame{userMenu: []string{a.link("Settings", isWay)}}, "")}}
}
