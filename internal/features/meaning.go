package features

import (
	"sync"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// askedKinds are kinds of thing that pages put in usual places, whatever an ask calls them.
var askedKinds = [...]string{
	"title name", "author person", "company organisation", "place address", "identifier code", "category type",
	"time of day", "how many", "rating score", "price", "date published", "last updated", "in stock",
	"maximum highest", "minimum lowest", "end",
}

var kindNotions = sync.OnceValue(func() (notions [len(askedKinds)]lang.Notion) {
	for i, text := range askedKinds {
		notions[i] = lang.NewNotion(text)
	}
	return notions
})

// describeAskMeaning adds what kind of thing is asked for, and how near the page comes to speaking of it.
func (d describer) describeAskMeaning(r *Row) {
	const longestLabel = 5
	for i, text := range askedKinds {
		r.Add("asks for "+text, d.Asked.Likeness(kindNotions()[i]))
	}
	r.Flag("wants prose", d.Kind == types.Text && d.WantsProse())
	r.Add("terms", float32(len(d.Asked.Terms)))
	r.Add("share of head", d.Asked.Share(d.Asked.Head))
	r.Add("share of which", d.Asked.Share(d.Asked.Which))
	var nearest float32
	var all lang.Match
	for _, m := range d.LineMatches {
		all = all.Or(m)
		if m.Words <= longestLabel {
			nearest = max(nearest, m.Meaning())
		}
	}
	r.Add("nearest line", nearest)
	r.Add("page nears ask", d.Asked.Nearness(all, d.Asked.All))
	r.Add("page's farthest term", d.Asked.Farthest(all, d.Asked.All))
}

// describeMeaning adds how near in meaning each text around a mention is to the ask.
func (d describer) describeMeaning(r *Row, m *evidence.Mention, around *surroundings) {
	ask := d.Asked
	r.Contest("label meaning", m.Label.Meaning())
	r.Contest("name meaning", m.Name.Meaning())
	r.Contest("bound meaning", around.bound.Meaning())
	r.Contest("best meaning", d.BestMeaning(m))
	r.Contest("instance", m.Own.Instance())
	r.Add("own meaning", m.Own.Meaning())
	r.Add("above meaning", m.Above.Meaning())
	r.Add("after meaning", m.After.Meaning())
	r.Add("below meaning", m.Below.Meaning())
	r.Add("outer meaning", m.Outer.Meaning())
	r.Add("column meaning", m.Column.Meaning())
	r.Add("row meaning", m.Row.Meaning())
	r.Add("lead meaning", around.lead.Meaning())
	r.Add("heading meaning", around.heading.Meaning())
	r.Add("line meaning", around.line.Meaning())
	r.Add("previous text meaning", around.previous.Meaning())
	r.Add("next text meaning", around.next.Meaning())
	r.Add("label as instance", m.Label.Instance())

	r.Add("label nears ask", ask.Nearness(m.Label, ask.All))
	r.Add("label nears head", ask.Nearness(m.Label, ask.Head))
	r.Add("after nears head", ask.Nearness(m.After, ask.Head))
	r.Add("name nears head", ask.Nearness(m.Name, ask.Head))
	r.Add("column nears ask", ask.Nearness(m.Column, ask.All))
	r.Add("row nears ask", ask.Nearness(m.Row, ask.All))
	r.Add("lead nears which", ask.Nearness(around.lead, ask.Which))
	near := m.Near()
	r.Contest("near meaning", m.Label.Or(m.After).Or(m.Column).Or(m.Row).Meaning())
	r.Contest("near nears ask", ask.Nearness(near, ask.All))
	r.Add("near's farthest term", ask.Farthest(near, ask.All))
	context := near.Or(m.Own).Or(m.Above).Or(m.Outer).Or(around.lead).Or(around.heading).Or(around.line)
	r.Add("share not near", ask.Share(ask.All&^near.Found()))
	r.Add("share of which unmet", ask.Share(ask.Which&^context.Found()))
	r.Contest("context nears ask", ask.Nearness(context, ask.All))
	r.Contest("context's farthest term", ask.Farthest(context, ask.All))
}

// describeCell adds how a table's headers match the ask.
func (d describer) describeCell(r *Row, m *evidence.Mention) {
	r.Flag("has column", m.Column.Words > 0)
	r.Flag("has row", m.Row.Words > 0)
	r.Add("column fit", d.Fit(m.Column))
	r.Add("column precision", m.Column.Precision())
	r.Add("row fit", d.Fit(m.Row))
	r.Add("row precision", m.Row.Precision())
	r.Contest("headers cover", d.Asked.Cover(m.Column.Or(m.Row), d.Asked.All))
	r.Flag("both headers match", m.Column.Found()&^m.Row.Found() != 0 && m.Row.Found()&^m.Column.Found() != 0)
	var headers, place float32
	if cell := d.HeadersOf(m); cell.Cell != nil {
		headers, place = float32(len(cell.Columns)), float32(1+min(cell.Column, 3))
	}
	r.Add("column headers", headers)
	r.Add("column place", place)
}

// surroundings are the matches of the texts around a mention that only the shortlist needs.
type surroundings struct {
	line, lead, heading, previous, next, bound lang.Match
}
