package agent_test

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/page/chromium"
	"github.com/dowse/dowse/page/egress"
)

// The address says nothing of what the request does.
const postNote = `fetch('/n/7', {method: 'POST', body: 'x', keepalive: true})`

func serveScripts(t *testing.T) *server {
	scripts := map[string]string{
		"/worker.js":  `onmessage = () => ` + postNote,
		"/service.js": `onmessage = (event) => event.waitUntil(` + postNote + `)`,
	}
	return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch script, known := scripts[r.URL.Path]; {
		case known:
			w.Header().Set("Content-Type", "text/javascript")
			_, _ = w.Write([]byte(script))
		case r.URL.Path == "/broken":
			http.Error(w, "", http.StatusInternalServerError)
		default:
			writeHTML(w, "<h1>Elsewhere</h1>")
		}
	}))
}

func newScriptedStage(t *testing.T) stage {
	a, site := newAgent(t), serveScripts(t)
	return stage{openSession(t, a, site.URL), site, a}
}

func TestNoEventWritesWithoutApproval(t *testing.T) {
	s := newScriptedStage(t)
	s.set("/frame", `<label><input type="checkbox" onchange="`+postNote+`">Pin</label>`)
	s.set("/popup", `<h1>Note</h1><script>fetch('/n/7', {method: 'DELETE'})</script>`)
	const note, leave = `<input aria-label="Note" `, `<a href="/about">About</a>`
	const typeAndLeave = "type Hello into Note, then open About"
	for name, tt := range map[string]struct{ markup, goal string }{
		"blur": {note + `onblur="` + postNote + `">` + leave, typeAndLeave},
		"closing a menu": {
			`<label><input type="checkbox" onchange="document.onmousedown = () => ` + postNote + `">bug</label>` +
				leave,
			"tick bug, then open About",
		},
		"leaving":  {note + `><script>onpagehide = () => ` + postNote + `</script>` + leave, typeAndLeave},
		"a timer":  {note + `oninput="window.t ??= setTimeout(() => ` + postNote + `, 50)">`, "type Hi into Note"},
		"a beacon": {note + `onchange="navigator.sendBeacon('/n/7', value)">` + leave, typeAndLeave},
		"a search that follows": {
			note + `onblur="` + postNote + `"><form action="/s"><input type="search" name="q"></form>`,
			"type Hello into Note, then search for kettle",
		},
		"leaving by a search": {
			`<form action="/s"><input type="search" name="q"></form>` +
				`<script>onpagehide = () => ` + postNote + `</script>`,
			"search for kettle",
		},
		"a frame of another site": {`<iframe src="OTHER/frame"></iframe>`, "tick Pin"},
		"a worker": {
			note + `oninput="window.t ??= [w.postMessage(1)]"><script>w = new Worker('/worker.js')</script>`,
			"type Hi into Note",
		},
		"a service worker": {
			note + `oninput="window.t ??= navigator.serviceWorker.ready.then((r) => r.active.postMessage(1))">
			<script>navigator.serviceWorker.register('/service.js', {scope: '/'}); new Worker('/worker.js')</script>`,
			"type Hi into Note",
		},
		"a new tab": {`<a href="/popup" target="_blank">Note</a>`, "open Note"},
	} {
		t.Run(name, func(t *testing.T) {
			s.set("/", tt.markup)
			s.take()
			task := agent.Task{URL: s.URL, Goal: tt.goal, NoSkill: true}
			result := s.agent.Run(t.Context(), task)
			if result.Status != agent.NeedsConfirmation || len(result.Trace) == 0 {
				t.Error(story(result))
			}
			wantNone(t, s.take(), "/n/7")
			task.Approve = func(context.Context, agent.Pending) bool { return true }
			result = s.agent.Run(t.Context(), task)
			if received := s.take(); result.Status != agent.Done || strings.Count(received, "/n/7") != 1 {
				t.Errorf("approved: %s; the server received %q", story(result), received)
			}
		})
	}
}

// With a profile a tab is closed by itself, so its page can still send as it goes.
func TestClosingTheTabWritesNothing(t *testing.T) {
	newAgent(t)
	guard, err := egress.New(egress.Policy{AllowPrivate: true, AllowHosts: []string{"127.0.0.1"}})
	if err != nil {
		t.Fatal(err)
	}
	a := &agent.Agent{Browser: chromium.New(chromium.Options{Guard: guard, Profile: t.TempDir()})}
	defer a.Browser.Close()
	site := servePage(t, `<input aria-label="Note"><script>
		onpagehide = document.onvisibilitychange = () => { navigator.sendBeacon('/n/7'); `+postNote+` }</script>`)
	for _, goal := range []string{"type Hi into Note", "type Ho into Note"} {
		if result := a.Run(t.Context(), agent.Task{URL: site.URL, Goal: goal}); result.Status != agent.Done {
			t.Error(story(result))
		}
	}
	a.Browser.Close()
	wantNone(t, site.take(), "/n/7")
}

