package content

import (
	"slices"

	"github.com/dowse/dowse/internal/regions"
)

// The classifier runs in two rounds. The first, of trees, judges each block by its own
// text and markup and by the make-up of what surrounds it. The second, of trees and a net, adds
// what the first made of its neighbours, its containers and the blocks like it.

// A table holds the rows of one page.
type table struct {
	*survey
	leanings  []leaning
	said      []float32 // the lexicon's score of each block's words
	core      []bool    // of nodes: inside the one that holds most running text and least else
	levels    [][containers]int32
	withTitle []int32 // of nodes: the nearest ancestor that holds the title too
	listed    listing
	outline   *outline
	page      []float32
	rows      [][]float32
}

// Each block is described by this many of its containers: three in a row, then
// the first with a twentieth of the page, and the last with under half of it.
const containers = 5

// rowRoom holds the features of both rounds.
const rowRoom = 260

func (s *survey) table(l lexicon) *table {
	t := &table{
		survey: s, leanings: s.leanings(l), said: make([]float32, len(s.blocks)),
		levels: make([][containers]int32, len(s.blocks)), rows: make([][]float32, len(s.blocks)),
	}
	headed := make([]float32, len(s.blocks))
	for i := range s.blocks {
		words := s.tokensOf(s.blocks[i].tokens)
		t.said[i] = l.score(words, 0)
		if s.blocks[i].level > 0 {
			headed[i] = l.score(words, asHeading)
		}
	}
	t.core = s.within(s.best(func(i int) float32 {
		n := &s.nodes[i]
		return n.prose - (n.words-n.prose)/2 - n.linked/2
	}))
	t.describePage(l)
	t.findContainers()
	t.listed, t.outline = s.listing(), s.outline(l)
	t.withTitle = s.meetingTitle()
	cells := make([]float32, len(s.blocks)*rowRoom)
	for i := range s.blocks {
		row := cells[i*rowRoom:][:0:rowRoom]
		row = t.appendPlace(t.appendMarkup(t.appendText(row, i), i), i)
		row = t.appendNeighbours(t.appendContainers(row, i), i)
		row = t.outline.appendRow(t.listed.appendRow(t.appendRegions(row, i), i), i)
		if heading := s.blocks[i].heading; heading >= 0 {
			h := &s.blocks[heading]
			row = append(row, headed[heading], float32(h.level), float32(i-int(heading)), s.blocks[i].before-h.before)
		} else {
			row = append(row, 0, 0, -1, -1)
		}
		t.rows[i] = append(row, t.page...)
	}
	return t
}

// best returns the innermost node of the highest value.
func (s *survey) best(value func(node int) float32) (best int) {
	top := value(0)
	for i := range s.nodes {
		if v := value(i); v >= top {
			best, top = i, v
		}
	}
	return best
}

func (s *survey) within(root int) []bool {
	inside := make([]bool, len(s.nodes))
	inside[root] = true
	for i := root + 1; i < len(s.nodes); i++ {
		inside[i] = inside[s.nodes[i].parent]
	}
	return inside
}

func (s *survey) meetingTitle() []int32 {
	meets := make([]int32, len(s.nodes))
	if s.title >= 0 {
		for at := s.blocks[s.title].node; at > 0; at = s.nodes[at].parent {
			meets[at] = at
		}
	}
	for i := range meets {
		meets[i] = max(meets[i], meets[s.nodes[i].parent])
	}
	return meets
}

func (t *table) describePage(l lexicon) {
	all := &t.nodes[0]
	var hidden, main, article, core float32
	for i := range t.blocks {
		b := &t.blocks[i]
		zones := t.nodes[b.node].zones
		hidden += b.words * flag(zones.Has(regions.Hidden))
		main += b.words * flag(zones.Has(regions.Main))
		article += b.words * flag(zones.Has(regions.Article))
		core += b.words * flag(t.core[b.node])
	}
	t.page = []float32{
		all.prose, ratio(all.prose, all.words), ratio(all.prices, all.blocks),
		ratio(hidden, all.words), ratio(main, all.words), ratio(article, all.words), ratio(core, all.words),
	}
	var kinds [len(pageKinds)]float32
	for kind := range kinds {
		kinds[kind] = l.score(t.tokensOf(t.about), roleOfKind(kind))
	}
	t.page = append(t.page, kinds[:]...)
	t.kind = pageKinds[slices.Index(kinds[:], slices.Max(kinds[:]))]
}

func (t *table) findContainers() {
	large, branch, total := make([]int32, len(t.nodes)), make([]int32, len(t.nodes)), t.nodes[0].words
	for i := 1; i < len(t.nodes); i++ {
		n := &t.nodes[i]
		large[i] = large[n.parent]
		if n.words >= total/20 && n.blocks > 1 {
			large[i] = int32(i)
		}
		branch[i] = branch[n.parent]
		if t.nodes[n.parent].words >= total/2 {
			branch[i] = int32(i)
		}
	}
	for i := range t.blocks {
		own := t.blocks[i].node
		first := own
		if t.nodes[own].blocks == 1 {
			first = t.nodes[own].wider
		}
		second := t.nodes[first].wider
		t.levels[i] = [...]int32{first, second, t.nodes[second].wider, large[own], branch[own]}
	}
}

func flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

func (t *table) appendText(row []float32, i int) []float32 {
	b := &t.blocks[i]
	w := &b.wording
	return append(row,
		b.words, ratio(b.linked, b.words), t.said[i], ratio(w.capitals, b.words), ratio(w.numbers, b.words),
		w.commas, w.stops, w.prices,
		b.ending, b.bold, b.pieces, float32(b.level), b.inTitle, b.inSummary, b.inData, flag(b.pictured),
		t.blocks[b.original].copies, float32(i-int(b.original)),
		flag(t.nodes[t.blocks[b.original].node].zones.Has(regions.Hidden)), b.echoed, b.justEchoed,
	)
}

// zoneFeatures are the regions that a block may stand in, in the order of the "in" inputs.
var zoneFeatures = [...]regions.Set{
	regions.Main, regions.Article, regions.Navigation | regions.Menu, regions.Aside | regions.Dialog, regions.Header,
	regions.Footer, regions.Form, regions.ListItem | regions.Definitions, regions.Table, regions.Code, regions.Quote,
	regions.Figure, regions.Button, regions.Anchor, regions.Paragraph, regions.Bold, regions.LocalLink, regions.Hidden,
	regions.Unspoken, regions.NestedArticle, regions.Label,
}

func (t *table) appendMarkup(row []float32, i int) []float32 {
	b := &t.blocks[i]
	n, lean := &t.nodes[b.node], &t.leanings[b.node]
	row = append(row, lean.path, lean.path+t.said[i], lean.near, lean.lowest, lean.highest,
		n.depth, flag(t.core[b.node]))
	for _, kinds := range &zoneFeatures {
		row = append(row, flag(n.zones.Has(kinds)))
	}
	for _, group := range b.peers {
		peers := &t.peers[group]
		row = append(row, peers.blocks, peers.words/peers.blocks,
			ratio(peers.words, t.nodes[0].words), ratio(peers.linked, peers.words))
	}
	item := &t.nodes[n.item]
	series := &t.series[item.series]
	return append(row,
		series.items, item.rank, ratio(series.words, t.nodes[0].words), ratio(series.words, series.items),
		ratio(series.prices, series.items), ratio(series.prices, t.nodes[0].prices),
		ratio(series.linked, series.words), ratio(b.words, item.words))
}

// nameFeatures are what the elements around a block may be called, in the order of the "called" inputs.
var nameFeatures = [...]regions.Set{
	regions.NamedMenu, regions.Footer, regions.Aside, regions.Filter, regions.Carousel,
	regions.Advert | regions.Related, regions.Comments, regions.Dialog,
}

func (t *table) appendRegions(row []float32, i int) []float32 {
	for _, kinds := range &nameFeatures {
		row = append(row, flag(t.nodes[t.blocks[i].node].called.Has(kinds)))
	}
	for _, at := range t.levels[i][:2] {
		holds := t.regions.Holds(t.nodes[at].element)
		row = append(row, flag(holds.Has(regions.Image)), flag(holds.Has(regions.Control)))
	}
	return row
}

func (t *table) appendPlace(row []float32, i int) []float32 {
	b, all := &t.blocks[i], &t.nodes[0]
	row = append(row, ratio(b.before, all.words), float32(i)/all.blocks, all.words-b.before)
	if t.title < 0 {
		return append(row, 0, 0, 0, 0)
	}
	shared := &t.nodes[t.withTitle[b.node]]
	wordsFrom := b.before - t.blocks[t.title].before
	return append(row, float32(i-t.title), ratio(wordsFrom, all.words), ratio(shared.words, all.words),
		t.nodes[b.node].depth-shared.depth)
}

func (t *table) appendContainers(row []float32, i int) []float32 {
	all := &t.nodes[0]
	for _, at := range t.levels[i] {
		n := &t.nodes[at]
		row = append(row,
			n.blocks, n.words/n.blocks, ratio(n.linked, n.words), ratio(n.prose, n.words),
			ratio(n.prose, all.prose), ratio(n.words, all.words),
			n.headings/n.blocks, n.prices/n.blocks, ratio(n.elements, n.words), t.leanings[at].near,
		)
	}
	return row
}

func (t *table) appendNeighbours(row []float32, i int) []float32 {
	for _, offset := range [...]int{-2, -1, 1, 2} {
		if i+offset < 0 || i+offset >= len(t.blocks) {
			row = append(row, -1, -1, 0, 0)
			continue
		}
		other := &t.blocks[i+offset]
		pathChange := t.leanings[other.node].path - t.leanings[t.blocks[i].node].path
		row = append(row, other.words, ratio(other.linked, other.words), t.said[i+offset], pathChange)
	}
	return row
}
