package policy

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/items"
)

// opening proposes the control that a target names or, failing that, a way towards it.
func (t *Task) opening(s Scene) []Move {
	intent := t.Intent()
	switch {
	case intent.Ordinal != 0:
		if c := t.NthRow(s, intent.Ordinal); c != nil {
			return spelledOut(Move{Op: Click, Control: c, Purpose: Finishes})
		}
		return t.byOrdinal(s)
	case strings.HasPrefix(t.target(), "http://") || strings.HasPrefix(t.target(), "https://"):
		return spelledOut(Move{Op: Visit, Text: intent.Target, Purpose: Finishes})
	case t.last != nil && t.last.Purpose == Queries:
		return t.exploring(s)
	}
	named := slices.DeleteFunc(t.acts(s), func(m Move) bool { // to open a thing is not to tick a box of another name
		return intent.Kind == goal.Open && m.Control.IsField() && len(t.sight(s).Unaccounted(t.names(), m.Control)) > 0
	})
	if intent.Kind == goal.Press && (!IsSure(named) || named[0].Control.Href == "") && IsSure(t.entering(s)) {
		return t.entering(s)
	}
	// Several equal matches are a question for the user, not a reason to look elsewhere.
	if IsSure(named) || isTorn(named) && (named[0].Control.Href == "" || named[0].Control.Row != "") {
		return named
	}
	if ways := firstSure(s, t.labelledSo, t.namedLink, t.exploring); len(ways) > 0 {
		return ways
	}
	return named
}

// acts ranks the controls as the one that the clause names, or that does what it asks.
func (t *Task) acts(s Scene) []Move {
	if t.ordinal() != 0 && !spellsPlace(s, t.target()) {
		return t.byOrdinal(s)
	}
	return t.actsIn(t.sight(s))
}

func (t *Task) actsIn(sight *moves.Sight) []Move {
	kind, asked := t.Intent().Kind, wording.Read(t.target())
	options := sight.Acts(func(c *controls.Control) bool {
		offersToWrite := kind != goal.Do && scout.LeadsToEditor(c) &&
			!slices.Concat(asked, wording.Read(c.Label)).Mean("edit", "create")
		return !offersToWrite && !t.pressed[c.Identity()+c.Row] && (t.last == nil && kind != goal.Ask ||
			kind == goal.Do || !slices.Contains(t.visited, c.Href))
	})
	ranked := rank(decide.Act, options, func(o moves.Option) Move {
		m := Move{Op: Click, Control: o.Control, Purpose: Finishes}
		switch kind {
		case goal.Hover:
			m.Op = Hover
		case goal.Ask:
			m.Purpose = Nears
		}
		return m
	})
	// Among results, and among places on one page, the first of equals is meant.
	ranked = merged(ranked, func(m Move) string {
		document, _, _ := strings.Cut(m.Control.Href, "#")
		if document != "" && (t.Intent().Found || t.searched) {
			return wording.Head(m.Control.Label)
		}
		return document + m.Control.Label + map[bool]string{true: sameness(m)}[document == ""]
	})
	return slices.DeleteFunc(t.fresh(sight.Scene, ranked), func(m Move) bool { return t.premature(sight, m.Control) })
}

// ordinal returns the place that the clause names, as in "delete the second task", until that row has been entered.
func (t *Task) ordinal() int {
	place, _ := wording.CutOrdinal(t.Intent().Target)
	isName := slices.ContainsFunc(t.Intent().Names, func(name string) bool {
		named, _ := wording.CutOrdinal(name)
		return named != 0
	})
	// In "the history of the first post" it does not count what is to be opened.
	chief, _, _ := strings.Cut(t.Intent().Target, " of ")
	own, _ := wording.CutOrdinal(strings.Split(chief, " by ")[0])
	if t.counted || isName || own == 0 && t.Intent().Kind == goal.Open {
		return 0
	}
	return place
}

