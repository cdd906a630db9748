package api

import (
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// clickReach is how many elements, from the one that was clicked outwards, may hold the value.
const clickReach = 3

// A Point is a place on a draft's picture.
type Point struct {
	X float32 `json:"x"`
	Y float32 `json:"y"`
}

// A PickRequest corrects one field of a draft in one of five ways. A text takes only
// a selector, which may be empty for the main content, or a point.
type PickRequest struct {
	Field    string     `json:"field,omitempty"`
	Rule     *read.Rule `json:"rule,omitempty"` // of a candidate
	Selector *string    `json:"selector,omitempty"`
	Example  string     `json:"example,omitempty"`
	Point    *Point     `json:"point,omitempty"`
	None     bool       `json:"none,omitempty"`
}

// DraftCandidates returns the values that a field of a draft could have, best first.
func (s *Service) DraftCandidates(ctx context.Context, id, field string) ([]read.Candidate, error) {
	return withDraft(ctx, s, id, func(ctx context.Context, d *draft, source *page.Source) ([]read.Candidate, error) {
		if d.spec.Text {
			return nil, Invalid("a text has no candidates; pick it by a selector or a point")
		}
		found, err := s.reader(nil).Candidates(ctx, d.Reading.Recipe, field, source)
		return append([]read.Candidate{}, found...), err
	})
}

// Pick corrects a draft, and the recipe that is stored for its want. A pick that reads no value changes nothing.
func (s *Service) Pick(ctx context.Context, id string, request PickRequest) (*Draft, error) {
	ways := []bool{
		request.Rule != nil, request.Selector != nil, request.Example != "", request.Point != nil, request.None,
	}
	if len(slices.DeleteFunc(ways, func(given bool) bool { return !given })) != 1 {
		return nil, Invalid("give one of rule, selector, example, point and none")
	}
	return withDraft(ctx, s, id, func(ctx context.Context, d *draft, source *page.Source) (*Draft, error) {
		pick := s.pickField
		if d.spec.Text {
			pick = s.pickText
		}
		result, err := pick(ctx, d, source, request)
		if err != nil {
			return nil, err
		}
		d.show(result, source)
		return new(d.Draft), nil
	})
}

func (s *Service) pickField(ctx context.Context, d *draft, source *page.Source, r PickRequest) (*read.Result, error) {
	picks := []read.Pick{{Rule: r.Rule, Example: r.Example, None: r.None}}
	if r.Selector != nil {
		if _, err := page.Compile(*r.Selector); err != nil {
			return nil, Invalid("%w", err)
		}
		picks[0].Rule = &read.Rule{Selector: *r.Selector}
	}
	if r.Point == nil {
		return s.reader(nil).Correct(ctx, d.want, d.Reading.Recipe, r.Field, picks[0], source)
	}
	picks, err := s.picksAt(ctx, d, source, r)
	if err != nil {
		return nil, err
	}
	for _, pick := range picks {
		result, err := s.reader(nil).Correct(ctx, d.want, d.Reading.Recipe, r.Field, pick, source)
		if !errors.Is(err, read.ErrInvalid) {
			return result, err
		}
	}
	return nil, Invalid("no value for %s stands there; click on the value itself", r.Field)
}

// picksAt returns what a click may mean, the likeliest first: a candidate that stands there, or else the element.
func (s *Service) picksAt(ctx context.Context, d *draft, source *page.Source, r PickRequest) ([]read.Pick, error) {
	recipe := d.Reading.Recipe
	found, err := s.reader(nil).Candidates(ctx, recipe, r.Field, source)
	if err != nil {
		return nil, err
	}
	p, e, err := s.clicked(ctx, d, *r.Point)
	if err != nil {
		return nil, err
	}
	field := recipe.Field(r.Field)
	outer, _, _ := strings.Cut(r.Field, ".")
	inRows := recipe.Row != "" || recipe.IsInner(r.Field) && recipe.Field(outer) != nil && recipe.Field(outer).Many
	byExample := inRows || field.Many || locator.IsPart(field.Type)
	var known, others []read.Pick
	for _, around := range holdersOf(e, field.Type) {
		for _, c := range found {
			if c.Rule != nil && slices.Contains(matches(c.Selector, []*html.Node{p.Root}), around.Node) {
				known = append(known, read.Pick{Rule: c.Rule})
			}
		}
		others = append(others, pickOf(p, around, field.Type, byExample))
	}
	return append(known, others...), nil
}

// holdersOf returns an element and those around it that may be meant, since a price or a link is often in parts.
func holdersOf(clicked *page.Element, kind types.Kind) (holders []*page.Element) {
	const slack = 20 // bytes of text, as of a currency's sign and cents
	for e := clicked; e != nil && len(holders) < clickReach; e = e.Parent {
		isText := kind == "" || kind == types.Text
		if kind != types.URL && (len(e.Text) > len(clicked.Text)+slack || isText && e.Text != clicked.Text) {
			break
		}
		holders = append(holders, e)
	}
	return holders
}

// pickOf names an element by its selector or, where more than that element is wanted, by what it shows.
func pickOf(p *page.Page, e *page.Element, kind types.Kind, repeats bool) read.Pick {
	shows, attribute := e.Text, ""
	for _, name := range []string{"src", "href"} {
		if kind == types.URL && e.Attr(name) != "" {
			shows, attribute = e.Attr(name), name
		}
	}
	if repeats && shows != "" {
		return read.Pick{Example: shows}
	}
	selector := page.Selector{CSS: locator.NewProver(p).Unique(e), Attr: attribute}
	return read.Pick{Rule: &read.Rule{Selector: selector.String()}}
}

func (s *Service) clicked(ctx context.Context, d *draft, at Point) (*page.Page, *page.Element, error) {
	p, err := s.drawn(ctx, d)
	if err != nil {
		return nil, nil, Invalid("there is no picture to click on: %w", err)
	}
	e := elementAt(p, at)
	if e == nil {
		return nil, nil, Invalid("nothing stands there; click on the value itself")
	}
	return p, e, nil
}

func (s *Service) pickText(ctx context.Context, d *draft, source *page.Source, r PickRequest) (*read.Result, error) {
	spec := d.spec
	switch {
	case r.Selector != nil:
		spec.Selector = *r.Selector
	case r.Point == nil:
		return nil, Invalid("a text is picked by a selector or a point")
	default:
		p, e, err := s.clicked(ctx, d, *r.Point)
		if err != nil {
			return nil, err
		}
		for e.Parent != nil && (!e.IsBlock() || e.Text == "") {
			e = e.Parent
		}
		spec.Selector = locator.NewProver(p).Unique(e)
	}
	result := textOf(&spec, source)
	if result.Status != page.OK {
		return nil, Invalid("%s", result.Error)
	}
	d.spec = spec
	return result, nil
}

// wider returns a selector for the nearest element that holds more text than the first match of another, or "".
func wider(p *page.Page, selector string) string {
	found := matches(selector, []*html.Node{p.Root})
	if len(found) == 0 {
		return ""
	}
	inner := p.Element(found[0])
	for e := inner.Parent; e != nil; e = e.Parent {
		if len(e.Text) > len(inner.Text) {
			return locator.NewProver(p).Unique(e)
		}
	}
	return ""
}
