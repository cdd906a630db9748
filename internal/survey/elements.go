package survey

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// About is what the survey knows of an element.
type About struct {
	Names    []lang.Word
	Concepts lang.Concepts
	// Region holds the concepts of the blocks around it that leave out the subject.
	Region lang.Concepts
	// Style is a hash of its tag and first lasting class, and Signature of all the
	// styles from the root down: equal ones play the same part in a template.
	Style, Signature uint32
	Inside, Holds    regions.Set
	Card             *page.Element // the innermost block around it with a linked image or heading
}

// A Name is an id, a key or the like, read as words.
type Name struct {
	Words    []lang.Word
	Concepts lang.Concepts
}

// ReadName reads a name, of which a page repeats few many times.
func (s *Survey) ReadName(text string) *Name {
	const longest = 512 // so that a huge key over many values costs no more than its size
	text = text[:min(len(text), longest)]
	name := s.names[text]
	if name == nil {
		words := s.Vocabulary.Read(text)
		name = &Name{words, s.Vocabulary.Concepts(words)}
		s.names[text] = name
	}
	return name
}

// ReadKey reads the name of an attribute or of a script's value.
func (s *Survey) ReadKey(text string) *Name { return s.ReadName(strings.TrimPrefix(text, "data-")) }

type className struct {
	words []lang.Word
	style uint32
}

func (s *Survey) readNames() {
	s.About = make([]About, len(s.Page.Elements))
	classes := map[string]className{}
	var pool, names []lang.Word
	for i, e := range s.Page.Elements {
		a := &s.About[i]
		names = names[:0]
		for _, class := range e.Classes {
			name, seen := classes[class]
			if !seen {
				name = s.readClass(class)
				classes[class] = name
			}
			names, a.Style = append(names, name.words...), cmp.Or(a.Style, name.style)
		}
		forEachName(e, func(text string) { names = append(names, s.ReadName(text).Words...) })
		a.Style = measure.Hash(a.Style+1, e.Node.Data)
		if e.Depth > 1 {
			a.Names = carve(&pool, names)
			a.Concepts, a.Signature = s.Vocabulary.Concepts(names), (s.About[e.Parent.Index].Signature*31+7)^a.Style
		}
	}
}

// carve copies words into a pool, so that thousands of short lists cost few allocations.
func carve(pool *[]lang.Word, words []lang.Word) []lang.Word {
	if len(*pool) < len(words) {
		*pool = make([]lang.Word, max(len(words), 1024))
	}
	carved := (*pool)[:len(words):len(words)]
	*pool = (*pool)[copy(carved, words):]
	return carved
}

func (s *Survey) readClass(class string) (name className) {
	if !locator.IsLayout(class) && !strings.HasPrefix(class, "tag-") && !strings.HasPrefix(class, "category-") {
		name.words = s.Vocabulary.Read(class)
	}
	if locator.Lasting(class) && !strings.ContainsAny(class, "0123456789") && class != "first" && class != "last" {
		name.style = measure.Hash(measure.Seed, class)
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
		a, own := &s.About[i], places.Own(e)
		a.Inside, a.Holds = places.Inside(e), places.Holds(e)
		if e.Parent == nil {
			continue
		}
		parent := &s.About[e.Parent.Index]
		a.Region, a.Card = parent.Region, parent.Card
		if s.leavesOutSubject(e) {
			a.Region = a.Region.Or(a.Concepts)
		}
		if a.Holds.Has(regions.Link) && a.Holds.Has(regions.Image|regions.Heading) && e.Text != "" {
			a.Card = e
		}
		if own.Has(regions.Heading) && !e.Hidden && e.Text != "" && !parent.Inside.Has(regions.Heading) {
			s.Headings = append(s.Headings, e)
		}
		if !e.Hidden && isBuyButton(e, own, a.Concepts) {
			s.Actions = append(s.Actions, e.Start)
		}
	}
}

// leavesOutSubject reports whether e is a part of the page, and no wrapper around what the page is about.
func (s *Survey) leavesOutSubject(e *page.Element) bool {
	if s.Subject.Element == nil {
		return len(e.Text) < len(s.Page.Text)/2
	}
	return !e.Contains(s.Subject.Element)
}

func isBuyButton(e *page.Element, own regions.Set, named lang.Concepts) bool {
	isBuyLink := own.Has(regions.Anchor) && named.Meets(Known().buy.Or(Known().Cart))
	if !own.Has(regions.Control) && !isBuyLink {
		return false
	}
	state, ok := types.Stock(cmp.Or(e.Text, e.Attr("value")))
	return ok && state == types.BuyButton
}

// IsInside reports whether e is, or stands in, an element of any of the kinds.
func (s *Survey) IsInside(e *page.Element, kinds regions.Set) bool {
	return s.About[e.Index].Inside.Has(kinds)
}
