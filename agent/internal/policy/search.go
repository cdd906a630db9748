package policy

import (
	"slices"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/internal/wording"
)

// searchBox returns the most prominent one, or nil. That of the page's own list comes before that of the whole site.
func searchBox(s Scene) *controls.Control {
	boxes := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return c.Disabled || !c.IsSearchBox()
	})
	boxes = Narrow(boxes, func(c *controls.Control) bool { return !c.Closed })
	boxes = Narrow(boxes, func(c *controls.Control) bool { return c.Effect == controls.Searches })
	boxes = Narrow(boxes, func(c *controls.Control) bool { return !c.Covered })
	boxes = Narrow(boxes, func(c *controls.Control) bool { return c.Form != nil })
	boxes = Narrow(boxes, func(c *controls.Control) bool { return !c.Aside })
	if len(boxes) == 0 {
		return nil
	}
	return boxes[0]
}

func (t *Task) searching(s Scene, query string, purpose Purpose) []Move {
	if t.last != nil && t.last.Purpose == Queries {
		for _, c := range s.Controls {
			if c.Identity() == t.last.Control.Identity() && c.Filled {
				return spelledOut(Move{Op: Key, Control: c, Text: "Enter", Purpose: purpose})
			}
		}
		return nil
	}
	if t.searched {
		return t.pressingSearch(s, purpose)
	}
	if way := t.enteringScope(s); len(way) > 0 && searchBox(s) == nil {
		return way
	}
	if box := searchBox(s); box != nil && (!box.Closed || box.Opener.Role != controls.Combobox) {
		return spelledOut(Move{Op: Type, Control: box, Text: withoutPlace(s, query), Purpose: Queries})
	}
	if opener := t.pressingSearch(s, Nears); len(opener) > 0 {
		return opener
	}
	lone := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		standsAlone := c.Form == nil || len(c.Form.Controls) <= 2
		return !c.Editable || !isUsable(c) || c.Private != "" || c.Type != "text" || !standsAlone
	})
	if len(lone) != 1 {
		return nil
	}
	return []Move{{Op: Type, Control: lone[0], Text: query, Purpose: Queries, Tries: true}}
}

var endsWithPlace = pattern.Lazy(`^(.+) (?:in|on|among) (?:the|this|my|our) (\p{Ll}+)$`)

// withoutPlace takes the end off "risotto on the menu" where the page is the menu.
func withoutPlace(s Scene, query string) string {
	match := endsWithPlace().FindStringSubmatch(query)
	if match != nil && wording.Read(match[2]).Cover(wording.Read(s.Page.Title+" "+s.Heading())) == 1 {
		return match[1]
	}
	return query
}

// enteringScope proposes the link to what is to be searched, as "the books" is in "search the books for X".
func (t *Task) enteringScope(s Scene) []Move {
	scope := wording.Read(t.Intent().Scope).Essence()
	for _, c := range s.Controls {
		label := wording.Read(c.Label)
		if c.Effect == controls.Navigates && !slices.Contains(t.visited, c.Href) && t.tries == 0 &&
			scope.Share(label) == 1 && label.Share(scope) == 1 {
			return spelledOut(Move{Op: Click, Control: c, Purpose: Nears})
		}
	}
	return nil
}

func (t *Task) pressingSearch(s Scene, purpose Purpose) []Move {
	for _, c := range s.Controls {
		isNew := !slices.Contains(t.visited, c.Href) && (c.Href == "" || !t.searched)
		if !c.IsField() && !c.Disabled && c.Means&controls.Search != 0 && isNew {
			return t.fresh(s, spelledOut(Move{Op: Click, Control: c, Purpose: purpose}))
		}
	}
	return nil
}
