package agent_test

import (
	"testing"

	"github.com/dowse/dowse/agent"
)

func TestSomeWordsOfATextAreReplacedAndTheRestStays(t *testing.T) {
	s := newStage(t)
	s.set("/edit", `<h1>Edit Rota</h1><form method="post" action="/save"><label>Text
		<textarea name="t">Ravi opens. Ravindra has {{key}}.
Ravi locks up.</textarea></label><label>Summary <input name="s"></label><button>Save</button></form>`)
	task := agent.Task{Goal: `Replace "Ravi" with "Noor" on this page`, Yes: true}
	s.run(t, `<h1>Rota</h1><p>Ravi opens.<p><a href="/edit">Edit</a>`, task, agent.Done)
	wantIn(t, s.take(), "POST /save t=Noor opens. Ravindra has {{key}}.\r\nNoor locks up.&s=")
}

func TestALinkToDeleteIsFollowedThroughItsOwnPage(t *testing.T) {
	s := newStage(t)
	s.set("/lists/7/delete", `<h1>Really?</h1><form method="post" action="/gone"><label>Reason <input name="r"></label>
		<label><input type="checkbox" name="sure"> Yes, I am sure</label><button>Do it!</button></form>`)
	const list = `<title>Old ideas</title><h1>Old ideas</h1><a href="/lists/7/delete">Delete this list</a>`
	s.run(t, list, agent.Task{Goal: "delete the Old ideas list", Yes: true}, agent.Done)
	wantIn(t, s.take(), "POST /gone r=&sure=on")

	s.run(t, list, agent.Task{Goal: "delete the task in Old ideas", Yes: true}, agent.Blocked)
	wantNone(t, s.take(), "POST")
}

func TestTheFormThatAButtonBringsUpGetsTheRestOfTheGoal(t *testing.T) {
	s := newStage(t)
	s.set("/topics/3/move", `<h1>Move topic</h1><form method="post" action="/moved"><label>Forum <select name="f">
		<option>Vegetables<option>Fruit</select></label><button>Yes, I'm sure</button></form>`)
	const topic = `<h1>Pruning</h1><a href="/topics/3/move">Move topic</a>`
	for _, skill := range []string{agent.Learned, agent.Replayed} {
		result := s.run(t, topic, agent.Task{Goal: "Move this topic to the Fruit forum", Yes: true}, agent.Done)
		if wantIn(t, s.take(), "POST /moved f=Fruit"); result.Skill != skill {
			t.Error(story(result))
		}
	}
}

func TestAVerbSetsTheStateThatItBringsAbout(t *testing.T) {
	s := newStage(t)
	s.set("/users/4", `<title>lenard</title><h1>lenard</h1><form method="post" action="/save">
		<label>Username <input name="u" value="lenard"></label>
		<label><input type="checkbox" name="active" checked> Active</label>
		<label><input type="checkbox" name="staff" checked> Staff status</label><button>Save</button></form>`)
	const users = `<h1>Users</h1><p><a href="/users/3">lena</a><p><a href="/users/4">lenard</a>`
	for _, skill := range []string{agent.Learned, agent.Replayed} {
		result := s.run(t, users, agent.Task{Goal: "Deactivate the user lenard", Yes: true}, agent.Done)
		if wantIn(t, s.take(), "POST /save u=lenard&staff=on"); result.Skill != skill {
			t.Error(story(result))
		}
	}
}

func TestAPageThatFillsItselfByPostHasTakenNoChange(t *testing.T) {
	s := newStage(t)
	s.set("/runs", `<h1>Runs</h1><script>fetch("/rpc", {method: "POST", body: "x"})</script>`)
	const plan = `<title>Legacy</title><h1>Legacy</h1><a href="/runs?running=0">Deactivate</a>`
	s.run(t, plan, agent.Task{Goal: "deactivate Legacy", Yes: true}, agent.Blocked)
}

func TestASkillKeepsToItsPlan(t *testing.T) {
	s := newStage(t)
	const form = `<h1>Add component</h1><a href="/components">Components</a><form method="post" action="/add">
		<label>Name <input name="n"></label><label>Owner <input name="o"></label><button>Add</button></form>`
	task := agent.Task{Goal: "Create a component called Widgets owned by ravi, it is for the phone app", Yes: true}
	for _, skill := range []string{agent.Learned, agent.Replayed} {
		result := s.run(t, form, task, agent.Done)
		if wantIn(t, s.take()+"\n", "POST /add n=Widgets&o=ravi\n"); result.Skill != skill {
			t.Error(story(result))
		}
	}
}
