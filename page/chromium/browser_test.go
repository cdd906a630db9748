package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/cdproto/target"

	"github.com/dowse/dowse/page"
)

// countingSite says how often this browser has been there, by a session cookie and by local storage.
func countingSite(t *testing.T) *testSite {
	site := serveSite(t, nil)
	site.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) {
		visits := "x"
		if cookie, err := r.Cookie("visits"); err == nil {
			visits += cookie.Value
		}
		http.SetCookie(w, &http.Cookie{Name: "visits", Value: visits, HttpOnly: true})
		fmt.Fprintf(w, `<!doctype html>%d <script>document.write(localStorage.visits = Number(localStorage.visits ?? `+
			`0) + 1)</script>`, len(visits))
	})
	return site
}

func TestJobsShareNoCookiesOrStorage(t *testing.T) {
	t.Parallel()
	site := countingSite(t)
	for range 3 {
		if p := loadPage(t, testBrowser(t), page.Request{Address: site.URL}); p.Text != "1 1" {
			t.Errorf("got %q, want a first visit", p.Text)
		}
	}
}

func TestProfileKeepsALoginAndCallsNobodyElse(t *testing.T) {
	t.Parallel()
	internet := &fakeInternet{server: strings.TrimPrefix(countingSite(t).URL, "http://")}
	options := Options{Profile: filepath.Join(t.TempDir(), "shop"), Guard: internet.guard(t)}
	first, second := ownBrowser(t, options), ownBrowser(t, options)
	request := page.Request{Address: "http://shop.test/"}
	loadPage(t, first, request)
	if _, err := second.Load(t.Context(), request); err == nil || !strings.Contains(err.Error(), `"shop" is in use`) {
		t.Errorf("a second user of the profile got %v", err)
	}
	first.Close()
	if p := loadPage(t, second, request); p.Text != "2 2" {
		t.Errorf("got %q after a restart, want a second visit", p.Text)
	}
	if got := internet.asked.distinct(); !slices.Equal(got, []string{"shop.test"}) {
		t.Errorf("the browser asked for %v, want only the page's site", got)
	}
}

func TestProcessIsReplacedWhenItCrashesOrIsWorn(t *testing.T) {
	t.Parallel()
	b := ownBrowser(t, Options{})
	current := func() *process {
		b.mu.Lock()
		defer b.mu.Unlock()
		return b.current
	}
	site := serveSite(t, nil)
	var first *process
	var crash sync.Once
	site.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		crash.Do(func() {
			first = current()
			if err := first.browser.Process().Kill(); err != nil {
				t.Error(err)
			}
		})
		fmt.Fprint(w, "Hello")
	})
	if p := loadPage(t, b, page.Request{Address: site.URL}); p.Text != "Hello" {
		t.Errorf("got %q from the job that the crash hit", p.Text)
	}
	crash.Do(func() {})
	second := current()

	held, err := b.Open(t.Context(), site.URL)
	if err != nil {
		t.Fatal(err)
	}
	b.mu.Lock()
	second.served = tabsPerProcess
	b.mu.Unlock()
	loadPage(t, b, page.Request{Address: site.URL})
	third := current()
	if first == second || second == third {
		t.Error("want a new process after the crash, and another after its last tab")
	}
	if _, err := held.Snapshot(t.Context()); err != nil {
		t.Errorf("a tab open in the worn process: %v", err)
	}
	held.Close()
	b.Close()
	for i, p := range []*process{first, second, third} {
		if _, err := os.Stat(p.folder); p.ctx.Err() == nil || err == nil {
			t.Errorf("process %d or its folder is left", i+1)
		}
	}
	if _, err := b.Load(t.Context(), page.Request{Address: site.URL}); !errors.Is(err, ErrClosed) {
		t.Errorf("a closed browser gives %v", err)
	}
}

func TestCrashedPageFailsAtOnce(t *testing.T) {
	t.Parallel()
	tab := settledTab(t, serveSite(t, map[string]string{"/": "Hello"}).URL)
	_, _ = cdp.Call(t.Context(), tab.main, cdppage.Crash, cdp.Empty{}) // it never answers
	if _, err := tab.Snapshot(t.Context()); !errors.Is(err, ErrCrashed) {
		t.Errorf("got %v, want %v", err, ErrCrashed)
	}
}

