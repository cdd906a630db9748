package scout

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

const (
	deepest     = 4 // links from the first page
	afterAnswer = 5 // pages more, once one fits, in case another fits better
	variantWear = 0.8
	worthMore   = 0.5 // the promise of a link that has a word of the request
)

// A stop is a page that has been reached, or that could be.
type stop struct {
	ground.Place
	hops      []Hop
	promise   float32
	sorts     []sort
	isVariant bool
	guesses   int  // the links in a row that have no word of the request
	isNamed   bool // the last link is that of one of many things, which the request speaks of
}

// A sort is something that links have in common. Each that is followed takes some promise from the others, so that one
// part of a site does not use up all the pages.
type sort struct {
	name string
	wear float32
}

func (at stop) lastHop() Hop {
	if len(at.hops) == 0 {
		return Hop{}
	}
	return at.hops[len(at.hops)-1]
}

// A Search is one look for the best page.
type Search struct {
	*Scout
	request *ground.Request
	homes   wording.Senses // of the request
	avoided []string
	queue   []stop
	seen    map[string]float32 // the promise with which each address was queued
	worn    map[string]float32 // what each sort of link has lost of its promise, by being followed
	linked  ground.Set         // the words that are the label of some link

	landings  []stop // the pages that the request may ask to be on
	plans     []Route
	sighted   stop // the page of a thing that the request names, with its standing as its promise
	hasAnswer bool // some page obviously fits
}

// isFirst reports whether the task has been to no page but the one that it began on.
func (s *Search) isFirst() bool {
	return !slices.ContainsFunc(s.avoided, func(address string) bool { return address != s.avoided[0] })
}

func (s *Search) run(start stop) {
	s.visit(start)
	for spare, visits := afterAnswer, 0; len(s.queue) > 0 && spare > 0 && visits < 2*mostPages; visits++ {
		at := 0
		for i := range s.queue {
			if s.worth(s.queue[i]) > s.worth(s.queue[at]) {
				at = i
			}
		}
		next := s.queue[at]
		if s.hasAnswer && s.worth(next) < worthMore {
			return
		}
		s.queue = slices.Delete(s.queue, at, at+1)
		if scene := s.read(next.lastHop().Address); scene != nil {
			next.Scene = *scene
			s.visit(next)
		}
		for _, sort := range next.sorts {
			s.worn[sort.name] += sort.wear
		}
		if s.hasAnswer {
			spare--
		}
	}
}

// worth is the promise that a page has left, once others of its sort have been read.
func (s *Search) worth(at stop) float32 {
	for _, sort := range at.sorts {
		at.promise -= s.worn[sort.name]
	}
	return at.promise
}

// visit weighs a page, and queues those that it leads to.
func (s *Search) visit(at stop) {
	if len(at.hops) == 0 || !slices.Contains(s.avoided, at.URL) {
		s.landings = append(s.landings, at)
		s.hasAnswer = s.hasAnswer || s.request.MayBeAPage() && s.request.Arrive(at.Place).IsStrong()
		s.noteSighting(at)
	}
	if len(at.hops) == 0 || !s.weighed[at.URL] {
		s.weigh(at)
	}
	// A page that only has another order or filter than one before is of little use for a change.
	path, _, _ := strings.Cut(at.URL, "?")
	at.isVariant = s.worn[path+at.Page.Title] > 0 && !s.request.MayBeAPage()
	if s.worn[path+at.Page.Title]++; at.isVariant {
		s.worn[path] += variantWear
	}
	if len(at.hops) < deepest {
		s.queue = append(s.queue, s.onward(at)...)
	}
}

// weigh keeps what could be done on a page, and what its links are called.
func (s *Search) weigh(at stop) {
	for _, plan := range s.request.Plans(at.Place) {
		if plan.Press != nil || at.lastHop().Query == "" { // a search is for finding a thing
			s.plans = append(s.plans, Route{Hops: at.hops, Plan: &plan})
			s.hasAnswer = s.hasAnswer || plan.IsStrong() && (!at.Sought && len(plan.Claims) > 1 || s.isLikely(&plan))
		}
	}
	for _, c := range at.Controls {
		if c.Effect == controls.Navigates {
			s.linked |= s.request.Linked(c)
		}
	}
}

// noteSighting keeps the page of a named thing, whose own buttons may bring up what the request needs.
func (s *Search) noteSighting(at stop) {
	at.promise = s.request.Standing(at.Place) - 0.3*float32(len(at.hops))
	isItsOwn := at.isNamed && s.isFirst() && s.request.NamesLink(at.lastHop().Control)
	if (isItsOwn || len(at.hops) == 0) && at.promise > s.sighted.promise && !s.request.Makes && !s.request.Views {
		s.sighted = at
	}
}
