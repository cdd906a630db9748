package agent_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/net/websocket"

	"github.com/dowse/dowse/agent"
)

func TestAnOutcomeIsSoughtAndItsSkillHasNoDetour(t *testing.T) {
	s := newStage(t)
	s.set("/settings", `<title>Settings</title><h1>Settings</h1><p>Nothing to set here`)
	s.set("/profile", `<h1>Profile</h1><form method="post" action="/save"><label>Locale <select name="l">
		<option>English<option>Deutsch</select></label><button>Store</button></form>`)
	const home = `<nav><a href="/news">News</a> <a href="/settings">Settings</a> <a href="/profile">Profile</a></nav>`
	task := agent.Task{Goal: "change my language to German", Yes: true}
	s.run(t, home, task, agent.Done)
	wantIn(t, s.take(), "GET /settings", "POST /save l=Deutsch")
	if result := s.run(t, home, task, agent.Done); result.Skill != agent.Replayed || len(result.Trace) != 3 {
		t.Error(story(result))
	}
}

func TestNothingIsDoneToAThingThatWasNotNamed(t *testing.T) {
	s := newStage(t)
	s.set("/editors", `<h1>Editors</h1><form method="post" action="/gone"><button>Delete</button></form>`)
	s.set("/file", `<h1>New File</h1><form method="post"><input aria-label="Name"><button>Create</button></form>`)
	for _, goal := range []string{"delete the user mallory", "create an issue called Crash"} {
		s.set("/", `<a href="/editors">Editors</a> <a href="/file">New File</a>`)
		if result := s.Run(t.Context(), agent.Task{URL: s.URL, Goal: goal, Yes: true}); result.Status == agent.Done {
			t.Error(story(result))
		}
		wantNone(t, s.take(), "POST")
	}
}

func TestAClickWithNoEffectDoesNotEndTheGoal(t *testing.T) {
	task := agent.Task{Goal: "click Ping, then open About", Yes: true}
	result := newStage(t).run(t, `<button>Ping</button> <a href="/about">About</a>`, task, agent.Done)
	wantIn(t, result.URL, "/about")
}

// The widgets have no roles and no library's names, so that only their behaviour tells what they are.
const (
	calendar = `<label>Arrival <input id="f" readonly onclick="draw()"></label><div id="c"></div><script>
		let at = new Date(2027, 0); const draw = (by = 0) => { at.setMonth(at.getMonth() + by);
			c.innerHTML = '<i onclick="draw(-1)">‹</i> ' + at.toLocaleString('en', {month: 'long', year: 'numeric'}) +
			' <i onclick="draw(1)">›</i><p>' +
			Array.from({length: 28}, (_, i) => '<b onclick="pick(this)">' + ++i + '</b> ').join('') };
		const pick = (day) => {
			out.append(f.value = day.innerText + '.' + (at.getMonth() + 1) + '.' + at.getFullYear());
			c.innerHTML = '' }</script>`
	multiple = `<label>Fruit <input readonly onclick="fruits.hidden = false" onkeydown="fruits.hidden = true"></label>
		<div id="fruits" hidden onmousedown="out.append(event.target.innerText[0]); return false">
		<p>Apple<p>Pear<p>Plum</div>`
	slider = `<label>Volume</label><div class="slider"><b class="handle" tabindex="0" onkeydown="
		out.innerText = +out.innerText + ({ArrowRight: 5, ArrowLeft: -5}[event.key] ?? 0)">|</b></div>
		<script>onload = () => out.append(20)</script>`
	editor = `<label>Message</label><div contenteditable oninput="out.innerText = '=' + innerText">Old ` +
		`<b>text</b></div>`
	menus = `<style>li ul {display: none} li:hover > ul {display: block}</style><nav><ul><li><a href="/m">Music</a>
		<ul><li><a href="/r">Rock</a>
		<ul><li><a href="#c" onclick="out.append('chosen')">Classic</a></ul></ul></ul></nav>`
)

