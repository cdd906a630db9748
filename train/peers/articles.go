package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// readArticles finds the headline, the author and the date, with no selector and no example.
func (t *track) readArticles() error {
	metadata, htmldate := inPython("trafilatura metadata"), inPython("htmldate")
	if err := t.raceFields("Headline, author and date", "news", metadata, htmldate); err != nil {
		return err
	}
	return t.raceFields("The date alone", "dates", metadata, htmldate)
}

func (t *track) raceFields(title, suite string, peers ...peer) error {
	jobs, err := t.jobs(suite, t.isJudged)
	if err != nil {
		return err
	}
	results, times, err := inProcess(jobs, 1, func(j *job) (map[string]any, error) {
		found, err := j.find(read.Options{})
		if err != nil {
			return nil, err
		}
		return found.Typed, nil
	})
	if err != nil {
		return err
	}
	title, ours := fmt.Sprintf("%s, on %d pages", title, len(jobs)), sum(times)
	given := func(job int, f corpus.Field) (any, bool) { return results[job][f.Name], true }
	t.row(title, "dowse", describeF1(jobs, given), beside(ours, ours, len(jobs)))
	for _, p := range peers {
		reply, err := p.run(jobs, 1)
		if err != nil {
			return err
		}
		given = func(job int, f corpus.Field) (any, bool) {
			texts, isOffered := reply.Answers[job][0][f.Name]
			return typedValue(f, texts, types.Locale{}), isOffered
		}
		t.row(title, p.name, describeF1(jobs, given), beside(reply.took(), ours, len(jobs)))
	}
	return nil
}

// describeF1 gives the F1 of each field that a tool offers.
func describeF1(jobs []*job, given func(job int, f corpus.Field) (typed any, isOffered bool)) string {
	var names []string
	scores := map[string]*score{}
	for i, j := range jobs {
		for _, f := range j.of.Fields {
			typed, isOffered := given(i, f)
			if isOffered && scores[f.Name] == nil {
				names, scores[f.Name] = append(names, f.Name), &score{}
			}
			if accepted, scored := j.of.Expect[f.Name]; scored && isOffered {
				scores[f.Name].count(j.of, typed, accepted)
			}
		}
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %.3f", name, scores[name].hits/max(scores[name].total, 1))
	}
	return "F1 of " + strings.Join(names, ", ")
}

// readContent takes each tool's plain text, so that the addresses of links do not count as words.
func (t *track) readContent() error {
	jobs, err := t.jobs("content", t.isJudged)
	if err != nil {
		return err
	}
	answers, times, err := inProcess(jobs, 1, mainText)
	if err != nil {
		return err
	}
	addRow := func(tool string, answers [][]answer, took time.Duration) {
		total := 0.0
		for i, j := range jobs {
			total += j.of.TextF1(strings.Join(answers[i][0]["text"], "\n"))
		}
		title, f1 := fmt.Sprintf("The main content, on %d pages", len(jobs)), total/float64(len(jobs))
		t.row(title, tool, fmt.Sprintf("F1 %.3f", f1), beside(took, sum(times), len(jobs)))
	}
	addRow("dowse", answers, sum(times))
	for _, p := range []peer{
		inPython("trafilatura"), goTrafilatura("go-trafilatura"), goTrafilatura("go-trafilatura, fast", "-fast"),
	} {
		reply, err := p.run(jobs, 1)
		if err != nil {
			return err
		}
		addRow(p.name, reply.Answers, reply.took())
	}
	return nil
}

func mainText(j *job) ([]answer, error) {
	source, err := j.source()
	if err != nil {
		return nil, err
	}
	text, err := corpus.MainText(source)
	return []answer{{"text": {text}}}, err
}
