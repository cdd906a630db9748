package goal

import (
	"slices"
	"strings"
)

// A verb is a list of openings, and how the words after them are read.
type verb struct {
	openings string
	read     func(intent *Intent, rest phrase)
}

const (
	forbidding = "do not,don't,dont,never,without,stop"
	doing      = "submit,send,save,complete,add,delete,remove,buy,pay,order,place,book,create,register,sign up," +
		"subscribe,unsubscribe,confirm,continue,apply,post,publish,approve,cancel,check out,checkout,log out," +
		"sign out,logout,edit,update,download,close,dismiss,finish,reply,archive,mark,request,preview"
)

func verbs() []verb {
	return []verb{
		{"go back,navigate back,return to the previous page", as(Back)},
		{"open,go to,go into,navigate to,visit,follow,view,show,show me,expand,switch to,browse to,take me to," +
			"display,öffne,gehe zu,ouvre,ouvrir,abre,abrir", readOpen(Open)},
		{"click,click on,press,tap,tap on,hit,push,klicke,klicke auf,clique sur,haz clic en", readOpen(Press)},
		{"search,search for,look up,look for,suche,suche nach,cherche,recherche,busca,buscar", readSearch},
		{"sign in,log in,login,log on,sign into,log into,sign on", readWith(SignIn)},
		{"fill,fill in,fill out,fülle,remplis,rellena", readFill},
		{"type,enter,write,put,input,paste", readEntries("in", "into", "as", "for", "to", "under")},
		{"choose,select,pick,answer,wähle,choisis,elige", readEntries("in", "as", "for", "from", "under", "to")},
		{"upload,attach", readUpload},
		{"set,change", readSetting},
		{"sort,sort by,order by,filter,filter by", readOrdering},
		{"check,tick,enable,turn on,switch on,agree to", readTicks("yes")},
		{"uncheck,untick,disable,turn off,switch off,deselect", readTicks("no")},
		{"decline,reject,refuse,deny", readConsent(Decline)},
		{"accept,allow", readConsent(Accept)},
		{"hover,hover over,hover on,point at", as(Hover)},
		{"scroll,scroll to,scroll down to,jump to", as(Scroll)},
		{"list,collect,extract,scrape,get all,get the list,get the results,read the results", as(List)},
		{"find,find out,tell me,get,read,report,check whether,check if", as(Ask)},
		{"what,what's,which,who,when,where,how,why", readQuestion},
		{doing, nil},
		{forbidding, nil},
	}
}

// findVerb returns the verb with the longest opening.
func findVerb(p phrase) (found verb, rest phrase, ok bool) {
	rest = p
	for _, v := range verbs() {
		if after, opens := p.cutPrefix(v.openings); opens && len(after) < len(rest) {
			found, rest, ok = v, after, true
		}
	}
	return found, rest, ok
}

func startsWithVerb(p phrase) bool {
	_, _, ok := findVerb(p)
	return ok
}

// parseClause returns an intent with no kind for a clause that only forbids.
func parseClause(p phrase) Intent {
	var intent Intent
	if at := p.index("without", "before"); at > 0 && at+1 < len(p) && strings.HasSuffix(p[at+1].text, "ing") {
		p, intent.Forbids = p[:at], p[at+1:].String()
	}
	intent.Text = p.String()
	switch v, rest, _ := findVerb(p); {
	case v.openings == forbidding:
		intent.Forbids += " " + rest.String()
		return intent
	case v.read != nil:
		v.read(&intent, rest)
	}
	if intent.Kind == "" {
		readWith(Do)(&intent, p)
	}
	return intent
}

func as(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) { intent.Kind, intent.Target = kind, rest.String() }
}

func readOpen(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		intent.Kind, intent.Target = kind, rest.String()
		bare := rest.without("the", "key", "search")
		if kind == Press && len(bare) == 1 && bare[0].is("enter", "escape", "tab") {
			intent.Kind, intent.Target = Key, bare[0].text
		}
		if len(bare) < 2 || !bare[1].is(rowWords...) {
			return
		}
		if bare[2:].without("in", "on", "of", "list", "page", "results").String() != "" {
			return
		}

		intent.Ordinal = ordinals[strings.ToLower(bare[0].text)]
	}
}

