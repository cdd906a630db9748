package candidates

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// Costs that add to a selector's, by how well each way of reading ages.
const (
	costAnchor    = 3.0
	costSlice     = 1.5
	costCounted   = 6.0 // a slice taken by its place
	costOwnText   = 1.0
	costUnshown   = 3.0 // markup that readers do not see goes stale unnoticed
	costState     = 6.0
	costRepeated  = 8.0 // it matches the value more than once
	costFullParse = 1.0
	// costGoodEnough is that of a plain, telling name, which no wrapper betters.
	costGoodEnough = 2.0
)

// A Proposal is a rule that has been proven on the page.
type Proposal struct {
	*locator.Rule
	Cost float64
	// counted is the one element that Selector matches, where it counts positions.
	// cascadia takes quadratic time to do that over a whole page.
	counted *page.Element
}

// Rules returns up to most rules that yield the mention's value, best first.
func (o *Offer) Rules(m *Mention, most int) []Proposal {
	var drafts []Proposal
	switch {
	case m.leaf != nil:
		drafts = o.draftPaths(m)
	case m.Members != nil:
		drafts = o.draftLists(m, most)
	case m.paragraphs != nil:
		drafts = o.draftParagraphs(m, most)
	default:
		for _, e := range o.holders(m) {
			if most > 1 || !slices.ContainsFunc(drafts, func(d Proposal) bool { return d.Cost <= costGoodEnough }) {
				drafts = append(drafts, o.draftSingles(m, e, most)...)
			}
		}
	}
	for i, d := range drafts {
		if query, err := d.Query(); err == nil && (d.NeedsPage() || !query.Selector.Fast()) {
			drafts[i].Cost += costFullParse
		}
	}
	slices.SortStableFunc(drafts, func(a, b Proposal) int { return cmp.Compare(a.Cost, b.Cost) })
	proven := drafts[:0]
	for _, d := range drafts {
		if len(proven) < most && o.proves(d, m) {
			proven = append(proven, d)
		}
	}
	return proven
}

// Run reads a rule on the offer's page.
func (o *Offer) Run(r *locator.Rule) ([]locator.Reading, error) {
	return r.ReadPage(o.context())
}

// Settle records in a rule what makes its match the answer on the offer's page, if it reads anything there.
func (o *Offer) Settle(r *locator.Rule) {
	bare := *r
	bare.Setting = nil
	if readings, err := o.Run(&bare); err == nil {
		r.Settle(readings, o.context())
	}
}

// SettleColumn records the header that a column's rule reads under, if the rows are those of a table.
func (o *Offer) SettleColumn(r *locator.Rule) {
	for _, row := range o.Rows {
		if readings, err := r.ReadRow(locator.Nodes(row), o.context()); err == nil && row[0].Node.Data == "tr" {
			r.Settle(readings, o.context())
			return
		}
	}
}

func (o *Offer) context() locator.Context {
	return locator.Context{Kind: o.Kind, Many: o.Many, InRow: o.Rows != nil, Locale: o.Locale, Title: o.Page.Title, Page: o.Page}
}

// KeyOfReadings returns a key that is equal for equal values.
func KeyOfReadings(readings []locator.Reading) (key uint64) {
	for _, r := range readings {
		key = key*31 + valueKey(r.Value)
	}
	return key
}

// ValueKey is equal to the [KeyOfReadings] of a rule that reads the mention.
func (m *Mention) ValueKey() (key uint64) {
	if m.Members == nil {
		return valueKey(m.Value)
	}
	for _, member := range m.Members {
		key = key*31 + valueKey(member.Value)
	}
	return key
}

func (o *Offer) proves(d Proposal, m *Mention) bool {
	if d.counted != nil {
		if shown, err := page.Compile(d.Selector); err != nil || !shown.Match(d.counted.Node) {
			return false
		}
	}
	var readings []locator.Reading
	var err error
	if d.counted != nil && d.Anchor == nil {
		readings, err = d.Read([]*html.Node{d.counted.Node}, o.context())
	} else {
		readings, err = o.Run(d.Rule)
	}
	return err == nil && KeyOfReadings(readings) == m.ValueKey()
}

// holders returns the mention's element and the wrappers that could be read in
// its place, which often have the better name.
func (o *Offer) holders(m *Mention) []*page.Element {
	const levels, slack = 3, 40
	holders := []*page.Element{m.Element}
	for e := m.Element.Parent; m.attr == "" && e != nil && e.Depth > 1 && m.Element.Depth-e.Depth <= levels; e = e.Parent {
		extra := len(e.Text) - len(m.Element.Text)
		if extra < 0 || extra > slack || extra > 0 && (o.Kind == types.Text || o.Kind == types.Number || o.Kind == types.Boolean) && m.labelStart == m.start {
			break
		}
		// A wrapper with no name of its own gives no better selector, only its label.
		if len(o.about[e.Index].names) > 0 || extra > 0 && len(holders) == 1 {
			holders = append(holders, e)
		}
	}
	return holders
}

