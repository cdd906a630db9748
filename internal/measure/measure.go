// Package measure holds the small measures of numbers and texts that evidence
// and features are made of. The trained models depend on their exact values.
package measure

import (
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
)

// LogOf returns the logarithm of a count's size plus one.
func LogOf(count int) float32 {
	if uint(count) < uint(len(smallLogs)) {
		return smallLogs[count]
	}
	return float32(math.Log1p(math.Abs(float64(count))))
}

var smallLogs = func() (logs [256]float32) {
	for count := range logs {
		logs[count] = float32(math.Log1p(float64(count)))
	}
	return logs
}()

// Dice returns the share of their items that two lists have in common.
func Dice(a, b []string) float64 {
	shared, rest := 0, slices.Clone(b)
	for _, item := range a {
		if at := slices.Index(rest, item); at >= 0 {
			shared, rest = shared+1, slices.Delete(rest, at, at+1)
		}
	}
	return 2 * float64(shared) / float64(max(len(a)+len(b), 1))
}

// Seed is the usual one for [Hash].
const Seed = 2166136261

// Hash is FNV-1a from a seed.
func Hash(seed uint32, text string) uint32 {
	for i := range len(text) {
		seed = (seed ^ uint32(text[i])) * 16777619
	}
	return seed
}

// Compact keeps the letters and digits of a text, in lower case.
func Compact(text string) string {
	var letters strings.Builder
	letters.Grow(len(text))
	for start, end := range lang.Spans(text) {
		letters.WriteString(text[start:end])
	}
	return strings.ToLower(letters.String())
}

// Last returns up to count words from the end.
func Last[T any](words []T, count int) []T { return words[max(len(words)-count, 0):] }

// First returns up to count words from the start.
func First[T any](words []T, count int) []T { return words[:min(len(words), count)] }

// Nearness falls from 1 at no distance to a half at the scale, in either direction.
func Nearness(distance, scale int) float32 {
	return float32(scale) / float32(scale+max(distance, -distance))
}

// Flag returns 1 or 0.
func Flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

// DigitShare returns the share of a text's bytes that are digits.
func DigitShare(text string) float32 {
	digits := 0
	for i := range len(text) {
		if text[i]-'0' < 10 {
			digits++
		}
	}
	return float32(digits) / float32(max(len(text), 1))
}

// Capitalised returns the share of the words that begin with a capital, of those that begin with a letter.
func Capitalised(text string) float32 {
	upper, all := 0, 0
	for i := range len(text) {
		if c := text[i]; (i == 0 || text[i-1] <= ' ') && (c|0x20-'a' < 26 || c >= 0xC3) {
			all++
			if c-'a' >= 26 {
				upper++
			}
		}
	}
	return float32(upper) / float32(max(all, 1))
}

// HoldsAny reports whether a text contains any of the parts.
func HoldsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// A Slab makes values several at a time, so that thousands cost few allocations.
type Slab[T any] struct {
	free []T
	made int
}

// New returns a zero value.
func (s *Slab[T]) New() *T {
	if len(s.free) == 0 {
		s.free = make([]T, min(s.made+4, 64))
	}
	value := &s.free[0]
	s.free, s.made = s.free[1:], s.made+1
	return value
}
