package features

import (
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
)

// scopeOf returns the innermost element around e that holds as much of the
// terms as the whole page does, or nil where the page holds none.
func (d describer) scopeOf(e *page.Element, terms lang.Terms) *page.Element {
	wanted := d.Holds[0].Found() & terms
	for ; wanted != 0 && e != nil; e = e.Parent {
		if d.Holds[e.Index].Found()&wanted == wanted {
			return e
		}
	}
	return nil
}

// describeScope adds how the mention stands to the words that say which one is meant.
func (d describer) describeScope(r *Row, m *evidence.Mention, around *surroundings) {
	ask, t := d.Asked, d.BestTie(m)
	r.Contest("tie", t.Strength)
	var a evidence.Anchor
	var shared, ahead int
	if t.Anchor != nil {
		a, shared, ahead = *t.Anchor, len(t.Shared.Text), d.RivalsIn(t.Shared.Start, m.Start)
	}
	r.Add("anchor score", a.Score)
	r.Add("anchor cover", ask.Cover(a.Match, d.AnchorTerms()))
	r.Add("anchor precision", a.Match.Precision())
	const emphasis = regions.Heading | regions.Bold | regions.Link | regions.Label
	r.Flag("anchor is emphasised", a.Element != nil && d.IsInside(a.Element, emphasis))
	r.Flag("anchor follows", a.Start > m.Start)
	r.Flag("inside anchor", a.Element != nil && a.Start <= m.Start && m.End <= a.End)
	r.Add("anchor words", float32(a.Match.Words))
	r.Add("anchor distance", measure.LogOf(m.Start-a.End))
	r.Add("rivals by anchor", measure.LogOf(t.Within))
	r.Add("rivals to anchor", measure.LogOf(t.Between))
	r.Add("rivals ahead by anchor", measure.LogOf(ahead))
	r.Add("block with anchor", measure.LogOf(shared))

	var lead, widerLead, headed, record lang.Match
	if m.Leaf != nil {
		lead = ask.Compare(d.Vocabulary.Read(m.DataName()))
	}
	for i, at := range d.Leads(m, 5) {
		if i == 0 {
			lead = d.LineMatches[at]
		} else if d.Fit(d.LineMatches[at]) > d.Fit(widerLead) {
			widerLead = d.LineMatches[at]
		}
	}
	var narrow, whole float32
	if m.Placed() {
		headed = d.MatchOfElement(d.HeadingBefore(m.Element))
		record = d.Holds[d.RecordOf(m.Element, 3).Index]
		narrow = d.tightness(d.scopeOf(m.Element, ask.Which))
		whole = d.tightness(d.scopeOf(m.Element, ask.Which|ask.Head))
	}
	r.Add("lead fit", d.Fit(lead))
	r.Add("lead which", ask.Cover(lead, ask.Which))
	r.Add("wider lead fit", d.Fit(widerLead))
	r.Add("heading fit", d.Fit(headed))
	r.Add("heading which", ask.Cover(headed, ask.Which))
	r.Add("record which", ask.Cover(record, ask.Which))
	r.Contest("which is tight", narrow)
	r.Contest("all is tight", whole)
	around.lead, around.heading = lead, headed
	near := m.Near()
	r.Contest("anchor and near cover", ask.Cover(near.Or(a.Match), ask.All)*(0.5+t.Strength/max(2*a.Score, 0.01)))
	context := near.Or(m.Above).Or(m.Outer).Or(lead).Or(widerLead).Or(headed).Or(record)
	r.Contest("context cover", ask.Cover(context, ask.All))
	if e := d.Subject.Element; e != nil {
		context = context.Or(d.Holds[e.Index])
	}
	k := survey.Known()
	plain := k.Current.Or(k.Published).Or(k.Total).Or(k.First).Or(k.Last).Or(k.PlainHeads)
	specific := (ask.Head | ask.Which) &^ ask.Naming(plain)
	if demanded := ask.Naming(k.Demanding) & ask.WithRole(lang.Modifier); demanded != 0 {
		m.Unfounded = demanded&context.Or(m.Below).Or(m.Before).Found() == 0
	}
	r.Flag("unfounded", m.Unfounded)
	r.Flag("specific terms all unmet", specific != 0 && specific&(context.Found()|a.Match.Found()) == 0)
	r.Flag("specific terms not near", specific != 0 && specific&near.Or(m.Above).Or(lead).Found() == 0)
	r.Add("qualifiers unmet", countOf(ask.WithRole(lang.Qualifier)&^(context.Found()|context.Related|a.Match.Found())))
}

func (d describer) tightness(scope *page.Element) float32 {
	if scope == nil {
		return 0
	}
	return 1 / (1 + 0.3*measure.LogOf(d.RivalsIn(scope.Start, scope.End)) + 0.1*measure.LogOf(len(scope.Text)))
}
