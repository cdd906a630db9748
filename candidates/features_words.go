package candidates

import (
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

func (o *Offer) matchOfElement(e *page.Element) lang.Match {
	if e == nil {
		return lang.Match{}
	}
	return o.ask.Compare(first(o.wordsIn(e.Start, e.End), 3*labelWords))
}

// describeLabels adds how the ask matches the words and names at the mention.
func (o *Offer) describeLabels(r *row, m *Mention, around *surroundings) {
	ask := o.ask
	r.contest("label fit", o.fit(m.label))
	r.add("label cover", ask.Cover(m.label, ask.All))
	r.add("label head", ask.Cover(m.label, ask.Head))
	r.add("label which", ask.Cover(m.label, ask.Which))
	r.add("label precision", m.label.Precision())
	r.add("label words", float32(m.label.Words))
	r.add("words before", float32(m.before.Words))
	r.add("words after", float32(m.after.Words))
	r.add("above fit", o.fit(m.above))
	r.contest("after fit", o.fit(m.after))
	r.add("below fit", o.fit(m.below))
	r.contest("name cover", ask.Cover(m.name, ask.All))
	r.add("name head", ask.Cover(m.name, ask.Head))
	r.add("name which", ask.Cover(m.name, ask.Which))
	r.add("name precision", m.name.Precision())
	r.add("outer cover", ask.Cover(m.outer, ask.All))
	r.flag("same word", (m.label.Same|m.name.Same)&ask.Head != 0)

	var next, line lang.Match
	var colon, isLabel, tight, tagged float32
	if m.placed() {
		l, all := &o.lines[m.line], o.Page.All
		line = o.lineMatches[m.line]
		next = ask.Compare(first(o.wordsIn(m.end, max(l.end, m.end)), 1))
		colon = flag(strings.HasSuffix(strings.TrimRight(all[max(m.start-4, 0):m.start], " \n#"), ":"))
		isLabel = flag(strings.HasSuffix(m.Text, ":") || strings.HasPrefix(strings.TrimLeft(all[m.end:min(m.end+3, len(all))], " "), ":"))
		if above := o.lineBeside(m, -1); above != nil {
			shared := above.element.CommonAncestor(m.Element)
			tight, tagged = logOf(len(shared.Text)-(l.end-above.start)), flag(o.about[above.element.Index].inside&(labelTag|bold) != 0)
		}
	}
	r.flag("unit matches", next.Found() != 0)
	r.add("line cover", ask.Cover(line, ask.All))
	r.add("line words", float32(line.Words))
	r.add("after a colon", colon)
	r.add("is a label", isLabel)
	r.add("distance to above", tight)
	r.add("above is emphasised", tagged)
	around.line = line
	near := m.label.Or(m.after).Or(m.name).Or(m.column).Or(m.row)
	r.contest("near cover", ask.Cover(near, ask.All))
	r.add("near head", o.coverOrOne(near, ask.Head))
	r.add("near modifiers", o.coverOrOne(near, ask.WithRole(lang.Modifier)))
}

// describeConflicts adds what the words at the mention name that the ask does not.
func (o *Offer) describeConflicts(r *row, m *Mention) {
	k, asked := known(), o.ask.Concepts.Or(o.ask.Related)
	if o.Kind == types.Money {
		asked = asked.Or(k.price)
	}
	after, outer := m.saidAfter, lang.Concepts{}
	for e, level := m.Element, 0; m.leaf == nil && e != nil && level < 3; e, level = e.Parent, level+1 {
		outer = outer.Or(o.about[e.Index].concepts)
	}
	if m.leaf != nil {
		outer = o.matchOf(m.leaf.In.Key).concepts.Or(o.matchOf(m.leaf.In.Type).concepts)
	}
	said, named := m.said.Without(asked), m.named.Without(asked)
	after, outer = after.Without(asked), outer.Without(asked)
	r.add("label names other attributes", float32(said.And(k.attributes).Len()))
	r.add("label names other modifiers", float32(said.And(k.modifiers).Without(k.current).Len()))
	r.add("name has other attributes", float32(named.And(k.attributes).Len()))
	r.add("name has other modifiers", float32(named.And(k.modifiers).Without(k.current).Len()))
	r.add("after names others", float32(after.And(k.attributes.Or(k.modifiers)).Len()))
	r.flag("label is another amount", said.Meets(k.otherAmount))
	r.flag("name is another amount", named.Or(outer).Meets(k.otherAmount))
	r.flag("after is another amount", after.Meets(k.otherAmount))
	r.flag("unasked update", said.Or(named).Meets(k.updated))
	r.flag("asked modifier", m.said.Or(m.named).Or(m.saidAfter).Meets(o.ask.Concepts.And(k.modifiers)))
	unmet := o.ask.Concepts.And(k.modifiers).Without(k.current).Without(m.said.Or(m.named).Or(m.saidAfter))
	r.flag("other modifier instead", unmet.Len() > 0 && o.namesOther(m))
	r.flag("names only a relative", m.said.Or(m.named).Meets(o.ask.Related) && m.label.Or(m.name).Or(m.after).Found()&o.ask.Head == 0)
	r.flag("marked current", m.said.Or(m.named).Meets(k.current))
	r.flag("marked published", m.said.Or(m.named).Meets(k.published))
	r.flag("marked price", m.said.Or(m.named).Meets(k.price))
	r.flag("marked selected", m.named.Or(outer).Meets(k.selected))
	r.flag("marked title", m.named.Meets(k.title))
	r.flag("names a subject", m.named.Or(outer).Meets(k.subjects))
	r.flag("names main", m.named.Or(outer).Meets(k.main))
	r.flag("names meta", m.named.Or(outer).Meets(k.meta))
	r.flag("names bio", m.said.Or(m.named).Or(outer).Meets(k.bio))
	sign := 1 - 2*flag(o.ask.Concepts.Meets(k.former))
	r.add("struck against ask", sign*flag(m.Element.Struck))
	r.add("former label against ask", sign*flag(m.said.Meets(k.former)))
	r.add("former name against ask", sign*flag(m.named.Meets(k.former)))
	r.flag("inside former", outer.Meets(k.former))
}

// describeScope adds how the mention stands to the words that say which one is meant.
func (o *Offer) describeScope(r *row, m *Mention, around *surroundings) {
	ask, t := o.ask, o.bestTie(m)
	r.contest("tie", t.strength)
	var a anchor
	var shared, ahead int
	if t.anchor != nil {
		a, shared, ahead = *t.anchor, len(t.shared.Text), o.rivalsIn(t.shared.Start, m.start)
	}
	r.add("anchor score", a.score)
	r.add("anchor cover", ask.Cover(a.match, o.anchorTerms()))
	r.add("anchor precision", a.match.Precision())
	r.flag("anchor is emphasised", a.element != nil && o.about[a.element.Index].inside&(heading|bold|link|labelTag) != 0)
	r.flag("anchor follows", a.start > m.start)
	r.flag("inside anchor", a.element != nil && a.start <= m.start && m.end <= a.end)
	r.add("anchor words", float32(a.match.Words))
	r.add("anchor distance", logOf(m.start-a.end))
	r.add("rivals by anchor", logOf(t.within))
	r.add("rivals to anchor", logOf(t.between))
	r.add("rivals ahead by anchor", logOf(ahead))
	r.add("block with anchor", logOf(shared))

	var lead, widerLead, headed, record lang.Match
	if m.leaf != nil {
		lead = ask.Compare(o.vocabulary.Read(m.dataName()))
	}
	for i, at := range o.leads(m, 5) {
		if i == 0 {
			lead = o.lineMatches[at]
		} else if o.fit(o.lineMatches[at]) > o.fit(widerLead) {
			widerLead = o.lineMatches[at]
		}
	}
	var narrow, whole float32
	if m.placed() {
		headed = o.matchOfElement(o.headingBefore(m.Element))
		record = o.holds[o.recordOf(m.Element, 3).Index]
		narrow, whole = o.tightness(o.scopeOf(m.Element, ask.Which)), o.tightness(o.scopeOf(m.Element, ask.Which|ask.Head))
	}
	r.add("lead fit", o.fit(lead))
	r.add("lead which", ask.Cover(lead, ask.Which))
	r.add("wider lead fit", o.fit(widerLead))
	r.add("heading fit", o.fit(headed))
	r.add("heading which", ask.Cover(headed, ask.Which))
	r.add("record which", ask.Cover(record, ask.Which))
	r.contest("which is tight", narrow)
	r.contest("all is tight", whole)
	around.lead, around.heading = lead, headed
	near := m.label.Or(m.after).Or(m.name).Or(m.column).Or(m.row)
	r.contest("anchor and near cover", ask.Cover(near.Or(a.match), ask.All)*(0.5+t.strength/max(2*a.score, 0.01)))
	context := near.Or(m.above).Or(m.outer).Or(lead).Or(widerLead).Or(headed).Or(record)
	r.contest("context cover", ask.Cover(context, ask.All))
	if e := o.subject.element; e != nil {
		context = context.Or(o.holds[e.Index])
	}
	k := known()
	plain := k.current.Or(k.published).Or(k.total).Or(k.first).Or(k.last).Or(k.plainHeads)
	specific := (ask.Head | ask.Which) &^ ask.Naming(plain)
	if demanded := ask.Naming(k.demanding) & ask.WithRole(lang.Modifier); demanded != 0 {
		m.unfounded = demanded&context.Or(m.below).Or(m.before).Found() == 0
	}
	r.flag("unfounded", m.unfounded)
	r.flag("specific terms all unmet", specific != 0 && specific&(context.Found()|a.match.Found()) == 0)
	r.flag("specific terms not near", specific != 0 && specific&near.Or(m.above).Or(lead).Found() == 0)
	r.add("qualifiers unmet", countOf(ask.WithRole(lang.Qualifier)&^(context.Found()|context.Related|a.match.Found())))
}

func (o *Offer) tightness(scope *page.Element) float32 {
	if scope == nil {
		return 0
	}
	return 1 / (1 + 0.3*logOf(o.rivalsIn(scope.Start, scope.End)) + 0.1*logOf(len(scope.Text)))
}

// describeNeighbours adds how the text nodes on either side match the ask, and
// which of them the markup binds to the value: "12 replies 340 views" reads both ways.
func (o *Offer) describeNeighbours(r *row, m *Mention, around *surroundings) {
	var before, after, bound lang.Match
	var lean float32
	var named lang.Concepts
	if m.placed() {
		left, leftDepth := o.neighbour(m, -1)
		right, rightDepth := o.neighbour(m, 1)
		before, after, lean = o.ask.Compare(left), o.ask.Compare(right), float32(leftDepth-rightDepth)
		if bound, named = before, o.vocabulary.Concepts(left); lean < 0 {
			bound, named = after, o.vocabulary.Concepts(right)
		}
	}
	k := known()
	around.previous, around.next, around.bound = before, after, bound
	r.add("previous text fit", o.fit(before))
	r.add("next text fit", o.fit(after))
	r.add("leans back", lean)
	r.contest("bound text fit", o.fit(bound))
	r.add("bound text head", o.ask.Cover(bound, o.ask.Head))
	r.add("bound text words", float32(bound.Words))
	r.add("bound text names others", float32(named.Without(o.ask.Concepts.Or(o.ask.Related)).And(k.attributes.Or(k.modifiers)).Without(k.current).Len()))
}

// neighbour returns the nearest words before (-1) or after (1) a mention that
// stand in one text node, and the depth of the element that holds both.
func (o *Offer) neighbour(m *Mention, direction int) ([]lang.Word, int) {
	at := o.wordAt(m.end)
	if direction < 0 {
		at = o.wordAt(m.start) - 1
	}
	if at < 0 || at >= len(o.words) {
		return nil, 0
	}
	offset := int(o.offsets[at])
	run := o.runAt(&o.lines[o.lineAt(offset)], offset)
	depth := run.Parent.CommonAncestor(m.Element).Depth
	if direction < 0 {
		return last(o.wordsIn(run.Start, min(run.End, m.start)), labelWords), depth
	}
	return first(o.wordsIn(max(run.Start, m.end), run.End), unitWords), depth
}

// namesOther reports whether a mention's label or name says that it is another
// one than is asked for: the cooking time, not the total.
func (o *Offer) namesOther(m *Mention) bool {
	k := known()
	return m.said.Or(m.named).And(k.modifiers).Without(k.current.Or(o.ask.Concepts).Or(o.ask.Related)).Len() > 0
}
