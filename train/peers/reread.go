package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// Each page is read so many times, which gives every tool a few seconds in all.
const (
	streamRounds = 100
	treeRounds   = 5
)

// rereadSelectors reads three written selectors on each page.
func (t *track) rereadSelectors() error {
	return t.raceRereads("Reread three selectors", "speed", func(j *job) (*read.Recipe, error) {
		recipe := &read.Recipe{}
		for i, selector := range j.of.Selectors {
			rule := read.Rule{Selector: selector}
			recipe.Fields = append(recipe.Fields, read.Field{Name: fmt.Sprint("f", i), Type: types.Text, Rule: rule})
		}
		return recipe, nil
	})
}

// rereadRecipes reads what dowse has found on each page. The peers only select, while dowse also types and checks.
func (t *track) rereadRecipes() error {
	return t.raceRereads("Reread found fields with all checks", "products", func(j *job) (*read.Recipe, error) {
		found, err := j.find(read.Options{})
		if err != nil || len(found.Typed) == 0 {
			return nil, err
		}
		return found.Recipe, nil
	})
}

func (j *job) find(options read.Options) (*read.Result, error) {
	source, err := j.source()
	if err != nil {
		return nil, err
	}
	return new(read.Reader).Read(context.Background(), j.of.Want(), options, source)
}

// raceRereads leaves out the pages for which there is no recipe.
func (t *track) raceRereads(title, suite string, recipeFor func(*job) (*read.Recipe, error)) error {
	all, err := t.jobs(suite, isTimed)
	if err != nil {
		return err
	}
	var jobs []*job
	var ours time.Duration
	given := 0
	for _, j := range all {
		recipe, err := recipeFor(j)
		if err != nil {
			return err
		} else if recipe == nil {
			continue
		}
		values, took, err := t.extract(j, recipe)
		if err != nil {
			return err
		}
		jobs, given, ours = append(jobs, j), given+values, ours+took
		for _, f := range recipe.Fields {
			j.teach(&f, f.Selector)
		}
	}
	title = fmt.Sprintf("%s, on %d pages", title, len(jobs))
	t.row(title, "dowse", fmt.Sprint(given, " values"), beside(ours, ours, len(jobs)))
	return t.rereadWithPeers(title, jobs, ours)
}

// teach tells the peers the selector of a field, if it has one.
func (j *job) teach(f *read.Field, selector string) {
	if compiled, err := page.Compile(selector); err == nil {
		j.Fields = append(j.Fields, field{f.Name, compiled.CSS, compiled.Attr, f.Many})
	}
}

// extract times the command on one page. A run with no further rounds shows what its start costs.
func (t *track) extract(j *job, recipe *read.Recipe) (values int, took time.Duration, err error) {
	saved, err := json.Marshal(recipe)
	if err != nil {
		return 0, 0, err
	}
	file, err := t.write("*.json", saved)
	if err != nil {
		return 0, 0, err
	}
	arguments := []string{"extract", "--no-heal", "--recipe", file, j.Files[0]}
	if j.URL != "" {
		arguments = append(arguments, "--base-url", j.URL)
	}
	once, err := t.dowse(1, arguments...)
	if err != nil {
		return 0, 0, err
	}
	often, err := t.dowse(1, append(arguments, slices.Repeat(j.Files, streamRounds)...)...)
	if err != nil {
		return 0, 0, err
	} else if !bytes.Equal(often.printed, bytes.Repeat(once.printed, 1+streamRounds)) {
		return 0, 0, fmt.Errorf("case %s: dowse did not give the same result each time", j.of.ID)
	}
	var result struct{ Values map[string]any }
	err = json.Unmarshal(once.printed, &result)
	return len(result.Values), (often.processor - once.processor) / streamRounds, err
}

func (t *track) rereadWithPeers(title string, jobs []*job, ours time.Duration) error {
	addRow := func(tool string, answers [][]answer, took time.Duration) {
		t.row(title, tool, fmt.Sprint(countValues(answers), " values"), beside(took, ours, len(jobs)))
	}
	for _, entry := range []struct {
		peer
		rounds int
	}{{lolHTML, streamRounds}, {inPython("frostwork"), streamRounds}, {inPython("parsel"), treeRounds}} {
		reply, err := entry.run(jobs, entry.rounds)
		if err != nil {
			return err
		}
		addRow(entry.name, reply.Answers, reply.took())
	}
	answers, times, err := inProcess(jobs, treeRounds, selectWithGoquery)
	if err == nil {
		addRow("goquery", answers, sum(times))
	}
	return err
}

func countValues(answers [][]answer) (count int) {
	for _, ofJob := range answers {
		for _, texts := range ofJob[0] {
			if strings.TrimSpace(strings.Join(texts, "")) != "" {
				count++
			}
		}
	}
	return count
}

func selectWithGoquery(j *job) ([]answer, error) {
	body, err := os.ReadFile(j.Files[0])
	if err != nil {
		return nil, err
	}
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	texts := answer{}
	for _, f := range j.Fields {
		texts[f.Name] = document.Find(f.CSS).Map(func(_ int, match *goquery.Selection) string {
			if f.Attr != "" {
				return match.AttrOr(f.Attr, "")
			}
			return match.Text()
		})
	}
	return []answer{texts}, nil
}
