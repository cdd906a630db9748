package evidence

import (
	"slices"
	"sort"
	"sync"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// An Inquiry is one ask matched against one page.
type Inquiry struct {
	Scene
	Query
	// Locale is the page's, with the question about stock if that is asked.
	Locale types.Locale
	// Asked is the ask as weighted terms and concepts.
	Asked       *lang.Ask
	LineMatches []lang.Match // by line
	Holds       []lang.Match // by element: all the text inside it
	Anchors     []Anchor     // best first

	proseLikeness float32
	clues         measure.Slab[clues]
	headerMatches map[*page.Element]lang.Match
	valueLines    map[*survey.Line]bool // those with an amount, a date or a duration
}

// A Query says what is asked for: one value, many, or one in each of some rows.
type Query struct {
	Kind types.Kind
	Ask  string
	Many bool
	Rows [][]*page.Element
}

var prose = sync.OnceValue(func() lang.Notion { return lang.NewNotion("description summary") })

// Inquire matches the scene's text with a query.
func Inquire(s Scene, query Query) *Inquiry {
	q := &Inquiry{Scene: s, Query: query, Asked: s.Vocabulary.Ask(query.Ask)}
	q.Locale = locator.LocaleFor(s.Locale, query.Kind, query.Ask)
	q.proseLikeness = q.Asked.Likeness(prose())
	q.matchText()
	q.findAnchors()
	return q
}

// MatchOf compares a markup name or a key with the ask.
func (q *Inquiry) MatchOf(text string) NameMatch { return q.MatchOfName(q.ReadKey(text)) }

// MatchOfName is the same for one that has been read.
func (q *Inquiry) MatchOfName(name *survey.Name) NameMatch {
	return NameMatch{q.Asked.Compare(name.Words), name.Concepts}
}

// A NameMatch is how a markup name matches the ask, and the concepts that it names.
type NameMatch struct {
	lang.Match
	Concepts lang.Concepts
}

// IsPlain reports whether the ask names an attribute of the page's subject and no particular one.
func (q *Inquiry) IsPlain() bool {
	k := survey.Known()
	modifiers := q.Asked.Concepts.And(k.Modifiers).Without(k.Current.Or(k.Published).Or(k.Total))
	return q.Asked.WithRole(lang.Qualifier) == 0 && modifiers.Len() == 0
}

// MatchOfElement compares the first words of e, which may be nil, with the ask.
func (q *Inquiry) MatchOfElement(e *page.Element) lang.Match {
	if e == nil {
		return lang.Match{}
	}
	return q.Asked.Compare(measure.First(q.WordsIn(e.Start, e.End), 3*LabelWords))
}

// NamesOther reports whether a mention's label or name says that it is another
// one than is asked for: the cooking time, not the total.
func (q *Inquiry) NamesOther(m *Mention) bool {
	k := survey.Known()
	return m.Called().And(k.Modifiers).Without(k.Current.Or(q.Asked.Concepts).Or(q.Asked.Related)).Len() > 0
}

// WantsProse reports whether the answer may be a text of several sentences.
func (q *Inquiry) WantsProse() bool {
	const alike = 0.5
	return q.Asked.Shape == "sentence" || q.proseLikeness > alike
}

// RowOf returns the index of the row that holds a mention, or -1.
func (q *Inquiry) RowOf(m *Mention) int {
	at := sort.Search(len(q.Rows), func(i int) bool { return q.Rows[i][0].Index > m.Element.Index }) - 1
	if at < 0 || m.Element.Index > q.Rows[at][len(q.Rows[at])-1].Last {
		return -1
	}
	return at
}

// Listed reports whether the answer is a list or a column.
func (q *Inquiry) Listed() bool { return q.Many || q.Rows != nil }

// matchText compares every line and element with the ask, and makes the
// qualifiers that are rare on this page weigh more.
func (q *Inquiry) matchText() {
	q.headerMatches = map[*page.Element]lang.Match{}
	q.LineMatches, q.Holds = make([]lang.Match, len(q.Lines)), make([]lang.Match, len(q.About))
	counts := make([]int, len(q.Asked.Terms))
	for i, l := range q.Lines {
		m := q.Asked.Compare(q.Words[l.First:l.Last])
		q.LineMatches[i] = m
		if m.Hits == 0 {
			continue
		}
		for term := range counts {
			counts[term] += int(m.Found() >> term & 1)
		}
		for _, run := range q.Page.Runs[l.FirstRun : l.LastRun+1] {
			q.Holds[run.Parent.Index] = q.Holds[run.Parent.Index].Or(q.Asked.Compare(q.WordsIn(run.Start, run.End)))
		}
	}
	for _, e := range slices.Backward(q.Page.Elements) {
		if e.Parent != nil && q.Holds[e.Index].Hits > 0 {
			q.Holds[e.Parent.Index] = q.Holds[e.Parent.Index].Or(q.Holds[e.Index])
		}
	}
	for term, count := range counts {
		if t := &q.Asked.Terms[term]; t.Role == lang.Qualifier {
			t.Weight = 0.7 + 4/(4+float32(count))
		}
	}
}

// Class calls an ask common if it is for a field that most pages of a kind have, and for nothing more.
func (q *Inquiry) Class() decide.Class {
	k, asked := survey.Known(), q.Asked.Concepts
	switch {
	case q.IsPlain() && asked.Meets(k.Common) && asked.And(k.Attributes).Without(k.Common).Len() == 0:
		return decide.CommonAsk
	case q.Kind == types.Text:
		return decide.TextAsk
	}
	return decide.TypedAsk
}

// Context returns what a rule needs to read the wanted value on this page.
func (q *Inquiry) Context() locator.Context {
	return locator.Context{
		Kind: q.Kind, Many: q.Many, InRow: q.Rows != nil, Locale: q.Locale, Title: q.Page.Title, Page: q.Page,
	}
}

// AsksStock reports whether the ask is about stock or buying.
func (q *Inquiry) AsksStock() bool { return q.Asked.Concepts.Meets(survey.Known().Stock) }

// Fit is how well a short text names what is asked, and nothing else.
func (q *Inquiry) Fit(m lang.Match) float32 {
	if m.Hits == 0 {
		return 0
	}
	return max(q.Asked.Cover(m, q.Asked.All), 0.7*q.Asked.Cover(m, q.Asked.Head)) * (0.4 + 0.6*m.Precision())
}

// Wants reports whether the wanted type is one of the kinds.
func (q *Query) Wants(kinds ...types.Kind) bool { return slices.Contains(kinds, q.Kind) }
