package web_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/api/rest"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page/chromium"
)

const (
	token          = "the-token"
	desktop, phone = 1280, 390
)

// A user sits at a browser that shows the page.
type user struct {
	*testing.T
	tab     context.Context
	service *api.Service
	site    *watchtest.Site
	home    string
}

func newUser(t *testing.T) *user {
	u := &user{T: t, service: api.New(apitest.WithBrowser(t, apitest.Config(t))), site: watchtest.NewSite(t)}
	server := httptest.NewServer(rest.New(u.service, rest.Config{Token: token}))
	t.Cleanup(server.Close)
	u.home = server.URL
	path, _ := chromium.Find()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("force-prefers-reduced-motion", true)) // animations drawn in software take the CPU from the work
	process, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	tab, closeTab := chromedp.NewContext(process)
	t.Cleanup(closeTab)
	watchtest.Must(t, chromedp.Do(tab))
	u.tab, stop = context.WithTimeout(tab, 3*time.Minute)
	t.Cleanup(stop)
	u.resize(desktop)
	return u
}

func (u *user) must(err error) { u.Helper(); watchtest.Must(u, err) }

func (u *user) resize(width int64) { u.must(chromedp.Do(u.tab, chromedp.EmulateViewport(width, 860))) }

func (u *user) open(hash string) { u.must(chromedp.Do(u.tab, chromedp.Navigate(u.home+"/"+hash))) }

func (u *user) eval(format string, args ...any) string {
	u.Helper()
	value, err := chromedp.Run(u.tab, chromedp.Evaluate[string]("String("+fmt.Sprintf(format, args...)+")"))
	u.must(err)
	return value
}

// sees waits for an element with a text, and returns script that gives it.
func (u *user) sees(selector, text string) string {
	u.Helper()
	find := fmt.Sprintf("[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && !e.ariaBusy && "+
		"e.textContent.includes(%q))", selector, text)
	for deadline := time.Now().Add(time.Minute); u.eval("%s", find) == "undefined"; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatalf("no %s with %q on a page that reads:\n%s", selector, text, u.eval("document.body.innerText"))
		}
	}
	return find
}

func (u *user) clicks(selector, text string) {
	u.Helper()
	u.eval("%s.click()", u.sees(selector, text))
}

func (u *user) types(selector, text string) {
	u.Helper()
	u.eval("%s.value = ''", u.sees(selector, ""))
	u.must(chromedp.Do(u.tab, chromedp.SendKeys(chromedp.CSS(selector), text)))
}

// looks checks that the view fits a phone and a desktop. With DOWSE_SCREENSHOTS it saves both in that folder.
func (u *user) looks(name string) {
	u.Helper()
	for _, width := range []int64{phone, desktop} {
		u.resize(width)
		if u.eval("document.documentElement.scrollWidth <= %d", width) != "true" {
			u.Errorf("%s is wider than a window of %d pixels", name, width)
		}
		if dir := os.Getenv("DOWSE_SCREENSHOTS"); dir != "" {
			u.eval("scrollTo({top: 0, behavior: 'instant'})")
			picture, err := chromedp.Run(u.tab, chromedp.FullScreenshot(100))
			u.must(err)
			u.must(os.WriteFile(filepath.Join(dir, fmt.Sprint(name, "-", width, ".png")), picture, 0o600))
		}
	}
}

// downloads presses a button, and fails unless it saves a file that holds a text.
func (u *user) downloads(button, file string, texts ...string) {
	u.Helper()
	dir := u.TempDir()
	_, err := chromedp.CallBrowser(u.tab, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: dir,
	})
	u.must(err)
	u.clicks("button", button)
	watchtest.Eventually(u, file+" holds "+strings.Join(texts, " and "), func() bool {
		saved, _ := os.ReadFile(filepath.Join(dir, file))
		return !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(string(saved), text) })
	})
}

func (u *user) reads(address string) {
	u.types("#url", address)
	u.clicks("button", "Read the page")
}

func shop(t *testing.T, replacements ...string) string {
	page, err := os.ReadFile("testdata/shop.html")
	watchtest.Must(t, err)
	return strings.NewReplacer(replacements...).Replace(string(page))
}

