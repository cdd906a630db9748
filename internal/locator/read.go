package locator

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/images"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Reading is one value as shown and as typed.
type Reading struct {
	Text  string
	Value types.Value
	Node  *html.Node
}

// A Context is what a rule is read as, and on which page.
type Context struct {
	Kind   types.Kind
	Many   bool
	InRow  bool
	Locale types.Locale
	Title  string // of the page
	// Page is the parsed page that the matches are nodes of, or nil where they
	// were selected without it.
	Page *page.Page
	// Markdown writes a long text. The package that does so stands above this one.
	Markdown func(fragment *page.Page) (string, error)
}

// Read returns the values of the nodes that [Rule.Query] matched: one, unless
// many are wanted. With no Context.Page it returns [ErrNeedsPage] where the
// nodes alone do not show that they are still the same thing.
func (r *Rule) Read(matches []*html.Node, c Context) ([]Reading, error) {
	query, err := r.Query()
	if err != nil {
		return nil, err
	}
	matched := matches
	matches, err = r.Pick(matched, c)
	if err != nil {
		return nil, err
	}
	var readings []Reading
	switch {
	case IsPart(c.Kind):
		readings, err = r.readParts(matches, matched, c)
	case r.Path != "":
		readings, err = r.readPath(matches, c)
	default:
		readings, err = r.readNodes(matches, query.Selector, c)
	}
	if len(readings) == 0 {
		return nil, cmp.Or(err, ErrAbsent)
	}
	moved := func() bool { return c.Kind == types.Text && r.Fingerprint.Moved(readings[0].Node) }
	switch {
	case types.IsPlaceholder(readings[0].Text) && moved():
		return nil, ErrAbsent
	case r.Setting != nil && strings.Trim(readings[0].Text, "-–—") == "":
		return nil, ErrAbsent
	case !r.Setting.holds(readings[0], moved, c):
		return nil, ErrUnsettled
	case c.Many:
		return readings, nil
	}
	return readings[:1], nil
}

// Pick returns the matches that the rule means, and that are still what they were.
// It needs the page as [Rule.Read] does.
func (r *Rule) Pick(matches []*html.Node, c Context) ([]*html.Node, error) {
	if c.Page == nil && r.NeedsPage() {
		return nil, ErrNeedsPage
	}
	if r.Anchor != nil {
		matches = r.Anchor.picks(matches, c.Page)
	}
	matches = matches[min(max(r.Skip, 0), len(matches)):]
	if r.Fingerprint == nil || len(matches) == 0 {
		return matches, nil
	}
	return r.Fingerprint.check(matches, c)
}

// ReadPage selects and reads on the parsed page of the context.
func (r *Rule) ReadPage(c Context) ([]Reading, error) {
	query, err := r.Query()
	if err != nil {
		return nil, err
	}
	return r.Read(query.Selector.All(c.Page.Root), c)
}

func (r *Rule) readNodes(matches []*html.Node, selector *page.Selector, c Context) (readings []Reading, failure error) {
	if selector.Attr != "" && selector.Attr != "title" && selector.Attr != "aria-label" {
		c.Locale = Machine(c.Locale, "")
	}
	if r.Join && len(matches) > 0 {
		return r.readJoined(matches, selector, c)
	}
	for _, n := range matches {
		for _, text := range r.Slice.split(r.TextOf(n, selector, c.Kind)) {
			switch reading, err := r.readText(text, n, c); {
			case errors.Is(err, types.ErrAmbiguous) && !c.Many:
				return nil, err
			case err != nil:
				failure = cmp.Or(failure, err)
			case len(readings) > 0 && !c.Many && !readings[0].Value.Equal(reading.Value):
				return nil, types.ErrAmbiguous
			default:
				readings = append(readings, reading)
			}
		}
	}
	return readings, failure
}

func (r *Rule) readJoined(matches []*html.Node, selector *page.Selector, c Context) ([]Reading, error) {
	texts := make([]string, len(matches))
	for i, n := range matches {
		texts[i] = r.TextOf(n, selector, c.Kind)
	}
	reading, err := r.readText(strings.Join(texts, "\n"), matches[0], c)
	if err != nil {
		return nil, err
	}
	return []Reading{reading}, nil
}

// split returns the values that a text lists, or else the text. s may be nil.
func (s *Slice) split(text string) (texts []string) {
	switch {
	case s == nil || !s.Each:
		return []string{text}
	case s.Form != Part:
		return strings.Split(text, "\n")
	}
	for _, part := range Parts(text) {
		texts = append(texts, text[part.Start:part.End])
	}
	return texts
}

