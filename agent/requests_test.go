package agent_test

import (
	"fmt"
	"testing"

	"github.com/dowse/dowse/agent"
)

// These components keep their roles to themselves, share an id, and take their labels from outside.
const components = `<h1>Invite someone</h1>
	<label>Email <x-text type="email"></x-text></label> <x-text label="Nickname"></x-text>
	<div role="radiogroup" aria-label="Role"><label><x-radio>○</x-radio>Admin</label>
	<label><x-radio>○</x-radio>Guest</label></div>
	<p><span>Nights</span> <span><button onclick="n.innerText--">−</button> <b id="n">1</b>
	<button onclick="n.innerText++">+</button></span></p>
	<button onclick="fetch('/invite', {method: 'POST', body: [...document.querySelectorAll('x-text, x-radio')]
		.map((e) => e.value).join() + ',' + n.innerText}).then(() => this.after('Sent'))">Send invite</button>
	<script>
	customElements.define("x-text", class extends HTMLElement { connectedCallback() {
		this.attachShadow({mode: "open"}).innerHTML = '<input id="inner" type="' + this.getAttribute("type") + '">';
		this.oninput = () => this.value = this.shadowRoot.firstChild.value } });
	customElements.define("x-radio", class extends HTMLElement { connectedCallback() {
		const own = Object.assign(this.attachInternals(), {role: "radio", ariaChecked: "false"});
		this.onclick = () => { own.ariaChecked = "true"; this.value = "on"; this.innerText = "●" } } });
	</script>`

func TestARequestIsReadAgainstAFormOfComponents(t *testing.T) {
	s := newStage(t)
	task := agent.Task{Goal: `Add {{email}} as a guest for three nights, nickname "Dad"`, Yes: true}
	for _, email := range []string{"tom@example.org", "ada@example.org"} {
		task.Values = agent.Values{"email": email}
		result := s.run(t, components, task, agent.Done)
		wantIn(t, s.take(), "POST /invite "+email+",Dad,,on,3")
		if email == "ada@example.org" && result.Skill != agent.Replayed {
			t.Error(story(result))
		}
	}
}

func TestAPageIsFoundByReadingAhead(t *testing.T) {
	s := newStage(t)
	s.set("/loans", `<h1>Loans</h1>`)
	s.set("/members", `<h1>Members</h1><p><a href="/members/1">Ada Byron</a><p><a href="/members/2">Tom Becker</a>`)
	s.set("/members/2", `<h1>Tom Becker</h1><form method="post" action="/tom"><input type="hidden" name="a" value="1">
		<label><input type="checkbox" name="news" checked> Receives the newsletter</label><button>Save</button></form>`)
	const home = `<nav><a href="/loans">Loans</a> <a href="/members">Members</a> <a href="/lang/cs">Čeština</a></nav>`
	result := s.run(t, home, agent.Task{Goal: "Tom Becker doesn't want the newsletter", Yes: true}, agent.Done)
	received := s.take()
	wantIn(t, received, "POST /tom a=1")
	wantNone(t, received, "news=", "/lang/", "/members/1")
	if len(result.Trace) != 4 {
		t.Error(story(result))
	}
}

func TestAButtonThatIsNotKnownIsNeverTried(t *testing.T) {
	s := newStage(t)
	const servers = `<table><tr><td>web-01<td><button aria-haspopup="menu" onclick="m.hidden = false">Manage</button>
		</table><div id="m" hidden><button onclick="fetch('/reboot', {method: 'POST'})">Reboot</button></div>`
	s.run(t, servers, agent.Task{Goal: "keep backups for 30 days", Yes: true}, agent.Blocked)
	wantNone(t, s.take(), "POST")
}

func TestAPreviewIsNotTheEnd(t *testing.T) {
	s := newStage(t)
	const field = `<form method="post" action="/%s"><label>Title <input name="t" value="%s"></label>`
	s.set("/preview", fmt.Sprintf(field, "preview", "Meetup")+
		`<button>Preview</button> <button formaction="/saved">Submit</button></form><p>Preview: Meetup`)
	task := agent.Task{Goal: `start a thread titled "Meetup"`, Yes: true}
	draft := `<h1>New thread</h1>` + fmt.Sprintf(field, "preview", "") + `<button>Preview</button></form>`
	s.run(t, draft, task, agent.Done)
	wantIn(t, s.take(), "POST /saved t=Meetup")
}