func readSearch(intent *Intent, rest phrase) {
	text := strings.ToLower(intent.Text)
	if at := rest.index("for"); at >= 0 && !strings.HasPrefix(text, "search for") && strings.HasPrefix(text, "search") {
		rest = rest[at+1:]
	}
	for at := len(rest) - 2; at > 0; at-- {
		place := rest[len(rest)-1].is("site", "website", "docs", "documentation", "wiki", "shop",
			"store", "catalogue", "catalog", "box", "bar", "field")
		if place && rest[at].is("in", "on", "using", "with") && rest[at+1].is("the", "this") {
			rest = rest[:at]
			break
		}
	}
	intent.Kind, intent.Target = Search, rest.literal()
}

// readWith reads "... as NAME with FIELD VALUE and FIELD VALUE".
func readWith(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		intent.Kind = kind
		if at := rest.index("with", "using"); at >= 0 {
			intent.Entries = readPairs(rest[at+1:])
			if len(intent.Entries) > 0 || isVague(rest[at+1:]) {
				rest = rest[:at]
			}
		}
		if at := rest.index("as"); kind == SignIn && at >= 0 && at+1 < len(rest) {
			intent.Entries = append([]Entry{pair("username", rest[at+1:].literal())}, intent.Entries...)
		}
		intent.Target = rest.String()
	}
}

// isVague reports whether words only point at the task's values.
func isVague(p phrase) bool {
	return len(p) > 0 && p[len(p)-1].is("values", "details", "data", "credentials",
		"information", "info", "answers", "given", "provided", "account")
}

func readFill(intent *Intent, rest phrase) {
	at := rest.index("with")
	if at > 0 && at == len(rest)-2 && rest[:at].index("form") < 0 {
		intent.Kind, intent.Entries = Set, []Entry{pair(rest[:at].String(), rest[at+1].text)}
		return
	}
	if colon := slices.IndexFunc(rest, func(t token) bool { return t.is("form:") }); colon >= 0 {
		rest = slices.Concat(rest[:colon], phrase{{text: "form"}, {text: "with"}}, rest[colon+1:])
	}
	readWith(Fill)(intent, rest)
	if at > 0 && len(intent.Entries) == 1 && rest[:at].index("form") < 0 {
		intent.Entries[0] = append(intent.Entries[0], pair(rest[:at].String(), rest[at+1:].literal())...)
	}
}

// splitList parts a list at commas and "and", where what stands on both sides is whole.
func splitList(p phrase, whole func(phrase) bool) (parts []phrase) {
	start := 0
	for i := 1; i < len(p); i++ {
		next := i
		if p[i].is("and") {
			next++
		}
		if (next > i || p[i-1].stop != "") && i > start && whole(p[start:i]) && whole(p[next:]) {
			parts, start = append(parts, p[start:i]), next
		}
	}
	return append(parts, p[start:])
}

func isPair(p phrase) bool { return len(p) > 1 || len(p) == 1 && p[0].quoted }

func readPairs(p phrase) (entries []Entry) {
	if isVague(p) {
		return nil
	}
	for _, part := range splitList(p, isPair) {
		if entry := splits(part); len(entry) > 0 {
			entries = append(entries, entry)
		}
	}
	return entries
}

// splits returns each way to read words as a field's name followed by its value.
func splits(p phrase) (entry Entry) {
	p, _ = p.cutPrefix("the,my,a,an")
	if len(p) == 1 {
		return bare(p[0])
	}
	for at := 1; at < len(p); at++ {
		value, _ := p[at:].cutPrefix("is,of,=,set to")
		field := strings.TrimSuffix(p[:at].String(), ":")
		if len(value) == 1 && value[0].quoted || field != p[:at].String() {
			return pair(field, value.literal())
		}
		if len(value) > 0 && !value[0].is("and") {
			entry = append(entry, Reading{Field: field, Value: value.String(), Guess: true})
		}
	}
	return entry
}