// readingOf returns a rule without a selector that reads the mention's value from e.
func (o *Offer) readingOf(m *Mention, e *page.Element) (r locator.Rule, cost float64, ok bool) {
	r.Selector = "*" + m.suffix()
	if !m.Shown() {
		cost = costUnshown
	}
	query, err := r.Query()
	if err != nil {
		return r, 0, false
	}
	yields := func() bool {
		c := o.context()
		c.Many = false
		readings, err := r.Read([]*html.Node{e.Node}, c)
		return err == nil && valueKey(readings[0].Value) == valueKey(m.Value)
	}
	// A place in a text of many pages would not outlast its next edit.
	const mostTries, longestSliced = 12, 50_000
	best, tries := r, 0
	for _, own := range []bool{false, true}[:2-int(flag(m.attr != ""))] {
		r.Own, r.Slice = own, nil
		extra := costOwnText * float64(flag(own))
		text := r.TextOf(e.Node, query.Selector, o.Kind)
		if len(text) > longestSliced {
			continue
		}
		pieces := locator.Pieces(o.Kind, text, o.Locale)
		if yields() && (o.Kind == types.Text || o.Kind == types.Boolean || o.isWhole(text, pieces, m)) {
			return r, cost + extra, true
		}
		for i, piece := range pieces {
			if !o.couldBe(m, text, piece) || tries == mostTries {
				continue
			}
			tries++
			if r.Slice = sliceOf(pieces, i, text); yields() && (!ok || sliceCost(&r) < sliceCost(&best)) {
				best, ok = r, true
			}
		}
	}
	if !ok {
		return best, 0, false
	}
	return best, cost + sliceCost(&best), true
}

// sliceCost prefers a piece that is known by its label or its form to one known by its place.
func sliceCost(r *locator.Rule) float64 {
	s := r.Slice
	byPlace := s.Label == "" && (s.Form == locator.Line || s.Form == locator.Segment || isLoosePhrase(s.Form))
	return costSlice + float64(costOwnText*flag(r.Own)+costCounted*flag(s.Of > 1)+flag(byPlace)+flag(s.Of == 0))
}

func (o *Offer) couldBe(m *Mention, text string, piece locator.Piece) bool {
	switch o.Kind {
	case types.Text:
		// A title that happens to be capitalised is not thereby a name.
		if isLoosePhrase(piece.Form) && piece.Form != m.form {
			return false
		}
		return textKey(text[piece.Start:piece.End]) == textKey(m.Text)
	case types.Boolean:
		return true
	}
	return piece.Match.Value.Equal(m.Value)
}

// isWhole reports whether a text is little more than its one typed value.
func (o *Offer) isWhole(text string, pieces []locator.Piece, m *Mention) bool {
	if o.Kind == types.URL || m.attr != "" || len(pieces) == 0 {
		return true
	}
	return len(pieces) == 1 && len(text)-len(m.Text) < 4 || strings.Contains(text, "\n") && m.joined && len(text) < 2*len(m.Text)
}

// sliceOf names a piece by a label that holds no value, or else by its place.
func sliceOf(pieces []locator.Piece, at int, text string) *locator.Slice {
	piece := pieces[at]
	s := &locator.Slice{Form: piece.Form, Label: piece.Label(text)}
	alike := 0
	for _, other := range pieces {
		alike += int(flag(other.Form == piece.Form))
	}
	colon := strings.HasSuffix(strings.TrimRight(text[:piece.Start], " \n"), ":")
	if digitShare(s.Label) > 0 && !colon || digitShare(s.Label) > 0.5 || alike == 1 && piece.Form != locator.Labelled && piece.Form != locator.Rest || piece.Form == locator.Line && !colon {
		s.Label = ""
	}
	for i, other := range pieces {
		if other.Form == s.Form && (s.Label == "" || other.Label(text) == s.Label) {
			s.Of++
			s.Index += int(flag(i < at))
		}
	}
	// The first line or phone number stays the first, however many follow. The first amount may not.
	if s.Index == 0 && s.Of > 1 && s.Form != "" && s.Form != locator.Measure && s.Form != locator.Noun && s.Form != locator.Clock {
		s.Of = 0
	}
	return s
}

func (m *Mention) suffix() string {
	if m.attr == "" {
		return ""
	}
	return "@" + m.attr
}

