package features

import (
	"cmp"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// describeAgreement adds what other mentions say of the same value.
func (d describer) describeAgreement(r *Row, m *evidence.Mention) {
	key := m.Key
	if m.Members != nil {
		key = m.Members[0].Key
	}
	a := cmp.Or(d.Values[key], &evidence.Agreement{Count: 1}) // the parts of a line are no mentions of their own
	r.Add("mentions", measure.LogOf(a.Count))
	r.Add("shown", measure.LogOf(a.Shown))
	r.Contest("in JSON-LD", a.Linked)
	r.Contest("in meta", a.Meta)
	r.Add("in script data", a.State)
	r.Add("in attribute", a.Attribute)
	r.Add("labelled somewhere", a.Label)
	r.Add("named somewhere", a.Name)
	r.Contest("shown near subject", a.NearSubject)
	r.Flag("in some heading", a.InHeading)
	r.Add("in some link", a.InLink)
	sign := d.formerSign()
	r.Add("struck somewhere", sign*float32(a.Struck)/float32(max(a.Shown, 1)))
	r.Add("former somewhere", sign*float32(a.Former)/float32(a.Count))
	r.Add("replaced somewhere", sign*(measure.Flag(a.Replaced)-measure.Flag(a.Replaces)))
	r.Add("replaced here", sign*(measure.Flag(m.Replaced)-measure.Flag(m.Replaces)))
	var inCents bool
	if d.Kind == types.Money {
		cents := m.Value
		cents.Amount = cents.Amount.Shift(2)
		inCents = d.Values[evidence.KeyOf(cents)] != nil
	}
	r.Flag("also in cents", inCents)
}

// describeData adds where a value stands in structured data.
func (d describer) describeData(r *Row, m *evidence.Mention) {
	var depth, arrays, index, likeness float32
	var aside, typed bool
	if m.Leaf != nil {
		k := survey.Known()
		for in := m.Leaf.In; in != nil; in = in.Parent {
			if in.Parent != nil && in.Parent.Array && in.Key != "@graph" && in.Key != "" {
				arrays, index = arrays+1, index+float32(in.Index)
			}
			names := d.MatchOf(in.Key).Concepts.Or(d.MatchOf(in.Type).Concepts)
			asides := k.Related.Or(k.Comments).Or(k.Breadcrumb).Or(k.Cart).Or(k.OtherAmount)
			aside = aside || names.Meets(asides) || strings.HasSuffix(in.Type, "List")
		}
		depth, typed = float32(m.Leaf.In.Depth), d.MatchOf(m.Leaf.In.Type).Concepts.Meets(k.Subjects.Or(k.Current))
		likeness = d.Likeness(d.Vocabulary.Read(m.DataName()), d.Subject.Heading)
	}
	r.Add("data depth", depth)
	r.Add("data arrays", arrays)
	r.Add("data index", measure.LogOf(int(index)))
	r.Flag("data aside", aside)
	r.Flag("data of a subject", typed)
	r.Add("data like subject", likeness)
}
