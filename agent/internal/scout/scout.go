// Package scout looks ahead through a site's links for the page on which a request can be carried out.
//
// It reads pages as the server sends them, which is far quicker than drawing them, and so can compare many before
// the browser goes to one. It asks only for addresses that a person could open without changing anything.
package scout

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/page"
)

// mostPages is how many a scout reads in all.
const mostPages = 50

// Fetch returns the page at an address as its server sends it.
type Fetch func(address string) (scene moves.Scene, ok bool)

// A Hop is one link of a route or, with a query, a search.
type Hop struct {
	Control *controls.Control
	Address string
	Query   string
}

// A Route leads to a page, and says what is to be done there.
type Route struct {
	Hops []Hop
	// Arrives says that the request asks only to be on that page. With neither that nor a plan, the page is only about
	// a thing that the request names.
	Arrives     bool
	Plan        *ground.Plan
	Probability float64 // that it does what is asked
}

// A page is worth going to from the first probability of its being the one, and a plan is taken from the second or,
// if it deletes something, from the third.
const mayArrive, mayDo, mayDestroy = 0.2, 0.4, 0.55

// A Scout keeps the pages that it has read.
type Scout struct {
	fetch   Fetch
	pages   map[string]*moves.Scene // nil where there is none
	weighed map[string]bool         // the addresses whose plans an earlier search has judged
}

// New returns a scout that has read nothing.
func New(fetch Fetch) *Scout { return &Scout{fetch, map[string]*moves.Scene{}, map[string]bool{}} }

// IsBlind reports whether a page has been read, and had nothing to work as it was sent.
func (s *Scout) IsBlind(address string) bool {
	scene := s.pages[document(address)]
	return scene != nil && !slices.ContainsFunc(scene.Controls, func(c *controls.Control) bool {
		return !c.Aside && (c.Href != "" || c.Form != nil && c.IsField() && c.Name != "")
	})
}

// HasSeen reports whether a page has been read, and had its content as it was sent.
func (s *Scout) HasSeen(address string) bool {
	return s != nil && s.pages[document(address)] != nil && !s.IsBlind(address)
}

// HasSeenAny reports whether the site sends its pages with their content.
func (s *Scout) HasSeenAny() bool {
	return s != nil && slices.ContainsFunc(slices.Collect(maps.Keys(s.pages)), s.HasSeen)
}

func (s *Scout) read(address string) *moves.Scene {
	if scene, known := s.pages[address]; known || len(s.pages) >= mostPages {
		return scene
	}
	s.pages[address] = nil
	if scene, ok := s.fetch(address); ok {
		s.pages[address] = &scene
	}
	return s.pages[address]
}

// Look reads the pages that a request may be about. It ends no route at one of the avoided addresses.
func (s *Scout) Look(r *ground.Request, start ground.Place, avoided []string) *Search {
	look := &Search{
		Scout: s, request: r, homes: r.Homes(), avoided: avoided,
		seen: map[string]float32{document(start.URL): math.MaxFloat32}, worn: map[string]float32{},
	}
	look.run(stop{Place: start})
	for _, route := range look.plans {
		s.weighed[route.Plan.Place.URL] = true
	}
	return look
}

// Here returns a search that has gone no further than one page.
func Here(r *ground.Request, place ground.Place) *Search {
	look := &Search{request: r}
	look.weigh(stop{Place: place})
	return look
}

// Best returns the route that most likely does what the request asks, which has no hops if that is on the first page.
func (s *Search) Best() Route {
	switch page, plan := likeliest(s.Landings(), mayArrive), s.Form(); {
	case plan.Probability > page.Probability:
		return plan
	case page.Arrives:
		return page
	}
	return Route{Hops: s.sighted.hops}
}

// Form returns the likeliest plan, if it is likely enough, and never a page.
func (s *Search) Form() Route {
	route := likeliest(s.Plans(), mayDo)
	if route.Plan != nil && route.Plan.Destroys() && route.Probability < mayDestroy {
		return Route{}
	}
	return route
}

// SceneOf returns a page as its server sends it.
func SceneOf(html, address string) (scene moves.Scene, err error) {
	source, err := page.FromHTML(html, address)
	if err == nil {
		scene.Page, err = source.Parse()
	}
	if err == nil {
		scene.Controls, scene.URL, scene.Status = controls.Find(scene.Page, controls.AtRest), address, page.OK
	}
	return scene, err
}

func document(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}