// weigher prefers names that say what is asked, and forbids those that hold
// the value or the page's subject.
func (o *Offer) weigher(m *Mention) func(string) float64 {
	value, subject := compact(m.Text), compact(o.Heading())
	return func(name string) float64 {
		letters := compact(name)
		if len(value) > 2 && strings.Contains(letters, value) && o.matchOf(m.Text).Found() == 0 || len(subject) > 5 && strings.Contains(letters, subject) {
			return 0
		}
		if match := o.matchOf(name); match.Found()&(o.ask.Head|o.ask.Which) != 0 || o.Kind == types.Money && match.concepts.Meets(known().price) {
			return 0.7
		}
		return 1
	}
}

func (o *Offer) draftSingles(m *Mention, e *page.Element, most int) (drafts []Proposal) {
	reading, cost, ok := o.readingOf(m, e)
	if !ok {
		return nil
	}
	exact, loose := o.Prover().Find([]*page.Element{e}, locator.Search{Most: max(most, 2), Weigh: o.weigher(m), Draft: true})
	if len(exact) == 0 {
		return nil
	}
	reading.Fingerprint = locator.Take(o.Page, e)
	if o.hidesOpposite(m) {
		reading.Fingerprint.Styles = locator.StylesOf(e.Node)
	}
	label, up := o.labelOf(m, e, &reading)
	draft := func(css string, extra float64, anchor *locator.Anchor) {
		r, fingerprint := reading, *reading.Fingerprint
		if r.Selector, r.Anchor, r.Fingerprint = css+m.suffix(), anchor, &fingerprint; anchor == nil {
			fingerprint.Label, fingerprint.Up = label, up
		}
		if drafts = append(drafts, Proposal{Rule: &r, Cost: cost + extra}); anchor != nil || strings.Contains(css, ":nth-") {
			drafts[len(drafts)-1].counted = e
		}
	}
	anchors := o.anchorsOf(m, e, label, up)
	for _, s := range exact {
		draft(s.CSS, s.Cost, nil)
	}
	// Another sample may have a second author or genre where this page has one.
	if first := exact[0]; most > 1 && o.Kind == types.Text && first.Cost < locator.Positional && isFirstOfType(e) {
		draft(first.CSS+":first-of-type", first.Cost+costCounted, nil)
	}
	for _, s := range loose[:min(len(loose), 3)] {
		for i, anchor := range anchors {
			anchor.Selector = s.CSS + m.suffix()
			draft(exact[0].CSS, min(s.Cost, 9)/2+costAnchor+float64(i)/2, &anchor)
		}
		// The label may be in the text, and matches that are hidden, struck out or equal do no harm.
		if slice := o.labelledSlice(e, &reading); slice != nil {
			draft(exact[0].CSS, min(s.Cost, 9)/2+costAnchor, &locator.Anchor{Selector: s.CSS + m.suffix()})
			drafts[len(drafts)-1].Slice = slice
		} else if s.Matches < 4 && label == "" {
			draft(exact[0].CSS, s.Cost+costRepeated, &locator.Anchor{Selector: s.CSS + m.suffix()})
		}
	}
	return drafts
}

// labelledSlice returns a reading's slice with the label that stands before it in the text, or nil if there is none.
func (o *Offer) labelledSlice(e *page.Element, reading *locator.Rule) *locator.Slice {
	s := reading.Slice
	if s == nil || s.Label != "" {
		return s
	}
	pieces := locator.Pieces(o.Kind, e.Text, o.Locale)
	if reading.Own || len(pieces) != 1 || !strings.HasSuffix(strings.TrimSpace(e.Text[:pieces[0].Start]), ":") {
		return nil
	}
	return &locator.Slice{Form: s.Form, Label: pieces[0].Label(e.Text), Of: 1}
}

func isFirstOfType(e *page.Element) bool {
	return !slices.ContainsFunc(e.Parent.Children[:e.Position], func(other *page.Element) bool { return other.Node.Data == e.Node.Data })
}

// hidesOpposite reports whether a stylesheet hides the other answer, so that
// a change of class far away could swap the two.
func (o *Offer) hidesOpposite(m *Mention) bool {
	return o.Kind == types.Boolean && m.Source == Text && slices.ContainsFunc(o.Mentions, func(other *Mention) bool {
		return other.Source == Text && other.Key != m.Key && other.Element.Hidden && other.start < len(o.Page.Text)
	})
}

