package diff

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/pattern"
)

const (
	contextWords = 8
	// Changes with no more than bridgedWords between them read better as one.
	bridgedWords = 2
	mostRunes    = 600
)

// A Passage is some changed words with those around them.
type Passage struct {
	Field   string `json:"field"`
	Before  string `json:"before,omitempty"`
	Removed string `json:"removed,omitempty"`
	Added   string `json:"added,omitempty"`
	After   string `json:"after,omitempty"`
}

// String writes it like "returned within [30 → 14] days". Words that only came or went are "[+ …]" or "[- …]".
func (p Passage) String() string {
	change := p.Removed + " → " + p.Added
	if p.Removed == "" {
		change = "+ " + p.Added
	} else if p.Added == "" {
		change = "- " + p.Removed
	}
	return strings.TrimSpace(p.Before + " [" + change + "] " + p.After)
}

// A word has the space after it. In a script that has no spaces it is one character, and an age counts as one.
var word = pattern.Lazy(`(?:(?i:` + agePattern + `)\S*|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]\pM*|` +
	`[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+)\s*`)

// Passages returns where the text of a field has changed.
func Passages(field, before, after string) (passages []Passage) {
	words, edits := wordEdits(strings.Split(before, "\n"), strings.Split(after, "\n"))
	edits = bridge(words, edits)
	for i, e := range edits {
		// The context stops at the next change, whose words are no longer true.
		start, end := 0, len(words)
		if i > 0 {
			start = edits[i-1].To
		}
		if i+1 < len(edits) {
			end = edits[i+1].From
		}
		passages = append(passages, Passage{
			Field: field, Removed: phrase(words[e.From:e.To]), Added: phrase(e.New),
			Before: leadIn(words[start:e.From]), After: leadOut(words[e.To:end]),
		})
	}
	return passages
}

// wordEdits returns the words of some lines, and their edits. It compares lines first, so that a new one is told whole.
func wordEdits(before, after []string) (words []string, edits []Edit) {
	at := 0
	for _, lines := range Edits(before, after) {
		words = append(words, wordsOf(before[at:lines.From])...)
		old := wordsOf(before[lines.From:lines.To])
		for _, e := range Edits(old, wordsOf(lines.New)) {
			edits = append(edits, Edit{len(words) + e.From, len(words) + e.To, e.New})
		}
		words, at = append(words, old...), lines.To
	}
	return append(words, wordsOf(before[at:])...), edits
}

func wordsOf(lines []string) []string {
	return word().FindAllString(strings.Join(lines, "\n")+"\n", -1)
}

func bridge(words []string, edits []Edit) (bridged []Edit) {
	for _, e := range edits {
		last := len(bridged) - 1
		if last < 0 || e.From-bridged[last].To > bridgedWords || endsLine(words[max(bridged[last].To-1, 0):e.From]) {
			bridged = append(bridged, e)
			continue
		}
		bridged[last].New = slices.Concat(bridged[last].New, words[bridged[last].To:e.From], e.New)
		bridged[last].To = e.To
	}
	return bridged
}

func endsLine(words []string) bool { return strings.Contains(strings.Join(words, ""), "\n") }

// phrase puts words on one line, where a pilcrow stands for each break.
func phrase(words []string) string {
	text := strings.TrimFunc(strings.Join(words, ""), unicode.IsSpace)
	return clip.Line(strings.ReplaceAll(text, "\n", " ¶ "), mostRunes)
}

func leadIn(words []string) string {
	if len(words) <= contextWords {
		return phrase(words)
	}
	return "…" + phrase(words[len(words)-contextWords:])
}

func leadOut(words []string) string {
	if len(words) <= contextWords {
		return phrase(words)
	}
	return phrase(words[:contextWords]) + "…"
}

// RowPassages is [Passages] for lines that each stand alone, and whose order says nothing.
func RowPassages(field string, before, after []string) (passages []Passage) {
	gone, added := without(before, after), without(after, before)
	for _, line := range added {
		// A changed row begins as it did, with its name or its label.
		at := slices.IndexFunc(gone, func(old string) bool { return headOf(old) == headOf(line) })
		if at < 0 {
			passages = append(passages, Passage{Field: field, Added: phrase([]string{line})})
			continue
		}
		passages, gone = append(passages, Passages(field, gone[at], line)...), slices.Delete(gone, at, at+1)
	}
	for _, line := range gone {
		passages = append(passages, Passage{Field: field, Removed: phrase([]string{line})})
	}
	return passages
}

// without returns the lines that are left once each of the others has taken one that says the same.
func without(lines, others []string) []string {
	counts := map[string]int{}
	for _, other := range others {
		counts[Key(other)]++
	}
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool {
		counts[Key(line)]--
		return counts[Key(line)] >= 0
	})
}

func headOf(line string) string { return line[:strings.IndexAny(line+",", ",:")] }
