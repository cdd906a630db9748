package matrix

import "slices"

// NetScores runs rows through one hidden layer with a ReLU, and returns a score for each. out ends with its own bias.
func NetScores(rows [][]float32, layer Matrix, bias, out []float32) []float32 {
	most := min(len(rows), 24) // at once, which needs little memory and is as quick as all
	scores := make([]float32, 0, len(rows))
	inputs, hidden := New(most, layer.Rows), New(most, layer.Cols)
	for batch := range slices.Chunk(rows, max(most, 1)) {
		inputs.Rows, hidden.Rows = len(batch), len(batch)
		for i, row := range batch {
			copy(inputs.Row(i), row)
		}
		hidden.Fill(bias)
		hidden.AddProduct(inputs, layer)
		for i := range batch {
			score := out[hidden.Cols]
			for unit, sum := range hidden.Row(i) {
				score += out[unit] * max(sum, 0)
			}
			scores = append(scores, score)
		}
	}
	return scores
}
