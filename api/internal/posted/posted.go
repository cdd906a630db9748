// Package posted takes a posted page out of a JSON request before the rest is decoded.
// A general JSON decoder takes longer over that one string than the parser does over the page.
package posted

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// Cut returns the string under the key "html", decoded over the body's own bytes, and the body with
// standIn in its place. within are the keys that lead to the object which holds it. If there is no
// such string it returns the body as it is. It checks neither the rest of the JSON nor the encoding.
func Cut(body []byte, standIn string, within ...string) (html, others []byte, err error) {
	start := htmlStart(body, within)
	if start < 0 {
		return nil, body, nil
	}
	others = append(slices.Clone(body[:start]), standIn...)
	length, end, ok := unquote(body, start)
	if !ok {
		const broken = "html breaks off, or has a raw control character or a bad escape, at byte %d"
		return nil, nil, fmt.Errorf(broken, end+1)
	}
	return body[:length], append(others, body[end:]...), nil
}

// htmlStart returns the offset after the opening quote of the HTML, or -1.
func htmlStart(body []byte, within []string) int {
	decoder := json.NewDecoder(bytes.NewReader(body))
	for _, key := range slices.Concat(within, []string{"html"}) {
		if !skipTo(decoder, key) {
			return -1
		}
	}
	value := bytes.TrimLeft(body[decoder.InputOffset():], ": \t\r\n") // the caller judges what is skipped here
	if !bytes.HasPrefix(value, []byte(`"`)) {
		return -1
	}
	return len(body) - len(value) + 1
}

// skipTo enters an object and reads up to the value of a key. It reports whether there is one.
func skipTo(decoder *json.Decoder, key string) bool {
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return false
	}
	for decoder.More() {
		if token, _ := decoder.Token(); token == key {
			return true
		}
		if decoder.Decode(new(json.RawMessage)) != nil {
			return false
		}
	}
	return false
}
