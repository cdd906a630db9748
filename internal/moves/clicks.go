package moves

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// Acts describes the controls that admit lets through as the one that the clause names.
func (s *Sight) Acts(admit func(*controls.Control) bool) []Option {
	return s.clicks(func(c *seen) bool { return s.mayBeNamed(c) && admit(c.Control) })
}

// mayBeNamed reports whether a control's own words have something of the clause, or open whatever row they are in.
func (s *Sight) mayBeNamed(c *seen) bool {
	const related = 0.5
	asked := slices.Concat(s.verb, s.object)
	opensRow := c.Row != "" && (c.label.Mean("view", "more") || c.label.Has("open")) && s.wish.Kind != goal.Do
	return opensRow || asked.Cover(c.label, c.hints) > 0 || s.asked.is(c.Label) ||
		s.asked.match(c.Label).Meaning() > related
}

// Ways describes the controls that admit lets through as the one that leads on. The opener of a menu is none if
// the menu's items are known, and nor is the offer of a new thing of another kind.
func (s *Sight) Ways(admit func(*controls.Control) bool) []Option {
	return s.clicks(func(c *seen) bool {
		first := c.label[:min(len(c.label), 1)]
		makes := first.Has("new", "add", "create") || c.Opener != nil && c.group.Has("new", "add", "create")
		kind := c.label.Without(func(t wording.Term) bool {
			return wording.Terms{t}.Has("new", "add", "create")
		})
		isOther := makes && (s.wish.Kind == goal.Set || !s.verb.Mean("create", "comment", "assign") && !s.wish.Makes ||
			len(kind) > 0 && kind.Cover(s.object) == 0)
		isOther = isOther || first.Has("edit") && len(c.label) == 2 && c.label[1].Senses != wording.Senses{} &&
			c.label[1:].Cover(s.object, s.fields, s.here) == 0 && !c.label[1].Senses.Meets(s.homes) && len(s.object) > 0
		isKnown := c.Holds && c.Href == "" && c.Role != controls.Tab && s.fields.Cover(c.label) == 0
		return !isKnown && (!isOther || s.fields.Cover(kind) > 0 && s.wish.Kind == goal.Set) && admit(c.Control)
	})
}

func (s *Sight) clicks(admit func(*seen) bool) (options []Option) {
	for _, c := range s.seen {
		isList := c.Role == controls.Select || c.Role == controls.File || c.Role == controls.Slider
		if c.Disabled || c.Editable && s.wish.Kind != goal.Press || isList || !admit(c) {
			continue
		}
		o := Option{Control: c.Control}
		o.rough = s.describeClick(&o.row, c)
		options = append(options, o)
	}
	return finish(decide.Act, options)
}

func (s *Sight) describeClick(into *features.Row, c *seen) (rough float32) {
	r, all := row{into}, slices.Concat(s.verb, s.object)
	s.describeWish(r)
	s.describeState(r, c)
	s.describeGaps(r, c, s.values)
	s.describeLabel(r, c, all)
	s.describeVerb(r, c)
	s.describeKind(r, c)
	s.describeAddress(r, c)
	leads := s.describeLead(r, c)
	near := s.asked.describeMeaning(r, "label", c.Label)
	return near/2 + float32(2*all.Cover(c.label)+all.Cover(c.hints, c.address)/2+2*s.strange.Share(c.row)+
		s.fields.Cover(c.label)+c.label.Cover(s.said)+leads)
}

