//go:build !amd64 || purego

package scan

const vectors = false

func skipToPairAVX2([]byte, byte, byte, int) int { return 0 }
func sweepAVX2(*byte, *chunk) (int, bool)        { return 0, false }
