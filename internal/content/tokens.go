package content

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
)

// A token is the hash of a word and of where it stands.
type token uint32

// Where a word stands. Each seeds the hash.
const (
	asTag token = 2166136261 + iota
	asName
	asClass
	asAttribute
	asLink
	asWord
	asPhrase
	asHeading
	asPage
	asOpener
)

func (t token) with(c byte) token { return (t ^ token(c)) * 16777619 }

func (t token) join(other token) token { return (t ^ other ^ other>>15) * 2654435761 }

func (t token) withText(text string) token {
	for i := range len(text) {
		t = t.with(text[i])
	}
	return t
}

// Limits on the tokens of one element, which utility classes would swamp, and of one block.
const (
	maxClasses = 8
	maxValue   = 64
	maxWords   = 24
)

// appendNames adds the words of a name such as "postBody__share-links".
func appendNames(tokens []token, seed token, name string) []token {
	name = name[:min(len(name), maxValue)]
	for start, end := range lang.Spans(name) {
		if end-start < 2 || name[start] <= '9' {
			continue
		}
		word := seed
		for i := start; i < end; i++ {
			word = word.with(name[i] | 0x20)
		}
		tokens = append(tokens, word)
	}
	return tokens
}

// appendMarkup adds what an element's tag and attributes say of it.
func appendMarkup(tokens []token, n *html.Node, classes []string) []token {
	tokens = append(tokens, asTag.withText(n.Data))
	if n.DataAtom == 0 {
		tokens = appendNames(tokens, asName, n.Data)
	}
	for _, class := range classes[:min(len(classes), maxClasses)] {
		// These are styles, or the subject of a post, not its part in the page.
		isTopic := strings.HasPrefix(class, "tag-") || strings.HasPrefix(class, "category-")
		if strings.IndexByte(class, ':') < 0 && !isTopic {
			before := len(tokens)
			tokens = appendNames(tokens, asName, class)
			if len(tokens) > before+1 {
				tokens = append(tokens, asClass.join(tokens[len(tokens)-2]).join(tokens[len(tokens)-1]))
			}
		}
	}
	for i := range n.Attr {
		switch a := &n.Attr[i]; a.Key {
		case "class", "style":
		case "id", "role", "itemprop", "itemtype", "aria-label", "rel", "data-testid", "data-widget_type",
			"data-elementor-type", "data-component", "data-section-type":
			tokens = appendNames(tokens, asName, a.Val)
		case "href":
			tokens = appendNames(append(tokens, asLink.with(linkKind(a.Val))), asLink, a.Val[:min(len(a.Val), 48)])
		default:
			tokens = append(tokens, asAttribute.withText(a.Key))
		}
	}
	return tokens
}

func linkKind(href string) byte {
	if href == "" {
		return 0
	}
	return href[0]
}

// A wordSet holds words approximately.
type wordSet [64]uint64

func (s *wordSet) add(words []token) {
	for _, word := range words {
		s[word>>26] |= 1 << (word >> 20 & 63)
	}
}

func (s *wordSet) share(words []token) float32 {
	held := 0
	for _, word := range words {
		held += int(s[word>>26] >> (word >> 20 & 63) & 1)
	}
	return ratio(float32(held), float32(len(words)))
}

func ratio(part, whole float32) float32 {
	if whole <= 0 {
		return 0
	}
	return part / whole
}

// A wording is how a text is written, in any language.
type wording struct {
	words, capitals, numbers, commas, stops, prices float32
	hash                                            token
}

// readWording appends the first words of the text to tokens, all numbers as one word.
func readWording(text string, tokens []token, most int) (wording, []token) {
	w, limit := wording{hash: asPhrase}, len(tokens)+most
	for i := 0; i < len(text); {
		if !isWordByte(text[i]) || isWideMark(text[i:]) {
			i += w.readMark(text[i:])
			continue
		}
		start, word := i, asWord
		for end := i + wordLength(text[i:]); i < end; i++ {
			word = word.with(text[i] | 0x20)
		}
		w.hash = w.hash.join(word)
		switch first := text[start]; {
		case first-'A' < 26:
			w.capitals++
		case first-'0' < 10:
			w.numbers, word = w.numbers+1, asWord.with(byte(min(i-start, 5)))
		case first == 0xe0: // Indic and Thai scripts, which have few spaces
			w.words += float32((i - start) / 18)
		}
		w.words++
		if len(tokens) < limit {
			tokens = append(tokens, word)
		}
	}
	return w, tokens
}

// wordLength takes two characters as a word in the scripts that have no spaces.
func wordLength(text string) (length int) {
	const width = 3
	if isWide(text[0]) {
		if len(text) >= 2*width && isWide(text[width]) && !isWideMark(text[width:]) {
			return 2 * width
		}
		return min(width, len(text))
	}
	for length < len(text) && isWordByte(text[length]) && !isWide(text[length]) {
		length++
	}
	return length
}

// isWide knows the lead bytes of Chinese and Japanese.
func isWide(c byte) bool { return c >= 0xe3 && c <= 0xe9 }

func isWideMark(text string) bool {
	return text[0] == 0xe3 && (strings.HasPrefix(text, "。") || strings.HasPrefix(text, "、"))
}

// Lead byte 0xe2 begins punctuation and symbols.
func isWordByte(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c >= 0x80 && c != 0xe2 }

// readMark counts the punctuation that begins the text, and returns its length.
func (w *wording) readMark(text string) int {
	switch text[0] {
	case ',', ';':
		w.commas++
	case '.', '?', '!':
		if len(text) == 1 || text[1] <= ' ' {
			w.stops++
		}
	case '$':
		w.prices++
	case 0xe3:
		w.stops++
		return 3
	case 0xe2:
		if strings.HasPrefix(text, "\xe2\x82") {
			w.prices++
		}
		return 3
	}
	return 1
}