func (s *Sight) describeLabel(r row, c *seen, all wording.Terms) {
	fresh := s.object.Minus(s.here)
	r.Flag("+is the target!", s.asked.is(c.Label) ||
		len(all) > 0 && wording.Squeeze(c.Label) == wording.Squeeze(all.String()))
	r.Flag("+head is the target", s.asked.is(wording.Head(c.Label)))
	r.share("+spelled!", all.Share(c.label))
	r.share("+covered!", all.Cover(c.label))
	r.share("+spelled back!", precision(c.label, wording.Terms.Share, s.said))
	r.share("+covered back!", precision(c.label, wording.Terms.Cover, s.said))
	r.share("+head covered back", precision(c.head, wording.Terms.Cover, s.said))
	r.share("+same words back", precision(c.label, sameWords, s.said))
	r.count("-other words", min(len(c.label.Essence().Uncovered(s.said, s.here)), 6))
	r.share("object covered", s.object.Cover(c.label))
	r.share("+news covered!", fresh.Cover(c.label))
	r.share("names in the label", s.strange.Share(c.label))
	r.share("+hinted!", all.Cover(c.label, c.hints))
	r.share("+covered with its row!", all.Cover(c.near()...))
	r.share("+covered with the page!", all.Cover(append(c.near(), c.heading, s.here)...))
	r.share("+covered by its menu", all.Cover(c.group))
	r.Flag("has the first word", len(s.object) > 0 && s.object[:1].Cover(c.label) > 0)
	r.Flag("has the last word", len(s.object) > 0 && s.object[len(s.object)-1:].Cover(c.label) > 0)
	r.Flag("has the chief word", s.chiefWord().Cover(c.label) > 0)
	r.Flag("is only a part", len(c.label) > 0 && c.label.Cover(all) == 1 &&
		len(all.Uncovered(c.label, c.row, s.here)) > 0)
	r.Flag("has a word asked", all.Cover(c.label, c.hints, c.address)+s.fields.Cover(c.label) > 0)
	r.count("words asked", min(len(all), 5))
	r.Flag("+has the role asked for", s.said.Has(roleWords(c.Control)...))
}

// sameWords is [wording.Terms.Share] without stems, which tells "Closed" from "close".
func sameWords(label wording.Terms, asked ...wording.Terms) float64 {
	missing := label.Without(func(t wording.Term) bool { return asked[0].Has(t.Word) })
	return 1 - float64(len(missing))/float64(max(len(label), 1))
}

// chiefWord returns the last word before a preposition: "settings" in "the settings of the project".
func (s *Sight) chiefWord() wording.Terms {
	words := strings.Fields(strings.ToLower(s.asked.text))
	isPreposition := func(word string) bool { return wording.Among(" of in for on from under to about ", word) }
	if end := slices.IndexFunc(words, isPreposition); end > 0 {
		words = words[:end]
	}
	terms := wording.Read(strings.Join(words, " ")).Essence()
	return terms[max(len(terms)-1, 0):]
}

func (s *Sight) describeVerb(r row, c *seen) {
	isVerb := c.head[:min(len(c.head), 1)].Senses().Meets(wording.Verbs())
	isAsked := c.head[:min(len(c.head), 1)].Cover(s.said) > 0
	r.share("+verb spelled", s.verb.Share(c.label))
	r.share("+verb covered!", s.verb.Cover(c.label))
	r.share("+verb hinted", s.verb.Cover(c.label, c.hints, c.address))
	r.Flag("is another verb", isVerb && !isAsked)
	r.Flag("is an asked verb", isVerb && isAsked)
	r.Flag("-destroys unasked", c.label.Mean("delete", "sign out", "reset", "cancel") && !isAsked)
	r.Flag("edits", c.label.Mean("edit"))
	r.Flag("makes", c.label.Mean("create"))
	r.Flag("views", c.label.Mean("view", "expand"))
	r.Flag("saves", c.label.Mean("save", "send"))
}

// describeLead adds what says that the things asked for are kept behind a control.
func (s *Sight) describeLead(r row, c *seen) (rough float64) {
	own := slices.Concat(c.label, c.hints).Senses()
	isHome, isOuterHome := own.Meets(s.homes), own.Meets(s.outerHomes)
	r.Flag("+is their home!", c.label.Senses().Meets(s.homes))
	r.Flag("+is hinted as their home", isHome || c.address.Senses().Meets(s.homes))
	r.Flag("+is the home of their home", isOuterHome)
	r.share("+fields covered!", s.fields.Cover(c.label, c.hints))
	r.share("+values covered", s.values.Cover(c.label))
	for _, place := range []string{"settings", "account", "admin", "more", "general"} {
		r.Flag("is "+place, own.Meets(wording.Sense(place)))
	}
	r.share("is here already", c.label.Share(s.here))
	if isHome || isOuterHome || c.Toggles || c.Role == controls.Tab || c.isNew {
		return 0.8
	}
	return 0
}

