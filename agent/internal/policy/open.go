package policy

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/items"
)

// mostBrowsed bounds the further pages and scrolls in which a target is looked for.
const mostBrowsed = 8

// opening proposes the control that a target names or, failing that, a way towards it.
func (t *Task) opening(s Scene) []Move {
	intent := t.Intent()
	if intent.Ordinal != 0 {
		if c := t.NthRow(s, intent.Ordinal); c != nil {
			return []Move{{Op: Click, Control: c, Purpose: Finishes, score: 3}}
		}
		return nil
	}
	if strings.HasPrefix(t.target(), "http://") || strings.HasPrefix(t.target(), "https://") {
		return []Move{{Op: Visit, Text: intent.Target, Purpose: Finishes, score: certain}}
	}
	if t.last != nil && t.last.Purpose == Queries {
		return t.searching(s, "", Nears)
	}
	named := t.fresh(s, t.naming(s, t.target()))
	if intent.Kind == goal.Press && (!IsSure(named) || named[0].Control.Href == "") {
		isPremature := func(m Move) bool { return t.premature(s, m.Control) }
		return firstSure(t.entering(s), slices.DeleteFunc(named, isPremature))
	}
	// Several equal matches are a question for the user, not a reason to look elsewhere.
	isNamed := len(named) > 0 && (IsSure(named) || named[0].Purpose == Finishes && named[0].score > 2)
	if isNamed || intent.Kind == goal.Hover {
		return named
	}
	return firstSure(named, t.fresh(s, t.browsing(s)), t.fresh(s, t.lookingUp(s)))
}

// NthRow returns the link of a row of the page's main list, counting from 1 or back from -1.
func (t *Task) NthRow(s Scene, ordinal int) *controls.Control {
	rows := t.rows(s)
	if ordinal < 0 {
		ordinal = len(rows)
	}
	if ordinal < 1 || ordinal > len(rows) {
		return nil
	}
	return rows[ordinal-1]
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
		if len(t.query) > 0 && t.query.share(termsOf(c.Label)) == 1 && leadsAway {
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
		return c != nil && (!t.unsearched[c.Href] || t.query.share(termsOf(c.Label+" "+c.Row)) > 0)
	}
	if len(rows) == 0 || len(t.query) > 0 && !slices.ContainsFunc(rows, answers) {
		return hits
	}
	return rows
}

// A wish is a target read as terms.
type wish struct {
	text          string
	all, required terms
	means         controls.Meaning
	here          terms // what the page and the way to it already account for
}

func (t *Task) wish(s Scene, target string) wish {
	here := slices.Concat(t.passed, termsOf(s.Page.Title+" "+mainHeading(s)))
	w := wish{text: target, all: termsOf(target), required: essence(target), here: here}
	words := strings.Fields(strings.ToLower(target))
	w.means = controls.Means(strings.Join(slices.DeleteFunc(words, func(word string) bool {
		return word == "the" || among(partWords, word)
	}), " "))
	return w
}

func mainHeading(s Scene) string {
	for _, e := range s.Page.Elements {
		if e.HeadingLevel() == 1 && !e.Hidden && e.Text != "" {
			return e.Text
		}
	}
	return ""
}

// fit rates how well a label alone is what was wished for.
func (w wish) fit(label string) float64 {
	whole, first := termsOf(label), termsOf(head(label))
	if w.required.share(first) == 0 {
		return whole.precision(w.all)
	}
	return max(whole.precision(w.all), 0.9*first.precision(w.all))
}

func (t *Task) naming(s Scene, target string) (moves []Move) {
	w, op := t.wish(s, target), Click
	if t.Intent().Kind == goal.Hover {
		op = Hover
	}
	ranked := t.Intent().Found || t.searched
	for _, c := range s.Controls {
		if c.Disabled || c.Editable || c.Role == controls.Select || c.Role == controls.File {
			continue
		}
		m, ok := t.rate(w, c)
		goesBack := m.Purpose == Nears && slices.Contains(t.visited, c.Href)
		if !ok || t.Intent().Kind != goal.Do && offersToWrite(c, w) || goesBack {
			continue
		}
		m.Op = op
		if t.Intent().Kind == goal.Ask {
			m.Purpose = Nears
		}
		moves = append(moves, m)
	}
	return breakTies(moves, ranked)
}

// offersToWrite knows the link with which a site offers to make a page that it
// lacks. It bears the page's name, and is not the page.
func offersToWrite(c *controls.Control, w wish) bool {
	_, query, _ := strings.Cut(c.Href, "?")
	values, _ := url.ParseQuery(query)
	verb := termsOf(values.Get("action") + " " + values.Get("do"))
	writing := termsOf("edit create new add")
	return verb.share(writing) > 0 && writing.share(w.all, termsOf(c.Label)) == 0
}

