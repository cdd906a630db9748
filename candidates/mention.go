package candidates

import (
	"slices"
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
	// Features describe the evidence, in the order of [FeatureNames].
	Features []float32
	// Ambiguous says that the text has two readings, as 03/04/2025 may.
	Ambiguous bool

	attr       string
	leaf       *structured.Leaf
	start, end int // in Page.All; those of the element for an attribute
	line       int // -1 where it has no place in the text
	labelStart int
	form       locator.Form // "" for the whole text of the element or of a text node
	section    *page.Element
	paragraphs []*page.Element // that it is made of, where they are not all of its element

	marked, relative, partial bool
	replaced, replaces        bool // as the two prices of a discount
	// unfounded says that the ask is for a special amount, such as the price per
	// kilogram, and that no word around the mention makes it that one.
	unfounded bool
	joined    bool     // it runs over several text nodes
	fragment  bool     // it is part of one that does
	whole     *Mention // of which it is a fragment

	evidence
}

// evidence is how the words around a mention match the ask.
type evidence struct {
	before, after, above, below lang.Match // on its line, and the lines around
	label                       lang.Match // before, or failing that above
	name, outer                 lang.Match // of its element or key, and of those around
	column, row                 lang.Match // the headers of its table cell
	own                         lang.Match // the value itself
	said, saidAfter, named      lang.Concepts
	promise                     float32
}

// placed reports whether the mention stands in the text of the page.
func (m *Mention) placed() bool { return m.line >= 0 }

func (m *Mention) lastLine() int {
	if m.Members == nil {
		return m.line
	}
	return m.Members[len(m.Members)-1].line
}

// Shown reports whether a reader of the page sees the value.
func (m *Mention) Shown() bool { return m.Source == Text && !m.Element.Hidden }

// textKey hashes the letters and digits of a text, whatever their case.
func textKey(text string) uint64 {
	key := uint64(14695981039346656037)
	if isPriceBand(text) {
		return key + uint64(len(text))
	}
	for i := range len(text) {
		if c := text[i]; c >= 0x80 || c-'0' < 10 || c|0x20-'a' < 26 {
			key = (key ^ uint64(c|0x20)) * 1099511628211
		}
	}
	return key
}

// isPriceBand knows "$$$", which is a value although it has no word.
func isPriceBand(text string) bool {
	return strings.HasPrefix(text, "$$") && strings.Trim(text, "$-– ") == ""
}

func valueKey(value types.Value) uint64 {
	if value.Kind == types.Text {
		return textKey(value.String())
	}
	return uint64(hash(2166136261, value.Key()))<<32 | uint64(hash(7, value.Key()))
}

// SamePlace reports whether a change that breaks the rule of one mention would break the other's.
func (m *Mention) SamePlace(other *Mention) bool {
	if m.leaf != nil && other.leaf != nil {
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
	return m.Source == Text && other.Source == Text && m.start < other.end && other.start < m.end
}

func (m *Mention) isImage() bool {
	return m.Value.Kind == types.URL && (m.Element.Node.Data == "img" || m.Element.Node.Data == "source")
}

// IsCutOf reports whether one of two texts is the other with a little more at its end.
func (m *Mention) IsCutOf(other *Mention) bool {
	short, long := m.Value.Text, other.Value.Text
	if len(short) > len(long) {
		short, long = long, short
	}
	return m.Value.Kind == types.Text && m.Members == nil && 5*len(short) > 2*len(long) && strings.EqualFold(short, long[:len(short)])
}

// isLoose reports whether a joined value could be two, as "$19" and "25" in
// plain neighbouring elements could: its parts are blocks or links.
func (m *Mention) isLoose() bool {
	return slices.ContainsFunc(m.Element.Children, func(e *page.Element) bool { return e.Node.Data == "a" || e.Node.Data == "td" || e.Node.Data == "li" })
}
