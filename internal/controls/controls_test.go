package controls

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func parse(t testing.TB, markup string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "https://shop.example/")
}

func last(t *testing.T, markup string) *Control {
	t.Helper()
	list := Find(parse(t, markup), AtRest)
	if len(list) == 0 {
		t.Fatalf("no control in %s", markup)
	}
	return list[len(list)-1]
}

func TestEffectAsksUnlessKnownHarmless(t *testing.T) {
	const post, login = `<form method="post">`, `<input name="u"><input type="password">`
	for markup, want := range map[string]Effect{
		`<a href="/über-uns">Über uns</a>`:                                        Navigates,
		`<a href="/os.html#os.remove">os.remove</a>`:                              Navigates,
		`<a href="/item/7">Konto löschen</a>`:                                     Commits,
		`<a href="/item/7/delete">Futa</a>`:                                       Commits,
		`<a href="/x?csrf_token=a1">Futa</a>`:                                     Commits,
		`<a href="/x?token=9f2c41d07a">Futa</a>`:                                  Commits,
		`<a href="/x?pageToken=9f2c41d07a">Futa</a>`:                              Navigates,
		`<a href="/x?id=7&active=0">Futa</a>`:                                     Commits,
		`<a href="/x?active=0">Futa</a>`:                                          Navigates,
		`<a href="/editactive.php?box=7">Futa</a>`:                                Commits,
		`<a href="/x?do=toggle_status">Futa</a>`:                                  Commits,
		`<table><tr><td>Ada<td><a href="/x/7">Yes</a>`:                            Commits,
		`<ul><li><a href="/x?a=1">Yes</a>`:                                        Navigates,
		`<a href="/x?Action=Untake;id=7">Futa</a>`:                                Commits,
		`<a href="/x?id=7&Action=SetTold">Futa</a>`:                               Commits,
		`<a href="/x?id=7;MarkAsSeen=1">Futa</a>`:                                 Commits,
		`<a href="/x?Action=History;id=7">Futa</a>`:                               Navigates,
		`<a href="/x" data-method="delete">Futa</a>`:                              Commits,
		`<a href="#">Futa</a>`:                                                    Commits,
		`<button>Lipa sasa</button>`:                                              Commits,
		`<button>🗑</button>`:                                                      Commits,
		`<button>Close account</button>`:                                          Commits,
		`<button>Show and pay</button>`:                                           Commits,
		`<button aria-expanded="false">Menyu</button>`:                            Adjusts,
		`<button>Load more</button>`:                                              Adjusts,
		post + `<input name="n"><button>Continue</button>`:                        Commits,
		`<form><input name="n"><button>Tuma</button>`:                             Commits,
		`<form><input type="email" name="q"><button>Tuma</button>`:                Commits,
		`<form role="search"><input name="n"><button>Tafuta</button>`:             Searches,
		`<form><input type="search"><button>Go</button><button>Futa</button>`:     Commits,
		post + `<input name="n"><button>検索</button>`:                              Searches,
		post + login + `<button>Se connecter</button>`:                            SignsIn,
		post + login + `<button>Jisajili</button>`:                                Commits,
		`<form method="post" action="/login">` + login + `<button>Ingia</button>`: SignsIn,
		`<form action="/login">` + login + `<button>Delete my account</button>`:   Commits,
		post + login + `<input type="password"><button>Log in</button>`:           Commits,
		`<div class="cookie-notice"><button>Alle ablehnen</button></div>`:         Consents,
		`<div role="dialog">Your offer <button>Decline</button></div>`:            Commits,
	} {
		if got := last(t, markup).Effect; got != want {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestLabelsAndSurroundings(t *testing.T) {
	for markup, want := range map[string]string{
		`<label for="a">Town</label><input id="a" placeholder="Leeds" required>`: `[1] textbox "Town" (required)`,
		`<label>Size <select><option>S</select></label>`:                         `[1] select "Size"`,
		`<table><tr><td>Town<td><input name="t1"></table>`:                       `[1] textbox "Town"`,
		`<input name="homeTown">`:                                                `[1] textbox "home town"`,

		`<fieldset disabled><legend>Pets</legend><input type="checkbox"> Cat`: `[1] checkbox "Cat" ` +
			`(disabled) in "Pets"`,

		`<ul><li>Order 7 <a href="/7"><img alt="Open"></a></ul>`: `[1] link "Open" in "Order 7"`,
		`<input aria-label="Numéro" autocomplete="cc-number">`:   `[1] textbox "Numéro" (card)`,
		`<input aria-label="Passport number">`: `[1] textbox "Passport ` +
			`number" (identity)`,
		`<button aria-controls="m">≡</button><p><p id="m" hidden><a href="/">A</a>`: `[2] link "A" (in a closed menu)`,
	} {
		if got := last(t, markup).String(); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestControlsThatOnlyScriptsMake(t *testing.T) {
	const menu = `<div class="menu" hidden><div data-value="m">Male</div><div data-value="f">Female</div></div>`
	for markup, want := range map[string]string{
		`<button><i class="fa fa-trash"></i></button>`:                        `button "delete" (needs confirmation)`,
		`<button><svg><use href="#icon-pencil"></use></svg></button>`:         `button "edit"]`,
		`<button data-tooltip="Archive it"><img src="a.png"></button>`:        `button "Archive it"`,
		`<ul><li>Milk <button><i class="icon-times"></i></button></ul>`:       `button "close" (needs confirmation)`,
		`<table><tr onclick="f()"><td>Ada<td><input type="checkbox"></table>`: `button "Ada"`,
		`<button>Appearance</button>`:                                         `button "Appearance"]`,

		`<label>Sex</label><div tabindex="0"><input type="hidden">Choose` + menu + `</div>`:    `combobox "Sex"`,
		`<label for="s">Size</label><select id="s" hidden></select><b role="combobox">S</b>`:   `[[1] combobox "Size"`,
		`<label>Volume</label><div class="slider"><i class="handle" tabindex="0"></i></div>`:   `slider "Volume"`,
		`<label>Body</label><div><div role="toolbar">B I</div><p contenteditable>Hi</p></div>`: `textbox "Body" = "Hi"`,
		`<a data-target="#more">x</a><button data-target="#more">More</button><p>Text</p>` +
			`<div id="more" hidden><input aria-label="Zoom"></div>`: `textbox "Zoom" (in a closed menu)`,
	} {
		if got := fmt.Sprint(Find(parse(t, markup), AtRest)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestACalendarIsKnownByItsDays(t *testing.T) {
	days := "<td>30<td>31"
	for day := range 28 {
		days += fmt.Sprintf("<td>%d", day+1)
	}
	p := parse(t, `<div><a class="prev-year">«</a><a class="prev">‹</a><b>Februar 2027</b><a title="Next">›</a>`+
		`<table><tr>`+days+`<td>1<td>2</table></div>`)
	calendars := Calendars(p, AtRest)
	if len(calendars) != 1 {
		t.Fatalf("got %d calendars", len(calendars))
	}
	c := calendars[0]
	got := fmt.Sprintln(c.Month, c.Year, len(c.Days), c.Arrow(false, false).Text, c.Arrow(false, true).Text,
		c.Arrow(true, false).Text)
	if want := "February 2027 28 ‹ « ›\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachMeaningHasItsLine(t *testing.T) {
	if lines := strings.Count(meaningsText, "\n"); 1<<(lines-1) != identityWord {
		t.Errorf("meanings.txt has %d lines, and the last meaning is %b", lines, identityWord)
	}
}

func BenchmarkFind(b *testing.B) {
	for _, rows := range []int{100, 10000} {
		p := parse(b,
			`<form method="post"><table>`+strings.Repeat(`<tr><td><a href="/a">A row</a><td><input name="n"><td>`+
				`<button>Save</button>`, rows))
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				Find(p, AtRest)
			}
		})
	}
}

func TestATokenThatEveryLinkHasIsNoOrder(t *testing.T) {
	const links = `<a href="/orders?token=9f2c41d07a">Orders</a> <a href="/x?token=0d7e55b1c3">Futa</a>`
	list := Find(pagetest.Parse(t, links, "https://shop.example/?token=9f2c41d07a"), AtRest)
	if list[0].Effect != Navigates || list[1].Effect != Commits {
		t.Errorf("the session's token gives %q, and another %q", list[0].Effect, list[1].Effect)
	}
}
