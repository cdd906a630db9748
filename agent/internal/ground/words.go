package ground

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/wording"
)

type word struct {
	goal.Word
	said   string        // with its slots filled
	plain  string        // the same in lower case, and "" for a quotation
	own    wording.Terms // its terms
	terms  wording.Terms // those, and the phrases that it is part of
	vector []float32
	// glosses are what applications usually call the phrase that it is part of.
	glosses wording.Terms
}

var twoFigures = pattern.Lazy(`^([$€£]?\d{1,4})[-–]([$€£]?[1-9]\d{0,3}[%€]?)$`)

func (r *Request) add(given goal.Word) {
	if text, hasColon := strings.CutSuffix(given.Text, ":"); hasColon && !given.Quoted {
		given.Text, given.Stop = text, ":"
	}
	if ends := twoFigures().FindStringSubmatch(given.Text); ends != nil && !given.Quoted && !given.Aside {
		r.add(goal.Word{Text: ends[1]})
		r.add(goal.Word{Text: "to"})
		given.Text = ends[2]
	}
	w := word{Word: given, said: goal.Expand(given.Text, r.Values)}
	if !w.Quoted {
		w.said = strings.TrimSuffix(strings.TrimSuffix(strings.Trim(w.said, "()"), "'s"), "’s")
		w.plain = strings.ToLower(strings.ReplaceAll(w.said, "’", "'"))
	}
	w.own = termsOf(w.said)
	w.terms = slices.Clone(w.own)
	if len(w.own) == 1 {
		w.vector = vectorOf(w.own[0].Word)
	}
	if w.Tag != nil && w.chance(goal.Sort, goal.Field, goal.On, goal.Off, goal.Qualifier) > 0.5 {
		w.glosses = glossesOf(w.Tag.Phrase)
	}
	r.words = append(r.words, w)
}

// readPhrases gives each word of a phrase such as "time zone" the meaning of the whole.
func (r *Request) readPhrases() {
	for from := range r.words {
		for to := from + 2; to <= min(from+3, len(r.words)) && r.words[to-2].Stop == ""; to++ {
			text := r.said(from, to)
			if terms := wording.Read(text); len(terms) == 1 && terms[0].Word == wording.Squeeze(text) {
				for i := from; i < to; i++ {
					r.words[i].terms = append(r.words[i].terms, terms[0])
				}
			}
		}
	}
}

func (r *Request) weighWords() {
	for i, w := range r.words {
		switch bit := Set(1) << i; {
		case r.is(i-1, " of ") && r.is(i-2, " out ") && r.names.has(i-3): // the top of a scale
		case r.isUnit(i):
			r.telling |= bit
		case w.Quoted || r.isName(i) || strings.ContainsAny(w.said, "0123456789@_") || isAddress(w.said) ||
			r.counts(i):
			r.names |= bit
		case r.verbs.has(i) && isDeed(w.terms), wording.Ordinal(w.plain) != 0 && len(w.terms) == 1 && !r.endsOrder(i):
			r.firm |= bit
		case !isChatter(w.plain) && len(w.own) > 0 && !r.verbs.has(i) && !r.endsOrder(i):
			r.telling |= bit
		case r.Views && !r.verbs.has(i) && r.narrows(i):
			r.telling |= bit
		case r.Makes && r.is(i, " page entry record list ") && r.is(i-1, " a an new "): // what is to be made
			r.telling |= bit
		}
	}
	r.firm = (r.firm | r.names) &^ r.aside
	r.telling |= r.firm
	articles := r.names & r.among(" the a an ") // part of a name that is typed, and of none that is sought
	r.firm, r.telling = r.firm&^articles, r.telling&^articles
	if r.Views && r.among(" that it those there ")&^r.aside != 0 { // what was left out says which one is meant
		r.remarks, r.telling = r.remarks|r.aside, r.telling|r.names
	} else {
		r.telling &^= r.aside
	}
}

