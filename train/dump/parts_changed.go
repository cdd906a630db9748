package main

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/parts"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/train/internal/upset"
)

// changedQuestion asks for a part on a copy of its page that lacks it, has only a row or two of it, or has
// other names. Few labelled pages are like that, and the pages that a recipe rereads often are.
func changedQuestion(p *page.Page, want parts.Want, right *parts.Part, random *rand.Rand) (q partQuestion, err error) {
	changed, kept, text := upset.Of(p, random), right.Rows, p.All[right.Start:right.End]
	q.How, q.Present = "renamed", true
	switch chance := random.Float64(); {
	case chance < 0.3 && right.Slice == nil:
		q.How, q.Present, kept = "gone", false, nil
		changed.Remove(right.Holder)
	case chance < 0.8 && len(kept) > 1:
		q.How, kept = "fewer", kept[:1+random.IntN(3)/2]
		last := kept[len(kept)-1]
		text = p.All[right.Start:max(last[len(last)-1].End, right.Start)]
	default:
		changed.Rebuild()
	}
	for _, e := range slices.Concat(right.Rows[len(kept):]...) {
		if e != right.Holder {
			changed.Remove(e)
		}
	}
	source, err := changed.Result()
	if err != nil {
		return q, err
	}
	now, err := source.Parse()
	if err != nil {
		return q, err
	}
	letters := corpus.Letters(text)
	offer := parts.Gather(candidates.New(now, candidates.Options{}).Scene, want)
	q.addOptions(offer.Parts, func(part *parts.Part) bool {
		const slack = 20
		own := corpus.Letters(now.All[part.Start:part.End])
		isSame := strings.Contains(own, letters) && len(own) <= len(letters)+slack
		return q.Present && isSame && len(part.Rows) == len(kept)
	})
	return q, nil
}
