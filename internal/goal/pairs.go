package goal

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
)

func pair(field, value string) Entry { return Entry{{Field: field, Value: value}} }

// readPair returns each way to read words as a field with its value.
func readPair(p phrase) Entry {
	said := p.bare()
	if len(said) == 0 {
		return nil
	}
	last := said[len(said)-1]
	isState := last.is("enabled", "checked", "ticked", "on", "disabled", "unchecked", "unticked", "off")
	switch at := p.index("as"); {
	case at > 0 && at+1 < len(p) && (p[at-1].quoted || !slices.ContainsFunc(p, isQuoted) && len(p)-at <= 4):
		return pair(p[at+1:].bare().String(), p[:at].literal())
	case len(said) > 2 && said[0].quoted && said[1].is("in", "for", "into"):
		return pair(said[2:].bare().String(), said[0].text)
	case len(said) > 1 && isState && !slices.ContainsFunc(p, isQuoted):
		answer := map[bool]string{true: "yes", false: "no"}[last.is("enabled", "checked", "ticked", "on")]
		return append(pair(said[:len(said)-1].without("turned", "switched").String(), answer), splits(p)...)
	case len(said) == 1 && said[0].quoted && len(bare(said[0])) == 0:
		return Entry{{Field: "text", Value: said[0].text, Cue: Said}}
	}
	entry := eitherWay(p)
	if isProperName(p) {
		return append(Entry{{Value: p.String()}}, entry...)
	}
	if p[0].is("a", "an") && !slices.ContainsFunc(p, isQuoted) {
		entry = append(entry, Reading{Field: said.String(), Value: "yes", Guess: true})
	}
	return entry
}

// isProperName knows words such as "Ada Lovelace", which are all one value.
func isProperName(p phrase) bool {
	return len(p) > 1 && !slices.ContainsFunc(p, func(t token) bool {
		return t.quoted || !t.isCapitalised() || isKnown(t) || strings.HasSuffix(t.text, ":")
	})
}

func isQuoted(t token) bool { return t.quoted }

// eitherWay reads a field's name before its value, as in "priority high", or after it, as in "2 adults".
func eitherWay(p phrase) Entry {
	said := p.bare()
	if len(said) > 1 && said[0].quoted && !slices.ContainsFunc(said[1:], isQuoted) {
		return Entry{{Field: said[1:].String(), Value: said[0].text, Noun: true}}
	}
	entry := splits(said)
	if len(said) < 2 || len(entry) > 0 && !entry[0].Guess {
		return entry
	}
	for n := 1; n <= min(2, len(said)-1); n++ {
		field, value := said[len(said)-n:], said[:len(said)-n]
		entry = append(entry, Reading{Field: field.String(), Value: value.String(), Guess: true, Noun: true})
	}
	return entry
}