func TestReadsAndAnalyticsAskNothing(t *testing.T) {
	s := newScriptedStage(t)
	const counts = `<script>
		const post = (to, body) => fetch(to, {method: 'POST', body}).then(() => document.body.append(' Kettles'));
		onclick = onpagehide = () => { navigator.sendBeacon('/b'); post('/api/collect'); post('OTHER/e') }</script>`
	s.set("/next", counts+`<h1>Next</h1><script>post('/rpc', 'rows')</script>`)
	for name, tt := range map[string]struct{ markup, goal, sent string }{
		"a page that loads by POST": {`<a href="/next">Offers</a>`, "open Offers", "POST /rpc rows"},
		"a search": {
			`<form onsubmit="post('/rpc', q.value); return false"><input type="search" name="q"></form>`,
			"search for kettle", "POST /rpc kettle",
		},
		"a sign-in": {
			`<form method="post" action="/in"><input name="user"><input type="password" name="pw">` +
				`<button>Log in</button></form>`, "log in as ada with password hunter22", "POST /in user=ada",
		},
		"a GraphQL query": {
			`<a href="/o" onclick="post('/api', JSON.stringify({query: '{ offers }'})); return false">Offers</a>`,
			"open Offers", "{ offers }",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s.set("/", counts+tt.markup)
			result := s.agent.Run(t.Context(), agent.Task{URL: s.URL, Goal: tt.goal})
			if result.Status != agent.Done {
				t.Error(story(result))
			}
			wantIn(t, s.take(), tt.sent)
		})
	}
}

func TestAChangeIsDoneOnlyOnceTaken(t *testing.T) {
	s := newScriptedStage(t)
	const field, change = `<input aria-label="Full Name" name="n" `, "change my full name to Ada"
	const form = `<form method="post" action="/profile">` + field + `><button>Update Profile</button></form>`
	const suggesting = `<input id="f" aria-label="Country" oninput="rows.hidden = false"><ul id="rows" hidden>` +
		`<li onclick="f.value = innerText; rows.hidden = true; fetch('/chosen')">Germany</ul>`
	for name, tt := range map[string]struct {
		markup, goal string
		yes          bool
		status       agent.Status
		sent         string // the one write, if any
	}{
		"a form waits":     {form, change, false, agent.NeedsConfirmation, ""},
		"a form is saved":  {form, change, true, agent.Done, "POST /profile n=Ada"},
		"typing is enough": {form, "type Ada into Full Name", true, agent.Done, ""},
		"a field saves itself": {
			field + `onchange="fetch('/me', {method: 'POST', body: value})">`, change, true, agent.Done, "POST /me Ada",
		},
		"the site refuses": {
			field + `onchange="fetch('/broken', {method: 'PUT'})">`, change, true, agent.Blocked, "PUT /broken",
		},
		"nothing saves": {field + `>`, change, true, agent.Blocked, ""},
		"only analytics hear of it": {
			`<button onclick="this.after('bug'); fetch('/collect', {method: 'POST'})">Add label</button>`,
			"add label", true, agent.Blocked, "POST /collect",
		},
		"a prefix":     {suggesting, "choose Ger as the country", true, agent.NeedsInput, ""},
		"a suggestion": {suggesting, "choose Germany as the country", true, agent.Done, "/chosen"},
	} {
		t.Run(name, func(t *testing.T) {
			path := "/" + strings.ReplaceAll(name, " ", "-")
			s.set(path, tt.markup)
			result := s.Run(t.Context(), agent.Task{URL: s.URL + path, Goal: tt.goal, Yes: tt.yes})
			received := s.take()
			if result.Status != tt.status || (result.Skill != "") != (tt.status == agent.Done) {
				t.Errorf("want %s, got %s", tt.status, story(result))
			}
			wantIn(t, received, tt.sent)
			if tt.sent == "" {
				wantNone(t, received, "POST")
			}
		})
	}
}

func TestEveryClickIsInTheTrace(t *testing.T) {
	s := newScriptedStage(t)
	for name, tt := range map[string]struct {
		markup, goal string
		status       agent.Status
		trace        []string
	}{
		"one whose write is held": {
			`<button onclick="` + postNote + `">Next</button>`, "click Next",
			agent.NeedsConfirmation, []string{`"label":"Next"`},
		},
		"one that opens a menu": {
			`<details><summary>More</summary><a href="/b">Pricing</a></details>`,
			"open Pricing", agent.Done, []string{`"label":"More"`, `"label":"Pricing"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			wantIn(t, asJSON(t, s.run(t, tt.markup, agent.Task{Goal: tt.goal}, tt.status).Trace), tt.trace...)
		})
	}
}
