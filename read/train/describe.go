package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide/boost"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// An example is a question with the features of its mentions, free of its page.
type example struct {
	question
	site, page string
	group      boost.Group
	right      []bool // by the suite's own rule; group.Right may be stricter
	keys       []uint64
	briefs     []string
	yes        []bool    // the boolean values
	scores     []float64 // from the fold that did not see the site
}

func describeAll(corpus string, lessons []*lesson, seed uint64) ([]*example, error) {
	byLesson := make([][]*example, len(lessons))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, l := range lessons {
		group.Go(func() error {
			body, err := []byte(l.html), error(nil)
			if l.html == "" {
				if body, err = readFile(filepath.Join(corpus, l.page)); err != nil {
					return err
				}
			}
			t := teacher{lesson: l, body: body, random: rand.New(rand.NewPCG(seed, uint64(i)))}
			if err = t.teach(); err != nil {
				return fmt.Errorf("%s: %w", l.page, err)
			}
			byLesson[i] = t.examples
			return nil
		})
	}
	err := group.Wait()
	return slices.Concat(byLesson...), err
}

// A teacher turns one page into examples.
type teacher struct {
	*lesson
	body     []byte
	random   *rand.Rand
	survey   *candidates.Survey
	dataless *candidates.Survey
	examples []*example
}

func (t *teacher) parse(body []byte) (*page.Page, error) {
	from, _ := page.ParseBaseURL(t.url) // some suites name none
	source, err := page.NewSource(body, "", from)
	if err != nil {
		return nil, err
	}
	return source.Parse()
}

func (t *teacher) teach() error {
	p, err := t.parse(t.body)
	if err != nil {
		return err
	}
	if status, _ := p.Source.Status(); status != page.OK {
		if len(t.questions) > 0 && len(t.questions[0].accepted) > 0 {
			fmt.Printf("%s is labelled but has status %s\n", t.page, status)
		}
		return nil
	}
	t.survey = candidates.New(p, candidates.Options{})
	for _, q := range t.questions {
		t.vary(q, t.ask(t.survey, q))
	}
	t.askOfList()
	t.askOfMarkup()
	t.askOfData()
	t.askOfNothing()
	return nil
}

// ask makes an example of a question, and returns the right mentions.
func (t *teacher) ask(survey *candidates.Survey, q question) (right []*candidates.Mention) {
	if q.hideData {
		if t.dataless == nil {
			t.dataless = candidates.New(survey.Page, candidates.Options{HideData: true})
		}
		survey = t.dataless
	}
	offer := survey.Offer(q.Want)
	e := &example{question: q, site: t.site, page: t.page}
	e.right, e.group.Right = q.judge(offer.Mentions)
	e.group.Weight, e.Rows, e.Omit = q.weight, nil, nil
	for i, m := range offer.Mentions {
		e.group.Rows, e.keys, e.yes = append(e.group.Rows, m.Features), append(e.keys, m.Key), append(e.yes, m.Value.Bool)
		if !q.made {
			e.briefs = append(e.briefs, fmt.Sprintf("%s <%s %.30s>", offer.Brief(m), m.Element.Node.Data, m.Element.Attr("class")))
		}
		if e.group.Right[i] {
			right = append(right, m)
		}
	}
	if len(right) == 0 && len(q.accepted) > 0 {
		if q.made {
			return nil
		}
		e.group.Weight = 0
	}
	if q.contradicts(offer, right) {
		e.group.Weight = 0
	}
	t.examples = append(t.examples, e)
	return right
}

// contradicts reports whether a label gives the date of an update as that of
// publication although the page tells them apart, as public labels often do.
func (q *question) contradicts(offer *candidates.Offer, right []*candidates.Mention) bool {
	says := func(word string) func(*candidates.Mention) bool {
		return func(m *candidates.Mention) bool {
			return strings.Contains(strings.ToLower(offer.Explain(m).Label), word)
		}
	}
	return q.suite == "articles" && q.Kind == types.Date && !slices.ContainsFunc(right, says("publish")) &&
		slices.ContainsFunc(offer.Mentions[:min(len(offer.Mentions), 10)], says("publish"))
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// sample returns up to count of the items, at random.
func sample[T any](random *rand.Rand, items []T, count int) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(len(items), count)]
}
