package moves

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A Sight is a scene as one wish sees it. It is not safe for concurrent use.
type Sight struct {
	Scene
	wish Wish
	seen []*seen

	// asked is what the clause is about: its verb, if that is no mere "open", and its object.
	asked                 *phrase
	verb, object, strange wording.Terms
	fields, values        wording.Terms // of the waiting entries
	said                  wording.Terms // all of the clause
	here                  wording.Terms // what the page is, and the way to it
	shown                 map[string]bool
	twins, mostLocal      map[string]int // by label
	usualLocality         int            // of the links that any page of the site has
	forms                 map[*controls.Form][]*seen
	homes, outerHomes     wording.Senses
}

// seen is a control with its words read.
type seen struct {
	*controls.Control
	label, head, hints, address, row, group, heading wording.Terms
	isNew                                            bool
	locality                                         int
	meaning                                          *phrase // of the label, once it is needed
}

// Look reads a scene for a wish.
func Look(scene Scene, wish Wish) *Sight {
	s := &Sight{Scene: scene, wish: wish, twins: map[string]int{}, mostLocal: map[string]int{},
		shown: map[string]bool{}}
	s.readWish()
	s.here = slices.Concat(wording.Read(wish.Passed), wording.Read(scene.Page.Title), subjectOf(scene))
	before, read := onShow(wish.Before), map[string]wording.Terms{}
	terms := func(text string) wording.Terms {
		if _, known := read[text]; !known {
			read[text] = wording.Read(text)
		}
		return read[text]
	}
	for _, c := range scene.Controls {
		one := &seen{
			Control: c, label: terms(c.Label), head: terms(wording.Head(c.Label)), hints: terms(c.Hints),
			address: terms(s.ownPart(c.Href)), row: terms(c.Row), group: terms(groupOf(c)), heading: terms(c.Heading),
			isNew: wish.Before != nil && !c.Closed && !before[c.Identity()+c.Row], locality: s.localityOf(c.Href),
		}
		s.twins[c.Label]++
		s.mostLocal[one.wordsOnly()] = max(s.mostLocal[one.wordsOnly()], one.locality)
		s.seen = append(s.seen, one)
		for _, term := range s.strange {
			s.shown[term.Stem] = s.shown[term.Stem] || wording.Terms{term}.Share(one.label, one.row) > 0
		}
	}
	s.findUsualLocality()
	return s
}

func (s *Sight) findUsualLocality() {
	var all []int
	for _, c := range s.seen {
		if c.Href != "" && c.locality >= 0 {
			all = append(all, c.locality)
		}
	}
	slices.Sort(all)
	if len(all) > 0 {
		s.usualLocality = all[len(all)/5]
	}
}

func (s *Sight) readWish() {
	w := s.wish
	s.asked, s.said = newPhrase(w.Target), wording.Read(w.Text+" "+w.Target)
	if w.Kind == goal.Do || w.Kind == goal.Fill {
		s.verb = wording.Read(w.Verb)
	}
	for _, entry := range w.Waiting {
		s.fields = append(s.fields, wording.Read(entry[0].Field).Essence()...)
		mayName := slices.ContainsFunc(w.Possible, func(other goal.Entry) bool { return other[0] == entry[0] })
		if !mayName || entry.IsValue() {
			s.values = slices.Concat(s.values, wording.Read(entry[0].Value), wording.Read(entry[len(entry)-1].Value))
		}
	}
	if w.Kind == goal.Set && w.Target == "" {
		s.asked = newPhrase(s.fields.String())
	}
	s.object = s.asked.terms.Minus(s.verb)
	if s.verb != nil {
		s.object = s.object.Without(func(t wording.Term) bool {
			return wording.IsFiller(t.Word) && t.Senses == wording.Senses{}
		})
	}
	if rest := s.object.Minus(s.values).Without(isCue); w.Makes && len(rest) > 0 {
		s.object = rest // what is to be made, without its values
	}
	if len(s.object) > 0 {
		s.object = s.object.Essence()
	}
	s.strange = wording.Read(s.object.Strange().String() + " " + strings.Join(w.Names, " "))
	sought := slices.Concat(s.verb, s.object, s.fields, s.values[:min(len(s.values), 2)])
	if w.Makes {
		sought = s.object // the fields of a new thing are on its own form
	}
	s.homes = sought.Senses().Homes()
	if s.isPersonal() {
		s.homes = s.homes.Or(wording.Sense("settings", "account"))
	}
	s.outerHomes = s.homes.Homes()
}

func (s *Sight) isPersonal() bool {
	return slices.Contains(strings.Fields(strings.ToLower(s.wish.Text)), "my")
}

func isCue(t wording.Term) bool { return wording.Terms{t}.Has("due", "until", "between") }

func onShow(s *Scene) map[string]bool {
	shown := map[string]bool{}
	if s != nil {
		for _, c := range s.Controls {
			shown[c.Identity()+c.Row] = shown[c.Identity()+c.Row] || !c.Closed
		}
	}
	return shown
}

// groupOf returns the question that a control answers, or the menu that it is in.
func groupOf(c *controls.Control) string {
	if c.Opener != nil && !c.OnHover {
		return c.Group + " " + c.Opener.Label + " " + c.Opener.Hints
	}
	return c.Group
}

