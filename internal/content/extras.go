package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// dropExtras drops the small things that stand inside the content and are built like it: promotions,
// teasers and tips. On a page that has little else, they may be the point.
func (c *choice) dropExtras() {
	const mostWords, mostShare = 100, 0.2
	kept := c.keptWords()
	limit := min(mostWords, mostShare*kept.in(&c.nodes[0]))
	for i := range c.nodes {
		n := &c.nodes[i]
		if kept.in(n) > 0 && n.words <= limit && !c.holdsTitle(n) && (c.isPromotion(n) || isTeaser(n) || isTip(n)) {
			clear(c.keep[n.extent.from:n.extent.to])
		}
	}
}

// dropRelated drops what is named or headed as other things to see, unless the classifier holds to it.
func (c *choice) dropRelated() {
	const sure = 0.6
	for i := range c.keep {
		b := &c.blocks[i]
		isRelated := c.sections[b.section].subjects&related != 0 || c.nodes[b.node].called.Has(regions.Related)
		if isRelated && c.chances[i] < sure && i != c.title {
			c.keep[i] = false
		}
	}
}

// dropComments drops what readers wrote under an article. A long thread is more prose than
// the article is, and would pass for it. Under a short text, the thread is a forum's and stays.
func (c *choice) dropComments() {
	const leastText = 500
	kept := c.keptWords()
	for i := range c.nodes {
		if n := &c.nodes[i]; kept[n.extent.from] >= leastText && namesComments(n.element) {
			clear(c.keep[n.extent.from:n.extent.to])
		}
	}
}

func namesComments(e *page.Element) bool {
	return e.Attr("id") == "comments" || slices.ContainsFunc(e.Classes, func(class string) bool {
		return class == "comments" || class == "commentlist" || class == "comment-list" || class == "comments-area"
	})
}

// isTip reports whether n shows only under the pointer, or is a label for screen readers.
func isTip(n *node) bool {
	e := n.element
	namesTip := func(name string) bool {
		isOpener := strings.HasPrefix(name, "has-") || strings.HasPrefix(name, "with-")
		return !isOpener && n.prose > 0 && (strings.HasSuffix(name, "popover") || strings.HasSuffix(name, "tooltip")) ||
			n.prose == 0 && slices.Contains(unseenNames, name)
	}
	return e.Attr("role") == "tooltip" || namesTip(e.Node.Data) || slices.ContainsFunc(e.Classes, namesTip)
}

// isPromotion reports whether n is a box that is named as one, or has a field or a button to sign up with.
func (s *survey) isPromotion(n *node) bool {
	const longestButton = 5
	e := n.element
	isBox := slices.Contains([]atom.Atom{atom.Div, atom.Aside, atom.Section, atom.Form}, e.Node.DataAtom)
	if !isBox || s.regions.Holds(e).Has(regions.Code|regions.Table) || n.headings > 1 {
		return false
	}
	if slices.ContainsFunc(lang.Split(e.Attr("class")), func(word string) bool { return promotionNames[word] }) {
		return true
	}
	for i := n.extent.from; i < n.extent.to; i++ {
		b := &s.layout.Blocks[i]
		if s.blocks[i].words <= longestButton && says(b.Text, subscribeWords) &&
			s.regions.Inside(b.Element).Has(regions.Anchor|regions.Button) {
			return says(strings.Replace(e.Text, b.Text, "", 1), subscribeWords) || s.asksForMail(e)
		}
	}
	return false
}

func (s *survey) asksForMail(box *page.Element) bool {
	for _, e := range s.layout.Page.Elements[box.Index : box.Last+1] {
		if e.Node.DataAtom == atom.Input && e.Attr("type") == "email" {
			return true
		}
	}
	return false
}

// isTeaser reports whether n is a line such as "Read more: " and a link.
func isTeaser(n *node) bool {
	if n.blocks != 1 || n.linked < n.words/2 {
		return false
	}
	label, _, found := strings.Cut(n.element.Text, ":")
	return found && teaserLabels[strings.ToLower(strings.TrimSpace(label))]
}

var (
	promotionNames = map[string]bool{"newsletter": true, "subscribe": true, "signup": true, "optin": true}
	unseenNames    = strings.Fields("sr-only visually-hidden visuallyhidden screen-reader-text")
	subscribeWords = strings.Split("subscribe|sign up|newsletter|abonn|suscr|iscriviti|подпис", "|")
	teaserLabels   = map[string]bool{
		"read more": true, "read also": true, "also read": true, "read next": true, "related": true,
		"related article": true, "related story": true, "related reading": true, "don't miss": true,
		"lesen sie auch": true, "lire aussi": true, "à lire aussi": true, "lee también": true, "leggi anche": true,
	}
)
