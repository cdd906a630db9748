package policy

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func sceneOf(t *testing.T, markup string) Scene {
	t.Helper()
	p := pagetest.Parse(t, markup, "")
	found := controls.Find(p, controls.AtRest)
	return Scene{Page: p, Controls: found, URL: "https://example.com/", Status: page.OK}
}

func begin(text string, s Scene) *Task {
	task := NewTask(goal.Read(text), nil, nil)
	task.Advance(s)
	return task
}

// sureMove describes the move that would be taken unasked, or gives "" where there is none.
func sureMove(task *Task, s Scene) string {
	moves := task.Moves(s)
	if !IsSure(moves) || moves[0].Probability < Sure {
		return ""
	}
	if moves[0].Control == nil {
		return string(moves[0].Op)
	}
	return fmt.Sprint(moves[0].Op, " ", moves[0].Control.Label)
}

func TestOnlyAPlainMatchIsSure(t *testing.T) {
	const (
		menu    = `<a href=/plans>Pricing</a> <a href=/docs>Guides</a> <a href=/in>Log in</a>`
		contact = `<form method=post><label>Subject <input name=a></label><label>Telefon <input name=b></label>
			<label>Ciudad <input name=c></label><label>Surname <input name=d></label></form>`
		draft  = `<form method=post><label>Title <input name=t></label><button>Save Draft</button></form>`
		orders = `<table><tr><td>Order 7<td><button>Delete</button><tr><td>Order 8<td><button>Delete</button></table>`
		notice = `<div id=cookie-notice>We use cookies. <button>Accept all</button><button>Reject all</button></div>`
	)
	for _, tt := range []struct{ goal, markup, want string }{
		{"open the pricing page", menu, "click Pricing"},
		{"open the careers page", menu, ""},
		{"set the phone number to 5550100", contact, "type Telefon"},
		{"set the town to Leeds", contact, "type Ciudad"},
		{"set the last name to Lovelace", contact, "type Surname"},
		{"set the quantity to 3", contact, ""},
		{"click Delete", orders, ""},
		{"click Delete all", `<button>Delete</button> <button>Delete all</button>`, "click Delete all"},
		{"decline the cookies", notice, "click Reject all"},
		{"search for kettles", `<form><input type=search aria-label=Search></form>`, "type Search"},
		{"remove order 8", orders, "click Delete"},
		{"remove order 9", orders, ""},
		{"delete the user mallory", `<h1>Editors</h1><button>Delete</button>`, ""},
		{"tick the 2nd box", `<label><input type=checkbox>A</label><label><input type=checkbox>B</label>`, "check B"},
		{`enter "Hi" into the text field`, `<input aria-label=Value><button>Go</button>`, "type Value"},
		{"change my language to German", menu + `<a href=/s>Preferences</a>`, "click Preferences"},
		{"add a category called Soups", draft + `<a href=/c>Categories</a>`, "click Categories"},
		{"change the site title to Diary", draft + `<a href=/s>Settings</a>`, "click Settings"},
		{"change my time zone to UTC", `<a href=/a>Admin</a>`, ""},
		{"create an issue called Crash", `<a href=/f>New File</a> <a href=/i>Issues</a>`, "click Issues"},
	} {
		s := sceneOf(t, tt.markup)
		if got := sureMove(begin(tt.goal, s), s); got != tt.want {
			t.Errorf("%q: the sure move is %q, want %q", tt.goal, got, tt.want)
		}
	}
}

func TestTheReceiverOfAThingMustBeOnThePage(t *testing.T) {
	s := sceneOf(t, `<h1>EDIT permission</h1>`)
	task := begin("grant lena the EDIT permission", s)
	if unmet := task.unmet(task.sight(s), nil); !unmet.Has("lena") {
		t.Errorf("the unmet names are %q", unmet)
	}
}

func TestOtherWordsAreWorthATry(t *testing.T) {
	s := sceneOf(t, `<a href=/plans>Pricing</a> <a href=/docs>Guides</a> <a href=/in>Log in</a>`)
	moves := begin("open the sign in page", s).Moves(s)
	if !IsSure(moves) || moves[0].Control == nil || moves[0].Control.Label != "Log in" {
		t.Errorf("got %v", moves)
	}
}

