package scout

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// Each link on the way takes this from a page's promise.
const depthCost = 0.35

// withoutFigures gives the form of an address or a text.
func withoutFigures(address string) string {
	return strings.Join(strings.FieldsFunc(address+" ", unicode.IsDigit), "0")
}

// onward returns the pages that a page leads to, each with its promise.
func (s *Search) onward(from stop) (stops []stop) {
	gainOf, standing, rows := s.request.Gain(from.Place), s.request.Standing(from.Place), rowsIn(from.Controls)
	changesThis := s.request.ChangesThis()
	for _, c := range from.Controls {
		if c = asLink(from, c); from.isVariant && strings.HasPrefix(from.URL, pathOf(c)+"?") {
			continue
		}
		if !s.mayOpen(from, c, rows.isTitle(c)) || changesThis && leavesSubject(from, c) || editsOther(from, c) {
			continue
		}
		next, ok := s.follow(from, c, rows.isOneOfMany(c), gainOf)
		// An address is queued again only by a link whose own words say more for it, never for the way round.
		if earlier, isSeen := s.seen[document(c.Href)]; ok && (!isSeen || next.promise > earlier+0.3) {
			s.seen[document(c.Href)] = next.promise
			stops = append(stops, next)
		}
	}
	stops = append(stops, s.searches(from)...)
	for i := range stops {
		stops[i].promise += standing / 2
	}
	return stops
}

// leavesSubject reports whether a link leads neither to the editor of what a page is about, nor to a page under it.
func leavesSubject(from stop, link *controls.Control) bool {
	label := wording.Read(link.Label)
	return (!label[:min(len(label), 1)].Mean("edit", "rename", "delete") || label.Has("settings")) && !from.isOver(link)
}

// editsOther knows the Edit of a sidebar or the like, on a page that has one of its own.
func editsOther(from stop, link *controls.Control) bool {
	isOwn := func(c *controls.Control) bool { return c.Label == link.Label && from.isOver(c) }
	return strings.EqualFold(link.Label, "edit") && !from.isOver(link) && slices.ContainsFunc(from.Controls, isOwn)
}

func (at stop) isOver(link *controls.Control) bool {
	here, _, _ := strings.Cut(at.URL, "?")
	return strings.HasPrefix(link.Href, here)
}

// follow returns where a link leads. One of many alike is followed only if the request speaks of it.
func (s *Search) follow(from stop, c *controls.Control, isOneOfMany bool, gainOf ground.Gain) (_ stop, ok bool) {
	const mostGuesses, longestGuess = 2, 5 // links in a row, and words of a label
	next := stop{Place: from.Using(c, true), hops: append(slices.Clip(from.hops), Hop{c, document(c.Href), ""})}
	lead, label := next.Leads[0], wording.Read(c.Label)
	gain, isNamed := gainOf(strings.Join([]string{lead.Label, lead.Beside, c.Hints}, " | "))
	own, _ := gainOf(lead.Label)
	hint, _ := gainOf(wordsOf(c.Href))
	expected := s.expectation(from, c)
	next.Sought, next.isNamed = true, isNamed || from.isNamed && ground.StaysOnSubject(c)
	next.promise = 0.75*(gain+own) + hint/2 + expected - depthCost*float32(len(from.hops))
	next.sorts = sortsOf(from, c, gain > 0 || expected > worthMore, next.isNamed)
	if gain == 0 {
		next.guesses = from.guesses + 1
	}
	// Deeper in, a word that is not known is more likely the name of some other thing than a part of the site.
	isPart := c.Aside || len(from.hops) == 0 || len(label.Strange()) < len(label) || strings.HasSuffix(c.Label, "s")
	isGuess := next.guesses <= mostGuesses && len(label) <= longestGuess && isPart &&
		!s.makesAnother(from, label)
	return next, isNamed || gain > 0 && (!isOneOfMany || s.request.MayBeAPage()) ||
		isGuess && (!isOneOfMany || len(from.hops) == 0 && s.request.Seeks(from.Place))
}

// sortsOf returns what a link has in common with others: its label and, unless something speaks for it, its page and
// the form of its address.
func sortsOf(from stop, link *controls.Control, isInformed, isNamed bool) []sort {
	sorts := []sort{{"label " + link.Label, 0.35}}
	if isNamed {
		sorts[0].wear = 0.1
	}
	path, query, _ := strings.Cut(document(link.Href), "?")
	values := controls.Parameters(query)
	form := withoutFigures(path) + strings.Join(slices.Sorted(maps.Keys(values)), "&")
	sorts = append(sorts, sort{name: path})
	if isInformed {
		return append(sorts, sort{"informed " + form, 0.1})
	}
	return append(sorts, sort{"form " + form, 0.4}, sort{"page " + from.URL, 0.04})
}

