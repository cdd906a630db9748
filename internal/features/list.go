package features

import (
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
)

// describeList adds what the members of a list are like.
func (d describer) describeList(r *Row, m *evidence.Mention) {
	var length, digits, linked, named, labels, alike, others, covered, rows, columns, instance float32
	distinct, count := map[uint64]bool{}, float32(max(len(m.Members), 1))
	for _, member := range m.Members[:min(len(m.Members), 500)] {
		distinct[member.Key] = true
		length, instance = length+float32(len(member.Text)), instance+member.Own.Instance()
		columns = max(columns, measure.Flag(d.HeadersOf(member).Column != d.HeadersOf(m).Column))
		opening := member.Text[:min(len(member.Text), 6)]
		digits += measure.Flag(measure.DigitShare(opening) > 0 || strings.ContainsAny(member.Text, "½¼¾⅓"))
		linked += measure.Flag(d.IsInside(member.Element, regions.Link))
		named += d.Asked.Cover(member.Name.Or(member.Outer), d.Asked.Head|d.Asked.Which)
		alike += measure.Flag(d.About[member.Element.Index].Signature == d.About[m.Element.Index].Signature)
		isOtherAmount := member.SaidAfter.Meets(survey.Known().OtherAmount)
		others += measure.Flag(member.Element.Struck || d.NamesOther(member) || isOtherAmount)
		labels += measure.Flag(strings.HasSuffix(member.Text, ":"))
	}
	sampled := min(count, 500)
	if len(m.Members) > 0 {
		covered = length * count / sampled / float32(max(m.Members[len(m.Members)-1].End-m.Start, 1))
	}
	if d.Rows != nil {
		rows = count / float32(len(d.Rows))
	}
	r.Contest("members", measure.LogOf(len(m.Members)))
	r.Add("member length", measure.LogOf(int(length/sampled)))
	r.Add("members distinct", float32(len(distinct))/sampled)
	r.Add("members counted", digits/sampled)
	r.Add("members linked", linked/sampled)
	r.Add("members named", named/sampled)
	r.Add("members unlike", (float32(min(len(m.Members), 500))-alike)/sampled)
	r.Add("members are others", others/sampled)
	r.Add("members are labels", labels/sampled)
	r.Add("members fill their span", covered)
	r.Add("member lines", measure.LogOf(m.LastLine()-m.Line))
	r.Add("member columns", columns)
	r.Add("member instance", instance/sampled)
	r.Flag("in asked section", m.Section != nil)
	r.Add("rows filled", rows)
}
