package markdown

import (
	"net/url"
	"strings"
)

// escape returns text that a CommonMark or GFM reader takes literally,
// wherever in a line it stands. The converter's own escaping guesses from
// context, and lets entities and tildes through.
func escape(text string, startsLine, inCell bool) string {
	var out []byte
	marker, copied := -1, 0
	if startsLine {
		marker = blockMarker(text)
	}
	for i := range len(text) {
		if i == marker || mayBeSyntax[text[i]] && isSyntax(text, i, inCell) {
			out, copied = append(append(out, text[copied:i]...), '\\'), i
		}
	}
	if out == nil {
		return text
	}
	return string(append(out, text[copied:]...))
}

var mayBeSyntax = [256]bool{
	'\\': true, '*': true, '`': true, '[': true, ']': true, '<': true,
	'~': true, '_': true, '&': true, '|': true, '!': true, '#': true,
}

func isSyntax(text string, at int, inCell bool) bool {
	last := at == len(text)-1
	switch text[at] {
	case '_':
		return at == 0 || last || !isAlphanumeric(text[at-1]) || !isAlphanumeric(text[at+1])
	case '&':
		end := at + 1
		for end < len(text) && (isAlphanumeric(text[end]) || text[end] == '#') {
			end++
		}
		return end < len(text) && text[end] == ';'
	case '|':
		return inCell
	case '!', '#': // before a link, and at the end of a heading
		return last
	}
	return true
}

// blockMarker returns the position of the character that would make a line a
// heading, quotation, list, rule or table, or -1.
func blockMarker(line string) int {
	digits := len(line) - len(strings.TrimLeft(line, "0123456789"))
	switch rest := line[digits:]; {
	case rest == "":
	case digits == 0 && strings.IndexByte("#>-+=|:", rest[0]) >= 0,
		digits > 0 && (rest[0] == '.' || rest[0] == ')') && (len(rest) == 1 || rest[1] == ' '):
		return digits
	}
	return -1
}

func isAlphanumeric(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 }

// destination returns the absolute form of an address, safe between the
// parentheses of a link, or "" for one that could run code or leads nowhere.
func destination(base *url.URL, address string) string {
	address = strings.TrimSpace(address)
	target, err := url.Parse(address)
	if err != nil || address == "" || address == "#" {
		return ""
	}
	if base != nil && target.Scheme == "" {
		target = base.ResolveReference(target)
	}
	switch target.Scheme {
	case "http", "https", "mailto", "tel", "":
	default:
		return ""
	}
	address = target.String()
	// A reader decodes entities in a destination, which could spell a scheme.
	for i := len(address) - 1; i >= 0; i-- {
		if address[i] == '&' && isSyntax(address, i, false) {
			return percentEncode(strings.ReplaceAll(address, ";", "%3B"))
		}
	}
	return percentEncode(address)
}

func percentEncode(address string) string {
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, len(address))
	for i := range len(address) {
		switch c := address[i]; {
		case c <= ' ', c >= 0x7f, c == '(', c == ')', c == '<', c == '>', c == '\\', c == '`', c == '|', c == '"':
			out = append(out, '%', hex[c>>4], hex[c&15])
		default:
			out = append(out, c)
		}
	}
	return string(out)
}
