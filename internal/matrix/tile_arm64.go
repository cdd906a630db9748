package matrix

func tile(c, a, b []float32, cStride, aStride, bStride, depth int) {
	halfTileNEON(&c[0], &a[0], &b[0], cStride, aStride, bStride, depth)
	halfTileNEON(&c[Block/2], &a[0], &b[Block/2], cStride, aStride, bStride, depth)
}

//go:noescape
func halfTileNEON(c, a, b *float32, cStride, aStride, bStride, depth int)