func isAddress(text string) bool {
	return strings.HasPrefix(text, "/") || strings.Contains(text, "://") || strings.HasPrefix(text, "www.")
}

// endsOrder knows the last word of "cheapest first".
func (r *Request) endsOrder(i int) bool {
	return r.is(i, " first ") && i > 0 && (i+1 == len(r.words) || r.words[i].Stop != "")
}

// isUnit knows the short word in capitals after a figure, as in "32 GB".
func (r *Request) isUnit(i int) bool {
	const longest = 3
	said := r.words[i].said
	return i > 0 && wording.IsNumeral(r.words[i-1].said) && r.words[i-1].Stop == "" && len(said) <= longest &&
		len(said) > 1 && said == strings.ToUpper(said) && !r.is(i, dayWords) && !strings.ContainsAny(said, "0123456789")
}

// narrows knows the small words that say which of a site's lists is wanted, as in "my open tickets".
func (r *Request) narrows(i int) bool {
	if r.is(i, " my our me mine i ") { // "my settings" are the only ones that there are
		return r.is(i-1, " to by ") && r.telling.has(i-2) ||
			r.is(i, " my ") && slices.ContainsFunc(r.words[i:], isListed)
	}
	return r.is(i, " open new changed updated help start details info ") && !r.is(i+1, " it the up ") && i > 0
}

func isListed(w word) bool {
	return strings.HasSuffix(w.plain, "s") && w.terms.Mean("issue", "task", "article", "comment", "project")
}

// isName reports whether a word has a capital for its own sake.
func (r *Request) isName(i int) bool {
	w := r.words[i]
	switch {
	case !r.isCapital(i) || r.verbs.has(i) || strings.HasPrefix(w.plain+"'", "i'"):
		return false
	case i == 0 || strings.ContainsAny(r.words[i-1].Stop, ".!?;"):
		return !isChatter(w.plain) && r.startsName(i)
	}
	isInitials := len(w.said) > 1 && w.said == strings.ToUpper(w.said)
	return !isChatter(w.plain) || r.names.has(i-1) || r.isCapital(i+1) || len(w.plain) > len("the") || isInitials
}

func (r *Request) isCapital(i int) bool {
	if i >= len(r.words) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(r.words[i].said)
	return unicode.IsUpper(first)
}

// startsName tells "Tom Becker wants" and "Ravi paid" from a sentence that opens with an ordinary word.
func (r *Request) startsName(i int) bool {
	if i+1 == len(r.words) || r.words[i].Stop != "" || len(r.words[i].own.Strange()) == 0 {
		return false
	}
	return r.words[i].said != r.words[i].Text || r.isCapital(i+1) && !r.is(i+1, " i ") && r.isSubject(i+1) ||
		r.is(i+1, finite)
}

// isSubject reports whether a word owns what follows it, or is followed by a verb.
func (r *Request) isSubject(i int) bool {
	return r.is(i+1, finite) || r.words[i].owns()
}

func (w word) owns() bool {
	return !w.Quoted && (strings.HasSuffix(w.Text, "'s") || strings.HasSuffix(w.Text, "’s"))
}

const finite = " is has was paid doesn't wasn't isn't hasn't wants needs just will should no "

// counts reports whether a word is a number that is spelled out. "One" is, where a thing follows it.
func (r *Request) counts(i int) bool {
	if r.words[i].plain != "one" {
		return isCount(r.words[i].plain)
	}
	return r.words[i].Stop == "" && i+1 < len(r.words) && !r.is(i-1, " this that the which ") &&
		!isChatter(r.words[i+1].plain)
}

// isDeed knows the verbs that only a control of that meaning carries out, as none is needed to set or to add.
func isDeed(terms wording.Terms) bool {
	return terms.Senses().Meets(wording.Verbs()) && !terms.Mean("create", "edit", "view", "save", "send", "filter",
		"sort", "search", "move", "assign", "mark", "enable", "disable", "book", "buy", "sign up", "run", "next")
}

