// Package matrix multiplies float32 matrices, which is nearly all the work of
// the embedded models. The innermost step has a routine for each common
// processor, since no Go library has one that is fast without cgo.
package matrix

// Block is what the columns of a product must be a multiple of.
const Block = 32

// tileRows is how many rows of a product are computed together.
const tileRows = 6

// A Matrix is a view of numbers in row order.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
}

// New returns a matrix of zeros.
func New(rows, cols int) Matrix { return Of(make([]float32, rows*cols), rows, cols) }

// Of returns a matrix over the start of data.
func Of(data []float32, rows, cols int) Matrix { return Matrix{data[:rows*cols], rows, cols, cols} }

// Row returns one row, which shares the matrix's numbers.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Part returns the rows by cols numbers whose first stands at the given row and column.
func (m Matrix) Part(row, col, rows, cols int) Matrix {
	return Matrix{m.Data[row*m.Stride+col:], rows, cols, m.Stride}
}

// Fill copies row into every row.
func (m Matrix) Fill(row []float32) {
	for i := range m.Rows {
		copy(m.Row(i), row)
	}
}

// AddProduct adds a times b to m.
func (m Matrix) AddProduct(a, b Matrix) { m.addTiles(a, b, tile) }

func (m Matrix) addTiles(a, b Matrix, tile func(c, a, b []float32, cStride, aStride, bStride, depth int)) {
	if m.Rows != a.Rows || a.Cols != b.Rows || m.Cols != b.Cols || m.Cols%Block != 0 {
		panic("matrix: the shapes do not fit")
	}
	if m.Rows == 0 || a.Cols == 0 {
		return
	}
	// The routines check no bounds.
	_, _, _ = m.Row(m.Rows-1), a.Row(a.Rows-1), b.Row(b.Rows-1)
	for col := 0; col < m.Cols; col += Block {
		row := 0
		for ; row+tileRows <= m.Rows; row += tileRows {
			tile(m.Data[row*m.Stride+col:], a.Data[row*a.Stride:], b.Data[col:], m.Stride, a.Stride, b.Stride, a.Cols)
		}
		// With no stride, all rows of a tile are the same row.
		for ; row < m.Rows; row++ {
			tile(m.Data[row*m.Stride+col:], a.Data[row*a.Stride:], b.Data[col:], 0, 0, b.Stride, a.Cols)
		}
	}
}

// tilePortable adds to tileRows by Block numbers of c the product of a and b, of the given depth.
func tilePortable(c, a, b []float32, cStride, aStride, bStride, depth int) {
	for row := range tileRows {
		factors := a[row*aStride:][:depth]
		for col := 0; col < Block; col += 4 {
			out := c[row*cStride+col:][:4]
			s0, s1, s2, s3 := out[0], out[1], out[2], out[3]
			for k, factor := range factors {
				in := b[k*bStride+col:][:4]
				s0, s1, s2, s3 = s0+factor*in[0], s1+factor*in[1], s2+factor*in[2], s3+factor*in[3]
			}
			out[0], out[1], out[2], out[3] = s0, s1, s2, s3
		}
		if cStride == 0 {
			return
		}
	}
}
