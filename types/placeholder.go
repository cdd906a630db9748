package types

import "strings"

var nothingWords = wordSet("no|none|nobody|nothing|not set|not specified|not available|not yet|n/a|unassigned|" +
	"unknown|empty|tba|tbd|kein*|niemand|unbekannt|aucun*|ningun*|ningún|sin|nenhum*|sem|nessun*|geen|brak|inga|" +
	"ingen|нет|немає|なし|暂无|没有|없음")

// IsPlaceholder reports whether a text looks like what a page shows in place of
// a value, as "No labels" does. A name may look so too.
func IsPlaceholder(text string) bool {
	const mostWords = 3
	_, end, found := nothingWords().match(text, 0)
	return found && strings.Count(text, " ") < mostWords && !strings.ContainsAny(text[end:], "0123456789")
}
