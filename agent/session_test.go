package agent_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/page/chromium"
)

// A stage is one tab that shows one page after another.
type stage struct {
	*agent.Session
	*server
	agent *agent.Agent
}

func newStage(t *testing.T) stage {
	a, site := newAgent(t), servePage(t, "<p>Empty")
	return stage{openSession(t, a, site.URL), site, a}
}

func (s stage) show(t *testing.T, markup string) {
	t.Helper()
	s.set("/", markup)
	if err := s.Navigate(t.Context(), s.URL); err != nil {
		t.Fatal(err)
	}
	s.take()
}

func (s stage) do(t *testing.T, actions ...agent.Action) []agent.Step {
	t.Helper()
	steps, err := s.Plan(t.Context(), actions)
	if err != nil {
		t.Fatal(err)
	}
	return steps
}

func (s stage) table(t *testing.T) string {
	t.Helper()
	view, err := s.Look(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(view.Controls)
}

func click(label string) agent.Action { return agent.Action{Op: agent.Click, Label: label} }

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %s", part, text)
		}
	}
}

func wantNone(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q is in %s", part, text)
		}
	}
}

func TestLook(t *testing.T) {
	s := newStage(t)
	s.set("/frame", `<button>Framed</button>`)
	s.show(t,
		`<a href="/a">Under</a> <button disabled>Off</button> <input type="password" aria-label="Pass" value="hunter2">
		<details><summary>More</summary><a href="/b">Folded</a></details> <a href="/c" hidden>Never</a>
		<p style="margin-top:3000px"><a href="/d">Far</a></p>
		<dialog id="d"><div id="host"></div><iframe src="OTHER/frame"></iframe></dialog>
		<script>host.attachShadow({mode: "closed"}).innerHTML = "<button>Shadowed</button>"; d.showModal()</script>`)
	table := s.table(t)
	wantIn(t, table, `[1] link "Under" (covered)`, `"Off" (disabled`, `"Pass" (filled, covered, password)`,
		`in a closed menu`, `"Far" (covered)`,
		`"Shadowed" (needs confirmation)`, `"Framed" (needs confirmation)`)
	wantNone(t, table, "hunter2", "Never")
	if _, err := s.Act(t.Context(), click("Under")); !errors.Is(err, chromium.ErrCovered) {
		t.Errorf("a click on a covered link gave %v", err)
	}
	shot, err := s.Screenshot(t.Context(), true)
	if _, bad := png.Decode(bytes.NewReader(shot)); err != nil || bad != nil {
		t.Errorf("the numbered screenshot: %v, %v", err, bad)
	}
}

