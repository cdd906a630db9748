package candidates

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// otherStock returns a test for a yes or a no that is not the stock of the page's own product.
func (s sieve) otherStock() func(*Mention) bool {
	if !s.AsksStock() {
		return nil
	}
	// A pre-order has a buy button too, and data that often says "InStock".
	awaited := s.Locale.Stock == types.IsOnHand && s.states(types.StockState.Awaited) &&
		!s.states(func(state types.StockState) bool { return state == types.InStock })
	return func(m *Mention) bool {
		_, isStock := types.Stock(m.Text)
		return !isStock && !m.Called().Meets(survey.Known().StockWords) ||
			awaited && m.Value.Bool || s.IsPlain() && s.ofOtherProduct(m)
	}
}

// states reports whether a line of its own, near the main heading, gives a state of stock.
func (s sieve) states(isMeant func(types.StockState) bool) bool {
	const mostWords = 6
	return slices.ContainsFunc(s.all, func(m *Mention) bool {
		state, _ := types.Stock(m.Text)
		return isMeant(state) && m.Shown() && s.NearSubject(m) && m.Start > s.Subject.Element.Start &&
			strings.Count(m.Text, " ") < mostWords &&
			!s.IsInside(m.Element, regions.Link|regions.Option) && !s.ofOtherProduct(m)
	})
}

// ofOtherProduct reports whether a mention follows a link in a small block that is called a successor or a suggestion.
func (s sieve) ofOtherProduct(m *Mention) bool {
	const longest, introduction = 400, 12
	if !m.Placed() || s.Subject.Element == nil {
		return false
	}
	for e := m.Element.Parent; e != nil && len(e.Text) < longest && !e.Contains(s.Subject.Element); e = e.Parent {
		if s.About[e.Index].Holds&regions.Link == 0 {
			continue
		}
		for _, inner := range s.Page.Elements[e.Index:m.Element.Index] {
			if regions.IsLink(inner) && inner.Text != "" {
				opening := s.Vocabulary.Concepts(measure.Last(s.WordsIn(e.Start, inner.Start), introduction))
				if opening.Or(s.About[e.Index].Concepts).Meets(survey.Known().Related) {
					return true
				}
				break
			}
		}
	}
	return false
}
