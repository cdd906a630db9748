//go:build !purego

package scan

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT && cpu.X86.HasPCLMULQDQ

// skipToProbeAVX2 returns what [probe.indexFrom] does, or an offset before it and
// near the end of text.
//
//go:noescape
func skipToProbeAVX2(text []byte, p *probe) int

// sweepAVX2 fills the blocks and openers of c from chunkSize bytes at text, and
// reads the two before them. It returns what [chunk.read] does.
//
//go:noescape
func sweepAVX2(text *byte, c *chunk) (count int, numeric bool)
