package agent_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/decide/hosted/hostedtest"
)

// The two designs of a page share their words, and none of their names or wrappers.
const (
	oldDesign = `<h1>Profile</h1><form method="post" action="/save" class="settings"><p>Tell the club about yourself</p>
		<div class="line">%s</div><p>Members can see this</p><div class="actions">%s</div></form>`
	newDesign = `<main><h1>Profile</h1><section class="panel"><form method="post" action="/save" class="stack">
		<p>Tell the club about yourself</p><span class="control">%s</span><p>Members can see this</p>
		<span class="toolbar">%s</span></form></section></main>`
	nickname = `<label>Nickname <input name="n"></label>`
)

func field(label, name string) string {
	return fmt.Sprintf(`<label>%s <input class="wide" name="%s"></label>`, label, name)
}

func button(label string) string { return `<button class="primary">` + label + `</button>` }

func memberRows(label string, names ...string) string {
	rows := `<h1>Members</h1><table>`
	for _, name := range names {
		rows += fmt.Sprintf(`<tr><td>%s<td><form method="post" action="/%[1]s">%s</form>`, name, button(label))
	}
	return rows + `</table>`
}

func (s stage) skills(t *testing.T) []*agent.Skill {
	t.Helper()
	skills, err := agent.ListSkills(t.Context(), s.agent.Skills)
	if err != nil {
		t.Fatal(err)
	}
	return skills
}

// teach learns a task by the choices of a hosted model, which is then taken away. The goal's words fit no label, so
// that only the skill can do the task again.
func (s stage) teach(t *testing.T, markup string, task agent.Task, choices ...string) {
	t.Helper()
	for _, skill := range s.skills(t) {
		if err := agent.ForgetSkill(t.Context(), s.agent.Skills, skill.ID); err != nil {
			t.Fatal(err)
		}
	}
	server, model := hostedModel(t, "jev", false)
	server.Choose(hostedtest.Containing(slices.Concat([]string{"Thank you"}, choices)...))
	s.agent.Hosted, s.agent.AlwaysHosted = model, true
	defer func() { s.agent.Hosted, s.agent.AlwaysHosted = nil, false }()
	s.run(t, markup, task, agent.Done)
}

var rename = agent.Task{
	Goal: "type {{word}} into the blank, then press the blue one", Values: agent.Values{"word": "Dodo"}, Yes: true,
}

func TestALostStepIsHealed(t *testing.T) {
	s := newStage(t)
	was := fmt.Sprintf(oldDesign, nickname, button("Save"))
	for name, tt := range map[string]struct {
		was, now string
		task     agent.Task
		choices  []string
		sent     string
	}{
		"a field with its name": {
			was, fmt.Sprintf(newDesign, field("What do friends call you?", "n"), button("Save")),
			rename, []string{"type 'Dodo'", "Save"}, "POST /save n=Dodo",
		},
		"a field and a button in other words": {
			was, fmt.Sprintf(newDesign, field("Your username", "u"), button("Update profile")),
			rename, []string{"type 'Dodo'", "Save"}, "POST /save u=Dodo",
		},
		"the field in the old place, of two": {
			was, `<form method="post">Join the choir ` + field("Your nickname", "c") + `<button>Join</button></form>` +
				fmt.Sprintf(newDesign, field("Your nickname", "u"), button("Save")),
			rename, []string{"type 'Dodo'", "Save"}, "POST /save u=Dodo",
		},
		"a link with its address": {
			`<p>Read about <a href="/news">Neues</a> or the <a class="go" href="/t">Stufen</a> of our club`,
			`<div>Read about <a href="/news">Neues</a> or the <b><a href="/t">Tarife</a></b> of our club</div>`,
			agent.Task{Goal: "open the fees"}, []string{"Stufen"}, "GET /t ",
		},
		"a button of a row that has moved": {
			memberRows("Approve", "Ada", "Tom", "Eva"), memberRows("Approve now", "Eva", "Ada", "Tom"),
			agent.Task{Goal: "press the blue one", Yes: true}, []string{"in Tom"}, "POST /Tom",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s.teach(t, tt.was, tt.task, tt.choices...)
			for _, skill := range []string{agent.Repaired, agent.Replayed} {
				if result := s.run(t, tt.now, tt.task, agent.Done); result.Skill != skill {
					t.Errorf("want the skill %s, got %s", skill, story(result))
				}
				wantIn(t, s.take(), tt.sent)
			}
		})
	}
}

