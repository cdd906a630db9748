package goal

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/wording"
)

// A remark says why, and asks for nothing: "this page is out of date" in "this page is out of date, delete it".

const finite = `(?:is|are|was|were|has|have|had|will|should|must|does|did|can|needs?|looks|seems|keeps|left|going)` +
	`(?:n't|'t)?`

var (
	remarkPattern = regexp.MustCompile(`(?i)^(?:(?:i|we|it|he|she|they|this|that|there|nobody|someone|everyone)\b|` +
		`(?:\S+ ){1,6}` + finite + ` |(?:our|my) (?:\S+ ){1,3}\w+ed$)`)
	wishPattern  = regexp.MustCompile(`(?i)^(?:i|we)(?:'d| would)? (?:like|want|need|prefer) `)
	thingPattern = regexp.MustCompile(`(?i)(?:^| )((?:the|my) .+?|` + mask + `\d+|(?:issue|ticket|order) #?\d+)` +
		`(?: (?:` + finite + `|any ?more|no longer|now|still|again)\b.*)?$`)
	subjectPattern = regexp.MustCompile(`^(\S+(?: \p{Lu}\S+)*) ` + finite + ` `)
	listPattern    = regexp.MustCompile(` (\p{Lu}\S+(?:(?:,| and|, and) \p{Lu}\S+)*)$`)
)

func isRemark(p phrase) bool {
	isCondition := p[0].is("if", "when", "unless", "once", "only")
	isCondition = isCondition || p.index("if", "unless") >= 0
	return !startsWithVerb(p) && !isPlace(p) && !isCondition && remarkPattern.MatchString(p.masked()) &&
		!wishPattern.MatchString(p.masked())
}

// isQuestion tells "who wrote this?" from "could you open it?".
func isQuestion(p phrase) bool {
	return strings.Contains(p[len(p)-1].stop, "?") &&
		p[0].is(strings.Fields("who what what's which where when how why is are do does did has")...)
}

// tells knows the statements that [isRemark] does not: "Lena placed two orders", "I want to try it", "not now".
func tells(p phrase) bool {
	isPast := len(p) > 1 && p[0].isCapitalised() && strings.HasSuffix(p[1].text, "ed") && p[len(p)-1].stop == "."
	return isPast || isQuestion(p) || p[0].is("i", "i'm", "i'd", "we", "we're", "we'll", "not")
}

func isPlace(p phrase) bool { return p[0].is("in", "on", "from", "under", "using", "for") }

// clausesOf returns those of a goal as plain commands. A remark is left out, and gives the next its subject.
func clausesOf(text string) (clauses []phrase) {
	for _, said := range splitClauses(restate(tokenize(text), ofGoal)) {
		plain := splitClauses(restate(said, ofClause))
		if len(plain) > 0 {
			plain[0] = slices.Clone(plain[0])
			plain[0][0].asks, plain[0][0].tells, plain[0][0].follows = isQuestion(said), tells(said), said[0].follows
		}
		clauses = append(clauses, plain...)
	}
	for i := len(clauses) - 1; i >= 0 && len(clauses) > 1; i-- {
		isLast := i+1 == len(clauses)
		switch remark := clauses[i]; {
		case isLast && isRemark(remark) && !remark[0].is("the") && !holdsValue(remark, nil):
			clauses = clauses[:i]
		case !isLast && (isRemark(remark) || isRhetorical(remark, clauses[i+1])):
			if command := withSubject(clauses[i+1], remark); !holdsValue(remark, command) {
				clauses = slices.Replace(clauses, i, i+2, append(placeOf(remark, command), command)...)
			}
		}
	}
	return clauses
}

// isRhetorical knows a question that the page to be opened answers, as in "how is X going? Open its page".
func isRhetorical(question, next phrase) bool {
	return question[0].is("how", "what", "what's", "who", "where", "when", "which") &&
		next[0].is("open", "show") && next.index("its", "it") > 0
}

