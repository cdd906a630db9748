package candidates

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
)

// The subject is what the page is about, as its title and main heading name it.
type subject struct {
	element        *page.Element // the main heading; nil where there is none
	heading, title stemSet
	address        stemSet
	site           string // the host's own name, as letters
	path           string // of the address, as letters and digits
}

type stemSet map[string]bool

func (s *Survey) stems(ws []lang.Word) stemSet {
	set := make(stemSet, len(ws))
	for _, w := range ws {
		set[s.vocabulary.Stem(w)] = true
	}
	return set
}

// overlap returns the share of the words that are in the set, and the share of the set that they make up.
func (s *Survey) overlap(ws []lang.Word, set stemSet) (inSet, ofSet float32) {
	const longest = 40
	if len(ws) == 0 || len(ws) > longest || len(set) == 0 {
		return 0, 0
	}
	hits := 0
	for _, w := range ws {
		if set[s.vocabulary.Stem(w)] {
			hits++
		}
	}
	return float32(hits) / float32(len(ws)), min(float32(hits)/float32(len(set)), 1)
}

// likeness is 1 for words that are just those of the set.
func (s *Survey) likeness(ws []lang.Word, set stemSet) float32 {
	inSet, ofSet := s.overlap(ws, set)
	return 2 * inSet * ofSet / max(inSet+ofSet, 0.01)
}

// compact keeps the letters and digits of a text, in lower case.
func compact(text string) string { return strings.Join(lang.Split(text), "") }

func (s *Survey) findSubject() {
	p, sub := s.Page, &s.subject
	title := p.Title
	for _, e := range p.Elements[:p.Body.Index] {
		if e.Attr("property") == "og:title" {
			title = cmp.Or(title, e.Attr("content"))
		}
	}
	if from := p.Source.URL; from != nil {
		labels := strings.Split(strings.TrimPrefix(from.Hostname(), "www."), ".")
		for _, label := range labels[:max(len(labels)-1, 1)] {
			if len(label) > 3 || sub.site == "" {
				sub.site = compact(label)
			}
		}
		sub.address, sub.path = s.stems(s.vocabulary.Read(from.Path)), compact(from.Path+from.RawQuery)
	}
	sub.title = s.stems(s.vocabulary.Read(title))
	best := float32(0.55)
	for i := range s.lines {
		if e, score := s.asSubject(&s.lines[i]); score > best {
			sub.element, best = e, score
		}
	}
	if sub.heading = sub.title; sub.element != nil {
		sub.heading = s.stems(s.wordsIn(sub.element.Start, sub.element.End))
	}
}

// asSubject scores a line, or the heading that it is part of, as the main heading.
func (s *Survey) asSubject(l *line) (*page.Element, float32) {
	const levels, longest = 3, 300
	e, ws := l.element, s.words[l.first:l.last]
	if e.Hidden || l.end-l.start > longest {
		return nil, 0
	}
	var score float32
	for a, level := e, 0; a.Parent != nil && level < levels && len(a.Text) < longest; a, level = a.Parent, level+1 {
		switch rank := a.HeadingLevel(); {
		case rank == 1:
			e, ws, score = a, s.wordsIn(a.Start, a.End), score+0.6
		case rank > 1:
			score += 0.35 - 0.05*float32(rank)
		case a.Node.Data == "a" || a.Node.Data == "li" || a.Node.Data == "option":
			score -= 0.2
		}
	}
	likeness := s.likeness(ws, s.subject.title)
	if score <= 0 && likeness < 0.5 {
		return nil, 0
	}
	if len(ws) < 4 && s.subject.site != "" && strings.HasPrefix(compact(e.Text), s.subject.site) || s.endsTitle(e.Text) {
		score -= 0.6
	}
	if s.about[e.Index].concepts.Meets(known().title) {
		score += 0.1
	}
	return e, score + likeness + 0.3*s.likeness(ws, s.subject.address)
}

// endsTitle reports whether a text is the short last part of the title, where sites put their name.
func (s *Survey) endsTitle(text string) bool {
	rest, ends := strings.CutSuffix(s.Page.Title, text)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(rest))
	return ends && len(rest) > len(text) && strings.ContainsRune("|-–—·:»", last)
}

// Heading returns the page's main heading, or else its title.
func (s *Survey) Heading() string {
	if s.subject.element == nil {
		return s.Page.Title
	}
	return page.Line(s.subject.element.Text)
}

// NearSubject reports whether a mention stands within a screen or so of the main heading.
func (s *Survey) NearSubject(m *Mention) bool {
	return m.placed() && s.subject.element != nil && nearness(m.start-s.subject.element.Start, 500) > 0.5
}

// IsListing reports whether the page is mainly links to others, as a category or a home page is.
func (s *Survey) IsListing() bool {
	found := lists.Find(s.Page)
	at := slices.IndexFunc(found, func(list lists.List) bool { return list.Main && len(list.Rows) > 2 })
	if at < 0 {
		return false
	}
	rows, linked, text := found[at].Rows, 0, 0
	for _, row := range rows {
		if a := &s.about[row.Index]; (a.holds|a.inside)&link != 0 && !a.region.Meets(known().related) {
			linked, text = linked+1, text+len(row.Text)
		}
	}
	// A page's own content, and its own buy button, stand between its heading and any list of others.
	from, to := 0, rows[0].Start
	if s.subject.element != nil {
		from = s.subject.element.End
	}
	isOwn := func(action int) bool { return from <= action && action < to }
	return 2*linked > len(rows) && text > to-from && !slices.ContainsFunc(s.actions, isOwn) && !s.describesOneThing()
}

// describesOneThing reports whether the page's JSON-LD names a product or an article as its heading does.
func (s *Survey) describesOneThing() bool {
	for _, d := range s.data {
		for i := 0; d.linked && i < len(d.leaves); i++ {
			leaf := &d.leaves[i]
			kind := leaf.In.Type
			isThing := strings.HasPrefix(kind, "Product") || strings.HasSuffix(kind, "Article") || kind == "Recipe" || kind == "JobPosting"
			if isThing && (leaf.Key == "name" || leaf.Key == "headline") && s.likeness(s.vocabulary.Read(leaf.Value()), s.subject.heading) > 0.7 {
				return true
			}
		}
	}
	return false
}