// ownPart returns the end of a link's address, which is what it adds to the way there.
func (s *Sight) ownPart(href string) string {
	link, err := url.Parse(href)
	if err != nil {
		return ""
	}
	steps := strings.FieldsFunc(link.Path, func(r rune) bool { return r == '/' })
	return strings.Join(steps[max(len(steps)-2, 0):], " ") + " " + link.RawQuery + " " + link.Fragment
}

// shortText is the most bytes of a text that says what a page is about.
const shortText = 200

// Subject returns the words by which a page says what it is about: its first headings, its trail and its dialogs.
func (s Scene) Subject() (terms wording.Terms) {
	headings, parts := [7][]*page.Element{}, regions.Of(s.Page)
	for _, e := range s.Page.Elements {
		if e.Hidden || len(e.Text) > 2*shortText {
			continue
		}
		if level := e.HeadingLevel(); level > 0 {
			headings[level] = append(headings[level], e)
		}
		if parts.Own(e).Has(regions.Dialog) || isTrail(e) {
			terms = append(terms, wording.Read(e.Text)...)
		}
	}
	for level, its := range headings[:5] {
		// Several alike head the rows of a list.
		if len(its) == 1 || len(its) > 1 && (level == 1 || !isSameKind(its[0], its[1])) {
			terms = append(terms, wording.Read(its[0].Text)...)
		}
	}
	return terms
}

// subjectOf adds what the page's short fields hold to its subject.
func subjectOf(s Scene) wording.Terms {
	terms := s.Subject()
	for _, c := range s.Controls {
		if c.IsField() && !c.Closed && !c.IsLongText() && !c.IsSearchBox() && len(c.Value) < shortText &&
			len(terms) < 200 {
			terms = append(terms, wording.Read(c.Value)...)
		}
	}
	return terms
}

// isTrail knows the links to the pages above this one, from those to the pages that were seen before it.
func isTrail(e *page.Element) bool {
	return strings.Contains(strings.ToLower(e.Attr("class")), "breadcrumb") && !regions.IsLink(e) &&
		!wording.Read(e.Text).Has("trace", "recent", "recently", "visited")
}

func isSameKind(a, b *page.Element) bool {
	return a.Depth == b.Depth && a.Attr("class") == b.Attr("class") && a.Parent.Attr("class") == b.Parent.Attr("class")
}

func (c *seen) near() []wording.Terms { return []wording.Terms{c.label, c.hints, c.row, c.group} }

// Unaccounted returns those of some words that neither the page, the way to it nor a control's surroundings show.
func (s *Sight) Unaccounted(words wording.Terms, c *controls.Control) wording.Terms {
	words = words.Uncovered(s.here)
	if i := slices.Index(s.Controls, c); i >= 0 {
		return words.Uncovered(append(s.seen[i].near(), s.seen[i].heading)...)
	}
	return words
}

// IsAbout reports whether the page, its address, the way to it or a control has one of some words, or a synonym.
func (s *Sight) IsAbout(words wording.Terms, c *controls.Control) bool {
	about := []string{s.URL, c.Label, c.Heading, c.Hints}
	if c.Form != nil && c.Form.Default != nil {
		about = append(about, c.Form.Default.Label)
	}
	return words.Cover(s.here, wording.Read(strings.Join(about, " "))) > 0
}

// Unseen returns those of some names that nothing on the page has.
func (s *Sight) Unseen(names wording.Terms) wording.Terms {
	return names.Minus(s.here, s.values).Without(func(t wording.Term) bool { return s.shown[t.Stem] })
}

// describeWish adds what is the same for every option.
func (s *Sight) describeWish(r row) {
	for _, kind := range []goal.Kind{goal.Open, goal.Press, goal.Do, goal.Set} {
		r.Flag("is "+string(kind), s.wish.Kind == kind)
	}
	r.Flag("creates", s.verb.Mean("create"))
	r.Flag("is personal", s.isPersonal())
	r.count("values waiting", min(len(s.wish.Waiting), 2))
	r.share("object is here", s.object.Cover(s.here))
	r.count("names not here", len(s.strange.Minus(s.here, s.values)))
	r.Flag("has begun", s.wish.Passed != "")
}

// describeState adds how a control stands on its page.
func (s *Sight) describeState(r row, c *seen) {
	r.Flag("-closed", c.Closed)
	r.Flag("aside", c.Aside)
	r.Flag("+in a dialog", c.Dialog != nil && !c.Banner)
	r.Flag("-in a banner", c.Banner)
	r.Flag("-covered", c.Covered)
	r.Flag("+new", c.isNew)
}

// describeGaps adds how much of the clause would be left unexplained by choosing a control.
func (s *Sight) describeGaps(r row, c *seen, known ...wording.Terms) {
	known = append(append(known, c.near()...), s.here)
	r.count("-names unexplained", len(s.strange.Minus(append(known, c.heading)...)))
	r.count("-marked names unexplained", len(wording.Read(strings.Join(s.wish.Names, " ")).Minus(known...)))
	r.count("-names elsewhere", len(s.strange.Minus(known...).Without(func(t wording.Term) bool {
		return !s.shown[t.Stem]
	})))
	r.count("-words unexplained", len(s.object.Uncovered(append(known, c.heading, c.address)...)))
	r.share("+names in its row!", s.strange.Share(c.row))
}
