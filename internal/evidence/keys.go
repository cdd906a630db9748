package evidence

import (
	"math"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/types"
)

// TextKey hashes the letters and digits of a text, whatever their case.
func TextKey(text string) uint64 {
	key := uint64(14695981039346656037)
	if IsPriceBand(text) {
		return key + uint64(len(text))
	}
	for i := range len(text) {
		if c := text[i]; c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26 {
			key = (key ^ uint64(c|0x20)) * 1099511628211
		}
	}
	return key
}

// IsPriceBand knows "$$$", which is a value although it has no word.
func IsPriceBand(text string) bool {
	return strings.HasPrefix(text, "$$") && strings.Trim(text, "$-– ") == ""
}

// KeyOf is equal for equal values.
func KeyOf(value types.Value) uint64 {
	if value.Kind == types.Text {
		return TextKey(value.String())
	}
	return uint64(measure.Hash(measure.Seed, value.Key()))<<32 | uint64(measure.Hash(7, value.Key()))
}

// KeyOfReadings returns a key that is equal for equal values.
func KeyOfReadings(readings []locator.Reading) (key uint64) {
	for _, r := range readings {
		key = key*31 + KeyOf(r.Value)
	}
	return key
}

// ValueKey is equal to the [KeyOfReadings] of a rule that reads the mention.
func (m *Mention) ValueKey() (key uint64) {
	if m.Members == nil {
		return KeyOf(m.Value)
	}
	for _, member := range m.Members {
		key = key*31 + KeyOf(member.Value)
	}
	return key
}

// Magnitude orders amounts, durations and dates. It is evidence, never a result.
func Magnitude(v types.Value) float64 {
	switch v.Kind {
	case types.Money, types.Number:
		return float64(v.Amount.CoefficientInt64()) * math.Pow10(int(v.Amount.Exponent()))
	case types.Duration:
		return float64(v.Seconds)
	case types.Date:
		return float64(v.Time.Unix())
	}
	return 0
}
