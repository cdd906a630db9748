package rest

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"github.com/dowse/dowse/api"
)

// A pageRequest points to a request that embeds an [api.Page].
type pageRequest[Request any] interface {
	*Request
	Lend(html []byte)
}

// postPage is [post] for a method that reads posted HTML where it lies in the body. A general
// JSON decoder takes longer over that one string than the parser does over the page.
func postPage[Request, Result any, P pageRequest[Request]](
	s *Server, method func(context.Context, Request) (Result, error),
) echo.HandlerFunc {
	return s.withBytes(func(c echo.Context, body []byte) error {
		html, others, err := cutHTML(body)
		if err != nil {
			return err
		}
		var request Request
		if err := decode(others, &request); err != nil {
			return err
		}
		P(&request).Lend(html)
		result, err := method(c.Request().Context(), request)
		return answer(c, result, err)
	})
}

// cutHTML returns the string under the top-level key "html", decoded over the
// body's own bytes, and the body with that string empty. If there is no such
// string it returns the body as it is.
func cutHTML(body []byte) (html, others []byte, err error) {
	start := htmlStart(body)
	if start < 0 {
		return nil, body, nil
	}
	others = slices.Clone(body[:start])
	length, end, ok := unquote(body, start)
	if !ok {
		return nil, nil, api.Invalid("the body is not JSON: html breaks off, or has a raw control character or a bad "+
			"escape, at byte %d; write it with a JSON library", end+1)
	}
	if !utf8.Valid(body[:length]) {
		return nil, nil, errNotUTF8
	}
	return body[:length], append(others, body[end:]...), nil
}

// htmlStart returns the offset after the opening quote of the HTML, or -1.
func htmlStart(body []byte) int {
	decoder := json.NewDecoder(bytes.NewReader(body))
	if token, _ := decoder.Token(); token != json.Delim('{') {
		return -1
	}
	for decoder.More() {
		if key, _ := decoder.Token(); key == "html" {
			value := bytes.TrimLeft(body[decoder.InputOffset():], ": \t\r\n") // decode judges what is skipped here
			if !bytes.HasPrefix(value, []byte(`"`)) {
				return -1
			}
			return len(body) - len(value) + 1
		}
		if decoder.Decode(new(json.RawMessage)) != nil {
			return -1
		}
	}
	return -1
}

// unescaped gives the byte that a backslash and a letter stand for.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// unquote decodes the JSON string whose text begins at data[from] into
// data[:length], and returns the offset of its closing quote, or of its fault.
// It copies whole words, so from must be at least 8, as it is after {"html":".
func unquote(data []byte, from int) (length, end int, ok bool) {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for end = from; end < len(data); {
		if end+8 <= len(data) {
			word := binary.LittleEndian.Uint64(data[end:])
			binary.LittleEndian.PutUint64(data[length:], word)
			// The lowest bit that is set marks the first quote, backslash or control character.
			special := (((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones) | (word - ones*' ')) &^ word & highs
			if special == 0 {
				length, end = length+8, end+8
				continue
			}
			run := bits.TrailingZeros64(special) / 8
			length, end = length+run, end+run
		}
		switch c := data[end]; {
		case c == '\\' && end+1 < len(data) && unescaped[data[end+1]] != 0:
			data[length] = unescaped[data[end+1]]
			length, end = length+1, end+2
		case c == '\\':
			r, size := escapedRune(data[end:])
			if size == 0 {
				return length, end, false
			}
			length, end = length+utf8.EncodeRune(data[length:], r), end+size
		case c == '"' || c < ' ':
			return length, end, c == '"'
		default:
			data[length] = c
			length, end = length+1, end+1
		}
	}
	return length, end, false
}

// escapedRune reads one \uXXXX, or a pair of surrogates. Its size is 0 if there is none.
func escapedRune(text []byte) (r rune, size int) {
	r, ok := codeUnit(text)
	if !ok {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		low, ok := codeUnit(text[6:])
		if pair := utf16.DecodeRune(r, low); ok && pair != utf8.RuneError {
			return pair, 12
		}
	}
	return r, 6
}

func codeUnit(text []byte) (rune, bool) {
	if len(text) < 6 || text[0] != '\\' || text[1] != 'u' {
		return 0, false
	}
	var unit [2]byte
	_, err := hex.Decode(unit[:], text[2:6])
	return rune(unit[0])<<8 | rune(unit[1]), err == nil
}