func (s *Sight) describeKind(r row, c *seen) {
	r.Flag("link", c.Href != "")
	r.Flag("tab", c.Role == controls.Tab)
	r.Flag("box", c.Role == controls.Checkbox || c.Role == controls.Radio)
	r.Flag("field", c.Editable || c.Role == controls.Combobox)
	r.Flag("commits", c.Effect == controls.Commits)
	r.Flag("submits fields", c.Submits && slices.ContainsFunc(c.Form.Controls, (*controls.Control).IsField))
	r.Flag("toggles", c.Toggles)
	r.Flag("open already", c.Expanded || c.Checked)
	r.Flag("in a row", c.Row != "")
	r.Flag("unnamed", c.Label == "")
	r.count("twins", min(s.twins[c.Label], 3))
}

// describeAddress adds how a link stands to the page. Of two with one label, the one that goes on from
// the page's own address belongs to what the page is about.
func (s *Sight) describeAddress(r row, c *seen) {
	r.Flag("-leaves the site", c.locality < 0)
	r.Flag("is this page", c.Href != "" && c.Href == s.URL)
	r.share("+address covered!", slices.Concat(s.object, s.fields).Cover(c.address))
	r.Flag("belongs to this page", c.locality > s.usualLocality)
	r.Flag("a twin is more local", c.Href != "" && c.locality < s.mostLocal[c.wordsOnly()])
}

// wordsOnly returns a label without a count, so that "Issues 3" is the twin of "Issues".
func (c *seen) wordsOnly() string {
	return c.label.Without(func(t wording.Term) bool { return wording.IsNumeral(t.Word) }).String()
}

// localityOf returns how many steps of its path a link shares with the page, or -1 for another host.
func (s *Sight) localityOf(href string) (shared int) {
	link, _ := url.Parse(href)
	here, _ := url.Parse(s.URL)
	if href == "" || link == nil || here == nil {
		return 0
	}
	if link.Host != here.Host {
		return -1
	}
	from, to := strings.Split(strings.Trim(here.Path, "/"), "/"), strings.Split(strings.Trim(link.Path, "/"), "/")
	for shared < min(len(from), len(to)) && from[shared] == to[shared] && from[shared] != "" {
		shared++
	}
	return shared
}

// roleWords returns what a goal may call a control of this kind.
func roleWords(c *controls.Control) []string {
	switch {
	case c.IsLongText():
		return []string{"textarea", "area", "editor", "box", "field", "textbox"}
	case c.Role == controls.Slider || c.Type == "range":
		return []string{"slider", "range", "handle", "spinner"}
	case c.Type == "number":
		return []string{"spinner", "stepper", "number", "field", "input", "box"}
	case c.Type == "date":
		return []string{"calendar", "picker", "datepicker", "field", "input"}
	}
	return map[controls.Role][]string{
		controls.Link: {"link"}, controls.Button: {"button", "icon"}, controls.Tab: {"tab"},
		controls.Textbox:  {"field", "box", "input", "textbox", "textfield"},
		controls.Combobox: {"dropdown", "list", "menu", "select", "field", "box", "suggestions", "autocomplete"},
		controls.Select:   {"dropdown", "list", "menu", "select"}, controls.Option: {"option", "list"},
		controls.Checkbox: {"checkbox", "checkboxes", "box", "boxes", "switch", "toggle", "option"},
		controls.Radio:    {"radio", "option", "button"},
	}[c.Role]
}

// OfKind returns the controls on show that some words name by their kind alone, as "checkbox" does.
func OfKind(list []*controls.Control, words string) []*controls.Control {
	said := wording.Read(words).Without(func(t wording.Term) bool { return wording.Among(" text check ", t.Word) })
	isPlain := len(said.Without(func(t wording.Term) bool {
		return wording.IsFiller(t.Word) || wording.Among(" radio boxes checkboxes all every ", t.Word)
	})) == 0
	isText := strings.Contains(strings.ToLower(words), "text")
	return slices.DeleteFunc(slices.Clone(list), func(c *controls.Control) bool {
		isOther := said.Has("radio") && c.Role != controls.Radio || isText && !c.Editable
		return !isPlain || isOther || c.Closed || c.Aside || !said.Has(roleWords(c)...)
	})
}
