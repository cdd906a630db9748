package scout

import (
	"cmp"
	"slices"
	"sync"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/features"
)

var (
	lander  = embedded(decide.EmbeddedLander, ground.LandingNames)
	planner = embedded(decide.EmbeddedPlanner, ground.PlanNames)
)

func embedded(load func([]string) (*decide.Linear, error), names func() []string) func() *decide.Linear {
	return sync.OnceValue(func() *decide.Linear {
		model, err := load(names())
		if err != nil {
			panic(err) // a test holds the file to its features
		}
		return model
	})
}

// An Option is a route with the numbers that a model judges it by.
type Option struct {
	Route
	Features []float32
	Key      string // the same for routes that come to the same
}

// Landings returns the pages that the request may ask to be on, the likeliest first.
func (s *Search) Landings() (options []Option) {
	if !s.request.MayBeAPage() {
		return nil
	}
	accounted := make([]int, len(s.landings))
	for i, at := range s.landings {
		accounted[i] = s.request.Accounted(at.Place)
	}
	for _, at := range s.landings {
		if s.request.RulesOut(at.Place) {
			continue
		}
		site := ground.Site{Linked: s.linked, Fullest: slices.Max(accounted)}
		for i, other := range s.landings {
			if len(other.hops) == len(at.hops)+1 && slices.Equal(other.hops[:len(at.hops)], at.hops) {
				site.Further = max(site.Further, accounted[i])
			}
		}
		var row features.Row
		s.request.DescribeLanding(&row, at.Place, site)
		options = append(options, Option{Route{Hops: at.hops, Arrives: true}, row.Values, contentOf(at.Place)})
	}
	return ranked(lander, options)
}

// Plans returns the ways in which the request may be carried out, the likeliest first.
func (s *Search) Plans() (options []Option) {
	for _, route := range s.plans {
		var row features.Row
		s.request.DescribePlan(&row, *route.Plan, s.linked)
		options = append(options, Option{route, row.Values, route.Plan.Key()})
	}
	return ranked(planner, options)
}

// isLikely reports whether a plan would be sure if it had no rival.
func (s *Search) isLikely(plan *ground.Plan) bool {
	const sure = 0.85
	var row features.Row
	s.request.DescribePlan(&row, *plan, s.linked)
	return planner().Choose([][]float32{row.Values}).Probabilities[0] >= sure
}

// ranked has a model choose, and returns the options with their probabilities, the likeliest first. Those of routes
// that come to the same add up.
func ranked(model func() *decide.Linear, options []Option) []Option {
	if len(options) == 0 {
		return nil
	}
	rows := make([][]float32, len(options))
	for i, option := range options {
		rows[i] = option.Features
	}
	sums := map[string]float64{}
	for i, chance := range model().Choose(rows).Probabilities {
		options[i].Probability = chance
		sums[options[i].Key] += chance
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Or(cmp.Compare(sums[b.Key], sums[a.Key]), cmp.Compare(b.Probability, a.Probability))
	})
	for i := range options {
		options[i].Probability = sums[options[i].Key]
	}
	return options
}

// likeliest returns the route of the first option, if it has some probability.
func likeliest(options []Option, least float64) Route {
	if len(options) == 0 || options[0].Probability < least {
		return Route{}
	}
	return options[0].Route
}

// contentOf leaves out the figures of a page's text, since its clocks and counters change.
func contentOf(p ground.Place) string {
	return p.Page.Title + withoutFigures(p.Page.Text)
}
