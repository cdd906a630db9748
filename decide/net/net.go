// Package net trains and runs a small neural network that scores rival rows.
//
// It learns the same [boost.Group] examples as a forest does, but adds evidence
// up smoothly where trees cut it into steps, so the two err differently and are
// better together. Training is seeded.
package net

import (
	"encoding/binary"
	"errors"
	"math"
)

// hidden is the width of the one hidden layer.
const hidden = 64

type layer [hidden]float32

// A Net scores rows of features.
type Net struct {
	// weights holds a layer for each feature, then the hidden biases, then the
	// output weights, and last one whose first number is the output bias.
	weights []layer
}

const extraLayers = 3

// Features returns the length of the rows that the net was trained on.
func (n *Net) Features() int { return len(n.weights) - extraLayers }

// Encode returns the net as bytes.
func (n *Net) Encode() []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, n.weights) // they are plain numbers
	return data
}

// Decode returns the net that [Net.Encode] wrote.
func Decode(data []byte) (*Net, error) {
	const layerSize = 4 * hidden
	if len(data)%layerSize != 0 || len(data) < extraLayers*layerSize {
		return nil, errors.New("the model file is damaged; train it again")
	}
	n := &Net{weights: make([]layer, len(data)/layerSize)}
	for i := range len(data) / 4 {
		n.weights[i/hidden][i%hidden] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return n, nil
}

// Scores returns the log-odds of each row.
func (n *Net) Scores(rows [][]float32) []float64 {
	scores := make([]float64, len(rows))
	n.forward(rows, scores, make([]layer, len(rows)))
	return scores
}

// forward fills in the score and the hidden sums of each row. Rivals are much
// alike, so each starts from the one before and adds only what differs.
func (n *Net) forward(rows [][]float32, scores []float64, sums []layer) {
	width := n.Features()
	sum, previous := n.weights[width], make([]float32, width)
	for i, row := range rows {
		for feature, value := range row {
			if change := value - previous[feature]; change != 0 {
				sum.add(change, &n.weights[feature])
			}
		}
		score := n.weights[width+2][0]
		for j, weight := range &n.weights[width+1] {
			score += weight * max(sum[j], 0)
		}
		scores[i], sums[i], previous = float64(score), sum, row
	}
}

func (l *layer) add(factor float32, other *layer) {
	for j := 0; j < hidden; j += 4 {
		l[j] += factor * other[j]
		l[j+1] += factor * other[j+1]
		l[j+2] += factor * other[j+2]
		l[j+3] += factor * other[j+3]
	}
}