// byOrdinal counts the controls of a kind, those with one label, or else the rows of the page's list.
func (t *Task) byOrdinal(s Scene) []Move {
	intent := t.Intent()
	place, rest := wording.CutOrdinal(intent.Target)
	nth := func(list []*controls.Control, purpose Purpose) []Move {
		if at := nthIndex(len(list), place); at >= 0 && list[at] != nil {
			return t.fresh(s, spelledOut(Move{Op: Click, Control: list[at], Purpose: purpose, Counts: true}))
		}
		return nil
	}
	if ofKind := moves.OfKind(s.Controls, rest); len(ofKind) > 0 {
		return nth(ofKind, Finishes)
	}
	intent.Target = rest
	named := merged(t.actsIn(moves.Look(s, t.wish(s, intent, nil))), func(m Move) string { return m.Control.Label })
	if len(named) > 0 && named[0].Probability >= rival {
		twins := slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
			return c.Label != named[0].Control.Label || c.Role != named[0].Control.Role ||
				c.Row == "" != (named[0].Control.Row == "")
		})
		if len(twins) > 1 {
			return nth(twins, Finishes)
		}
	}
	switch sections := sectionsOf(s); {
	case len(sections) > 1 && wording.Read(rest).Has("section", "panel", "accordion"):
		return nth(sections, Finishes)
	case intent.Ordinal != 0 || !t.rowsAreAsked(s) && len(t.followed) == 0 && IsSure(named):
		return nil
	case intent.Kind == goal.Do:
		return nth(t.rows(s), Nears)
	}
	return nth(t.rows(s), Finishes)
}

// Counted finds again the control of a move that went by its place, since a list may have changed.
func (t *Task) Counted(s Scene, m Move) (_ Move, found bool) {
	ranked := t.byOrdinal(s)
	if len(ranked) > 0 {
		m.Control = ranked[0].Control
	}
	return m, len(ranked) > 0
}

// sectionsOf returns the headings that fold and unfold the page's own parts.
func sectionsOf(s Scene) []*controls.Control {
	return slices.DeleteFunc(slices.Clone(s.Controls), func(c *controls.Control) bool {
		return !c.Toggles || c.Aside || c.Closed || c.IsField() || c.Element.Attr("aria-haspopup") != ""
	})
}

// NthRow returns the link of a row of the page's main list, counting from 1 or back from -1.
func (t *Task) NthRow(s Scene, ordinal int) *controls.Control {
	rows := t.rows(s)
	if at := nthIndex(len(rows), ordinal); at >= 0 {
		return rows[at]
	}
	return nil
}

// rows returns each row's link, or nil for a row that has none. After a search
// the rows are new ones; if they are too few for a list, they are the links that repeat the query.
func (t *Task) rows(s Scene) (rows []*controls.Control) {
	links := map[string]*controls.Control{}
	var hits []*controls.Control
	for _, c := range s.Controls {
		if c.Href == "" || c.Closed || c.Aside || links[c.Href] != nil {
			continue
		}
		links[c.Href] = c
		leadsAway := !strings.HasPrefix(c.Href, s.URL+"#") && c.Href != s.URL
		if len(t.query) > 0 && t.query.Share(wording.Read(c.Label)) == 1 && leadsAway {
			hits = append(hits, c)
		}
	}
	list, err := items.Find(s.Page, items.Options{})
	if err != nil {
		return hits
	}
	for _, item := range list.Items {
		rows = append(rows, links[item.Link])
	}
	answers := func(c *controls.Control) bool {
		return c != nil && (!t.unsearched[c.Href] || t.query.Share(wording.Read(c.Label+" "+c.Row)) > 0)
	}
	if len(rows) == 0 || len(t.query) > 0 && !slices.ContainsFunc(rows, answers) {
		return hits
	}
	return rows
}

func scrolling(target string) Move {
	ways := map[string]string{"": "down", "down": "down", "up": "up", "top": "top", "bottom": "end", "end": "end"}
	if way, ok := ways[wording.Read(target).Essence().String()]; ok {
		return Move{Op: Scroll, Text: way, Purpose: Finishes}
	}
	text := strings.Fields(target)
	for len(text) > 1 && wording.IsFiller(text[0]) {
		text = text[1:]
	}
	for len(text) > 1 && wording.IsFiller(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return Move{Op: Jump, Text: strings.Join(text, " "), Purpose: Finishes}
}

func isUsable(c *controls.Control) bool { return !c.Closed && !c.Disabled }