func TestFromAnAddressToAWatchWithItsHistory(t *testing.T) {
	t.Parallel()
	u, inbox := newUser(t), watchtest.NewInbox(t)
	u.site.Show(shop(t))
	u.open("")
	u.types("#token", "wrong")
	u.clicks("button", "Sign in")
	u.sees("[role=alert]", "not this server's token")
	u.types("#token", token)
	u.clicks("button", "Sign in")
	u.sees("h1", "Describe a value")
	u.looks("start")

	u.reads(u.site.URL + "/p/orvane-kettle")
	u.sees("[aria-label=price] .typed", "59.90 EUR")
	u.sees("[aria-label=price] .gauge", "%")
	u.sees("[aria-label=available] .typed", "yes")
	u.sees("#picture img", "")
	u.eval("document.activeElement.blur()")
	u.looks("read")

	u.clicks("[aria-label=price] summary", "Not this one?")
	u.clicks("[aria-label=price] .candidate", "4.95 EUR")
	u.sees("[aria-label=price] .typed", "4.95 EUR")
	u.looks("corrected")
	u.downloads("Download the recipe", "recipe.json", ".fee")

	u.types("#when", "cost < 3")
	u.clicks("button", "Save as a watch")
	u.sees("[role=alert]", "none of the fields")
	u.types("#when", "price < 3")
	u.types("#notify", inbox.URL)
	u.clicks("button", "Save as a watch")
	u.sees("h1", "orvane-kettle")
	u.sees("dd", "4.95 EUR")
	for _, fee := range []string{"5.50", "3.95", "2.50"} {
		u.site.Show(shop(t, "4.95", fee))
		u.clicks("button", "Check now")
		u.sees("dd", fee+" EUR")
	}
	u.sees(".chart", "low 2.50 EUR · high 5.50 EUR")
	u.sees(".chart g:nth-of-type(4) .line", "")
	u.sees("#history tbody tr:first-child", "alert: changed")
	u.site.Refuse(http.StatusForbidden)
	u.clicks("button", "Check now")
	u.sees(".pill", "retrying")
	u.looks("watch")
	u.downloads("Export as CSV", "orvane-kettle.csv", "\uFEFFat,event,", "2.50,EUR")

	u.types("#schedule", "0 9 * * 1")
	u.clicks("button", "Save changes")
	u.sees("[role=status]", "Saved")
	saved, err := u.service.Watches.Get(t.Context(), "orvane-kettle")
	if err != nil || saved.Cron != "0 9 * * 1" || len(saved.Notify) != 1 || len(saved.When) != 1 {
		t.Errorf("got %+v, %v; want the cron line, with the rule and the target kept", saved, err)
	}
	u.clicks("nav a", "Watches")
	u.sees(".watch", "retrying")
	u.looks("watches")
	u.clicks(".watch", "orvane-kettle")
	u.clicks("button", "Pause")
	u.sees(".pill", "paused")
	u.eval("window.confirm = () => true")
	u.clicks("button", "Remove")
	u.sees("h2", "No watches yet")
}

func TestNothingFromAScrapedPageRuns(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="ran=1"><script>ran=1</script>`
	u, text := newUser(t), strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(markup)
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
	u.sees("#history td", markup)
	harmless()
	u.clicks("nav a", "Watches")
	u.sees(".watch", markup)
	harmless()

	u.clicks("nav a", "Read")
	u.clicks("label", "The main list")
	u.reads(u.site.URL + "/list")
	u.sees("td a", markup)
	harmless()
	u.eval("document.documentElement.style.colorScheme = 'dark'")
	u.looks("list-dark")
	u.clicks("button", "Save as a watch")
	u.sees("dd", "8")

	if got := u.eval(
		`(() => { try { document.body.innerHTML = "<b>" } catch (error) { return error.name } })()`,
	); got != "TypeError" {
		t.Errorf("writing markup gave %s, want the content policy to refuse it", got)
	}
}

func TestTheTokenOutlivesAReloadButNotTheTab(t *testing.T) {
	u := newUser(t)
	u.open("#token=" + token)
	u.sees("#sign-out", "")
	u.eval("localStorage.setItem('dowse-token', %q)", token) // as earlier versions did
	u.must(chromedp.Do(u.tab, chromedp.Reload()))
	u.sees("#sign-out", "")
	if kept := u.eval("localStorage.length"); kept != "0" {
		t.Errorf("localStorage holds %s entries, want none", kept)
	}

	another, closeTab := chromedp.NewContext(u.tab)
	defer closeTab()
	u.tab = another
	u.open("")
	u.sees("h1", "Sign in")
}
