package items

import (
	"context"
	"slices"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/models"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// An inquiry is the search for one column.
type inquiry struct {
	kind   types.Kind
	ask    string
	offers [][]offer // by row
	// shown is how many rows the ranker sees at once, and questions how many more times it may be asked.
	shown, questions int
	// least is the probability that a doubtful offer needs.
	least float64
	// doubts take a share of a slot's probability, on evidence that the sample is too small to show.
	doubts  map[slot]float64
	chosen  []offer // by row
	winners []slot
}

// inquire gathers the offers of every row for an inquiry.
func (t *listing) inquire(q inquiry, offersOf func(row int) []offer) *inquiry {
	q.offers, q.chosen = make([][]offer, len(t.rows)), make([]offer, len(t.rows))
	for i := range t.rows {
		q.offers[i] = offersOf(i)
	}
	return &q
}

// settle gives each of some rows its offer. The ranker picks a slot on a sample
// of them, and is asked again about those that lack it.
func (t *listing) settle(q *inquiry, open []int) error {
	open = slices.DeleteFunc(open, func(i int) bool { return len(q.offers[i]) == 0 })
	for len(open) > 0 && q.questions > 0 {
		winner, err := t.pick(q, lists.Spread(open, q.shown))
		if err != nil || winner == nil {
			return err
		}
		q.winners = append(q.winners, *winner)
		open = q.give(*winner, open)
	}
	for _, winner := range q.winners {
		open = q.give(winner, open)
	}
	return nil
}

// give hands a slot to the open rows that have it, and returns the others.
func (q *inquiry) give(winner slot, open []int) []int {
	return slices.DeleteFunc(open, func(i int) bool {
		at := slices.IndexFunc(q.offers[i], func(o offer) bool { return o.slot == winner })
		if at >= 0 {
			q.chosen[i] = q.offers[i][at]
		}
		return at >= 0
	})
}

// pick returns the likeliest slot of the sample's rows, or nil if that is doubtful and unlikely.
func (t *listing) pick(q *inquiry, sample []int) (*slot, error) {
	best := q.offers[sample[0]][0]
	hasDoubt := slices.ContainsFunc(sample, func(i int) bool { return inDoubt(q.offers[i]) })
	if !hasDoubt && len(q.winners) < mostWinners {
		return &best.slot, nil
	}
	q.questions--
	chances, err := t.rank(q, sample)
	for _, i := range sample {
		for _, o := range q.offers[i] {
			if chances[o.slot] > chances[best.slot] {
				best = o
			}
		}
	}
	if err != nil || best.doubtful && chances[best.slot] < q.least {
		return nil, err
	}
	return &best.slot, nil
}

// mostWinners keeps the work linear where every row is built differently.
const mostWinners = 50

// inDoubt reports whether a row offers rival values, or one that its label puts in doubt.
func inDoubt(offers []offer) bool {
	return slices.ContainsFunc(offers, func(o offer) bool { return o.value != offers[0].value || o.doubtful })
}

// rank asks the ranker for the column, as package read does, and returns the
// probability that each slot gives its values.
func (t *listing) rank(q *inquiry, sample []int) (map[slot]float64, error) {
	ranker, err := models.Ranker()
	if err != nil {
		return nil, err
	}
	rows := make([]row, len(sample))
	for at, i := range sample {
		rows[at] = t.rows[i]
	}
	x, err := excerptOf(t.page, t.list.Header(), rows)
	if err != nil {
		return nil, err
	}
	survey := candidates.New(x.page, candidates.Options{})
	survey.Locale = t.locale
	want := candidates.Want{Kind: q.kind, Ask: q.ask, Rows: x.rows}
	if q.kind != types.Money {
		want.Omit = q.omitter(x, sample)
	}
	columns := survey.Offer(want)
	if len(columns.Mentions) == 0 {
		return nil, nil
	}
	question := columns.Question()
	for i := range question.Options {
		question.Options[i].Passage = nil // the encoder would take many times as long as all the rest
	}
	response, err := ranker.Decide(context.Background(), decide.Request{Questions: []decide.Question{question}})
	if err != nil {
		return nil, err
	}
	chances := map[slot]float64{}
	for at, column := range columns.Mentions {
		share := response.Answers[0].Probabilities[at] / float64(len(column.Members))
		for _, m := range column.Members {
			for _, o := range q.offers[sample[columns.RowOf(m)]] {
				chances[o.slot] += share * o.likeness(m, x.originals[m.Element.Node]) * (1 - q.doubts[o.slot])
			}
		}
	}
	return chances, nil
}

// omitter spares the ranker the mentions that no offer stands for, which are most of a row's texts.
func (q *inquiry) omitter(x *excerpt, sample []int) func(*candidates.Mention) bool {
	offered := map[*page.Element]offer{}
	for _, i := range sample {
		for _, o := range q.offers[i] {
			offered[o.element] = o
		}
	}
	return func(m *candidates.Mention) bool {
		o, ok := offered[x.originals[m.Element.Node]]
		return !ok || q.kind == types.Text && len(m.Text) != len(o.element.Text)
	}
}

// likeness is 1 if the offer is the mention m of the element e. It is a little
// less where only the value is the same, which settles ties, and otherwise 0.
func (o offer) likeness(m *candidates.Mention, e *page.Element) float64 {
	switch {
	case o.value != m.Value.String() && o.value != m.Text:
		return 0
	case o.element != e:
		return 0.99
	}
	return 1
}
