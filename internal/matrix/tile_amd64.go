package matrix

import "golang.org/x/sys/cpu"

func tile(c, a, b []float32, cStride, aStride, bStride, depth int) {
	switch {
	case cpu.X86.HasAVX512F:
		tileAVX512(&c[0], &a[0], &b[0], cStride, aStride, bStride, depth)
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		halfTileAVX2(&c[0], &a[0], &b[0], cStride, aStride, bStride, depth)
		halfTileAVX2(&c[Block/2], &a[0], &b[Block/2], cStride, aStride, bStride, depth)
	default:
		tilePortable(c, a, b, cStride, aStride, bStride, depth)
	}
}

//go:noescape
func tileAVX512(c, a, b *float32, cStride, aStride, bStride, depth int)

//go:noescape
func halfTileAVX2(c, a, b *float32, cStride, aStride, bStride, depth int)
