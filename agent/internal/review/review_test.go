package review

import (
	"testing"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
)

// madeWith returns the record of following a link, filling one field and saving.
func madeWith(goal, link, field, text string) *Record {
	home, form := &View{URL: "https://example.com/"}, &View{URL: "https://example.com/form", Heading: link}
	return &Record{Goal: goal, End: &View{URL: "https://example.com/7", Text: text}, Steps: []Step{
		{Op: policy.Click, Purpose: policy.Nears, Probability: policy.Grounded, On: home,
			Control: &Control{Role: controls.Link, Label: link, Href: form.URL}},
		{Op: policy.Type, Purpose: policy.Enters, Probability: policy.Grounded, On: form, Text: text,
			Control: &Control{Role: controls.Textbox, Label: field, Field: true}},
		{Op: policy.Click, Purpose: policy.Finishes, Probability: 1, On: form, Wrote: true,
			Control: &Control{Role: controls.Button, Label: "Save", Effect: controls.Commits}},
	}}
}

func TestAWrongRunIsLessLikelyThanTheRightOneAndSaysWhy(t *testing.T) {
	right, _ := Of(madeWith("create a genre with the name Poetry", "New genre", "Name", "Poetry"))
	if right.Probability < 0.8 || right.Doubt != "" {
		t.Errorf("the right run has %+v", right)
	}
	for doubt, record := range map[string]*Record{
		"the form may be for another kind of thing": madeWith(
			"create a genre with the name Poetry", "New author", "Name", "Poetry"),
		"a text may go on past what was typed": madeWith(
			"create a genre with the name Epic poetry", "New genre", "Name", "Epic"),
		"a value of the goal was not entered": madeWith(
			"create a genre with the name Poetry and the key {{key}}", "New genre", "Name", "Poetry"),
		"no control that was used does what the goal says": madeWith(
			"delete the genre Poetry", "Poetry", "Name", "Poetry"),
	} {
		if got, _ := Of(record); got.Probability >= right.Probability || got.Doubt != doubt {
			t.Errorf("%q has %+v, want less than %.2f and %q", record.Goal, got, right.Probability, doubt)
		}
	}
}
