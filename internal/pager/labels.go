package pager

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
)

const (
	singleArrows = ">›→▶►▸❯〉⟩＞⇒➔➜➡⟶"
	doubleArrows = "»≫》⏩"
)

// cluesOfLabel reads a link's text, title or alternative text.
func cluesOfLabel(label string) clue {
	const maxLabel = 60
	if label == "" || len(label) > maxLabel {
		return 0
	}
	words := strings.FieldsFunc(strings.ToLower(label), isNoLetter)
	if len(words) == 0 {
		return cluesOfArrows(label)
	}
	var count [lang.MoreWord + 1]int
	for _, word := range words {
		count[lang.RoleInLink(word)]++
	}
	onward := count[lang.NextWord] > 0
	opensWithNext := onward && len(words) > 1 && lang.RoleInLink(words[0]) == lang.NextWord
	switch {
	case count[lang.BackWord] > 0 && !onward && count[lang.OtherWord] == 0:
		return notOnward
	case count[lang.NextPageWord] > 0 || len(words) == 2 && lang.RoleInLink(words[0]+words[1]) == lang.NextPageWord:
		return byPhrase
	case opensWithNext && lang.RoleInLink(words[1]) == lang.PageWord && strings.ContainsAny(label, "0123456789"):
		return byPhrase // "next page: results 31 to 60"
	case opensWithNext && count[lang.OtherWord] > 0 && len(words) <= 3 && countsFirst(label):
		return byWord // "next 25 hotels"
	case onward && count[lang.OtherWord] > 0:
		return otherThing
	case onward && count[lang.PageWord] > 0:
		return byPhrase
	case onward:
		return byWord
	case isMore(words):
		return byMore
	}
	return 0
}

// countsFirst reports whether a label's second word is a number.
func countsFirst(label string) bool {
	_, rest, _ := strings.Cut(label, " ")
	return rest != "" && rest[0]-'0' < 10
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }

// isMore reports whether words ask for more of the same, as "load more products" does.
func isMore(words []string) bool {
	return len(words) <= 3 &&
		(lang.RoleInLink(words[0]) == lang.MoreWord ||
			len(words) > 1 && lang.RoleInLink(words[0]+"_"+words[1]) == lang.MoreWord)
}

func cluesOfArrows(label string) clue {
	label = strings.Trim(label, " []()-=\n")
	switch arrows := utf8.RuneCountInString(label); {
	case arrows == 0:
		return 0
	case strings.Contains(label, "|") && strings.ContainsAny(label, singleArrows+doubleArrows):
		return notOnward
	case strings.Trim(label, singleArrows+doubleArrows+" ") != "":
		return 0
	case arrows == 1 && strings.Contains(singleArrows, label):
		return byArrow
	}
	return byDouble
}
