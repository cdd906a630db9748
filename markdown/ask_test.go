package markdown

import (
	"errors"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

func TestAskGivesABlockWordForWordWithItsSelector(t *testing.T) {
	p := parse(t, guide)
	for question, want := range map[string]string{
		"How long is the guarantee?":                "Every kettle is covered for three years",
		"How long should the vinegar stand?":        "Fill it with equal parts",
		"Is the filter OK in a dishwasher?":         "Yes, on the top rack",
		"What does the Family model weigh?":         "950 g",
		"capacity of the Solo":                      "0.8 litres",
		"What is the phone number?":                 "Phone: 020",
		"Why are there white flakes in my tea?":     "Hard water leaves",
		"How much does the kettle cost?":            "",
		"Who invented the kettle?":                  "",
		"Does it work on an induction hob?":         "",
		"Which kettle do you recommend to everyone": "",
	} {
		answer, err := Ask(p, question)
		if err != nil || answer.Found != (want != "") || !strings.HasPrefix(answer.Text, want) {
			t.Errorf("Ask(%q) = %+v, %v; want %q", question, answer, err, want)
		}
		if !answer.Found {
			continue
		}
		selector, err := page.Compile(answer.Selector)
		if err != nil {
			t.Fatal(err)
		}
		if matches := selector.All(p.Root); len(matches) != 1 || page.Text(matches[0]) != answer.Text {
			t.Errorf("%q: selector %q has %d matches, or other text", question, answer.Selector, len(matches))
		}
	}
}

func TestAskFindsAValueThatIsLabelledInOtherWords(t *testing.T) {
	p := parse(t, `<title>Solo kettle</title><main><h1>Solo kettle</h1><p class=price>49,00 €</p>
		<dl><dt>Hersteller<dd>Hob and Home<dt>Gewicht<dd>600 g<dt>Farbe<dd>Rot</dl></main>`)
	for question, want := range map[string]string{
		"How much is it?":         "49,00 €",
		"Which brand is it?":      "Hob and Home",
		"How much does it weigh?": "600 g",
		"When was it released?":   "",
	} {
		if answer, err := Ask(p, question); err != nil || answer.Text != want {
			t.Errorf("Ask(%q) = %+v, %v; want %q", question, answer, err, want)
		}
	}
}

func TestAskNamesTheElementThatAStandInCameFrom(t *testing.T) {
	answer, err := Ask(
		parse(t, `<div id=app></div><noscript><p>The ferry to the island takes 40 minutes.</p></noscript>`),
		"How long does the ferry take?",
	)
	if err != nil || !strings.Contains(answer.Text, "40 minutes") || answer.Selector != "noscript" {
		t.Errorf("got %+v, %v", answer, err)
	}
}

func TestAskRefusesAnEmptyQuestion(t *testing.T) {
	if _, err := Ask(parse(t, guide), " ? "); !errors.Is(err, ErrOptions) {
		t.Errorf("got %v, want ErrOptions", err)
	}
}
