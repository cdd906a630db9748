package main

import (
	"fmt"
	"maps"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// suiteWeights keep the large suites from drowning the small ones. A suite of
// weight 0 lends its pages only to questions that are made from the page itself.
var suiteWeights = []struct {
	name   string
	weight float64
}{
	{"products", 9}, {"shops", 9}, {"stock", 7}, {"articles", 3}, {"news", 4}, {"dates", 3}, {"redesigns", 2},
	{"cooking", 3}, {"drift", 2}, {"sites", 4}, {"asks", 2}, {"wild", 2.5}, {"traps", 6},
	{"lists", 1}, {"paging", 1}, {"content", 0}, {"records", 0},
}

// The weight of a fact, which its asks share, on each kind of page.
const (
	realWeight    = 1
	writtenWeight = 2
	sheetWeight   = 0.5
)

// A lesson is one page with all that is asked of it.
type lesson struct {
	corpus.Sample
	site      string
	isSheet   bool
	questions []question
	rows      []corpus.Row
}

// A question is a want with its accepted answers; none means that the page does not hold it.
type question struct {
	suite, name string
	candidates.Want
	accepted []any
	loose    bool // the labels are whole text nodes, of which the value is a part
	shown    bool // the labels are written as the page writes them
	weight   float64
	made     bool // by the dumper, and so part of no figure
	hideData bool
}

// loadLessons returns the pages of the corpus and of the label files, less those of frozen sites.
func loadLessons(folder corpus.Folder, labels []string) ([]*lesson, error) {
	byPage := lessons{}
	for _, suite := range suiteWeights {
		cases, err := folder.Suite(suite.name)
		if err != nil {
			return nil, err
		}
		for _, c := range slices.DeleteFunc(cases, (*corpus.Case).IsFrozen) {
			for _, sample := range slices.Concat([]corpus.Sample{c.Sample}, c.Also, c.Then) {
				byPage.of(c.Site, sample).addFields(suite.name, suite.weight, c, sample)
			}
		}
	}
	byPage.balance()
	for _, file := range labels {
		cases, err := corpus.ReadCases(file)
		if err != nil {
			return nil, err
		}
		for _, c := range slices.DeleteFunc(cases, (*corpus.Case).IsFrozen) {
			if c.HTML == "" && byPage[c.Page] == nil {
				return nil, fmt.Errorf("%s labels %s, which no suite of the corpus holds", file, c.Page)
			}
			byPage.of(c.Site, c.Sample).addFacts(c)
		}
	}
	var all []*lesson
	for _, key := range slices.Sorted(maps.Keys(byPage)) {
		all = append(all, byPage[key])
	}
	return all, nil
}

// lessons are kept by their page's file, or by the markup of one that has none.
type lessons map[string]*lesson

func (all lessons) of(site string, sample corpus.Sample) *lesson {
	key := sample.Page + sample.HTML
	if all[key] == nil {
		all[key] = &lesson{Sample: sample, site: site}
	}
	return all[key]
}

// balance keeps a site with many pages in a suite from counting as many sites.
func (all lessons) balance() {
	const full = 3
	counts := map[[3]string]float64{}
	for _, l := range all {
		for _, q := range l.questions {
			counts[[3]string{l.site, q.suite, q.Ask}]++
		}
	}
	for _, l := range all {
		for i := range l.questions {
			q := &l.questions[i]
			q.weight *= min(1, full/counts[[3]string{l.site, q.suite, q.Ask}])
		}
	}
}

func (l *lesson) addFields(suite string, weight float64, c *corpus.Case, sample corpus.Sample) {
	for _, f := range c.Fields {
		asked := slices.ContainsFunc(l.questions, func(q question) bool { return q.Ask == f.Ask })
		if accepted, scored := sample.Expect[f.Name]; scored && !asked {
			name := f.Name
			if f.How != "" {
				name = f.How
			}
			l.questions = append(l.questions, question{
				suite: suite, name: name, Want: candidates.Want{Kind: f.Type, Ask: f.Ask, Many: f.Many},
				accepted: accepted, loose: c.Match == "overlap", weight: weight,
			})
		}
	}
	switch suite {
	case "lists":
		l.rows = c.Rows
	case "paging":
		next := candidates.Want{Kind: types.URL, Ask: "the link to the next page"}
		l.questions = append(l.questions, question{suite: suite, Want: next, accepted: c.Next, weight: weight})
	}
}

func (l *lesson) addFacts(c *corpus.Case) {
	for _, fact := range c.Facts {
		suite, weight := "labels", float64(realWeight)
		l.isSheet = fact.Shown
		if l.isSheet {
			suite, weight = "sheets", sheetWeight
		} else if l.HTML != "" {
			suite, weight = "written", writtenWeight
		}
		for i, ask := range fact.Asks {
			l.questions = append(l.questions, question{
				suite: suite, name: []string{"first", "reworded"}[min(i, 1)],
				Want:     candidates.Want{Kind: fact.Type, Ask: ask, Many: fact.Many},
				accepted: fact.Accepted, shown: fact.Shown, weight: weight * 2 / float64(1+len(fact.Asks)),
			})
		}
	}
}
