package measure

import (
	"math"
	"testing"
)

func TestMeasuresKeepTheValuesThatModelsWereTrainedOn(t *testing.T) {
	for name, tt := range map[string]struct{ got, want float32 }{
		"nearness at the scale": {Nearness(-50, 50), 0.5},
		"log of nothing":        {LogOf(0), 0},
		"log of a negative":     {LogOf(-1), math.Ln2},
		"digits":                {DigitShare("ab12"), 0.5},
		"digits of nothing":     {DigitShare(""), 0},
		"capitals skip numbers": {Capitalised("12 High street"), 0.5},
		"dice counts repeats":   {float32(Dice([]string{"a", "a"}, []string{"a", "b"})), 0.5},
		"dice of nothing":       {float32(Dice(nil, nil)), 0},
	} {
		if tt.got != tt.want {
			t.Errorf("%s: got %v; want %v", name, tt.got, tt.want)
		}
	}
}

// Recipes hold these hashes.
func TestHashIsFNV1a(t *testing.T) {
	if got, want := Hash(Seed, "a"), uint32(0xe40c292c); got != want {
		t.Errorf("got %x; want %x", got, want)
	}
}
