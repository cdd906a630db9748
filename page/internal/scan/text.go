package scan

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// HasTextOver reports true only if a page's texts, outside scripts, styles and the like, have over so
// many bytes without the white space around each. It reads no further than that.
func HasTextOver(page []byte, size int) bool {
	for at := 0; at < len(page) && size >= 0; {
		next := indexFrom(page, at, '<')
		size -= len(bytes.TrimSpace(page[at:next]))
		at = markupEnd(page, next)
	}
	return size < 0
}

// markupEnd returns the offset after what a '<' starts, and after a start tag's raw text.
func markupEnd(page []byte, at int) int {
	switch rest := page[at:]; {
	case len(rest) < len("<a>"):
		return len(page)
	case bytes.HasPrefix(rest, []byte("<!--")):
		return commentClose(page, at) + 1
	case rest[1] == '/' && isLetter(rest[2]):
		return tagClose(page, at+2+nameEnd(rest[2:])) + 1
	case rest[1] == '/' || rest[1] == '!' || rest[1] == '?':
		return indexFrom(page, at, '>') + 1
	case !isLetter(rest[1]):
		return at + 1
	}
	name := page[at+1 : at+nameEnd(page[at:])]
	end := min(tagClose(page, at+1+len(name))+1, len(page))
	if tag := atom.Lookup(appendLower(make([]byte, 0, 16), name)); traitsOf(tag)&rawText != 0 {
		return rawTextEnd(page, end, tag.String())
	}
	return end
}
