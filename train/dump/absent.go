package main

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// absentFields are asks that most pages do not answer. The word that decides it is in brackets.
var absentFields = map[types.Kind][]string{
	types.Money: {
		"the [salary]", "the [shipping] cost", "the [delivery] fee", "the [deposit]",
		"the price of the [Platinum] plan", "the [setup] fee", "the price per [kilogram]", "the [unit] price",
		"the [monthly] fee", "the [monthly] price", "the [yearly] price", "the [rent]", "the [tuition]", "the [tax]",
		"the [student] price", "the [subscription] price", "the [used] price", "the [cancellation] fee",
		"what the [Deluxe] edition costs", "the [instalment]", "the price of the [Business] plan", "the [revenue]",
		"the [budget]", "how much [Nordvik] costs", "the [customs] charge",
	},
	types.Text: {
		"the [engine]", "the [director]", "the [warranty]", "the [cuisine]", "the [material]", "the [licence]",
		"the [ISBN]", "the [fax] number", "the [transmission]", "who [translated] it", "who [designed] it",
		"the [processor]", "the [battery] life", "the [sponsor]", "the [venue]", "the [voltage]", "the [mascot]",
		"the [allergens]", "the [architect]", "the [dress] code",
	},
	types.Number: {
		"the [weight]", "the [voltage]", "the number of [bedrooms]", "the [depth]", "how many [downloads] it has",
		"the [population]", "the [calories]", "the [altitude]", "how many [followers] it has",
		"the number of [floors]", "the [mileage]", "the [wattage]", "how many [forks] it has",
	},
	types.Date: {
		"the [deadline]", "the date of [birth]", "when it was [founded]", "the [expiry] date", "the [delivery] date",
		"the date of the [hearing]",
	},
	types.Duration: {
		"the [charging] time", "the [delivery] time", "the [boiling] time", "the [resting] time",
		"how long the [flight] takes", "the [warranty] period",
	},
	types.URL: {
		"the link to the [changelog]", "the link to the [datasheet]", "the [repository]", "the link to the [trailer]",
	},
	types.Boolean: {
		"whether [pets] are allowed", "whether it is [dishwasher] safe", "whether [breakfast] is included",
	},
}

// askOfNothing asks for what the page does not speak of, above all in the types
// for which it has a tempting answer: its price is no salary.
func (t *teacher) askOfNothing() {
	var kinds []types.Kind
	for _, q := range t.questions {
		if q.Ask == "the current price" {
			kinds = append(kinds, types.Money, types.Money, types.Money)
		} else if len(q.accepted) > 0 && (t.HTML != "" || t.random.IntN(3) == 0) {
			kinds = append(kinds, q.Kind)
		}
	}
	for _, kind := range sample(t.random, kinds, 4) {
		before, rest, _ := strings.Cut(pick(t.random, absentFields[kind]...), "[")
		key, after, _ := strings.Cut(rest, "]")
		if !t.speaksOf(key, kind) {
			q := made(kind, before+key+after)
			q.weight *= 1.5
			t.ask(t.survey, q)
		}
	}
}

// speaksOf reports whether a word or a synonym stands near a value of the kind,
// or anywhere at all if that is text.
func (t *teacher) speaksOf(key string, kind types.Kind) bool {
	const near = 100
	ask, p := lang.NewAsk(key), t.survey.Page
	holds := func(text string) bool { return ask.Match(text) > 0.5 }
	if holds(p.Title) || kind == types.Text && holds(p.All) {
		return true
	}
	offer := t.survey.Offer(candidates.Want{Kind: kind, Ask: key})
	return slices.ContainsFunc(offer.Mentions, func(m *candidates.Mention) bool {
		e := m.Element
		around := p.All[max(e.Start-near, 0):min(min(e.End, e.Start+4*near)+near/4, len(p.All))]
		return holds(offer.Explain(m).Label+" "+e.Attr("class")+" "+e.Attr("href")) || holds(around)
	})
}
