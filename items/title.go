package items

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
)

// maxTitle is the longest title, in bytes.
const maxTitle = 400

const (
	namedTitle hint = 1 << iota
	namedOther
	namedUnseen
)

func titleHint(word string) hint {
	switch word {
	case "title", "name", "headline", "heading", "hed", "subject", "titre", "titel", "titulo", "productname", "producttitle":
		return namedTitle
	case "brand", "vendor", "author", "byline", "subtitle", "sub", "subheading", "color", "colour", "swatch", "badge", "price", "rating", "reviews",
		"date", "time", "sku", "username", "user", "seller", "company", "kicker", "eyebrow", "btn", "button", "url", "excerpt", "snippet", "manufacturer", "variant":
		return namedOther
	case "sr", "visually", "offscreen", "screen", "visuallyhidden":
		return namedUnseen
	}
	return 0
}

// findTitles returns the cell that names each row.
func findTitles(rows []row) []cell {
	names := newNamer(titleHint)
	return contest{
		offers:   titleOffers,
		value:    cell.text,
		sameness: 7,
		least:    0.2,
		merits: func(i int, offers []offer) []float64 {
			echoes, merits := echoesOf(rows[i]), make([]float64, len(offers))
			for at, o := range offers {
				merits[at] = titleMerit(rows[i], o.cell, names, echoes)
			}
			return merits
		},
	}.run(rows)
}

func titleOffers(r row, add func(cell)) {
	for _, e := range r.elements {
		tag := e.Node.DataAtom
		if e.Text != "" && len(e.Text) <= maxTitle && tag != atom.Option && (tag == atom.A || e.HeadingLevel() > 0 || hasOwnText(e) || len(e.Children) > 1 && isInline(e)) {
			add(cell{element: e})
		}
		switch {
		case tag == atom.Img && e.Attr("alt") != "":
			add(cell{e, "alt"})
		case tag == atom.A && e.Attr("title") != "":
			add(cell{e, "title"})
		case tag == atom.A && e.Text == "" && e.Attr("aria-label") != "":
			add(cell{e, "aria-label"})
		}
	}
}

func hasOwnText(e *page.Element) bool {
	if len(e.Children) == 0 {
		return true
	}
	for child := range e.Node.ChildNodes() {
		if child.Type == html.TextNode && strings.TrimSpace(child.Data) != "" {
			return true
		}
	}
	return false
}

// isInline reports whether e's text is one line that no single child holds.
func isInline(e *page.Element) bool {
	return !strings.Contains(e.Text, "\n") && !slices.ContainsFunc(e.Children, func(child *page.Element) bool { return len(child.Text) == len(e.Text) })
}

// echoes are the places where a row repeats its title.
type echoes struct {
	href string   // where most of the row's links lead
	slug []string // the words of that address
	alt  []string // the words that describe its first picture
}

func echoesOf(r row) (found echoes) {
	const mostLinks = 12
	var hrefs []string
	most := 0
	for _, e := range r.elements {
		if e.Node.DataAtom == atom.Img && found.alt == nil {
			found.alt = lang.Split(e.Attr("alt"))
		}
		if len(hrefs) == mostLinks || !lists.IsLink(e) {
			continue
		}
		href := pathOf(e)
		hrefs = append(hrefs, href)
		count := 0
		for _, other := range hrefs {
			if other == href {
				count++
			}
		}
		if count > most {
			found.href, most = href, count
		}
	}
	found.slug = slugOf(found.href)
	if most < 2 && len(hrefs) > 1 {
		found.href = ""
	}
	return found
}

// pathOf returns a link's address without the fragment, and without the query
// where the path is long enough to name a page.
func pathOf(link *page.Element) string {
	href, _, _ := strings.Cut(link.Attr("href"), "#")
	if path, _, _ := strings.Cut(href, "?"); strings.Count(path, "-") > 1 {
		return path
	}
	return href
}

// slugOf returns the words of the wordiest segment of an address.
func slugOf(href string) []string {
	path, _, _ := strings.Cut(href, "?")
	best, most := "", 0
	for segment := range strings.SplitSeq(path, "/") {
		if count := strings.Count(segment, "-") + strings.Count(segment, "_"); segment != "" && count >= most {
			best, most = segment, count
		}
	}
	return lang.Split(best)
}

