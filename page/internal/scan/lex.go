package scan

import (
	"bytes"
	"encoding/binary"
	"io"
	"iter"
	"math/bits"
	"strings"

	"golang.org/x/net/html"
)

// The functions here find where a piece of markup ends. None decodes it.

const whitespace = " \t\n\f\r"

func isSpace(c byte) bool {
	return c <= ' ' && 1<<c&uint64(1<<' '|1<<'\t'|1<<'\n'|1<<'\f'|1<<'\r') != 0
}
func isLetter(c byte) bool { return c|0x20-'a' < 26 }
func endsName(c byte) bool { return isSpace(c) || c == '/' || c == '>' }

func isCapital(c byte) bool { return c-'A' < 26 }

func toLower(c byte) byte {
	if isCapital(c) {
		return c | 0x20
	}
	return c
}

func appendLower(to, name []byte) []byte {
	for _, c := range name {
		to = append(to, toLower(c))
	}
	return to
}

// hasPrefixFold compares ASCII letters without case; prefix is in lower case.
func hasPrefixFold(text []byte, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if toLower(text[i]) != prefix[i] {
			return false
		}
	}
	return true
}

const eachByte = 0x0101010101010101

// bytesBelow sets the top bit of the first byte of word that is below c, and
// maybe of later ones.
func bytesBelow(word uint64, c byte) uint64 {
	return (word - eachByte*uint64(c)) &^ word & (eachByte * 0x80)
}

func bytesEqual(word uint64, c byte) uint64 { return bytesBelow(word^eachByte*uint64(c), 1) }

func skipSpace(page []byte, at int) int {
	for at < len(page) && isSpace(page[at]) {
		at++
	}
	return at
}

// tagClose returns the offset of the '>' of the tag whose name ends at from, or
// len(page). It leaps over attributes of the usual form name="value".
func tagClose(page []byte, from int) int {
	for at := from; at+9 <= len(page); {
		word := binary.LittleEndian.Uint64(page[at:])
		found := bytesEqual(word|eachByte*3, '?') // any of < = > ?
		if found == 0 {
			at += 8
			continue
		}
		at += bits.TrailingZeros64(found) / 8
		if page[at] == '>' {
			return at
		}
		if page[at] != '=' || page[at+1] != '"' || at == from || page[at-1] <= '/' {
			break
		}
		at = min(indexFrom(page, at+2, '"')+1, len(page))
		from = at
	}
	for {
		a, more := nextAttribute(page, from)
		from = a.end
		if !more {
			return from
		}
	}
}

// An attribute is a name and a value as the page spells them.
type attribute struct {
	name, value []byte
	end         int
}

// nextAttribute reads on inside a tag. When there is no more, end is the offset
// of the '>' or len(page).
func nextAttribute(page []byte, at int) (a attribute, more bool) {
	for at < len(page) && (isSpace(page[at]) || page[at] == '/') {
		at++
	}
	if at == len(page) || page[at] == '>' {
		return attribute{end: at}, false
	}
	start := at
	for at++; at < len(page) && !endsName(page[at]) && page[at] != '='; {
		at++
	}
	a.name, a.end = page[start:at], at
	at = skipSpace(page, at)
	if at == len(page) || page[at] != '=' {
		return a, true
	}
	start = skipSpace(page, at+1)
	if start < len(page) && (page[start] == '"' || page[start] == '\'') {
		at = indexFrom(page, start+1, page[start])
		a.value, a.end = page[start+1:at], min(at+1, len(page))
		return a, true
	}
	for at = start; at < len(page) && !isSpace(page[at]) && page[at] != '>'; {
		at++
	}
	a.value, a.end = page[start:at], at
	return a, true
}

// nameEnd returns where the name of a start tag ends.
func nameEnd(tag []byte) (at int) {
	for at < len(tag) && !endsName(tag[at]) {
		at++
	}
	return at
}

// attributes yields those of a start tag.
func attributes(tag []byte) iter.Seq[attribute] {
	return func(yield func(attribute) bool) {
		for a, more := nextAttribute(tag, nameEnd(tag)); more && yield(a); {
			a, more = nextAttribute(tag, a.end)
		}
	}
}

// commentClose returns the offset of the '>' of the comment whose "<!--" is at
// from, or len(page).
func commentClose(page []byte, from int) int {
	text := from + len("<!--")
	for at := text; ; at++ {
		at = indexFrom(page, at, '>')
		if at == len(page) || string(page[at-2:at]) == "--" || at-3 >= text && string(page[at-3:at]) == "--!" {
			return at
		}
	}
}

func startsWithName(text []byte, name string) bool {
	return len(text) > len(name) && hasPrefixFold(text, name) && endsName(text[len(name)])
}

// rawTextEnd returns the offset of the end tag of an element whose content is
// no markup and starts at from, or len(page).
func rawTextEnd(page []byte, from int, name string) int {
	endTag := probe{[3]byte{'<', '/', name[1]}, [3]int{0, 1, 3}, len("</xy")}
	end := endTag.indexFrom(page, from)
	for end < len(page) && (page[end+1] != '/' || !startsWithName(page[end+2:], name)) {
		end = endTag.indexFrom(page, end+1)
	}
	if name == "script" && mayNestScript(page[from:end]) {
		return nestedScriptEnd(page, from)
	}
	return end
}

var commentStart, commentEnd, scriptStart = newLiteral("<!--"), newLiteral("-->"), newProbe("<script", 0, 2, 5)

// mayNestScript reports whether "<script" stands in a comment, where it hides
// the next end tag.
func mayNestScript(script []byte) bool {
	for at := commentStart.indexFrom(script, 0); at < len(script); at = commentStart.indexFrom(script, at) {
		end := commentEnd.indexFrom(script, at+len("<!"))
		for ; at < end; at++ {
			at = scriptStart.indexFrom(script[:end], at)
			if at < end && hasPrefixFold(script[at:], "<script") {
				return true
			}
		}
		at = end
	}
	return false
}

// nestedScriptEnd leaves a script that writes a script to the real tokenizer.
func nestedScriptEnd(page []byte, from int) int {
	tokens := html.NewTokenizer(io.MultiReader(strings.NewReader("<script>"), bytes.NewReader(page[from:])))
	tokens.Next()
	tokens.Next()
	return from + len(tokens.Raw())
}