func TestAPagesOwnLinkBeatsThatOfTheWholeSite(t *testing.T) {
	s := sceneOf(t, `<nav><a href=https://example.com/issues>Issues</a></nav>
		<h1>notes</h1><nav><a href=https://example.com/ada/notes/issues>Issues 3</a></nav>`)
	s.URL = "https://example.com/ada/notes"
	if got := sureMove(begin("open the issues", s), s); got != "click Issues 3" {
		t.Errorf("the sure move is %q", got)
	}
}

func TestAMoveIsNotTriedTwiceOnOnePage(t *testing.T) {
	s := sceneOf(t, `<button>Refresh</button>`)
	task := begin("click Refresh", s)
	moves := task.Moves(s)
	if !IsSure(moves) {
		t.Fatalf("no sure move among %v", moves)
	}
	task.Record(Outcome{Move: moves[0], Before: s}, s)
	if again := task.Moves(s); len(again) > 0 {
		t.Errorf("proposed %v again", again)
	}
}

func TestAGoalCanForbidSubmitting(t *testing.T) {
	s := sceneOf(t, `<form method=post><input name=town><button>Send</button></form>`)
	send := Move{Op: Click, Control: s.Controls[1]}
	for text, want := range map[string]bool{"fill in the form": false, "fill in the form, but do not submit": true} {
		if got := begin(text, s).Barred(s, send); got != want {
			t.Errorf("%q: barred is %t, want %t", text, got, want)
		}
	}
}

func TestClearingNeverAccepts(t *testing.T) {
	s := sceneOf(t, `<div id=cookie-notice>We use cookies. <button>Accept</button></div><a href=/a>Kettles</a>`)
	if moves := begin("open Kettles", s).Clearing(s); len(moves) > 0 {
		t.Errorf("got %v, want no move", moves)
	}
}

func TestAPasswordGoesOnlyInItsOwnField(t *testing.T) {
	s := sceneOf(t, `<input aria-label=Comment><input type=password aria-label=Passwort>`)
	comment, password := s.Controls[0], s.Controls[1]
	if Admits("password", comment) || Admits("comment", password) || !Admits("password", password) {
		t.Error("a password and its field must go only with each other")
	}
}

func TestPickTakesOnlyAClearOption(t *testing.T) {
	labels := []string{"Small (30 cm)", "Large", "Not gift wrapped", "New York", "New Jersey"}
	for value, want := range map[string]int{"small": 0, "LARGE": 1, "gift wrapped": -1, "New": -1, "Medium": -1} {
		if got := Pick(labels, value, ""); got != want {
			t.Errorf("Pick(%q) = %d, want %d", value, got, want)
		}
	}
}

func TestAnyGoalComesToAnEnd(t *testing.T) {
	s := sceneOf(t, `<h1>Notes</h1><a href=/a>Settings</a><form method=post><input name=title><textarea></textarea>
		<label><input type=checkbox>Done</label><select><option>A</select><button>Save</button></form>
		<button></button>`)
	vocabulary := strings.Fields(`and then , . " ' {{x}} > open click find for with as in to the a set add make move ` +
		`create delete rename tick choose sort by type called saying title text Done A 2nd last box all it trash of ` +
		`bob's 9 March between log is : switch use fill`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(vocabulary), 1, 8).Draw(t, "words"), " ")
		task, steps := NewTask(goal.Read(text), nil, nil), 0
		for task.Advance(s) >= 0 {
			for ; task.Judge(s) == (Progress{}); steps++ {
				moves := task.Moves(s)
				if !IsSure(moves) {
					task.Stuck(s, moves)
					return
				}
				task.Record(Outcome{Move: moves[0], Before: s, Changed: true}, s)
				if steps > 100 {
					t.Fatalf("%q goes on with %s", text, moves[0])
				}
			}
		}
	})
}
