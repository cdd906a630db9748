package boost

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
)

// In each group the right row is the one whose first two features differ, if any does.
func exclusiveOr(seed uint64, count int) (groups []Group) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		g := Group{Weight: 1}
		for range 3 {
			row := []float32{random.Float32(), random.Float32(), random.Float32()}
			g.Rows, g.Right = append(g.Rows, row), append(g.Right, row[0] > 0.5 != (row[1] > 0.5))
		}
		groups = append(groups, g)
	}
	return groups
}

var options = Options{Trees: 60, Depth: 4, Rate: 0.3, L2: 1, Seed: 7}

func TestForestLearnsToChooseAndToDecline(t *testing.T) {
	forest, err := Decode(Train(exclusiveOr(1, 1500), options).Encode())
	if err != nil {
		t.Fatal(err)
	}
	right, unseen := 0, exclusiveOr(2, 500)
	for _, g := range unseen {
		probabilities, none := Softmax(forest.Scores(g.Rows))
		if best := slices.Index(probabilities, slices.Max(probabilities)); none > 0.5 && !slices.Contains(g.Right, true) || none <= 0.5 && g.Right[best] {
			right++
		}
	}
	if right < 450 {
		t.Errorf("%d of %d unseen groups are right", right, len(unseen))
	}
}

func TestTrainingIsSeeded(t *testing.T) {
	if !bytes.Equal(Train(exclusiveOr(1, 200), options).Encode(), Train(exclusiveOr(1, 200), options).Encode()) {
		t.Error("the same seed gave two forests")
	}
}
