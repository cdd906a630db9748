package goal

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func (p *Phrase) text() string {
	var words []string
	for _, w := range p.Words {
		words = append(words, w.Text)
	}
	return strings.Join(words, " ")
}

func TestTheTaggerKnowsWhatIsAskedInOtherWords(t *testing.T) {
	for text, want := range map[string]Act{
		"Where do we keep the minutes of the last meeting? Take me there": Views,
		"which parcels haven't been collected yet":                        Narrows,
		"We need a new shelf for Cookery":                                 Creates,
		"let them know on this order that it leaves on Friday":            Comments,
		"The Harbour room has 14 seats now":                               Edits,
		"Could you pin the welcome thread?":                               Does,
		"The 2019 price list is out of date, get rid of it":               Deletes,
	} {
		if gist := GistOf(text); gist.Chance(want) < 0.5 {
			t.Errorf("%q has the acts %.2f, want most on number %d", text, gist.Acts, want)
		}
	}
}

func TestValuesEndWhereTheyAreMeantToAndKnowTheirFields(t *testing.T) {
	for text, want := range map[string]string{
		"Change the heading of the Tours page to Things to see and do":     "heading=Things to see and do",
		"Add a room called Blue Attic with the floor 3 and the code BA-17": "=Blue Attic; floor=3; code=BA-17",
		`I'd like my signature to say "Kind regards, Ola"`:                 "signature=Kind regards, Ola",
	} {
		var values []string
		for _, p := range GistOf(text).Phrases {
			if p.Role == Value && p.Field != nil {
				values = append(values, p.Field.text()+"="+p.text())
			} else if p.Role == Value {
				values = append(values, "="+p.text())
			}
		}
		if got := strings.Join(values, "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestWordsKeepTheirTagsWhereTheGrammarMovesThem(t *testing.T) {
	intents := Read("Could you hand the boiler ticket over to Noor, please?")
	roles := map[string]Role{}
	for _, w := range intents[0].Words {
		if w.Tag != nil {
			roles[w.Text] = w.Tag.Phrase.Role
		}
	}
	if roles["boiler"] != Thing || roles["Noor"] != Value || intents[len(intents)-1].Gist == nil {
		t.Errorf("the words have the roles %v", roles)
	}
}

func TestAGoalThatIsTooLongIsOnlyParsed(t *testing.T) {
	intents := Read("type " + strings.Repeat("word ", 200) + "into Notes")
	if len(intents) != 1 || intents[0].Gist != nil || intents[0].Words[0].Tag != nil {
		t.Errorf("got %+v", intents)
	}
}

// The trainer wrote the scores before it rounded the weights to eight bits.
func TestTheTaggerScoresAsTheTrainerDid(t *testing.T) {
	lines, err := os.ReadFile("testdata/acts.jsonl")
	if err != nil || len(lines) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	for line := range bytes.Lines(lines) {
		var sample struct {
			Goal string
			Acts []float32
		}
		if err := json.Unmarshal(line, &sample); err != nil {
			t.Fatal(err)
		}
		isNear := func(a, b float32) bool { return math.Abs(math.Log(float64(a+0.01)/float64(b+0.01))) < 0.25 }
		if got, want := GistOf(sample.Goal).Acts, shares(sample.Acts); !slices.EqualFunc(got[:], want, isNear) {
			t.Errorf("%q has the acts %.3f, want %.3f", sample.Goal, got, want)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		Read("We no longer offer parking, so could you drop it from the benefits in the gardener's job ad?")
	}
}
