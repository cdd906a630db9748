package ground

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// Arrive returns the reading of the request as a wish to be on the page. Only what the page itself is called counts,
// and the link to it, and never the way there. A word that is left over may be a filter, and so is in doubt.
func (r *Request) Arrive(p Place) Reading {
	c := r.identity(p)
	fit := r.aptness(p)
	g := Reading{Explained: c.words() & r.telling, Missing: r.firm &^ c.words(), Score: c.sum() + fit - 1}
	if r.among(" edit change ") == 0 && (opensWith(p.lead(), "edit", "change") || opensWith(p.Page.Title, "edit")) {
		g.Score -= 0.6
	}
	left := r.telling &^ g.Explained &^ r.firm
	g.Loose = left &^ r.remarks
	unusual := g.Explained & r.unusual()
	if unusual != 0 && fit >= 0.5 {
		g.Loose &^= r.kinds(p, g.Loose)
	}
	g.Doubtful, g.Torn = g.Loose, fit < 0.5 && (unusual.Len() < 2 || fit < 0.25)
	// The remark says which is "that one".
	if said := r.remarks & r.telling &^ r.where(isKind) &^ r.names; (g.Explained & said).Len() < min(said.Len(), 2) {
		g.Doubtful |= said
	}
	return g
}

// identity credits the words that a page is called by. A name or a number must be there as it is spelled.
func (r *Request) identity(p Place) (c credit) {
	own, title := r.telling, p.Page.Title+" | "+p.Heading()
	if len(p.Leads) > 0 {
		lead := p.Leads[0]
		r.mention(&c, termsOf(lead.Own), own, 0.8)
		// A row may say what its link leads to, if the page then says so too.
		const opening = 600 // bytes
		main := p.Page.Text[max(strings.Index(p.Page.Text, p.Heading()), 0):]
		shown := r.Showing(title + clip.Bytes(main, opening))
		c.raise(r.Spelling(lead.Label+" "+lead.Beside)&shown&own&r.unusual(), 0.55)
	}
	if controls.Mentions(title)&controls.Search != 0 {
		own &^= r.unusual() // a page of results repeats the query
	}
	r.mention(&c, termsOf(title), own, 0.7)
	for i := range r.among(" in on under from ").all() { // "in the admin area" is the way
		way := r.stretch(i).from(i) & own
		// A name is a filter, unless the request starts out from it.
		if !r.is(i, " from ") || i > 0 && r.words[i-1].Stop == "" {
			way &^= r.names
		}
		r.mention(&c, termsOf(p.Way), way, 0.6)
	}
	address := r.Spelling(wordsOf(p.URL)) & own
	c.raise(address, 0.5)
	for i, part := range c {
		isNumber := r.names.has(i) && wording.IsNumeral(strings.TrimPrefix(r.words[min(i, len(r.words)-1)].plain, "#"))
		if part < 0.45 || isNumber && !address.has(i) && r.Spelling(title)&(1<<i) == 0 {
			c[i] = 0
		}
	}
	for i := range (r.names &^ c.words()).all() { // "Your" in the middle of a title
		if i > 0 && isChatter(r.words[i].plain) && r.names.has(i-1) && r.names.has(i+1) {
			c[i] = min(c[i-1], c[i+1])
		}
	}
	if r.opens { // "follow the link" is no deed
		c.raise(r.verbs&r.firm&r.among(" follow "), 0.5)
	}
	return c
}

func wordsOf(address string) string {
	link, err := url.Parse(address)
	if err != nil {
		return ""
	}
	var words []string
	for _, values := range controls.Parameters(link.RawQuery) {
		if len(values[0]) < len("2000-01-01T00:00") && !strings.HasPrefix(values[0], "!") {
			words = append(words, values...)
		}
	}
	return link.Path + " " + strings.Join(words, " ") + " " + link.Fragment
}

// aptness returns how much of what a page is called is in the request. A link with words of its own says what that
// is, since a heading may only name the site.
func (r *Request) aptness(p Place) (most float32) {
	names := []string{p.Heading(), p.Page.Title}
	if len(p.Leads) > 0 {
		lead := p.Leads[0]
		_, rest, _ := strings.Cut(lead.Own, ": ") // as in "Bug #5: Crash"
		if lead.Label == lead.Own && lead.Beside+rest != "" || len(wording.Read(lead.Own).Strange()) > 1 {
			names = nil
		}
		names = append(names, cmp.Or(lead.Own, lead.Label), rest)
	}
	if link, err := url.Parse(p.URL); err == nil && r.telling&^r.Spelling(link.Path) == 0 {
		names = append(names, path.Base(link.Path))
	}
	for _, name := range names {
		// A count beside a name, as in "Issues 3", is no part of it, unlike the digits of "base64".
		terms := labelOf(name).Without(func(t wording.Term) bool {
			isApart := strings.Contains(name, " ")
			return isApart && wording.IsNumeral(t.Word) && r.find(wording.Terms{t}, r.names, same).words == 0
		})
		if !wording.Read(name).Negate() || r.among(denying) != 0 {
			most = max(most, r.find(terms, r.telling|r.among(" all list view page "), synonym).cover)
		}
	}
	return most
}

// facets are the words that ask for one view of a thing, and not for the thing.
const facets = " history diff source edit talk discussion activity timeline version revision log open closed new " +
	"changed updated my me latest last first previous old "

// kinds returns those of some words that only say what sort of thing is named, as in "the Gantt chart".
func (r *Request) kinds(p Place, words Set) Set {
	kinds := words & r.where(isKind) &^ r.where(isListed)
	rest := words &^ kinds
	if rest.Len() != 1 || r.is(rest.first(), facets) || strings.HasSuffix(r.words[rest.first()].plain, "s") {
		return kinds
	}
	leadsOn := slices.ContainsFunc(p.Controls, func(c *controls.Control) bool {
		label := labelOf(c.Label)
		return c.Href != "" && c.Href != p.URL && !label.Mean("account") && r.find(label, rest, synonym).cover > 0.4
	})
	if leadsOn {
		return kinds
	}
	return words
}

func isKind(w word) bool {
	return wording.Among(" table database wiki site thread topic board repo category ", w.plain) ||
		w.terms.Mean("issue", "task", "article", "project", "product")
}
