package goal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/wording"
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
		"sign out,logout,download,close,dismiss,finish,reply,archive,mark,request,preview," +
		"make,assign,reassign,unassign,give,grant,invite,star,unstar,watch,unwatch,unfollow,pin,unpin,lock,unlock," +
		"reopen,restore,duplicate,copy,share,comment,leave,tag,label,schedule,compose,start,set up,append,insert," +
		"activate,deactivate,trash,fork,merge,run,export,import,forward,reserve,join,clear,reset,resolve,empty," +
		"undelete,unpublish,protect,unprotect,unblock,undo,revert,hide,compare," +
		"record,vote,lend,transfer,stop watching,stop following,turn down,get rid of,tick off,check off"
	// nouns are the verbs that also name fields, as in "with the title X and comment Y".
	nouns = " comment label tag order type post name list view request filter book start schedule input answer " +
		"search sort display record report star pin share copy watch lock switch "
)

func verbs() []verb {
	return []verb{
		{"go back,navigate back,return to the previous page", as(Back)},
		{"open,go to,go into,navigate to,visit,follow,view,show,show me,expand,browse to,take me to," +
			"display,bring up,pull up,head to,get to,see,look at,öffne,gehe zu,ouvre,ouvrir,abre,abrir",
			readOpen(Open)},
		{"click,click on,press,tap,tap on,hit,push,toggle,collapse,klicke,klicke auf,clique sur,haz clic en",
			readOpen(Press)},
		{"search,search for,look up,look for,suche,suche nach,cherche,recherche,busca,buscar", readSearch},
		{"sign in,log in,login,log on,sign into,log into,sign on", readWith(SignIn)},
		{"fill,fill in,fill out,fülle,remplis,rellena", readFill},
		{"type,enter,write,put,input,paste", readEntries("in", "into", "as", "for", "to", "under")},
		{"choose,select,pick,answer,wähle,choisis,elige", readEntries("in", "as", "for", "from", "under", "to")},
		{"upload,attach", readUpload},
		{"set,change,update,edit,modify,correct,adjust,replace,switch,increase,decrease,raise,lower,reduce,extend",
			readSetting},
		{"move,drag,slide", readMoving},
		{"rename", readRename},
		{"name,call,title", readNaming},
		{"switch to,change to,use", readSwitch},
		{"sort,sort by,order by,filter,filter by,show only,only show", readOrdering},
		{"check,tick,enable,turn on,switch on,agree to", readTicks("yes")},
		{"uncheck,untick,disable,turn off,switch off,deselect", readTicks("no")},
		{"decline,reject,refuse,deny", readConsent(Decline)},
		{"accept,allow", readConsent(Accept)},
		{"hover,hover over,hover on,point at", as(Hover)},
		{"scroll,scroll to,scroll down to,jump to", as(Scroll)},
		{"list,collect,extract,scrape,get all,get the list,get the results,read the results", as(List)},
		{"find out,tell me,get,read,report,check whether,check if", as(Ask)},
		{"find,locate", readFind},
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
	v, rest, _ := findVerb(p)
	intent.Words = p.words()
	intent.Text, intent.Verb = p.String(), strings.ToLower(p[:max(len(p)-len(rest), min(len(p), 1))].String())
	switch {
	case v.openings == forbidding:
		intent.Forbids += " " + rest.String()
		return intent
	case v.read != nil && !makesNew(intent.Verb, rest) && !subscribes(intent.Verb, rest):
		v.read(&intent, rest)
	}
	if intent.Kind == "" {
		readDoing(&intent, p)
	}
	return intent
}

// makesNew knows "open an issue called X" and "write a post saying Y", whose verbs elsewhere only look or type.
func makesNew(verb string, rest phrase) bool {
	if !wording.Among(" open write enter put ", verb) || len(rest) == 0 {
		return false
	}
	givesValue := slices.ContainsFunc(cutParts(rest), func(p part) bool { return p.cues != "" && p.cues != placing })
	return rest[0].is("a", "an") && givesValue || verb == "put" && rest[len(rest)-1].is("cart", "basket", "trash")
}

// subscribes tells "follow this topic" from "follow the link".
func subscribes(verb string, rest phrase) bool {
	isSomeone := len(rest) == 1 && !rest[0].quoted && !rest[0].isCapitalised() && !isKnown(rest[0])
	return verb == "follow" && rest.index("link") < 0 &&
		(isSomeone || rest.index("topic", "thread", "issue", "user", "this") >= 0)
}

func readOpen(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		intent.Kind = kind
		intent.aim(rest)
		bare := rest.without("the", "key", "search")
		if kind == Press && len(bare) == 1 && bare[0].is("enter", "escape", "tab") {
			intent.Kind, intent.Target = Key, bare[0].text
		}
		namesRow := len(bare) > 1 && bare[1].is(rowWords...)
		if namesRow && len(bare[2:].without("in", "on", "of", "list", "page", "results")) == 0 {
			intent.Ordinal = wording.Ordinal(bare[0].text)
		}
	}
}

// readSwitch tells "switch to the dark theme", which sets something, from "switch to the Reviews tab".
func readSwitch(intent *Intent, rest phrase) {
	isSetting := wording.Read(rest.String()).Senses().Homes().Meets(wording.Sense("appearance", "language", "theme"))
	switch {
	case rest.index("tab", "page") < 0 && (isSetting || intent.Verb != "switch to" || rest.index("with") > 0):
		readEntries("as", "for")(intent, rest)
	default:
		readOpen(Open)(intent, rest)
	}
}

