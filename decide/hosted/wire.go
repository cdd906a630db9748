package hosted

import (
	"bytes"
	"strconv"

	"github.com/dowse/dowse/internal/plain"
)

// Text from a page is cut to these many characters, which leaves one for the ellipsis.
const (
	maxOptionText = 199
	maxAskText    = 999
	maxContext    = 7999
)

const noneLabel = "none"

// An object is a JSON object that keeps its order: models favour early
// options, and a map would be sorted.
type object []member

type member struct {
	key   string
	value any
}

func (o object) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, m := range o {
		if i > 0 {
			out = append(out, ',')
		}
		value, err := encode(m.value)
		if err != nil {
			return nil, err
		}
		out = append(append(strconv.AppendQuote(out, m.key), ':'), value...)
	}
	return append(out, '}'), nil
}

// encode leaves <, > and & alone, as escapes would cost six characters each.
func encode(value any) ([]byte, error) {
	var out bytes.Buffer
	err := plain.JSON(&out).Encode(value)
	return bytes.TrimSpace(out.Bytes()), err
}

func questionID(index int) string { return "q" + strconv.Itoa(index+1) }

// label names an option: one letter where that is enough, as it is one token.
func label(index int) string {
	if index < 26 {
		return string(rune('a' + index))
	}
	return string(rune('a'+index%26)) + strconv.Itoa(index/26)
}
