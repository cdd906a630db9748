//go:build !amd64 || purego

package scan

const vectors = false

func skipToProbeAVX2([]byte, *probe) int  { return 0 }
func sweepAVX2(*byte, *chunk) (int, bool) { return 0, false }