// isJourney knows a search that fills a form, as "trains from Leeds to York" does.
func isJourney(p phrase) bool {
	cues := map[string]bool{}
	for _, part := range cutParts(p)[1:] {
		cues[part.cue] = true
		cues["date"] = cues["date"] || wording.IsDate(part.words.String())
	}
	return cues["from"] && cues["to"] || cues["date"] && len(cues) > 2
}

func readFind(intent *Intent, rest phrase) {
	if !isJourney(rest) {
		intent.Kind = Ask
		intent.aim(rest)
	}
}

// readWith reads "... as NAME with FIELD VALUE and FIELD VALUE".
func readWith(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		var target phrase
		for _, part := range cutParts(rest) {
			entry := readPair(part.words)
			switch said := part.words.bare(); {
			case part.cues == pairing && isVague(part.words):
			case kind == SignIn && part.cue == "as" && len(said) > 0:
				name, _ := said.cutPrefix("user")
				intent.Entries = append(intent.Entries, pair("username", cmp.Or(name.literal(), said.literal())))
			case kind == SignIn && part.cues == pairing && len(said) == 1 && len(bare(said[0])) == 0 &&
				!isKnown(said[0]):
				field := []string{"username", "password"}[min(len(intent.Entries), 1)]
				intent.Entries = append(intent.Entries, pair(field, said[0].text))
			case part.cues == pairing && len(entry) > 0:
				intent.Entries = append(intent.Entries, entry)
			default:
				target = append(target, part.words...)
			}
		}
		intent.Kind, intent.Target = kind, target.String()
	}
}

func readTicks(value string) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) {
		intent.Kind = Set
		entry := pair(rest.String(), value)
		if value == "yes" {
			entry = append(entry, Reading{Value: rest.without("the").String(), Guess: true})
		}
		if name, owner := cutOwner(rest); len(owner) > 0 {
			entry = append(entry, Reading{Field: name.String(), Value: value, Guess: true})
			intent.aim(owner)
		}
		intent.Entries = []Entry{entry}
	}
}

func as(kind Kind) func(*Intent, phrase) {
	return func(intent *Intent, rest phrase) { intent.Kind, intent.Target = kind, rest.String() }
}

func readSearch(intent *Intent, rest phrase) {
	if isJourney(rest) {
		return
	}
	text := strings.ToLower(intent.Text)
	if at := rest.index("for"); at >= 0 && !strings.HasPrefix(text, "search for") && strings.HasPrefix(text, "search") {
		intent.Scope = rest[:at].String()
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

// isVague reports whether words only point at the task's values.
func isVague(p phrase) bool {
	return len(p) > 0 && p[len(p)-1].is("values", "details", "data", "credentials",
		"information", "info", "answers", "given", "provided", "account")
}

func readFill(intent *Intent, rest phrase) {
	at := rest.index("with")
	isOneField := at > 0 && at+1 < len(rest) && rest[:at].index("form") < 0 && !isVague(rest)
	if isOneField && at == len(rest)-2 {
		intent.Kind, intent.Entries = Set, []Entry{pair(rest[:at].String(), rest[at+1].text)}
		return
	}
	if colon := slices.IndexFunc(rest, func(t token) bool { return t.is("form:") }); colon >= 0 {
		rest = slices.Concat(rest[:colon], phrase{{text: "form"}, {text: "with"}}, rest[colon+1:])
	}
	readWith(Fill)(intent, rest)
	if at < 0 && slices.ContainsFunc(rest, isQuoted) {
		readEntries("in", "into", "as", "for")(intent, rest)
	}
	if isOneField && len(intent.Entries) == 1 {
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
					entry = append(entry, placedIn(part[:at], part[at+1:])...)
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

// placedIn reads a value and its field. The value may say what it is, as "the text Hello" does.
func placedIn(value, field phrase) Entry {
	entry := pair(field.String(), value.literal())
	kinds := "the text,the value,the word,the words,the number,the date,the option,the time"
	if rest, ok := value.cutPrefix(kinds); ok && len(rest) > 0 {
		entry[0].Value = rest.literal()
	}
	return entry
}

func readUpload(intent *Intent, rest phrase) {
	rest, _ = rest.cutPrefix("the file,file")
	readEntries("in", "as", "for", "to", "into")(intent, rest)
	for i, entry := range intent.Entries {
		named := slices.DeleteFunc(slices.Clone(entry), func(r Reading) bool { return r.Field == "" })
		intent.Entries[i] = append(named, pair("file", entry[0].Value)...)
	}
}

func readOrdering(intent *Intent, rest phrase) {
	if at := rest.index("by", "to"); at >= 0 && (rest[at].is("by") || at+1 < len(rest) && rest[at+1].is("show")) {
		rest, _ = rest[at+1:].cutPrefix("show,show only")
	}
	field := "filter"
	if strings.HasPrefix(intent.Verb, "sort") || strings.HasPrefix(intent.Verb, "order") {
		field = "sort"
	}
	if at := rest.index("="); at > 0 && at+1 < len(rest) {
		intent.Kind, intent.Entries = Set, []Entry{pair(rest[:at].String(), rest[at+1:].literal())}
		return
	}
	entry := append(eitherWay(rest), Reading{Field: field, Value: rest.literal()}, Reading{Value: rest.literal()})
	intent.Kind, intent.Entries = Set, []Entry{entry}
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

// rowWords name a row of a list, as in "the second result".
var rowWords = strings.Fields("result item entry hit match product article row one post story listing")