// holdsValue reports whether a remark has a quotation or a figure that a command lacks, and so cannot be left out.
func holdsValue(remark, command phrase) bool {
	return slices.ContainsFunc(remark, func(t token) bool {
		isUsed := slices.ContainsFunc(command, func(other token) bool { return other.text == t.text })
		isFigure := len(wording.Numbers(t.text)) > 0 && !t.is("one")
		return (t.quoted || isFigure || strings.Contains(t.text, "@")) && !isUsed
	})
}

// placeOf keeps a named thing that a remark is about and the command does not take up, as the command's place.
func placeOf(remark, command phrase) []phrase {
	thing := remark.find(thingPattern)
	isNew := func(t token) bool {
		return t.isCapitalised() && !t.is("the", "my") && command.index(strings.ToLower(t.text)) < 0
	}
	if !slices.ContainsFunc(thing, isNew) || command.index("my") >= 0 {
		return nil
	}
	return []phrase{slices.Concat(tokenize("for"), thing)}
}

// find returns the words of a pattern's first group, or nil.
func (p phrase) find(pattern *regexp.Regexp) phrase {
	if match := pattern.FindStringSubmatch(p.masked()); match != nil {
		return p.unmask(match[1])
	}
	return nil
}

// withSubject puts what a remark is about in the place of a command's pronoun.
func withSubject(command, remark phrase) phrase {
	subject, thing, list := remark.find(subjectPattern), remark.find(thingPattern), remark.find(listPattern)
	if len(subject) > 0 && subject[0].is("i", "we", "it", "this", "that", "there", "he", "she", "they", "how", "what") {
		subject = nil
	}
	if at := command.index("those", "these"); at > 0 && at+1 < len(command) && list != nil {
		return slices.Concat(command[:at], command[at+1:at+2], tokenize("="), list, command[at+2:])
	}
	if at := command.index("him", "her", "his", "their", "them"); at > 0 && subject != nil {
		return replacePronoun(command, at, subject)
	}
	if subject != nil {
		thing = subject
	}
	if at := command.index("it", "its", "them"); at > 0 && thing != nil && !remark[0].is("this", "it", "it's", "that") {
		return replacePronoun(command, at, thing)
	}
	return command
}

func replacePronoun(command phrase, at int, subject phrase) phrase {
	before, after := command[:at], command[at+1:]
	owns := len(after) > 0 && command[at].is("its", "his", "her", "their") && !after[0].is("to", "a", "an", "the", "as")
	switch {
	case !owns:
		return slices.Concat(before, subject, after)
	case after[0].is("page"):
		return slices.Concat(before, subject, after[1:])
	}
	end := after.index("to", "with", "as")
	if end < 0 {
		end = len(after)
	}
	return slices.Concat(before, tokenize("the"), after[:end], tokenize("of"), subject, after[end:])
}

// opensSaying reports whether words that follow a stop or a joining word are a request of their own.
func opensSaying(before, p phrase) bool {
	isPhrasal := p[0].is("turn", "take", "bump", "hand", "opt", "could", "can", "i'd")
	endsSentence := strings.ContainsAny(before[len(before)-1].stop, ".!?") && !before.hasProse()
	if !isPhrasal && !endsSentence && !isRemark(before) {
		return false
	}
	return !startsWithVerb(p) && startsWithVerb(restate(p, ofClause))
}

// addsRemark knows a reason after a command, as in "close it, it's a duplicate".
func addsRemark(before, p phrase) bool {
	last := before[len(before)-1]
	mayGoOn := !last.quoted && before.index("to", "called", "named", "with", "type", "enter", "write", "for") >= 0
	return last.stop != "" && startsWithVerb(before) && !mayGoOn && !before.hasProse() && !holdsValue(p, nil) &&
		p[0].is("i", "i'm", "i've", "we", "we're", "we've", "it", "it's", "they", "they're", "he", "she", "nobody")
}

func (p phrase) hasProse() bool {
	for at := 1; at < len(p); at++ {
		if p.startsProse(at) {
			return true
		}
	}
	return false
}