// likeness is the Dice coefficient of two lists of words.
func likeness(a, b []string) float64 {
	shared := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			shared++
		}
	}
	return 2 * float64(min(shared, len(b))) / float64(max(len(a)+len(b), 1))
}

func titleMerit(r row, c cell, names *namer, echo echoes) float64 {
	text := c.text()
	merit := meritOfText(text)
	if merit <= -4 {
		return merit
	}
	var own []string
	if len(echo.slug)+len(echo.alt) > 0 && len(text) < 200 {
		own = lang.Split(text)
	}
	merit += 3 * likeness(own, echo.slug)
	if c.attr != "" {
		if link := r.linkAround(c.element); link != nil && link.Start == r.head.Start && c.attr == "alt" {
			merit++
		}
		return merit - 0.5
	}
	merit += 2*likeness(own, echo.alt) + meritOfMarkup(r, c.element, names)
	if link := linkOfTitle(r, c.element); link != nil {
		merit += 1.5
		if pathOf(link) == echo.href {
			merit++
		}
	}
	if r.hides(c.element) {
		return merit - 4
	}
	return merit - min(float64(c.element.Start-r.head.Start)/60, 1.5)
}

func meritOfText(text string) (merit float64) {
	switch length := len(text); {
	case !strings.ContainsFunc(text, unicode.IsLetter):
		return -4
	case length < 3:
		merit = -2
	case length > 250:
		merit = -2.5
	case length > 160:
		merit = -1
	default:
		merit = min(float64(length), 25) / 25
	}
	merit -= 2 * float64(min(strings.Count(text, "\n"), 3))
	if !strings.Contains(text, " ") && strings.ContainsAny(text, "0123456789") {
		merit -= 5 // a code, which the row's address and picture often repeat
	}
	if text[0] == '(' || strings.HasPrefix(text, "http") || strings.HasPrefix(text, "www.") {
		merit -= 3
	}
	if strings.ContainsAny(text, "$€£¥₹") {
		// A short text is mostly the price, and a long one sums the row up for screen readers.
		merit -= 1 + 2*min(12/float64(len(text)), 1) + min(float64(max(len(text)-50, 0))/15, 2.5)
	}
	return merit
}

// meritOfMarkup judges the tags and names of e and of the ancestors that hold
// little more than it.
func meritOfMarkup(r row, e *page.Element, names *namer) (merit float64) {
	heading, named := 0.0, 0.0
	for around := e; r.holds(around) && 3*len(e.Text) >= len(around.Text); around = around.Parent {
		share := 0.5 + 0.5*float64(len(e.Text))/float64(len(around.Text))
		if around.Node.DataAtom == atom.A || e.Node.DataAtom == atom.A {
			share = max(share, 0.9)
		}
		if level := around.HeadingLevel(); level > 0 || around.Node.DataAtom == atom.Dt {
			heading = max(heading, (3.2-0.1*float64(level))*share)
		}
		whole := len(around.Text) == len(e.Text)
		switch hints := names.hintsOf(around); {
		case around == r.head && around != e:
		case hints&namedOther != 0 && whole && named == 0, around.Node.DataAtom == atom.Button, around.Node.DataAtom == atom.Time:
			return heading/2 - 2
		case hints&namedUnseen != 0 && whole:
			merit = -1
		case hints&namedTitle != 0:
			named = max(named, 2.5*share)
		}
	}
	if tag := e.Node.DataAtom; tag == atom.Strong || tag == atom.B || tag == atom.Th {
		merit += 0.3
	}
	return merit + max(heading, named) + min(heading, named)/2
}

// linkOfTitle returns the link that holds a title, or that is most of it.
func linkOfTitle(r row, title *page.Element) *page.Element {
	if link := r.linkAround(title); link != nil {
		return link
	}
	for _, e := range r.elements[title.Index-r.head.Index : title.Last+1-r.head.Index] {
		if 3*len(e.Text) >= 2*len(title.Text) && lists.IsLink(e) {
			return e
		}
	}
	return nil
}
