package parts

import (
	"slices"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Body is what each row of a list is there for: the words of a comment, or the pairs of an offer.
type Body struct {
	// The rule is relative to a row, and Targets are what it reads, by row.
	locator.Rule
	Targets []*page.Element
	// Confidence is the share of the rows that have it, and is no calibrated probability.
	Confidence float64
}

// bodyWords are what people and markup call the text of a record.
var bodyWords = []string{"text", "body", "content", "message", "msg", "post", "wrote", "said", "say", "says", "words"}

// AsksBody reports whether an ask is for the text of a record, and not for something about it.
func AsksBody(ask string) bool {
	texts := lang.Named("description comments replies reviews step")
	words := slices.DeleteFunc(lang.Split(ask), func(word string) bool { return word == "s" })
	if len(words) == 0 || words[0] == "who" {
		return false
	}
	if slices.Contains(bodyWords, words[len(words)-1]) && !slices.Contains(words, "of") {
		return true
	}
	asked := lang.NewAsk(ask).Concepts.And(lang.WithRole(lang.Attribute))
	isBodyWord := func(word string) bool { return slices.Contains(bodyWords, word) }
	return asked.Without(texts).Len() == 0 && (asked.Meets(texts) || slices.ContainsFunc(words, isBodyWord))
}

// BodyOf returns the body of the rows that want.Within holds, or nil.
func BodyOf(scene evidence.Scene, want Want) *Body {
	o := newOffer(scene, want)
	worth := o.worthOfElements()
	places, order := map[uint64][]*page.Element{}, []uint64{}
	for i, row := range want.Within {
		for _, e := range o.Page.Elements[row[0].Index : row[len(row)-1].Last+1] {
			// A row with named parts holds more than its body.
			if worth[e.Index] <= 0 || !o.couldHold(e) || e == row[0] && len(row) == 1 && hasOtherThanText(e) {
				continue
			}
			place := o.placeOf(row[0], e)
			if places[place] == nil {
				places[place], order = make([]*page.Element, len(want.Within)), append(order, place)
			}
			if places[place][i] == nil {
				places[place][i] = e
			}
		}
	}
	best, bestScore := []*page.Element(nil), float32(0)
	for _, place := range order {
		if score := o.scoreBody(places[place], worth); score > bestScore {
			best, bestScore = places[place], score
		}
	}
	return o.bodyAt(best)
}

// placeOf is equal for the elements that play the same part in their rows.
func (o *Offer) placeOf(head, e *page.Element) uint64 {
	if o.Page.Source.IsJSON() {
		return uint64(measure.Hash(measure.Seed, jsontree.Write(head.Node, e.Node, jsontree.Any)))
	}
	return locator.PlaceInRow(head, e) + uint64(e.Depth-head.Depth)
}

// worthOfElements sums up, for each element in a row, the lines that are a body's less those that frame one.
func (o *Offer) worthOfElements() []float32 {
	worth, repeats := make([]float32, len(o.About)), map[string]int{}
	var lines []int
	for at, l := range o.Lines {
		if o.RowOf(&evidence.Mention{Element: l.Element}) >= 0 && !l.Element.Hidden {
			lines = append(lines, at)
			repeats[o.Page.All[l.Start:l.End]]++
		}
	}
	for _, at := range lines {
		l := &o.Lines[at]
		worth[l.Element.Index] += o.worthOfLine(at, repeats[o.Page.All[l.Start:l.End]])
	}
	for _, e := range slices.Backward(o.Page.Elements[1:]) {
		if e.Parent != nil {
			worth[e.Parent.Index] += worth[e.Index]
		}
	}
	return worth
}

func (o *Offer) worthOfLine(at, repeats int) float32 {
	const frame, short, longest = -30, 60, 300
	l := &o.Lines[at]
	m, text := o.text.mixOf(l.Start, l.End), o.Page.All[l.Start:l.End]
	if o.Want.Kind == types.Pairs {
		return m[pairText] - (m[allText] - m[pairText])
	}
	isTemplate := repeats > 1 && 2*repeats >= len(o.Want.Within)
	isDated := len(text) < short && len(types.Find(types.Date, text, o.Locale)) > 0
	switch {
	case o.IsInside(l.Element, regions.Code|regions.Quote):
		return 1
	case isTemplate || isDated || m.share(controlText) > 0.5:
		return frame
	case o.IsInside(l.Element, regions.Paragraph) && m.share(linkText) < 0.5:
		return min(m[allText], longest)
	case len(text) < short && max(m.share(linkText), m.share(headingText)) > 0.5:
		return frame
	}
	return min(m[allText]-m[linkText], longest) - short/4
}

// scoreBody prefers an element that is named for its text, and of those with the same text one that could hold more.
func (o *Offer) scoreBody(targets []*page.Element, worth []float32) (score float32) {
	for _, e := range targets {
		if e == nil {
			continue
		}
		isNamed := slices.ContainsFunc(o.About[e.Index].Names, func(w lang.Word) bool {
			return slices.Contains(bodyWords, o.Vocabulary.Text(w))
		})
		named := max(measure.Flag(isNamed), scoreOf(o.Asked, o.names.own[e.Index]))
		isLeaf := e.Node.Data == "p" || !e.IsBlock()
		own := worth[e.Index]
		for _, n := range paragraphsOf(e)[1:] {
			own += worth[o.Page.Element(n).Index]
		}
		score += own * (1 + 0.25*named - 0.1*measure.Flag(isLeaf) + 0.002*float32(e.Depth))
	}
	return score
}

func (o *Offer) bodyAt(targets []*page.Element) *Body {
	if targets == nil {
		return nil
	}
	selector, misses := o.Prover().ColumnSelector(locator.Column{
		Rows: o.Want.Within, Targets: targets,
		Gives: func(row int, e *page.Element) bool { return targets[row] == nil || e == targets[row] },
	})
	filled := len(slices.DeleteFunc(slices.Clone(targets), func(e *page.Element) bool { return e == nil })) - misses
	if selector == "" && misses > 0 {
		return nil
	}
	const least, gain = 0.4, 0.5
	body := &Body{Targets: targets, Confidence: least + gain*float64(filled)/float64(len(targets))}
	body.Selector, body.Join = selector, selector != "" && areProse(targets)
	if o.Want.Kind == types.Text {
		body.SettleInRows(o.Want.Within, o.Context())
	}
	return body
}

// paragraphsOf returns a paragraph with those that follow it, and any other element alone.
func paragraphsOf(e *page.Element) []*html.Node {
	if e.Node.Data != "p" {
		return []*html.Node{e.Node}
	}
	return locator.ParagraphsFrom(e.Node)
}

// areProse reports whether targets are the first paragraphs of their texts. They are not if each is
// followed by a short line, which is then another value, such as who wrote it.
func areProse(targets []*page.Element) bool {
	const short = 40
	return !slices.ContainsFunc(targets, func(e *page.Element) bool { return e != nil && e.Node.Data != "p" }) &&
		slices.ContainsFunc(targets, func(e *page.Element) bool {
			if e == nil {
				return false
			}
			run := paragraphsOf(e)
			return len(run) == 1 || len(page.Text(run[len(run)-1])) > short
		})
}

func hasOtherThanText(row *page.Element) bool {
	return slices.ContainsFunc(row.Children, func(e *page.Element) bool { return e.Text != "" && len(e.Classes) > 0 })
}