func TestAValueThatAWidgetReplacesIsNotSaved(t *testing.T) {
	s := newStage(t)
	const form = `<form method="post" action="/save"><label>Start time <input onblur="value = '09:00'"></label>
		<button>Save</button></form>`
	s.run(t, form, agent.Task{Goal: "set the start time to 3:30 pm", Yes: true}, agent.NeedsInput)
	wantNone(t, s.take(), "POST")
}

func TestALinkThatOrdersSomethingIsNeverTried(t *testing.T) {
	s := newStage(t)
	const topic = `<h1>Brakes</h1><a href="/t" onclick="fetch('/pin', {method: 'POST'}); return false">Pin topic</a>`
	s.run(t, topic, agent.Task{Goal: "let people reply to this topic again", Yes: true}, agent.Blocked)
	wantNone(t, s.take(), "POST")
}

func TestMarkedRowsGetTheirButton(t *testing.T) {
	s := newStage(t)
	const orders = `<h1>Orders</h1><form method="post" action="/bulk"><button aria-haspopup="menu" type="button"
		onclick="this.insertAdjacentHTML('afterend', '<button name=do value=ship>Mark as shipped</button>')"
		>Actions</button>
		<table><tr><td><input type="checkbox" name="n" value="4101"><td>4101<td>Ana
		<tr><td><input type="checkbox" name="n" value="4102"><td>4102<td>Ben
		<tr><td><input type="checkbox" name="n" value="4103"><td>4103<td>Eva</table></form>`
	s.run(t, orders, agent.Task{Goal: "Mark orders 4101 and 4103 as shipped", Yes: true}, agent.Done)
	wantIn(t, s.take(), "POST /bulk do=ship&n=4101&n=4103")
}

func TestAListLosesAValueAndKeepsOnlySome(t *testing.T) {
	s := newStage(t)
	const hamper = `<h1>Hamper</h1><form method="post" action="/save"><label>Contents <select name="c" multiple>
		<option>Juice<option selected>Bread<option selected>Cider</select></label><button>Save</button></form>`
	for goal, sent := range map[string]string{
		"Juice instead of the cider in our hamper": "c=Juice&c=Bread\n",
		"change the contents to only Juice":        "c=Juice\n",
	} {
		s.run(t, hamper, agent.Task{Goal: goal, Yes: true}, agent.Done)
		wantIn(t, s.take()+"\n", "POST /save "+sent)
	}
}

func TestAQuestionThatLeadsToAPageIsAnsweredThere(t *testing.T) {
	s := newStage(t)
	s.set("/contact", `<h1>Contact</h1><p>Phone number: 555 0100`)
	task := agent.Task{Goal: "What is the phone number? Open the contact page."}
	result := s.run(t, `<nav><a href="/shop">Shop</a> <a href="/contact">Contact</a></nav>`, task, agent.Done)
	wantIn(t, fmt.Sprint(result.Findings), "555 0100")
}

func TestAFieldUnderABarIsStillFilled(t *testing.T) {
	s := newStage(t)
	const settings = `<form method="post" action="/save" style="height: 300vh">
		<label>Site title <input name="t"></label>
		<label style="position: absolute; top: calc(100vh - 40px)">Tagline <input name="g"></label>
		<div style="position: fixed; inset: auto 0 0; height: 60px; background: white">
		<button>Save</button></div></form>`
	s.run(t, settings, agent.Task{Goal: `change the site's tagline to "Sea stories"`, Yes: true}, agent.Done)
	wantIn(t, s.take(), "POST /save t=&g=Sea stories")
}

func TestATaskInDoubtIsNotDoneAndLeavesNoSkill(t *testing.T) {
	s := newStage(t)
	s.set("/tickets", `<title>Tickets</title><h1>Tickets</h1><p>Printer jams<p>Tap leaks`)
	task := agent.Task{Goal: "open the ticket about the chilly meeting room"}
	result := s.run(t, `<nav><a href="/tickets">Tickets</a></nav>`, task, agent.Blocked)
	if wantIn(t, result.Reason, "chilly"); result.Skill != "" {
		t.Error(story(result))
	}
	sure := s.run(t, `<nav><a href="/tickets">Tickets</a></nav>`, agent.Task{Goal: "open the tickets"}, agent.Done)
	if result.Confidence == 0 || result.Confidence >= 0.8 || sure.Confidence < 0.9 {
		t.Errorf("the wrong page has the confidence %v, and the right one %v", result.Confidence, sure.Confidence)
	}
}
