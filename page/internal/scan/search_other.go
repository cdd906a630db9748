//go:build !amd64 || purego

package scan

const vectors = false

func skipToPairAVX2([]byte, byte, byte, int) int { return 0 }
func usualTagCloseAVX2([]byte, int) int          { return none }
func openersAVX2([]byte, *int32) int             { return 0 }