// bare reads a value whose field is known by its slot or its shape.
func bare(t token) Entry {
	if slots := Slots(t.text); len(slots) == 1 {
		return pair(slots[0], t.text)
	}
	if strings.Contains(t.text, "@") {
		return pair("email", t.text)
	}
	return nil
}

// readEntries reads "VALUE in FIELD", and a value that stands alone or beside its field's name.
func readEntries(prepositions ...string) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		intent.Kind = Set
		if isVague(rest) {
			intent.Kind = Fill
			return
		}
		whole := func(p phrase) bool {
			standsAlone := len(p) > 0 && (p[0].quoted || p[0].is("the"))
			return p.index(prepositions...) > 0 || rest.index(prepositions...) < 0 && standsAlone
		}
		for _, part := range splitList(rest, whole) {
			var entry Entry
			for at := 1; at < len(part)-1; at++ {
				if part[at].is(prepositions...) {
					entry = append(entry, pair(part[at+1:].String(), part[:at].literal())...)
				}
			}
			marked := len(entry) > 0
			if !marked && len(part) > 0 {
				entry = splits(part)
			}
			if len(part) > 1 && !marked {
				value := part[:len(part)-1].without("the", "a", "my", "your").literal()
				entry = append(entry, Reading{Field: part[len(part)-1].text, Value: value, Guess: true, Noun: true})
			}
			entry = slices.DeleteFunc(entry, func(r Reading) bool { return r.Guess && r.Value == "" })
			vague := len(part) > 1 && part[0].is("my", "your", "a", "an", "some", "any", "the")
			guess := marked || vague && part.literal() == part.String()
			intent.Entries = append(intent.Entries, append(entry, Reading{Value: part.literal(), Guess: guess}))
		}
	}
}

func readUpload(intent *Intent, rest phrase) {
	rest, _ = rest.cutPrefix("the file,file")
	readEntries("in", "as", "for", "to", "into")(intent, rest)
	for i, entry := range intent.Entries {
		named := slices.DeleteFunc(slices.Clone(entry), func(r Reading) bool { return r.Field == "" })
		intent.Entries[i] = append(named, pair("file", entry[0].Value)...)
	}
}

func pair(field, value string) Entry { return Entry{{Field: field, Value: value}} }

func readSetting(intent *Intent, rest phrase) {
	for _, part := range splitList(rest, func(p phrase) bool { return p.index("to") > 0 }) {
		if at := part.index("to"); at > 0 && at+1 < len(part) {
			intent.Kind, intent.Entries = Set, append(intent.Entries, pair(part[:at].String(), part[at+1:].literal()))
		}
	}
}

func readOrdering(intent *Intent, rest phrase) {
	if at := rest.index("by"); at >= 0 {
		rest = rest[at+1:]
	}
	field := "sort"
	if strings.HasPrefix(strings.ToLower(intent.Text), "filter") {
		field = "filter"
	}
	entry := append(splits(rest), Reading{Field: field, Value: rest.literal()}, Reading{Value: rest.literal()})
	intent.Kind, intent.Entries = Set, []Entry{entry}
}

func readTicks(value string) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		intent.Kind = Set
		entry := pair(rest.String(), value)
		if value == "yes" {
			entry = append(entry, Reading{Value: rest.without("the").String(), Guess: true})
		}
		intent.Entries = []Entry{entry}
	}
}

func readConsent(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		switch {
		case rest.index("cookie", "cookies", "banner", "tracking") >= 0:
			intent.Kind = kind
		case kind == Accept && rest.index("terms", "conditions", "policy", "agreement") >= 0:
			readTicks("yes")(intent, rest)
		}
	}
}

func readQuestion(intent *Intent, _ phrase) { intent.Kind, intent.Target = Ask, intent.Text }

// rowWords and ordinals name a row of a list, as in "the second result".
var (
	rowWords = strings.Fields("result item entry hit match product article row one post story listing")
	ordinals = map[string]int{
		"first": 1, "top": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3,
		"fourth": 4, "4th": 4, "fifth": 5, "5th": 5, "last": -1,
	}
)
