// Package regions says what part of a page each element is and stands in: a
// link or a heading, the main part or a menu, a carousel or an advert.
//
// It only reports what the markup declares. Each caller weighs that for its own
// job. The package does no I/O and leaves the page unchanged.
package regions

import (
	"runtime"
	"sync"
	"weak"

	"github.com/dowse/dowse/page"
)

// A Set holds kinds of element.
type Set uint64

// The kinds that a tag declares. The ranker reads those up to Label by position, so add new ones after it.
const (
	Link Set = 1 << iota // to another page
	Image
	Heading
	Bold
	Control
	Option
	Cell
	ListItem
	Paragraph
	MainTag
	Article
	Form
	Time
	Label // of a field, a cell or a definition

	Anchor // any a element
	LocalLink
	Definitions
	Table
	Code
	Quote
	Figure
	NestedArticle
	Hidden
	Unspoken // hidden from screen readers

	// A tag or an ARIA role declares these. A name may declare Footer and those after it.

	Button
	Main
	Navigation
	Menu // of commands or tabs
	Header
	Footer
	Aside
	Dialog
	Carousel

	// Only a name declares these.

	NamedMenu // a layout is often named for the menu at its side
	ClosedTab
	Filter
	Advert
	Related
	Comments
)

// Has reports whether the set holds any of the kinds.
func (s Set) Has(kinds Set) bool { return s&kinds != 0 }

// A Map holds the regions of one page. It is safe for concurrent use.
type Map struct {
	places []place // by element

	mu    sync.Mutex
	names map[string]Set // of the classes and ids that have been read
}

type place struct{ own, inside, holds Set }

// maps holds each page's Map for as long as the page lives, so a Map must not point to its page.
var maps sync.Map

// Of returns the regions of a page, which are computed once.
func Of(p *page.Page) *Map {
	key := weak.Make(p)
	m, known := maps.Load(key)
	if !known {
		m, known = maps.LoadOrStore(key, newMap(p))
	}
	if !known {
		runtime.AddCleanup(p, maps.Delete, any(key))
	}
	return m.(*Map)
}

func newMap(p *page.Page) *Map {
	places := make([]place, len(p.Elements))
	for i, e := range p.Elements {
		// The root and the body are the page itself, whatever role they claim.
		if e.Parent == nil || e == p.Body {
			continue
		}
		own, outer := declared(e), places[e.Parent.Index].inside
		if (own & outer).Has(Article) {
			own |= NestedArticle
		}
		places[i] = place{own: own, inside: own | outer, holds: own}
	}
	for i := len(places) - 1; i > 0; i-- {
		if parent := p.Elements[i].Parent; parent != nil {
			places[parent.Index].holds |= places[i].holds
		}
	}
	return &Map{places: places, names: map[string]Set{}}
}

// Own returns what the tag and the attributes of e declare it to be.
func (m *Map) Own(e *page.Element) Set { return m.places[e.Index].own }

// Inside returns what e and its ancestors are.
func (m *Map) Inside(e *page.Element) Set { return m.places[e.Index].inside }

// Holds returns what e and its descendants are.
func (m *Map) Holds(e *page.Element) Set { return m.places[e.Index].holds }
