package evidence

import (
	"math"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// roughScore is a cheap guess, which only decides what the model gets to see.
func (q *Inquiry) roughScore(m *Mention) float32 {
	k := survey.Known()
	ask := q.Asked
	score := 3*m.labelFit + 1.2*m.nameCover + 1.2*ask.Cover(m.Name, ask.Head) +
		0.7*ask.Cover(m.Outer, ask.All) + 0.7*q.Fit(m.Above) + q.ShapeFit(m)
	if q.Kind != types.Text {
		score += 2*q.Fit(m.After) + q.Fit(m.Below)
	}
	score += 4*above(q.BestMeaning(m), 0.15) + 1.5*ask.Nearness(m.Label.Or(m.After).Or(m.Column).Or(m.Row), ask.All)
	if m.Column.Hits > 0 || m.Row.Hits > 0 {
		score += 2 * q.Asked.Cover(m.Column.Or(m.Row), q.Asked.All)
	}
	if m.Placed() {
		var best float32
		for _, a := range q.Anchors {
			best = max(best, a.Score*measure.Nearness(m.Start-a.Start-60, 250))
		}
		score += 2 * best
		if subject := q.Subject.Element; subject != nil {
			score += 1.5 * measure.Nearness(m.Start-subject.Start-100, 500)
		}
		if q.About[m.Element.Index].Region.Meets(k.Navigation.Or(k.Related)) {
			score -= 0.4
		}
	}
	switch {
	case m.Source == LinkedData || m.Source == Microdata || m.Source == Meta:
		score += 1.5
	case m.Source == State:
		score -= 0.04*float32(m.Leaf.In.Depth) + 0.1*float32(math.Log1p(float64(m.Leaf.In.Index)))
	case m.Element.Hidden || m.Fragment:
		score -= 0.3
	}
	return score
}

// above returns how far a cosine is over what chance gives.
func above(cosine, chance float32) float32 { return min(max(cosine-chance, 0), 1-chance) }

// BestMeaning is that of the text that most plainly says what a mention is.
func (q *Inquiry) BestMeaning(m *Mention) float32 {
	header := max(m.Column.Meaning(), m.Row.Meaning())
	best := max(m.Label.Meaning(), 0.9*header, 0.8*m.Name.Meaning(), 0.6*m.Below.Meaning())
	if q.Kind == types.Text {
		return max(best, 0.6*m.After.Meaning())
	}
	return max(best, m.After.Meaning())
}

// ShapeFit is how much a value looks like an answer to the ask, from 0 to about 2.
func (q *Inquiry) ShapeFit(m *Mention) float32 {
	switch q.Kind {
	case types.Text:
		// A long text holds more words that look like an answer.
		return q.textFit(m) + 3*above(m.Own.Instance(), 0.1)*measure.Nearness(int(m.Own.Words), 12)
	case types.Number:
		return q.numberFit(m)
	case types.URL:
		isLink := m.Element.Node.Data == "a" || m.Attr == "href"
		return measure.Flag(q.Asked.Concepts.Meets(survey.Known().Image) != isLink)
	}
	return measure.Flag(m.Marked)
}

// numberFit knows that counts are whole, ratings small and years recent.
func (q *Inquiry) numberFit(m *Mention) float32 {
	k, size := survey.Known(), Magnitude(m.Value)
	switch asked := q.Asked.Concepts; {
	case asked.Meets(k.Count):
		return 0.5 * measure.Flag(m.Value.Amount.IsInteger() && size >= 0)
	case asked.Meets(k.Rating):
		return measure.Flag(size > 0 && size <= 10) * (0.6 + 0.6*measure.Flag(m.Value.Amount.Exponent() < 0))
	case asked.Meets(k.Year):
		return measure.Flag(size > 1000 && size < 2100)
	}
	return 0.5
}

func (q *Inquiry) textFit(m *Mention) float32 {
	text, count := m.Text, strings.Count(m.Text, " ")+1
	switch q.Asked.Shape {
	case "title":
		if m.Source != Text {
			return 2 * q.Likeness(q.Vocabulary.Read(text), q.Subject.Heading)
		}
		inHeading := q.IsInside(m.Element, regions.Heading)
		return 2*q.Likeness(q.WordsIn(m.Start, m.End), q.Subject.Heading) + 0.7*measure.Flag(inHeading)
	case "person":
		isName := count > 1 && count < 5 && measure.Capitalised(text) == 1
		return 0.7*measure.Flag(isName) + measure.Flag(m.Form == locator.Byline)
	case "name":
		return 0.5 * measure.Flag(count < 6 && measure.Capitalised(text) > 0.5)
	case "code", "barcode":
		return measure.Flag(locator.FormOf(text) == locator.Code)
	case "phone":
		return 2 * measure.Flag(locator.FormOf(text) == locator.Phone)
	case "email", "web":
		isMailbox := strings.Contains(text, "@")
		return 2 * measure.Flag(locator.FormOf(text) == locator.Address && isMailbox == (q.Asked.Shape == "email"))
	case "place":
		return placeFit(text, count)
	case "measure":
		return 0.7 * measure.Flag(count < 14 && measure.DigitShare(text) > 0)
	}
	return measure.Flag(count > 10 && q.WantsProse())
}

// placeFit knows an address by its commas, house number or postcode among capitalised words.
func placeFit(text string, count int) float32 {
	if count < 2 || count > 16 || measure.Capitalised(text) < 0.7 {
		return 0
	}
	commas := measure.Flag(strings.Contains(text, ", "))
	houseNumber := measure.Flag(text[0]-'0' < 10 && measure.DigitShare(text) < 0.4)
	postcode := measure.Flag(text[len(text)-1]-'0' < 10)
	return 0.3 + 0.6*commas + 0.6*houseNumber + 0.3*postcode
}
