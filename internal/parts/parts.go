// Package parts lists the larger things that a page offers for an ask: long
// texts, tables of pairs, and the rows of records.
//
// Each [Part] has features for a decision model, and rules that find it again.
// The package does no I/O, and the same page always gives the same parts.
package parts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// mostParts is how many a model is shown.
const mostParts = 300

// A Want describes a part. With Fields it asks for rows, and otherwise for a long text or for pairs.
type Want struct {
	Kind   types.Kind
	Ask    string
	Fields []Want
	// Examples are texts that the part must hold.
	Examples []string
	// Within, if set, are the rows of a list, inside which the part must stand.
	Within [][]*page.Element
}

// A Part is an element, some of its children, or some rows.
type Part struct {
	// Holder is the innermost element that holds the part, or its first row.
	Holder *page.Element
	Slice  *locator.Slice
	Title  *page.Element // of a section
	// Rows are each one or more siblings, Span beside the first.
	Rows [][]*page.Element
	Span int
	// Opening is a row before them that is built alike and left out, as the post that replies answer.
	Opening *page.Element

	Start, End int // in Page.All
	Features   []float32
	rough      float32
	// shown is the length of its text less what is hidden.
	shown int
}

// An Offer is what a page holds for one want.
type Offer struct {
	*evidence.Inquiry
	Want  Want
	Parts []*Part

	text  *tally
	names *nameIndex
	// wholes are the split texts, by their blocks.
	wholes map[*page.Element]*Part
}

// Gather lists and describes the parts of a page that could be the wanted one.
func Gather(scene evidence.Scene, want Want) *Offer {
	o := newOffer(scene, want)
	if want.Fields != nil {
		o.gatherRows()
	} else {
		o.gatherStretches()
	}
	o.Parts = slices.DeleteFunc(o.Parts, func(p *Part) bool { return !o.admits(p) })
	for _, p := range o.Parts {
		p.rough = o.roughScore(p)
		o.measureShown(p)
	}
	slices.SortStableFunc(o.Parts, func(a, b *Part) int { return cmp.Compare(b.rough, a.rough) })
	o.Parts = o.Parts[:min(len(o.Parts), mostParts)]
	o.describe()
	o.completeSplitTexts()
	return o
}

func newOffer(scene evidence.Scene, want Want) *Offer {
	query := evidence.Query{Kind: types.Text, Ask: want.Ask, Rows: want.Within}
	o := &Offer{Inquiry: evidence.Inquire(scene, query), Want: want}
	o.text, o.names = o.tally(), o.indexNames()
	return o
}

func (o *Offer) measureShown(p *Part) {
	m := o.text.mixOf(p.Start, p.End)
	p.shown = int(m[allText] - m[hiddenText])
}

func (o *Offer) admits(p *Part) bool {
	if p.Start >= p.End || p.Rows != nil && o.isOfOthers(p) || o.Want.Within != nil && !o.isWithinRow(p.Holder) {
		return false
	}
	return !slices.ContainsFunc(o.Want.Examples, func(example string) bool {
		return !strings.Contains(page.Line(o.Page.All[p.Start:p.End]), strings.Join(strings.Fields(example), " "))
	})
}

func (o *Offer) isWithinRow(e *page.Element) bool {
	at := o.RowOf(&evidence.Mention{Element: e})
	return at >= 0 && e != o.Want.Within[at][0]
}

// Question asks which part is the wanted one.
func (o *Offer) Question() decide.Question {
	question := decide.Question{Ask: o.Want.Ask}
	for _, p := range o.Parts {
		question.Options = append(question.Options, decide.Option{Features: p.Features})
	}
	return question
}

// Brief describes a part in a few words: what stands above it, and how it begins and ends.
func (o *Offer) Brief(p *Part) string {
	const opening, closing = 90, 40
	text := []rune(page.Line(o.Page.All[p.Start:p.End]))
	if len(text) > opening+closing {
		text = slices.Concat(text[:opening], []rune(" … "), text[len(text)-closing:])
	}
	return strings.TrimSpace(clip.Text(o.TitleText(p), closing) + " [" + string(text) + "]")
}

// Agree reports whether two parts are one answer, since nearly all of their text is the same.
func Agree(a, b *Part) bool {
	const slack = 30
	shared := min(a.End, b.End) - max(a.Start, b.Start)
	surplus := max(a.End, b.End) - min(a.Start, b.Start) - shared
	if len(a.Rows) == 1 && len(b.Rows) == 1 {
		// A lone row is cut down to its values, so what stands closely around it is the same answer.
		return (a.Holder.Contains(b.Holder) || b.Holder.Contains(a.Holder)) && surplus <= shared
	}
	if isNested := shared == min(a.End-a.Start, b.End-b.Start); isNested && min(a.shown, b.shown) > 0 {
		shared, surplus = min(a.shown, b.shown), max(a.shown-b.shown, b.shown-a.shown)
	}
	return shared > 0 && len(a.Rows) == len(b.Rows) && (surplus <= min(slack, shared/2) || 12*surplus <= shared)
}

// A Choice is a part with the probability of all those that agree with it.
type Choice struct {
	*Part
	Probability float64
}

// Rank returns the likely answers, best first. Of parts that agree, the likeliest stands for all.
func (o *Offer) Rank(answer decide.Answer) Ranking {
	var choices []Choice
	all := make([]Choice, len(o.Parts))
	for i, p := range o.Parts {
		all[i] = Choice{p, answer.Probabilities[i]}
	}
	likeliestFirst := func(a, b Choice) int { return cmp.Compare(b.Probability, a.Probability) }
	slices.SortStableFunc(all, likeliestFirst)
	const mostCompleted = 8
	for i, c := range measure.First(all, mostCompleted) {
		all[i].Part = o.complete(c.Part)
	}
	for _, c := range all {
		if at := slices.IndexFunc(choices, func(known Choice) bool { return Agree(known.Part, c.Part) }); at >= 0 {
			choices[at].Probability += c.Probability
		} else {
			choices = append(choices, c)
		}
	}
	slices.SortStableFunc(choices, likeliestFirst)
	if at := slices.IndexFunc(choices, func(c Choice) bool { return o.isKeyedAsAsked(c.Part) }); at >= 0 {
		const keyed = 0.95
		return Ranking{o, []Choice{{choices[at].Part, keyed}}, 1 - keyed}
	}
	if len(o.Want.Examples) > 0 && len(choices) > 0 {
		return Ranking{Offer: o, Choices: []Choice{{choices[0].Part, 1}}}
	}
	return Ranking{o, choices, answer.None}
}
