package candidates

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

func (g *gatherer) gatherBooleans() {
	for at := 0; at < len(g.Lines); at++ {
		if g.takeCountBelow(at) {
			at++
			continue
		}
		l := &g.Lines[at]
		first := len(g.all)
		for _, run := range g.Page.Runs[l.FirstRun : l.LastRun+1] {
			// "Available online:" says nothing without the 0 that follows it.
			if run.End == l.End || !strings.HasSuffix(g.Page.All[run.Start:run.End], ":") {
				g.takeBoolean(run.Parent, at, run.Start, run.End)
			}
		}
		// The whole line counts where it says more than its parts, as "<b>not</b> in stock" does.
		if parts := len(g.all); l.FirstRun < l.LastRun {
			g.takeBoolean(l.Element, at, l.Start, l.End)
			if len(g.all) > parts && parts > first {
				g.keepBetter(first, parts)
			}
		}
	}
}

// keepBetter drops the last mention, a line, if one of its parts says the same.
// Otherwise the parts are fragments.
func (g *gatherer) keepBetter(first, line int) {
	if slices.ContainsFunc(g.all[first:line], func(m *Mention) bool { return m.Key == g.all[line].Key }) {
		g.all = g.all[:line]
		return
	}
	for _, m := range g.all[first:line] {
		m.Fragment = true
	}
}

func (g *gatherer) takeBoolean(e *page.Element, at, start, end int) {
	if end-start > evidence.LongestStatus {
		return
	}
	_, isStock := types.Stock(g.Page.All[start:end])
	if g.AsksStock() && !isStock && g.LineMatches[at].Or(g.LineMatches[max(at-1, 0)]).Hits == 0 {
		return
	}
	m := g.span(e, at, start, end)
	if label := strings.IndexByte(m.Text, ':'); label > 0 && !isStock {
		m.Start, m.End = locator.Trim(g.Page.All, start+label, end)
		m.Text, m.Form = g.Page.All[m.Start:m.End], locator.Labelled
	}
	if isCount(m.Text) && m.Form != locator.Labelled {
		return
	}
	value, err := locator.Parse(types.Boolean, m.Text, e.Node, g.Locale)
	if err == nil && (!isStock || g.AsksStock() || g.LineMatches[at].Found() != 0) {
		m.Value = value
		g.add(m)
	}
}

// takeCountBelow takes the line after a bare label such as "In stock:", where that line is the label's answer.
func (g *gatherer) takeCountBelow(at int) bool {
	const longestAnswer = 6
	if !g.AsksStock() || at+1 == len(g.Lines) || g.Lines[at+1].End-g.Lines[at+1].Start > longestAnswer {
		return false
	}
	label, next := &g.Lines[at], &g.Lines[at+1]
	const nearest = 2 // a label and its answer are siblings, or nearly
	apart := next.Element.Depth - label.Element.CommonAncestor(next.Element).Depth
	if apart > nearest || next.Element.Node.Data == "option" {
		return false
	}
	text, tag := g.Page.All[label.Start:label.End], evidence.CellOf(label.Element).Node.Data
	if !strings.HasSuffix(text, ":") && tag != "dt" && tag != "th" && tag != "td" {
		return false
	}
	state, _ := types.Stock(strings.TrimSuffix(text, ":") + ": 1")
	if state != types.InStock || measure.DigitShare(text) > 0 {
		return false
	}
	m := g.span(next.Element, at+1, next.Start, next.End)
	value, err := locator.Parse(types.Boolean, m.Text, next.Element.Node, g.Locale)
	if err == nil {
		m.Value = value
		g.add(m)
	}
	return err == nil
}

// isCount knows a number over 1, which is an answer only right after its label.
func isCount(text string) bool {
	return text != "0" && text != "1" && strings.Trim(text, "0123456789+") == ""
}
