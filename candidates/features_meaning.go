package candidates

import (
	"sync"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// askedKinds are kinds of thing that pages put in usual places, whatever an ask calls them.
var askedKinds = [...]string{
	"title name", "author person", "company organisation", "place address", "identifier code", "category type", "time of day",
	"how many", "rating score", "price", "date published", "last updated", "in stock", "maximum highest", "minimum lowest", "end",
}

var notions = sync.OnceValue(func() (n struct {
	prose lang.Notion
	kinds [len(askedKinds)]lang.Notion
},
) {
	n.prose = lang.NewNotion("description summary")
	for i, text := range askedKinds {
		n.kinds[i] = lang.NewNotion(text)
	}
	return n
})

// describeAskMeaning adds what kind of thing is asked for, and how near the page comes to speaking of it.
func (o *Offer) describeAskMeaning(r *row) {
	const longestLabel = 5
	for i, text := range askedKinds {
		r.add("asks for "+text, o.ask.Likeness(notions().kinds[i]))
	}
	r.flag("wants prose", o.Kind == types.Text && o.wantsProse())
	r.add("terms", float32(len(o.ask.Terms)))
	r.add("share of head", o.ask.Share(o.ask.Head))
	r.add("share of which", o.ask.Share(o.ask.Which))
	var nearest float32
	var all lang.Match
	for _, m := range o.lineMatches {
		if all = all.Or(m); m.Words <= longestLabel {
			nearest = max(nearest, m.Meaning())
		}
	}
	r.add("nearest line", nearest)
	r.add("page nears ask", o.ask.Nearness(all, o.ask.All))
	r.add("page's farthest term", o.ask.Farthest(all, o.ask.All))
}

// describeMeaning adds how near in meaning each text around a mention is to the ask.
func (o *Offer) describeMeaning(r *row, m *Mention, around *surroundings) {
	ask := o.ask
	r.contest("label meaning", m.label.Meaning())
	r.contest("name meaning", m.name.Meaning())
	r.contest("bound meaning", around.bound.Meaning())
	r.contest("best meaning", o.bestMeaning(m))
	r.contest("instance", m.own.Instance())
	r.add("own meaning", m.own.Meaning())
	r.add("above meaning", m.above.Meaning())
	r.add("after meaning", m.after.Meaning())
	r.add("below meaning", m.below.Meaning())
	r.add("outer meaning", m.outer.Meaning())
	r.add("column meaning", m.column.Meaning())
	r.add("row meaning", m.row.Meaning())
	r.add("lead meaning", around.lead.Meaning())
	r.add("heading meaning", around.heading.Meaning())
	r.add("line meaning", around.line.Meaning())
	r.add("previous text meaning", around.previous.Meaning())
	r.add("next text meaning", around.next.Meaning())
	r.add("label as instance", m.label.Instance())

	r.add("label nears ask", ask.Nearness(m.label, ask.All))
	r.add("label nears head", ask.Nearness(m.label, ask.Head))
	r.add("after nears head", ask.Nearness(m.after, ask.Head))
	r.add("name nears head", ask.Nearness(m.name, ask.Head))
	r.add("column nears ask", ask.Nearness(m.column, ask.All))
	r.add("row nears ask", ask.Nearness(m.row, ask.All))
	r.add("lead nears which", ask.Nearness(around.lead, ask.Which))
	near := m.label.Or(m.after).Or(m.name).Or(m.column).Or(m.row)
	r.contest("near meaning", m.label.Or(m.after).Or(m.column).Or(m.row).Meaning())
	r.contest("near nears ask", ask.Nearness(near, ask.All))
	r.add("near's farthest term", ask.Farthest(near, ask.All))
	context := near.Or(m.own).Or(m.above).Or(m.outer).Or(around.lead).Or(around.heading).Or(around.line)
	r.add("share not near", ask.Share(ask.All&^near.Found()))
	r.add("share of which unmet", ask.Share(ask.Which&^context.Found()))
	r.contest("context nears ask", ask.Nearness(context, ask.All))
	r.contest("context's farthest term", ask.Farthest(context, ask.All))
}

// describeCell adds how a table's headers match the ask.
func (o *Offer) describeCell(r *row, m *Mention) {
	r.flag("has column", m.column.Words > 0)
	r.flag("has row", m.row.Words > 0)
	r.add("column fit", o.fit(m.column))
	r.add("column precision", m.column.Precision())
	r.add("row fit", o.fit(m.row))
	r.add("row precision", m.row.Precision())
	r.contest("headers cover", o.ask.Cover(m.column.Or(m.row), o.ask.All))
	r.flag("both headers match", m.column.Found()&^m.row.Found() != 0 && m.row.Found()&^m.column.Found() != 0)
	var headers, place float32
	if cell := o.headersOf(m); cell.Cell != nil {
		headers, place = float32(len(cell.Columns)), float32(1+min(cell.Column, 3))
	}
	r.add("column headers", headers)
	r.add("column place", place)
}

// surroundings are the matches of the texts around a mention that only the shortlist needs.
type surroundings struct {
	line, lead, heading, previous, next, bound lang.Match
}
