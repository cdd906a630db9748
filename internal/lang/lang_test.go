package lang

import (
	"slices"
	"testing"
)

func TestSplitReadsMarkupNamesAsText(t *testing.T) {
	got := Split("productPrice old_value--v2 ISBN-13 Größe 商品価格")
	want := []string{"product", "price", "old", "value", "v", "2", "isbn", "13", "größe", "商品価格"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAskPrefersTheTextThatAnswersIt(t *testing.T) {
	for _, tt := range []struct{ ask, better, worse string }{
		{"the price", "Preis", "Gewicht"},
		{"the price", "販売価格", "送料"},
		{"the price", "saleprice", "enterprise"},
		{"the SKU", "Art.-Nr.", "Art"},
		{"when the game came out", "Release Date", "Developer"},
		{"the price of the Pro plan", "Pro price", "Team plan price"},
		{"the price before the discount", "RRP", "discount"},
		{"the flange diameter", "Flanges", "Bolts"},
	} {
		ask := NewAsk(tt.ask)
		if better, worse := ask.Match(tt.better), ask.Match(tt.worse); better <= worse {
			t.Errorf("%q: %q scores %.2f and %q %.2f", tt.ask, tt.better, better, tt.worse, worse)
		}
	}
}

func TestAskKnowsTheShapeOfItsAnswer(t *testing.T) {
	for ask, want := range map[string]string{
		"the author's name": "person", "the name of the dish": "title", "the phone number": "phone",
		"the shop's SKU or product number": "code", "who wrote it": "person", "the flange": "",
	} {
		if got := NewAsk(ask).Shape; got != want {
			t.Errorf("%q has shape %q, want %q", ask, got, want)
		}
	}
}

func TestSpansGiveWhereEachWordStands(t *testing.T) {
	const name = "x4ad9--megaMenu"
	var got []string
	for start, end := range Spans(name) {
		got = append(got, name[start:end])
	}
	if want := []string{"x", "4", "ad", "9", "mega", "Menu"}; !slices.Equal(got, want) || Count(name) != len(want) {
		t.Errorf("got %q and a count of %d, want %q", got, Count(name), want)
	}
}

func TestStemJoinsInflectionsOnly(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"prices", "price"}: true, {"categories", "category"}: true, {"posted", "posting"}: true,
		{"general", "generator"}: false, {"status", "state"}: false,
	} {
		if got := Stem(pair[0]) == Stem(pair[1]); got != want {
			t.Errorf("%q: the same stem is %t, want %t", pair, got, want)
		}
	}
}

func TestStopWordsDependOnTheSetting(t *testing.T) {
	for word, want := range map[string][3]bool{
		"the": {true, true, true}, "all": {false, true, true}, "your": {true, false, true},
		"when": {false, false, true}, "not": {}, "price": {},
	} {
		if got := [3]bool{IsParticle(word), IsFiller(word), IsGrammar(word)}; got != want {
			t.Errorf("%q in a label, an ask and a question: got %v, want %v", word, got, want)
		}
	}
}

func TestConceptOfNeedsTheWholeText(t *testing.T) {
	for text, want := range map[string]string{
		"Telefon": "phone", "postalCode": "postcode", "the email address": "email", "phone case": "", "": "",
	} {
		if got := ConceptOf(text); got != want {
			t.Errorf("ConceptOf(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestWordingsAreReadAsTheirConcept(t *testing.T) {
	wordings := Wordings("next")
	if !slices.Contains(wordings, "weiter") {
		t.Fatalf("got %q", wordings)
	}
	for _, wording := range wordings {
		if got := ConceptOf(wording); got != "next" {
			t.Errorf("%q is read as %q", wording, got)
		}
	}
}

func TestALiteralAskMakesNoGuess(t *testing.T) {
	v := NewVocabulary(0)
	guess, literal := v.Ask("doctor").Match("physician"), v.LiteralAsk("doctor").Match("physician")
	if guess == 0 || literal > 0 {
		t.Errorf("a near word scores %.2f by meaning and %.2f literally", guess, literal)
	}
}
