package features

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// mostColumns is how many of the ranker's likeliest columns get a second look.
const mostColumns = 20

var columnLayout = sync.OnceValue(func() *Row {
	d, r := describer{evidence.Sample()}, &Row{Naming: true}
	m := *d.Mentions[0]
	m.Members = d.Mentions[:1]
	d.describeColumn(r, &m, []*page.Element{m.Element}, 0, 0)
	r.NameContests()
	return r
})

// ColumnNames returns the names of the features in a [Narrator.ColumnQuestion].
func ColumnNames() []string { return slices.Concat(columnLayout().Names, layout().Names) }

// ColumnQuestion asks again about the columns or lists that the ranker finds likeliest. It learned mostly from single
// values of whole pages, where the author of a comment is the wrong author, and seldom from lists that are absent.
// It returns the index of each option's mention too.
func (n Narrator) ColumnQuestion(ranked decide.Answer) (question decide.Question, mentions []int) {
	d := describer(n)
	for i := range n.Mentions {
		mentions = append(mentions, i)
	}
	slices.SortStableFunc(mentions, func(a, b int) int {
		return cmp.Compare(ranked.Probabilities[b], ranked.Probabilities[a])
	})
	mentions = measure.First(mentions, mostColumns)
	options := make([][]float32, len(mentions))
	for i, at := range mentions {
		r, m := &Row{}, n.Mentions[at]
		row := []*page.Element{evidence.CellOf(m.Element)}
		if d.Rows != nil {
			row = d.Rows[d.RowOf(m)]
		} else if row[0].Parent != nil {
			row[0] = row[0].Parent
		}
		d.describeColumn(r, m, row, ranked.Probabilities[at], ranked.None)
		options[i] = r.Values
	}
	columnLayout().SettleContests(options)
	for i, at := range mentions {
		option := decide.Option{Features: append(options[i], n.Mentions[at].Features...)}
		question.Options = append(question.Options, option)
	}
	return question, mentions
}

// describeColumn judges a column by its first member, which stands in the given row.
func (d describer) describeColumn(r *Row, m *evidence.Mention, row []*page.Element, probability, none float64) {
	const least = 1e-6
	r.Add("+ranked", float32(math.Log((probability+least)/(1-probability+least))))
	r.Add("+ranked among others", float32(math.Log((probability+least)/(1-none+least))))
	head, last, first := row[0], row[len(row)-1], m.Members[0]
	r.Add("text before in row", measure.LogOf(first.Start-head.Start))
	r.Add("text after in row", measure.LogOf(last.End-first.End))
	r.Add("share of row", float32(first.End-first.Start)/float32(max(last.End-head.Start, 1)))
	r.Flag("in a quotation", d.IsInside(first.Element, regions.Quote))
	r.Flag("is a whole element", first.Start == first.Element.Start && first.End == first.Element.End)

	const levels = 3
	var names lang.Match
	var named lang.Concepts
	var link string
	for e := first.Element; e.Depth > max(head.Depth, first.Element.Depth-levels); e = e.Parent {
		names, named = names.Or(d.Asked.Compare(d.About[e.Index].Names)), named.Or(d.About[e.Index].Concepts)
		link = cmp.Or(link, e.Attr("href"))
	}
	r.Contest("+names in row near ask", d.Asked.Nearness(names, d.Asked.All))
	r.Contest("+header near ask", max(d.Asked.Nearness(m.Column, d.Asked.All), d.Fit(m.Column)))
	isProfile := measure.HoldsAny(strings.ToLower(link), "user", "member", "author", "profile", "people", "/u/", "/@")
	for _, concepts := range []string{"author user", "title", "date published", "description", "rating score"} {
		asked := d.Asked.Concepts.Meets(lang.Named(concepts))
		is := named.Meets(lang.Named(concepts)) || isProfile && concepts == "author user"
		r.Flag("asks "+concepts, asked)
		r.Flag("+rightly named "+concepts, asked && is)
		r.Flag("-wrongly named "+concepts, !asked && is)
	}
	r.Flag("-named as another time", named.Or(first.Said).Meets(lang.Named("joined updated").Without(d.Asked.Concepts)))
}
