package diff

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/pattern"
)

const (
	// limitPattern makes a term of the age that follows: "bought up to 2 years ago" does not grow by itself.
	limitPattern = `(up to|at least|at most|until|(more|less|fewer|earlier|later|longer) than) ` +
		`([2-9]|\d\d+) |(up to|at least|at most|until) (1|an?|one) `
	unitPattern = `(moments?|seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?|months?|mos?|years?|yrs?|[smhdwy])`
	dayPattern  = `today|yesterday|heute|(vor)?gestern|aujourd['’]hui|(avant-)?hier|hoy|(ante)?ayer|hoje|ontem`
	agePattern  = `\b(` + limitPattern + `)` + unitPattern + ` ago\b|` +
		`\b(just now|gerade eben|(moments|seconds) ago|last (night|week|month|year)|` + dayPattern + `)\b|` +
		`\b(about |over |almost |(less|more) than )?(\d+\+?|an?|one|a few) ?` + unitPattern + ` ago\b|` +
		`\b(vor|il y a|hace|há) (\d+|eine[mr]|une?|una|uma?) ` +
		`(se[ck]|segund|minut|stund|heure|hora|tag|jour|d[ií]a|woche|seman|semaine|monat|mois|mes|jahr|an|año)\pL*`
)

var (
	age   = pattern.Lazy(agePattern)
	limit = pattern.Lazy(`^(` + limitPattern + `)`)
	// stampedHour is the rest of "updated yesterday at 9:30". In "opens today at 9:30", the hour counts.
	stampedHour = pattern.Lazy(`\b((updated|posted|published|edited|modified|reviewed|checked|seen):? ago)` +
		`,? (at )?\d\d?[:.]\d\d( ?[ap]m\b)?`)
)

// ageHints spare most texts the slow pattern.
var ageHints = []string{
	" ago", "just now", "today", "yesterday", "last ", "vor ", "gerade eben", "heute", "gestern", "il y a ", "aujourd",
	"hier", "hace ", "hoy", "ayer", "há ", "hoje", "ontem",
}

// withoutAges puts one word in the place of each age in a text of lower case.
func withoutAges(text string) string {
	if !slices.ContainsFunc(ageHints, func(hint string) bool { return strings.Contains(text, hint) }) {
		return text
	}
	text = age().ReplaceAllStringFunc(text, func(found string) string {
		if limit().MatchString(found) {
			return found
		}
		return "ago"
	})
	return stampedHour().ReplaceAllString(text, "$1")
}
