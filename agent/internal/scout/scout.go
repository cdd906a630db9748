// Package scout looks ahead through a site's links for the page on which a request can be carried out.
//
// It reads pages as the server sends them, which is far quicker than drawing them, and so can compare many before
// the browser goes to one. It asks only for addresses that a person could open without changing anything.
package scout

import (
	"math"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/moves"
	"github.com/dowse/dowse/page"
)

// mostPages is how many a scout reads in all.
const mostPages = 40

// Fetch returns the page at an address as its server sends it.
type Fetch func(address string) (scene moves.Scene, ok bool)

// A Hop is one link of a route or, with a query, a search.
type Hop struct {
	Control *controls.Control
	Address string
	Query   string
}

// A Route leads to a page, and says what the request means there.
type Route struct {
	Hops []Hop
	ground.Reading
	// Arrival is the probability that the request asks only to be on that page, or 0 if it has more to do there.
	Arrival float64
}

// A page is worth going to from the first probability of its being the one, and from the second it is taken over a
// form that the bare name of something would fill.
const mayArrive, likelyArrives = 0.2, 0.6

// A Scout keeps the pages that it has read.
type Scout struct {
	fetch Fetch
	pages map[string]*moves.Scene // nil where there is none
}

// New returns a scout that has read nothing.
func New(fetch Fetch) *Scout { return &Scout{fetch, map[string]*moves.Scene{}} }

// IsBlind reports whether a page has been read, and had nothing to work as it was sent.
func (s *Scout) IsBlind(address string) bool {
	scene := s.pages[document(address)]
	return scene != nil && !slices.ContainsFunc(scene.Controls, func(c *controls.Control) bool {
		return !c.Aside && (c.Href != "" || c.Form != nil && c.IsField() && c.Name != "")
	})
}

// HasSeen reports whether a page has been read, and had its content as it was sent.
func (s *Scout) HasSeen(address string) bool {
	return s.pages[document(address)] != nil && !s.IsBlind(address)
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

// Find returns the way to the page that explains a request best, which has no hops if that is the first. Where none
// explains all of it, it may return the way to one about a thing which the request names.
// It ends at none of the avoided addresses.
func (s *Scout) Find(r *ground.Request, start ground.Place, avoided []string) Route {
	look := s.look(r, start, avoided)
	best := look.best
	var page Route
	if r.MayBeAPage() {
		page = look.likeliest()
	}
	onlyShows := len(best.Claims) == 0 && best.Press == nil
	switch {
	case page.Arrival >= likelyArrives && !r.Views, page.Arrival >= mayArrive && (onlyShows || !best.IsComplete()):
		return page
	case onlyShows && best.IsComplete():
		return Route{}
	case look.rivalled, best.Vague&look.spelled != 0 && len(best.Hops) > 0: // a link has what its form only resembles
		return Route{}
	case best.IsComplete():
		return best
	}
	return look.sighted
}

// Landings returns the pages that [Scout.Find] would choose among.
func (s *Scout) Landings(r *ground.Request, start ground.Place) (places []ground.Place) {
	for _, at := range s.look(r, start, nil).landings {
		places = append(places, at.Place)
	}
	return places
}

func (s *Scout) look(r *ground.Request, start ground.Place, avoided []string) *search {
	look := &search{Scout: s, request: r, homes: r.Homes(), avoided: avoided, seen: map[string]float32{}}
	look.seen[document(start.URL)] = math.MaxFloat32
	look.run(stop{Place: start})
	return look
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
