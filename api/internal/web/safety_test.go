package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestNothingFromAScrapedPageRuns(t *testing.T) {
	const markup = `<img src=x onerror="ran=1"><script>ran=1</script>`
	u, text := newUser(t, desktop), strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(markup)
	u.site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/list" {
			fmt.Fprint(w, shop(t, "Pour-Over Kettle", "Kettle "+text, "Customers also bought", text+markup))
			return
		}
		fmt.Fprint(w, "<title>Kettles</title><main><h1>Kettles</h1><ul>")
		for i := range 8 {
			fmt.Fprintf(w, `<li class="card"><h2><a href="%s">Kettle %d %s</a></h2><b class="price">€%d.00</b>`,
				[]string{"javascript:ran=1", fmt.Sprint("/p/", i)}[min(i, 1)], i, text, 20+i)
		}
	})
	harmless := func() {
		t.Helper()
		got := u.eval(`[window.ran, document.querySelectorAll("main script, main img:not([src^='data:']), ` +
			`main iframe, a[href^=javascript]").length]`)
		if got != ",0" {
			t.Errorf("got [ran, elements] = [%s], want nothing run and none of the page's elements", got)
		}
	}
	u.open("#token=" + token)
	u.reads(u.site.URL + "/kettle")
	u.sees("[aria-label=name] .typed", markup)
	u.sees("#picture img", "")
	harmless()
	if hash := u.eval("location.hash"); strings.Contains(hash, token) {
		t.Errorf("the address still holds the token: %s", hash)
	}
	u.clicks("button", "Save as a watch")
	u.sees("#history li", markup)
	harmless()
	u.clicks("nav a", "Watches")
	u.sees(".watch", markup)
	harmless()

	u.clicks("a", "New watch")
	u.clicks("label", "List")
	u.reads(u.site.URL + "/list")
	u.sees("td a", markup)
	harmless()
	u.eval("document.documentElement.style.colorScheme = 'dark'")
	u.looks("list-dark")
	u.clicks("button", "Save as a watch")
	u.sees("#latest h2", "8 rows")
	u.sees("#latest td", markup)
	harmless()

	if got := u.eval(
		`(() => { try { document.body.innerHTML = "<b>" } catch (error) { return error.name } })()`,
	); got != "TypeError" {
		t.Errorf("writing markup gave %s, want the content policy to refuse it", got)
	}
}

func TestTheTokenOutlivesAReloadAndAStaleLinkButNotTheTab(t *testing.T) {
	u := newUser(t, desktop)
	u.open("#token=" + token)
	u.sees("#sign-out", "")
	u.eval("localStorage.setItem('dowse-token', %q)", token) // as earlier versions did
	u.reloads()
	u.sees("#sign-out", "")
	if kept := u.eval("localStorage.length"); kept != "0" {
		t.Errorf("localStorage holds %s entries, want none", kept)
	}

	u.goes("#token=stale")
	u.sees("[role=status]", "still signed in")
	u.clicks("nav a", "Watches")
	u.sees("h2", "No watches yet")

	another, closeTab := chromedp.NewContext(u.tab)
	defer closeTab()
	u.tab = another
	u.open("")
	u.types("#token", "wrong")
	u.clicks("button", "Sign in")
	u.sees("[role=alert]", "not this server's token")
	u.types("#token", token)
	u.clicks("button", "Sign in")
	u.sees("h1", "Describe a value")
	u.looks("start")
}
