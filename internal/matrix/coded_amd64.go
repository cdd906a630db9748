package matrix

import "golang.org/x/sys/cpu"

// addStretch multiplies whole numbers, two in the time of one float. The matrices
// that it cuts from room hold a pair of int16, or an int32, in the place of each float.
func (m Matrix) addStretch(a Matrix, panelAt func(col int) panel, room []float32) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		m.addStretchAsFloats(a, panelAt, room)
		return
	}
	codes := Of(room, Stretch/2, Block)
	rounded := Of(room[len(codes.Data):], a.Rows, Stretch/2)
	sums := Of(room[len(codes.Data)+len(rounded.Data):], a.Rows, Block)
	units := room[len(codes.Data)+len(rounded.Data)+len(sums.Data):][:a.Rows]
	for row := range units {
		units[row] = round(&rounded.Row(row)[0], &a.Row(row)[0])
	}
	for col := 0; col < m.Cols; col += Block {
		p := panelAt(col)
		pair(&codes.Data[0], p.codes)
		clear(sums.Data)
		sums.addTiles(rounded, codes, tileOfPairs)
		for row, unit := range units {
			addScaled(&m.Row(row)[col], &sums.Row(row)[0], p.scales, unit)
		}
	}
}

func tileOfPairs(c, a, b []float32, cStride, aStride, bStride, depth int) {
	if cpu.X86.HasAVX512F && cpu.X86.HasAVX512VNNI {
		tileOfPairsVNNI(&c[0], &a[0], &b[0], cStride, aStride, bStride, depth)
		return
	}
	halfTileOfPairsAVX2(&c[0], &a[0], &b[0], cStride, aStride, bStride, depth)
	halfTileOfPairsAVX2(&c[Block/2], &a[0], &b[Block/2], cStride, aStride, bStride, depth)
}

//go:noescape
func tileOfPairsVNNI(c, a, b *float32, cStride, aStride, bStride, depth int)

//go:noescape
func halfTileOfPairsAVX2(c, a, b *float32, cStride, aStride, bStride, depth int)

// round writes [Stretch] numbers as int16, and returns what 1 stands for.
//
//go:noescape
func round(pairs, numbers *float32) (unit float32)

// pair writes each two rows of codes as one row of pairs of int16.
//
//go:noescape
func pair(pairs *float32, codes *[Stretch * Block]int8)

// addScaled adds to [Block] numbers as many int32, each times its scale and the unit.
//
//go:noescape
func addScaled(numbers, sums *float32, scales *[Block]float32, unit float32)
