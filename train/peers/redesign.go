package main

import (
	"fmt"
	"slices"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/train/internal/upset"
	"github.com/dowse/dowse/types"
)

var adaptivePeers = []peer{inPython("Scrapling"), inPython("autoscraper")}

// The stages of a redesign, each of which has rows of its own.
const (
	unchanged = "Before any change"
	renamed   = "Every class and id renamed"
	erased    = "The price deleted too"
	drifted   = "A later page of a cooking site"
	rebuilt   = "A publisher's new design"
	allStages = "All changes together"
)

var stages = []string{unchanged, renamed, erased, drifted, rebuilt, allStages}

// A question is one field on one page of a job.
type question struct {
	job, file int
	stage     string
	field     corpus.Field
	accepted  []any
	locale    types.Locale
	ours      any // what dowse gave
}

// A redesign holds the jobs of all suites, and what is asked of them.
type redesign struct {
	*track
	taught    []*job
	questions []question
}

// A state is a page at some stage, with its labels.
type state struct {
	stage  string
	source *page.Source
	expect corpus.Labels
}

// surviveRedesigns gives all tools the same start: the fields that dowse finds rightly, and that one of its
// selectors reads with no other means. The peers are shown the element by that selector.
func (t *track) surviveRedesigns() error {
	r := &redesign{track: t}
	for _, suite := range []struct{ name, stage string }{{"upsets", ""}, {"drift", drifted}, {"redesigns", rebuilt}} {
		jobs, err := t.jobs(suite.name, t.isJudged)
		if err != nil {
			return err
		}
		for _, j := range jobs {
			if err := r.add(j, suite.stage); err != nil {
				return fmt.Errorf("case %s of %s: %w", j.of.ID, suite.name, err)
			}
		}
	}
	return r.compare(adaptivePeers)
}

func (r *redesign) add(j *job, stage string) error {
	found, err := j.find(read.Options{})
	if err != nil || found.Recipe == nil {
		return err
	}
	first, err := j.parse()
	if err != nil {
		return err
	}
	for i, f := range found.Recipe.Fields {
		if isRight(j.of, found.Typed[f.Name], j.of.Expect[f.Name]) {
			j.teach(&f, plainSelector(j.of, j.of.Fields[i], &f, first))
		}
	}
	if len(j.Fields) == 0 {
		return nil
	}
	states, err := r.statesOf(j, first, found, stage)
	for file := 0; file < len(states) && err == nil; file++ {
		err = r.ask(j, found, file, states[file])
	}
	r.taught = append(r.taught, j)
	return err
}

// plainSelector returns the first of a field's selectors whose matches hold the right value as they are, or "".
func plainSelector(c *corpus.Case, asked corpus.Field, found *read.Field, p *page.Page) string {
	for _, rule := range append([]read.Rule{found.Rule}, found.Fallbacks...) {
		selector, err := page.Compile(rule.Selector)
		if err != nil || rule.Path != "" {
			continue
		}
		var texts []string
		for _, match := range selector.All(p.Root) {
			texts = append(texts, selector.Value(match))
		}
		if isRight(c, typedValue(asked, texts, localeOf(p, selector.Attr)), c.Expect[asked.Name]) {
			return rule.Selector
		}
	}
	return ""
}

// statesOf returns the first page and its later ones. A case that has none is upset.
func (r *redesign) statesOf(j *job, first *page.Page, found *read.Result, stage string) ([]state, error) {
	states := []state{{unchanged, first.Source, j.of.Expect}}
	for _, later := range j.of.Then {
		source, err := r.folder.Source(&later)
		if err != nil {
			return nil, err
		}
		states = append(states, state{stage, source, later.Expect})
	}
	price, isSingle := found.Typed[j.Fields[0].Name].(types.Value)
	if len(j.of.Then) > 0 || !isSingle {
		return states, nil
	}
	changed, err := upset.RenamedAndErased(first, price.Amount)
	if err != nil {
		return nil, err
	}
	return append(states, state{renamed, changed[0], j.of.Expect}, state{erased, changed[1], j.of.Expect}), nil
}

func (r *redesign) ask(j *job, found *read.Result, file int, s state) error {
	if file > 0 {
		if err := r.addPage(j, s.source); err != nil {
			return err
		}
	}
	result, err := corpus.Reread(found, read.Options{}, s.source)
	if err != nil {
		return err
	}
	p, err := s.source.Parse()
	if err != nil {
		return err
	}
	for _, f := range j.of.Fields {
		accepted, scored := s.expect[f.Name]
		at := slices.IndexFunc(j.Fields, func(taught field) bool { return taught.Name == f.Name })
		if !scored || at < 0 {
			continue
		}
		r.questions = append(r.questions, question{
			job: len(r.taught), file: file, stage: s.stage, field: f, accepted: accepted,
			locale: localeOf(p, j.Fields[at].Attr), ours: result.Typed[f.Name],
		})
	}
	return nil
}

func (r *redesign) compare(peers []peer) error {
	names, scores := []string{"dowse"}, []map[string]*score{r.score(func(q question) any { return q.ours })}
	for _, p := range peers {
		reply, err := p.run(r.taught, 0)
		if err != nil {
			return err
		}
		names, scores = append(names, p.name), append(scores, r.score(func(q question) any {
			return typedValue(q.field, reply.Answers[q.job][q.file][q.field.Name], q.locale)
		}))
	}
	asked := map[string]int{}
	for _, q := range r.questions {
		for _, stage := range q.stages() {
			asked[stage]++
		}
	}
	for _, stage := range stages {
		for i, name := range names {
			r.row(fmt.Sprintf("%s, %d values", stage, asked[stage]), name, scores[i][stage].String(), "")
		}
	}
	return nil
}

// stages returns those that a question counts for.
func (q question) stages() []string {
	if q.stage == unchanged {
		return []string{unchanged}
	}
	return []string{q.stage, allStages}
}

func (r *redesign) score(given func(question) any) map[string]*score {
	scores := map[string]*score{}
	for _, stage := range stages {
		scores[stage] = &score{}
	}
	for _, q := range r.questions {
		c, typed := r.taught[q.job].of, given(q)
		// An amount that is written in pieces can outlive its deletion. Reading it is neither right nor wrong.
		if q.stage == erased && isRight(c, typed, q.accepted) {
			continue
		}
		for _, stage := range q.stages() {
			scores[stage].count(c, typed, q.accepted)
		}
	}
	return scores
}
