package goal

import (
	_ "embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dowse/dowse/internal/wording"
)

//go:embed sayings.txt
var sayingsText string

// An idiom is an everyday way to ask, with the plain command that it means.
type idiom struct {
	pattern *regexp.Regexp
	command string
}

// The sections of the sayings: for a whole goal, and for one clause.
const (
	ofGoal   = "[goal]"
	ofClause = "[clause]"
)

// mask stands, with a number, for a word that is a value, so that no saying can reach into it.
const mask = "¤"

var sayings = sync.OnceValue(func() map[string][]idiom {
	all, section := map[string][]idiom{}, ""
	group := regexp.MustCompile(`\$(\d)`)
	for line := range strings.SplitSeq(sayingsText, "\n") {
		pattern, command, isSaying := strings.Cut(line, " => ")
		switch {
		case line == ofGoal || line == ofClause:
			section = line
		case isSaying && line[0] != '#':
			all[section] = append(all[section], idiom{compile(pattern), group.ReplaceAllString(command, "$${$1}")})
		}
	}
	return all
})

// compile reads a pattern in the notation that sayings.txt explains.
func compile(pattern string) *regexp.Regexp {
	notation := strings.NewReplacer("(?:", "(?:", "(", "(?:", "<", "(", ">", ")", ".*", ".*", "*", "(.+?)", `\S`, `\S`,
		"Q", "("+mask+`\d+)`, "N", `\b(\d+(?:\.\d)?|one|two|three|four|five|six|seven|eight|nine|ten)`)
	return regexp.MustCompile("(?i)^(?:" + notation.Replace(pattern) + ")$")
}

// restate puts words as a plain command, if they are one of a section's sayings.
func restate(p phrase, section string) phrase {
	const mostWords, mostRounds = 80, 6
	if len(p) == 0 || len(p) > mostWords {
		return p
	}
	before := p.masked()
	text := before
	for range mostRounds {
		at := slices.IndexFunc(sayings()[section], func(s idiom) bool { return s.pattern.MatchString(text) })
		if at < 0 {
			break
		}
		text = sayings()[section][at].apply(text)
	}
	if text == before {
		return p
	}
	return p.unmask(text)
}

// apply gives the command, with a count that is spelled out in figures.
func (s idiom) apply(text string) string {
	command := s.command
	for i, words := range s.pattern.FindStringSubmatch(text) {
		if numbers := wording.Numbers(words); len(numbers) == 1 && !strings.ContainsAny(words, "0123456789") &&
			strings.Contains(s.pattern.String(), "|one|") {
			command = strings.ReplaceAll(command, "${"+strconv.Itoa(i)+"}", strconv.Itoa(int(numbers[0])))
		}
	}
	return s.pattern.ReplaceAllString(text, command)
}

// masked returns the words with a mask for each quotation, and for all of a text that has no quotation marks.
func (p phrase) masked() string {
	words, inProse := slices.Clone(p), false
	for i, t := range p {
		if t.quoted || inProse || strings.Contains(t.text, mask) {
			words[i].text = mask + strconv.Itoa(i)
		} else {
			words[i].text = strings.ReplaceAll(t.text, "’", "'")
		}
		inProse = inProse || p.startsProse(i+1)
	}
	return words.String()
}

// startsProse reports whether a word is the first of a value that no quotation marks enclose.
func (p phrase) startsProse(at int) bool {
	if at >= len(p) || p[at].quoted || p[at-1].stop != "" || p[at].is("of", "to", "on", "in", "with", "for") {
		return false
	}
	isBroughtIn := p[:at].index("with") >= 0 && p[at-1].is("text", "comment", "message", "description", "title")
	return isBroughtIn || p[at-1].is("saying", "says", "containing", "titled") || at == 1 && p[0].is("type", "search")
}

// unmask reads a text in which masks stand for words of the phrase.
func (p phrase) unmask(text string) phrase {
	words := tokenize(text)
	for i, t := range words {
		number, isMask := strings.CutPrefix(t.text, mask)
		if at, err := strconv.Atoi(number); isMask && err == nil && at >= 0 && at < len(p) {
			words[i].text, words[i].quoted = p[at].text, p[at].quoted
		}
	}
	return words
}
