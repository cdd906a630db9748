package ground

import (
	"net/url"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
)

// A Place is a page as it has been reached.
type Place struct {
	moves.Scene
	Way   string // the labels followed
	Leads []Lead // of the link to it and of what has been used since, the latest first
	// Sought says that the task did not begin on this page, so that nothing on it is meant unless it is named.
	Sought bool
	isFree bool // bold claims may be made
	Spent  Set  // the words that earlier moves have explained

	Before   string // what the page before was about
	Links    int    // how many have been followed
	Searched bool   // the last was a search

	// Admits, if it is set, reports whether a claim may be made.
	Admits func(Claim) bool
}

// A Lead has the words of a link or a button.
type Lead struct {
	Own    string
	Label  string // what says where it leads: its own words and, if they are only a deed or a number, its row
	Beside string // what only stands by it
}

func leadOf(c *controls.Control) Lead {
	const longest = 12 // words; a longer label quotes the page's text
	label := c.Label
	if len(strings.Fields(label)) > longest {
		label = wording.Head(label)
	}
	terms := wording.Read(label)
	switch {
	case c.Aside, opensWith(label, "all", "any", "no"): // the first of a filter's values
		return Lead{Own: label, Label: label}
	case len(terms.Strange()) == 0, wording.IsNumeral(strings.TrimPrefix(label, "#")), isHash(label):
		return Lead{label, label + " " + c.Row, c.Heading}
	}
	return Lead{label, label, c.Row}
}

func isHash(label string) bool {
	const shortest = 7
	return len(label) >= shortest && strings.Trim(label, "[]0123456789abcdef") == ""
}

// Using returns the place as it stands once a control has been used. A link to another page takes the place of the
// earlier leads, unless that page is about the same thing, as its editor is.
func (p Place) Using(c *controls.Control, leaves bool) Place {
	if leaves {
		path, _, _ := strings.Cut(p.URL, "?")
		refines := p.Searched && strings.HasPrefix(c.Href, path+"?")
		p.Before, p.Links, p.Searched = p.subject(), p.Links+1, c.IsField() || refines
	}
	if leaves && !StaysOnSubject(c) {
		p.Way, p.Leads = p.Way+" | "+p.lead(), nil
	}
	p.Leads = append([]Lead{leadOf(c)}, p.Leads...)
	return p
}

// StaysOnSubject knows a link to another page about the same thing.
func StaysOnSubject(link *controls.Control) bool {
	label := wording.Read(link.Label)
	acts := opensWith(link.Label, "edit", "change", "delete", "rename")
	return len(label) <= 3 && (acts || label.Has("history", "settings"))
}

// lead returns the label of the latest.
func (p Place) lead() string {
	if len(p.Leads) == 0 {
		return ""
	}
	return p.Leads[0].Label
}

// links returns the labels of all that have been followed.
func (p Place) links() []string {
	labels := strings.Split(p.Way, " | ")
	for _, lead := range p.Leads {
		labels = append(labels, lead.Own)
	}
	return labels
}

// subject returns the words that say what the page is about.
func (p Place) subject() string {
	return strings.Join([]string{p.lead(), p.Page.Title, p.Heading(), p.URL}, " | ")
}

// isEditor reports whether the last link was one to change a thing.
func (p Place) isEditor() bool { return opensWith(p.lead(), "edit") }

func opensWith(label string, words ...string) bool {
	terms := wording.Read(label)
	return len(terms) > 0 && terms[:1].Has(words...)
}

// context credits the words that say where the request is to be carried out. A name counts only where it says what
// the page is about: in the link to it, its title, its headings or its address.
func (r *Request) context(p Place) (c credit) {
	// A deed is not done by being on a page, and the way to a page does not say which thing it is about.
	own := r.telling &^ r.given &^ r.verbs
	r.mention(&c, termsOf(p.Way), own&^r.unusual(), 0.6)
	for _, lead := range p.Leads {
		r.mention(&c, termsOf(lead.Label), own|r.verbs&r.firm&^r.deleting(), 0.8)
		r.mention(&c, termsOf(lead.Beside), own, 0.55)
	}
	title := p.Page.Title + " | " + p.Heading()
	if controls.Mentions(title)&controls.Search != 0 {
		own &^= r.names // a page of results repeats the query
	}
	r.mention(&c, termsOf(title), own, 0.7)
	r.mention(&c, p.Subject(), own, 0.55)
	if address, err := url.Parse(p.URL); err == nil {
		r.mention(&c, termsOf(address.Path), own, 0.5)
	}
	c.raise(p.Spent, 1)
	return c
}

// Standing returns how much of the request a place explains by itself.
func (r *Request) Standing(p Place) float32 {
	c := r.context(p)
	return c.sum()
}

// Unplaced returns the dates, figures and quotations that neither a place nor its fields have, as the user gave them.
func (r *Request) Unplaced(p Place) string {
	c := r.context(p)
	placed, unplaced := c.words()|r.Spelling(p.lead()+" | "+p.Heading()), Set(0)
	for _, control := range p.Controls {
		if control.IsField() && !control.Closed {
			placed |= r.Spelling(control.Value)
		}
	}
	for _, v := range r.values {
		isMarked := v.shape != loose && (v.shape != name || r.words[v.words.first()].Quoted)
		if isMarked && v.words&placed == 0 && !v.hasSlot() {
			unplaced |= v.words
		}
	}
	return r.Text(unplaced)
}
