//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT && cpu.X86.HasPCLMULQDQ

// skipToPairAVX2 returns the offset of the first pair, or one before it and
// near the end of text.
//
//go:noescape
func skipToPairAVX2(text []byte, first, second byte, distance int) int

// usualTagCloseAVX2 is tagClose for a tag whose values all have the form
// name="value". It returns none for any other, and near the end of the page.
// from is at least 2.
//
//go:noescape
func usualTagCloseAVX2(page []byte, from int) int

// openersAVX2 writes the offset of each '<' in one or more blocks of 64 bytes,
// and returns their number. offsets has room for one a byte.
//
//go:noescape
func openersAVX2(blocks []byte, offsets *int32) int
