package net

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/dowse/dowse/decide/boost"
)

// A row is right when its first two features lie far apart, whatever their scale.
func apart(seed uint64, count int) (groups []boost.Group) {
	random := rand.New(rand.NewPCG(seed, 0))
	for range count {
		a, b := random.Float32(), random.Float32()
		groups = append(groups, boost.Group{Rows: [][]float32{{a, 100 * b, random.Float32()}}, Right: []bool{max(a-b, b-a) > 0.3}, Weight: 1})
	}
	return groups
}

var options = Options{Epochs: 10, Rate: 0.02, Seed: 3}

func TestNetLearnsWhatNoLineSeparates(t *testing.T) {
	trained := Train(apart(1, 2000), options)
	if !bytes.Equal(trained.Encode(), Train(apart(1, 2000), options).Encode()) {
		t.Error("the same seed gave two nets")
	}
	n, err := Decode(trained.Encode())
	if err != nil {
		t.Fatal(err)
	}
	var rows [][]float32
	unseen, right := apart(2, 500), 0
	for _, g := range unseen {
		rows = append(rows, g.Rows[0])
	}
	for i, score := range n.Scores(rows) {
		if score > 0 == unseen[i].Right[0] {
			right++
		}
	}
	if right < 475 {
		t.Errorf("%d of %d unseen rows are right", right, len(unseen))
	}
}
