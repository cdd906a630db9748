package parts

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// Costs that add to a selector's, by how well each way of finding a part ages.
const (
	costParagraph = 3 // another page may have two where this one has one
	costTitle     = 2
	costSkip      = 4
)

// A Proposal is a rule that has been proven to find a part on its page.
type Proposal struct {
	locator.Rule
	Span int
	Cost float64
}

// Rules returns those that find a part, best first.
func (o *Offer) Rules(p *Part) []Proposal {
	var drafts []Proposal
	if p.Rows != nil {
		drafts = o.draftRows(p)
	} else {
		drafts = o.draftStretch(p)
	}
	drafts = append(drafts, o.underTitle(p, drafts)...)
	slices.SortStableFunc(drafts, func(a, b Proposal) int { return cmp.Compare(a.Cost, b.Cost) })
	return slices.DeleteFunc(drafts, func(d Proposal) bool {
		found := o.Run(&d)
		return found == nil || found.Start != p.Start || found.End != p.End || len(found.Rows) != len(p.Rows)
	})
}

// underTitle returns a copy of each rule that also refuses what stands under another title than its fixed one.
func (o *Offer) underTitle(p *Part, drafts []Proposal) (titled []Proposal) {
	title, up := o.titleOf(p)
	if title == nil || p.Slice != nil ||
		o.TitleWords(p) != locator.TitleOf(title.Node) {
		return nil
	}
	for _, d := range drafts {
		if d.Fingerprint != nil && d.Fingerprint.Title != "" {
			d.Fingerprint, d.Cost = new(*d.Fingerprint), d.Cost-costTitle
			d.Fingerprint.TitleUp = up + 1
			titled = append(titled, d)
		}
	}
	return titled
}

// Run returns the part that a rule finds on the offer's page, or nil.
func (o *Offer) Run(r *Proposal) *Part {
	query, err := r.Query()
	if err != nil {
		return nil
	}
	c := o.Context()
	c.Many = o.Want.Fields != nil
	matched := query.Selector.All(o.Page.Root)
	matches, err := r.Pick(matched, c)
	if err != nil || len(matches) == 0 {
		return nil
	}
	if c.Many {
		return o.rowsPart(o.elements(matches), r.Span)
	}
	var found *Part
	c.Kind, c.InRow = o.Want.Kind, o.Want.Within != nil
	for _, stretch := range r.Stretches(matches, matched, c) {
		start, end := o.spanOf(stretch.Nodes)
		switch {
		case start == end:
		case found == nil:
			found = &Part{Holder: o.Page.Element(stretch.Match), Start: start, End: end}
			o.measureShown(found)
		case o.Page.All[start:end] != o.Page.All[found.Start:found.End]:
			return nil
		}
	}
	return found
}

func (o *Offer) elements(nodes []*html.Node) []*page.Element {
	elements := make([]*page.Element, len(nodes))
	for i, n := range nodes {
		elements[i] = o.Page.Element(n)
	}
	return elements
}

// selectors prefers the names that say what is asked, and forbids those that hold the page's subject.
func (o *Offer) selectors(targets []*page.Element) (exact, loose []locator.Ranked) {
	const most, shortest = 3, 6
	subject := measure.Compact(o.Heading())
	return o.Prover().Find(targets, locator.Search{Most: most, Weigh: func(name string) float64 {
		if len(subject) >= shortest && strings.Contains(measure.Compact(name), subject) {
			return 0
		}
		return 1 - 0.3*float64(measure.Flag(o.MatchOf(name).Hits > 0))
	}})
}

// draft returns a rule for the matches of a selector, of which e is the first.
func (o *Offer) draft(p *Part, e *page.Element, s locator.Ranked, extra float64) Proposal {
	d := Proposal{Rule: locator.Rule{Selector: s.CSS, Slice: p.Slice}, Span: p.Span, Cost: s.Cost + extra}
	if o.Page.Source.IsJSON() {
		return d
	}
	d.Fingerprint = locator.Take(o.Page, e)
	d.Fingerprint.Styles, d.Fingerprint.Title = 0, o.TitleWords(p)
	// What only its position or a general name tells from others must still stand under the same words.
	if isVague := s.Cost >= locator.Positional || o.MatchOf(s.CSS).Hits == 0; isVague && p.Slice == nil {
		d.Fingerprint.Label, d.Fingerprint.Up = o.labelOf(e)
	}
	return d
}

// TitleWords returns the words above a part that other pages may have too, or "".
func (o *Offer) TitleWords(p *Part) string {
	title, _ := o.titleOf(p)
	if opening := o.Lines[o.LineAt(p.Start)].Element; p.Rows == nil && o.IsInside(opening, regions.Heading) {
		title = opening
	}
	if title == nil || !o.isFixed(title) {
		return ""
	}
	return locator.TitleOf(title.Node)
}

// isFixed reports whether a title is one of the template, and does not speak of the page's subject.
func (o *Offer) isFixed(title *page.Element) bool {
	const mostWords = 5
	inSubject, _ := o.Overlap(o.WordsIn(title.Start, title.End), o.Subject.Heading)
	return inSubject == 0 && lang.Count(title.Text) <= mostWords
}

// labelOf returns the title before an element as rules keep it, if it is fixed and names what is asked.
func (o *Offer) labelOf(e *page.Element) (label string, up int) {
	const levels, near = 4, 0.4
	label, up = locator.LabelOf(e.Node, levels)
	title, _ := o.titleOf(&Part{Holder: e})
	if title == nil || label != strings.Trim(title.Text, ": ") || !o.isFixed(title) || measure.DigitShare(label) > 0 ||
		scoreOf(o.Asked, o.MatchOfElement(title)) < near {
		return "", 0
	}
	return locator.Fold(label), up
}

