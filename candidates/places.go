package candidates

import (
	"cmp"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A trait is something that an element is, stands inside or holds.
type trait uint16

const (
	link trait = 1 << iota
	image
	heading
	bold
	control
	choice // an option of a select
	cell
	listItem
	paragraph
	mainPart
	article
	form
	timeTag
	labelTag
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
	inside, holds    trait
	card             *page.Element // the innermost block around it with a linked image or heading
}

// known holds the concepts that features refer to.
var known = sync.OnceValue(func() (k struct {
	related, carousel, navigation, breadcrumb, footer, header, sidebar, overlay, cart, comments, main, meta, bio, buy         lang.Concepts
	price, former, current, stock, published, updated, first, last, minimum, maximum, subjects, modifiers, attributes         lang.Concepts
	otherAmount, title, total, selected, image, stockWords, count, rating, latest, year, parts, saving, plainHeads, demanding lang.Concepts
	common, sale, selling                                                                                                     lang.Concepts
},
) {
	n := lang.Named
	k.related, k.carousel, k.navigation, k.breadcrumb, k.footer = n("related"), n("carousel"), n("navigation"), n("breadcrumb"), n("footer")
	k.header, k.sidebar, k.overlay, k.cart, k.comments = n("header"), n("sidebar"), n("overlay"), n("cart"), n("comments replies reviews")
	k.main, k.meta, k.bio, k.buy, k.price, k.former = n("main"), n("meta"), n("bio"), n("buy"), n("price fee rent salary"), n("former previous")
	k.current, k.stock, k.published, k.updated = n("current sale including"), n("stock buy"), n("published start"), n("updated")
	k.first, k.last, k.minimum, k.maximum = n("first latest start"), n("last"), n("minimum"), n("maximum")
	k.otherAmount, k.title = n("saving shipping instalment monthly unit excluding cart loyalty subscription renewal deposit setup coupon used bundle trade"), n("title")
	k.total, k.selected, k.image, k.stockWords = n("total"), n("selected"), n("image logo"), n("stock")
	k.count, k.rating, k.latest, k.year = n("count"), n("rating"), n("latest last"), n("year")
	k.sale, k.selling = n("sale"), n("current sale")
	k.parts, k.saving = n("prep cook rest"), n("saving")
	k.plainHeads = n("price fee title date time count link stock image")
	k.common = n("price stock buy sku id title author date published time ingredient")
	k.demanding = n("unit shipping deposit setup loyalty student coupon used")
	k.subjects, k.modifiers, k.attributes = lang.WithRole(lang.Subject), lang.WithRole(lang.Modifier), lang.WithRole(lang.Attribute)
	return k
})

func traitOf(e *page.Element) trait {
	switch e.Node.DataAtom {
	case atom.A:
		if href := e.Attr("href"); href != "" && href[0] != '#' && !strings.HasPrefix(href, "javascript:") {
			return link
		}
	case atom.Img, atom.Picture:
		return image
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return heading
	case atom.B, atom.Strong, atom.Ins, atom.Big:
		return bold
	case atom.Button, atom.Input:
		return control
	case atom.Option:
		return choice
	case atom.Td, atom.Dd:
		return cell
	case atom.Th, atom.Dt, atom.Label:
		return labelTag
	case atom.Li:
		return listItem
	case atom.P:
		return paragraph
	case atom.Main:
		return mainPart
	case atom.Article:
		return article
	case atom.Form:
		return form
	case atom.Time:
		return timeTag
	}
	return 0
}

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
		if a.style = hash(a.style+1, e.Node.Data); e.Depth > 1 {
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
		case "id", "itemprop", "property", "name", "rel", "role", "slot", "data-testid", "data-test", "data-test-id", "data-qa", "data-cy",
			"data-automation-id", "data-hook", "data-component", "data-role", "data-price-type", "data-th", "data-label", "data-field":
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
	elements := s.Page.Elements
	for i := len(elements) - 1; i > 0; i-- {
		s.about[i].inside = traitOf(elements[i])
		s.about[i].holds |= s.about[i].inside
		if parent := elements[i].Parent; parent != nil {
			s.about[parent.Index].holds |= s.about[i].holds
		}
	}
	for i, e := range elements {
		if e.Parent == nil {
			continue
		}
		a, parent := &s.about[i], &s.about[e.Parent.Index]
		own := a.inside
		a.inside, a.region, a.card = own|parent.inside, parent.region, parent.card
		if s.subject.element == nil && len(e.Text) < len(s.Page.Text)/2 || s.subject.element != nil && !e.Contains(s.subject.element) {
			a.region = a.region.Or(a.concepts)
		}
		if a.holds&link != 0 && a.holds&(image|heading) != 0 && e.Text != "" {
			a.card = e
		}
		if own&heading != 0 && !e.Hidden && e.Text != "" && parent.inside&heading == 0 {
			s.headings = append(s.headings, e)
		}
		if !e.Hidden && (own&control != 0 || e.Node.DataAtom == atom.A && a.concepts.Meets(known().buy.Or(known().cart))) {
			if state, ok := types.Stock(cmp.Or(e.Text, e.Attr("value"))); ok && state == types.BuyButton {
				s.actions = append(s.actions, e.Start)
			}
		}
	}
}
