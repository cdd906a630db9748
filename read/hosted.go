package read

import (
	"context"
	"fmt"
	"strings"

	"github.com/dowse/dowse/decide"
)

const (
	// sureConfidence is where a hosted model has nothing to add.
	sureConfidence = 0.9
	// hostedOptions keeps a request small; the right value is nearly always among so many.
	hostedOptions = 12
)

// consult puts the unsure fields to the hosted model, all in one request. If
// that fails, the embedded model's answers stand.
func (f *finder) consult(ctx context.Context, note string, searches []*search) error {
	var questions []decide.Question
	var asked []*search
	for _, s := range searches {
		r := s.rankings[0]
		if len(r.choices) == 0 || s.field.Example != "" || !f.wouldConsult(max(r.best(), r.none)) {
			continue
		}
		question := decide.Question{Ask: s.field.ask()}
		for _, c := range r.choices[:min(len(r.choices), hostedOptions)] {
			option := decide.Option{Text: s.offers[0].Brief(c.shown()), Features: c.mentions[0].Features}
			question.Options = append(question.Options, option)
		}
		questions, asked = append(questions, question), append(asked, s)
	}
	if len(asked) == 0 {
		return nil
	}
	for i, answer := range f.askHosted(ctx, note, questions) {
		asked[i].overrule(answer)
	}
	return ctx.Err()
}

func (f *finder) wouldConsult(sureness float64) bool {
	return f.Hosted != nil && (f.AlwaysHosted || sureness < sureConfidence)
}

// askHosted returns nil, with a warning, if the hosted model fails.
func (f *finder) askHosted(ctx context.Context, note string, questions []decide.Question) []decide.Answer {
	answers, err := f.ask(ctx, f.Hosted, decide.Request{
		Context:    strings.TrimSpace("Page: " + f.surveys[0].Heading() + "\n" + note),
		Screenshot: f.surveys[0].Page.Source.Screenshot, Questions: questions,
	})
	if err != nil {
		f.warnings = append(f.warnings, fmt.Sprintf("the hosted model failed, so the embedded one answered: %v", err))
	}
	return answers
}

// overrule puts a hosted answer in place of the first page's ranking. The other
// pages then only test the rule, since the embedded model's view of them is the one in doubt.
func (s *search) overrule(answer decide.Answer) {
	r := &s.rankings[0]
	for i := range r.choices {
		r.choices[i].probability = 0
		if i < len(answer.Probabilities) {
			r.choices[i].probability = answer.Probabilities[i]
		}
	}
	r.none, s.settled = answer.None, true
	r.sort()
}
