package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/types"
)

// suiteWeights keep the large suites from drowning the small ones. A suite of
// weight 0 lends its pages only to questions that are made from the page itself.
var suiteWeights = []struct {
	name   string
	weight float64
}{
	{"products", 2.5}, {"shops", 2.5}, {"articles", 0.6}, {"cooking", 0.6}, {"drift", 0.4}, {"sites", 1.3}, {"asks", 1}, {"traps", 1.5},
	{"lists", 0.5}, {"paging", 0.4}, {"content", 0}, {"records", 0},
}

const writtenWeight = 0.8

// A labelled is one line of a suite.
type labelled struct {
	Site, URL, Page, HTML, Match string
	Fields                       []struct {
		Name, Ask string
		Type      types.Kind
		Many      bool
	}
	Expect      map[string][]any
	WhenMissing map[string]any `json:"when_missing"`
	Also, Then  []labelled
	Rows        []listRow
	Next        []any
}

type listRow struct {
	Title, Link string
	Price       any
}

// A lesson is one page with all that is asked of it.
type lesson struct {
	site, url, page string
	html            string // of a written page, which has no file
	questions       []question
	rows            []listRow
}

// A question is a want with its accepted answers; none means that the page does not hold it.
type question struct {
	suite, name string
	candidates.Want
	accepted []any
	loose    bool // the labels are whole text nodes, of which the value is a part
	fallback any  // what no answer counts as
	weight   float64
	made     bool // not part of any figure
	hideData bool
}

func readFile(name string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err != nil || !strings.HasSuffix(name, ".gz") {
		return data, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return io.ReadAll(unzipped)
}

type syllabus struct {
	lessons []*lesson
	byPage  map[string]*lesson
}

func loadLessons(corpus, labels string) ([]*lesson, error) {
	s := syllabus{byPage: map[string]*lesson{}}
	for _, suite := range suiteWeights {
		if err := s.load(filepath.Join(corpus, suite.name+".jsonl.gz"), suite.name, suite.weight); err != nil && !os.IsNotExist(err) {
			return nil, err
		}
	}
	if len(s.lessons) == 0 {
		return nil, fmt.Errorf("%s holds no suite; see docs/accuracy.md for the layout of a corpus", corpus)
	}
	files, err := filepath.Glob(filepath.Join(labels, "*.jsonl"))
	for i := 0; i < len(files) && err == nil; i++ {
		err = s.load(files[i], "labels", 1)
	}
	s.balance()
	return s.lessons, err
}

// balance keeps a site with many pages in a suite from counting as many sites.
func (s *syllabus) balance() {
	const full = 3
	counts := map[[3]string]float64{}
	for _, l := range s.lessons {
		for _, q := range l.questions {
			counts[[3]string{l.site, q.suite, q.Ask}]++
		}
	}
	for _, l := range s.lessons {
		for i := range l.questions {
			q := &l.questions[i]
			q.weight *= min(1, full/counts[[3]string{l.site, q.suite, q.Ask}])
		}
	}
}

func (s *syllabus) load(file, suite string, weight float64) error {
	data, err := readFile(file)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	for decoder.UseNumber(); decoder.More(); {
		var c labelled
		if err := decoder.Decode(&c); err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		if c.HTML != "" {
			c.Page = c.Site
			s.add("written", writtenWeight, &c, &c)
			continue
		}
		if suite == "labels" && s.byPage[c.Page] == nil {
			continue // they are for another corpus
		}
		for _, p := range append(append([]labelled{c}, c.Also...), c.Then...) {
			s.add(suite, weight, &c, &p)
		}
	}
	return nil
}

func (s *syllabus) add(suite string, weight float64, c, p *labelled) {
	l := s.byPage[p.Page]
	if l == nil {
		l = &lesson{site: c.Site, url: p.URL, page: p.Page, html: p.HTML}
		s.byPage[p.Page], s.lessons = l, append(s.lessons, l)
	}
	for _, f := range c.Fields {
		if accepted, scored := p.Expect[f.Name]; scored {
			l.questions = append(l.questions, question{
				suite: suite, name: f.Name, Want: candidates.Want{Kind: f.Type, Ask: f.Ask, Many: f.Many},
				accepted: accepted, loose: c.Match == "overlap", fallback: c.WhenMissing[f.Name], weight: weight,
			})
		}
	}
	switch suite {
	case "lists":
		l.rows = c.Rows
	case "paging":
		l.questions = append(l.questions, question{suite: suite, Want: candidates.Want{Kind: types.URL, Ask: "the link to the next page"}, accepted: c.Next, weight: weight})
	}
}
