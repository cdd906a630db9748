package web_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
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
	token                    = "the-token"
	desktop, phone, smallest = 1280, 390, 320
)

// patience is long because it is only reached by a test that fails.
const patience = time.Minute

// A user sits at a browser that shows the page.
type user struct {
	*testing.T
	tab     context.Context
	service *api.Service
	site    *watchtest.Site
	home    string
	width   int64
}

// stopBrowser ends the one browser in which all users have their windows, if it was started.
var stopBrowser = func() {}

var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	path, _ := chromium.Find()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.NoSandbox,
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		chromedp.Flag("force-prefers-reduced-motion", true)) // animations drawn in software take the CPU from the work
	process, stop := chromedp.NewExecAllocator(context.Background(), options...)
	window, closeWindow := chromedp.NewContext(process)
	stopBrowser = func() { closeWindow(); stop() }
	return window, chromedp.Do(window)
})

func TestMain(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

// newUser returns one whose window is so wide, and who has not yet opened the page.
func newUser(t *testing.T, width int64) *user {
	t.Parallel()
	config := apitest.WithBrowser(t, apitest.Config(t))
	config.Crawler.Renderer = config.Loader.Renderer
	u := &user{T: t, service: api.New(config), site: watchtest.NewSite(t), width: width}
	server := httptest.NewServer(rest.New(u.service, rest.Config{Token: token}))
	t.Cleanup(server.Close)
	u.home = server.URL
	window, err := sharedBrowser()
	u.must(err)
	tab, closeTab := chromedp.NewContext(window, chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	watchtest.Must(t, chromedp.Do(tab))
	var stop func()
	u.tab, stop = context.WithTimeout(tab, 3*time.Minute)
	t.Cleanup(stop)
	u.resize(width)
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
	u.finds("!!"+find, "true")
	return find
}

func (u *user) clicks(selector, text string) {
	u.Helper()
	u.eval("%s.click()", u.sees(selector, text))
}

func (u *user) types(selector, text string) {
	u.Helper()
	u.eval("((e) => (e.focus(), e.select(), document.execCommand('insertText', false, %q)))(%s)",
		text, u.sees(selector, ""))
}

func (u *user) chooses(selector, option string) {
	u.Helper()
	u.eval("((e) => (e.value = %q, e.dispatchEvent(new Event('change'))))(%s)", option, u.sees(selector, ""))
}

// finds waits until a script gives a text.
func (u *user) finds(script, want string) {
	u.Helper()
	for deadline := time.Now().Add(patience); u.eval("%s", script) != want; time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			u.Fatalf("%s is %q, want %q, on a page that reads:\n%s",
				script, u.eval("%s", script), want, u.eval("document.body.innerText.replace(/\\s+/g, ' ')"))
		}
	}
}

func (u *user) seesNo(selector string) {
	u.Helper()
	u.finds(fmt.Sprintf("[...document.querySelectorAll(%q)].some((e) => e.checkVisibility())", selector), "false")
}

func (u *user) has(selector, value string) {
	u.Helper()
	u.finds(fmt.Sprintf("document.querySelector(%q)?.value", selector), value)
}

func (u *user) reloads() { u.must(chromedp.Do(u.tab, chromedp.Reload())) }

func (u *user) goes(hash string) { u.eval("location.hash = %q", hash) }

// looks checks that the view fits phones and a desktop. With DOWSE_SCREENSHOTS it saves each in that folder.
func (u *user) looks(name string) {
	u.Helper()
	defer u.resize(u.width)
	for _, width := range []int64{smallest, phone, desktop} {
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
		Behavior: "allow", DownloadPath: dir, BrowserContextID: chromedp.FromContext(u.tab).BrowserContextID,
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
