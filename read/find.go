package read

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A finder turns a want into a recipe for some pages of one template.
type finder struct {
	*Reader
	surveys  []*candidates.Survey
	searches []*search
	usage    decide.Usage
	warnings []string
}

// A search is the hunt for one field.
type search struct {
	field    *Field
	offers   []*candidates.Offer // by page
	rankings []ranking           // by page
	reason   Reason              // if nothing is chosen
	// settled says that the first page's ranking decides alone, by an example or a hosted model.
	settled bool
	// calibrate, if set, makes a confidence true of the model that it came from.
	calibrate func(float64) float64
}

// A ranking holds the values that a page offers for a field, likeliest first.
type ranking struct {
	choices []choice
	none    float64
}

// A choice is one value with the mentions of it, likeliest first.
type choice struct {
	probability float64
	mentions    []likely
}

type likely struct {
	*candidates.Mention
	probability float64
}

func (f *finder) recipe(ctx context.Context, want *Want) (*Recipe, error) {
	first := f.surveys[0]
	recipe := &Recipe{
		Version: Version, Fields: slices.Clone(want.Fields), Note: want.Note, Row: want.Row, Span: want.Span, Container: want.Container,
		Render: first.Page.Source.Rendered(), Locale: &Locale{Locale: first.Locale, Lang: first.Page.Lang, Stated: statedCurrency(first.Page.Source)},
	}
	if from := first.Page.Source.URL; from != nil {
		recipe.Locale.Host = from.Hostname()
	}
	var open []*Field
	for i := range recipe.Fields {
		field := &recipe.Fields[i]
		if field.Type, field.Fallbacks = field.kind(), slices.Clone(field.Fallbacks); field.Selector == "" {
			*field, open = field.described(), append(open, field)
		} else {
			field.Confidence = cmp.Or(field.Confidence, 1)
		}
	}
	var err error
	if recipe.Row != "" || recipe.Container {
		err = f.findColumns(ctx, recipe, open)
	} else {
		for _, field := range open {
			f.searches = append(f.searches, f.search(field, nil))
		}
		err = f.settle(ctx, want.Note, f.searches)
	}
	if err != nil {
		return nil, err
	}
	return recipe, recipe.compile()
}

// search gathers what each page offers for a field. Columns are found on the first page alone.
func (f *finder) search(field *Field, rows [][]*page.Element) *search {
	s := &search{field: field, settled: field.Example != ""}
	want := candidates.Want{Kind: field.kind(), Ask: field.ask(), Many: field.Many, Example: field.Example, Rows: rows}
	for _, survey := range f.surveys {
		s.offers, want.Example = append(s.offers, survey.Offer(want)), ""
		if rows != nil {
			break
		}
	}
	return s
}

// settle gives the field of each search its rule, or marks it absent.
func (f *finder) settle(ctx context.Context, note string, searches []*search) error {
	if err := f.rank(ctx, searches); err != nil {
		return err
	}
	if err := f.consult(ctx, note, searches); err != nil {
		return err
	}
	for _, s := range searches {
		if s.choose(); s.field.Absent && s.field.Example != "" {
			f.warnings = append(f.warnings, fmt.Sprintf("field %q: the page shows no %s value %q; copy the example from the page", s.field.Name, s.field.kind(), s.field.Example))
		}
	}
	return nil
}

var embeddedRanker = sync.OnceValues(func() (*decide.Ranker, error) { return decide.Embedded(candidates.FeatureNames()) })

func (f *finder) rank(ctx context.Context, searches []*search) error {
	model := f.Model
	if model == nil {
		embedded, err := embeddedRanker()
		if err != nil {
			return err
		}
		model = embedded
		for _, s := range searches {
			s.calibrate = embedded.Calibrate
		}
	}
	var request decide.Request
	for _, s := range searches {
		for _, offer := range s.offers {
			request.Questions = append(request.Questions, offer.Question())
		}
	}
	answers, err := f.ask(ctx, model, request)
	if err != nil {
		return err
	}
	for _, s := range searches {
		for i, offer := range s.offers {
			s.rankings = append(s.rankings, rankingOf(offer, s.discountTemplate(i, weighLayout(offer, answers[i]))))
		}
		answers = answers[len(s.offers):]
	}
	return nil
}

