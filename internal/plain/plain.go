// Package plain reads the text files that users bring, such as wants and lists, and writes JSON for them to read.
package plain

import (
	"encoding/json"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns a file as UTF-8 with no byte order mark, as which editors
// and spreadsheets save it or as UTF-16 with one.
func Decode(data []byte) []byte {
	// These decoders replace bad bytes and never fail.
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text
}

// JSON returns an encoder that leaves <, > and & as they are.
func JSON(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
