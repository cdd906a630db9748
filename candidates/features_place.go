package candidates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// describePlace adds what kind of element and region the mention stands in.
func (o *Offer) describePlace(r *row, m *Mention) {
	k, e := known(), m.Element
	a := &o.about[e.Index]
	for _, source := range [...]Source{Text, Attribute, Meta, Microdata, LinkedData, State} {
		r.flag(string(source), m.Source == source)
	}
	r.flag("hidden", m.placed() && e.Hidden)
	r.flag("has itemprop", e.Attr("itemprop") != "")
	for i, name := range [...]string{"link", "image", "heading", "bold", "control", "choice", "cell", "list item", "paragraph", "main", "article", "form", "time", "label"} {
		r.flag(name, a.inside&(1<<i) != 0)
	}
	level := 0
	for h, up := e, 0; h != nil && level == 0 && up < 3; h, up = h.Parent, up+1 {
		level = h.HeadingLevel()
	}
	r.add("heading level", float32(level))
	r.flag("in related", a.region.Meets(k.related))
	r.flag("in carousel", a.region.Meets(k.carousel))
	r.flag("in navigation", a.region.Meets(k.navigation))
	r.flag("in breadcrumb", a.region.Meets(k.breadcrumb))
	r.flag("in footer", a.region.Meets(k.footer))
	r.flag("in header", a.region.Meets(k.header))
	r.flag("in sidebar", a.region.Meets(k.sidebar))
	r.flag("in overlay", a.region.Meets(k.overlay))
	r.flag("in cart", a.region.Meets(k.cart))
	r.flag("in comments", a.region.Meets(k.comments))
	r.flag("in asked region", a.region.Meets(o.ask.Concepts.Without(k.subjects)))

	var target lang.Match
	for l, up := e, 0; a.inside&link != 0 && l != nil && up < 4 && target.Words == 0; l, up = l.Parent, up+1 {
		if href := l.Attr("href"); href != "" && len(href) < 200 {
			target = o.ask.Compare(o.vocabulary.Read(href))
		}
	}
	r.add("address cover", o.ask.Cover(target, o.ask.Head|o.ask.Which))
	r.add("address words", float32(target.Words))

	p, leader := o.peers[a.signature], m
	if p == nil || !m.placed() {
		p = &peers{}
	}
	if m.Members != nil {
		leader = m.Members[0]
	}
	r.add("peers", logOf(p.count))
	r.add("peer values", logOf(p.changes))
	r.flag("first peer", p.first != nil && p.first.start == leader.start)
	r.flag("peer that is asked for", p.count > 1 && (o.ask.Concepts.Meets(k.first) && p.first.start == m.start || o.ask.Concepts.Meets(k.last) && p.last == m ||
		o.ask.Concepts.Meets(k.minimum) && p.least.Key == m.Key || o.ask.Concepts.Meets(k.maximum) && p.most.Key == m.Key))
}

// describeSubject adds how the mention stands to what the page is about.
func (o *Offer) describeSubject(r *row, m *Mention) {
	const far = 14
	subject, e := o.subject.element, m.Element
	distance, rivals, shared, levels, card, action, place := float32(far), float32(far), float32(1), float32(far), float32(0), float32(far), float32(-1)
	var underSubject, underRelated, inSubject bool
	if m.placed() {
		place = float32(m.start) / float32(len(o.Page.Text)+1)
		h := o.headingBefore(e)
		underSubject = h != nil && subject != nil && (h.Contains(subject) || h.Index < subject.Index && subject.Index < e.Index)
		underRelated = h != nil && !underSubject && o.vocabulary.Concepts(o.wordsIn(h.Start, h.End)).Meets(known().related)
		if c := o.about[e.Index].card; c != nil && (subject == nil || !c.Contains(subject)) {
			card = nearness(len(c.Text), 200)
		}
		at, _ := slices.BinarySearch(o.actions, m.start)
		for _, offset := range o.actions[max(at-1, 0):min(at+1, len(o.actions))] {
			action = min(action, logOf(offset-m.start))
		}
	}
	if m.placed() && subject != nil {
		common := subject.CommonAncestor(e)
		distance = logOf(m.start-subject.End) * (1 - 2*flag(m.start < subject.Start))
		rivals = logOf(o.rivalsIn(min(subject.Start, m.start+1), max(subject.Start, m.start)))
		shared, levels = float32(len(common.Text))/float32(len(o.Page.Text)+1), float32(subject.Depth-common.Depth)
		inSubject = subject.Contains(e)
	}
	r.add("place", place)
	r.add("distance from subject", distance)
	r.contest("near subject", 1/(1+max(distance, -distance)))
	r.add("rivals to subject", rivals)
	r.add("rivals ahead", logOf(o.rivalsIn(0, m.start)))
	r.add("share with subject", shared)
	r.add("levels above subject", levels)
	r.flag("in subject", inSubject)
	r.flag("is subject", inSubject && m.start == subject.Start && m.end == subject.End)
	r.flag("under subject", underSubject)
	r.flag("under related", underRelated)
	r.add("in a card", card)
	r.add("distance to buying", action)
}

