package items

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// maxTitle is the longest title, in bytes.
const maxTitle = 400

// findTitles returns the cell that names each row: the text that the ranker
// picks, or else the caption of its picture.
func (t *listing) findTitles() ([]cell, error) {
	titles, captions := make([]cell, len(t.rows)), map[string]bool{}
	for i, r := range t.rows {
		titles[i] = captionOf(r)
		captions[titles[i].text()] = true
	}
	// Where captions tell the rows apart, a text has to earn its place.
	captioned := 5*len(captions) >= 4*len(t.rows) && len(captions) > 1
	title := inquiry{kind: types.Text, ask: "the title", shown: 4, questions: 3, least: 0.1}
	q := t.inquire(title, func(i int) []offer {
		return t.titleOffers(t.rows[i], captioned && titles[i].element != nil)
	})
	q.doubts = t.titleDoubts(q.offers)
	err := t.settle(q, t.list.Numbers())
	for i, o := range q.chosen {
		titles[i] = cmp.Or(o.cell, titles[i])
	}
	return titles, err
}

// titleDoubts doubts the slots whose texts repeat down the list, come late in
// the row or are named as something else, as the authors of a forum's topics are.
func (t *listing) titleDoubts(offers [][]offer) map[slot]float64 {
	const voters, shortLine, keptOfOthers = 24, 30, 0.05
	rows, others := lists.Spread(t.rows, voters), lang.Named("author user brand seller company")
	doubts := map[slot]float64{}
	for s, tally := range tallies(lists.Spread(offers, voters)) {
		distinct := float64(len(tally.values)) / float64(tally.rows)
		late := min(float64(tally.first.element.Start-rows[tally.row].head.Start)/shortLine, 3)
		kept := distinct * distinct / (1 + max(late, 0))
		if t.namesAround(rows[tally.row], tally.first.element).Meets(others) {
			kept *= keptOfOthers
		}
		doubts[s] = 1 - kept
	}
	return doubts
}

// titleOffers returns the texts of a row that stand alone and could name it.
func (t *listing) titleOffers(r row, doubtful bool) (offers []offer) {
	for _, e := range r.elements {
		tag := e.Node.DataAtom
		if len(e.Text) > maxTitle || tag == atom.Option || r.hides(e) {
			continue
		}
		standsAlone := tag == atom.A || e.HeadingLevel() > 0 || hasOwnText(e) || len(e.Children) > 1 && isInline(e)
		if standsAlone && t.couldName(e.Text) {
			offers = r.add(offers, offer{cell: cell{element: e}, value: page.Line(e.Text), doubtful: doubtful})
		}
	}
	return offers
}

// couldName reports whether a text has a word, and is more than an amount such as "from 20 €".
func (t *listing) couldName(text string) bool {
	const longestAmount, longestLabel = 24, 8 // bytes
	if len(text) <= longestAmount && strings.ContainsFunc(text, unicode.IsDigit) {
		for _, m := range types.Find(types.Money, text, t.locale) {
			if m.Marked && len(text)-(m.End-m.Start) <= longestLabel {
				return false
			}
		}
	}
	return strings.ContainsFunc(text, unicode.IsLetter)
}

func hasOwnText(e *page.Element) bool {
	for child := range e.Node.ChildNodes() {
		if child.Type == html.TextNode && strings.TrimSpace(child.Data) != "" {
			return true
		}
	}
	return false
}

// isInline reports whether e's text is one line that no single child holds.
func isInline(e *page.Element) bool {
	holdsAll := func(child *page.Element) bool { return len(child.Text) == len(e.Text) }
	return !strings.Contains(e.Text, "\n") && !slices.ContainsFunc(e.Children, holdsAll)
}

// captionOf returns the first words that describe a row's picture or link.
func captionOf(r row) cell {
	for _, e := range r.elements {
		if e.Node.DataAtom != atom.Img && e.Node.DataAtom != atom.A {
			continue
		}
		for _, attr := range []string{"alt", "title", "aria-label"} {
			if strings.ContainsFunc(e.Attr(attr), unicode.IsLetter) {
				return cell{e, attr}
			}
		}
	}
	return cell{}
}
