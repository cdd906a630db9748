package main

import (
	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
)

// An example is a page whose main content is known.
type example struct {
	ID, Site, Kind string
	Marked         bool      // by this project, and so not of the suite
	Shares         []float32 // of each block's words that are main content
	Worth          []float32 // what judging each block rightly is worth, where the page is worth about 1
	Reachable      float64   // the F1 of the blocks that are labelled as content
	*content.Terms
}

// read returns the share of each block that is main content, and the words of that content.
func (c *labelled) read(layout *content.Layout, blocks [][]string) (shares []float32, wanted []string, err error) {
	if c.Runs == nil {
		wanted = corpus.Words(c.Text)
		return align(blocks, wanted), wanted, nil
	}
	shares, err = marked(blocks, layout.Shown(), c.Runs)
	for i, share := range shares {
		if share > 0 {
			wanted = append(wanted, blocks[i]...)
		}
	}
	return shares, wanted, err
}

// label makes each block worth what it would change in the page's F1, so that
// a short page counts as much as a long one.
func label(c *labelled, layout *content.Layout) (*example, error) {
	const maxWorth = 0.1
	blocks := wordsOf(layout)
	shares, wanted, err := c.read(layout, blocks)
	if err != nil {
		return nil, err
	}
	e := &example{
		ID: c.ID, Site: c.Site, Kind: c.Kind, Marked: c.Runs != nil,
		Shares: shares, Worth: make([]float32, len(blocks)), Terms: content.TermsOf(layout),
	}
	keep, total := make([]bool, len(blocks)), 0
	for i, words := range blocks {
		keep[i], total = e.Shares[i] > 0.5, total+len(words)
	}
	for i, words := range blocks {
		e.Worth[i] = min(float32(len(words)+1)/(float32(len(wanted))+float32(total)/5), maxWorth)
	}
	e.Reachable = f1(blocks, keep, wanted)
	if !e.Marked {
		e.doubtTail(layout, blocks, keep)
	}
	return e, nil
}

// doubtTail lowers the worth of blocks that go on like the content after its
// label has ended: many labels are cut short, and the model must not learn to be.
func (e *example) doubtTail(layout *content.Layout, blocks [][]string, keep []bool) {
	like, last := map[string]bool{}, -1
	for i, kept := range keep {
		if kept && len(blocks[i]) > 3 {
			like[pathOf(layout.Blocks[i].Owner)], last = true, i
		}
	}
	for i := last + 1; i < len(keep); i++ {
		if !keep[i] && like[pathOf(layout.Blocks[i].Owner)] {
			e.Worth[i] *= 0.3
		}
	}
}

func pathOf(e *page.Element) string {
	var path []byte
	for ; e != nil; e = e.Parent {
		path = append(append(path, e.Node.Data...), '>')
	}
	return string(path)
}

func wordsOf(layout *content.Layout) (blocks [][]string) {
	for _, b := range layout.Blocks {
		blocks = append(blocks, corpus.Words(b.Text))
	}
	return blocks
}

func f1(blocks [][]string, keep []bool, wanted []string) float64 {
	var got []string
	for i, words := range blocks {
		if keep[i] {
			got = append(got, words...)
		}
	}
	return corpus.WordF1(got, wanted)
}
