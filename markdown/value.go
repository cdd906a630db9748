package markdown

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/models"
	"github.com/dowse/dowse/page"
)

// likeliestValue has the ranker choose the value that the question asks for, as a read does.
// It returns the mentions of that value, likeliest first, and its probability.
func likeliestValue(p *page.Page, q *question) ([]*candidates.Mention, float64, error) {
	ranker, err := models.Ranker()
	if err != nil {
		return nil, 0, err
	}
	offer := candidates.New(p, candidates.Options{}).Offer(candidates.Want{Kind: q.kind, Ask: q.text})
	if len(offer.Mentions) == 0 {
		return nil, 0, nil
	}
	request := decide.Request{Questions: []decide.Question{offer.Question()}}
	response, err := ranker.Decide(context.Background(), request)
	if err != nil {
		return nil, 0, err
	}
	chances, ofValue := map[*candidates.Mention]float64{}, map[uint64]float64{}
	best := offer.Mentions[0].Key
	for i, m := range offer.Mentions {
		chances[m] = response.Answers[0].Probabilities[i]
		ofValue[m.Key] += chances[m]
		if ofValue[m.Key] > ofValue[best] {
			best = m.Key
		}
	}
	mentions := slices.DeleteFunc(offer.Mentions, func(m *candidates.Mention) bool { return m.Key != best })
	slices.SortStableFunc(mentions, func(a, b *candidates.Mention) int { return cmp.Compare(chances[b], chances[a]) })
	return mentions, ranker.Calibrate(ofValue[best]), nil
}

// blockWith returns the block that holds the first of the mentions that a reader can see whole, or -1.
func blockWith(mentions []*candidates.Mention, layout *content.Layout, shown []bool) int {
	for _, m := range mentions {
		for i := range layout.Blocks {
			b := &layout.Blocks[i]
			overlaps := b.Element.Contains(m.Element) || m.Element.Contains(b.Element)
			if overlaps && shown[i] && m.Source == candidates.Text && strings.Contains(page.Line(b.Text), m.Text) {
				return i
			}
		}
	}
	return -1
}
