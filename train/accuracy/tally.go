package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/dowse/dowse/train/internal/corpus"
)

// A tally sums each figure as a share.
type tally struct {
	cases       int
	hits, total map[string]float64
	answers     []answer
}

// An answer is a value's confidence, and whether it was right.
type answer struct {
	confidence float64
	right      bool
}

func newTally() *tally { return &tally{hits: map[string]float64{}, total: map[string]float64{}} }

func (t *tally) note(figure string, hits, total float64) {
	t.hits[figure] += hits
	t.total[figure] += total
}

func (t *tally) count(figure string, hit bool) { t.note(figure, one(hit), 1) }

func (t *tally) countF1(figure string, right, answered, wanted bool) {
	hits, total := corpus.F1Terms(right, answered, wanted)
	t.note(figure, hits, total)
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (t *tally) add(other *tally) {
	for figure, total := range other.total {
		t.note(figure, other.hits[figure], total)
	}
	t.cases, t.answers = t.cases+1, append(t.answers, other.answers...)
}

func (t *tally) share(figure string) float64 { return t.hits[figure] / t.total[figure] }

func (t *tally) describe(figures []string) string {
	var parts []string
	for _, figure := range figures {
		if t.total[figure] > 0 {
			parts = append(parts, fmt.Sprintf("%s %.3f", figure, t.share(figure)))
		}
	}
	return strings.Join(parts, ", ")
}

func (t *tally) printAnswers(out io.Writer) {
	for _, a := range t.answers {
		fmt.Fprintln(out, a.confidence, one(a.right))
	}
}
