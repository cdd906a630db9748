package survey

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// The Subject is what the page is about, as its title and main heading name it.
type Subject struct {
	Element        *page.Element // the main heading; nil where there is none
	Heading, Title StemSet
	Address        StemSet
	Site           string // the host's own name, as letters
	Path           string // of the address, as letters and digits
}

// A StemSet holds the stems of some words.
type StemSet map[string]bool

func (s *Survey) stems(ws []lang.Word) StemSet {
	set := make(StemSet, len(ws))
	for _, w := range ws {
		set[s.Vocabulary.Stem(w)] = true
	}
	return set
}

// Overlap returns the share of the words that are in the set, and the share of the set that they make up.
func (s *Survey) Overlap(ws []lang.Word, set StemSet) (inSet, ofSet float32) {
	const longest = 40
	if len(ws) == 0 || len(ws) > longest || len(set) == 0 {
		return 0, 0
	}
	hits := 0
	for _, w := range ws {
		if set[s.Vocabulary.Stem(w)] {
			hits++
		}
	}
	return float32(hits) / float32(len(ws)), min(float32(hits)/float32(len(set)), 1)
}

// Likeness is 1 for words that are just those of the set.
func (s *Survey) Likeness(ws []lang.Word, set StemSet) float32 {
	inSet, ofSet := s.Overlap(ws, set)
	return 2 * inSet * ofSet / max(inSet+ofSet, 0.01)
}

func (s *Survey) findSubject() {
	p, sub := s.Page, &s.Subject
	title := p.Title
	for _, e := range p.Elements[:p.Body.Index] {
		if e.Attr("property") == "og:title" {
			title = cmp.Or(title, e.Attr("content"))
		}
	}
	if from := p.Source.URL; from != nil {
		labels := strings.Split(strings.TrimPrefix(from.Hostname(), "www."), ".")
		for _, label := range labels[:max(len(labels)-1, 1)] {
			if len(label) > 3 || sub.Site == "" {
				sub.Site = measure.Compact(label)
			}
		}
		sub.Address, sub.Path = s.stems(s.Vocabulary.Read(from.Path)), measure.Compact(from.Path+from.RawQuery)
	}
	sub.Title = s.stems(s.Vocabulary.Read(title))
	best := float32(0.55)
	for i := range s.Lines {
		if e, score := s.asSubject(&s.Lines[i]); score > best {
			sub.Element, best = e, score
		}
	}
	sub.Heading = sub.Title
	if sub.Element != nil {
		sub.Heading = s.stems(s.WordsIn(sub.Element.Start, sub.Element.End))
	}
}

// asSubject scores a line, or the heading that it is part of, as the main heading.
func (s *Survey) asSubject(l *Line) (*page.Element, float32) {
	const levels, longest = 3, 300
	e, ws := l.Element, s.Words[l.First:l.Last]
	if e.Hidden || l.End-l.Start > longest {
		return nil, 0
	}
	var score float32
	for a, level := e, 0; a.Parent != nil && level < levels && len(a.Text) < longest; a, level = a.Parent, level+1 {
		switch rank := a.HeadingLevel(); {
		case rank == 1:
			e, ws, score = a, s.WordsIn(a.Start, a.End), score+0.6
		case rank > 1:
			score += 0.35 - 0.05*float32(rank)
		case a.Node.Data == "a" || a.Node.Data == "li" || a.Node.Data == "option":
			score -= 0.2
		}
	}
	likeness := s.Likeness(ws, s.Subject.Title)
	if score <= 0 && likeness < 0.5 {
		return nil, 0
	}
	namesSite := len(ws) < 4 && s.Subject.Site != "" && strings.HasPrefix(measure.Compact(e.Text), s.Subject.Site)
	if namesSite || s.EndsTitle(e.Text) {
		score -= 0.6
	}
	if s.About[e.Index].Concepts.Meets(Known().Title) {
		score += 0.1
	}
	return e, score + likeness + 0.3*s.Likeness(ws, s.Subject.Address)
}

// EndsTitle reports whether a text is the short last part of the title, where sites put their name.
func (s *Survey) EndsTitle(text string) bool {
	rest, ends := strings.CutSuffix(s.Page.Title, text)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(rest))
	return ends && len(rest) > len(text) && strings.ContainsRune("|-–—·:»", last)
}

// Heading returns the page's main heading, or else its title.
func (s *Survey) Heading() string {
	if s.Subject.Element == nil {
		return s.Page.Title
	}
	return page.Line(s.Subject.Element.Text)
}

// IsListing reports whether the page is mainly links to others, as a category or a home page is.
func (s *Survey) IsListing() bool {
	if s.describesOneThing() {
		return false
	}
	found := lists.Find(s.Page)
	at := slices.IndexFunc(found, func(list lists.List) bool { return list.Main && len(list.Rows) > 2 })
	if at < 0 {
		return false
	}
	rows, linked, text := found[at].Rows, 0, 0
	for _, row := range rows {
		if a := &s.About[row.Index]; (a.Holds|a.Inside)&regions.Link != 0 && !a.Region.Meets(Known().Related) {
			linked, text = linked+1, text+len(row.Text)
		}
	}
	// A page's own content, and its own buy button, stand between its heading and any list of others.
	from, to := 0, rows[0].Start
	if s.Subject.Element != nil {
		from = s.Subject.Element.End
	}
	isOwn := func(action int) bool { return from <= action && action < to }
	return 2*linked > len(rows) && text > to-from && !slices.ContainsFunc(s.Actions, isOwn)
}

// describesOneThing reports whether the page's JSON-LD names a product or an article as its heading does.
func (s *Survey) describesOneThing() bool {
	for _, d := range s.Data {
		for i := 0; d.Linked && i < len(d.Leaves); i++ {
			leaf := &d.Leaves[i]
			isName := isThing(leaf.In.Type) && (leaf.Key == "name" || leaf.Key == "headline")
			if isName && s.Likeness(s.Vocabulary.Read(leaf.Value()), s.Subject.Heading) > 0.7 {
				return true
			}
		}
	}
	return false
}

func isThing(kind string) bool {
	return strings.HasPrefix(kind, "Product") || strings.HasSuffix(kind, "Article") ||
		kind == "Recipe" || kind == "JobPosting"
}
