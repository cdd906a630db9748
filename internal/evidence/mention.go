// Package evidence says what speaks for a value being the one that is asked for.
//
// A [Mention] is one place that a value can be read from. A [Scene] finds what
// stands around it, an [Inquiry] matches that with an ask, and a [Comparison]
// holds what the mentions say of each other. Package candidates finds the
// mentions, and package features turns their evidence into a model's input.
package evidence

import (
	"cmp"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/structured"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Source is the kind of place that a value is read from.
type Source string

// The sources.
const (
	Text       Source = "text"
	Attribute  Source = "attribute"
	Meta       Source = "meta tag"
	Microdata  Source = "microdata"
	LinkedData Source = "JSON-LD"
	State      Source = "script data"
)

// A Mention is one place that a value, or a list of them, can be read from.
type Mention struct {
	Text    string
	Value   types.Value
	Element *page.Element
	Source  Source
	// Members are the items of a list, whose first stands for it in the fields above.
	Members []*Mention
	// Key is equal for equal values.
	Key uint64
	// Features describe the evidence, in the order of their names.
	Features []float32
	// Ambiguous says that the text has two readings, as 03/04/2025 may.
	Ambiguous bool

	Attr       string           // that it is read from, if any
	Leaf       *structured.Leaf // likewise, in script data
	Start, End int              // in Page.All; those of the element for an attribute
	Line       int              // -1 where it has no place in the text
	LabelStart int              // where the words that may be its label begin
	Form       locator.Form     // "" for the whole text of the element or of a text node
	Section    *page.Element    // the heading that names the ask, above a list
	Paragraphs []*page.Element  // that it is made of, where they are not all of its element

	Marked, Relative, Partial bool // as in its [types.Match]
	Replaced, Replaces        bool // as the two prices of a discount
	// Unfounded says that the ask is for a special amount, such as the price per
	// kilogram, and that no word around the mention makes it that one.
	Unfounded bool
	Joined    bool     // it runs over several text nodes
	Fragment  bool     // it is part of one that does
	Whole     *Mention // of which it is a fragment

	// RoughScore is a cheap guess at how likely it is the answer, by which the shortlist is cut.
	RoughScore float32
	gist
	*clues // nil until it is weighed, and for one that is only skimmed
}

// A gist is what a mention's clues add to the [Agreement] on its value.
type gist struct {
	labelFit, nameFit, nameCover float32
	isFormer                     bool
}

// clues are how the words around a mention match the ask.
type clues struct {
	Before, After, Above, Below lang.Match    // on its line, and the lines around
	Label                       lang.Match    // before, or failing that above
	Name, Outer                 lang.Match    // of its element or key, and of those around
	Column, Row                 lang.Match    // the headers of its table cell
	Own                         lang.Match    // the value itself
	Said, SaidAfter, Named      lang.Concepts // by its label, by the words after it, and by its markup
}

// Called returns the concepts of a mention's label and of its markup together.
func (c *clues) Called() lang.Concepts { return c.Said.Or(c.Named) }

// Near returns the match of all the words that speak directly of a mention.
func (c *clues) Near() lang.Match { return c.Label.Or(c.After).Or(c.Name).Or(c.Column).Or(c.Row) }

// Placed reports whether the mention stands in the text of the page.
func (m *Mention) Placed() bool { return m.Line >= 0 }

// LastLine returns the line of a list's last member, or else the mention's own.
func (m *Mention) LastLine() int {
	if m.Members == nil {
		return m.Line
	}
	return m.Members[len(m.Members)-1].Line
}

// Shown reports whether a reader of the page sees the value.
func (m *Mention) Shown() bool { return m.Source == Text && !m.Element.Hidden }

// SamePlace reports whether a change that breaks the rule of one mention would break the other's.
func (m *Mention) SamePlace(other *Mention) bool {
	if m.Leaf != nil && other.Leaf != nil {
		return m.Source == other.Source
	}
	return m.Element.Contains(other.Element) || other.Element.Contains(m.Element)
}

// SaysAllOf reports whether a mention of the same value has the other's currency and time of day too.
func (m *Mention) SaysAllOf(other *Mention) bool {
	sameCurrency := other.Value.Currency == "" || m.Value.Currency == other.Value.Currency
	return sameCurrency && (other.Value.Precision != types.Instant || m.Value.Precision == types.Instant)
}

// Overlaps reports whether two mentions share some of the page's text.
func (m *Mention) Overlaps(other *Mention) bool {
	return m.Source == Text && other.Source == Text && m.Start < other.End && other.Start < m.End
}

// IsImage reports whether the mention is the address of a picture.
func (m *Mention) IsImage() bool {
	return m.Value.Kind == types.URL && (m.Element.Node.Data == "img" || m.Element.Node.Data == "source")
}

// IsCutOf reports whether one of two texts is the other with a little more at its end.
func (m *Mention) IsCutOf(other *Mention) bool {
	short, long := m.Value.Text, other.Value.Text
	if len(short) > len(long) {
		short, long = long, short
	}
	return m.Value.Kind == types.Text && m.Members == nil &&
		5*len(short) > 2*len(long) && strings.EqualFold(short, long[:len(short)])
}

// Suffix returns what a selector ends in to read the mention's attribute, if it is one.
func (m *Mention) Suffix() string {
	if m.Attr == "" {
		return ""
	}
	return "@" + m.Attr
}

// DataName returns the name of the nearest object around a leaf that has one.
func (m *Mention) DataName() string {
	name := ""
	for in, level := m.Leaf.In, 0; in != nil && level < 4; in, level = in.Parent, level+1 {
		name = cmp.Or(name, in.Name)
	}
	return name
}

// IsButton knows a buy button, which says less than a statement of stock since it may stay when the stock goes.
func (m *Mention) IsButton() bool {
	if m.Value.Kind != types.Boolean {
		return false
	}
	state, _ := types.Stock(m.Text)
	return state >= types.BuyButton
}

// IsLoosePhrase knows the forms that words may have by chance, as a title has that of a name.
func IsLoosePhrase(form locator.Form) bool {
	switch form {
	case locator.Name, locator.Measure, locator.Noun, locator.Part, locator.Street, locator.Place, locator.Unspaced:
		return true
	}
	return false
}

// Fills reports whether e, which may be nil, is a wrapper that holds hardly more text than the mention's element.
func (m *Mention) Fills(e *page.Element) bool {
	return e != nil && m.Element.Text != "" && len(e.Text) <= len(m.Element.Text)+2
}
