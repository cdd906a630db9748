package main

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// A teacher turns one page into examples.
type teacher struct {
	*lesson
	body     []byte
	random   *rand.Rand
	survey   *candidates.Survey
	dataless *candidates.Survey
	examples examples
}

// newTeacher opens a lesson's page. One that is blocked or gone gets no survey.
func newTeacher(folder corpus.Folder, l *lesson, seed uint64) (*teacher, error) {
	body, err := folder.Body(&l.Sample)
	if err != nil {
		return nil, err
	}
	t := &teacher{lesson: l, body: body, random: rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE(body))))}
	p, err := t.parse(body)
	if err != nil {
		return nil, err
	}
	if status, _ := p.Source.Status(); status == page.OK {
		t.survey = candidates.New(p, candidates.Options{})
	}
	return t, nil
}

func teach(folder corpus.Folder, l *lesson, seed uint64) (*examples, error) {
	t, err := newTeacher(folder, l, seed)
	if err != nil || t.survey == nil {
		return &examples{}, err
	}
	for _, q := range t.questions {
		if right := t.ask(t.survey, q); !t.isSheet && q.name != "reworded" {
			t.vary(q, right)
		}
	}
	if !t.isSheet {
		t.askOfList()
		t.askOfMarkup()
		t.askOfData()
		t.askOfNothing()
	}
	return &t.examples, nil
}

func (t *teacher) parse(body []byte) (*page.Page, error) {
	source, err := t.SourceOf(body)
	if err != nil {
		return nil, err
	}
	return source.Parse()
}

// ask makes an example of a question, and returns the right mentions.
func (t *teacher) ask(survey *candidates.Survey, q question) (right []*candidates.Mention) {
	if q.hideData {
		if t.dataless == nil {
			t.dataless = candidates.New(survey.Page, candidates.Options{HideData: true})
		}
		survey = t.dataless
	}
	if q.shown {
		q.accepted = q.typed(q.accepted, survey.Locale)
	}
	offer := survey.Offer(q.Want)
	grades := q.grade(offer.Mentions)
	for i, m := range offer.Mentions {
		if grades[i] == exact {
			right = append(right, m)
		}
	}
	if len(right) == 0 && len(q.accepted) > 0 && q.made {
		return nil
	}
	if q.contradicts(offer, right) {
		q.weight = 0
	}
	t.examples.add(t.lesson, q, offer, grades)
	return right
}

// typed turns values as the page shows them into labels.
func (q *question) typed(shown []any, locale types.Locale) []any {
	labels := slices.Clone(shown)
	for i, value := range shown {
		switch value := value.(type) {
		case []any:
			labels[i] = q.typed(value, locale)
		case string:
			if parsed, err := types.Parse(q.Kind, value, locale); err == nil {
				labels[i] = labelFor(parsed)
			}
		}
	}
	return labels
}

// A grade says how right a mention is.
type grade int32

const (
	wrong grade = iota
	// passable is right by a loose label, but another mention is a cleaner cut and the one to learn.
	passable
	exact
)

func (q *question) grade(mentions []*candidates.Mention) []grade {
	grades := make([]grade, len(mentions))
	for i, m := range mentions {
		for _, label := range q.accepted {
			grades[i] = max(grades[i], q.gradeOne(m, label))
		}
	}
	if !slices.Contains(grades, exact) {
		for i := range grades {
			grades[i] *= exact
		}
	}
	return grades
}

func (q *question) gradeOne(m *candidates.Mention, label any) grade {
	text, _ := label.(string)
	switch {
	case m.Members != nil:
		values := make([]types.Value, len(m.Members))
		for i, member := range m.Members {
			values[i] = member.Value
		}
		if corpus.SameList(values, label) {
			return exact
		}
	case q.loose && corpus.Overlaps(m.Text, text, corpus.Slack):
		if q.Kind != types.Text || corpus.Same(m.Value, text) && !strings.Contains(m.Text, ": ") {
			return exact
		}
		return passable
	case !q.loose && !m.Ambiguous && corpus.Same(m.Value, label):
		return exact
	}
	return wrong
}

// contradicts reports whether a label gives the date of an update as that of
// publication although the page tells them apart, as public labels often do.
func (q *question) contradicts(offer *candidates.Offer, right []*candidates.Mention) bool {
	saysPublished := func(m *candidates.Mention) bool {
		return strings.Contains(strings.ToLower(offer.Explain(m).Label), "publish")
	}
	return q.suite == "articles" && q.Kind == types.Date && !slices.ContainsFunc(right, saysPublished) &&
		slices.ContainsFunc(offer.Mentions[:min(len(offer.Mentions), 10)], saysPublished)
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// sample returns up to count of the items, at random.
func sample[T any](random *rand.Rand, items []T, count int) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(len(items), count)]
}
