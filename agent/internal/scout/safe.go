package scout

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// Some sites act on a plain link: they change the language, add to a list or set a default. So a page is read ahead
// only if neither its link nor its address has anything of an order about it.

// orders are the words by which a label or an address says that something is done.
var orders = strings.Fields("toggle mark logout signout logoff unwatch watch star unstar vote upvote like follow " +
	"unfollow subscribe purge clear reset move enable disable activate approve accept reject close reopen restore " +
	"rollback revert undo set make use try demo default switch lang locale export download random run start stop " +
	"sync refresh copy duplicate clone lock unlock take assign claim send resend confirm cancel checkout reorder " +
	"remove delete hide dismiss join leave install upgrade generate up down")

// making are the words that a link to the form for a new thing starts with.
var making = []string{"new", "add", "create", "write", "invite"}

// returns are the names under which an address says where to go on to, once it has done something.
var returns = []string{"next", "return", "returnto", "return_to", "redirect", "redirect_to", "back", "format"}

// mayOpen reports whether a link only shows a page of the same site. An editor is read only if the request has a use
// for it, since a site may lock or draft on opening one.
func (s *Search) mayOpen(from stop, c *controls.Control, isTitle bool) bool {
	here, _ := url.Parse(from.URL)
	link, err := url.Parse(c.Href)
	if c.Effect != controls.Navigates || c.Disabled || c.Banner || controls.HeadsColumn(c) || err != nil ||
		here == nil || link.Host != here.Host || !isPage(link) || isOrderAddress(link, c.Label, isTitle) {
		return false
	}
	label := wording.Read(c.Label)
	first := label[:min(len(label), 1)]
	switch r := s.request; {
	case len(label) == 0 || IsLanguage(c) || LeadsToEditor(c):
		return false
	case isTitle:
		return true
	case first.Has(making...):
		return !r.Alters && !r.Views && !strings.Contains(strings.ToLower(c.Label), " to ")
	case first.Has("edit", "change") || first.Has("rename") && c.Submits:
		return !r.Views || c.Row != "" || r.Spelling(first.String()) != 0
	case first.Has(orders...) || isCommand(first):
		return false
	}
	return !isDrawnAsButton(c) || label.Senses().Meets(wording.Places()) || first.Mean("view") ||
		s.request.MayBeAPage() && s.request.Naming(c.Label) != 0 && !strings.Contains(c.Href, "?")
}

func isPage(link *url.URL) bool {
	ending := strings.ToLower(strings.TrimPrefix(path.Ext(link.Path), "."))
	return ending == "" || len(ending) > len("json") || wording.IsNumeral(ending) ||
		wording.Among(" html htm php asp aspx jsp cgi ", ending)
}

// isOrderAddress looks at the steps of a path that are one word, since a longer one is a thing's name.
func isOrderAddress(link *url.URL, label string, isTitle bool) bool {
	steps := strings.Split(strings.Trim(link.Path, "/"), "/")
	for i, step := range steps {
		words := wording.Read(strings.TrimSuffix(step, path.Ext(step)))
		isSlug := (len(words) > 1 || isTitle) && wording.Squeeze(step) == wording.Squeeze(label)
		// As in /list/add/7 and /tickets/7/hold.
		addsThing := step == "add" && i+1 < len(steps) && wording.IsNumeral(steps[i+1]) ||
			i > 0 && i == len(steps)-1 && wording.IsNumeral(steps[i-1]) && !namesPage(words) && !isSlug
		if addsThing || len(words) > 0 && words[:1].Has(orders...) && (len(words) == 1 || words.Has("default", "for")) {
			return true
		}
	}
	for name, values := range controls.Parameters(link.RawQuery) {
		if slices.Contains(returns, strings.ToLower(name)) || wording.Read(name).Has(orders...) ||
			controls.NamesVerb(name) && !namesPage(wording.Read(values[0])) {
			return true
		}
	}
	return false
}

// namesPage reports whether a part of an address is a kind of page, such as "edit" or "comments".
func namesPage(words wording.Terms) bool {
	isPlural := len(words) > 0 && strings.HasSuffix(words[len(words)-1].Word, "s")
	return isPlural || words.Mean("edit", "view", "search") ||
		words.Has("new", "add", "create", "comment", "reply", "respond") ||
		words.Senses().Meets(wording.Places()) || len(words) > 2 || wording.IsNumeral(words.String())
}

// IsLanguage knows a link to the site in another language, which the site may then keep to.
func IsLanguage(c *controls.Control) bool {
	label := wording.Read(c.Label)
	return c.Element.Attr("hreflang") != "" || strings.Contains(c.Href, "/lang/") ||
		len(label) <= 2 && label.Senses().Homes() == wording.Sense("language")
}

// isCommand tells "Archive" and "Star" from "Archives", "Archiving" and "Starred".
func isCommand(first wording.Terms) bool {
	return controls.IsCommand(first) && !first.Senses().Meets(wording.Places()) &&
		!first.Mean("view", "search", "book", "issue", "article") && !first.Has("active", "order") &&
		!strings.HasSuffix(first[0].Word, "ing")
}

func isDrawnAsButton(c *controls.Control) bool {
	return c.Element.Attr("role") == "button" || !c.Aside && wording.Read(c.Element.Attr("class")).Has("btn", "button")
}

// LeadsToEditor knows the link with which a site offers to make a page that it lacks. It bears the page's name, and is
// not the page.
func LeadsToEditor(c *controls.Control) bool {
	_, query, _ := strings.Cut(c.Href, "?")
	values := controls.Parameters(query)
	isEditor := wording.Read(values.Get("action")+" "+values.Get("do")).Has("edit", "create", "new", "add")
	name := wording.Squeeze(c.Label)
	return isEditor && name != "" && strings.Contains(wording.Squeeze(values.Get("id")+values.Get("title")+
		values.Get("page")), name)
}
