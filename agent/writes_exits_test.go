package agent_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/dowse/dowse/agent"
)

// exits is a site for pages that write in unusual ways. It serves the script that a query holds, and notes a
// WebSocket's messages among its requests.
type exits struct {
	*server
	awaited atomic.Int32 // the writes that have yet to arrive
}

func serveExits(t *testing.T) *exits {
	site := &exits{}
	site.server = serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/live":
			websocket.Server{Handler: func(socket *websocket.Conn) {
				for text := ""; websocket.Message.Receive(socket, &text) == nil; {
					site.note("MESSAGE " + text)
					site.awaited.Add(-1)
				}
			}}.ServeHTTP(w, r)
		case "/run.js":
			w.Header().Set("Content-Type", "text/javascript")
			fmt.Fprint(w, r.FormValue("s"))
		case "/run":
			writeHTML(w, "<p>Helper<script>"+busy+"busy();"+r.FormValue("s")+"</script>")
		case "/wait":
			fmt.Fprint(w, site.awaited.Load())
		case "/n/7":
			site.awaited.Add(-1)
		}
	}))
	return site
}

// busy keeps a page from coming to rest while the site awaits a write.
const busy = `const busy = async () => { while (await (await fetch('/wait')).text() > 0); };`

// tick ticks a box, which appears once the script has called ready with what a tick should do.
func (s *exits) tick(t *testing.T, a *agent.Agent, script string, writes int32, yes bool) *agent.Result {
	s.set("/", `<body><p>Notes<script>`+busy+`
		const js = (s) => '/run.js?s=' + encodeURIComponent(s), doc = (s) => '/run?s=' + encodeURIComponent(s);
		const add = (tag, more) => document.body.appendChild(Object.assign(document.createElement(tag), more));
		const live = 'ws://' + location.host + '/live';
		const ready = (act) => {
			window.act = act;
			add('label', {innerHTML: '<input type="checkbox" onchange="busy(); act()">Done'});
		};
		(async () => { while (!window.act) await (await fetch('/wait')).text() })();
		`+script+`</script>`)
	s.take()
	s.awaited.Store(writes)
	return a.Run(t.Context(), agent.Task{URL: s.URL, Goal: "tick Done", NoSkill: true, Yes: yes})
}

func TestNoWayOutWritesWithoutApproval(t *testing.T) {
	a, site := newAgent(t), serveExits(t)
	cases := map[string]string{
		"fetchLater": `ready(() => fetchLater('/n/7', {method: 'POST', activateAfter: 0}))`,
		"fetchLater as the page is left": `ready(() => {
			fetchLater('/n/7', {method: 'POST'}); location = doc('') })`,
		"a form for a new tab": `ready(() => add('form', {method: 'post', action: '/n/7', target: '_blank'}).submit())`,
		"a request through a service worker": `
			navigator.serviceWorker.oncontrollerchange = () => ready(() => fetch('/n/7', {method: 'POST'}));
			navigator.serviceWorker.register(js(
				'onactivate = () => clients.claim(); onfetch = (e) => e.respondWith(fetch(e.request))'))`,
		"a page that needs a worklet": `CSS.paintWorklet.addModule(js(''))
			.then(() => ready(() => fetch('/n/7', {method: 'POST'})))`,
		"a blob": `const s = new WebSocket(live); s.onopen = () => ready(() => s.send(new Blob(['/n/7'])))`,
		"a buffer that is used again": `const s = new WebSocket(live), b = new TextEncoder().encode('/n/7');
			s.onopen = () => ready(() => { s.send(b.buffer); b.fill(0) })`,
	}
	// Each of these starts with the tick, and sends at once.
	for where, start := range map[string]string{
		"a worker":                `new Worker(js(send))`,
		"a worker's worker":       `new Worker(js('new Worker(' + JSON.stringify(js(send)) + ')'))`,
		"a shared worker":         `new SharedWorker(js(send))`,
		"a service worker":        `navigator.serviceWorker.register(js(send))`,
		"a frame":                 `add('iframe', {src: doc(send)})`,
		"a frame of another site": `add('iframe', {src: 'OTHER' + doc(send)})`,
		"a sandboxed frame":       `add('iframe', {sandbox: 'allow-scripts', src: doc(send)})`,
		"a popup":                 `open(doc(send))`,
		"a popup of another site": `open('OTHER' + doc(send), '', 'noopener')`,
	} {
		cases["a request of "+where] = "const send = `fetch('${origin}/n/7', {method: 'POST', mode: 'no-cors'})`;" +
			"ready(() => " + start + ")"
		cases["a message of "+where] = "const send = `const s = new WebSocket('${live}');" +
			"s.onopen = () => s.send(new TextEncoder().encode('/n/7'))`; ready(() => " + start + ")"
	}
	for name, script := range cases {
		t.Run(name, func(t *testing.T) {
			if result := site.tick(t, a, script, 1, false); result.Status != agent.NeedsConfirmation {
				t.Error(story(result))
			}
			wantNone(t, site.take(), "POST /n/7", "MESSAGE")
			result := site.tick(t, a, script, 1, true)
			received := site.take()
			if strings.Count(received, "POST /n/7")+strings.Count(received, "MESSAGE /n/7") != 1 {
				t.Errorf("approved: %s; the write did not arrive once", story(result))
			}
		})
	}
}

func TestHeartbeatsAskNothing(t *testing.T) {
	a, site := newAgent(t), serveExits(t)
	const beat, named, readable = `s.send(Uint8Array.of(192, 0))`, `s.send(new Blob(['\x81\xa4ping']))`,
		`s.send(new Blob(['{"type": "presence"}']))`
	for name, tt := range map[string]struct{ opens, ticks string }{
		"by a clock":         {``, `let n = 0; setInterval(() => n < 2 && s.send(Uint8Array.of(1, n++)), 30)`},
		"as before the edit": {beat, beat},
		"by its name":        {beat, named},
		"JSON as bytes":      {beat, readable},
	} {
		t.Run(name, func(t *testing.T) {
			const script = `const s = new WebSocket(live); s.onopen = () => { %s; ready(() => { %s }) }`
			result := site.tick(t, a, fmt.Sprintf(script, tt.opens, tt.ticks), 2, false)
			if result.Status != agent.Done || strings.Count(site.take(), "MESSAGE") != 2 {
				t.Error(story(result), result.Warnings)
			}
		})
	}
}

func TestBytesForAThirdPartyAreDropped(t *testing.T) {
	a, site := newAgent(t), serveExits(t)
	const script = `const s = new WebSocket('OTHER/live'.replace('http', 'ws'));
		s.onopen = () => ready(() => { s.send(Uint8Array.of(1, 7)); s.send('hello') })`
	result := site.tick(t, a, script, 1, false)
	if received := site.take(); result.Status != agent.Done || strings.Count(received, "MESSAGE") != 1 {
		t.Errorf("%s; the server received %q", story(result), received)
	}
	wantIn(t, fmt.Sprint(result.Warnings), "/live was not sent")
}
