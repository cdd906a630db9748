// Package candidates lists the values a page offers, each with the evidence
// for and against it and with rules that find it again.
//
// [Survey.Offer] gathers every mention of a value of the wanted type, over the
// whole page, and describes those with any promise as features for a decision
// model. [Survey.Rules] writes the rules for a mention. Each is proven before it
// is returned: run against the same page, it yields the mention's value.
//
// The package does no I/O, calls no model and leaves the page unchanged. The
// same page always gives the same mentions in the same order.
package candidates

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

	vocabulary *lang.Vocabulary
	words      []lang.Word // of Page.All
	offsets    []int32
	lines      []line
	about      []about // by element
	data       []datum
	headings   []*page.Element // visible ones
	actions    []int           // offsets of the buy buttons
	subject    subject
	tables     locator.Tables
	prover     *locator.Prover
}

// A line is a line of Page.All.
type line struct {
	start, end        int
	first, last       int // its words are words[first:last]
	firstRun, lastRun int // inclusive
	element           *page.Element
}

// Options change what a survey sees.
type Options struct {
	// HideData leaves out JSON-LD, so that it can serve as labels in training.
	HideData bool
}

// New surveys a page.
func New(p *page.Page, options Options) *Survey {
	s := &Survey{Page: p, tables: locator.Tables{}, vocabulary: lang.NewVocabulary(min(len(p.All)/12, 1<<14) + 256)}
	s.data = readData(p, options.HideData)
	s.Locale = localeOf(p, s.data)
	s.words, s.offsets = s.vocabulary.ReadAt(p.All)
	s.readLines()
	s.readNames()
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
	s.lines = make([]line, 0, strings.Count(all, "\n")+1)
	for run, word := 0, 0; run < len(runs); run++ {
		l := line{start: runs[run].Start, end: len(all), first: word, firstRun: run}
		if length := strings.IndexByte(all[l.start:], '\n'); length >= 0 {
			l.end = l.start + length
		}
		for run+1 < len(runs) && runs[run+1].Start < l.end {
			run++
		}
		for word < len(s.words) && int(s.offsets[word]) < l.end {
			word++
		}
		l.last, l.lastRun, l.element = word, run, runs[l.firstRun].Parent.CommonAncestor(runs[run].Parent)
		s.lines = append(s.lines, l)
	}
}

// wordAt returns the index of the first word at or after an offset.
func (s *Survey) wordAt(offset int) int {
	at, _ := slices.BinarySearch(s.offsets, int32(offset))
	return at
}

// wordsIn returns the words that begin in All[start:end].
func (s *Survey) wordsIn(start, end int) []lang.Word {
	first := s.wordAt(start)
	return s.words[first:max(first, s.wordAt(end))]
}

// lineAt returns the index of the line that holds an offset, or else the next one.
func (s *Survey) lineAt(offset int) int {
	return sort.Search(len(s.lines), func(i int) bool { return s.lines[i].end > offset })
}

// runAt returns the text node of a line that holds an offset.
func (s *Survey) runAt(l *line, offset int) *page.Run {
	runs := s.Page.Runs[l.firstRun : l.lastRun+1]
	return &runs[min(sort.Search(len(runs), func(i int) bool { return runs[i].End > offset }), len(runs)-1)]
}

// holder returns the innermost element that holds a span of a line.
func (s *Survey) holder(l *line, start, end int) *page.Element {
	return s.runAt(l, start).Parent.CommonAncestor(s.runAt(l, end-1).Parent)
}

// headersOf returns those of the table cell that a mention stands in.
func (s *Survey) headersOf(m *Mention) locator.Headers {
	if !m.placed() {
		return locator.Headers{}
	}
	return s.tables.HeadersOf(m.Element)
}

// headingBefore returns the last visible heading that ends before e, or nil.
func (s *Survey) headingBefore(e *page.Element) *page.Element {
	at := sort.Search(len(s.headings), func(i int) bool { return s.headings[i].Last >= e.Index })
	if at == 0 {
		return nil
	}
	return s.headings[at-1]
}
