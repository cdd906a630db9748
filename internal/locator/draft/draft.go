// Package draft writes the rules that find a mention again, and ranks them by
// how well they age.
//
// Each rule is proven before it is returned: run against the same page, it
// yields the mention's value. Package locator finds the selectors and runs the rules.
package draft

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Writer writes rules for the mentions of one ask on one page.
type Writer struct{ *evidence.Comparison }

// Costs that add to a selector's, by how well each way of reading ages.
const (
	costAnchor    = 3.0
	costSlice     = 1.5
	costCounted   = 6.0 // a slice taken by its place
	costOwnText   = 1.0
	costUnshown   = 3.0 // markup that readers do not see goes stale unnoticed
	costState     = 6.0
	costRepeated  = 8.0 // it matches the value more than once
	costFullParse = 1.0
	// costGoodEnough is that of a plain, telling name, which no wrapper betters.
	costGoodEnough = 2.0
)

// A Proposal is a rule that has been proven on the page.
type Proposal struct {
	*locator.Rule
	Cost float64
	// counted is the one element that Selector matches, where it counts positions.
	// cascadia takes quadratic time to do that over a whole page.
	counted *page.Element
}

// Rules returns up to most rules that yield the mention's value, best first.
func (w Writer) Rules(m *evidence.Mention, most int) []Proposal {
	var drafts []Proposal
	switch {
	case w.Page.Source.IsJSON():
		drafts = w.draftJSON(m)
	case m.Leaf != nil:
		drafts = w.draftPaths(m)
	case m.Members != nil:
		drafts = w.draftLists(m, most)
	case m.Paragraphs != nil:
		drafts = w.draftParagraphs(m, most)
	default:
		for _, e := range w.holders(m) {
			if most > 1 || !slices.ContainsFunc(drafts, func(d Proposal) bool { return d.Cost <= costGoodEnough }) {
				drafts = append(drafts, w.draftSingles(m, e, most)...)
			}
		}
	}
	for i, d := range drafts {
		if query, err := d.Query(); err == nil && (d.NeedsPage() || !query.Selector.Fast()) {
			drafts[i].Cost += costFullParse
		}
	}
	slices.SortStableFunc(drafts, func(a, b Proposal) int { return cmp.Compare(a.Cost, b.Cost) })
	proven := drafts[:0]
	for _, d := range drafts {
		if len(proven) < most && w.proves(d, m) {
			proven = append(proven, d)
		}
	}
	return proven
}

// Run reads a rule on the offer's page.
func (w Writer) Run(r *locator.Rule) ([]locator.Reading, error) {
	query, err := r.Query()
	if err != nil || w.Page.Source.IsJSON() {
		return r.ReadPage(w.Context())
	}
	return r.Read(w.Prover().Select(query.Selector), w.Context())
}

// Settle records in a rule what makes its match the answer on the offer's page, if it reads anything there.
func (w Writer) Settle(r *locator.Rule) {
	bare := *r
	bare.Setting = nil
	if readings, err := w.Run(&bare); err == nil {
		r.Settle(readings, w.Context())
	}
}

func (w Writer) proves(d Proposal, m *evidence.Mention) bool {
	if d.counted != nil {
		if shown, err := page.Compile(d.Selector); err != nil || !shown.Match(d.counted.Node) {
			return false
		}
	}
	var readings []locator.Reading
	var err error
	if d.counted != nil && d.Anchor == nil {
		readings, err = d.Read([]*html.Node{d.counted.Node}, w.Context())
	} else {
		readings, err = w.Run(d.Rule)
	}
	return err == nil && evidence.KeyOfReadings(readings) == m.ValueKey()
}

// weigher prefers names that say what is asked, and forbids those that hold
// the value or the page's subject.
func (w Writer) weigher(m *evidence.Mention) func(string) float64 {
	value, subject := measure.Compact(m.Text), measure.Compact(w.Heading())
	return func(name string) float64 {
		letters := measure.Compact(name)
		holdsValue := len(value) > 2 && strings.Contains(letters, value) && w.MatchOf(m.Text).Found() == 0
		if holdsValue || len(subject) > 5 && strings.Contains(letters, subject) {
			return 0
		}
		match := w.MatchOf(name)
		namesPrice := w.Kind == types.Money && match.Concepts.Meets(survey.Known().Price)
		if namesPrice || match.Found()&(w.Asked.Head|w.Asked.Which) != 0 {
			return 0.7
		}
		return 1
	}
}

// selectors returns those that match just the elements that a mention is read from, and those that match more.
func (w Writer) selectors(m *evidence.Mention, set []*page.Element, most int) (exact, loose []locator.Ranked) {
	return w.Prover().Find(set, locator.Search{Most: most, Weigh: w.weigher(m), Draft: true})
}
