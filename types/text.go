package types

import (
	"strings"
	"unicode"
)

func parseText(s string) (Value, error) {
	s = tidy(s)
	if s == "" {
		return Value{}, ErrInvalid
	}
	return Value{Kind: Text, Text: s}, nil
}

// tidy collapses white space and drops invisible characters. Joiners stay between other characters, where they are
// part of the spelling of Persian and Indic words and of emoji.
func tidy(s string) string {
	s = s[:skipSpaceBack(s, len(s))]
	s = s[skipSpace(s, 0):]
	if !strings.Contains(s, "  ") && !strings.ContainsFunc(s, func(r rune) bool { return r != ' ' && isSpace(r) }) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	var last rune
	for _, r := range s {
		if unicode.IsSpace(r) {
			r = ' '
		}
		isJoiner := (r == '\u200c' || r == '\u200d') && last >= 0x600
		if isInvisible(r) && !isJoiner || r == ' ' && last == ' ' {
			continue
		}
		b.WriteRune(r)
		last = r
	}
	return b.String()
}

// bylineTable holds phrases that can only introduce a name; shortBylineTable holds those that also begin titles.
const (
	bylineTable = "written by|posted by|published by|reviewed by|edited by|created by|submitted by|reported by|" +
		"authored by|words by|story by|article by|recipe by|geschrieben von|verfasst von|écrit par|publié par|" +
		"rédigé par|escrito por|publicado por|scritto da|pubblicato da|a cura di|geschreven door|skrevet av|" +
		"skrevet af|skriven av|ditulis oleh|napisane przez|by:|author:|authors:|autor:|autora:|autorin:|auteur:|" +
		"auteur :|autore:|автор:|yazar:|szerző:|penulis:|tác giả:|kirjoittaja:|نویسنده:|بقلم|מאת|作者:|著者:|文:|작성자:"
	shortBylineTable = "by|von|par|por|door|oleh"
	// titleWordTable holds words that make "By ..." a title or an idiom.
	titleWordTable = "the|a|an|any|all|my|your|his|her|our|their|its|this|that|no|way|of|to|in|and by|night|day|" +
		"chance|design|default|request|hand|far|now|then|der|die|das|dem|einem|einer|bis|nach|zu|le|les|un|une|el|" +
		"los|las|una|qué|que|favor"
)

var (
	bylineWords = lazyLexicon(func(l *lexicon[bool]) {
		l.add(bylineTable, true)
		l.add(shortBylineTable, false)
	})
	titleWords = wordSet(titleWordTable)
)

// TrimLabel drops what introduces a value: the "By" of "By Ada Lovelace", or the colon of ": Hachette".
// A short word such as "By" goes only before what looks like a name, so "By the Sea" stays whole.
func TrimLabel(text string) string {
	text = tidy(text)
	i := skipOne(text, 0, ":：|•·–—-")
	opensWithColon := oneOf(runeAt(text, 0), ":：")
	if i > 0 && (runeAt(text, i) == ' ' || opensWithColon && isCodeRune(runeAt(text, i))) {
		text = text[skipSpace(text, i):]
	}
	isSure, end, ok := bylineWords().match(text, 0)
	rest := text[skipSpace(text, skipOne(text, end, ":")):]
	// The Dutch "Door" begins many English product names.
	if !ok || rest == "" || strings.HasPrefix(text, "Door ") ||
		!isSure && (runeAt(text, end) != ' ' || !looksLikeName(rest, text[0] >= 'a')) {
		return text
	}
	return rest
}

// looksLikeName accepts a short run of words that starts with a capital, or after a small "by" a user name too.
func looksLikeName(s string, mayBeHandle bool) bool {
	const mostWords = 12
	words := strings.Count(s, " ") + 1
	if words > mostWords || strings.ContainsAny(s, "?!") {
		return false
	}
	for i := 0; i < len(s); i = nextToken(s, i) {
		end := titleWords().skip(s, i)
		isTitleWord := end > i+1 && (i == 0 || s[i] >= 'a') && runeAt(s, end) != '-'
		if isTitleWord || i == 0 && strings.HasPrefix(s, "A ") {
			return false
		}
	}
	first := runeAt(s, 0)
	isHandle := words == 1 && (mayBeHandle || strings.ContainsAny(s, "_0123456789") || s == "admin")
	return isLetter(first) && (!unicode.IsLower(first) || isHandle)
}
