package main

import (
	"fmt"
	"strings"
)

// The attributes that mark the right answers in a page. No feature reads them.
const (
	isAct    = " data-act data-way"
	isWay    = " data-way"
	isSubmit = " data-submit"
)

func takes(value string) string { return fmt.Sprintf(" data-takes=%q", value) }

// An app is one made-up application, with its habits of markup.
type app struct {
	dice
	thing            line
	kind             string // the label of its main thing
	names            []string
	others           []line // its other things
	places           []line
	base             string // the path under which its own pages stand
	sidebar, hasMenu bool
	ids              int
}

func newApp(d dice) *app {
	all := shuffled(d, things)
	a := &app{dice: d, thing: all[0], others: all[1 : 2+d.IntN(4)], places: shuffled(d, places)}
	a.kind, a.names = d.one(a.thing[0]...), shuffled(d, a.thing[2])
	a.base, a.sidebar, a.hasMenu = d.one("", "", "/app", "/admin/main", "/acme/shop"), d.chance(0.5), d.chance(0.6)
	return a
}

func (a *app) link(label, mark string) string {
	a.ids++
	path := a.one(slug(label), slug(label), slug(label), fmt.Sprint("index.php?p=", a.ids))
	return fmt.Sprintf(`<a href="%s/%s"%s>%s%s</a> `, a.base, path, mark, label, a.maybe(0.06, " 3"))
}

// under moves the links of some markup below a page's own path, as most applications have them.
func (a *app) under(path, markup string) string {
	if a.chance(0.25) {
		return markup
	}
	return strings.ReplaceAll(markup, `href="`+a.base+"/", `href="`+a.base+"/"+path+"/")
}

func (a *app) asTabs(markup string) string { return a.one(markup, "<nav>"+markup+"</nav>") }

func button(label, mark string) string {
	return fmt.Sprintf(`<button type="button"%s>%s</button> `, mark, label)
}

// control is a link or a button.
func (a *app) control(label, mark string) string {
	if a.chance(0.5) {
		return a.link(label, mark)
	}
	return button(label, mark)
}

func icon(name, mark string) string {
	return fmt.Sprintf(`<button type="button"%s><i class="icon icon-%s"></i></button>`, mark, name)
}

// menu holds its items while it is closed.
func menu(label string, items ...string) string {
	return fmt.Sprintf(`<div><button aria-haspopup="true">%s</button><ul role="menu" hidden><li>%s</ul></div>`,
		label, strings.Join(items, "<li>"))
}

// lazyMenu makes its items only when it opens.
func (a *app) lazyMenu(label, mark string) string {
	return button(label, a.maybe(0.8, ` aria-haspopup="true"`)+mark)
}

// A frame is what a page adds to those of its application.
type frame struct {
	title, path   string
	nav, userMenu []string
	listMark      string // of the link to the list of the main things
	menuMark      string // of the user's menu, which is then lazy
	hidesList     bool
	skip          int // how many of the app's places the story uses itself
}

func (a *app) page(f frame, main string) screen {
	nav := append([]string{a.link(plural(a.kind), f.listMark)}, f.nav...)
	for _, other := range a.others {
		nav = append(nav, a.link(plural(other[0][0]), ""))
	}
	if f.hidesList {
		nav = nav[1:]
	}
	footer := a.maybe(0.3, a.lazyMenu("English", ""))
	for i, place := range a.places[f.skip : f.skip+3+a.IntN(9)] {
		switch label := a.one(place[0]...); {
		case isHub(label):
		case i%3 == 2:
			footer += a.link(label, "")
		default:
			nav = append(nav, a.link(label, ""))
		}
	}
	user := menu(a.one("ada", "Account", "Ada Byron", "User menu"), append(f.userMenu, a.link("Log out", ""))...)
	if !a.hasMenu {
		user = strings.Join(f.userMenu, "") + a.link(a.one("Sign out", "Logout"), "")
	}
	if f.menuMark != "" {
		user = a.lazyMenu(a.one("ada", "Account", "Open user menu", "A", "Profile", `<i class="icon-user"></i>`),
			f.menuMark)
	}
	search := a.maybe(0.6, `<form role="search"><input name="q" placeholder="`+
		a.one("Search", "Search…", "Search "+plural(a.kind), "Filter")+`">`+a.maybe(0.6, `<button>Search</button>`)+
		`</form>`)
	list := strings.Join(shuffled(a.dice, nav), "")
	if a.sidebar || a.chance(0.7) {
		list = "<nav>" + list + "</nav>"
	}
	heading := fmt.Sprintf("<%s>%s</%[1]s>", a.one("h1", "h1", "h2"), f.title)
	markup := fmt.Sprintf(`<title>%s</title><header><a href="/">Acme</a>%s%s</header>`+
		`%s<main>%s%s</main><footer>%s%s</footer>`,
		a.one(f.title, f.title+" - Acme", "Acme"), search, a.clutter()+user, list, heading, main, footer,
		a.maybe(0.3, `<a href="https://other.example/`+slug(a.kind)+`">`+a.one("Documentation", "Report an issue",
			"Powered by Acme")+`</a>`))
	return screen{markup: markup, url: "https://app.example" + a.base + "/" + f.path}
}

