package candidates

import (
	"slices"
	"sort"
	"strings"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// Longer texts are content, not values.
const (
	longestValue    = 400
	longestSentence = 3000
	longestStatus   = 120
)

// add keeps a mention, from a slab so that thousands cost few allocations.
func (o *Offer) add(m Mention) *Mention {
	if len(o.slab) == cap(o.slab) {
		o.slab = make([]Mention, 0, 128)
	}
	if o.Kind == types.Text {
		m.Key = textKey(types.TrimLabel(m.Text))
	} else {
		m.Key = valueKey(m.Value)
	}
	o.slab = append(o.slab, m)
	o.all = append(o.all, &o.slab[len(o.slab)-1])
	return o.all[len(o.all)-1]
}

func (o *Offer) addSpan(e *page.Element, at, start, end int) *Mention {
	return o.add(o.span(e, at, start, end))
}

func (o *Offer) span(e *page.Element, at, start, end int) Mention {
	return Mention{Text: o.Page.All[start:end], Element: e, Source: Text, start: start, end: end, line: at, labelStart: min(o.lines[at].start, start)}
}

func (o *Offer) gather() {
	switch o.Kind {
	case types.Text:
		o.gatherElements()
		o.gatherTextPieces()
		if o.wantsProse() && !o.listed() {
			o.gatherProse()
		}
	case types.Boolean:
		o.gatherBooleans()
	case types.URL:
		o.gatherLinks()
	default:
		o.gatherTyped()
	}
	o.gatherAttributes()
	o.gatherData()
}

// gatherTyped looks in each text node, in each line and in each small block of
// lines, since a value may be split over any of them.
func (o *Offer) gatherTyped() {
	for at := range o.lines {
		l, first := &o.lines[at], len(o.all)
		labelStart := l.start
		for _, run := range o.Page.Runs[l.firstRun : l.lastRun+1] {
			for _, match := range types.Find(o.Kind, o.Page.All[run.Start:run.End], o.Locale) {
				m := o.addTyped(run.Parent, at, run.Start, match)
				if m.labelStart = labelStart; match.Marked || o.Kind != types.Money {
					labelStart = m.end
				}
			}
		}
		if l.firstRun < l.lastRun {
			o.findJoined(at, first)
		}
	}
	const longestSplit = 28
	for _, e := range o.Page.Elements {
		if len(e.Text) <= longestSplit && strings.Contains(e.Text, "\n") && !wraps(e) && o.Kind != types.Number {
			o.findSplit(e)
		}
	}
}

// addTyped keeps a match in the text that starts at offset.
func (o *Offer) addTyped(e *page.Element, at, offset int, match types.Match) *Mention {
	m := o.span(e, at, offset+match.Start, offset+match.End)
	m.Value, m.marked, m.Ambiguous, m.relative, m.partial = o.Locale.InZone(match.Value), match.Marked, match.Ambiguous, match.Relative, match.Partial
	return o.add(m)
}

// findJoined takes the values that run over several text nodes of a line,
// whose own values are those gathered from first on.
func (o *Offer) findJoined(at, first int) {
	l, parts := &o.lines[at], o.all[first:]
	for _, match := range types.Find(o.Kind, o.Page.All[l.start:l.end], o.Locale) {
		from, to := l.start+match.Start, l.start+match.End
		for len(parts) > 0 && parts[0].end <= from {
			parts = parts[1:]
		}
		inside := parts[:sort.Search(len(parts), func(i int) bool { return parts[i].start >= to })]
		// In "<del>9 €</del><ins>7 €</ins>" the first sign is not that of the 7.
		if o.runAt(l, from) == o.runAt(l, to-1) || slices.ContainsFunc(inside, func(m *Mention) bool { return m.start < from || m.end > to }) {
			continue
		}
		whole := o.addTyped(o.holder(l, from, to), at, l.start, match)
		if whole.joined = true; len(inside) > 0 {
			whole.labelStart = min(inside[0].labelStart, from)
		}
		for _, part := range inside {
			part.fragment, part.whole = true, whole
		}
	}
	joined := slices.DeleteFunc(o.all[first:], func(m *Mention) bool { return m.whole != nil && (m.whole.Key == m.Key || m.whole.Ambiguous) })
	slices.SortStableFunc(joined, func(a, b *Mention) int { return a.start - b.start })
	o.all = o.all[:first+len(joined)]
}

func overlapping(mentions []*Mention, start, end int) *Mention {
	for low, high := 0, len(mentions); low < high; {
		switch middle := (low + high) / 2; {
		case mentions[middle].end <= start:
			low = middle + 1
		case mentions[middle].start >= end:
			high = middle
		default:
			return mentions[middle]
		}
	}
	return nil
}

// findSplit takes a value whose parts are blocks, as a sign and an amount often are.
func (o *Offer) findSplit(e *page.Element) {
	matches := types.Find(o.Kind, page.Line(e.Text), o.Locale)
	if len(matches) == 0 || !strings.Contains(e.Text[matches[0].Start:matches[0].End], "\n") {
		return
	}
	start, end := e.Start+matches[0].Start, e.Start+matches[0].End
	for _, child := range e.Children {
		if child.Start <= start && end <= child.End {
			return
		}
	}
	m := o.addTyped(e, o.lineAt(start), e.Start, matches[0])
	m.Text, m.joined, o.split = page.Line(m.Text), true, append(o.split, m)
}

func (o *Offer) gatherBooleans() {
	for at := 0; at < len(o.lines); at++ {
		if o.takeCountBelow(at) {
			at++
			continue
		}
		l := &o.lines[at]
		first := len(o.all)
		for _, run := range o.Page.Runs[l.firstRun : l.lastRun+1] {
			// "Available online:" says nothing without the 0 that follows it.
			if run.End == l.end || !strings.HasSuffix(o.Page.All[run.Start:run.End], ":") {
				o.takeBoolean(run.Parent, at, run.Start, run.End)
			}
		}
		// The whole line counts where it says more than its parts, as "<b>not</b> in stock" does.
		if parts := len(o.all); l.firstRun < l.lastRun {
			if o.takeBoolean(l.element, at, l.start, l.end); len(o.all) > parts && parts > first {
				o.keepBetter(first, parts)
			}
		}
	}
}

// keepBetter drops the last mention, a line, if one of its parts says the same.
// Otherwise the parts are fragments.
func (o *Offer) keepBetter(first, line int) {
	if slices.ContainsFunc(o.all[first:line], func(m *Mention) bool { return m.Key == o.all[line].Key }) {
		o.all = o.all[:line]
		return
	}
	for _, m := range o.all[first:line] {
		m.fragment = true
	}
}

func (o *Offer) takeBoolean(e *page.Element, at, start, end int) {
	if end-start > longestStatus {
		return
	}
	_, isStock := types.Stock(o.Page.All[start:end])
	if o.asksStock() && !isStock && o.lineMatches[at].Or(o.lineMatches[max(at-1, 0)]).Hits == 0 {
		return
	}
	m := o.span(e, at, start, end)
	if label := strings.IndexByte(m.Text, ':'); label > 0 && !isStock {
		m.start, m.end = locator.Trim(o.Page.All, start+label, end)
		m.Text, m.form = o.Page.All[m.start:m.end], locator.Labelled
	}
	if isCount(m.Text) && m.form != locator.Labelled {
		return
	}
	var err error
	if m.Value, err = locator.Parse(types.Boolean, m.Text, e.Node, o.Locale); err == nil && (!isStock || o.asksStock() || o.lineMatches[at].Found() != 0) {
		o.add(m)
	}
}