func TestAStepDoesNotHealToAnotherAction(t *testing.T) {
	s := newStage(t)
	press := agent.Task{Goal: "press the blue one", Yes: true}
	form := func(buttons string) string { return fmt.Sprintf(oldDesign, "", buttons) }
	link := func(label, to string) string { return form(`<a class="go" href="` + to + `">` + label + `</a>`) }
	for name, tt := range map[string]struct {
		was, choice string
		now         []string
	}{
		"save": {form(button("Save")), "Save", []string{
			form(button("Delete")), form(button("Saved")), form(button("Save and publish")), form(button("Don't save")),
			form(button("Save as draft")), form(button("Frobnicate")), form(`<a href="/save">Save</a>`),
			form(`<button disabled>Save</button>` + button("Submit")),
		}},
		"publish":       {form(button("Publish")), "Publish", []string{form(button("Unpublish"))}},
		"mute":          {form(button("Mute")), "Mute", []string{form(button("Ban"))}},
		"move":          {form(button("Move up")), "Move", []string{form(button("Move down"))}},
		"delete":        {form(button("Delete")), "Delete", []string{form(button("Delete profile"))}},
		"a rival":       {form(button("Save") + button("Submit")), "Save", []string{form(button("Submit"))}},
		"a link":        {link("Stufen", "/t"), "Stufen", []string{link("Stellen", "/jobs")}},
		"a switch link": {link("Publish", "/t"), "Publish", []string{link("Unpublish", "/t")}},
		"a row": {memberRows("Approve", "Ada", "Tom"), "in Tom", []string{
			memberRows("Approve now", "Ada", "Eva"), memberRows("Approve now", "Eva"),
		}},
	} {
		t.Run(name, func(t *testing.T) {
			s.teach(t, tt.was, press, tt.choice)
			press := press
			press.URL = s.URL
			for _, markup := range tt.now {
				s.set("/", markup)
				s.take()
				if result := s.Run(t.Context(), press); result.Status == agent.Done || len(result.Trace) > 0 {
					t.Errorf("%s: %s", markup, story(result))
				}
				wantNone(t, s.take(), "POST")
			}
		})
	}
}

func TestAHealedSkillKeepsItsGuards(t *testing.T) {
	s := newStage(t)
	task := rename
	s.teach(t, fmt.Sprintf(oldDesign, nickname, button("Save")), task, "type 'Dodo'", "Save")
	task.Yes, task.URL = false, s.URL
	for _, other := range []string{field("Phone", "n"), field("Nickname of your partner", "p"), field("PIN", "n"),
		`<label>Your nickname <input type="password"></label>`} {
		s.set("/", fmt.Sprintf(oldDesign, other, button("Save")))
		if result := s.Run(t.Context(), task); len(result.Trace) > 0 {
			t.Errorf("%s: %s", other, story(result))
		}
	}
	result := s.run(t, fmt.Sprintf(newDesign, nickname, button("Save changes")), task, agent.NeedsConfirmation)
	wantIn(t, result.Pending.Action, "Save changes")
	wantNone(t, s.take(), "POST")
}

func TestASkillHoldsNoTraceOfItsValues(t *testing.T) {
	s := newStage(t)
	var marks []string
	for _, word := range []string{"dodo", "heron"} {
		const markup = `<h1>Club</h1><a href="/me">WORD</a><div class="of-WORD">Hello WORD ` + nickname + `</div>
			<div>See the <a href="/t?for=WORD">Stufen</a> for WORD today</div>`
		task := agent.Task{Goal: "type {{word}} into the blank, then open the fees", Values: agent.Values{"word": word}}
		s.teach(t, strings.ReplaceAll(markup, "WORD", word), task, "type '"+word, "Stufen")
		steps := s.skills(t)[0].Steps
		wantNone(t, asJSON(t, steps), word)
		marks = append(marks, asJSON(t, steps[0].Target.Likeness.Portrait.Near, steps[1].Target.Likeness))
	}
	if marks[0] != marks[1] {
		t.Errorf("the marks depend on the values:\n%s\n%s", marks[0], marks[1])
	}
}

func TestASkillOfAnEarlierFormatIsReplayed(t *testing.T) {
	s := newStage(t)
	markup := fmt.Sprintf(oldDesign, nickname, button("Save"))
	s.teach(t, markup, rename, "type 'Dodo'", "Save")
	key := "skill/" + s.skills(t)[0].ID
	const skill = `{"version": 1, "steps": [
		{"clause": 0, "op": "type", "purpose": "enters", "text": "{{word}}", "entry": "#1", "field": "the blank",
			"target": {"role": "textbox", "label": "Nickname", "name": "n" %s}},
		{"clause": 1, "op": "click", "purpose": "nears", "target": {"role": "button", "label": "Save"}},
		{"clause": 1, "op": "see", "purpose": "finishes", "text": "Thank you"}]}`
	for locator, markup := range map[string]string{
		"": markup,
		`, "selector": "input", "fingerprint": {"lineage": "form.settings div.line label input"}`: strings.Replace(
			markup, "Nickname", "Known as", 1),
	} {
		if err := s.agent.Skills.Put(t.Context(), key, fmt.Appendf(nil, skill, locator)); err != nil {
			t.Fatal(err)
		}
		if result := s.run(t, markup, rename, agent.Done); result.Skill != agent.Replayed {
			t.Error(story(result))
		}
	}
}