// clutter is what the pages of real applications have beside what a goal needs.
func (a *app) clutter() (markup string) {
	if a.chance(0.4) {
		markup += a.lazyMenu(a.one("Toggle navigation", "Sort", "Filter", "Notifications", "main", "Help", "Columns",
			"Apps"), "")
	}
	if a.chance(0.3) {
		markup += menu(a.one("Create…", "New", "Add"), a.link(a.newLabel(a.others[0][0][0]), ""), a.link("Import", ""))
	}
	return markup + a.maybe(0.2, a.link("Change password", "")) + a.maybe(0.2, a.link("View site", "")) +
		a.maybe(0.2, `<button role="tab">`+a.one("All", "Branches", "Write", "Preview", "Recent")+"</button>")
}

// astray is a page about another thing, where a wrong way has led. It may have a way back.
func (a *app) astray() screen {
	other := a.others[0]
	f := frame{title: a.one(other[2]...), hidesList: a.chance(0.6), listMark: isWay}
	name := field{kind: "line", label: a.one("Name", "Title"), holds: f.title}
	main := a.maybe(0.6, a.form([]field{name}, "Save", "")) + a.link("History", "") + buttons(a.otherActions(3, nil)) +
		a.control("Delete", "") + a.maybe(0.5, a.link("Edit", ""))
	if a.chance(0.4) {
		f.title, main = plural(other[0][0]), a.rows(other[2], -1, a.plainRow(""))
	}
	s := a.page(f, main)
	s.passed = plural(other[0][0]) + " " + f.title
	return s
}

// isHub knows the places that stories put in by themselves, since they are the way to many things.
func isHub(label string) bool {
	return strings.Contains("Settings Preferences Options My profile Your profile Profile My account", label)
}

// chrome gives a frame the usual links to the settings and the profile, as the wrong way.
func (a *app) chrome(f frame) frame {
	f.userMenu = append(f.userMenu, a.maybe(0.7, a.link("Settings", "")), a.maybe(0.6, a.link("Profile", "")))
	return f
}

// home is a page with nothing that a goal asks for, but for what its frame has.
func (a *app) home(f frame, extra string) screen {
	f.title = a.one("Dashboard", "Home", "Welcome", "Overview")
	other := a.others[0]
	main := a.maybe(0.6, a.rows(other[2], -1, func(name string, _ bool) string { return a.link(name, "") }))
	return a.page(f, main+a.maybe(0.4, a.control(a.newLabel(other[0][0]), ""))+extra)
}

func (a *app) newLabel(kind string) string {
	return fill(a.one("New {K}", "Add {K}", "Create {K}", "Add new {K}", "+ New {K}", "Create a new {K}"),
		"K", a.one(kind, strings.ToLower(kind)))
}

// rows lists names as a table, a list or cards. The one at target is the story's own.
func (a *app) rows(names []string, target int, cells func(name string, isTarget bool) string) string {
	shape := [][3]string{
		{"<table>", "<tr><td>%s<td>%s</tr>", "</table>"}, {"<ul>", "<li>%s <small>%s</small></li>", "</ul>"},
		{"<div>", `<div class="card">%s<p>%s</p></div>`, "</div>"},
	}[a.IntN(3)]
	var rows []string
	for i, name := range names {
		rows = append(rows, fmt.Sprintf(shape[1], cells(name, i == target),
			a.one("2 days ago", "by ada", "Draft", "12 May")))
	}
	return shape[0] + strings.Join(shuffled(a.dice, rows), "") + shape[2]
}

func markIf(holds bool, mark string) string {
	if holds {
		return mark
	}
	return ""
}
