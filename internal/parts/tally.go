package parts

import (
	"sort"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/pairs"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// The kinds of text that are counted, in bytes.
const (
	allText = iota
	linkText
	proseText
	mainText
	headingText
	controlText
	listText
	pairText
	paragraphText
	hiddenText
	kindsOfText
)

// A mix holds the bytes of each kind of text.
type mix [kindsOfText]float32

func (m mix) share(kind int) float32 { return m[kind] / max(m[allText], 1) }

// A tally sums up the text of a page, so that what any stretch of it holds is known at once.
type tally struct {
	page  *page.Page
	sums  []mix // of the runs before each
	runs  map[*html.Node]page.Run
	pairs []pairs.Pair
}

func (o *Offer) tally() *tally {
	const shortestProse = 80
	t := &tally{page: o.Page, sums: make([]mix, 1, len(o.Page.Runs)+1), runs: map[*html.Node]page.Run{}}
	if o.Want.Kind == types.Pairs {
		t.pairs = pairs.Find(o.Page)
	}
	isMain, pair := o.mainElements(), 0
	for _, l := range o.Lines {
		line := o.Page.All[l.Start:l.End]
		isProse := len(line) >= shortestProse || len(line) >= shortestProse/3 && strings.HasSuffix(line, ".")
		for _, run := range o.Page.Runs[l.FirstRun : l.LastRun+1] {
			for pair < len(t.pairs) && t.pairs[pair].End <= run.Start {
				pair++
			}
			inside, sum := o.About[run.Parent.Index].Inside, t.sums[len(t.sums)-1]
			for kind, holds := range [kindsOfText]bool{
				allText: true, linkText: inside.Has(regions.Anchor), proseText: isProse,
				mainText: isMain[run.Parent.Index], headingText: inside.Has(regions.Heading),
				controlText: inside.Has(regions.Control | regions.Button), listText: inside.Has(regions.ListItem),
				paragraphText: isProse || inside.Has(regions.Paragraph), hiddenText: run.Parent.Hidden,
				pairText: pair < len(t.pairs) && t.pairs[pair].Start < run.End,
			} {
				sum[kind] += measure.Flag(holds) * float32(run.End-run.Start)
			}
			t.sums, t.runs[run.Node] = append(t.sums, sum), run
		}
	}
	return t
}

// mainElements says of each element whether its own text is main content.
func (o *Offer) mainElements() []bool {
	isMain := make([]bool, len(o.Page.Elements))
	layout, keep, err := content.Main(o.Page)
	for i := 0; err == nil && layout.Holder == nil && i < len(keep); i++ {
		for _, piece := range layout.Blocks[i].Pieces {
			isMain[piece.Element.Index] = isMain[piece.Element.Index] || keep[i]
		}
	}
	return isMain
}

func (t *tally) runAt(offset int) int {
	return sort.Search(len(t.page.Runs), func(i int) bool { return t.page.Runs[i].End > offset })
}

func (t *tally) runsIn(e *page.Element) int { return t.runAt(e.End) - t.runAt(e.Start) }

func (t *tally) mixOf(start, end int) (m mix) {
	from, to := t.sums[t.runAt(start)], t.sums[t.runAt(max(start, end))]
	for kind := range m {
		m[kind] = to[kind] - from[kind]
	}
	return m
}

func (t *tally) pairsIn(start, end int) []pairs.Pair {
	from := sort.Search(len(t.pairs), func(i int) bool { return t.pairs[i].Start >= start })
	to := sort.Search(len(t.pairs), func(i int) bool { return t.pairs[i].Start >= end })
	if to > from && t.pairs[to-1].End > end {
		to--
	}
	return t.pairs[from:max(from, to)]
}
