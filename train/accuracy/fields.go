package main

import (
	"context"
	"reflect"
	"slices"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// A trial measures one case.
type trial struct {
	*corpus.Case
	*tally
	folder corpus.Folder
	suite  string
	// findsOnly leaves out the rereads, for calibrating a ranker before the healer has been trained on it.
	findsOnly bool
}

// The rereads of these suites show what a recipe does alone. The others may heal.
var unhealed = []string{"sites", "cooking"}

// fields finds a case's fields, and rereads its own page and its later ones with the recipe.
func (t *trial) fields() error {
	var sources []*page.Source
	for _, sample := range append([]corpus.Sample{t.Sample}, t.Also...) {
		source, err := t.folder.Source(&sample)
		if err != nil {
			return err
		}
		sources = append(sources, source)
	}
	found, err := new(read.Reader).Read(context.Background(), t.Want(), read.Options{Explain: true}, sources...)
	if err != nil {
		return err
	}
	t.judgeFinding(found)
	if t.findsOnly {
		return nil
	}
	again, err := t.reread(found, &t.Sample, read.Options{NoHeal: true})
	if err != nil {
		return err
	}
	for name, value := range found.Values {
		t.count("proof", reflect.DeepEqual(again.Values[name], value))
	}
	for _, later := range t.Then {
		result, err := t.reread(found, &later, read.Options{NoHeal: slices.Contains(unhealed, t.suite)})
		if err != nil {
			return err
		}
		for _, f := range t.Fields {
			t.judge("reread ", f, later, result)
		}
	}
	return nil
}

func (t *trial) reread(found *read.Result, sample *corpus.Sample, options read.Options) (*read.Result, error) {
	source, err := t.folder.Source(sample)
	if err != nil {
		return nil, err
	}
	return corpus.Reread(found, options, source)
}

func (t *trial) judgeFinding(found *read.Result) {
	const sure = 0.9
	for _, f := range t.Fields {
		accepted, scored := t.Expect[f.Name]
		if !scored {
			continue
		}
		right, candidates := t.judge("", f, t.Sample, found), found.Candidates[f.Name]
		isRight := func(c read.Candidate) bool { return t.IsRight(c.Value, c.Typed, accepted) }
		confidence, given := found.Confidence[f.Name]
		t.count(f.How, right || len(accepted) == 0 && !given)
		if given {
			t.count("sure", confidence >= sure)
			t.note("right when sure", one(right && confidence >= sure), one(confidence >= sure))
			t.answers = append(t.answers, answer{confidence, right})
		} else if len(candidates) > 0 {
			t.answers = append(t.answers, answer{candidates[0].Probability, isRight(candidates[0])})
		}
		if len(accepted) > 0 && f.Type != types.Boolean {
			t.count("shortlist", slices.ContainsFunc(candidates, isRight))
		}
	}
}

// judge counts one field of a result, and reports whether it was right.
func (t *trial) judge(prefix string, f corpus.Field, sample corpus.Sample, result *read.Result) bool {
	accepted, scored := sample.Expect[f.Name]
	if !scored {
		return false
	}
	typed, given := result.Typed[f.Name]
	right := given && t.IsRight(result.Values[f.Name], typed, accepted)
	if given {
		t.count(prefix+"precision", right)
	} else if assumed, has := t.WhenMissing[f.Name]; has {
		given, right = true, slices.Contains(accepted, assumed)
	}
	t.countF1(prefix+"F1", right, given, len(accepted) > 0)
	t.countF1(prefix+f.Name+" F1", right, given, len(accepted) > 0)
	return right
}
