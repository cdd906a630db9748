package moves

import (
	"slices"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/wording"
)

// Buttons describes each button that admit lets through as the one that sends what has been filled in.
func (s *Sight) Buttons(admit func(*controls.Control) bool) (options []Option) {
	for _, c := range s.seen {
		isButton := c.Role == controls.Button || c.Role == controls.Link && c.Href == ""
		if !isButton || c.Closed || c.Disabled || c.Banner || c.Label == "" || !s.maySend(c) || !admit(c.Control) {
			continue
		}
		o := Option{Control: c.Control}
		o.rough = s.describeButton(&o.row, c)
		options = append(options, o)
	}
	return finish(decide.Submit, options)
}

// maySend reports whether a button submits, is worded as if it did, or has a word of the clause.
func (s *Sight) maySend(c *seen) bool {
	sends := c.label[:min(len(c.label), 1)].Mean("save", "send", "create", "edit", "publish", "search", "filter",
		"next", "comment", "buy",
		"book",
		"run", "sign in", "sign up", "upload", "approve") || c.Label == "+"
	isPrimary := wording.Read(c.Element.Attr("class")).Has("primary", "submit")
	return c.Submits && !c.Toggles || !c.Toggles &&
		(sends || isPrimary || slices.Concat(s.verb, s.object).Cover(c.label) > 0 && s.verb != nil)
}

func (s *Sight) describeButton(into *features.Row, c *seen) (rough float32) {
	r, all := row{into}, slices.Concat(s.verb, s.object)
	s.describeWish(r)
	s.describeState(r, c)
	nearness := s.describeDistance(r, c)
	first := c.label[:min(len(c.label), 1)]
	r.Flag("+submits", c.Submits)
	r.Flag("+is the default!", c.Submits && c.Control == c.Form.Default)
	r.Flag("-toggles", c.Toggles)
	r.Flag("+is primary!", wording.Read(c.Element.Attr("class")).Has("primary", "success", "default", "positive",
		"main"))
	r.Flag("+saves!", first.Mean("save"))
	r.Flag("+sends", first.Mean("send", "publish", "comment", "reply", "buy", "book", "sign in", "sign up", "run"))
	r.Flag("makes", first.Mean("create"))
	r.Flag("edits", first.Mean("edit"))
	r.Flag("goes on", c.Means&controls.Next != 0)
	r.Flag("searches", c.label.Mean("search", "filter"))
	r.Flag("-undoes unasked", first.Mean("delete", "cancel", "reset", "close", "previous") && first.Cover(s.said) == 0)
	r.Flag("-looks unasked", c.label.Mean("preview", "view", "history") && first.Cover(s.said) == 0)
	r.Flag("-keeps a draft", c.label.Has("draft", "another", "editing") && !s.said.Has("draft"))
	r.share("+verb covered!", s.verb.Cover(c.label))
	r.share("+verb spelled", s.verb.Share(c.label))
	r.share("+covered!", all.Cover(c.label))
	r.share("+spelled back!", c.label.Share(s.said))
	r.share("+covered back", c.label.Cover(s.said, s.here))
	r.count("-other words", min(len(c.label.Uncovered(s.said, s.here)), 4))
	r.Flag("in a row", c.Row != "")
	r.count("twins", min(s.twins[c.Label], 3))
	if first.Mean("save", "send", "publish", "create") || c.Submits {
		rough = 1
	}
	return rough + nearness + float32(all.Cover(c.label))
}

// describeDistance adds how a button stands to the field that was filled last.
func (s *Sight) describeDistance(r row, c *seen) (nearness float32) {
	field, between := s.wish.Entered, 0
	if field != nil {
		nearness = 1 / float32(1+field.Element.Depth-field.Element.CommonAncestor(c.Element).Depth)
		for _, other := range s.seen[min(field.Number, c.Number):max(max(field.Number, c.Number)-1,
			min(field.Number, c.Number))] {
			if other.Role == controls.Button && !other.Closed && other.Means&controls.Submit != 0 {
				between++
			}
		}
	}
	r.Flag("follows a field", field != nil)
	r.Flag("+in its form!", field != nil && field.Form != nil && c.Form == field.Form)
	r.Flag("-in another form", field != nil && c.Form != nil && c.Form != field.Form)
	r.Flag("field has a form", field != nil && field.Form != nil)
	r.Flag("-in another layer", field != nil && c.Dialog != field.Dialog)
	r.Flag("after it", field != nil && c.Number > field.Number)
	r.Add("+nearness!", nearness)
	r.count("-saving buttons between", min(between, 2))
	return nearness
}