func isCount(plain string) bool {
	return plain != "one" && plain != "" && len(wording.Numbers(plain)) == 1
}

// unknownVerbs returns the first word of each clause that opens with no verb that the parser knows.
func (r *Request) unknownVerbs() (words Set) {
	for _, clause := range r.clauses {
		if clause&r.verbs == 0 {
			words |= 1 << clause.first() & r.telling &^ r.names
		}
	}
	return words
}

// unusual returns the names, and the words that are no usual ones of applications.
func (r *Request) unusual() Set {
	return r.names | recalled(r.listed, "unusual", func(string) Set {
		return r.where(func(w word) bool { return len(w.terms.Strange()) == len(w.terms) && !isChatter(w.plain) })
	})
}

// secrets returns the slots whose values are not known here.
func (r *Request) secrets() Set {
	return r.where(func(w word) bool { return len(goal.Slots(w.said)) > 0 })
}

// deleting returns the verbs that ask for something to be deleted.
func (r *Request) deleting() Set {
	return (r.verbs | r.deeds) & r.where(func(w word) bool { return w.terms.Mean("delete") })
}

// where returns the words that pass a test.
func (r *Request) where(test func(word) bool) (words Set) {
	for i, w := range r.words {
		if test(w) {
			words |= 1 << i
		}
	}
	return words
}

// among returns the words that are in a list.
func (r *Request) among(list string) Set {
	return recalled(r.listed, list, func(list string) Set {
		return r.where(func(w word) bool { return w.plain != "" && wording.Among(list, w.plain) })
	})
}

// is reports whether there is a word at a place, and it is in a list.
func (r *Request) is(i int, list string) bool {
	return i >= 0 && i < len(r.words) && r.words[i].plain != "" && wording.Among(list, r.words[i].plain)
}

func (r *Request) said(from, to int) string {
	return r.join(from, to, func(w word) string { return w.said })
}

// text returns words as the goal has them, with their slots.
func (r *Request) text(from, to int) string {
	return r.join(from, to, func(w word) string { return w.Text })
}

func (r *Request) join(from, to int, form func(word) string) string {
	var out strings.Builder
	for i, w := range r.words[from:to] {
		out.WriteString(form(w))
		if from+i+1 < to {
			out.WriteString(w.Stop + " ")
		}
	}
	return out.String()
}

// Text returns some of the words, as the user gave them.
func (r *Request) Text(words Set) string {
	var parts []string
	for i := range words.all() {
		parts = append(parts, r.words[i].Text)
	}
	return strings.Join(parts, " ")
}

// chatter holds the words with which people wrap a request, and that name nothing on a page.
const chatter = " i'm i've i'd i'll we're we've we'd we'll it's that's they're he's she's there's what's let's " +
	"you're don't doesn't didn't isn't wasn't aren't won't can't haven't hasn't no not nothing never him those " +
	"mine ours want wants wanted like love prefer wish hope see show showing look looking find take bring pull " +
	"put keep let give going gone went came coming been being getting gets taking thing things something anything " +
	"everything ones other others else still actually really only just now already again too instead anymore more " +
	"longer less most least very so but then than here over down back onto into off away please pls thanks thank " +
	"sorry hi hello kindly set change changed update updated fix switch turn make making new add list page screen " +
	"place area called named titled saying reading containing between until till within around before after " +
	"during about by via because since while though yet ever each both either own same right well bit way lot " +
	"able should needs help try stop start drop leave everyone everybody anyone someone record entry details info " +
	"choose select pick filter sort open view display goes know think ignore skip rather whatever better = - – — " +
	"& where when why mention mentions mentioning somewhere anywhere "

func isChatter(plain string) bool {
	isThing := wording.Among(" category product post article story site ", plain)
	return lang.IsGrammar(plain) || wording.IsFiller(plain) && !isThing || wording.Among(chatter, plain)
}
