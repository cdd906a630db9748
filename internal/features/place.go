package features

import (
	"slices"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
)

var sources = [...]evidence.Source{
	evidence.Text, evidence.Attribute, evidence.Meta, evidence.Microdata, evidence.LinkedData, evidence.State,
}

// elementKinds name the lowest bits of a [regions.Set], in order.
var elementKinds = [...]string{
	"link", "image", "heading", "bold", "control", "choice", "cell", "list item", "paragraph",
	"main", "article", "form", "time", "label",
}

// describePlace adds what kind of element and region the mention stands in.
func (d describer) describePlace(r *Row, m *evidence.Mention) {
	k, e := survey.Known(), m.Element
	a := &d.About[e.Index]
	for _, source := range sources {
		r.Flag(string(source), m.Source == source)
	}
	r.Flag("hidden", m.Placed() && e.Hidden)
	r.Flag("has itemprop", e.Attr("itemprop") != "")
	for i, name := range elementKinds {
		r.Flag(name, a.Inside&(1<<i) != 0)
	}
	level := 0
	for h, up := e, 0; h != nil && level == 0 && up < 3; h, up = h.Parent, up+1 {
		level = h.HeadingLevel()
	}
	r.Add("heading level", float32(level))
	r.Flag("in related", a.Region.Meets(k.Related))
	r.Flag("in carousel", a.Region.Meets(k.Carousel))
	r.Flag("in navigation", a.Region.Meets(k.Navigation))
	r.Flag("in breadcrumb", a.Region.Meets(k.Breadcrumb))
	r.Flag("in footer", a.Region.Meets(k.Footer))
	r.Flag("in header", a.Region.Meets(k.Header))
	r.Flag("in sidebar", a.Region.Meets(k.Sidebar))
	r.Flag("in overlay", a.Region.Meets(k.Overlay))
	r.Flag("in cart", a.Region.Meets(k.Cart))
	r.Flag("in comments", a.Region.Meets(k.Comments))
	r.Flag("in asked region", a.Region.Meets(d.Asked.Concepts.Without(k.Subjects)))

	var target lang.Match
	for l, up := e, 0; a.Inside&regions.Link != 0 && l != nil && up < 4 && target.Words == 0; l, up = l.Parent, up+1 {
		if href := l.Attr("href"); href != "" && len(href) < 200 {
			target = d.Asked.Compare(d.Vocabulary.Read(href))
		}
	}
	r.Add("address cover", d.Asked.Cover(target, d.Asked.Head|d.Asked.Which))
	r.Add("address words", float32(target.Words))

	p, leader := d.Peers[a.Signature], m
	if p == nil || !m.Placed() {
		p = &evidence.Peers{}
	}
	if m.Members != nil {
		leader = m.Members[0]
	}
	r.Add("peers", measure.LogOf(p.Count))
	r.Add("peer values", measure.LogOf(p.Changes))
	r.Flag("first peer", p.First != nil && p.First.Start == leader.Start)
	asked := d.Asked.Concepts
	r.Flag("peer that is asked for", p.Count > 1 && (asked.Meets(k.First) && p.First.Start == m.Start ||
		asked.Meets(k.Last) && p.Last == m ||
		asked.Meets(k.Minimum) && p.Least.Key == m.Key ||
		asked.Meets(k.Maximum) && p.Most.Key == m.Key))
}

// describeSubject adds how the mention stands to what the page is about.
func (d describer) describeSubject(r *Row, m *evidence.Mention) {
	const far = 14
	subject, e := d.Subject.Element, m.Element
	var distance, rivals, levels, action float32 = far, far, far, far
	var shared, card, place float32 = 1, 0, -1
	var underSubject, underRelated, inSubject bool
	if m.Placed() {
		place = float32(m.Start) / float32(len(d.Page.Text)+1)
		h := d.HeadingBefore(e)
		underSubject = h != nil && subject != nil &&
			(h.Contains(subject) || h.Index < subject.Index && subject.Index < e.Index)
		underRelated = h != nil && !underSubject && d.ConceptsIn(h).Meets(survey.Known().Related)
		if c := d.About[e.Index].Card; c != nil && (subject == nil || !c.Contains(subject)) {
			card = measure.Nearness(len(c.Text), 200)
		}
		at, _ := slices.BinarySearch(d.Actions, m.Start)
		for _, offset := range d.Actions[max(at-1, 0):min(at+1, len(d.Actions))] {
			action = min(action, measure.LogOf(offset-m.Start))
		}
	}
	if m.Placed() && subject != nil {
		common := subject.CommonAncestor(e)
		distance = measure.LogOf(m.Start-subject.End) * (1 - 2*measure.Flag(m.Start < subject.Start))
		rivals = measure.LogOf(d.RivalsIn(min(subject.Start, m.Start+1), max(subject.Start, m.Start)))
		shared, levels = float32(len(common.Text))/float32(len(d.Page.Text)+1), float32(subject.Depth-common.Depth)
		inSubject = subject.Contains(e)
	}
	r.Add("place", place)
	r.Add("distance from subject", distance)
	r.Contest("near subject", 1/(1+max(distance, -distance)))
	r.Add("rivals to subject", rivals)
	r.Add("rivals ahead", measure.LogOf(d.RivalsIn(0, m.Start)))
	r.Add("share with subject", shared)
	r.Add("levels above subject", levels)
	r.Flag("in subject", inSubject)
	r.Flag("is subject", inSubject && m.Start == subject.Start && m.End == subject.End)
	r.Flag("under subject", underSubject)
	r.Flag("under related", underRelated)
	r.Add("in a card", card)
	r.Add("distance to buying", action)
}