// splits returns each way to read words as a field's name followed by its value.
func splits(p phrase) (entry Entry) {
	const longestName = 4
	p = p.bare()
	if len(p) == 1 {
		return bare(p[0])
	}
	for at := 1; at < len(p); at++ {
		value, marked := p[at:].cutPrefix("is,=,set to,equal to,saying,reading,that says")
		if !marked && (len(value) < 2 || value[1].quoted || !value[1].is("birth")) {
			value, _ = value.cutPrefix("of")
		}
		field := strings.TrimSuffix(p[:at].String(), ":")
		switch isList := len(value) > 0 && value[0].quoted && value[len(value)-1].quoted; {
		case len(value) == 0, !value[0].quoted && at+1 < len(p) && isKnown(token{text: p[at-1 : at+1].String()}) &&
			!lang.IsParticle(p[at].text):
		case isList || field != p[:at].String() || marked && at <= 2 && !p[at].is("is"):
			return pair(field, value.literal())
		case at <= longestName && !value[0].is("and") && !p[at-1].is("of", "is", "set", "to"):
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
	if strings.Contains(t.text, "@") && !strings.Contains(t.text, " ") {
		return pair("email", t.text)
	}
	return nil
}

// readSetting reads "FIELD to VALUE", where the field may have an owner: "the email of bob", "bob's email".
func readSetting(intent *Intent, rest phrase) {
	var owners phrase
	for _, part := range splitList(rest, func(p phrase) bool { return p.index("to") > 0 }) {
		field, value := cutSetting(part)
		if len(field) == 0 || len(value) == 0 {
			continue
		}
		if at := value.index("for", "in", "on", "under"); at > 0 && endsValue(value, at) {
			value, owners = value[:at], append(owners, value[at+1:]...)
		}
		name, owner := cutOwner(field)
		entry := pair(name.String(), value.literal())
		if len(owner) > 0 && len(name) < len(field) && !slices.ContainsFunc(owner, isQuoted) {
			entry = append(entry, Reading{Field: field.String(), Value: value.literal(), Guess: true})
		}
		intent.Kind, intent.Entries, owners = Set, append(intent.Entries, entry), append(owners, owner...)
	}
	intent.aim(owners)
}

// cutSetting parts words at the "to" or the "with" that brings in the value, and leaves out a former value.
func cutSetting(p phrase) (field, value phrase) {
	at := p.index("to")
	if at < 0 {
		at = p.index("with", "as", "between")
		if at > 0 && p[at].is("with") && len(p) > at+2 {
			return nil, nil
		}
	}
	if at <= 0 || at+1 < len(p) && p[at+1].is("say", "read", "contain") {
		return nil, nil
	}
	field = p[:at]
	value, _ = p[at+1:].cutPrefix("be")
	if from := field.index("from"); from > 0 && field.index("range") >= 0 {
		return field[:from], p[from+1:]
	} else if from > 0 {
		field = field[:from]
	}
	return field, value
}

// endsValue reports whether what follows a value says whose it is, as in "to High for the task X".
func endsValue(value phrase, at int) bool {
	isShort := at <= 2 && len(value) > at+1 && (value[at+1].is("the", "my") || value[at].is("for"))
	return value[at-1].quoted || !value[0].quoted && isShort && looksLikePlace(value[at:])
}

func cutOwner(field phrase) (name, owner phrase) {
	if at := slices.IndexFunc(field, token.owns); at >= 0 && at+1 < len(field) {
		return field[at+1:], field[:at+1]
	}
	for at := 1; at+1 < len(field); at++ {
		isPhrase := len(wording.Read(field[at-1:at+2].String())) == 1 && field[at].is("of") && isKnown(field[at-1]) &&
			len(field[at+1:].bare()) == len(field[at+1:]) && !field[at+1].quoted
		if field[at].is("of", "for", "in", "on", "under") && !isPhrase && !field[at-1].is("number") {
			return field[:at], field[at+1:]
		}
	}
	return field, nil
}

// readRename reads "OLD to NEW".
func readRename(intent *Intent, rest phrase) {
	at := rest.index("to", "as")
	if at > 0 && at+1 < len(rest) {
		intent.Kind, intent.Entries = Set, []Entry{{{Field: "name", Value: rest[at+1:].literal(), Cue: Named}}}
		intent.aim(rest[:at])
	}
}

// readNaming reads "it NAME".
func readNaming(intent *Intent, rest phrase) {
	if name, ok := rest.cutPrefix("it"); ok && len(name) > 0 {
		intent.Kind, intent.Entries = Set, []Entry{{{Field: "name", Value: name.literal(), Cue: Named}}}
	}
}

// readMoving is [readSetting] for a verb that may also move a thing to a place.
func readMoving(intent *Intent, rest phrase) {
	field, value := cutSetting(rest)
	isNumber := len(value) > 0 && len(value) <= 2 && len(wording.Numbers(value[0].text)) == 1 && !value[0].quoted
	if isNumber || field.index("slider", "handle") >= 0 {
		readSetting(intent, rest)
	}
}
