package locator

import (
	"errors"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
)

// ErrNeedsPage asks the caller of [Rule.Read] to parse the page and call again.
var ErrNeedsPage = errors.New("the whole page is needed to check the match")

// A Fingerprint is what stood around a value when it was found. It holds
// nothing of the value, which is what changes.
type Fingerprint struct {
	// Lineage names the element and its ancestors, outermost first.
	Lineage string `json:"lineage"`
	// Also holds the other lineages that it had on the sample pages.
	Also  []string `json:"also,omitempty"`
	Class string   `json:"class,omitempty"`
	// Label is the folded text before the value, Up levels above it.
	Label string `json:"label,omitempty"`
	Up    int    `json:"up,omitempty"`
	// Title holds the words above a long text, a table or some rows. With TitleUp, a match must not
	// have another title so many levels above it.
	Title   string `json:"title,omitempty"`
	TitleUp int    `json:"title_up,omitempty"`
	// Beside holds the classes of what stood among some rows without being one.
	Beside []string `json:"beside,omitempty"`
	// Context lists what set the value apart from the page's subject: see [contextOf].
	Context []string `json:"context,omitempty"`
	// Styles is [StylesOf] the element, where a stylesheet hides something near
	// it: a new class on any ancestor could then hide the value instead.
	Styles uint32 `json:"styles,omitempty"`
}

// Take returns the fingerprint of an element, without a label.
func Take(p *page.Page, e *page.Element) *Fingerprint {
	f := &Fingerprint{Lineage: Lineage(e.Node), Class: e.Attr("class"), Context: contextOf(p, e)}
	const near = 40
	if e.Parent != nil && e.Parent.Last-e.Parent.Index < near {
		for _, other := range p.Subtree(e.Parent)[1:] {
			if other.Text != "" && other.Hidden && !other.Parent.Hidden && !page.IsHidden(other.Node) {
				f.Styles = StylesOf(e.Node)
			}
		}
	}
	return f
}

// StylesOf hashes the written classes of n and its ancestors.
func StylesOf(n *html.Node) uint32 {
	sum := uint32(measure.Seed)
	for ; n != nil; n = n.Parent {
		for class := range strings.FieldsSeq(page.Attr(n, "class")) {
			if Stable(class) {
				sum = measure.Hash(sum, class)
			}
		}
	}
	return sum
}

// Lineage names n and its ancestors, each by its tag and first lasting name.
func Lineage(n *html.Node) string {
	var steps []string
	for ; hasLineage(n); n = n.Parent {
		steps = append(steps, stepOf(n))
	}
	slices.Reverse(steps)
	return strings.Join(steps, " ")
}

func hasLineage(n *html.Node) bool {
	return n != nil && n.Type == html.ElementNode && n.Data != "body" && n.Data != "html"
}

// A trail holds the lineages of the latest match and of those around it, so that many matches cost a step each.
type trail []trailMark

type trailMark struct {
	node    *html.Node
	lineage string
}

// lineage returns [Lineage] of n.
func (t *trail) lineage(n *html.Node) string {
	if !hasLineage(n) {
		return ""
	}
	marks := *t
	for len(marks) > 0 && marks[len(marks)-1].node != n.Parent {
		marks = marks[:len(marks)-1]
	}
	if len(marks) == 0 {
		marks = append(marks, trailMark{n.Parent, Lineage(n.Parent)})
	}
	lineage := stepOf(n)
	if above := marks[len(marks)-1].lineage; above != "" {
		lineage = above + " " + lineage
	}
	*t = append(marks, trailMark{n, lineage})
	return lineage
}

func stepOf(n *html.Node) string {
	for class := range strings.FieldsSeq(page.Attr(n, "class")) {
		if lastsInLineage(class) {
			return n.Data + "." + class
		}
	}
	if id := page.Attr(n, "id"); lastsInLineage(id) {
		return n.Data + "#" + strings.ReplaceAll(id, " ", "")
	}
	return n.Data
}

// verdicts holds what [Lasting] has said, since every reread of a template asks about the same ancestors.
var verdicts, _ = lru.New[string, bool](4096) // it fails only for a size under 1

func lastsInLineage(name string) bool {
	lasts, known := verdicts.Get(name)
	if !known && len(name) <= longestName {
		lasts = Lasting(name)
		verdicts.Add(strings.Clone(name), lasts)
	}
	return lasts
}

