package controls

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/wording"
)

// Some sites act on a plain link. What follows knows the ways in which such a link gives itself away.

// states are what a thing is switched into or out of.
const states = " active inactive enabled disabled enable disable visible hidden published unpublished publish " +
	"locked unlocked approved featured sticky pinned banned blocked suspended online offline status state "

// orders are the verbs that need no form, and that "un" may undo.
const orders = " set toggle mark watch star vote like follow subscribe bookmark pin take steal claim assign lock " +
	"block ban hide publish approve accept reject close reopen restore rollback revert enable disable activate " +
	"deactivate purge resend join leave "

// Parameters returns those of a query. Older sites part them by semicolons, at which package url drops a pair.
func Parameters(query string) url.Values {
	values, _ := url.ParseQuery(strings.ReplaceAll(query, ";", "&")) // it keeps the pairs that are well formed
	return values
}

// NamesVerb knows the parameters by which one address is told what to do.
func NamesVerb(name string) bool {
	return wording.Among(" action act do op cmd task _method ", strings.ToLower(strings.TrimLeft(name, "@:")))
}

// isOrder knows "Take", "unwatch" and "SetTold".
func isOrder(verb string) bool {
	words := wording.Read(verb)
	return len(words) > 0 && wording.Among(orders, strings.TrimPrefix(words[0].Word, "un"))
}

// effectOfLink trusts a link to only read, unless it is worded or addressed as an order, or is a row's switch.
func effectOfLink(c *Control) Effect {
	link, err := url.Parse(c.Href)
	if err != nil || Commands(withoutSession(link, c.from)) || isSwitch(c) {
		return Commits
	}
	document := strings.HasSuffix(link.Path, ".html") && link.RawQuery == "" && !c.Intercepts
	if c.Means&Destroy != 0 && len(strings.Fields(c.Label)) <= 4 && !document {
		return Commits
	}
	return Navigates
}

// withoutSession takes out a token that the link's own page has too, since such a site has it on every link.
func withoutSession(link, from *url.URL) *url.URL {
	if from == nil || from.RawQuery == "" || link.RawQuery == "" {
		return link
	}
	rest, query, own := *link, Parameters(link.RawQuery), Parameters(from.RawQuery)
	maps.DeleteFunc(query, func(name string, values []string) bool {
		return strings.Contains(name, "token") && !guardsAgainstForgery(name) && own.Get(name) == values[0]
	})
	rest.RawQuery = query.Encode()
	return &rest
}

// isSwitch knows the cell of a table that shows a state as a link, which a click turns over.
func isSwitch(c *Control) bool {
	label := strings.ToLower(c.Label)
	isState := wording.Among(states+"yes no on off true false ✓ ✔ ✗ ✘ ", label) && !strings.HasPrefix(label, "stat")
	cell := c.Element.Parent
	return isState && cell != nil && IsCell(cell) && !HeadsColumn(c) && strings.EqualFold(cell.Text, c.Element.Text)
}

// Commands reports whether an address is worded as an order, sets the state of one thing, or carries a token.
func Commands(address *url.URL) bool {
	for segment := range strings.SplitSeq(address.Path, "/") {
		if Means(strings.TrimSuffix(segment, ".php"))&Destroy != 0 {
			return true
		}
	}
	query := Parameters(address.RawQuery)
	for name, values := range query {
		name, value := strings.ToLower(name), strings.ToLower(values[0])
		setsState := query.Has("id") && wording.Among(states, strings.TrimLeft(strings.TrimPrefix(name, "is"), "_")) &&
			wording.Among(" 0 1 true false yes no on off ", value)
		if isToken(name, value) || setsState || Means(name)&Destroy != 0 || strings.HasPrefix(name, "markas") ||
			NamesVerb(name) && (Mentions(value)&Destroy != 0 || switchesState(value) || isOrder(values[0])) {
			return true
		}
	}
	last := strings.ToLower(path.Base(address.Path))
	return switchesState(strings.TrimSuffix(last, ".php"))
}

func guardsAgainstForgery(name string) bool {
	words := []string{"csrf", "xsrf", "nonce", "sectok", "sesskey", "authenticity"}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// isToken leaves out the token that says where a list goes on.
func isToken(name, value string) bool {
	const shortest = 8
	kind, isNamed := strings.CutSuffix(name, "token")
	isCursor := wording.Among(" page next nextpage next_page prev continuation pagination ", strings.Trim(kind, "_-"))
	return guardsAgainstForgery(name) && value != "" ||
		(isNamed && !isCursor || wording.Among(" tok tk formhash form_key ", name)) && len(value) >= shortest
}

// switchesState knows words such as "editactive" and "toggle_status".
func switchesState(word string) bool {
	return slices.ContainsFunc([]string{"toggle", "set", "edit", "change", "switch"}, func(verb string) bool {
		rest, ok := strings.CutPrefix(word, verb)
		rest = strings.TrimLeft(rest, "_-")
		mayBeForm := verb != "toggle" && verb != "set" && strings.HasPrefix(rest, "stat") // as "edit_status" is
		return ok && wording.Among(states, rest) && !mayBeForm
	})
}
