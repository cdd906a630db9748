package goal

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/wording"
)

// readDoing reads a clause that names an outcome, such as "create a page called X with the text Y".
func readDoing(intent *Intent, p phrase) {
	intent.Kind = Do
	if len(p) == 0 {
		return
	}
	if at := p.index("to", "into", "in"); at > 1 && p[0].is("move", "put", "send") && len(p[at+1:].bare()) == 1 &&
		p[len(p)-1].is("trash", "bin", "archive") { // the place is the verb
		p = slices.Concat(p[len(p)-1:], p[1:at])
		p[0].stop, intent.Verb = "", strings.ToLower(p[0].text)
	}
	_, rest, known := findVerb(p)
	if !known {
		rest, intent.Unknown = p[1:], true
	}
	target := slices.Clone(p[:len(p)-len(rest)])
	d := doer{Intent: intent, verb: strings.ToLower(target.String()), parts: cutParts(rest)}
	intent.Makes = d.makes()
	for i, part := range d.parts {
		if d.read(i, part) {
			continue
		}
		if part.cue != "" {
			target = append(target, token{text: part.cue})
		}
		target = append(target, part.words...)
	}
	intent.aim(target)
	if wording.Among(" give grant ", d.verb) && len(rest) > 2 && rest[1].is("the", "a", "an") && !isPointer(rest[:1]) {
		intent.Names = append(intent.Names, rest[0].text) // whom it is given to
	}
	if len(intent.Possible) > 0 && intent.Possible[0][0].Cue == Added && len(d.parts) > 1 &&
		(len(intent.Entries) == 0 || d.verb == "append") {
		// To add to a text is to change it.
		intent.Entries = append([]Entry{intent.Possible[0][:1]}, intent.Entries...)
		intent.Kind, intent.Makes, intent.Possible = Set, false, nil
		intent.aim(d.parts[max(len(d.parts)-len(intent.Entries), 1)].words)
	}
	if answer := switched[d.verb]; answer != "" {
		d.mayEnter(pair("active", answer))
	}
	if status := statuses[d.verb]; status != "" && len(intent.Possible) == 0 && rest.index("it", "this") == 0 {
		d.mayEnter(pair("status", status))
	}
}

// switched holds the verbs that a form may offer as a box labelled "Active".
var switched = map[string]string{"activate": "yes", "reactivate": "yes", "deactivate": "no", "suspend": "no"}

// statuses holds the verbs that a form may offer as an option of a list labelled "Status".
var statuses = map[string]string{"close": "closed", "resolve": "resolved"}

// A doer reads the parts of one clause.
type doer struct {
	*Intent
	verb  string
	parts []part
}

// makes reports whether the clause brings something new about, so that its words are values.
func (d doer) makes() bool {
	object := d.parts[0].words
	isNew := len(object) > 0 && (object[0].is("a", "an", "new", "another") || object.index("new") == 1)
	verb := wording.Read(d.verb)
	joins := slices.ContainsFunc(d.parts, func(p part) bool {
		return p.cue == "to" && (!isPointer(p.words) || isPlural(p.words))
	})
	if d.verb == "add" && !isNew && joins && len(object) == 1 && !object[0].quoted {
		return false // as in "add bob to the Editors group"
	}
	return isNew && !verb.Mean("delete") || verb.Mean("create") && !wording.Among(" add make ", d.verb) ||
		d.verb == "add" && (len(object) == 0 || !object[0].is("the"))
}

// read takes the values of a part, and reports whether it has nothing else.
func (d doer) read(i int, p part) (isValue bool) {
	said := p.words.bare()
	switch {
	case len(said) == 0:
		return false
	case p.cues == pairing && isVague(p.words):
		return true
	case p.cues == "":
		return d.readObject(said)
	case d.namesNew(i) && d.makes() && (p.cues == naming || p.cues == saying && p.cue == "" && !d.writesText()):
		d.Entries = append(d.Entries, Entry{{Field: nameField(p.cue), Value: p.words.literal(), Cue: Named}})
		return true
	case p.cues == saying && !wording.Read(d.verb).Mean("delete"):
		d.Entries = append(d.Entries, Entry{{Field: "text", Value: p.words.literal(), Cue: Said}})
		return true
	case p.cues == pairing && !d.picksOut(p):
		if entry := readPair(p.words); len(entry) > 0 {
			d.Entries = append(d.Entries, entry)
			return true
		}
		d.mayEnter(Entry{{Field: d.verb, Value: said.literal()}})
	case p.cues == placing && !isPointer(p.words) && (d.verb != "add" || !said[len(said)-1].is("list")):
		d.mayEnter(d.placeReadings(p))
	}
	return false
}

// namesNew reports whether a name in a part is the new thing's: all that stands between them has a name already.
func (d doer) namesNew(i int) bool {
	return !slices.ContainsFunc(d.parts[1:i], func(p part) bool {
		return p.cues != placing || !slices.ContainsFunc(p.words, token.isCapitalised) && !p.isClosed()
	})
}

func (d doer) writesText() bool {
	return wording.Read(d.verb+" "+d.parts[0].words.String()).Mean("text", "comment", "reply")
}

// picksOut reports whether "with" says which thing is meant, as in "delete the post with the title X".
func (d doer) picksOut(p part) bool {
	verb := wording.Read(d.verb)
	if p.words.bare()[0].is("reason", "comment") {
		return false
	}
	return verb.Mean("delete", "star", "archive", "pin", "approve", "complete", "copy", "restore", "view") ||
		p.cue == "whose"
}

func nameField(cue string) string {
	if strings.Contains(cue, "titled") || cue == "headed" {
		return "title"
	}
	return "name"
}

