// Package models loads each embedded model once, for the features that it is given.
package models

import (
	"context"
	"sync"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/features"
)

// Ranker returns the model that ranks the mentions of a value.
var Ranker = sync.OnceValues(func() (*decide.Ranker, error) { return decide.Embedded(features.Names()) })

var (
	columns = sync.OnceValues(func() (*decide.Trees, error) { return decide.EmbeddedColumns(features.ColumnNames()) })
	lists   = sync.OnceValues(func() (*decide.Trees, error) { return decide.EmbeddedLists(features.ColumnNames()) })
)

// WeighLists replaces the ranker's answer with that of the model which knows columns, or the lists of a page.
func WeighLists(ctx context.Context, offer *candidates.Offer, ranked decide.Answer) (decide.Answer, error) {
	load := lists
	if offer.Rows != nil {
		load = columns
	}
	model, err := load()
	if err != nil {
		return ranked, err
	}
	question, mentions := offer.ColumnQuestion(ranked)
	response, err := model.Decide(ctx, decide.Request{Questions: []decide.Question{question}})
	if err != nil {
		return ranked, err
	}
	weighed := decide.Answer{Probabilities: make([]float64, len(offer.Mentions)), None: response.Answers[0].None}
	for i, at := range mentions {
		weighed.Probabilities[at] = response.Answers[0].Probabilities[i]
	}
	return weighed, nil
}
