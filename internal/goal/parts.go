package goal

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/wording"
)

// The words that bring in a name, a long text, fields with their values, and a place or a time.
const (
	naming = "called,named,titled,entitled,headed,labelled,labeled,that is called,which is called"
	saying = "saying,reading,containing,that says,which says,that reads,which reads,to say,to read,stating," +
		"so that it says,so it says,so that it reads,so it reads,to contain"
	pairing     = "with,using,having,whose,where,that has,which has"
	placing     = "in,into,inside,to,onto,on,at,for,from,under,as,by,due,due on,due by,until,between,assigned to,tagged"
	determiners = "the,a,an,my,its,his,her,their,our,this,that"
)

// A part is a stretch of a clause that gives one thing, with the cue that brings it in.
type part struct {
	cues  string // the list that the cue is from; "" for the verb's own object
	cue   string
	words phrase
}

// cutParts divides the words after a verb at each cue that is no part of a value.
func cutParts(p phrase) []part {
	parts := []part{{}}
	for at := 0; at < len(p); {
		current := &parts[len(parts)-1]
		next, length := current.endsAt(p, at)
		if next.cues != "" {
			parts, at = append(parts, next), at+length
			current = &parts[len(parts)-1]
		}
		if at < len(p) {
			current.words = append(current.words, p[at])
		}
		at++
	}
	return parts
}

// endsAt returns the part that starts at a word, if one does, and the length of its cue.
func (c *part) endsAt(p phrase, at int) (next part, length int) {
	rest, joined := p[at:].cutPrefix("and")
	joined = joined || at > 0 && p[at-1].stop != ""
	for _, cues := range []string{naming, saying, pairing, placing} {
		after, found := rest.cutPrefix(cues)
		if found && len(after) > 0 && c.yieldsTo(cues, rest) {
			cue := strings.ToLower(rest[:len(rest)-len(after)].String())
			return part{cues: cues, cue: cue}, len(p) - at - len(after)
		}
	}
	switch said := c.words.bare(); {
	case len(rest) == 0 || len(said) == 0:
	case c.cue == "between" && joined:
		return part{cues: placing, cue: "to"}, len(p) - at - len(rest)
	case strings.HasSuffix(p[at-1].text, ":") && !p[at-1].quoted && c.cues != pairing:
		return part{cues: saying}, 0
	case joined && (c.cues != "" || c.isClosed()) && c.isFollowedByPair(rest),
		c.isClosed() && len(said) > 1 && len(rest) > 1 && rest[1].quoted && !rest[0].quoted && !joined:
		return part{cues: pairing}, len(p) - at - len(rest)
	}
	return part{}, 0
}

func (c *part) isClosed() bool { return len(c.words) > 0 && c.words[len(c.words)-1].quoted }

// isProse reports whether the part is a long text with no quotation marks, in which any word may stand.
func (c *part) isProse() bool {
	said := c.words.bare()
	isText := len(said) > 0 && wording.Read(said[0].text).Mean("text", "description", "comment", "biography")
	return !c.isClosed() && (c.cues == saying || c.cues == pairing && isText)
}

// yieldsTo reports whether the cue with which rest starts ends the part.
func (c *part) yieldsTo(cues string, rest phrase) bool {
	said := c.words.bare()
	switch {
	case c.cues == "":
		return !rest[0].is("reading", "due", "to") || len(said) > 0 || rest[0].is("to")
	case c.isProse() && cues == saying && len(said) == 1:
		return false // "with a message saying"
	case len(said) == 0 || c.isProse() || said[len(said)-1].is("set", "equal"):
		return false
	case cues != placing:
		return true
	case c.cues == pairing && rest[0].is("as"), c.cues == pairing && len(said) == 1 &&
		!rest[0].is("to", "on", "assigned"):
		return false // "with X as the title"
	case rest[0].is("at") && wording.IsDate(said.String()) && c.cues == pairing:
		return false
	}
	return c.isClosed() || c.cues == placing || looksLikePlace(rest)
}

// looksLikePlace tells "in the garden project" and "for tomorrow" from the end of a name such as "Trip to Rome".
func looksLikePlace(rest phrase) bool {
	after, _ := rest.cutPrefix(placing)
	if end := after.index("with", "and", "in", "on", "at", "for", "to"); end > 0 {
		after = after[:end]
	}
	clockTime, _ := wording.CutTime(after.String())
	isKind := func(t token) bool { return t.quoted || t.text == strings.ToLower(t.text) && isKnown(t) }
	return rest[0].is("due", "assigned", "tagged") || clockTime != "" || wording.IsDate(after.String()) ||
		len(after) > 1 && slices.ContainsFunc(after.bare(), isKind)
}

func isKnown(t token) bool {
	terms := wording.Read(t.text)
	return !t.quoted && len(terms) == 1 && terms[0].Senses != wording.Senses{}
}

// isFollowedByPair tells "and the colour red" from the rest of a value such as "salt and pepper".
func (c *part) isFollowedByPair(rest phrase) bool {
	if end := slices.IndexFunc(rest, func(t token) bool { return t.stop != "" || t.is("and") }); end > 0 {
		if !rest[end].is("and") {
			end++
		}
		rest = rest[:end]
	}
	said := rest.bare()
	switch {
	case len(said) == 0:
		return false
	case len(said) == 1:
		isBare := c.cues == pairing && len(c.words.bare()) == 1 || len(said) < len(rest) && c.isClosed()
		return isBare && !c.isProse() || len(Slots(said[0].text)) > 0 || strings.Contains(said[0].text, "@")
	case c.isClosed():
		return !said[0].quoted || said[1].is("as", "in", "for")
	}
	opening := wording.Read(said[:2].String())
	namesField := len(opening) > 0 && opening[0].Senses != wording.Senses{} || said[len(said)-1].quoted
	return namesField || !c.isProse() && (c.cues == pairing || len(said) < len(rest))
}
