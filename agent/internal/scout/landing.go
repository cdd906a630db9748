package scout

import (
	"strings"
	"sync"
	"unicode"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/features"
)

var lander = sync.OnceValue(func() *decide.Linear {
	model, err := decide.EmbeddedLander(ground.LandingNames())
	if err != nil {
		panic(err) // a test holds the file to its features
	}
	return model
})

// likeliest returns the way to the page that the request most likely asks to be on. A page may have several
// addresses, which then count as one.
func (s *search) likeliest() (best Route) {
	rows := make([][]float32, len(s.landings))
	for i, at := range s.landings {
		var row features.Row
		s.request.DescribeLanding(&row, at.Place)
		rows[i] = row.Values
	}
	chances, sums := lander().Choose(rows).Probabilities, map[string]float64{}
	keys := make([]string, len(rows))
	for i, at := range s.landings {
		if s.request.RulesOut(at.Place) {
			chances[i] = 0
		}
		keys[i] = contentOf(at.Place)
		sums[keys[i]] += chances[i]
	}
	var own float64
	for i, at := range s.landings {
		if sum := sums[keys[i]]; sum > best.Arrival || sum == best.Arrival && chances[i] > own {
			best, own = Route{Hops: at.hops, Arrival: sum}, chances[i]
		}
	}
	return best
}

// contentOf leaves out the figures of a page's text, since its clocks and counters change.
func contentOf(p ground.Place) string {
	return p.Page.Title + strings.Join(strings.FieldsFunc(p.Page.Text, unicode.IsDigit), "")
}
