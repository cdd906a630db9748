package draft

import (
	"slices"
	"strconv"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/grid"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// SettleColumn records how a column's values stand in their rows, and the header above them in a table.
func (w Writer) SettleColumn(r *locator.Rule) {
	r.SettleInRows(w.Rows, w.Context())
	if r.Setting != nil {
		r.Setting.Cell.Former = r.Struck || w.Asked.Concepts.Meets(survey.Known().Former)
	}
}

// spannedRule returns that of a column of a table in which cells reach into the rows below, or else nil.
func (w Writer) spannedRule(m *evidence.Mention) *locator.Rule {
	cell := w.HeadersOf(m)
	reaches := func(row []*page.Element) bool {
		return slices.ContainsFunc(row[0].Children, func(e *page.Element) bool {
			return grid.Span(e.Node, "rowspan") > 1
		})
	}
	if !evidence.HasColumn(cell) || m.Attr != "" || !slices.ContainsFunc(w.Rows, reaches) {
		return nil
	}
	r := &locator.Rule{Selector: "tr > :nth-child(" + strconv.Itoa(cell.Column+1) + ")"}
	_ = r.Compile() // it has just been written as valid CSS
	return r
}

// ColumnRule returns the rule, relative to each row, that reads the most of a
// column's members and nothing else. It returns nil if none reads any.
func (w Writer) ColumnRule(m *evidence.Mention) (best *locator.Rule) {
	if spanned := w.spannedRule(m); spanned != nil {
		return spanned
	}
	wanted, most := make([]*evidence.Mention, len(w.Rows)), 0
	for _, member := range m.Members {
		wanted[w.RowOf(member)] = member
	}
	for _, set := range w.memberSets(m.Members) {
		css, ok := w.columnSelector(m.Members, set)
		if !ok {
			continue
		}
		for _, r := range w.memberReadings(m.Members[0], set[0]) {
			r.Selector, r.Struck = css, m.Element.Struck
			if !w.Page.Source.IsJSON() {
				r.Selector += m.Suffix()
			}
			if r.Compile() != nil {
				continue
			}
			if score := w.agreementOf(&r, wanted); score > most {
				best, most = &r, score
			}
		}
	}
	return best
}

// columnSelector reports false if no selector reaches any of the set. One that
// also matches in a row with no member is allowed, since it often finds there
// the same value in other markup.
func (w Writer) columnSelector(members []*evidence.Mention, set []*page.Element) (string, bool) {
	targets := make([]*page.Element, len(w.Rows))
	for i, member := range members {
		row := w.RowOf(member)
		if set[i].Depth < w.Rows[row][0].Depth {
			return "", false
		}
		targets[row] = set[i]
	}
	css, misses := w.Prover().ColumnSelector(locator.Column{
		Rows: w.Rows, Targets: targets, Priced: w.Kind == types.Money,
		Gives: func(row int, e *page.Element) bool { return targets[row] == nil || e == targets[row] },
	})
	return css, css != "" || misses == 0
}

// agreementOf counts the rows where a rule reads the wanted member, less those where it reads another value.
func (w Writer) agreementOf(r *locator.Rule, wanted []*evidence.Mention) (score int) {
	for i, row := range w.Rows {
		readings, err := r.ReadRow(locator.Nodes(row), w.Context())
		switch {
		case err != nil:
		case wanted[i] != nil && evidence.KeyOf(readings[0].Value) == evidence.KeyOf(wanted[i].Value):
			score += 2
		case wanted[i] != nil:
			score--
		}
	}
	return score
}
