package markdown

import (
	"errors"
	"strings"
	"testing"
)

const lodge = `<title>Staying at Heron Lodge</title><main><article><h1>Staying at Heron Lodge</h1>
<p>The lodge stands at the edge of the marsh, a short walk from the village, and has taken in guests since 1931.
<h2>Dogs</h2><p>Dogs and cats are welcome in the ground floor rooms, provided that they stay off the beds.
<h2>Cars</h2><p>Guests may leave their vehicles in the yard behind the barn at no charge, and there are two chargers.
<h2>Meals</h2><p>Breakfast is served in the conservatory until ten, and the kitchen cooks dinner on Fridays.
<h2>Cancelling</h2><p>You get all of your money back if you cancel a week or more before you are due to arrive.
<h2>Internet</h2><p>There is a wireless network in every room, and the password is printed on your key.`

func TestQueryFindsASectionInOtherWords(t *testing.T) {
	for query, heading := range map[string]string{
		"parking": "Cars", "wifi": "Internet", "Haustiere": "Dogs", "refund policy": "Cancelling",
		"Can I bring my pet?": "Dogs", "What food is offered?": "Meals",
	} {
		got := convert(t, lodge, Options{Query: query})
		if strings.Count(got, "## ") != 1 || !strings.Contains(got, "## "+heading) {
			t.Errorf("%q should give %q alone:\n%s", query, heading, got)
		}
	}
	for _, query := range []string{"swimming pool", "Is there a gym?", "airport shuttle"} {
		if _, err := Convert(parse(t, lodge), Options{Query: query}); !errors.Is(err, ErrNoMatch) {
			t.Errorf("%q gave %v, want ErrNoMatch", query, err)
		}
	}
}

func TestAskFindsAPassageInOtherWords(t *testing.T) {
	for question, want := range map[string]string{"Is there wifi?": "There is a wireless", "pets": "Dogs and cats"} {
		if answer, err := Ask(parse(t, lodge), question); err != nil || !strings.HasPrefix(answer.Text, want) {
			t.Errorf("Ask(%q) = %+v, %v; want %q", question, answer, err, want)
		}
	}
}
