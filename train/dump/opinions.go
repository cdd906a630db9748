package main

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/train/internal/corpus"
)

// dumpOpinions prints what both stages of the embedded ranker make of the labelled asks of some sites.
func dumpOpinions(arguments, sites []string, out io.Writer) error {
	folder := corpus.Folder(arguments[0])
	ranker, err := decide.Embedded(candidates.FeatureNames())
	if err != nil {
		return err
	}
	lessons, err := loadLessons(folder, arguments[1:])
	if err != nil {
		return err
	}
	lessons = slices.DeleteFunc(lessons, func(l *lesson) bool { return !slices.Contains(sites, l.site) })
	lines, err := corpus.Map(lessons, func(l *lesson) (lines []string, err error) {
		t, err := newTeacher(folder, l, 0)
		if err != nil || t.survey == nil {
			return nil, err
		}
		for _, q := range l.questions {
			// Reading takes time, and the wordings of one fact tell less than as many facts do.
			if q.name == "reworded" && t.random.IntN(2) == 0 {
				continue
			}
			if offer := t.survey.Offer(q.Want); len(offer.Mentions) > 0 {
				line, err := opinionLine(ranker, l, q, offer)
				if err != nil {
					return nil, err
				}
				lines = append(lines, line)
			}
		}
		return lines, nil
	})
	if err != nil {
		return err
	}
	return printLines(out, slices.Concat(lines...))
}

func opinionLine(ranker *decide.Ranker, l *lesson, q question, offer *candidates.Offer) (string, error) {
	asked := offer.Question()
	opinions, err := ranker.Score(asked)
	if err == nil {
		err = opinions.Read(asked)
	}
	if err != nil {
		return "", err
	}
	texts := make([]string, len(asked.Options))
	for i, option := range asked.Options {
		texts[i] = option.Text
	}
	line, err := json.Marshal(map[string]any{
		"ask": describeAsk(l, q, offer), "sort": asked.Class, "first": opinions.First, "second": opinions.Second,
		"grades": q.grade(offer.Mentions), "value_of": firstOfEachValue(offer.Mentions), "texts": texts,
	})
	return string(line), err
}