// describeAgreement adds what other mentions say of the same value.
func (o *Offer) describeAgreement(r *row, m *Mention) {
	key := m.Key
	if m.Members != nil {
		key = m.Members[0].Key
	}
	a := cmp.Or(o.values[key], &agreement{count: 1}) // the parts of a line are no mentions of their own
	r.add("mentions", logOf(a.count))
	r.add("shown", logOf(a.shown))
	r.contest("in JSON-LD", a.linked)
	r.contest("in meta", a.meta)
	r.add("in script data", a.state)
	r.add("in attribute", a.attribute)
	r.add("labelled somewhere", a.label)
	r.add("named somewhere", a.name)
	r.contest("shown near subject", a.nearSubject)
	r.flag("in some heading", a.inHeading)
	r.add("in some link", a.inLink)
	sign := 1 - 2*flag(o.ask.Concepts.Meets(known().former))
	r.add("struck somewhere", sign*float32(a.struck)/float32(max(a.shown, 1)))
	r.add("former somewhere", sign*float32(a.former)/float32(a.count))
	r.add("replaced somewhere", sign*(flag(a.replaced)-flag(a.replaces)))
	r.add("replaced here", sign*(flag(m.replaced)-flag(m.replaces)))
	var inCents bool
	if o.Kind == types.Money {
		cents := m.Value
		cents.Amount = cents.Amount.Shift(2)
		inCents = o.values[valueKey(cents)] != nil
	}
	r.flag("also in cents", inCents)
}

// describeData adds where a value stands in structured data.
func (o *Offer) describeData(r *row, m *Mention) {
	var depth, arrays, index, likeness float32
	var aside, typed bool
	if m.leaf != nil {
		k := known()
		for in := m.leaf.In; in != nil; in = in.Parent {
			if in.Parent != nil && in.Parent.Array && in.Key != "@graph" && in.Key != "" {
				arrays, index = arrays+1, index+float32(in.Index)
			}
			names := o.matchOf(in.Key).concepts.Or(o.matchOf(in.Type).concepts)
			aside = aside || names.Meets(k.related.Or(k.comments).Or(k.breadcrumb).Or(k.cart).Or(k.otherAmount)) || strings.HasSuffix(in.Type, "List")
		}
		depth, typed = float32(m.leaf.In.Depth), o.matchOf(m.leaf.In.Type).concepts.Meets(k.subjects.Or(k.current))
		likeness = o.likeness(o.vocabulary.Read(m.dataName()), o.subject.heading)
	}
	r.add("data depth", depth)
	r.add("data arrays", arrays)
	r.add("data index", logOf(int(index)))
	r.flag("data aside", aside)
	r.flag("data of a subject", typed)
	r.add("data like subject", likeness)
}

// describeList adds what the members of a list are like.
func (o *Offer) describeList(r *row, m *Mention) {
	var length, digits, linked, named, labels, alike, others, covered, rows, columns, instance float32
	distinct, count := map[uint64]bool{}, float32(max(len(m.Members), 1))
	for _, member := range m.Members[:min(len(m.Members), 500)] {
		distinct[member.Key] = true
		length, instance = length+float32(len(member.Text)), instance+member.own.Instance()
		columns = max(columns, flag(o.headersOf(member).Column != o.headersOf(m).Column))
		digits += flag(digitShare(member.Text[:min(len(member.Text), 6)]) > 0 || strings.ContainsAny(member.Text, "½¼¾⅓"))
		linked += flag(o.about[member.Element.Index].inside&link != 0)
		named += o.ask.Cover(member.name.Or(member.outer), o.ask.Head|o.ask.Which)
		alike += flag(o.about[member.Element.Index].signature == o.about[m.Element.Index].signature)
		others += flag(member.Element.Struck || o.namesOther(member) || member.saidAfter.Meets(known().otherAmount))
		labels += flag(strings.HasSuffix(member.Text, ":"))
	}
	sampled := min(count, 500)
	if len(m.Members) > 0 {
		covered = length * count / sampled / float32(max(m.Members[len(m.Members)-1].end-m.start, 1))
	}
	if o.Rows != nil {
		rows = count / float32(len(o.Rows))
	}
	r.contest("members", logOf(len(m.Members)))
	r.add("member length", logOf(int(length/sampled)))
	r.add("members distinct", float32(len(distinct))/sampled)
	r.add("members counted", digits/sampled)
	r.add("members linked", linked/sampled)
	r.add("members named", named/sampled)
	r.add("members unlike", (float32(min(len(m.Members), 500))-alike)/sampled)
	r.add("members are others", others/sampled)
	r.add("members are labels", labels/sampled)
	r.add("members fill their span", covered)
	r.add("member lines", logOf(m.lastLine()-m.line))
	r.add("member columns", columns)
	r.add("member instance", instance/sampled)
	r.flag("in asked section", m.section != nil)
	r.add("rows filled", rows)
}