func TestAct(t *testing.T) {
	s := newStage(t)
	t.Run("events are real, and a line break submits nothing", func(t *testing.T) {
		s.show(t, `<form method="post"><input aria-label="Name" value="old" onkeyup="out.append(event.isTrusted + ' `+
			`' + this.value)"></form><p id="out">`)
		s.do(t, agent.Action{Op: agent.Type, Label: "Name", Text: "Zoë\n"}, agent.Action{Op: agent.Key, Text: "x"})
		wantIn(t, pageText(t, s.Session), "true Zoë")
		wantNone(t, pageText(t, s.Session)+s.take(), "old", "POST")
	})
	t.Run("a control whose row has changed is stale", func(t *testing.T) {
		s.show(t, `<ul><li><span id="who">Ada</span> <button onclick="fetch('/gone')">Delete</button></ul>`+
			`<button onclick="who.innerText='Bob'">Next</button>`)
		s.table(t)
		s.do(t, agent.Action{Op: agent.Click, Control: 2})
		_, err := s.Act(t.Context(), agent.Action{Op: agent.Click, Control: 1, Confirm: true})
		if !errors.Is(err, agent.ErrStale) {
			t.Errorf("got %v, want stale", err)
		}
		wantNone(t, s.take(), "/gone")
	})
	t.Run("hover, scroll, jump and back", func(t *testing.T) {
		s.show(t,
			`<button onmouseenter="out.append('hovered ')">Tip</button><p id="out">
				<p style="margin:3000px 0">Deep words<p><a href="/next">On</a>
			<script>onscroll = () => out.append(scrollY > 2000 ? "far " : "near ")</script>`)
		s.do(t, agent.Action{
			Op: agent.Hover, Label: "Tip",
		}, agent.Action{Op: agent.Scroll}, agent.Action{Op: agent.Jump, Text: "deep words"})
		wantIn(t, pageText(t, s.Session), "hovered", "near", "far")
		steps := s.do(t, click("On"), agent.Action{Op: agent.Back})
		if steps[0].URL != s.URL+"/next" || steps[1].URL != s.URL+"/" {
			t.Errorf("went to %s and back to %s", steps[0].URL, steps[1].URL)
		}
	})
	t.Run("alerts, console errors and requests are reported", func(t *testing.T) {
		s.show(t, `<button onclick="alert('Hello'); fetch('/data'); missing()">Show</button>`)
		wantIn(t, fmt.Sprintf("%#v", s.do(t, click("Show"))), "Hello", "missing is not defined", `Selector:"button"`)
		wantIn(t, fmt.Sprint(s.Console(), s.Network()), "missing is not defined", "/data fetch 200")
	})
	t.Run("a popup is followed until it closes", func(t *testing.T) {
		s.set("/popup", `<button onclick="opener.out.append('answered'); window.close()">Close</button>`)
		s.show(t, `<button onclick="window.open('/popup')">Show</button><p id="out">`)
		s.do(t, click("Show"))
		if tabs, err := s.Tabs(t.Context()); err != nil || len(tabs) != 2 || !tabs[1].Current {
			t.Errorf("tabs: %v, %v", tabs, err)
		}
		s.do(t, click("Close"))
		wantIn(t, pageText(t, s.Session), "answered")
	})
	t.Run("only a named file is uploaded", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "cv.txt")
		if err := os.WriteFile(file, []byte("x"), 0o600); err != nil {
			t.Fatal(err)
		}
		s.show(t, `<input type="file" aria-label="CV" onchange="out.append(this.files[0].name)"><p id="out">`)
		upload := agent.Action{Op: agent.Upload, Label: "CV", Text: file}
		if _, err := s.Act(t.Context(), upload); !errors.Is(err, agent.ErrInvalid) || s.AllowFiles(file) != nil {
			t.Errorf("got %v, want a refusal", err)
		}
		s.do(t, upload)
		wantIn(t, pageText(t, s.Session), "cv.txt")
	})
	t.Run("a second call is busy", func(t *testing.T) {
		s.show(t, `<button>Pay</button>`)
		var err error
		s.Run(t.Context(), agent.Task{Goal: "click Pay", Approve: func(ctx context.Context, _ agent.Pending) bool {
			_, err = s.Look(ctx)
			return false
		}})
		if !errors.Is(err, agent.ErrBusy) {
			t.Errorf("got %v, want busy", err)
		}
	})
}