// rate scores a control as the target itself, or as a link on the way to it.
func (t *Task) rate(w wish, c *controls.Control) (m Move, ok bool) {
	label := termsOf(c.Label)
	own, fit := w.required.share(label), 0.0
	const interchangeable = controls.SignIn | controls.SignOut | controls.Next | controls.Close | controls.Back
	synonym := w.means&c.Means&interchangeable != 0 && len(label) <= 3
	switch {
	case own > 0:
		fit = w.fit(c.Label)
	case synonym || squeeze(c.Label) == strings.Join(w.required, ""):
		own, fit, label = 1, 0.8, w.required
	case c.Means&(controls.View|controls.More) != 0 && c.Row != "" &&
		w.required.share(termsOf(c.Row)) == 1 && t.Intent().Kind == goal.Open:
		fit = 0.5 // "Details" in the row that is named
	default:
		return m, false
	}
	near := termsOf(c.Row + " " + c.Group)
	if c.Opener != nil {
		near = append(near, termsOf(c.Opener.Label)...)
	}
	nearby, whole := w.required.share(label, near), w.required.share(label, near, termsOf(c.Heading), w.here)
	m = Move{Control: c, Purpose: Finishes, score: -9 + 3*whole + 4*nearby + 2*own + 7*fit + w.bonus(c)}
	leads := len(w.required) > 1 || len(label) > 0 && label[0] == w.required[0]
	// A link that only repeats what led here is not what the rest of the target names.
	rest := w.required.minus(w.here)
	repeats := own < 1 && c.Href != "" && len(rest) > 0 && rest.share(label, near) == 0
	if whole == 1 && !repeats && (fit >= 0.5 || own == 1 && leads) {
		m.score += 3
		return m, true
	}
	news := w.required.minus(w.here).share(label)
	m.Purpose, m.score = Nears, -6+3*news+7*fit+w.bonus(c)/2
	if news == 0 || c.Effect == controls.Commits || c.Href == "" && !c.Toggles && c.Role != controls.Tab || c.Expanded {
		m.score = min(m.score, -2)
	}
	return m, true
}

func (w wish) bonus(c *controls.Control) (score float64) {
	if strings.EqualFold(strings.TrimSuffix(c.Label, "()"), strings.TrimSuffix(w.text, "()")) {
		score++
	}
	if slices.Contains(w.all, string(c.Role)) {
		score += 1.5
	}
	if c.Closed {
		score -= 1.2
	}
	if c.Dialog != nil && !c.Banner {
		score += 1.5
	}
	if c.Aside {
		score -= 0.3
	}
	if c.Scripted {
		score -= 1.5
	}
	return score
}

// breakTies favours the first of equals where order means something: among
// results, among places on one page, and among ways that are only steps.
func breakTies(moves []Move, ranked bool) []Move {
	if len(moves) == 0 {
		return nil
	}
	slices.SortStableFunc(moves, func(a, b Move) int { return cmp.Compare(b.score, a.score) })
	best := moves[0]
	document := func(m Move) string { return strings.Split(m.Control.Href, "#")[0] }
	for i := 1; i < len(moves); i++ {
		a, b := best.Control, moves[i].Control
		twin := a.Href == "" && Identity(b) == Identity(a) && b.Row == a.Row && a.Form != nil && b.Form == a.Form
		if ranked || twin || best.Purpose == Nears || document(best) != "" && document(moves[i]) == document(best) {
			moves[i].score -= 2 + float64(i)/2
		}
	}
	return moves
}

// browsing proposes to see more of a list.
func (t *Task) browsing(s Scene) (moves []Move) {
	if t.browsed >= mostBrowsed || t.last != nil && t.last.Op == Scroll && !t.last.Changed {
		return nil
	}
	list, err := items.Find(s.Page, items.Options{})
	if err != nil || len(list.Items) == 0 {
		return nil
	}
	for _, c := range s.Controls {
		isNextPage := list.Next != nil && c.Href == *list.Next && !slices.Contains(t.visited, c.Href) && !c.Aside
		turns := isNextPage || c.Href == "" && c.Means&(controls.More|controls.Next) != 0
		isHarmless := c.Effect != controls.Commits && !c.Submits
		if turns && isUsable(c) && isHarmless && (t.searched || searchBox(s) == nil || c.Href == "") {
			return []Move{{Op: Click, Control: c, Purpose: Nears, score: 1}}
		}
	}
	return []Move{{Op: Scroll, Text: "end", Purpose: Nears, score: 1}}
}

