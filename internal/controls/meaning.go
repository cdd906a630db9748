package controls

import (
	_ "embed"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
)

// A Meaning is a set of things that a label can say.
type Meaning uint32

// The meanings, in the order of the lines of meanings.txt. Next also has the lexicon's words for it.
const (
	Search Meaning = 1 << iota
	Filter
	SignIn
	SignOut
	Next
	Back
	More
	View
	Close
	Accept
	Decline
	Submit
	Confirm
	Destroy
	spends
	Cookies
	Trouble
	Success
	UserName
	passwordWord
	cardWord
	identityWord

	// Danger is every meaning that cannot be taken back.
	Danger = Destroy | spends | Submit
)

//go:embed meanings.txt
var meaningsText string

const longestPhrase = 5 // in words

type phraseBook struct {
	phrases  map[string]Meaning
	unspaced map[string]Meaning // of scripts without spaces, which are found inside words
}

var book = sync.OnceValue(func() phraseBook {
	b, meaning := phraseBook{map[string]Meaning{}, map[string]Meaning{}}, Meaning(1)
	for line := range strings.Lines(meaningsText) {
		_, phrases, _ := strings.Cut(line, ":")
		for phrase := range strings.SplitSeq(phrases, ",") {
			b.add(phrase, meaning)
		}
		meaning <<= 1
	}
	for _, phrase := range lang.Wordings("next") {
		// A button that says "Following" ends a subscription.
		if phrase != "following" {
			b.add(phrase, Next)
		}
	}
	return b
})

func (b phraseBook) add(phrase string, meaning Meaning) {
	key := phraseKey(phrase)
	b.phrases[key] |= meaning
	if first, _ := utf8.DecodeRuneInString(key); first >= 0x3040 {
		b.unspaced[key] |= meaning
	}
}

// phraseKey keeps a text that is only symbols, such as "×".
func phraseKey(text string) string {
	if split := lang.Split(text); len(split) > 0 {
		return strings.Join(split, " ")
	}
	return strings.TrimSpace(text)
}

// Means returns what a whole label says. A few meanings may be followed by
// their object, as in "Search the docs", if nothing in it is dangerous.
func Means(label string) Meaning {
	if meaning := book().phrases[phraseKey(label)]; meaning != 0 || Mentions(label)&Danger != 0 {
		return meaning
	}
	return opening(label) & (Search | Filter | SignIn | View | More | Close | Accept | Decline)
}

// opening returns the meaning of the longest phrase that a text starts with.
func opening(text string) Meaning {
	split := lang.Split(text)
	for n := min(len(split), longestPhrase); n > 0; n-- {
		if meaning := book().phrases[strings.Join(split[:n], " ")]; meaning != 0 {
			return meaning
		}
	}
	return 0
}

// Mentions returns the meanings of all phrases anywhere in a text.
func Mentions(text string) (meaning Meaning) {
	b, split := book(), lang.Split(text)
	for i, word := range split {
		for n := 1; n <= longestPhrase && i+n <= len(split); n++ {
			meaning |= b.phrases[strings.Join(split[i:i+n], " ")]
		}
		if first, _ := utf8.DecodeRuneInString(word); first < 0x3040 {
			continue
		}
		for phrase, found := range b.unspaced {
			if strings.Contains(word, phrase) {
				meaning |= found
			}
		}
	}
	return meaning
}
