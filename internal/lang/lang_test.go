package lang

import (
	"slices"
	"testing"
)

func TestSplitReadsMarkupNamesAsText(t *testing.T) {
	got := Split("productPrice old_value--v2 ISBN-13 Größe 商品価格")
	if want := []string{"product", "price", "old", "value", "v", "2", "isbn", "13", "größe", "商品価格"}; !slices.Equal(got, want) {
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
