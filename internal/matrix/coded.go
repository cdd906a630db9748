package matrix

// Stretch is what the rows of a [Coded] must be a multiple of. So many products of
// eight and sixteen bits cannot overflow a sum of 32.
const Stretch = 384

// A Coded is a matrix in eight bits a number, stored as one panel of [Block] columns after another.
type Coded struct {
	Codes  []int8
	Scales []float32 // by column
}

// Decoded returns the numbers that the codes stand for.
func (c Coded) Decoded() Matrix {
	m := New(len(c.Codes)/len(c.Scales), len(c.Scales))
	for col := 0; col < m.Cols; col += Block {
		for i := range m.Rows {
			row, codes := m.Row(i)[col:][:Block], c.Codes[col*m.Rows+i*Block:]
			for j := range row {
				row[j] = float32(codes[j]) * c.Scales[col+j]
			}
		}
	}
	return m
}

// CodedRoom returns how many numbers [Matrix.AddCodedProduct] needs to work in, for so many rows.
func CodedRoom(rows int) int { return Stretch*Block + rows*(Stretch/2+Block+1) }

// AddCodedProduct adds a times b to m. On some processors it first rounds a to sixteen bits, which halves the work.
func (m Matrix) AddCodedProduct(a Matrix, b Coded, room []float32) {
	if m.Rows != a.Rows || a.Cols%Stretch != 0 || m.Cols%Block != 0 || len(b.Codes) != a.Cols*m.Cols {
		panic("matrix: the shapes do not fit")
	}
	for from := 0; from < a.Cols && m.Rows > 0; from += Stretch {
		m.addStretch(a.Part(0, from, a.Rows, Stretch), func(col int) panel {
			codes := b.Codes[col*a.Cols+from*Block:]
			return panel{(*[Stretch * Block]int8)(codes), (*[Block]float32)(b.Scales[col:])}
		}, room)
	}
}

// A panel is so small a part of a [Coded] that it stays in the processor's cache when it is widened.
type panel struct {
	codes  *[Stretch * Block]int8
	scales *[Block]float32
}

func (m Matrix) addStretchAsFloats(a Matrix, panelAt func(col int) panel, room []float32) {
	wide := Of(room, Stretch, Block)
	for col := 0; col < m.Cols; col += Block {
		p := panelAt(col)
		for row := range Stretch {
			codes, numbers := (*[Block]int8)(p.codes[row*Block:]), (*[Block]float32)(wide.Row(row))
			for j := range Block {
				numbers[j] = codeValues[uint8(codes[j])] * p.scales[j]
			}
		}
		m.Part(0, col, m.Rows, Block).AddProduct(a, wide)
	}
}

// codeValues holds the number for each code, since looking it up is quicker than converting it.
var codeValues = func() (values [256]float32) {
	for code := range values {
		values[code] = float32(int8(code))
	}
	return values
}()
