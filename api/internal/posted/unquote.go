package posted

import (
	"encoding/binary"
	"encoding/hex"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"
)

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