func TestWritesWaitForApproval(t *testing.T) {
	s := newStage(t)
	const post = `fetch('/write', {method: 'POST'})`
	for name, tt := range map[string]struct {
		markup string
		action agent.Action
	}{
		"a form in an unknown language": {
			`<form method="post" action="/write"><button>Ipadala</button></form>`, click("Ipadala"),
		},
		"the Enter key": {
			`<form method="post" action="/write"><input aria-label="Note"></form>`,
			agent.Action{Op: agent.Key, Label: "Note", Text: "Enter"},
		},
		"a harmless word that posts": {`<button onclick="` + post + `">Next</button>`, click("Next")},
		"a link that submits a form": {`<form id="f" method="post" action="/write"></form>` +
			`<a href="/x" onclick="f.submit(); return false">Futa</a>`, click("Futa")},
		"a select that submits": {`<form method="post" action="/write"><select aria-label="Plan" ` +
			`onchange="form.submit()"><option>A<option>B</select></form>`, agent.Action{
			Op: agent.Select, Label: "Plan", Text: "B",
		}},
		"a question from the page": {`<a href="/write" onclick="return confirm('Sure?')">Futa</a>`, click("Futa")},
	} {
		t.Run(name, func(t *testing.T) {
			s.show(t, tt.markup)
			_, err := s.Act(t.Context(), tt.action)
			if _, waits := errors.AsType[*agent.Pending](err); !waits {
				t.Errorf("got %v, want a pending step", err)
			}
			s.table(t)
			wantNone(t, s.take(), "/write")
			s.show(t, tt.markup)
			tt.action.Confirm = true
			s.do(t, tt.action)
			if received := s.take(); strings.Count(received, "/write") != 1 {
				t.Errorf("after approval the server received %q", received)
			}
		})
	}
	t.Run("a form that changes while it waits is stale", func(t *testing.T) {
		asked, changed := make(chan bool), make(chan bool)
		signals := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/changed" {
				close(changed)
				return
			}
			select {
			case <-asked:
			case <-r.Context().Done():
			}
		}))
		s.show(t,
			`<form method="post" action="/write"><input id="sum" aria-label="Sum" value="5"><button>Pay</button></form>
			<img src="`+signals.URL+`/wait" onerror="sum.value = 500; new Image().src = '`+signals.URL+`/changed'">`)
		_, err := s.Act(t.Context(),
			agent.Action{Op: agent.Click, Label: "Pay", Approve: func(context.Context, agent.Pending) bool {
				close(asked)
				<-changed
				return true
			}})
		if !errors.Is(err, agent.ErrStale) {
			t.Errorf("got %v, want stale", err)
		}
		wantNone(t, s.take(), "/write")
	})
	t.Run("a held write is sent once when approved", func(t *testing.T) {
		s.show(t, `<button onclick="`+post+`.then(() => document.body.append('Page 2'))">Next</button>`)
		result := s.Run(t.Context(),
			agent.Task{Goal: "click Next", Approve: func(_ context.Context, p agent.Pending) bool {
				wantNone(t, s.take(), "/write")
				return strings.Contains(p.Reason, "POST")
			}})
		if received := s.take(); result.Status != agent.Done || strings.Count(received, "/write") != 1 {
			t.Errorf("%s; the server received %q", story(result), received)
		}
	})
}

func TestFetchStaysOnTheOrigin(t *testing.T) {
	other := servePage(t, "other")
	site := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/away" {
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
			return
		}
		w.Header().Set("Set-Cookie", "session=1")
		fmt.Fprint(w, r.Method, " ", r.Header.Get("Cookie"))
	}))
	s := openSession(t, newAgent(t), site.URL)
	if response, err := s.Fetch(t.Context(), chromium.Request{Method: "post", URL: "/x", Body: "a"}); err != nil ||
		response.Body != "POST session=1" {
		t.Errorf("got %v, %v", response, err)
	}
	for _, address := range []string{"/away", other.URL} {
		if _, err := s.Fetch(t.Context(), chromium.Request{Method: "POST", URL: address}); err == nil {
			t.Errorf("%s was fetched", address)
		}
	}
	if received := other.take(); received != "" {
		t.Errorf("the other origin received %q", received)
	}
}

func TestSlowHandTypesKeyByKey(t *testing.T) {
	a := newAgent(t)
	a.Slow, a.ShowCursor = true, true
	site := servePage(t,
		`<input aria-label="Name" style="margin:200px" onkeydown="out.append(event.key + '.')"><p id="out"></p>
		<script>let moves = 0; onmousemove = () => ++moves == 5 && document.querySelector("dowse-cursor") &&
			out.append("glided ")</script>`)
	s := stage{openSession(t, a, site.URL), site, a}
	s.do(t, agent.Action{Op: agent.Type, Label: "Name", Text: "Ada"})
	wantIn(t, pageText(t, s.Session), "glided A.d.a.")
}

// A frame is announced before it has a document. Sessions that open side by side often meet it in that state.
func TestNoFrameOfAnotherSiteIsLost(t *testing.T) {
	const sideBySide, inTurn = 3, 8
	a, site := newAgent(t), servePage(t, `<iframe src="OTHER/frame"></iframe>`)
	site.set("/frame", `<button>Pin</button>`)
	var opening sync.WaitGroup
	for range sideBySide {
		opening.Go(func() {
			for range inTurn {
				s, err := a.Open(t.Context(), site.URL)
				if err != nil {
					t.Error(err)
					return
				}
				if view, err := s.Look(t.Context()); err != nil || len(view.Controls) != 1 {
					t.Errorf("the frame's button is not in view; the error is %v", err)
				}
				s.Close()
			}
		})
	}
	opening.Wait()
}
