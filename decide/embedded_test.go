package decide_test

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
)

func TestTheRankerScoresAsTheTrainerDid(t *testing.T) {
	ranker, err := decide.Embedded(candidates.FeatureNames())
	if err != nil {
		t.Fatal(err)
	}
	lines, err := os.ReadFile("testdata/scores.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var question decide.Question
	var want []float64
	for line := range bytes.Lines(lines) {
		var sample struct {
			Features []float32
			Score    float64
		}
		if err := json.Unmarshal(line, &sample); err != nil {
			t.Fatal(err)
		}
		question.Options = append(question.Options, decide.Option{Features: sample.Features})
		want = append(want, sample.Score)
	}
	opinions, err := ranker.Score(question)
	if err != nil {
		t.Fatal(err)
	}
	// The trainer computes its nets in bfloat16.
	isNear := func(a float32, b float64) bool { return math.Abs(float64(a)-b) < 0.05 }
	if len(want) == 0 || !slices.EqualFunc(opinions.First, want, isNear) {
		t.Errorf("got scores %.3f, want %.3f", opinions.First, want)
	}
}

func TestTheRankerRefusesOtherFeatures(t *testing.T) {
	names := candidates.FeatureNames()
	names[0], names[1] = names[1], names[0]
	if _, err := decide.Embedded(names); err == nil || !strings.Contains(err.Error(), "trained on other features") {
		t.Errorf("got %v", err)
	}
}

func TestAQuestionWithNoOptionsIsAnsweredWithNone(t *testing.T) {
	ranker, err := decide.Embedded(candidates.FeatureNames())
	if err != nil {
		t.Fatal(err)
	}
	response, err := ranker.Decide(t.Context(), decide.Request{Questions: []decide.Question{{Ask: "the price"}}})
	if err != nil || response.Answers[0].None != 1 {
		t.Errorf("got %+v, %v", response, err)
	}
}
