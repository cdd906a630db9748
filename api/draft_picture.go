package api

import (
	"context"
	"errors"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// mostBoxes is how many a picture has for one field.
const mostBoxes = 200

// A DraftPicture shows the page of a draft, and where its values stand. Sizes are in its pixels.
type DraftPicture struct {
	JPEG   []byte  `json:"jpeg,omitempty"`
	Width  float32 `json:"width,omitempty"`
	Height float32 `json:"height,omitempty"`
	Boxes  []Box   `json:"boxes"`
	// Error says why there is no picture.
	Error string `json:"error,omitempty"`
}

// A Box is where a value of a field stands.
type Box struct {
	Field  string  `json:"field"`
	X      float32 `json:"x"`
	Y      float32 `json:"y"`
	Width  float32 `json:"width"`
	Height float32 `json:"height"`
}

// DraftPicture returns the picture of a draft. A page that was not rendered is drawn from
// the markup that was read, with its styles and pictures and without its scripts.
func (s *Service) DraftPicture(ctx context.Context, id string) (*DraftPicture, error) {
	return withDraft(ctx, s, id, func(ctx context.Context, d *draft, _ *page.Source) (*DraftPicture, error) {
		drawn, err := s.drawn(ctx, d)
		if err != nil {
			return &DraftPicture{Boxes: []Box{}, Error: d.spec.Scrubbed(page.Masked(err.Error()))}, nil
		}
		return &DraftPicture{
			JPEG: d.drawing.JPEG, Width: d.drawing.Width, Height: d.drawing.Height, Boxes: d.boxes(drawn),
		}, nil
	})
}

// drawn returns the page of a draft as its picture has it.
func (s *Service) drawn(ctx context.Context, d *draft) (*page.Page, error) {
	if d.drawing == nil && d.spec.Browse != nil {
		return nil, errors.New("a page behind a browse task is not drawn")
	} else if d.source.IsJSON() {
		return nil, errors.New("a JSON document is not drawn")
	} else if d.drawing == nil {
		if err := s.drawServed(ctx, d); err != nil {
			return nil, err
		}
	}
	if d.drawing.JPEG == nil {
		return nil, errors.New("the browser could not draw the page")
	}
	return d.drawing.Source.Parse()
}

func (s *Service) drawServed(ctx context.Context, d *draft) error {
	if err := s.tasks.enter(); err != nil {
		return err
	}
	defer s.tasks.leave()
	r, err := s.route(ctx, s.config.Loader, d.spec.URL, d.spec.Access)
	if err != nil {
		return err
	}
	defer r.close()
	browser, err := r.browser(ctx)
	if err == nil {
		d.drawing, err = browser.DrawSource(r.attach(ctx), d.source)
	}
	return err
}

func (d *draft) boxes(p *page.Page) []Box {
	boxes := []Box{}
	add := func(name string, nodes []*html.Node) {
		for _, n := range nodes[:min(len(nodes), mostBoxes)] {
			b := p.Element(n).Box
			if b != nil && b.Width > 0 && b.Height > 0 && b.X+b.Width > 0 && b.Y < d.drawing.Height {
				boxes = append(boxes, Box{name, b.X, b.Y, b.Width, b.Height})
			}
		}
	}
	recipe, scopes := d.Reading.Recipe, []*html.Node{p.Root}
	if recipe == nil {
		add("text", matches(d.Selector, scopes))
		return boxes
	} else if recipe.Row != "" {
		scopes = matches(recipe.Row, scopes)
	}
	for _, f := range recipe.Fields {
		found := cellsOf(d.Reading.Selectors[f.Name], f.Many, scopes)
		add(f.Name, found)
		if f.Selector == "" { // an object whose fields stand anywhere
			found = scopes
		}
		for _, inner := range f.Fields {
			add(f.Name+"."+inner.Name, cellsOf(inner.Selector, inner.Many, found))
		}
	}
	return boxes
}

// cellsOf returns what a field reads in each of some rows, or in a whole page.
func cellsOf(selector string, many bool, rows []*html.Node) (cells []*html.Node) {
	if many || len(rows) == 1 {
		return matches(selector, rows)
	}
	for _, row := range rows[:min(len(rows), mostBoxes)] {
		found := matches(selector, []*html.Node{row})
		cells = append(cells, found[:min(len(found), 1)]...)
	}
	return cells
}

// matches returns those of a selector in some parts of a page. One that is empty or broken has none.
func matches(selector string, scopes []*html.Node) (nodes []*html.Node) {
	compiled, err := page.Compile(selector)
	if err != nil {
		return nil
	}
	for _, scope := range scopes {
		nodes = append(nodes, compiled.All(scope)...)
	}
	return nodes
}

// elementAt returns the smallest element that is drawn at a point and is in no dialog, or nil.
func elementAt(p *page.Page, at Point) (smallest *page.Element) {
	parts := regions.Of(p)
	for i := 0; i < len(p.Elements); i++ {
		e, b := p.Elements[i], p.Elements[i].Box
		if e.Depth > 1 && (parts.Own(e) | parts.Named(e)).Has(regions.Dialog) && 2*len(e.Text) < len(p.Text) {
			i = e.Last
			continue
		}
		isHit := b != nil && !e.Hidden && at.X >= b.X && at.X < b.X+b.Width && at.Y >= b.Y && at.Y < b.Y+b.Height
		if isHit && (smallest == nil || b.Width*b.Height <= smallest.Box.Width*smallest.Box.Height) {
			smallest = e
		}
	}
	return smallest
}