// labelOf returns the text before e if it is a label: it names the ask or a
// known attribute, or is written as one.
func (o *Offer) labelOf(m *Mention, e *page.Element, reading *locator.Rule) (string, int) {
	const levels, longest, largest = 4, 48, 400
	if !m.placed() || reading.Slice != nil && reading.Slice.Label != "" || e.HeadingLevel() == 1 {
		return "", 0
	}
	label, up := locator.LabelOf(e.Node, levels)
	scope := e
	for range up {
		scope = cmp.Or(scope.Parent, scope)
	}
	// "Publisher: Acme" is the fact before, and no label.
	if label == "" || len(label) > longest || strings.Contains(label, ": ") || strings.Contains(label, "：") || scope.Depth < 2 || scope.Last-scope.Index > largest {
		return "", 0
	}
	ws := o.vocabulary.Read(label)
	match := o.ask.Compare(ws)
	written := strings.HasSuffix(strings.TrimRight(o.Page.All[:e.Start], " \n"), ":")
	if cell := cellOf(e); cell.Sibling(-1) != nil {
		written = written || o.about[cell.Sibling(-1).Index].inside&labelTag != 0
	}
	if written || o.isPaired(e, scope, label) || match.Precision() == 1 || match.Precision() >= 0.5 && digitShare(label) == 0 && up <= 2 || o.vocabulary.Known(ws) == 1 && o.about[e.Index].inside&cell != 0 {
		return locator.Fold(label), up
	}
	return "", 0
}

// isPaired reports whether a block holds just a label and the value in e, and is
// one of several such, as the rows of a list of facts are.
func (o *Offer) isPaired(e, block *page.Element, label string) bool {
	const mostWords, slack = 5, 24
	if lang.Count(label) > mostWords || digitShare(label) > 0.3 || len(block.Text) > len(label)+len(e.Text)+slack || len(block.Children) == 0 {
		return false
	}
	return slices.ContainsFunc([]*page.Element{block.Sibling(-1), block.Sibling(1)}, func(other *page.Element) bool {
		return other != nil && o.about[other.Index].style == o.about[block.Index].style && len(other.Children) == len(block.Children)
	}) && o.about[block.Children[0].Index].holds&(link|heading) == 0
}

// cellAnchors returns the headers that pick a table cell, the fewest first.
func (o *Offer) cellAnchors(m *Mention) (anchors []locator.Anchor) {
	cell := o.headersOf(m)
	if !hasColumn(cell) {
		return nil
	}
	anchor := locator.Anchor{Column: locator.HeaderText(cell.ColumnHeader())}
	anchors = append(anchors, anchor)
	outer := slices.Concat(cell.Columns[:len(cell.Columns)-1], cell.Rows)
	for _, other := range slices.Backward(outer) {
		anchor.Headers = append(slices.Clip(anchor.Headers), locator.HeaderText(other))
		anchors = append(anchors, anchor)
	}
	return anchors
}

// anchorsOf returns the words that could tell e from others like it, the likeliest first.
func (o *Offer) anchorsOf(m *Mention, e *page.Element, label string, up int) (anchors []locator.Anchor) {
	const levels, longest = 8, 120
	if label != "" {
		anchors = append(anchors, locator.Anchor{Label: label, Up: up})
	}
	if t := o.bestTie(m); t.strength > 0.15 && t.anchor.end-t.anchor.start < longest && e.Depth-t.shared.Depth <= levels && t.shared.Contains(e) &&
		(t.anchor.end <= m.start || t.anchor.start >= m.end) && // a title that holds the value changes with it
		(o.ask.WithRole(lang.Qualifier) != 0 || t.anchor.match.Precision() == 1) {
		anchors = append(anchors, locator.Anchor{Title: locator.Fold(o.Page.All[t.anchor.start:t.anchor.end]), Up: e.Depth - t.shared.Depth})
	}
	// In a grid, the text before a cell is another value, and a row's title does not say which column.
	if cells := o.cellAnchors(m); len(cells) > 0 && (label == "" || m.column.Hits > 0) {
		return append(cells, anchors...)
	}
	return anchors
}

func (o *Offer) draftPaths(m *Mention) (drafts []Proposal) {
	r, cost := locator.Rule{Selector: `script[type="` + m.Element.Attr("type") + `"]`, Path: m.leaf.Path()}, costUnshown+2
	if m.Source == State {
		if cost += costState; !strings.Contains(r.Selector, "json") {
			r.Selector = "script"
		}
		if id := m.Element.Attr("id"); locator.Stable(id) {
			r.Selector = o.Prover().Unique(m.Element)
		}
	}
	drafts = append(drafts, Proposal{Rule: new(r), Cost: cost})
	if m.Members != nil {
		return drafts
	}
	c := o.context()
	c.Many = true
	all, _ := r.ReadPage(c)
	if at := slices.IndexFunc(all, func(other locator.Reading) bool { return other.Value.Equal(m.Value) }); at >= 0 {
		r.Slice = &locator.Slice{Index: at, Of: len(all)}
		drafts = append(drafts, Proposal{Rule: &r, Cost: cost + locator.Positional})
	}
	return drafts
}
