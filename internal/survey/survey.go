// Package survey works out, once, what is known of a page whatever is asked:
// its lines and words, what its elements are called, its script data, its
// locale and its subject. It does no I/O and leaves the page unchanged.
package survey

import (
	"slices"
	"sort"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Survey is what is known of a page whatever is asked. It is not safe for
// concurrent use.
type Survey struct {
	Page   *page.Page
	Locale types.Locale

	Vocabulary *lang.Vocabulary
	Words      []lang.Word // of Page.All
	Offsets    []int32
	Lines      []Line
	About      []About // by element
	Data       []Datum
	Headings   []*page.Element // visible ones
	Actions    []int           // offsets of the buy buttons
	Subject    Subject
	Tables     locator.Tables
	prover     *locator.Prover
	names      map[string]*Name
}

// A Line is a line of Page.All.
type Line struct {
	Start, End        int
	First, Last       int // its words are Words[First:Last]
	FirstRun, LastRun int // inclusive
	Element           *page.Element
}

// New surveys a page, without its JSON-LD if that is to be hidden.
func New(p *page.Page, hideLinked bool) *Survey {
	s := &Survey{Page: p, Tables: locator.Tables{}, Data: readData(p, hideLinked)}
	s.Vocabulary, s.names = lang.NewVocabulary(min(len(p.All)/12, 1<<14)+256), map[string]*Name{}
	s.Locale = localeOf(p, s.Data)
	s.Words, s.Offsets = s.Vocabulary.ReadAt(p.All)
	s.readLines()
	s.readNames()
	s.readKeys()
	s.findSubject()
	s.readPlaces()
	return s
}

// Prover returns the page's selector writer.
func (s *Survey) Prover() *locator.Prover {
	if s.prover == nil {
		s.prover = locator.NewProver(s.Page)
	}
	return s.prover
}

func (s *Survey) readLines() {
	all, runs := s.Page.All, s.Page.Runs
	s.Lines = make([]Line, 0, strings.Count(all, "\n")+1)
	for run, word := 0, 0; run < len(runs); run++ {
		l := Line{Start: runs[run].Start, End: len(all), First: word, FirstRun: run}
		if length := strings.IndexByte(all[l.Start:], '\n'); length >= 0 {
			l.End = l.Start + length
		}
		for run+1 < len(runs) && runs[run+1].Start < l.End {
			run++
		}
		for word < len(s.Words) && int(s.Offsets[word]) < l.End {
			word++
		}
		l.Last, l.LastRun, l.Element = word, run, runs[l.FirstRun].Parent.CommonAncestor(runs[run].Parent)
		s.Lines = append(s.Lines, l)
	}
}

// WordAt returns the index of the first word at or after an offset.
func (s *Survey) WordAt(offset int) int {
	at, _ := slices.BinarySearch(s.Offsets, int32(offset))
	return at
}

// WordsIn returns the words that begin in All[start:end].
func (s *Survey) WordsIn(start, end int) []lang.Word {
	first := s.WordAt(start)
	return s.Words[first:max(first, s.WordAt(end))]
}

// LineAt returns the index of the line that holds an offset, or else the next one.
func (s *Survey) LineAt(offset int) int {
	return sort.Search(len(s.Lines), func(i int) bool { return s.Lines[i].End > offset })
}

// RunAt returns the text node of a line that holds an offset.
func (s *Survey) RunAt(l *Line, offset int) *page.Run {
	runs := s.Page.Runs[l.FirstRun : l.LastRun+1]
	return &runs[min(sort.Search(len(runs), func(i int) bool { return runs[i].End > offset }), len(runs)-1)]
}

// Holder returns the innermost element that holds a span of a line.
func (s *Survey) Holder(l *Line, start, end int) *page.Element {
	return s.RunAt(l, start).Parent.CommonAncestor(s.RunAt(l, end-1).Parent)
}

// HeadingBefore returns the last visible heading that ends before e, or nil.
func (s *Survey) HeadingBefore(e *page.Element) *page.Element {
	at := sort.Search(len(s.Headings), func(i int) bool { return s.Headings[i].Last >= e.Index })
	if at == 0 {
		return nil
	}
	return s.Headings[at-1]
}

// ConceptsIn returns the concepts that the text of e names.
func (s *Survey) ConceptsIn(e *page.Element) lang.Concepts {
	return s.Vocabulary.Concepts(s.WordsIn(e.Start, e.End))
}
