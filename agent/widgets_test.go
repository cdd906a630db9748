package agent_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/agent/internal/policy"
)

// widget shows a page of testdata/widgets, which writes what it holds in its title.
func (s stage) widget(t *testing.T, name string) {
	t.Helper()
	s.show(t, widgetPage(t, name))
}

func widgetPage(t *testing.T, name string) string {
	t.Helper()
	markup, err := os.ReadFile(filepath.Join("testdata", "widgets", name+".html"))
	if err != nil {
		t.Fatal(err)
	}
	return string(markup)
}

func (s stage) wantTitle(t *testing.T, want string) {
	t.Helper()
	view, err := s.Look(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if view.Title != want {
		t.Errorf("the page holds %q, want %q", view.Title, want)
	}
}

func TestListsOfSeveralValues(t *testing.T) {
	s := newStage(t)
	s.widget(t, "several")
	for _, tt := range []struct{ label, text, part, want string }{
		{"Levels", "error and Debug", "", "Error,Info,Debug"},
		{"Levels", "Info", policy.Only, "Info"},
		{"Tags", "new", "", "sale,old,new"},
		{"Tags", "sale", policy.Removed, "old,new"},
		{"Days", "Mon", policy.Removed, "Tue"},
		{"Offered", "Cy", policy.Only, "Cy"},
	} {
		if err := s.ChoosePart(t.Context(), tt.label, tt.text, tt.part); err != nil {
			t.Fatal(tt, err)
		}
		s.wantTitle(t, tt.want)
	}
	if err := s.ChoosePart(t.Context(), "Tags", "absent", policy.Removed); err == nil {
		t.Error("a tag that is not there was said to be taken out")
	}
}

func TestWidgetsTakeTheirValues(t *testing.T) {
	s := newStage(t)
	s.widget(t, "parts")
	for _, tt := range []struct {
		op                agent.Op
		label, text, want string
	}{
		{agent.Type, "Due", "14 May 2030", "05 14 2030"},
		{agent.Select, "Start", "7:30 in the evening", "7:30 PM"},
		{agent.Type, "End", "quarter past nine", "09:15"},
		{agent.Type, "Trip", "3 February 2031", "trip 3.2.2031"},
		{agent.Type, "Volume", "70", "volume 70"},
		{agent.Check, "FedEx", "", "UPS,FedEx"},
		{agent.Uncheck, "UPS", "", "FedEx"},
		{agent.Select, "Areas", "Fife", "Fife"},
		{agent.Select, "Level", "Beginner", "Beginner"},
	} {
		s.do(t, agent.Action{Op: tt.op, Label: tt.label, Text: tt.text})
		s.wantTitle(t, tt.want)
	}
}

func TestGoalsAreMetThroughWidgets(t *testing.T) {
	for _, tt := range []struct{ page, goal, want string }{
		{"rows", "go to page 3", "page 3"},
		{"rows", "Move Lark to the Harbour", "/save Lark to Harbour"},
		{"rows", "Give Heron and Wren 15 pounds of credit", "/save 15 for Heron,Wren"},
		{"editors", `change the description to "New words"`, "/save ||New words|"},
		{"editors", `add "No dogs" to the end of the description`, "/save ||Old words No dogs|"},
		{"editors", "create a large event called Spring fair in Lyon", "/save Lyon|Spring fair|Old words|large"},
	} {
		site := servePage(t, widgetPage(t, tt.page))
		s, err := newAgent(t).NewSession(t.Context(), site.URL)
		if err != nil {
			t.Fatal(err)
		}
		result := s.Run(t.Context(), agent.Task{URL: site.URL, Goal: tt.goal, Yes: true})
		s.Close()
		if got := site.take() + "\n" + result.Title + "\n"; !strings.Contains(got, tt.want+"\n") {
			t.Errorf("%q: got %q, want %q: %s", tt.goal, got, tt.want, story(result))
		}
	}
}
