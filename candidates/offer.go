package candidates

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A model is shown the mentions with most promise, and only a few of each value.
const (
	mostMentions = 120
	mostPerValue = 8
)

// A Want says what to look for.
type Want struct {
	Kind types.Kind
	Ask  string
	Many bool
	// Rows, if set, asks for a column: a list with at most one member in each
	// row. A row is one or more sibling elements.
	Rows [][]*page.Element
	// Example, if set, keeps only the mentions of that value.
	Example string
	// Like, if set, is the portrait of a lost value. Mentions that stand as it did are always offered.
	Like *Portrait
	// Omit, if set, takes mentions off the page, to train for their absence.
	Omit func(*Mention) bool
}

// An Offer is what a page holds for one want.
type Offer struct {
	*Survey
	Want
	// Mentions have the most promise of all, best first, and carry features.
	Mentions []*Mention
	// Locale is the page's, with the question about stock if that is asked.
	Locale types.Locale

	ask           *lang.Ask
	proseLikeness float32
	all, split    []*Mention
	slab          []Mention
	nameMatches   map[string]nameMatch
	lineMatches   []lang.Match
	holds         []lang.Match   // by element: all the text inside it
	valueLines    map[*line]bool // those with an amount, a date or a duration
	headerMatches map[*page.Element]lang.Match
	anchors       []anchor
	rivals        []int // sorted offsets of the mentions that a reader would take for the type
	values        map[uint64]*agreement
	peers         map[uint32]*peers
}

func (o *Offer) listed() bool { return o.Many || o.Rows != nil }

// Offer gathers and describes the page's mentions of what is wanted.
func (s *Survey) Offer(want Want) *Offer {
	o := &Offer{Survey: s, Want: want, ask: s.vocabulary.Ask(want.Ask), nameMatches: map[string]nameMatch{}}
	o.Locale = locator.LocaleFor(s.Locale, want.Kind, want.Ask)
	o.proseLikeness = o.ask.Likeness(notions().prose)
	o.matchText()
	o.findAnchors()
	o.gather()
	if want.Omit != nil {
		o.all = slices.DeleteFunc(o.all, want.Omit)
	}
	o.valueLines = map[*line]bool{}
	for _, m := range o.all {
		if m.Source == Text && (m.marked || o.Kind == types.Date || o.Kind == types.Duration) {
			o.valueLines[&o.lines[m.line]] = true
		}
	}
	for _, m := range o.all {
		o.weigh(m)
	}
	o.markFragments()
	if want.Example == "" {
		o.ruleOut()
	}
	o.findDiscounts()
	o.compare()
	if o.listed() {
		o.all = o.lists()
	}
	if want.Example != "" {
		o.all = slices.DeleteFunc(o.all, func(m *Mention) bool { return !o.isExample(m) })
	}
	o.shortlist()
	if want.Like != nil {
		o.recallLookalikes()
	}
	o.describe()
	o.release()
	return o
}

// release lets go of all but the shortlist, so that many fields cost little more memory than one.
func (o *Offer) release() {
	values := make(map[uint64]*agreement, len(o.Mentions))
	for i, m := range o.Mentions {
		if a := o.values[m.Key]; a != nil {
			values[m.Key] = new(*a)
		}
		o.Mentions[i] = new(*m)
		o.Mentions[i].whole = nil
	}
	o.values, o.all, o.split, o.slab, o.peers, o.valueLines, o.headerMatches = values, nil, nil, nil, nil, nil, nil
}

func (o *Offer) isExample(m *Mention) bool {
	if m.Members != nil {
		return slices.ContainsFunc(m.Members, o.isExample)
	}
	value, err := types.Parse(o.Kind, o.Example, o.Locale)
	return textKey(m.Text) == textKey(o.Example) && (o.Kind == types.Text || m.Text == o.Example) || err == nil && m.Key == valueKey(value)
}

// matchText compares every line and element with the ask, and makes the
// qualifiers that are rare on this page weigh more.
func (o *Offer) matchText() {
	o.headerMatches = map[*page.Element]lang.Match{}
	o.lineMatches, o.holds = make([]lang.Match, len(o.lines)), make([]lang.Match, len(o.about))
	counts := make([]int, len(o.ask.Terms))
	for i, l := range o.lines {
		m := o.ask.Compare(o.words[l.first:l.last])
		if o.lineMatches[i] = m; m.Hits == 0 {
			continue
		}
		for term := range counts {
			counts[term] += int(m.Found() >> term & 1)
		}
		for _, run := range o.Page.Runs[l.firstRun : l.lastRun+1] {
			o.holds[run.Parent.Index] = o.holds[run.Parent.Index].Or(o.ask.Compare(o.wordsIn(run.Start, run.End)))
		}
	}
	for _, e := range slices.Backward(o.Page.Elements) {
		if e.Parent != nil && o.holds[e.Index].Hits > 0 {
			o.holds[e.Parent.Index] = o.holds[e.Parent.Index].Or(o.holds[e.Index])
		}
	}
	for term, count := range counts {
		if t := &o.ask.Terms[term]; t.Role == lang.Qualifier {
			t.Weight = 0.7 + 4/(4+float32(count))
		}
	}
}

// markFragments marks the parts of values that are split over blocks.
func (o *Offer) markFragments() {
	slices.SortFunc(o.split, func(a, b *Mention) int { return a.start - b.start })
	for _, m := range o.all {
		if m.Source == Text && !m.joined {
			if whole := overlapping(o.split, m.start, m.end); whole != nil {
				m.fragment, m.whole = true, whole
			}
		}
	}
}

func (o *Offer) shortlist() {
	ranked := slices.Clone(o.all)
	slices.SortStableFunc(ranked, func(a, b *Mention) int { return cmp.Compare(b.promise, a.promise) })
	taken, most, perValue := map[uint64]int{}, mostMentions, mostPerValue
	if o.Kind == types.Text && (!o.isPlain() || o.ask.Shape == "") {
		most, perValue = 2*most, perValue/2 // any text of the page could be meant
	}
	if o.Kind == types.Boolean {
		perValue = mostMentions / 4
	}
	for _, m := range ranked {
		if len(o.Mentions) == most {
			break
		}
		if taken[m.Key] < perValue && o.settle(m) {
			taken[m.Key]++
			o.Mentions = append(o.Mentions, m)
		}
	}
}

// settle gives a text mention its value, which most of them never need.
func (o *Offer) settle(m *Mention) bool {
	for _, member := range m.Members {
		o.settle(member)
	}
	if o.Kind != types.Text || m.Source != Text {
		return true
	}
	var err error
	m.Text = page.Line(m.Text)
	m.Value, err = locator.Parse(types.Text, m.Text, m.Element.Node, o.Locale)
	return err == nil && (isPriceBand(m.Text) || strings.ContainsFunc(m.Text, func(r rune) bool { return r >= '0' && r != '|' && r != ':' }))
}