// Moved reports whether a match has other ancestors or classes than were found. f may be nil.
func (f *Fingerprint) Moved(n *html.Node) bool {
	return f != nil && (page.Attr(n, "class") != f.Class || !f.knows(Lineage(n)))
}

// check returns the matches that are still the thing that was found. One that
// stands exactly as it did needs nothing but its ancestors; any other is judged
// on the whole page.
func (f *Fingerprint) check(matches []*html.Node, c Context) ([]*html.Node, error) {
	if f.TitleUp > 0 {
		matches = f.underTitle(matches)
	}
	if len(matches) == 0 {
		return nil, ErrDrifted
	}
	var same, changed []*html.Node
	var behind trail
	elsewhere, admits := false, f.admitter(c)
	// A list has one label, before its first member.
	if c.Many && !f.labels(matches[0]) {
		return nil, ErrDrifted
	}
	for _, n := range matches {
		if !c.Many && !f.labels(n) {
			continue
		}
		lineage := behind.lineage(n)
		switch stands := f.knows(lineage) && f.showsAsBefore(n); {
		case stands && (c.Many || page.Attr(n, "class") == f.Class) && (f.Styles == 0 || f.Styles == StylesOf(n)):
			same = append(same, n)
		case c.Page == nil && !stands && !c.Many:
			elsewhere = true // it counts only if no match stands as before
		case c.Page == nil:
			return nil, ErrNeedsPage
		case !admits(c.Page.Element(n), lineage):
		case stands || c.Many:
			same = append(same, n)
		default:
			changed = append(changed, n)
		}
	}
	if len(same) == 0 && elsewhere {
		return nil, ErrNeedsPage
	}
	if len(same) == 0 {
		same = changed
	}
	if len(same) == 0 {
		return nil, ErrDrifted
	}
	return same, nil
}

// admitter returns [Fingerprint.Admits] as a function. That is slow, so members of a list that are built alike
// share one answer.
func (f *Fingerprint) admitter(c Context) func(e *page.Element, lineage string) bool {
	type build struct {
		lineage        string
		hidden, struck bool
	}
	admitted := map[build]bool{}
	return func(e *page.Element, lineage string) bool {
		if !c.Many {
			return f.Admits(c.Page, e)
		}
		b := build{lineage, e.Hidden, isStruck(c.Page, e)}
		if _, known := admitted[b]; !known {
			admitted[b] = f.Admits(c.Page, e)
		}
		return admitted[b]
	}
}

func (f *Fingerprint) knows(lineage string) bool {
	return lineage == f.Lineage || slices.Contains(f.Also, lineage)
}

// Learn notes where the value stands on another sample page.
func (f *Fingerprint) Learn(n *html.Node) {
	if lineage := Lineage(n); !f.knows(lineage) {
		f.Also = append(f.Also, lineage)
	}
}

func (f *Fingerprint) labels(n *html.Node) bool {
	if f.Label == "" {
		return true
	}
	label, _ := LabelOf(n, f.Up)
	return SameLabel(f.Label, Fold(label))
}

func (f *Fingerprint) showsAsBefore(n *html.Node) bool {
	hidden, struck := false, isAllStruck(n)
	for ; n != nil; n = n.Parent {
		hidden, struck = hidden || page.IsHidden(n), struck || page.IsStruck(n)
	}
	return (!hidden || slices.Contains(f.Context, "hidden")) && (!struck || slices.Contains(f.Context, "struck"))
}

func isAllStruck(n *html.Node) bool {
	for d := range n.Descendants() {
		if d.Type == html.ElementNode && page.IsStruck(d) {
			return !strings.ContainsAny(page.TextWithout(n, page.IsStruck), "0123456789")
		}
	}
	return false
}

// isStruck reports whether e is struck out, or all its digits are.
func isStruck(p *page.Page, e *page.Element) bool {
	isMarked := func(d *page.Element) bool { return d.Struck }
	return e.Struck || slices.ContainsFunc(p.Subtree(e), isMarked) && isAllStruck(e.Node)
}

// Admits reports whether nothing new sets e apart from the page's subject.
func (f *Fingerprint) Admits(p *page.Page, e *page.Element) bool {
	context := contextOf(p, e)
	return !slices.ContainsFunc(context, func(word string) bool { return !slices.Contains(f.Context, word) }) &&
		slices.Contains(context, "struck") == slices.Contains(f.Context, "struck")
}

