// Package features describes mentions for a decision model: as numbers for the
// ranker ([Describe]), and in words for models that read and for people ([Narrator]).
//
// The embedded models hold a hash of the features' names and depend on their
// values. After changing either, train them again.
package features

import (
	"slices"
	"sync"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// A describer adds features to a row. Their order is that of the calls.
type describer struct{ *evidence.Comparison }

var layout = sync.OnceValue(func() *Row {
	d, r := describer{evidence.Sample()}, &Row{Naming: true}
	d.describeAsk(r)
	d.describeMention(r, d.Mentions[0])
	r.NameContests()
	return r
})

// Names returns the names of [evidence.Mention.Features].
func Names() []string { return slices.Clone(layout().Names) }

// Describe gives each mention of the shortlist its features.
func Describe(c *evidence.Comparison) {
	d := describer{c}
	width := len(layout().Names)
	all, options := make([]float32, width*len(d.Mentions)), make([][]float32, len(d.Mentions))
	var ask Row
	d.describeAsk(&ask)
	for i, m := range d.Mentions {
		r := Row{Values: append(all[i*width:i*width:(i+1)*width], ask.Values...)}
		d.describeMention(&r, m)
		options[i] = r.Values
	}
	layout().SettleContests(options)
	for i, m := range d.Mentions {
		m.Features = options[i]
	}
}

// describeAsk adds what is the same for every mention.
func (d describer) describeAsk(r *Row) {
	ask, k := d.Asked, survey.Known()
	for _, kind := range types.ShortKinds() {
		r.Flag("wants "+string(kind), d.Kind == kind)
	}
	r.Flag("wants many", d.Listed())
	for _, shape := range []string{"title", "person", "name", "code", "measure"} {
		r.Flag("wants a "+shape, d.Kind == types.Text && ask.Shape == shape)
	}
	patterns := []string{"phone", "email", "web", "place", "barcode"}
	r.Flag("wants a pattern", d.Kind == types.Text && slices.Contains(patterns, ask.Shape))
	qualifiers := ask.WithRole(lang.Qualifier)
	r.Add("qualifiers", countOf(qualifiers))
	r.Add("which terms", countOf(ask.Which))
	r.Flag("has head", ask.Head != 0)
	r.Flag("plain ask", d.IsPlain())
	r.Flag("asks former", ask.Concepts.Meets(k.Former))
	r.Flag("asks first", ask.Concepts.Meets(k.First))
	r.Flag("asks published", ask.Concepts.Meets(k.Published))
	r.Flag("asks updated", ask.Concepts.Meets(k.Updated))
	r.Flag("asks count", ask.Concepts.Meets(k.Count))
	r.Flag("asks rating", ask.Concepts.Meets(k.Rating))
	r.Flag("asks latest", ask.Concepts.Meets(k.Latest))
	r.Flag("asks stock", d.AsksStock())
	r.Add("qualifiers absent", countOf(qualifiers&^(d.Holds[0].Found()|d.Holds[0].Related)))
	r.Add("page covers which", d.coverOrOne(d.Holds[0], ask.Which))
	r.Add("page covers head", d.coverOrOne(d.Holds[0], ask.Head))
	var title, anchor float32
	if e := d.Subject.Element; e != nil {
		title = ask.Cover(d.Holds[e.Index], qualifiers)
	}
	if len(d.Anchors) > 0 {
		anchor = d.Anchors[0].Score
	}
	r.Add("subject covers qualifiers", title)
	r.Add("best anchor", anchor)
	r.Add("rivals", measure.LogOf(len(d.Rivals)))
	r.Flag("has subject", d.Subject.Element != nil)
	r.Add("page text", float32(int(measure.LogOf(len(d.Page.Text)))))
	r.Flag("page sells", len(d.Actions) > 0)
	d.describeAskMeaning(r)
}

func (d describer) coverOrOne(m lang.Match, terms lang.Terms) float32 {
	if terms == 0 {
		return 1
	}
	return d.Asked.Cover(m, terms)
}

func countOf(terms lang.Terms) (count float32) {
	for ; terms != 0; terms &= terms - 1 {
		count++
	}
	return count
}

func (d describer) describeMention(r *Row, m *evidence.Mention) {
	// The models were trained with this name for the rough score.
	r.Contest("promise", m.RoughScore)
	var around surroundings
	d.describeLabels(r, m, &around)
	d.describeCell(r, m)
	d.describeNeighbours(r, m, &around)
	d.describeConflicts(r, m)
	d.describeSurroundings(r, m)
	d.describeScope(r, m, &around)
	d.describeMeaning(r, m, &around)
	d.describePlace(r, m)
	d.describeSubject(r, m)
	d.describeValue(r, m)
	d.describeText(r, m)
	d.describeAgreement(r, m)
	d.describeData(r, m)
	d.describeList(r, m)
}

// formerSign turns evidence for a former value round where the ask is for one.
func (d describer) formerSign() float32 {
	return 1 - 2*measure.Flag(d.Asked.Concepts.Meets(survey.Known().Former))
}