func TestWidgetsAreWorkedByTheirBehaviour(t *testing.T) {
	s := newStage(t)
	for goal, tt := range map[string]struct{ markup, shows string }{
		"pick the 9th of March 2027 as the arrival": {calendar, "9.3.2027"},
		"choose Apple and Plum as the fruit":        {multiple, "AP"},
		"set the volume to 65":                      {slider, "65"},
		`type "New words" into the message`:         {editor, "=New words"},
		"open Classic":                              {menus, "chosen"},
		"set the alarm to 7:15 pm": {`<label>Alarm <input type="time" ` +
			`oninput="out.append(value)"></label>`, "19:15"},
	} {
		t.Run(goal, func(t *testing.T) {
			s.run(t, tt.markup+`<p id="out">`, agent.Task{Goal: goal}, agent.Done)
			wantIn(t, pageText(t, s.Session), tt.shows)
		})
	}
}

func TestSkillsFollowARewordedField(t *testing.T) {
	s := newStage(t)
	form := func(label string) string {
		return `<form><label>` + label + ` <input id="town" name="t"></label></form>`
	}
	task := agent.Task{Goal: "type Leeds into Town"}
	s.run(t, form("Town"), task, agent.Done)
	if result := s.run(t, form("Where you live"), task, agent.Done); result.Skill != agent.Replayed {
		t.Error(story(result))
	}

	t.Run("one that was kept without selectors still replays", func(t *testing.T) {
		skills, _ := agent.ListSkills(t.Context(), s.agent.Skills)
		skills[0].Steps = nil
		const steps = `[{"clause":0,"op":"type","purpose":"enters","text":"Leeds","entry":"#1","field":"Town",
			"target":{"role":"textbox","label":"Town","name":"t"}}]`
		if err := json.Unmarshal([]byte(steps), &skills[0].Steps); err != nil {
			t.Fatal(err)
		}
		data, _ := json.Marshal(skills[0])
		if err := s.agent.Skills.Put(t.Context(), "skill/"+skills[0].ID, data); err != nil {
			t.Fatal(err)
		}
		if result := s.run(t, form("Town"), task, agent.Done); result.Skill != agent.Replayed {
			t.Error(story(result))
		}
	})
}

func TestWritesThatAreNoPostsWaitToo(t *testing.T) {
	messages := make(chan string, 16)
	site := serve(t, websocket.Handler(func(socket *websocket.Conn) {
		for text := ""; websocket.Message.Receive(socket, &text) == nil; {
			messages <- text
			_, _ = io.WriteString(socket, "Saved")
		}
	}))
	site.set("/notes/7/delete", "Gone")
	a := newAgent(t)
	run := func(markup string, yes bool, status agent.Status) {
		t.Helper()
		site.set("/", markup)
		if result := a.Run(t.Context(), agent.Task{URL: site.URL, Goal: "tick Done",
			Yes: yes}); result.Status != status {
			t.Fatal(story(result))
		}
	}

	run(`<label><input type="checkbox" onchange="fetch('/notes/7/delete')">Done</label>`, false,
		agent.NeedsConfirmation)
	wantNone(t, site.take(), http.MethodGet+" /notes")

	const live = `<script>const socket = new WebSocket('ws://' + location.host + '/live');
		socket.onopen = () => socket.send('{"type":"subscribe"}');
		socket.onmessage = () => window.box ??= document.body.insertAdjacentHTML('beforeend',
			'<label><input type="checkbox" ' +
			'onchange="socket.send(JSON.stringify({type: \'updateNote\'}))">Done</label>') ?? 1
		</script><p>Notes`
	run(live, false, agent.NeedsConfirmation)
	run(live, true, agent.Done)
	got := strings.Join([]string{<-messages, <-messages, <-messages}, "")
	if want := `{"type":"subscribe"}{"type":"subscribe"}{"type":"updateNote"}`; got != want {
		t.Errorf("the server received %s, want %s", got, want)
	}
}
