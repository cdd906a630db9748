package scout

import (
	"cmp"
	"math"
	"slices"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/wording"
)

const (
	deepest     = 4   // links from the first page
	afterAnswer = 5   // pages more, once one fits, in case another fits better
	worthMore   = 0.5 // the promise of a link that has a word of the request
)

// A stop is a page that has been reached, or that could be.
type stop struct {
	ground.Place
	hops    []Hop
	promise float32
	guesses int  // the links in a row that have no word of the request
	isNamed bool // the last link is that of one of many things, which the request speaks of
}

func (at stop) lastHop() Hop {
	if len(at.hops) == 0 {
		return Hop{}
	}
	return at.hops[len(at.hops)-1]
}

// A search is one look for the best page.
type search struct {
	*Scout
	request *ground.Request
	homes   wording.Senses // of the request
	avoided []string
	queue   []stop
	seen    map[string]float32 // the promise with which each address was queued
	spelled ground.Set         // the words that some link has

	landings  []stop // the pages that the request may ask to be on
	best      Route
	bestLeads []ground.Lead
	rivalled  bool  // the page of another thing fits as well
	sighted   Route // to a thing that the request names
}

// isFirst reports whether the task has been to no page but the one that it began on.
func (s *search) isFirst() bool {
	return !slices.ContainsFunc(s.avoided, func(address string) bool { return address != s.avoided[0] })
}

func (s *search) run(start stop) {
	s.visit(start)
	for spare, visits := afterAnswer, 0; len(s.queue) > 0 && spare > 0 && visits < 2*mostPages; visits++ {
		slices.SortStableFunc(s.queue, func(a, b stop) int { return cmp.Compare(b.promise, a.promise) })
		next := s.queue[0]
		if s.best.IsStrong() && next.promise < worthMore {
			return
		}
		s.queue = s.queue[1:]
		if scene := s.read(next.lastHop().Address); scene != nil {
			next.Scene = *scene
			s.visit(next)
		}
		if s.best.IsStrong() {
			spare--
		}
	}
}

// visit weighs a page, and queues those that it leads to.
func (s *search) visit(at stop) {
	if len(at.hops) == 0 || !slices.Contains(s.avoided, at.URL) {
		s.landings = append(s.landings, at)
		s.weigh(at)
		s.noteSighting(at)
	}
	if len(at.hops) < deepest {
		s.queue = append(s.queue, s.onward(at)...)
	}
}

func (s *search) weigh(at stop) {
	const hopCost, tie = 0.15, 0.01
	route := Route{Hops: at.hops, Reading: s.request.Read(at.Place)}
	route.Score -= hopCost * float32(len(at.hops))
	if s.request.Views { // one link too far is the commonest way to miss
		route.Score -= hopCost * float32(len(at.hops))
	}
	isTie := route.IsComplete() && s.best.IsComplete() && math.Abs(float64(route.Score-s.best.Score)) < tie
	switch {
	case len(route.Claims) > 0 && at.lastHop().Query != "": // a search is for finding a thing
	case isTie && at.isNamed && (len(route.Claims) > 0 || route.Press != nil) && !slices.Equal(at.Leads, s.bestLeads):
		s.rivalled = true
	case route.IsBetter(s.best.Reading):
		s.best, s.bestLeads, s.rivalled = route, at.Leads, false
	}
}

// noteSighting keeps the page of a named thing, whose own buttons may bring up what the request needs.
func (s *search) noteSighting(at stop) {
	standing := s.request.Standing(at.Place) - 0.3*float32(len(at.hops))
	isItsOwn := at.isNamed && s.isFirst() && s.request.NamesLink(at.lastHop().Control)
	if (isItsOwn || len(at.hops) == 0) && standing > s.sighted.Score && !s.request.Makes && !s.request.Views {
		s.sighted = Route{Hops: at.hops, Reading: ground.Reading{Score: standing}}
	}
}
