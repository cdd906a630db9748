package read

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/models"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A finder turns a want into a recipe for some pages of one template.
type finder struct {
	*Reader
	surveys      []*candidates.Survey
	searches     []*search
	partSearches []*partSearch
	usage        decide.Usage
	warnings     []string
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

func (f *finder) recipe(ctx context.Context, want *Want) (*Recipe, error) {
	first := f.surveys[0]
	recipe := &Recipe{
		Version: Version, Fields: slices.Clone(want.Fields), Note: want.Note,
		Row: want.Row, Span: want.Span, Container: want.Container, Render: first.Page.Source.Rendered(),
		Locale: &Locale{Locale: first.Locale, Lang: first.Page.Lang, Stated: statedCurrency(first.Page.Source)},
	}
	if from := first.Page.Source.URL; from != nil {
		recipe.Locale.Host = from.Hostname()
	}
	find := f.findOnPage
	if recipe.Row != "" || recipe.Container {
		find = f.findColumns
	}
	if err := find(ctx, recipe, openFields(recipe.Fields)); err != nil {
		return nil, err
	}
	sumUpObjects(recipe.Fields)
	return recipe, recipe.compile()
}

func (f *finder) findOnPage(ctx context.Context, recipe *Recipe, open []*Field) error {
	recipe.Page = originOf(f.surveys[0])
	for _, field := range open {
		if field.isValue() {
			f.searches = append(f.searches, f.search(field, nil))
		}
	}
	err := f.settle(ctx, recipe)
	for _, field := range open {
		switch {
		case err != nil:
		case field.Selector != "" && field.Fields != nil:
			_, err = f.findColumnsIn(ctx, recipe.Note, []table{{rows: f.rowsOf(field)}}, openFields(field.Fields))
		case field.isPart():
			err = f.findPart(ctx, recipe.Note, field, nil, isLikely)
		}
	}
	return err
}

// search gathers what each page offers for a field. Columns are found on the first page alone.
func (f *finder) search(field *Field, rows [][]*page.Element) *search {
	s := &search{field: field, settled: field.Example != ""}
	want := field.wanted()
	want.Rows = rows
	for _, survey := range f.surveys {
		s.offers, want.Example = append(s.offers, survey.Offer(want)), ""
		if rows != nil {
			break
		}
	}
	return s
}

// searchLike gathers for a field that was lost. portrait may be nil.
func (f *finder) searchLike(field *Field, portrait *candidates.Portrait) *search {
	want := field.wanted()
	want.Like = portrait
	return &search{field: field, offers: []*candidates.Offer{f.surveys[0].Offer(want)}}
}

// settle gives the field of each search its rule, or marks it absent, and every rule its evidence.
func (f *finder) settle(ctx context.Context, recipe *Recipe) error {
	if err := f.rank(ctx, f.searches); err != nil {
		return err
	}
	keepObjectsTogether(f.searches)
	if err := f.consult(ctx, recipe.Note, f.searches); err != nil {
		return err
	}
	for _, s := range f.searches {
		if m := s.choose(); m != nil && s.field.Example == "" {
			r := s.rankings[0]
			s.field.setPortrait(s.offers[0].Portray(r.choiceOf(m.ValueKey()).startingWith(m), r.mentions()))
		}
		if s.field.Absent && s.field.Example != "" {
			const notShown = "field %q: the page shows no %s value %q; copy the example from the page"
			f.warnings = append(f.warnings, fmt.Sprintf(notShown, s.field.path(), s.field.kind(), s.field.Example))
		}
	}
	for i := range recipe.Fields {
		field := &recipe.Fields[i]
		isExampled := field.Example != "" && field.Portrait == nil && !field.Absent && field.isValue()
		if field.lacksEvidence() || isExampled {
			if err := f.study(ctx, field); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *finder) rank(ctx context.Context, searches []*search) error {
	model := f.Model
	if model == nil {
		embedded, err := models.Ranker()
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
			if f.Model == nil && s.needsSecondLook(offer) {
				answers[i], err = models.WeighLists(ctx, offer, answers[i])
			}
			if err != nil {
				return err
			}
			answer := trustKeys(offer, weighLayout(offer, answers[i]))
			s.rankings = append(s.rankings, rankingOf(offer, s.discountTemplate(i, answer)))
		}
		answers = answers[len(s.offers):]
	}
	return nil
}

// needsSecondLook is true of lists and columns, but for the titles and prices of a page's main list, which the
// ranker was trained on, and for a lost list, since the healer was trained on the ranker's own answers.
func (s *search) needsSecondLook(offer *candidates.Offer) bool {
	k := survey.Known()
	isUsual := offer.Rows != nil && s.field.owner.path == "" && offer.Class() == decide.CommonAsk &&
		offer.Asked.Concepts.Meets(k.Title.Or(k.Price))
	return offer.Listed() && !isUsual && offer.Like == nil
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
	fits := func(q decide.Question, a decide.Answer) bool { return len(q.Options) == len(a.Probabilities) }
	if !slices.EqualFunc(request.Questions, response.Answers, fits) {
		return nil, fmt.Errorf("the model %T did not give a probability for each option of each question", model)
	}
	return response.Answers, nil
}

// weighLayout moves probability to the mentions that a browser drew prominently. That of "none" stays.
func weighLayout(offer *candidates.Offer, answer decide.Answer) decide.Answer {
	if source := offer.Page.Source; !source.Rendered() && !source.IsJSON() {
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
		lacks := func(other *candidates.Offer) bool { return !other.Repeats(s.offers[at], m) }
		if !slices.ContainsFunc(s.offers, lacks) {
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
