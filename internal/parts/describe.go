package parts

import (
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// usualParts are things that pages put in usual places, whatever an ask calls them.
var usualParts = [...]string{
	"description", "article body text", "specifications details", "reviews", "comments replies", "posts messages",
	"related similar recommended", "variants options", "questions", "first opening original",
}

var notions = sync.OnceValue(func() (all [len(usualParts)]lang.Notion) {
	for i, text := range usualParts {
		all[i] = lang.NewNotion(text)
	}
	return all
})

var variants = sync.OnceValue(func() lang.Notion { return lang.NewNotion("variants") })

var layout = sync.OnceValue(func() *features.Row {
	source, _ := page.FromHTML("<div>"+strings.Repeat("word ", shortestText)+"</div>", "") // it is a valid page
	p, _ := source.Parse()
	o := newOffer(evidence.Scene{Survey: survey.New(p, false)}, Want{Kind: types.Markdown, Ask: "text"})
	r := &features.Row{Naming: true}
	o.describeAsk(r)
	o.describePart(r, &Part{Holder: p.Body.Children[0], End: len(p.Text)}, nil)
	r.NameContests()
	return r
})

// FeatureNames returns the names of a [Part]'s features. Those with a sign in front may only count in that direction.
func FeatureNames() []string { return slices.Clone(layout().Names) }

func (o *Offer) describe() {
	var ask features.Row
	o.describeAsk(&ask)
	columns, rows := o.columnClues(), make([][]float32, len(o.Parts))
	for i, p := range o.Parts {
		r := features.Row{Values: append(make([]float32, 0, len(layout().Names)), ask.Values...)}
		o.describePart(&r, p, columns)
		rows[i] = r.Values
	}
	layout().SettleContests(rows)
	for i, p := range o.Parts {
		p.Features = rows[i]
	}
}

func (o *Offer) describeAsk(r *features.Row) {
	r.Flag("wants pairs", o.Want.Kind == types.Pairs)
	r.Flag("wants rows", o.Want.Fields != nil)
	r.Flag("asks answers", o.asksAnswers())
	for i, text := range usualParts {
		r.Add("asks for "+text, o.Asked.Likeness(notions()[i]))
	}
	r.Flag("asks first", o.Asked.Concepts.Meets(survey.Known().First))
	r.Add("share of qualifiers", o.Asked.Share(o.Asked.WithRole(lang.Qualifier)))
	r.Add("page covers ask", o.Asked.Cover(o.Holds[0], o.Asked.All))
	r.Flag("page sells", len(o.Actions) > 0)
}

func (o *Offer) describePart(r *features.Row, p *Part, columns []column) {
	c := o.cluesOf(p)
	o.describeNaming(r, p, c)
	o.describePlace(r, p, c)
	o.describeText(r, p)
	o.describeEdges(r, p)
	o.describePairs(r, p)
	o.describeRows(r, p, columns)
}

func (o *Offer) describeNaming(r *features.Row, p *Part, c clues) {
	ask, best := o.Asked, float32(0)
	for i, m := range []lang.Match{c.title, c.heading, c.opening, c.tab, c.own, c.outer} {
		name := [...]string{"title", "heading", "opening", "tab", "name", "outer name"}[i]
		r.Add("+"+name+" fit", o.Fit(m))
		r.Add("+"+name+" meaning", m.Meaning())
		r.Contest("+"+name+" score", scoreOf(ask, m))
		best = max(best, scoreOf(ask, m))
	}
	r.Contest("+best score", best)
	r.Contest("+best meaning", max(c.title.Meaning(), c.tab.Meaning(), c.own.Meaning(), c.opening.Meaning()))
	all := c.title.Or(c.heading).Or(c.tab).Or(c.own).Or(c.outer).Or(c.opening)
	r.Contest("+all cover", ask.Cover(all, ask.All))
	r.Add("+all's farthest term", ask.Farthest(all.Or(c.text), ask.All))
	r.Contest("+text score", scoreOf(ask, c.text))
	r.Add("+text as instance", c.text.Instance())
	r.Add("inner name score", o.names.inner[p.Holder.Index])
	r.Add("title words", float32(c.title.Words))
	r.Add("title levels", float32(c.titleLevels))
	r.Flag("has tab", c.tab.Words > 0)
	others := c.said.And(survey.Known().Attributes).Without(ask.Concepts.Or(ask.Related))
	r.Flag("title names another", others.Len() > 0)
}

func (o *Offer) describePlace(r *features.Row, p *Part, c clues) {
	about := &o.About[p.Holder.Index]
	for name := range strings.FieldsSeq("description post product main meta bio comments reviews related") {
		r.Flag("named "+name, c.named.Or(c.said).Meets(lang.Named(name)))
	}
	for name := range strings.FieldsSeq("description comments reviews related navigation footer sidebar overlay") {
		r.Flag("in "+name, about.Region.Meets(lang.Named(name)))
	}
	r.Flag("in main", about.Inside.Has(regions.Main|regions.Article))
	r.Flag("in form", about.Inside.Has(regions.Form))
	r.Flag("holds form", about.Holds.Has(regions.Form))
	r.Flag("in JSON", o.Page.Source.IsJSON())
	r.Flag("hidden", p.Holder.Hidden)
	var distance float32
	subject := o.Subject.Element
	if subject != nil && p.Start < len(o.Page.Text) {
		distance = measure.LogOf(max(p.Start-subject.End, 0)) - measure.LogOf(max(subject.Start-p.End, 0))
	}
	r.Add("distance from subject", distance)
	r.Flag("holds subject", subject != nil && p.Start <= subject.Start && subject.End <= p.End)
	r.Add("main text before", measure.LogOf(int(o.text.mixOf(0, p.Start)[mainText])))
	r.Add("prose before", measure.LogOf(int(o.text.mixOf(0, p.Start)[proseText])))
}

func (o *Offer) describeText(r *features.Row, p *Part) {
	m, whole := o.text.mixOf(p.Start, p.End), o.text.mixOf(0, len(o.Page.All))
	r.Contest("length", measure.LogOf(p.End-p.Start))
	r.Add("lines", measure.LogOf(o.LineAt(p.End)-o.LineAt(p.Start)))
	for kind, name := range [...]string{"", "links", "prose", "main text", "headings", "controls", "list items"} {
		if kind != allText {
			r.Add("share of "+name, m.share(kind))
		}
	}
	r.Contest("main text held", m[mainText]/max(whole[mainText], 1))
	r.Contest("main text matched", 2*m[mainText]/max(whole[mainText]+m[allText], 1))
	r.Add("prose held", m[proseText]/max(whole[proseText], 1))
	r.Flag("is section", p.Title != nil)
	r.Flag("is prose run", p.Slice != nil && p.Slice.Form == locator.Prose)
	r.Flag("is paragraph", p.Slice == nil && p.Holder.Node.Data == "p")
	r.Flag("is inline", !p.Holder.IsBlock())
	var largest int
	for _, child := range p.Holder.Children {
		if p.Start <= child.Start && child.End <= p.End {
			largest = max(largest, len(child.Text))
		}
	}
	r.Add("share of largest child", float32(largest)/float32(max(p.End-p.Start, 1)))
}

// describeEdges adds what the first and the last line are like, and the text that the next element out would add.
func (o *Offer) describeEdges(r *features.Row, p *Part) {
	first, last := o.LineAt(p.Start), o.LineAt(p.End-1)
	for i, at := range []int{first - 1, first, last, last + 1} {
		name, m := [...]string{"line before", "first line", "last line", "line after"}[i], mix{}
		if at >= 0 && at < len(o.Lines) {
			m = o.text.mixOf(o.Lines[at].Start, o.Lines[at].End)
		}
		r.Add(name+" length", measure.LogOf(int(m[allText])))
		r.Add(name+" is heading", m.share(headingText))
		r.Add(name+" is control", max(m.share(linkText), m.share(controlText)))
		r.Add(name+" is main", m.share(mainText))
		r.Add(name+" is pair", m.share(pairText))
	}
	outer := p.Holder
	for outer.Parent != nil && outer.Start >= p.Start && outer.End <= p.End {
		outer = outer.Parent
	}
	if outer.Start > p.Start || outer.End < p.End {
		outer = p.Holder // it is hidden, so its text is no part of the outer one's
	}
	for i, m := range []mix{o.text.mixOf(outer.Start, p.Start), o.text.mixOf(p.End, outer.End)} {
		side := [...]string{"before", "after"}[i]
		r.Add("text "+side+" in parent", measure.LogOf(int(m[allText])))
		r.Add("prose "+side+" in parent", measure.LogOf(int(m[proseText])))
		r.Add("pairs "+side+" in parent", measure.LogOf(int(m[pairText])))
	}
}

func (o *Offer) describePairs(r *features.Row, p *Part) {
	const sampled = 40
	all := o.text.pairsIn(p.Start, p.End)
	var labels, values, digits, tabular, instance float32
	distinct := map[string]bool{}
	for _, pair := range measure.First(all, sampled) {
		labels, values = labels+float32(len(pair.Label)), values+float32(len(pair.Text))
		digits, tabular = digits+measure.Flag(measure.DigitShare(pair.Text) > 0), tabular+measure.Flag(pair.Tabular)
		label := o.Asked.Compare(o.WordsIn(pair.Start, min(pair.Start+len(pair.Label), pair.End)))
		distinct[pair.Label], instance = true, instance+o.Asked.Nearness(label, o.Asked.All)
	}
	count := float32(max(min(len(all), sampled), 1))
	r.Contest("pairs", measure.LogOf(len(all)))
	r.Add("+share of pairs", o.text.mixOf(p.Start, p.End).share(pairText))
	r.Add("label length", labels/count)
	r.Add("value length", values/count)
	r.Add("values with digits", digits/count)
	r.Add("tabular pairs", tabular/count)
	r.Add("+distinct labels", float32(len(distinct))/count)
	r.Contest("+labels near ask", instance/count)
}