func (d doer) mayEnter(entry Entry) {
	entry = slices.DeleteFunc(entry, func(r Reading) bool { return r.Value == "" })
	if len(entry) > 0 {
		d.Possible = append(d.Possible, entry)
	}
}

// readObject reads what the verb applies to, which may hold a value: "add the label bug", "post 'Hello'".
func (d doer) readObject(said phrase) (isValue bool) {
	said, _ = said.cutPrefix("new,another")
	verb := wording.Read(d.verb)
	switch {
	case len(said) == 0 || isPointer(said):
	case d.verb == "make" && !d.makes() || d.verb == "give" || d.verb == "grant":
		d.mayEnter(qualities(said))
	case verb.Mean("create", "send", "comment", "reply", "label", "assign", "book", "buy", "email") || d.makes():
		entry := eitherWay(said)
		if len(said) == 1 && !said[0].quoted && (isKnown(said[0]) || len(d.parts[0].words) > 1) {
			return false
		}
		if len(said) == 1 || len(entry) == 0 || entry[0].Guess {
			entry = append(entry, Reading{Field: d.verb, Value: said.literal(), Guess: len(said) > 1})
		}
		for i := range entry {
			entry[i].Cue = d.cueOfObject(entry[i])
			if entry[i].Cue == Added {
				entry[i].Field = "text"
			}
		}
		if len(said) == 1 && said[0].quoted && verb.Mean("comment", "reply") {
			d.Entries = append(d.Entries, Entry{{Field: "comment", Value: said[0].text, Cue: Said}})
			return true
		}
		d.mayEnter(append(d.additions(said), entry...))
	}
	return false
}

// additions reads "add X to the tags" as one more value for a field.
func (d doer) additions(said phrase) Entry {
	if d.verb != "add" || d.makes() || len(d.parts) < 2 || d.parts[1].cue != "to" || len(said) > 1 ||
		!isPlural(d.parts[1].words) && d.parts[1].words.index("list") < 0 {
		return nil
	}
	return Entry{{Field: d.parts[1].words.bare().without("list").String(), Value: said.literal()}}
}

func (d doer) cueOfObject(r Reading) Cue {
	isNamed := slices.ContainsFunc(d.parts, func(p part) bool { return p.cues == naming })
	switch field := wording.Read(r.Field); {
	case d.verb == "append" || field.Has("line", "sentence", "paragraph", "text") && d.verb == "add":
		return Added
	case field.Mean("text", "comment", "reply") && !field.Has("note"):
		return Said
	case isNamed || !d.makes() && (d.verb != "add" || r.Guess) || r.Noun && r.Guess || r.Guess && r.Field == d.verb &&
		d.parts[0].words[0].is("a", "an", "the"):
		return ""
	}
	return Named
}

// qualities reads the end of "the project private" or "bob an admin" as a box to tick or an option.
func qualities(said phrase) (entry Entry) {
	for n := 1; n <= min(len(said), 3); n++ {
		end := said[len(said)-n:]
		if len(end.bare()) == n {
			entry = append(entry, Reading{Field: end.String(), Value: "yes", Guess: true},
				Reading{Value: end.String(), Guess: true})
			entry = append(entry, eitherWay(end)...)
		}
	}
	return entry
}

func (d doer) placeReadings(p part) Entry {
	said, field := p.words.bare(), p.cue
	switch {
	case p.cue == "between":
		field = "from"
	case p.cue == "as" && d.verb == "mark":
		return Entry{{Field: "status", Value: said.literal()}, {Field: said.literal(), Value: "yes"}}
	case p.cue == "to" && wording.Among(" assign reassign move ", d.verb), p.cue == "as" && d.verb != "log":
		field = d.verb
	case !wording.Among(" from to until due tagged ", strings.Fields(p.cue)[0]) && p.cue != "assigned to":
		field = ""
	}
	entry := eitherWay(said)
	if wording.IsDate(said.String()) {
		entry = nil
	}
	if len(entry) > 0 && !entry[0].Guess {
		return entry
	}
	return append(entry, Reading{Field: field, Value: said.literal(), Cue: Placed})
}

// isPointer reports whether words only point at something, as "this issue" and "my cart" do.
func isPointer(p phrase) bool {
	said := p.bare()
	isKind := len(said) == 1 && len(p) > 1 && !said[0].quoted && said[0].text == strings.ToLower(said[0].text) &&
		!wording.IsDate(p.String())
	return len(said) == 0 || isKind || len(p) == 1 && p[0].is("it", "them", "him", "her") ||
		p[0].is("this", "that") && len(p) <= 2 && !wording.IsDate(p.String())
}

func isPlural(p phrase) bool { return len(p) > 0 && strings.HasSuffix(p[len(p)-1].text, "s") }

func isPlainNoun(t token) bool { return isKnown(t) && !t.isCapitalised() }

// aim sets the target, and the names in it.
func (intent *Intent) aim(target phrase) {
	intent.Target, intent.Names = target.String(), nil
	named := false
	for i, t := range target {
		isCapital := t.isCapitalised() && (i > 0 || intent.Kind != Do)
		isOdd := strings.ContainsAny(t.text, "0123456789@_") && wording.Ordinal(t.text) == 0
		isStrange := len(wording.Read(t.text).Strange()) > 0
		// A usual word is a name too where it stands out by its capital, as in "the Editors group".
		standsOut := isCapital && i > 0 && !wording.IsFiller(t.text) && slices.ContainsFunc(target[1:], isPlainNoun)
		if t.quoted || isOdd || t.owns() || (isCapital || named) && isStrange || standsOut && intent.Kind != Open {
			intent.Names = append(intent.Names, t.owner())
		}
		named = t.is("called", "named", "titled") || named && isStrange && !t.quoted
	}
}
