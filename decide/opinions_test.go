package decide

import (
	"slices"
	"testing"
)

func TestTheEncoderReadsOnlyOptionsWithAChance(t *testing.T) {
	for name, tt := range map[string]struct {
		class Class
		first []float32
		want  []int
	}{
		"far behind the best": {TextAsk, []float32{-2, 5, 4, 0}, []int{1, 2, 3}},
		"of a common ask":     {CommonAsk, []float32{-2, 5, 4, 0}, []int{1, 2}},
		"far behind none":     {TextAsk, []float32{-7, -3, -4}, []int{1, 2}},
		"all far behind none": {TextAsk, []float32{-12, -11}, []int{1}},
	} {
		q := Question{Ask: "the price", Class: tt.class}
		for key := range tt.first {
			q.Options = append(q.Options, Option{Key: uint64(key), Passage: func() Passage { return Passage{} }})
		}
		if got, _ := (&Opinions{First: tt.first}).likeliest(q); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got options %v, want %v", name, got, tt.want)
		}
	}
}

func TestDoubtDependsOnTheClassOfTheAsk(t *testing.T) {
	for name, tt := range map[string]struct {
		class      Class
		best, none float64
		want       bool
	}{
		"a likely common value":     {CommonAsk, 0.7, 0.1, false},
		"a possible common value":   {CommonAsk, 0.3, 0.4, true},
		"a hopeless common value":   {CommonAsk, 0.1, 0.3, false},
		"one of many common values": {CommonAsk, 0.1, 0.01, true},
		"a likely text":             {TextAsk, 0.7, 0.1, true},
		"an unlikely text":          {TextAsk, 0.1, 0.3, true},
		"a sure text":               {TextAsk, 0.98, 0.01, false},
	} {
		answer := Answer{Probabilities: []float64{tt.best}, None: tt.none}
		if got := answer.leavesDoubt(Question{Options: make([]Option, 1), Class: tt.class}); got != tt.want {
			t.Errorf("%s: leavesDoubt is %t, want %t", name, got, tt.want)
		}
	}
}