func (o *Offer) draftStretch(p *Part) (drafts []Proposal) {
	if p.Slice == nil && p.End > p.Holder.End {
		return o.draftSplitText(p)
	}
	holders := []*page.Element{p.Holder}
	if p.Slice == nil {
		holders = wrappers(p.Holder)
	}
	if p.Title != nil && p.Title.Start == p.Holder.Start && !o.isFixed(p.Title) {
		p = new(*p)
		p.Slice = &locator.Slice{Form: locator.Section}
	}
	for _, e := range holders {
		extra := costParagraph * float64(measure.Flag(e.Node.Data == "p" || e.Node.Data == "ul"))
		exact, loose := o.selectors([]*page.Element{e})
		for _, s := range exact {
			drafts = append(drafts, o.draft(p, e, s, extra))
		}
		drafts = append(drafts, o.draftByTitle(p, e, exact, loose)...)
	}
	return drafts
}

// draftSplitText selects all the blocks of a text.
func (o *Offer) draftSplitText(p *Part) (drafts []Proposal) {
	text := locator.SplitTextFrom(o.Page, p.Holder)
	if text == nil {
		return nil
	}
	exact, loose := o.selectors(text.Blocks)
	for _, s := range exact {
		drafts = append(drafts, o.draft(p, p.Holder, s, 0))
	}
	return append(drafts, o.draftByTitle(p, p.Holder, exact, loose)...)
}

// draftByTitle picks among the matches of a loose selector by the title in them or before them.
func (o *Offer) draftByTitle(p *Part, e *page.Element, exact, loose []locator.Ranked) (drafts []Proposal) {
	label, up := o.labelOf(e)
	if p.Title != nil && p.Slice.Label != "" {
		label, up = "", 0
	} else if label == "" {
		return nil
	}
	for _, s := range loose {
		if len(exact) > 0 && !o.Page.Source.IsJSON() {
			d := o.draft(p, e, exact[0], 0)
			d.Anchor, d.Cost = &locator.Anchor{Selector: s.CSS, Label: label, Up: up}, s.Cost/2+costTitle
			drafts = append(drafts, d)
		}
	}
	return drafts
}

func (o *Offer) draftRows(p *Part) (drafts []Proposal) {
	var heads []*page.Element
	if p.Opening != nil {
		heads = append(heads, p.Opening)
	}
	for _, row := range p.Rows {
		heads = append(heads, row[0])
	}
	exact, loose := o.selectors(heads)
	if css, _ := o.Prover().RowSelector(heads); css != "" {
		exact = append(exact, locator.Ranked{CSS: css, Cost: locator.Positional - 1})
	}
	if o.Page.Source.IsJSON() {
		exact = exact[len(exact)-1:]
	}
	for _, s := range exact {
		drafts = append(drafts, o.withoutOpening(p, o.draft(p, p.Holder, s, 0)))
	}
	// Lists that are built alike are told apart by their headings.
	heading := o.HeadingBefore(heads[0])
	isList := len(heads) > 1 && !o.Page.Source.IsJSON()
	if heading != nil && isList && len(exact) > 0 && p.Opening == nil && o.isFixed(heading) {
		hasCount := measure.DigitShare(heading.Text) > 0
		for _, s := range loose {
			d := o.draft(p, p.Holder, exact[0], 0)
			d.Anchor = &locator.Anchor{Selector: s.CSS, Section: locator.Fold(page.Line(heading.Text))}
			// A heading with a count in it changes from page to page.
			d.Cost = s.Cost + 2*costTitle + locator.Positional*float64(measure.Flag(hasCount))
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// withoutOpening narrows a rule for all the rows to those after the opening one, if there is one.
func (o *Offer) withoutOpening(p *Part, d Proposal) Proposal {
	if p.Opening == nil {
		return d
	}
	d.Fingerprint.Label, d.Fingerprint.Up = "", 0
	if class := openingClass(p.Opening, p.Holder); locator.Lasting(class) && !strings.Contains(d.Selector, ",") {
		d.Selector += ":not(." + class + ")"
	} else {
		d.Skip, d.Cost = 1, d.Cost+costSkip
	}
	return d
}

// Widen makes the rule of one long text or table read all that play the same part in the template.
func (o *Offer) Widen(r *locator.Rule) {
	found := o.Run(&Proposal{Rule: *r})
	if found == nil || r.Slice != nil {
		return
	}
	alike := slices.DeleteFunc(slices.Clone(o.Page.Elements), func(e *page.Element) bool {
		return o.About[e.Index].Signature != o.About[found.Holder.Index].Signature || !o.fits(e.Start, e.End, e)
	})
	if exact, _ := o.selectors(alike); len(exact) > 0 {
		*r = locator.Rule{Selector: exact[0].CSS}
	}
}

// Tighten returns the rule for the innermost element around the values of a lone row, or nil if it has
// no lasting one. The row may be the container of a list, of which other pages would give only the first.
func (o *Offer) Tighten(row *page.Element, values []*page.Element) (*Proposal, *Part) {
	box := values[0].Parent
	for _, e := range values {
		box = box.CommonAncestor(e)
	}
	for ; row.Contains(box) && box != row; box = box.Parent {
		if p := o.rowsPart([]*page.Element{box}, 0); p != nil {
			p = o.complete(p)
			if rules := o.Rules(p); len(rules) > 0 && !strings.Contains(rules[0].Selector, ":") {
				return &rules[0], p
			}
		}
	}
	return nil, nil
}
