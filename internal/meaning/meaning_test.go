package meaning

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

func vector(text string) []float32 {
	sum := make([]float32, Width)
	for word := range strings.FieldsSeq(text) {
		EmbeddedVectors().AddWord(sum, word)
	}
	return Unit(sum)
}

func TestWordsLieNearTheirMeaningInAnyLanguage(t *testing.T) {
	for _, tt := range []struct{ ask, near, far string }{
		{"doctor", "Physician", "Pharmacy"},
		{"fax number", "Telefax", "Telephone"},
		{"weight", "重量", "高さ"},
		{"living area", "Wohnfläche", "Grundstück"},
		{"durée", "Runtime", "Release date"},
		{"автор", "Written by", "Published"},
	} {
		ask := vector(tt.ask)
		if near, far := Dot(ask, vector(tt.near)), Dot(ask, vector(tt.far)); near <= far {
			t.Errorf("%q is %.2f from %q and %.2f from %q", tt.ask, near, tt.near, far, tt.far)
		}
	}
}

func TestAnAskLiesNearItsKindOfAnswer(t *testing.T) {
	answers := map[string]string{"cuisine": "Thai", "colour": "Navy blue", "city": "Lyon"}
	for ask, answer := range answers {
		instance := EmbeddedVectors().Instance(vector(ask))
		for _, other := range answers {
			if Dot(instance, vector(other)) > Dot(instance, vector(answer)) {
				t.Errorf("%q is more like a %s than %q is", other, ask, answer)
			}
		}
	}
}

func TestPiecesIgnoreCaseAndWidth(t *testing.T) {
	v := EmbeddedVectors()
	want := v.Split("price 12")
	if got := v.Split(" PRICE\n１２"); !slices.Equal(got, want) || len(want) != 2 || slices.Contains(want, unknownPiece) {
		t.Errorf("got pieces %v, want the same two as %v", got, want)
	}
}

func TestAWordThatIsAPieceIsCutAsAnyOther(t *testing.T) {
	s := &EmbeddedVectors().Splitter
	var check func(node int, text string)
	check = func(node int, text string) {
		if word, isStart := strings.CutPrefix(text, wordStart); isStart && s.pieces[node] != 0 {
			if got, want := s.AppendWord(nil, word), s.appendCuts(nil, []byte(text)); !slices.Equal(got, want) {
				t.Errorf("%q: got pieces %v, want %v", word, got, want)
			}
		}
		for child := s.children[node]; child < s.children[node+1]; child++ {
			check(int(child), text+string(s.letters[child:child+1]))
		}
	}
	check(0, "")
}

func embeddedEncoder(t testing.TB) *Encoder {
	t.Helper()
	encoder, err := EmbeddedEncoder()
	if err != nil {
		t.Fatal(err)
	}
	return encoder
}

// The trainer wrote the scores before it rounded the weights to eight bits.
func TestTheEncoderScoresAsTheTrainerDid(t *testing.T) {
	lines, err := os.ReadFile("testdata/scores.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var inputs [][]Token
	var want []float64
	for line := range bytes.Lines(lines) {
		var sample struct {
			Pieces, Roles []int
			Score         float64
		}
		if err := json.Unmarshal(line, &sample); err != nil {
			t.Fatal(err)
		}
		tokens := make([]Token, len(sample.Pieces))
		for i := range tokens {
			tokens[i] = Token{Piece(sample.Pieces[i]), Role(sample.Roles[i])}
		}
		inputs, want = append(inputs, tokens), append(want, sample.Score)
	}
	got := embeddedEncoder(t).Scores(inputs)
	if len(got) == 0 || !slices.EqualFunc(got, want,
		func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 0.25 }) {
		t.Errorf("got scores %.2f, want %.2f", got, want)
	}
	if alone := embeddedEncoder(t).Scores(inputs[3:4]); math.Abs(float64(alone[0]-got[3])) > 1e-4 {
		t.Errorf("an input scores %f alone and %f among others", alone[0], got[3])
	}
}

// Whatever a page says, its tokens must be ones that the encoder has a place for.
func FuzzTokens(f *testing.F) {
	f.Add("the price", "Preis: 12,50 €")
	f.Add(strings.Repeat("ﷺ ", 99), strings.Repeat("\xff\u0301長 x", 300))
	encoder := embeddedEncoder(f)
	f.Fuzz(func(t *testing.T, ask, text string) {
		tokens := EmbeddedVectors().Tokens(ask, Passage{[]string{text, text, text, text}, text, text, text, text})
		if len(tokens) > encoder.positions.Rows {
			t.Errorf("got %d tokens, and the encoder takes %d", len(tokens), encoder.positions.Rows)
		}
		for _, token := range tokens {
			if int(token.Piece) >= len(encoder.pieces.scales) {
				t.Errorf("the encoder has no piece %d", token.Piece)
			}
		}
	})
}

func BenchmarkEncoder(b *testing.B) {
	passage := Passage{Scope: []string{"Key facts"}, Before: "Service charge per year, paid monthly:", Value: "£1,420",
		After: "including water"}
	inputs := slices.Repeat([][]Token{EmbeddedVectors().Tokens("the yearly maintenance fee", passage)}, 20)
	encoder := embeddedEncoder(b)
	for b.Loop() {
		encoder.Scores(inputs)
	}
	b.ReportMetric(float64(len(inputs)*len(inputs[0])), "tokens")
}