// ask puts questions to a model, counts the cost and checks the shape of the answers.
func (f *finder) ask(ctx context.Context, model decide.Model, request decide.Request) ([]decide.Answer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	response, err := model.Decide(ctx, request)
	f.usage.Add(response.Usage)
	if err != nil {
		return nil, err
	}
	if !slices.EqualFunc(request.Questions, response.Answers, func(q decide.Question, a decide.Answer) bool { return len(q.Options) == len(a.Probabilities) }) {
		return nil, fmt.Errorf("the model %T did not give a probability for each option of each question", model)
	}
	return response.Answers, nil
}

// weighLayout moves probability to the mentions that a browser drew prominently. That of "none" stays.
func weighLayout(offer *candidates.Offer, answer decide.Answer) decide.Answer {
	if !offer.Page.Source.Rendered() {
		return answer
	}
	total := math.SmallestNonzeroFloat64
	for i, m := range offer.Mentions {
		answer.Probabilities[i] *= offer.Prominence(m)
		total += answer.Probabilities[i]
	}
	for i := range answer.Probabilities {
		answer.Probabilities[i] = answer.Probabilities[i] / total * (1 - answer.None)
	}
	return answer
}

// discountTemplate makes a text less likely that every sample page has in the
// same place: it is more often part of the template than a value.
func (s *search) discountTemplate(at int, answer decide.Answer) decide.Answer {
	const leastPages, factor = 3, 0.3
	if len(s.offers) < leastPages || s.field.kind() != types.Text {
		return answer
	}
	total := answer.None
	for i, m := range s.offers[at].Mentions {
		if !slices.ContainsFunc(s.offers, func(other *candidates.Offer) bool { return !other.Repeats(s.offers[at], m) }) {
			answer.Probabilities[i] *= factor
		}
		total += answer.Probabilities[i]
	}
	for i := range answer.Probabilities {
		answer.Probabilities[i] /= total
	}
	answer.None /= total
	return answer
}

// rankingOf adds up the probabilities of the mentions of each value.
func rankingOf(offer *candidates.Offer, answer decide.Answer) ranking {
	r, places := ranking{none: answer.None}, map[uint64]int{}
	for i, m := range offer.Mentions {
		at, seen := places[m.Key]
		if !seen {
			at, places[m.Key], r.choices = len(r.choices), len(r.choices), append(r.choices, choice{})
		}
		c := &r.choices[at]
		c.probability, c.mentions = c.probability+answer.Probabilities[i], append(c.mentions, likely{m, answer.Probabilities[i]})
	}
	for _, c := range r.choices {
		slices.SortStableFunc(c.mentions, func(a, b likely) int { return cmp.Compare(b.probability, a.probability) })
	}
	if r.sort(); offer.Many || offer.Rows != nil {
		r.pool(offer)
	}
	if offer.Example != "" && len(r.choices) > 0 {
		r.choices, r.none = r.choices[:1], 0
		r.choices[0].probability = 1
	}
	return r
}

func (r ranking) sort() {
	slices.SortStableFunc(r.choices, func(a, b choice) int { return cmp.Compare(b.probability, a.probability) })
}

// pool gives the likeliest list the probability of those that are nearly the
// same. Of columns that agree it takes the one that fills most rows.
func (r ranking) pool(offer *candidates.Offer) {
	for i := 1; i < len(r.choices); i++ {
		best, other := &r.choices[0], &r.choices[i]
		if !offer.Agree(best.mentions[0].Mention, other.mentions[0].Mention) {
			continue
		}
		if offer.Rows != nil && other.probability > floor && len(other.mentions[0].Members) > len(best.mentions[0].Members) {
			best.mentions, other.mentions = other.mentions, best.mentions
		}
		best.probability, other.probability = best.probability+other.probability, 0
	}
}

func (r ranking) best() float64 {
	if len(r.choices) == 0 {
		return 0
	}
	return r.choices[0].probability
}

// reason says why no value is sure enough. It is ambiguous only where the page likely holds
// the value and there are rivals for it, or where the one likely text can be read in two ways.
func (r ranking) reason() Reason {
	const leastRival, mostNone = 0.1, 0.3
	hasRivals := len(r.choices) > 1 && r.choices[1].probability >= leastRival && r.none < mostNone
	if hasRivals || r.best() >= LeastConfidence {
		return Ambiguous
	}
	return Absent
}

// probabilityOf returns that of the value with the given key.
func (r ranking) probabilityOf(key uint64) float64 {
	for _, c := range r.choices {
		if c.mentions[0].ValueKey() == key {
			return c.probability
		}
	}
	return 0
}