// Strays reports whether e has left the page's content for a menu, the footer
// or a block of other things. A redesign may change all else.
func (f *Fingerprint) Strays(p *page.Page, e *page.Element) bool {
	return slices.ContainsFunc(contextOf(p, e), func(word string) bool {
		return isOneOf(word, "related footer navigation comments") && !slices.Contains(f.Context, word)
	})
}

// The concepts that make a value another thing: those of the blocks around it,
// and those of its own name.
const (
	otherPlaces = "related cart footer navigation sidebar overlay comments"
	otherValues = "former saving shipping instalment unit updated prep cook"
)

// contextOf lists what sets e apart from the page's subject: that it is hidden,
// struck out, in a card that links elsewhere, or in or named as another thing.
func contextOf(p *page.Page, e *page.Element) (context []string) {
	if e.Node.Data == "script" || e.Node.Data == "meta" && e.Depth < 3 {
		return []string{"hidden"}
	}
	own, around, inCard := surroundingsOf(p, e)
	note := func(word string, holds bool) {
		if holds {
			context = append(context, word)
		}
	}
	note("hidden", e.Hidden)
	note("struck", isStruck(p, e))
	note("card", inCard)
	for name := range strings.FieldsSeq(otherPlaces) {
		note(name, around.Meets(lang.Named(name)))
	}
	for name := range strings.FieldsSeq(otherValues) {
		note(name, own.Meets(lang.Named(name)))
	}
	return context
}

// surroundingsOf returns what the markup calls e, what it calls the blocks around e, and whether one of them is
// a card. It climbs until a block holds most of the page or its main heading.
func surroundingsOf(p *page.Page, e *page.Element) (own, around lang.Concepts, inCard bool) {
	const ownLevels, cardLevels, mostElements = 2, 4, 2000
	isHeading := func(d *page.Element) bool { return d.HeadingLevel() > 0 }
	isMainHeading := func(d *page.Element) bool { return d.HeadingLevel() == 1 }
	v := lang.NewVocabulary(64)
	for a, level := e, 0; a.Depth > 1; a, level = a.Parent, level+1 {
		names := v.Concepts(v.Read(a.Node.Data + " " + a.Attr("class") + " " + a.Attr("id")))
		if level < ownLevels && a.Text == e.Text {
			own = own.Or(names)
		}
		inside := p.Subtree(a)[:min(a.Last-a.Index+1, mostElements)]
		if len(a.Text) > len(p.Text)/2 || slices.ContainsFunc(inside, isMainHeading) {
			break
		}
		around = around.Or(names)
		if at := slices.IndexFunc(inside, isHeading); at >= 0 && inside[at].Last < e.Index {
			around = around.Or(v.Concepts(v.Read(inside[at].Text)).And(relatedConcept()))
		}
		inCard = inCard || level < cardLevels && isCard(inside, e)
	}
	return own, around, inCard
}

var relatedConcept = sync.OnceValue(func() lang.Concepts { return lang.Named("related") })

// isCard reports whether a small block opens with a link to another page, before e.
func isCard(block []*page.Element, e *page.Element) bool {
	const mostElements, mostText, leastTitle = 60, 300, 8
	if len(block) > mostElements || len(block[0].Text) > mostText {
		return false
	}
	return slices.ContainsFunc(block, func(d *page.Element) bool {
		href := d.Attr("href")
		leadsAway := d.Node.Data == "a" && href != "" && href[0] != '#'
		opensBlock := d.Index < e.Index && d.Start == block[0].Start
		return leadsAway && opensBlock && len(d.Text) >= leastTitle && d.Text != e.Text
	})
}

// SameLabel lets a label be reworded, as "Price" is to "Sale price", while it
// names no other thing.
func SameLabel(was, is string) bool {
	if was == is {
		return true
	}
	v := lang.NewVocabulary(16)
	ask, now := v.LiteralAsk(was), v.Read(is)
	said, plain := v.Concepts(now), lang.Named("price current sale")
	if ask.Concepts.Meets(plain) && ask.Concepts.Without(plain).Len() == 0 && said.Without(plain).Len() == 0 {
		return is == "" || said.Meets(plain)
	}
	match := ask.Compare(now)
	harmless := lang.Named("current sale total").Or(lang.WithRole(lang.Subject))
	added := said.Without(ask.Concepts).Without(harmless)
	return match.Found() == ask.All && added.Len() == 0 && match.Words-match.Hits < 2
}