// lookingUp proposes the site's own search, once.
func (t *Task) lookingUp(s Scene) []Move {
	box := searchBox(s)
	canSearch := box != nil && box.Effect == controls.Searches
	if t.searched || t.Intent().Found || t.Intent().Kind == goal.Press || !canSearch {
		return nil
	}
	query := slices.DeleteFunc(strings.Fields(t.Intent().Target), IsFiller)
	return []Move{{Op: Type, Control: box, Text: strings.Join(query, " "), Purpose: Queries, score: 1}}
}

// searchBox returns the most prominent one, or nil.
func searchBox(s Scene) (best *controls.Control) {
	top := -100.0
	for _, c := range s.Controls {
		if c.Disabled || !c.IsSearchBox() {
			continue
		}
		score := 0.0
		doesMore := c.Effect != controls.Searches
		for _, fault := range []bool{c.Closed, c.Closed, c.Covered, doesMore, doesMore} {
			if fault {
				score--
			}
		}
		if score > top {
			best, top = c, score
		}
	}
	return best
}

func (t *Task) searching(s Scene, query string, purpose Purpose) (moves []Move) {
	if t.last != nil && t.last.Purpose == Queries {
		for _, c := range s.Controls {
			if Identity(c) == Identity(t.last.Control) && c.Filled {
				return []Move{{Op: Key, Control: c, Text: "Enter", Purpose: purpose, score: certain}}
			}
		}
		return nil
	}
	if t.searched {
		return t.pressingSearch(s, purpose)
	}
	if box := searchBox(s); box != nil {
		return []Move{{Op: Type, Control: box, Text: query, Purpose: Queries, score: 4}}
	}
	for _, c := range s.Controls {
		standsAlone := c.Form == nil || len(c.Form.Controls) <= 2
		if c.Editable && isUsable(c) && c.Private == "" && c.Type == "text" && standsAlone {
			moves = append(moves, Move{Op: Type, Control: c, Text: query, Purpose: Queries, score: 0.6})
		}
	}
	return firstSure(t.fresh(s, t.pressingSearch(s, Nears)), t.fresh(s, moves))
}

func (t *Task) pressingSearch(s Scene, purpose Purpose) []Move {
	for _, c := range s.Controls {
		isNew := !slices.Contains(t.visited, c.Href) && (c.Href == "" || !t.searched)
		if !c.IsField() && !c.Disabled && c.Means&controls.Search != 0 && isNew {
			return []Move{{Op: Click, Control: c, Purpose: purpose, score: 2}}
		}
	}
	return nil
}

func scrolling(target string) Move {
	ways := map[string]string{"": "down", "down": "down", "up": "up", "top": "top", "bottom": "end", "end": "end"}
	if way, ok := ways[strings.Join(essence(target), " ")]; ok {
		return Move{Op: Scroll, Text: way, Purpose: Finishes, score: certain}
	}
	text := strings.Fields(target)
	for len(text) > 1 && IsFiller(text[0]) {
		text = text[1:]
	}
	for len(text) > 1 && IsFiller(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return Move{Op: Jump, Text: strings.Join(text, " "), Purpose: Finishes, score: certain}
}

// consenting proposes the banner's answer or, where it offers none, its settings.
func consenting(s Scene, accept bool) (moves []Move) {
	wanted := controls.Decline
	if accept {
		wanted = controls.Accept
	}
	for _, c := range s.Controls {
		switch {
		case !c.Banner || c.Closed || c.Disabled || c.IsField():
		case c.Means&wanted != 0:
			return []Move{{Op: Click, Control: c, Purpose: Finishes, score: 4}}
		case c.Href == "" && c.Means&(controls.Accept|controls.Decline|controls.Close) == 0:
			moves = append(moves, Move{Op: Click, Control: c, Purpose: Nears, score: 1})
		}
	}
	return moves
}

// clearing proposes to decline or close what covers the page. It never accepts.
func clearing(s Scene) []Move {
	for _, meaning := range []controls.Meaning{controls.Decline, controls.Close} {
		for _, c := range s.Controls {
			isFree := isUsable(c) && !c.Covered && !c.IsField() && c.Effect != controls.Commits
			if isFree && (c.Banner || c.Dialog != nil) && c.Means&meaning != 0 {
				return []Move{{Op: Click, Control: c, Purpose: Clears, score: 3}}
			}
		}
	}
	return nil
}

func isUsable(c *controls.Control) bool { return !c.Closed && !c.Disabled }
