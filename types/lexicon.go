package types

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// lexicon is a trie of phrases. It ignores case, takes hyphens and underscores for spaces, and matches whole words
// wherever the script has spaces. In a phrase, "*" stands for any ending of the word.
type lexicon[T any] struct {
	nodes    []trieNode // node 0 means none
	meanings []T
	ascii    [utf8.RuneSelf]int32 // first letters
	other    map[rune]int32
}

type trieNode struct {
	letter                 rune
	child, sibling, ending int32
	meaning                int32 // index in meanings, plus 1
}

// lazyLexicon builds a lexicon on first use, so that a process pays only for the types that it reads.
func lazyLexicon[T any](fill func(*lexicon[T])) func() *lexicon[T] {
	return sync.OnceValue(func() *lexicon[T] {
		l := &lexicon[T]{nodes: make([]trieNode, 1, 256), other: map[rune]int32{}}
		fill(l)
		return l
	})
}

// wordSet is a lexicon whose phrases all mean the same.
func wordSet(phrases string) func() *lexicon[struct{}] {
	return lazyLexicon(func(l *lexicon[struct{}]) { l.add(phrases, struct{}{}) })
}

// add gives a meaning to phrases separated by "|". A phrase keeps the first meaning that it is given.
func (l *lexicon[T]) add(phrases string, meaning T) {
	l.meanings = append(l.meanings, meaning)
	for phrase := range strings.SplitSeq(phrases, "|") {
		var node int32
		for _, r := range phrase {
			node = l.grow(node, fold(r))
		}
		if node != 0 && l.nodes[node].meaning == 0 {
			l.nodes[node].meaning = int32(len(l.meanings))
		}
	}
}

func (l *lexicon[T]) grow(parent int32, r rune) int32 {
	node := l.step(parent, r)
	if r == '*' {
		node = l.nodes[parent].ending
	}
	if node != 0 {
		return node
	}
	node = int32(len(l.nodes))
	l.nodes = append(l.nodes, trieNode{letter: r})
	switch {
	case r == '*':
		l.nodes[parent].ending = node
	case parent != 0:
		l.nodes[node].sibling, l.nodes[parent].child = l.nodes[parent].child, node
	case r < utf8.RuneSelf:
		l.ascii[r] = node
	default:
		l.other[r] = node
	}
	return node
}

func (l *lexicon[T]) step(node int32, r rune) int32 {
	if node == 0 {
		if r < utf8.RuneSelf {
			return l.ascii[r]
		}
		return l.other[r]
	}
	node = l.nodes[node].child
	for node != 0 && l.nodes[node].letter != r {
		node = l.nodes[node].sibling
	}
	return node
}

// match finds the longest phrase that starts at s[i].
func (l *lexicon[T]) match(s string, i int) (meaning T, end int, ok bool) {
	found, end := l.walk(0, s, i)
	if found == 0 {
		return meaning, i, false
	}
	return l.meanings[found-1], end, true
}

func (l *lexicon[T]) walk(node int32, s string, i int) (found int32, end int) {
	for {
		n := &l.nodes[node]
		if n.meaning != 0 && i >= end && !insideWord(s, i) {
			found, end = n.meaning, i
		}
		if n.ending != 0 {
			if f, e := l.walk(n.ending, s, skipWhile(s, i, isWordLetter)); f != 0 && e > end {
				found, end = f, e
			}
		}
		r, next := at(s, i)
		r = fold(r)
		node = l.step(node, r)
		if node == 0 {
			return found, end
		}
		i = next
		if r == ' ' {
			i = skipSpace(s, i)
		}
	}
}

// skip returns the offset after the phrase at s[i], or i if there is none.
func (l *lexicon[T]) skip(s string, i int) int {
	_, end, _ := l.match(s, i)
	return end
}

// matchBack finds the longest phrase that ends at s[end] and starts at floor or later.
func (l *lexicon[T]) matchBack(s string, floor, end int) (meaning T, start int, ok bool) {
	for start = max(floor, 0); start < end; start++ {
		if start > 0 && s[start]-'a' < 26 && (s[start-1]|0x20)-'a' < 26 { // the usual case of insideWord, sooner
			continue
		}
		c := s[start]
		if c < utf8.RuneSelf && l.ascii[fold(rune(c))] == 0 || !utf8.RuneStart(c) || insideWord(s, start) {
			continue
		}
		if meaning, e, ok := l.match(s, start); ok && e == end {
			return meaning, start, true
		}
	}
	return meaning, end, false
}

func insideWord(s string, i int) bool {
	a, b := runeBefore(s, i), runeAt(s, i)
	return isWordLetter(a) && isWordLetter(b) || isDigit(a) && isDigit(b)
}
