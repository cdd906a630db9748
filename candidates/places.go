package candidates

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// The kinds of element that features refer to.
const (
	link      = regions.Link
	image     = regions.Image
	heading   = regions.Heading
	bold      = regions.Bold
	control   = regions.Control
	choice    = regions.Option
	cell      = regions.Cell
	listItem  = regions.ListItem
	paragraph = regions.Paragraph
	labelTag  = regions.Label
)

// about is what the survey knows of an element.
type about struct {
	names    []lang.Word
	concepts lang.Concepts
	// region holds the concepts of the blocks around it that leave out the subject.
	region lang.Concepts
	// style is a hash of its tag and first lasting class, and signature of all the
	// styles from the root down: equal ones play the same part in a template.
	style, signature uint32
	inside, holds    regions.Set
	card             *page.Element // the innermost block around it with a linked image or heading
}

// knownConcepts are those that features refer to.
type knownConcepts struct {
	related, carousel, navigation, breadcrumb, footer, header, sidebar, overlay, cart, comments lang.Concepts
	main, meta, bio, buy, price, former, current, sale, selling, saving, total, otherAmount     lang.Concepts
	stock, stockWords, published, updated, year, first, last, latest, minimum, maximum          lang.Concepts
	title, selected, image, count, rating, parts, plainHeads, common, demanding                 lang.Concepts
	subjects, modifiers, attributes                                                             lang.Concepts
}

var known = sync.OnceValue(func() knownConcepts {
	n := lang.Named
	return knownConcepts{
		related: n("related"), carousel: n("carousel"), navigation: n("navigation"), breadcrumb: n("breadcrumb"),
		footer: n("footer"), header: n("header"), sidebar: n("sidebar"), overlay: n("overlay"), cart: n("cart"),
		comments: n("comments replies reviews"), main: n("main"), meta: n("meta"), bio: n("bio"), buy: n("buy"),

		price: n("price fee rent salary"), former: n("former previous"), current: n("current sale including"),
		sale: n("sale"), selling: n("current sale"), saving: n("saving"), total: n("total"),
		otherAmount: n(`saving shipping instalment monthly unit excluding cart loyalty subscription renewal
			deposit setup coupon used bundle trade`),

		stock: n("stock buy"), stockWords: n("stock"), published: n("published start"), updated: n("updated"),
		year: n("year"), first: n("first latest start"), last: n("last"), latest: n("latest last"),
		minimum: n("minimum"), maximum: n("maximum"), title: n("title"), selected: n("selected"),
		image: n("image logo"), count: n("count"), rating: n("rating"), parts: n("prep cook rest"),

		plainHeads: n("price fee title date time count link stock image"),
		common:     n("price stock buy sku id title author date published time ingredient"),
		demanding:  n("unit shipping deposit setup loyalty student coupon used"),
		subjects:   lang.WithRole(lang.Subject),
		modifiers:  lang.WithRole(lang.Modifier),
		attributes: lang.WithRole(lang.Attribute),
	}
})

type className struct {
	words []lang.Word
	style uint32
}

func hash(seed uint32, text string) uint32 {
	for i := range len(text) {
		seed = (seed ^ uint32(text[i])) * 16777619
	}
	return seed
}

func (s *Survey) readNames() {
	s.about = make([]about, len(s.Page.Elements))
	classes, others := map[string]className{}, map[string][]lang.Word{}
	pool := make([]lang.Word, 0, 6*len(s.about))
	for i, e := range s.Page.Elements {
		a, first := &s.about[i], len(pool)
		for _, class := range e.Classes {
			name, seen := classes[class]
			if !seen {
				name = s.readClass(class)
				classes[class] = name
			}
			pool, a.style = append(pool, name.words...), cmp.Or(a.style, name.style)
		}
		forEachName(e, func(text string) {
			if _, seen := others[text]; !seen {
				others[text] = s.vocabulary.Read(text)
			}
			pool = append(pool, others[text]...)
		})
		a.style = hash(a.style+1, e.Node.Data)
		if e.Depth > 1 {
			a.names = pool[first:len(pool):len(pool)]
			a.concepts, a.signature = s.vocabulary.Concepts(a.names), (s.about[e.Parent.Index].signature*31+7)^a.style
		}
	}
}

func (s *Survey) readClass(class string) (name className) {
	if !locator.IsLayout(class) && !strings.HasPrefix(class, "tag-") && !strings.HasPrefix(class, "category-") {
		name.words = s.vocabulary.Read(class)
	}
	if locator.Lasting(class) && !strings.ContainsAny(class, "0123456789") && class != "first" && class != "last" {
		name.style = hash(2166136261, class)
	}
	return name
}

// forEachName visits what an element is called, its classes aside.
func forEachName(e *page.Element, visit func(string)) {
	const longest = 60
	switch e.Node.DataAtom {
	case 0, atom.Nav, atom.Footer, atom.Header, atom.Aside, atom.Dialog, atom.Address, atom.Img, atom.Title:
		visit(e.Node.Data)
	}
	for _, a := range e.Node.Attr {
		switch a.Key {
		case "id", "itemprop", "property", "name", "rel", "role", "slot", "data-testid", "data-test",
			"data-test-id", "data-qa", "data-cy", "data-automation-id", "data-hook", "data-component", "data-role",
			"data-price-type", "data-th", "data-label", "data-field":
			if len(a.Val) <= longest {
				visit(a.Val)
			}
		case "itemtype":
			visit(a.Val[strings.LastIndexByte(a.Val, '/')+1:])
		case "selected", "checked":
			visit(a.Key)
		default:
			if rest, isData := strings.CutPrefix(a.Key, "data-"); isData && len(a.Val) == 0 {
				visit(rest)
			}
		}
	}
}

func (s *Survey) readPlaces() {
	places := regions.Of(s.Page)
	for i, e := range s.Page.Elements {
		a, own := &s.about[i], places.Own(e)
		a.inside, a.holds = places.Inside(e), places.Holds(e)
		if e.Parent == nil {
			continue
		}
		parent := &s.about[e.Parent.Index]
		a.region, a.card = parent.region, parent.card
		if s.leavesOutSubject(e) {
			a.region = a.region.Or(a.concepts)
		}
		if a.holds.Has(link) && a.holds.Has(image|heading) && e.Text != "" {
			a.card = e
		}
		if own.Has(heading) && !e.Hidden && e.Text != "" && !parent.inside.Has(heading) {
			s.headings = append(s.headings, e)
		}
		if !e.Hidden && isBuyButton(e, own, a.concepts) {
			s.actions = append(s.actions, e.Start)
		}
	}
}

// leavesOutSubject reports whether e is a part of the page, and no wrapper around what the page is about.
func (s *Survey) leavesOutSubject(e *page.Element) bool {
	if s.subject.element == nil {
		return len(e.Text) < len(s.Page.Text)/2
	}
	return !e.Contains(s.subject.element)
}

func isBuyButton(e *page.Element, own regions.Set, named lang.Concepts) bool {
	isBuyLink := own.Has(regions.Anchor) && named.Meets(known().buy.Or(known().cart))
	if !own.Has(control) && !isBuyLink {
		return false
	}
	state, ok := types.Stock(cmp.Or(e.Text, e.Attr("value")))
	return ok && state == types.BuyButton
}
