package agent_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/decide/hosted"
	"github.com/dowse/dowse/decide/hosted/hostedtest"
	"github.com/dowse/dowse/read"
)

// run shows markup, does a task on it, and checks how that ends.
func (s stage) run(t *testing.T, markup string, task agent.Task, status agent.Status) *agent.Result {
	t.Helper()
	s.set("/", markup)
	s.take()
	task.URL = s.URL
	result := s.Run(t.Context(), task)
	if result.Status != status {
		t.Fatalf("want %s, got %s", status, story(result))
	}
	return result
}

func asJSON(t *testing.T, values ...any) string {
	t.Helper()
	data, err := json.Marshal(values)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func hostedModel(t *testing.T, backend string, vision bool) (*hostedtest.Server, decide.Model) {
	server := hostedtest.New(t, backend)
	client, err := hosted.New(hosted.Config{Model: server.Model, Getenv: server.Getenv, Vision: vision})
	if err != nil {
		t.Fatal(err)
	}
	return server, client
}

func TestDoneOnlyOnEvidence(t *testing.T) {
	s := newStage(t)
	s.set("/refuse", `<form method="post" action="/refuse"><input aria-label="Name" value="Ada"><p>Hindi wasto</p>`+
		`<button>Send</button></form>`)
	s.set("/wall", `<title>Just a moment...</title><p>Verify you are human`)
	name := agent.Values{"name": "Ada"}
	for about, tt := range map[string]struct {
		markup string
		task   agent.Task
		status agent.Status
	}{
		"a dead button": {
			`<button>Subscribe</button>`, agent.Task{Goal: "subscribe", Yes: true}, agent.Blocked,
		},
		"a dead link": {
			`<a href="/p" onclick="return false">Pricing</a>`, agent.Task{Goal: "open Pricing"}, agent.Blocked,
		},
		"a form that comes back": {
			`<form method="post" action="/refuse"><input aria-label="Name"><button>Send</button></form>`,
			agent.Task{Goal: "send the form", Values: name, Yes: true}, agent.Blocked,
		},
		"a field that drops input": {`<input aria-label="Name" oninput="value=''">`, agent.Task{
			Goal: "fill in the form", Values: name,
		}, agent.NeedsInput},
		"a value with no field": {
			`<form method="post"><input aria-label="Card number"><button>Send</button></form>`,
			agent.Task{Goal: "send the form", Values: agent.Values{"number": "7"}, Yes: true}, agent.NeedsInput,
		},
		"an offer to write the page": {
			`<a href="/w?id=pricing&do=edit">Pricing</a>`, agent.Task{Goal: "open Pricing"}, agent.Blocked,
		},
		"a challenge": {`<a href="/wall">Pricing</a>`, agent.Task{Goal: "open Pricing"}, agent.Blocked},
		"too many steps": {`<button onclick="this.after('x')">Show</button>`, agent.Task{
			Goal: "click Show, click Show, click Show", MaxSteps: 2,
		}, agent.Budget},
		"too long": {
			`<p>Slow`, agent.Task{Goal: "open Pricing", Timeout: time.Nanosecond}, agent.Budget,
		},
	} {
		t.Run(about, func(t *testing.T) { s.run(t, tt.markup, tt.task, tt.status) })
	}
}

func TestAGoalCanForbidTheLastStep(t *testing.T) {
	s := newStage(t)
	task := agent.Task{Goal: "register, but do not submit", Values: agent.Values{"name": "Ada"}, Yes: true}
	s.run(t, `<form method="post"><input aria-label="Name"><button>Register</button></form>`, task, agent.Done)
	wantIn(t, s.table(t), `= "Ada"`)
	wantNone(t, s.take(), "POST")
}

func TestANamedButtonBeatsTheDefault(t *testing.T) {
	s := newStage(t)
	s.run(t, `<form method="post" action="/save"><textarea name="body"></textarea><button>Save</button>`+
		`<button formaction="/preview">Preview</button></form>`,
		agent.Task{Goal: "write Hello in the editor and preview it", Yes: true}, agent.Done)
	received := s.take() + "\n"
	wantIn(t, received, "/preview body=Hello\n")
	wantNone(t, received, "/save")
}

func TestSkills(t *testing.T) {
	s := newStage(t)
	wantSkill := func(t *testing.T, r *agent.Result, skill string, decisions int, path string) {
		t.Helper()
		if r.Skill != skill || r.Usage.Decisions != decisions || !strings.HasSuffix(r.URL, path) {
			t.Errorf("want %s with %d decisions at %s, got %s", skill, decisions, path, story(r))
		}
	}
	const banner = `<div id="b" style="position:fixed;inset:0">Cookies <button ` +
		`onclick="b.remove()">Reject</button></div>`
	t.Run("numbers change, a banner goes, and one step is repaired", func(t *testing.T) {
		task := agent.Task{Goal: "open the inbox, then open Drafts"}
		s.set("/inbox", `<a href="/drafts">Drafts</a>`)
		wantSkill(t, s.run(t, `<a href="/inbox">Inbox (3)</a>`+banner, task, agent.Done), agent.Learned, 3, "/drafts")
		wantSkill(t, s.run(t, `<a href="/inbox">Inbox (12)</a>`, task, agent.Done), agent.Replayed, 0, "/drafts")
		s.set("/inbox", `<a href="/mine">My drafts</a>`)
		wantSkill(t, s.run(t, `<a href="/inbox">Inbox (1)</a>`, task, agent.Done), agent.Repaired, 1, "/mine")
		wantSkill(t, s.run(t, `<a href="/inbox">Inbox (1)</a>`, task, agent.Done), agent.Replayed, 0, "/mine")
		task.NoSkill = true
		wantSkill(t, s.run(t, `<a href="/inbox">Inbox (1)</a>`, task, agent.Done), "", 2, "/mine")
	})
	t.Run("a number that the goal names may not change", func(t *testing.T) {
		s.run(t, `<a href="/7">Order 7</a>`, agent.Task{Goal: "open order 7"}, agent.Done)
		s.run(t, `<a href="/8">Order 8</a>`, agent.Task{Goal: "open order 7"}, agent.Blocked)
	})
	t.Run("another value does not reuse a choice that the old one made", func(t *testing.T) {
		const links = `<a href="/k">Kettles</a> <a href="/t">Toasters</a>`
		s.run(t, links, agent.Task{Goal: "open {{kind}}", Values: agent.Values{"kind": "kettle"}}, agent.Done)
		wantSkill(t,
			s.run(t, links, agent.Task{Goal: "open {{kind}}", Values: agent.Values{"kind": "toaster"}}, agent.Done),
			agent.Repaired, 1, "/t")
	})
	t.Run("a replay asks again", func(t *testing.T) {
		const form = `<form method="post" action="/pay"><input aria-label="Amount"><button>Pay</button></form>`
		task := agent.Task{Goal: "pay", Values: agent.Values{"amount": "5"}, Yes: true}
		s.run(t, form, task, agent.Done)
		task.Yes = false
		result := s.run(t, form, task, agent.NeedsConfirmation)
		if result.Pending.Fields["Amount"] != "5" || result.Usage.Decisions != 0 {
			t.Errorf("pending: %+v; %s", *result.Pending, story(result))
		}
		wantNone(t, s.take(), "/pay")
	})
	t.Run("a newer format is refused and kept", func(t *testing.T) {
		skills, _ := agent.ListSkills(t.Context(), s.agent.Skills)
		for _, skill := range skills {
			if err := s.agent.Skills.Put(t.Context(), "skill/"+skill.ID, []byte(`{"version": 99}`)); err != nil {
				t.Fatal(err)
			}
		}
		wantIn(t, s.run(t, `<a href="/7">Order 7</a>`, agent.Task{Goal: "open order 7"}, agent.Failed).
			Error, "newer dowse")
	})
}

func TestShortcutReadsTheRowsThatThePageWould(t *testing.T) {
	a, site := newAgent(t), serve(t, serveOwn(t))
	search := func(item string, needsPage bool) *agent.Result {
		return a.Run(t.Context(), agent.Task{
			URL: site.URL, Goal: "search for {{item}}", Values: agent.Values{"item": item}, NeedsPage: needsPage,
		})
	}
	search("kettle", false)
	short, long := search("toaster", false), search("toaster", true)
	if short.Skill != agent.Shortcut || long.Skill != agent.Replayed || len(short.Items) != 4 ||
		asJSON(t, short.Items) != asJSON(t, long.Items) {
		t.Errorf("%s gave %s\n%s gave %s", story(short), asJSON(t, short.Items), story(long), asJSON(t, long.Items))
	}
	wantIn(t, short.Markdown, "[Dune toaster](")
}

func TestSecrets(t *testing.T) {
	s := newStage(t)
	server, model := hostedModel(t, "jev", false)
	s.agent.Hosted, s.agent.AlwaysHosted = model, true
	server.Choose(hostedtest.Containing("type '{{token}}'", "Show"))
	task := agent.Task{Goal: "type {{token}} into Token, then click Show", Values: agent.Values{
		"token": "s3cr3t &x/Zq",
	}, Secrets: []string{"token"}}
	t.Run("echoes are masked everywhere", func(t *testing.T) {
		var frame []byte
		task.OnFrame = func(png []byte) { frame = png }
		result := s.run(t,
			`<h1 id="out" style="margin:0;height:50px"></h1>
				<input id="f" aria-label="Token" oninput="console.log(value)"><button>Show</button><script>
			document.querySelector("button").onclick = () => {
				const v = f.value;
				out.innerHTML = "Hello <b></b><i></i>"; out.children[0].innerText = v.slice(0, 3);
					out.children[1].innerText = v.slice(3).toUpperCase();
				document.title = v; console.error(JSON.stringify({v})); alert(v); fetch("/echo/" + btoa(v));
				history.pushState(null, "", "?" + new URLSearchParams({v}));
			}</script>`, task, agent.Done)
		wantIn(t, s.take(), "/echo/czNjcjN0")
		skills, _ := agent.ListSkills(t.Context(), s.agent.Skills)
		everything := asJSON(t, result, skills, s.Console(), s.Network(), s.table(t), pageText(t, s.Session))
		for _, request := range server.Requests() {
			everything += string(request.Body)
		}
		wantNone(t, strings.ToLower(everything), "s3c", "r3t", "zq", "cznjcjn0")
		wantIn(t, everything, "Hello {{token}}", "?v={{token}}")
		picture, err := png.Decode(bytes.NewReader(frame))
		if err != nil {
			t.Fatal(err)
		}
		// The secret covers these pixels in any font, after a "Hello" of up to 110.
		for x := 120; x < 200; x++ {
			if r, _, _, _ := picture.At(x, 18).RGBA(); r != 0 {
				t.Fatalf("the picture shows the heading at x=%d", x)
			}
		}
	})
	s.set("/field", `<input aria-label="Token" oninput="fetch('/typed')">`)
	for about, markup := range map[string]string{
		"a frame of another site": `<iframe src="OTHER/field"></iframe>`,
		"a form that sends to elsewhere": `<form action="OTHER/take"><input aria-label="Token" ` +
			`oninput="fetch('/typed')"></form>`,
	} {
		t.Run("none is typed in "+about, func(t *testing.T) {
			wantIn(t, s.run(t, markup, task, agent.NeedsInput).Reason, "secret {{token}} is for 127.0.0.1")
			wantNone(t, s.take(), "/typed")
		})
	}
	t.Run("a password in the goal is one too", func(t *testing.T) {
		s.agent.Hosted, s.agent.AlwaysHosted = nil, false
		result := s.run(t, `<form method="post" action="/in"><input name="user"><input type="password" name="pw">`+
			`<button>Log in</button></form>`,
			agent.Task{Goal: "log in as ada with password hunter22"}, agent.Done)
		skills, _ := agent.ListSkills(t.Context(), s.agent.Skills)
		wantIn(t, s.take(), "user=ada&pw=hunter22")
		wantNone(t, asJSON(t, result, skills), "hunter22")
	})
}

func TestModelsAreAskedWhenUnsure(t *testing.T) {
	s := newStage(t)
	server, model := hostedModel(t, "jev", false)
	s.agent.Hosted = model
	links := `<a href="/x">Stufen</a>`
	for i := range 300 {
		links += fmt.Sprintf(
			`<p><a href="/%d">Ein sehr langer Verweis über das Thema Nummer %d, „größer“ & <mehr></a> %s`, i, i,
			strings.Repeat("Text ", 20),
		)
	}
	t.Run("a hosted choice is replayed free", func(t *testing.T) {
		server.Choose(hostedtest.Containing("Thank you", "Stufen"))
		task := agent.Task{Goal: "open the price list"}
		if result := s.run(t, links, task, agent.Done); result.Trace[0].By != "hosted" || result.Usage.Requests != 2 {
			t.Error(story(result))
		}
		if result := s.run(t, links, task, agent.Done); result.Usage != (decide.Usage{}) {
			t.Error(story(result))
		}
		for _, request := range server.Requests() {
			t.Log(request.Tokens, "tokens")
			if request.Tokens >= 1500 {
				t.Errorf("a step's request has %d tokens", request.Tokens)
			}
		}
	})
	t.Run("then the model that sees", func(t *testing.T) {
		seer, vision := hostedModel(t, "chat", true)
		s.agent.Vision = vision
		server.Choose(func(hostedtest.Question) int { return hostedtest.None })
		seer.Choose(hostedtest.Containing("Thank you", "Stufen"))
		result := s.run(t, `<a href="/plans">Stufen</a>`, agent.Task{Goal: "open the fees"}, agent.Done)
		if result.Trace[0].By != "vision" || seer.Requests()[0].Images != 1 {
			t.Error(story(result))
		}
	})
	t.Run("a model's choice needs approval too", func(t *testing.T) {
		server.Choose(hostedtest.Containing("Kaufen"))
		s.run(t, `<form method="post" action="/buy"><button>Kaufen</button></form>`, agent.Task{
			Goal: "open the offer",
		}, agent.NeedsConfirmation)
		wantNone(t, s.take(), "/buy")
	})
	t.Run("only a text model writes words of its own", func(t *testing.T) {
		const form = `<form method="post" action="/note"><input aria-label="Name"><textarea name="why" ` +
			`aria-label="Reason" required></textarea><button>Send</button></form>`
		task := agent.Task{Goal: "send a complaint", Values: agent.Values{"name": "Ada"}, Yes: true}
		s.run(t, form, task, agent.NeedsInput)
		s.agent.Write = func(context.Context, string, string) (string, decide.Usage, error) {
			return "It leaks.", decide.Usage{}, nil
		}
		s.run(t, form, task, agent.Done)
		wantIn(t, s.take(), "why=It leaks.")
	})
}

func TestWantIsReadFromTheLastPage(t *testing.T) {
	site := serve(t, serveOwn(t))
	want, err := read.ParseWant([]byte(`{"fields": [{"name": "price", "type": "money", "ask": "the price"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	result := newAgent(t).
		Run(t.Context(), agent.Task{URL: site.URL, Goal: "search for Dune kettle and open it", Want: want})
	wantIn(t, asJSON(t, result), `"status":"done"`, `"amount":"40.50"`)
}

// BenchmarkEightStepForm learns a form of seven fields and a button, page load included, in a warm browser.
func BenchmarkEightStepForm(b *testing.B) {
	site := serve(b, serveOwn(nil))
	s := openSession(b, newAgent(b), site.URL)
	task := agent.Task{URL: site.URL + "/contact.html", Goal: "send a message", Yes: true, NoSkill: true,
		Values: agent.Values{
			"first name": "Ada", "surname": "Byron", "email": "ada@example.com", "phone": "555", "topic": "Billing",
			"message": "Hello", "newsletter": "yes",
		}}
	for b.Loop() {
		if result := s.Run(b.Context(), task); result.Status != agent.Done || len(result.Trace) != 8 {
			b.Fatal(story(result))
		}
	}
}
