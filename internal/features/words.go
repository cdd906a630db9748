package features

import (
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// describeLabels adds how the ask matches the words and names at the mention.
func (d describer) describeLabels(r *Row, m *evidence.Mention, around *surroundings) {
	ask := d.Asked
	r.Contest("label fit", d.Fit(m.Label))
	r.Add("label cover", ask.Cover(m.Label, ask.All))
	r.Add("label head", ask.Cover(m.Label, ask.Head))
	r.Add("label which", ask.Cover(m.Label, ask.Which))
	r.Add("label precision", m.Label.Precision())
	r.Add("label words", float32(m.Label.Words))
	r.Add("words before", float32(m.Before.Words))
	r.Add("words after", float32(m.After.Words))
	r.Add("above fit", d.Fit(m.Above))
	r.Contest("after fit", d.Fit(m.After))
	r.Add("below fit", d.Fit(m.Below))
	r.Contest("name cover", ask.Cover(m.Name, ask.All))
	r.Add("name head", ask.Cover(m.Name, ask.Head))
	r.Add("name which", ask.Cover(m.Name, ask.Which))
	r.Add("name precision", m.Name.Precision())
	r.Add("outer cover", ask.Cover(m.Outer, ask.All))
	r.Flag("same word", (m.Label.Same|m.Name.Same)&ask.Head != 0)

	var next, line lang.Match
	var colon, isLabel, tight, tagged float32
	if m.Placed() {
		l, all := &d.Lines[m.Line], d.Page.All
		line = d.LineMatches[m.Line]
		next = ask.Compare(measure.First(d.WordsIn(m.End, max(l.End, m.End)), 1))
		colon = measure.Flag(strings.HasSuffix(strings.TrimRight(all[max(m.Start-4, 0):m.Start], " \n#"), ":"))
		following := strings.TrimLeft(all[m.End:min(m.End+3, len(all))], " ")
		isLabel = measure.Flag(strings.HasSuffix(m.Text, ":") || strings.HasPrefix(following, ":"))
		if above := d.LineBeside(m, -1); above != nil {
			shared := above.Element.CommonAncestor(m.Element)
			tight = measure.LogOf(len(shared.Text) - (l.End - above.Start))
			tagged = measure.Flag(d.IsInside(above.Element, regions.Label|regions.Bold))
		}
	}
	r.Flag("unit matches", next.Found() != 0)
	r.Add("line cover", ask.Cover(line, ask.All))
	r.Add("line words", float32(line.Words))
	r.Add("after a colon", colon)
	r.Add("is a label", isLabel)
	r.Add("distance to above", tight)
	r.Add("above is emphasised", tagged)
	around.line = line
	near := m.Near()
	r.Contest("near cover", ask.Cover(near, ask.All))
	r.Add("near head", d.coverOrOne(near, ask.Head))
	r.Add("near modifiers", d.coverOrOne(near, ask.WithRole(lang.Modifier)))
}

// describeConflicts adds what the words at the mention name that the ask does not.
func (d describer) describeConflicts(r *Row, m *evidence.Mention) {
	k, asked := survey.Known(), d.Asked.Concepts.Or(d.Asked.Related)
	if d.Kind == types.Money {
		asked = asked.Or(k.Price)
	}
	after, outer := m.SaidAfter, lang.Concepts{}
	for e, level := m.Element, 0; m.Leaf == nil && e != nil && level < 3; e, level = e.Parent, level+1 {
		outer = outer.Or(d.About[e.Index].Concepts)
	}
	if m.Leaf != nil {
		outer = d.MatchOf(m.Leaf.In.Key).Concepts.Or(d.MatchOf(m.Leaf.In.Type).Concepts)
	}
	said, named := m.Said.Without(asked), m.Named.Without(asked)
	after, outer = after.Without(asked), outer.Without(asked)
	r.Add("label names other attributes", float32(said.And(k.Attributes).Len()))
	r.Add("label names other modifiers", float32(said.And(k.Modifiers).Without(k.Current).Len()))
	r.Add("name has other attributes", float32(named.And(k.Attributes).Len()))
	r.Add("name has other modifiers", float32(named.And(k.Modifiers).Without(k.Current).Len()))
	r.Add("after names others", float32(after.And(k.Attributes.Or(k.Modifiers)).Len()))
	r.Flag("label is another amount", said.Meets(k.OtherAmount))
	r.Flag("name is another amount", named.Or(outer).Meets(k.OtherAmount))
	r.Flag("after is another amount", after.Meets(k.OtherAmount))
	r.Flag("unasked update", said.Or(named).Meets(k.Updated))
	r.Flag("asked modifier", m.Called().Or(m.SaidAfter).Meets(d.Asked.Concepts.And(k.Modifiers)))
	unmet := d.Asked.Concepts.And(k.Modifiers).Without(k.Current).Without(m.Called().Or(m.SaidAfter))
	r.Flag("other modifier instead", unmet.Len() > 0 && d.NamesOther(m))
	namesHead := m.Label.Or(m.Name).Or(m.After).Found()&d.Asked.Head != 0
	r.Flag("names only a relative", m.Called().Meets(d.Asked.Related) && !namesHead)
	r.Flag("marked current", m.Called().Meets(k.Current))
	r.Flag("marked published", m.Called().Meets(k.Published))
	r.Flag("marked price", m.Called().Meets(k.Price))
	r.Flag("marked selected", m.Named.Or(outer).Meets(k.Selected))
	r.Flag("marked title", m.Named.Meets(k.Title))
	r.Flag("names a subject", m.Named.Or(outer).Meets(k.Subjects))
	r.Flag("names main", m.Named.Or(outer).Meets(k.Main))
	r.Flag("names meta", m.Named.Or(outer).Meets(k.Meta))
	r.Flag("names bio", m.Called().Or(outer).Meets(k.Bio))
	sign := d.formerSign()
	r.Add("struck against ask", sign*measure.Flag(m.Element.Struck))
	r.Add("former label against ask", sign*measure.Flag(m.Said.Meets(k.Former)))
	r.Add("former name against ask", sign*measure.Flag(m.Named.Meets(k.Former)))
	r.Flag("inside former", outer.Meets(k.Former))
}

// describeNeighbours adds how the text nodes on either side match the ask, and
// which of them the markup binds to the value: "12 replies 340 views" reads both ways.
func (d describer) describeNeighbours(r *Row, m *evidence.Mention, around *surroundings) {
	var before, after, bound lang.Match
	var lean float32
	var named lang.Concepts
	if m.Placed() {
		left, leftDepth := d.neighbour(m, -1)
		right, rightDepth := d.neighbour(m, 1)
		before, after, lean = d.Asked.Compare(left), d.Asked.Compare(right), float32(leftDepth-rightDepth)
		bound, named = before, d.Vocabulary.Concepts(left)
		if lean < 0 {
			bound, named = after, d.Vocabulary.Concepts(right)
		}
	}
	k := survey.Known()
	around.previous, around.next, around.bound = before, after, bound
	r.Add("previous text fit", d.Fit(before))
	r.Add("next text fit", d.Fit(after))
	r.Add("leans back", lean)
	r.Contest("bound text fit", d.Fit(bound))
	r.Add("bound text head", d.Asked.Cover(bound, d.Asked.Head))
	r.Add("bound text words", float32(bound.Words))
	unasked := named.Without(d.Asked.Concepts.Or(d.Asked.Related))
	r.Add("bound text names others", float32(unasked.And(k.Attributes.Or(k.Modifiers)).Without(k.Current).Len()))
}

// neighbour returns the nearest words before (-1) or after (1) a mention that
// stand in one text node, and the depth of the element that holds both.
func (d describer) neighbour(m *evidence.Mention, direction int) ([]lang.Word, int) {
	at := d.WordAt(m.End)
	if direction < 0 {
		at = d.WordAt(m.Start) - 1
	}
	if at < 0 || at >= len(d.Words) {
		return nil, 0
	}
	offset := int(d.Offsets[at])
	run := d.RunAt(&d.Lines[d.LineAt(offset)], offset)
	depth := run.Parent.CommonAncestor(m.Element).Depth
	if direction < 0 {
		return measure.Last(d.WordsIn(run.Start, min(run.End, m.Start)), evidence.LabelWords), depth
	}
	return measure.First(d.WordsIn(max(run.Start, m.End), run.End), evidence.UnitWords), depth
}
