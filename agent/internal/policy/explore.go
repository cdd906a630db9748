package policy

import (
	"net/url"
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

// Looking behind a link or a menu changes nothing, so it needs no sure choice. These bound it, for one clause.
const (
	mostWays    = 12
	mostBrowsed = 8 // further pages and scrolls of a list
	likelyWay   = 0.35
	leastWay    = 0.02
	longestWay  = 4 // words; a longer label is a title, and leads on only if it has a word of the clause
)

// A fork is a page that was left with another way still to try.
type fork struct {
	url, passed string
	probability float64
}

// exploring proposes a way towards what the page does not have.
func (t *Task) exploring(s Scene) []Move {
	if t.last != nil && t.last.Purpose == Queries {
		return t.searching(s, "", Nears)
	}
	if offer := firstSure(s, t.offerToCreate, t.editing); len(offer) > 0 {
		return offer
	}
	ways := t.ways(s)
	if len(ways) > 0 && ways[0].Probability >= likelyWay && !t.listsOthers(s) {
		return ways
	}
	// The site's search is for what no link speaks of, and a list's own for what that list lacks.
	if !t.mayLeave() || len(ways) > 0 && ways[0].Probability >= likelyWay/2 && len(t.forks) == 0 && t.newName() == "" {
		return ways
	}
	return firstSure(s, t.seeking, func(s Scene) []Move { return t.orBack(s, ways) })
}

// mayLeave reports whether another page may be opened: not while a form is half filled, nor just to press a button.
func (t *Task) mayLeave() bool {
	kind := t.Intent().Kind
	isLocal := kind == goal.Press || kind == goal.Hover || kind == goal.Set &&
		(t.opensWith(" type paste input ") || t.opensWith(" enter put ") && len(t.requests) == 0)
	isLocal = isLocal || t.filledHere && !t.advanced && t.Intent().Kind == goal.Do
	return !isLocal && (len(t.entered) == 0 || !t.filledHere && t.Intent().Kind != goal.Do && !t.unsaved)
}

// ways ranks the controls that may lead on, and that are harmless or at least likely to.
func (t *Task) ways(s Scene) []Move {
	if t.tries >= mostWays {
		return nil
	}
	options := t.sight(s).Ways(func(c *controls.Control) bool { return t.mayTry(s, c) })
	ranked := t.fresh(s, rank(decide.Way, options, func(o moves.Option) Move {
		return Move{Op: Click, Control: o.Control, Purpose: Nears, Tries: true}
	}))
	said := wording.Read(t.expand(t.Intent().Text + " " + t.Intent().Target))
	ranked = slices.DeleteFunc(ranked, func(m Move) bool {
		isRisky := m.Control.Effect == controls.Commits || m.Control.Role == controls.Checkbox
		isSibling := m.Control.Opener != nil && !m.Control.Aside && t.followed[m.Control.Opener.Identity()]
		isRisky = isRisky || isSibling // the items of one menu, such as orders to sort by, lead to much the same
		isRisky = isRisky || m.Probability < likelyWay/3 && mayChoose(m.Control)
		isRisky = isRisky || m.Control.Href != "" && hostOf(m.Control.Href) != hostOf(s.URL)
		leaves := t.meansThisPage() && strays(s, m.Control)
		isRisky = isRisky || leaves
		label := wording.Read(m.Control.Label)
		isBeside := leaves && label.Essence().Cover(said.Essence()) == 0 ||
			len(label) > longestWay && m.Control.Href != "" && label.Share(said) == 0 && !t.searched
		return m.Probability < leastWay || isBeside || isRisky && m.Probability < likelyWay
	})
	if len(ranked) > 1 {
		ranked[0].second = ranked[1].Probability
	}
	return ranked
}

func hostOf(address string) string {
	link, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return link.Host
}

// mayChoose knows a chip or a list, a click on which may set something and leads nowhere.
func mayChoose(c *controls.Control) bool {
	return c.Role == controls.Combobox || c.Scripted && !c.Aside && c.Role != controls.Tab && c.Row == c.Label
}

// meansThisPage reports whether the clause changes the thing at hand, as "delete this page" and "close it" do.
func (t *Task) meansThisPage() bool {
	intent := t.Intent()
	points := slices.ContainsFunc(strings.Fields(strings.ToLower(intent.Target)), func(word string) bool {
		return word == "this" || word == "it" || word == "its"
	})
	return points && (intent.Kind == goal.Do || intent.Kind == goal.Set) &&
		(!t.creates() || wording.Read(intent.Target).Has("comment", "reply")) &&
		!wording.Read(intent.Target).Mean("site", "account")
}

// strays reports whether a link leads away from what the page is about.
func strays(s Scene, c *controls.Control) bool {
	document, _, _ := strings.Cut(s.URL, "#")
	return c.Href != "" && !strings.HasPrefix(c.Href, document) &&
		!wording.Read(c.Label).Mean("edit", "more", "history")
}

// setsOwn reports whether the clause changes a setting of the user's own, and so none of the whole site.
func (t *Task) setsOwn() bool {
	return t.Intent().Kind == goal.Set && slices.ContainsFunc(t.Intent().Entries, func(e goal.Entry) bool {
		return strings.HasPrefix(strings.ToLower(e[0].Field), "my ") && !wording.Read(e[0].Field).Mean("site")
	})
}

// wayKey is the same on every page for the menus that every page has.
func wayKey(s Scene, c *controls.Control) string {
	if c.Href == "" && (c.Aside || c.Toggles && c.Element.Attr("id") != "") {
		return c.Identity()
	}
	return s.URL + c.Identity() + c.Row
}

// orBack prefers a way that an earlier page had to a much less likely one here.
func (t *Task) orBack(s Scene, ways []Move) []Move {
	const doubt = 0.5 // that each page on the way was the right one to go to
	var best fork
	trust, most := 1.0, 0.0
	for _, f := range t.forks {
		if f.probability >= leastWay && trust*f.probability > most && f.url != s.URL {
			best, most = f, trust*f.probability
		}
		trust *= doubt
	}
	if names := t.names(); len(names) > 0 && len(t.sight(s).Unseen(names)) == 0 {
		trust = 1
	}
	if best.url == "" || t.tries >= mostWays || len(ways) > 0 && trust*ways[0].Probability >= most/2 {
		return ways
	}
	return []Move{{Op: Visit, Text: best.url, Purpose: Returns, Probability: best.probability, Tries: true}}
}

// noteWay remembers where a try has led, or forgets the tries that it has come back from.
func (t *Task) noteWay(o Outcome, after Scene) {
	switch c := o.Control; {
	case o.Purpose == Returns:
		at := slices.IndexFunc(t.forks, func(f fork) bool { return f.url == o.Text })
		t.passed, t.forks = t.forks[at].passed, t.forks[:at]
	case c == nil || c.Means&(controls.Next|controls.More) != 0 && !c.Toggles:
		t.browsed++
	case o.Op == Click:
		t.followed[wayKey(o.Before, c)], t.tries = true, t.tries+1
		if c.Opener != nil {
			t.followed[c.Opener.Identity()] = true
		}
		if after.URL != o.Before.URL {
			t.forks = append(t.forks, fork{o.Before.URL, t.passed, o.second})
		}
		// After a mere guess, the next page may be about anything, whatever was named on the way.
		if after.URL != o.Before.URL && o.Probability < likelyWay && !wording.Read(c.Label).Mean("edit", "settings") {
			t.passed = c.Label
			return
		}
		t.pass(c)
	}
}

// pass notes a control that was used, with its row if that is the one that the clause names.
func (t *Task) pass(c *controls.Control) {
	t.passed += " " + c.Label
	if wording.Read(t.target()).Strange().Share(wording.Read(c.Row)) > 0 || t.ordinal() != 0 {
		t.passed += " " + c.Row
	}
}

// listsOthers reports whether the way has led to a list of such things as the named one, which is not among them.
func (t *Task) listsOthers(s Scene) bool {
	return len(t.followed) > 0 && len(t.sight(s).Unseen(t.names())) > 0 && !t.searched && !t.creates() &&
		t.rowsAreAsked(s) &&
		IsSure(t.seeking(s))
}

func (t *Task) rowsAreAsked(s Scene) bool {
	kinds := wording.Read(t.target()).Minus(t.names(), wording.Read(t.Intent().Verb))
	return kinds.Cover(wording.Read(s.Heading()+" "+s.Page.Title)) > 0
}

// seeking looks for a thing that the clause names and the page does not show: further down a list, or by a search.
func (t *Task) seeking(s Scene) []Move {
	switch {
	case t.creates():
		return t.lookingUp(s, t.newName())
	case t.meansThisPage(), len(t.sight(s).Unseen(t.names())) == 0 || t.Intent().Kind == goal.Set &&
		t.Intent().Target == "":
		return nil
	}
	query := strings.Join(slices.DeleteFunc(slices.Clone(t.Intent().Names), func(name string) bool {
		return len(t.sight(s).Unseen(wording.Read(t.expand(name)))) == 0
	}), " ")
	if query == "" || t.Intent().Kind == goal.Open || t.Intent().Kind == goal.Ask {
		words := strings.Fields(strings.TrimPrefix(t.Intent().Target, t.Intent().Verb+" "))
		query = strings.Join(slices.DeleteFunc(words, func(word string) bool {
			return wording.IsFiller(word) || query == "" && len(wording.Read(word).Strange()) == 0
		}), " ")
	}
	return firstSure(s, t.browsing, func(s Scene) []Move { return t.lookingUp(s, query) })
}

// browsing proposes to see more of a list.
func (t *Task) browsing(s Scene) []Move {
	if t.browsed >= mostBrowsed || t.last != nil && t.last.Op == Scroll && !t.last.Changed {
		return nil
	}
	list, err := items.Find(s.Page, items.Options{})
	if err != nil || len(list.Items) == 0 {
		return nil
	}
	for _, c := range s.Controls {
		isNextPage := list.Next != nil && c.Href == *list.Next && !slices.Contains(t.visited, c.Href) && !c.Aside
		turns := isNextPage || c.Href == "" && c.Means&(controls.More|controls.Next) != 0 && !c.Toggles && c.Row == ""
		isHarmless := c.Effect != controls.Commits && !c.Submits
		if c.Turns && len(t.requests) > 0 && !t.requests[0].NamesPage() {
			continue // a page that is turned stays so
		}
		if turns && isUsable(c) && isHarmless && (t.searched || searchBox(s) == nil || c.Href == "") {
			return t.fresh(s, []Move{{Op: Click, Control: c, Purpose: Nears, Tries: true}})
		}
	}
	if len(t.followed) > 0 && !t.rowsAreAsked(s) {
		return nil
	}
	return t.fresh(s, []Move{{Op: Scroll, Text: "end", Purpose: Nears, Tries: true}})
}

// lookingUp proposes the site's own search, once.
func (t *Task) lookingUp(s Scene, query string) []Move {
	box := searchBox(s)
	if t.searched || t.Intent().Found || query == "" || box == nil || box.Effect != controls.Searches {
		return nil
	}
	return t.fresh(s, []Move{{Op: Type, Control: box, Text: query, Purpose: Queries, Tries: true}})
}

// newName returns what a new page is to be called. A wiki has no button for one: it offers it to whoever seeks it.
func (t *Task) newName() string {
	if entry := t.nameEntry(); entry != nil && t.creates() && wording.Read(t.target()).Has("page", "article", "entry") {
		return entry.Readings[0].Value
	}
	return ""
}

func (t *Task) nameEntry() *Entry {
	for _, entry := range t.Waiting() {
		if first := entry.Readings[0]; first.Cue == goal.Named || wording.Read(first.Field).Mean("name") {
			return entry
		}
	}
	return nil
}

// offerToCreate proposes the link that bears the name of the page to be made, and leads to its editor.
func (t *Task) offerToCreate(s Scene) []Move {
	name := wording.Squeeze(t.expand(t.newName()))
	for _, c := range s.Controls {
		isNamed := name != "" && strings.Contains(wording.Squeeze(c.Label), name)
		if t.creates() && isNamed && c.Href != "" && (scout.LeadsToEditor(c) || wording.Read(c.Label).Has("create")) {
			return t.fresh(s, spelledOut(Move{Op: Click, Control: c, Purpose: Nears, Entry: t.nameEntry()}))
		}
	}
	return nil
}
