package candidates

import (
	"slices"
	"sort"
	"strings"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A gatherer collects the mentions of the wanted type.
type gatherer struct {
	*evidence.Inquiry
	all   []*Mention
	split []*Mention // those that run over several blocks
	slab  measure.Slab[Mention]
}

// add keeps a copy of a mention.
func (g *gatherer) add(m *Mention) *Mention {
	if g.Kind == types.Text {
		m.Key = evidence.TextKey(types.TrimLabel(m.Text))
	} else {
		m.Key = evidence.KeyOf(m.Value)
	}
	kept := g.slab.New()
	*kept, g.all = *m, append(g.all, kept)
	return kept
}

func (g *gatherer) addSpan(e *page.Element, at, start, end int) *Mention {
	return g.add(g.span(e, at, start, end))
}

func (g *gatherer) span(e *page.Element, at, start, end int) *Mention {
	return &Mention{
		Text: g.Page.All[start:end], Element: e, Source: Text,
		Start: start, End: end, Line: at, LabelStart: min(g.Lines[at].Start, start),
	}
}

func (g *gatherer) gather() {
	switch g.Kind {
	case types.Text:
		g.gatherElements()
		g.gatherTextPieces()
		if g.WantsProse() && !g.Listed() {
			g.gatherProse()
		}
	case types.Boolean:
		g.gatherBooleans()
	case types.URL:
		g.gatherLinks()
	default:
		g.gatherTyped()
	}
	g.gatherAttributes()
	g.gatherData()
	if g.Page.Source.IsJSON() {
		g.keepJSONValues()
	}
}

// gatherTyped looks in each text node, in each line and in each small block of
// lines, since a value may be split over any of them.
func (g *gatherer) gatherTyped() {
	for at := range g.Lines {
		l, first := &g.Lines[at], len(g.all)
		labelStart := l.Start
		for _, run := range g.Page.Runs[l.FirstRun : l.LastRun+1] {
			for _, match := range types.Find(g.Kind, g.Page.All[run.Start:run.End], g.Locale) {
				m := g.addTyped(run.Parent, at, run.Start, match)
				m.LabelStart = labelStart
				if match.Marked || g.Kind != types.Money {
					labelStart = m.End
				}
			}
		}
		if l.FirstRun < l.LastRun {
			g.findJoined(at, first)
		}
	}
	const longestSplit = 28
	for _, e := range g.Page.Elements {
		if len(e.Text) <= longestSplit && strings.Contains(e.Text, "\n") && !wraps(e) && g.Kind != types.Number {
			g.findSplit(e)
		}
	}
}

// addTyped keeps a match in the text that starts at offset.
func (g *gatherer) addTyped(e *page.Element, at, offset int, match types.Match) *Mention {
	m := g.span(e, at, offset+match.Start, offset+match.End)
	m.Value = g.Locale.InZone(match.Value)
	m.Marked, m.Ambiguous, m.Relative, m.Partial = match.Marked, match.Ambiguous, match.Relative, match.Partial
	return g.add(m)
}

// findJoined takes the values that run over several text nodes of a line,
// whose own values are those gathered from first on.
func (g *gatherer) findJoined(at, first int) {
	l, parts := &g.Lines[at], g.all[first:]
	for _, match := range types.Find(g.Kind, g.Page.All[l.Start:l.End], g.Locale) {
		from, to := l.Start+match.Start, l.Start+match.End
		for len(parts) > 0 && parts[0].End <= from {
			parts = parts[1:]
		}
		inside := parts[:sort.Search(len(parts), func(i int) bool { return parts[i].Start >= to })]
		// In "<del>9 €</del><ins>7 €</ins>" the first sign is not that of the 7.
		sticksOut := func(m *Mention) bool { return m.Start < from || m.End > to }
		if g.RunAt(l, from) == g.RunAt(l, to-1) || slices.ContainsFunc(inside, sticksOut) {
			continue
		}
		whole := g.addTyped(g.Holder(l, from, to), at, l.Start, match)
		whole.Joined = true
		if len(inside) > 0 {
			whole.LabelStart = min(inside[0].LabelStart, from)
		}
		for _, part := range inside {
			part.Fragment, part.Whole = true, whole
		}
	}
	isSurplus := func(m *Mention) bool { return m.Whole != nil && (m.Whole.Key == m.Key || m.Whole.Ambiguous) }
	joined := slices.DeleteFunc(g.all[first:], isSurplus)
	slices.SortStableFunc(joined, func(a, b *Mention) int { return a.Start - b.Start })
	g.all = g.all[:first+len(joined)]
}

func overlapping(mentions []*Mention, start, end int) *Mention {
	for low, high := 0, len(mentions); low < high; {
		switch middle := (low + high) / 2; {
		case mentions[middle].End <= start:
			low = middle + 1
		case mentions[middle].Start >= end:
			high = middle
		default:
			return mentions[middle]
		}
	}
	return nil
}

// findSplit takes a value whose parts are blocks, as a sign and an amount often are.
func (g *gatherer) findSplit(e *page.Element) {
	matches := types.Find(g.Kind, page.Line(e.Text), g.Locale)
	if len(matches) == 0 || !strings.Contains(e.Text[matches[0].Start:matches[0].End], "\n") {
		return
	}
	start, end := e.Start+matches[0].Start, e.Start+matches[0].End
	for _, child := range e.Children {
		if child.Start <= start && end <= child.End {
			return
		}
	}
	m := g.addTyped(e, g.LineAt(start), e.Start, matches[0])
	m.Text, m.Joined, g.split = page.Line(m.Text), true, append(g.split, m)
}

// markFragments marks the parts of values that are split over blocks.
func (g *gatherer) markFragments() {
	slices.SortFunc(g.split, func(a, b *Mention) int { return a.Start - b.Start })
	for _, m := range g.all {
		if m.Source == Text && !m.Joined {
			if whole := overlapping(g.split, m.Start, m.End); whole != nil {
				m.Fragment, m.Whole = true, whole
			}
		}
	}
}
