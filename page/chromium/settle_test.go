package chromium

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/page"
)

func says(text string) func(*page.Source) bool {
	return func(source *page.Source) bool {
		p, err := source.Parse()
		return err == nil && strings.Contains(p.Text, text)
	}
}

func never(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }

func TestLateValuesAreWaitedFor(t *testing.T) {
	const show = `<p id=price>Loading</p><script>const show = (text) => price.textContent = text;`
	site := serveSite(t, map[string]string{
		"/timer-then-fetch": show + `setTimeout(() => fetch("/slow").then((r) => r.text()).then(show), 300)</script>`,
		"/moves":            `<script>setTimeout(() => location.replace("/arrived"), 100)</script>`,
		"/arrived":          `<img src="/never"><script>alert("Hello")</script>$32`,
		"/closed-root": `<div id=host></div><script>const root = host.attachShadow({mode: "closed"}); ` +
			`setTimeout(() => root.innerHTML = "$32", 300)</script>`,
		"/same-site-frame":  `<iframe src="/timer-then-fetch"></iframe>`,
		"/cross-site-frame": `<iframe src="OTHER/timer-then-fetch"></iframe>`,
		"/clocks": show + `setInterval(() => {}, 50); (function tick() { setTimeout(tick, 50) })(); ` +
			`setTimeout(show, 60000, "$0"); clearTimeout(setTimeout(show, 9, "$0")); show("$32")</script>`,
		"/slices": show + `const {port1, port2} = new MessageChannel(), end = Date.now() + 300;
			port1.onmessage = () => { for (const pause = Date.now() + 5; Date.now() < pause;);
				Date.now() < end ? port2.postMessage(0) : show("$32") }; port2.postMessage(0)</script>`,
		"/long-timer":  show + `setTimeout(show, 1600, "$32")</script>`,
		"/polls":       show + `let polls = 0; setInterval(() => ++polls == 4 && show("$32"), 100)</script>`,
		"/placeholder": show + `show("$0"); fetch("/slow").then((r) => r.text()).then(show)</script>`,
	})
	site.HandleFunc("/never", never)
	site.HandleFunc("/slow", func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(300 * time.Millisecond)
		fmt.Fprint(w, "$32")
	})
	for path, ready := range map[string]func(*page.Source) bool{
		"/timer-then-fetch": nil, "/moves": nil, "/closed-root": nil, "/same-site-frame": nil, "/cross-site-frame": nil,
		"/clocks": nil, "/slices": nil,
		"/long-timer": says("$"), "/polls": says("$"), "/placeholder": says("$"),
	} {
		t.Run(path[1:], func(t *testing.T) {
			t.Parallel()
			if p := loadPage(t, testBrowser(t), page.Request{Address: site.URL + path, Ready: ready}); p.Text != "$32" {
				t.Errorf("got %q, want $32", p.Text)
			}
		})
	}
}

func TestReadyEndsTheWaitOnABusyPage(t *testing.T) {
	t.Parallel()
	site := serveSite(t, map[string]string{"/": `<p>$32</p><p id=clock></p><script>
		setInterval(() => clock.textContent = Date.now(), 5); setTimeout(() => document.body.textContent = "too late",
			4900)</script>`})
	var asked atomic.Int32
	p := loadPage(t, testBrowser(t), page.Request{
		Address: site.URL, Ready: func(*page.Source) bool { return asked.Add(1) == 1 },
	})
	if asked.Load() != 1 || !strings.Contains(p.Text, "$32") {
		t.Errorf("got %q after %d looks, want the first look's page", p.Text, asked.Load())
	}
}

func TestIdlePageIsNotPolledWhenTheValueIsAbsent(t *testing.T) {
	t.Parallel()
	site := serveSite(t, map[string]string{"/": `Sold out`})
	looks := 0
	p := loadPage(t, testBrowser(t), page.Request{
		Address: site.URL, Ready: func(*page.Source) bool { looks++; return false },
	})
	if looks < 1 || looks > 2 || p.Text != "Sold out" {
		t.Errorf("got %q after %d looks, want one, or two if the first came before its request ended", p.Text, looks)
	}
}

func TestFrozenPageEndsWithItsContext(t *testing.T) {
	t.Parallel()
	tab := settledTab(t, serveSite(t, map[string]string{"/": `Hello`}).URL)
	if err := tab.main.evaluate(t.Context(), 0, `setTimeout(() => { for (;;); })`, nil); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if err := tab.Settle(ctx, nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the deadline", err)
	}
}

func TestExpandLoadsMoreRows(t *testing.T) {
	const list = `<style>li {height:500px}</style><ul id=list><li>row<li>row<li>row</ul><script>
		const more = () => fetch("/rows").then((r) => r.text()).then((rows) => list.insertAdjacentHTML("beforeend",
			rows));</script>`
	const whenSeen = `<p id=end></p><script>new IntersectionObserver(([e]) => e.isIntersecting && ` +
		`more()).observe(end)</script>`
	site := serveSite(t, map[string]string{
		"/rows":        `<li>row<li>row<li>row`,
		"/button":      list + `<button onclick="more()">Load more</button>`,
		"/tall-footer": list + whenSeen + `<footer style="height:1200px;overflow-anchor:none"></footer>`,
		"/scroll-box":  `<div style="height:400px;overflow:auto">` + list + whenSeen + `</div>`,
	})
	for _, path := range []string{"/button", "/tall-footer", "/scroll-box"} {
		t.Run(path[1:], func(t *testing.T) {
			t.Parallel()
			var counts []int
			err := testBrowser(t).
				Expand(t.Context(), site.URL+path, func(source *page.Source) (press *page.Element, more bool) {
					p := parsed(t, source)
					counts = append(counts, strings.Count(p.Text, "row"))
					if path == "/button" {
						press = onlyMatch(t, p, "button")
					}
					return press, len(counts) < 3
				})
			if err != nil || counts[0] != 3 || counts[1] <= counts[0] || counts[2] <= counts[1] {
				t.Errorf("got %v and row counts %v, want them to grow from 3", err, counts)
			}
		})
	}
}

func TestAMenuIsWaitedForUntilItHasGone(t *testing.T) {
	site := serveSite(t, map[string]string{"/": `<p id=menu>Menu</p>Page<script>
		menu.animate({opacity: [1, 0]}, 500).onfinish = () => menu.remove()</script>`})
	snapshot, err := settledTab(t, site.URL).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if p := parsed(t, snapshot.Source); p.Text != "Page" {
		t.Errorf("got %q, want only the page", p.Text)
	}
}