func (r *Rule) readText(text string, n *html.Node, c Context) (Reading, error) {
	locale := c.Locale
	if text == "" {
		return Reading{}, ErrAbsent
	}
	if r.Slice != nil && !r.Slice.Each {
		pieces := Pieces(c.Kind, text, locale)
		pieces = slices.DeleteFunc(pieces, func(p Piece) bool {
			return p.Form != r.Slice.Form || r.Slice.Label != "" && p.Label(text) != r.Slice.Label
		})
		piece, err := pick(pieces, r.Slice)
		if err != nil {
			return Reading{}, err
		}
		text = text[piece.Start:piece.End]
	}
	text = page.Line(text)
	if c.Kind == types.Text {
		text = withoutColon(text)
	}
	value, err := Parse(c.Kind, text, n, locale)
	if err == nil && r.Fingerprint != nil && r.Slice == nil && !c.Many && holdsRivals(c.Kind, text, value, locale) {
		err = types.ErrAmbiguous
	}
	return Reading{Text: text, Value: value, Node: n}, err
}

// withoutColon drops the colon that a label in another element left behind, with the direction marks around it.
func withoutColon(text string) string {
	const blank = " \u200e\u200f"
	trimmed := strings.TrimLeft(text, blank)
	if rest := strings.TrimLeft(trimmed, ":："); rest != trimmed && types.TrimLabel(trimmed) != trimmed {
		return strings.TrimLeft(rest, blank)
	}
	return text
}

// holdsRivals reports whether a price has been joined by another, of which
// taking the first would be a guess.
func holdsRivals(kind types.Kind, text string, value types.Value, locale types.Locale) bool {
	return kind == types.Money && slices.ContainsFunc(types.Find(kind, text, locale), func(m types.Match) bool {
		return m.Marked && !m.Value.Equal(value)
	})
}

// pick takes a piece by its place only while there are as many as there were.
func pick[T any](pieces []T, s *Slice) (piece T, err error) {
	switch {
	case len(pieces) == 0:
		return piece, ErrAbsent
	case s.Of > 0 && len(pieces) != s.Of, s.Index < 0, s.Index >= len(pieces):
		return piece, ErrDrifted
	}
	return pieces[s.Index], nil
}

// TextOf returns the text that the rule reads from a match, before any slice.
func (r *Rule) TextOf(n *html.Node, selector *page.Selector, kind types.Kind) string {
	switch {
	case r.Image:
		return images.Of(n)
	case r.Own:
		return page.TextWithout(n, func(*html.Node) bool { return true })
	case kind == types.URL && selector.Attr == "":
		attr := cmp.Or(images.Attr(n), "href")
		return cmp.Or(images.URL(attr, page.Attr(n, attr)), selector.Value(n))
	case kind == types.URL:
		return images.URL(selector.Attr, selector.Value(n))
	case selector.Attr == "" && n.DataAtom == atom.Meta:
		return strings.TrimSpace(page.Attr(n, "content"))
	case selector.Attr == "" && kind == types.Money:
		// What is struck out inside a price is the price that it replaced.
		if text := page.TextWithout(n, r.isReplaced); strings.ContainsAny(text, "0123456789") {
			return text
		}
	}
	return selector.Value(n)
}

// isReplaced reports whether an element inside a price is the one before a sale. Only a column goes by its name.
func (r *Rule) isReplaced(n *html.Node) bool {
	return page.IsStruck(n) || r.Setting != nil && r.Setting.Cell != nil && !r.Setting.Cell.Former && IsNamedFormer(n)
}

// Parse gives the text of a node its type. A buy button that is disabled says
// no, and a text loses a label such as "By".
func Parse(kind types.Kind, text string, n *html.Node, locale types.Locale) (types.Value, error) {
	if value := jsontree.ValueOf(n); value != nil {
		return parseJSON(kind, text, value, locale)
	}
	switch kind {
	case types.Boolean:
		if state, ok := types.Stock(text); ok && state == types.BuyButton && IsDisabled(n) {
			text = "false"
		}
	case types.Text:
		if n.DataAtom != atom.H1 && n.DataAtom != atom.Title {
			text = types.TrimLabel(text)
		}
	}
	value, err := types.Parse(kind, text, locale)
	return locale.InZone(value), err
}

// IsDisabled reports whether n is, or is the face of, a disabled control.
func IsDisabled(n *html.Node) bool {
	const levels = 3
	for level := 0; n != nil && level < levels; n, level = n.Parent, level+1 {
		if _, disabled := page.LookupAttr(n, "disabled"); disabled || page.Attr(n, "aria-disabled") == "true" {
			return true
		}
	}
	return false
}

// LocaleFor returns a page's locale for one field.
func LocaleFor(locale types.Locale, kind types.Kind, ask string) types.Locale {
	if kind == types.Boolean {
		locale.Stock = types.StockQuestionOf(ask)
	}
	if kind == types.Number {
		locale.Slash = types.SlashOf(ask)
	}
	return locale
}

// Machine returns the locale for data that is written for programs, with the
// currency that stands beside it, if any.
func Machine(locale types.Locale, currency string) types.Locale {
	locale.Decimal = "."
	if code, ok := types.CurrencyCode(currency); ok {
		locale.Currency = code
	}
	return locale
}