// makesAnother knows the link to the form for another kind of thing than the one that is to be made.
func (s *Search) makesAnother(from stop, label wording.Terms) bool {
	kind := label[1:]
	return s.request.Makes && label[:1].Has(making...) && s.request.Mentions(kind) == 0 &&
		(len(kind) > 0 || len(from.hops) > 0 && s.request.Standing(from.Place) == 0)
}

// expectation is the promise of a link by what it is, whatever its words have of the request.
func (s *Search) expectation(from stop, c *controls.Control) float32 {
	label, r := wording.Read(c.Label+" "+c.Hints), s.request
	_, isSeen := s.seen[document(c.Href)]
	switch homes := s.homes; {
	case label.Mean("edit") && !r.Views && (!r.Makes || r.Comments()) && (from.isNamed || len(from.hops) == 0):
		return 0.9
	case label.Has("settings") && !c.Aside && !r.Views && !r.Makes && from.isNamed:
		return 0.7
	case label.Has(making...) && !r.Views && !r.Alters:
		return 0.45
	case label.Senses().Meets(homes):
		return 0.45 + depthCost*float32(min(len(from.hops), 1))
	case len(from.hops) > 0 && wording.Read(from.lastHop().Control.Label).Senses().Meets(homes) && !isSeen:
		return 0.6 // a part of the settings
	case label.Mean("all") && r.Seeks(from.Place):
		return 0.6
	case label.Mean("help", "about") && !r.Views, c.Means&(controls.Next|controls.Back) != 0 && !r.SpeaksOf(c.Label):
		return -0.5
	case label.Senses() != wording.Senses{}:
		return 0.1
	}
	return 0
}

func wordsOf(address string) string {
	link, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return path.Base(link.Path) + " " + link.RawQuery
}

// searches returns the results that a page's search would give for each name that it lacks.
func (s *Search) searches(from stop) (stops []stop) {
	box := searchField(from.Controls)
	if box == nil || len(from.hops) > 1 || from.lastHop().Query != "" {
		return nil
	}
	for _, query := range s.request.Queries(from.Place) {
		address := addressOf(from, box, goal.Expand(query, s.request.Values))
		if _, isSeen := s.seen[address]; address != "" && !isSeen {
			next := stop{Place: from.Using(box, true), hops: append(slices.Clip(from.hops), Hop{box, address, query})}
			next.Sought, next.Leads, next.promise = true, nil, 0.4-depthCost*float32(len(from.hops))
			stops, s.seen[address] = append(stops, next), next.promise
		}
	}
	return stops
}

// searchField returns the likeliest field of a form that searches by its address, or nil.
func searchField(list []*controls.Control) (box *controls.Control) {
	for _, c := range list {
		isQuery := c.Editable && c.Effect == controls.Searches && c.Form != nil && c.Name != "" && c.Type != "date" &&
			!strings.EqualFold(c.Form.Element.Attr("method"), "post")
		if isQuery && (box == nil || !box.IsSearchBox() && c.IsSearchBox() || box.Aside && !c.Aside) {
			box = c
		}
	}
	return box
}

// asLink returns a button that only opens an editor or a form by its address as the link that it is.
func asLink(from stop, c *controls.Control) *controls.Control {
	label := wording.Read(c.Label)
	if !c.Submits || len(label) == 0 || !label[:1].Has(append(making, "edit", "rename")...) ||
		!strings.EqualFold(c.Form.Element.Attr("method"), "get") ||
		slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField) {
		return c
	}
	link := *c
	if link.Href = addressOf(from, c, c.Element.Attr("value")); link.Href != "" {
		link.Effect = controls.Navigates
	}
	return &link
}

// addressOf returns the one that a form would open with a value for one of its controls, or "".
func addressOf(from stop, box *controls.Control, query string) string {
	here, err := url.Parse(from.URL)
	if err != nil {
		return ""
	}
	to, err := here.Parse(box.Form.Element.Attr("action"))
	if err != nil || to.Host != here.Host || len(goal.Slots(query)) > 0 {
		return ""
	}
	values := url.Values{box.Name: {query}}
	for _, e := range from.Page.Subtree(box.Form.Element) {
		if e.Attr("type") == "hidden" && e.Attr("name") != "" {
			values.Add(e.Attr("name"), e.Attr("value"))
		}
	}
	values.Del("")
	to.RawQuery, to.Fragment = values.Encode(), ""
	if controls.Commands(to) {
		return ""
	}
	return to.String()
}