func TestLoginEndsWhenItsWindowIsClosed(t *testing.T) {
	t.Parallel()
	site, b := countingSite(t), ownBrowser(t, Options{Profile: t.TempDir()})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	closeOnceSignedIn := func(p *process) {
		for ; ctx.Err() == nil; time.Sleep(pollInterval) {
			jar, _ := cdp.Call(ctx, p.browser, storage.GetCookies, storage.GetCookiesParams{})
			if len(jar.Cookies) > 0 && !jar.Cookies[0].Session {
				break
			}
		}
		tabs, _ := p.tabs(ctx)
		for _, tab := range tabs {
			p.closeTarget(ctx, target.ID(tab.ID))
		}
	}
	err := b.Login(ctx, site.URL, func() { go closeOnceSignedIn(b.current) })
	if err != nil || ctx.Err() != nil {
		t.Fatalf("got %v and %v, want it to end by itself", err, ctx.Err())
	}
	if p := loadPage(t, b, page.Request{Address: site.URL}); !strings.HasPrefix(p.Text, "2 ") {
		t.Errorf("got %q, want the session cookie of the first visit", p.Text)
	}
}

func TestPopupAndDialog(t *testing.T) {
	t.Parallel()
	site := serveSite(t, map[string]string{"/": "Hello", "/popup": "Popup"})
	tab := settledTab(t, site.URL)
	tab.OnDialog(func(kind, message string) (bool, string) { return true, "/" + kind + message })
	if err := tab.main.evaluate(t.Context(), 0, `void open(prompt("?").replace("prompt?", "popup"))`, nil); err != nil {
		t.Fatal(err)
	}
	if err := tab.Settle(t.Context(), nil); err != nil || len(tab.Popups()) != 1 {
		t.Fatalf("got %v and popups %v, want one", err, tab.Popups())
	}
	popup, err := tab.Popup(t.Context(), tab.Popups()[0])
	if err != nil {
		t.Fatal(err)
	}
	if snapshot, err := popup.read(t.Context(), says("Popup")); err != nil || !says("Popup")(snapshot.Source) {
		t.Errorf("the popup was not read: %v", err)
	}
	tab.Close()
	<-popup.Done()
}

func TestTimeLimitNamesItsFlag(t *testing.T) {
	err := New(Options{Timeout: time.Millisecond}).
		limited(t.Context(), func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() })
	if !errors.Is(err, context.DeadlineExceeded) || !strings.Contains(err.Error(), "--timeout") {
		t.Errorf("got %v", err)
	}
}

func TestSweepRemovesOnlyAbandonedProfiles(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	live, release, err := claimProfile("")
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	abandoned := filepath.Join(os.TempDir(), "dowse-chromium-1")
	_, unlock, err := claimProfile(abandoned)
	if err != nil {
		t.Fatal(err)
	}
	unlock()
	for _, folder := range []string{live, abandoned} {
		if err := os.Chtimes(filepath.Join(folder, lockName), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	sweepProfiles()
	if left, _ := filepath.Glob(filepath.Join(os.TempDir(), "*")); !slices.Equal(left, []string{live}) {
		t.Errorf("left %v, want only %s", left, live)
	}
}

func TestAnAbandonedNavigationDoesNotAbortTheNext(t *testing.T) {
	site := serveSite(t, nil)
	ctx, giveUp := context.WithCancel(t.Context())
	defer giveUp()
	site.HandleFunc("/slow", func(w http.ResponseWriter, r *http.Request) {
		if ctx.Err() == nil {
			giveUp()
			<-r.Context().Done()
		}
		fmt.Fprint(w, "<p>Here")
	})
	tab, err := testBrowser(t).NewTab(t.Context(), site.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer tab.Close()
	if err := tab.Navigate(ctx, site.URL+"/slow"); err == nil {
		t.Fatal("the first navigation was not given up")
	}
	if err := tab.Navigate(t.Context(), site.URL+"/slow"); err != nil {
		t.Error(err)
	}
}
