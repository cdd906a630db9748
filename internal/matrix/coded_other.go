//go:build !amd64

package matrix

func (m Matrix) addStretch(a Matrix, panelAt func(col int) panel, room []float32) {
	m.addStretchAsFloats(a, panelAt, room)
}
