package posted

import (
	"encoding/json"
	"testing"
	"unicode/utf8"
)

func FuzzUnquote(f *testing.F) {
	f.Add(`<p class=\"a\">\u20ac \ud83d\ude00\n`)
	f.Fuzz(func(t *testing.T, text string) {
		var want string
		quoted := `"` + text + `"`
		valid := json.Unmarshal([]byte(quoted), &want) == nil
		data := []byte(`{"html":` + quoted)
		length, end, ok := unquote(data, len(`{"html":"`))
		whole := ok && end == len(data)-1
		if whole != valid || valid && utf8.ValidString(text) && string(data[:length]) != want {
			t.Errorf("%q: got %q, %t; want %q, %t", text, data[:length], whole, want, valid)
		}
	})
}
