package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// An Answer is the block of the page that answers a question.
type Answer struct {
	Found bool   `json:"found"`
	Text  string `json:"answer,omitempty"` // word for word
	// Selector matches only the innermost element that holds the text.
	Selector string `json:"selector,omitempty"`
	Heading  string `json:"heading,omitempty"` // of the section that it stands in
}

// Ask returns the block that answers the question, or an answer that is not Found.
// The embedded ranker chooses a value, and a passage is matched by its words. Neither reasons.
func Ask(p *page.Page, text string) (Answer, error) {
	q, err := readQuestion(text)
	if err != nil {
		return Answer{}, err
	}
	layout, main, err := mainContent(p)
	if err != nil {
		return Answer{}, err
	}
	shown := everything(layout, main)
	s := newSearch(layout, q, shown)
	block, err := s.choose(main, shown)
	if err != nil || block < 0 {
		return Answer{}, err
	}
	return s.answer(p, block), nil
}

// The least probability of a value, alone and where its block is also the best passage,
// and the least score of a passage alone. They are high because a wrong answer is worse than none.
const (
	leastChance    = 0.7
	leastSupported = 0.1
	leastScore     = 1.2
)

// choose returns the block that answers, or -1.
func (s *search) choose(main, shown []bool) (int, error) {
	passage, top := -1, float32(0)
	for i := range s.Blocks {
		if score := s.score(i, main[i]); score > top && shown[i] {
			passage, top = i, score
		}
	}
	if passage >= 0 && s.followsQuestion(passage) {
		return passage, nil
	}
	mentions, chance, err := likeliestValue(s.Page, s.question)
	value := blockWith(mentions, s.Layout, shown)
	switch {
	case err != nil:
		return -1, err
	case value >= 0 && (chance >= leastChance || value == passage && chance >= leastSupported):
		return value, nil
	case top >= leastScore && isSentence(s.Blocks[passage].Text):
		return passage, nil
	}
	return -1, nil
}

// followsQuestion reports whether the page asks the very question just before a block, as a FAQ does.
func (s *search) followsQuestion(block int) bool {
	label, _ := s.labels(block)
	return label >= 0 && strings.HasSuffix(s.Blocks[label].Text, "?") && s.repeats(s.Blocks[label].Text) >= 0.8
}

func isSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(text, `"”)`))
	return last != '?' && unicode.Is(unicode.Sentence_Terminal, last)
}

// How much of the question a block must hold with its surroundings, and with its label alone.
// Outside the main content it must hold more, since menus mention everything.
const (
	leastAnswered = 0.65
	leastOutside  = 0.85
	leastNear     = 0.3
)

// score is 0 for a block that does not answer.
func (s *search) score(i int, isMain bool) float32 {
	text, own := s.Blocks[i].Text, s.matches[i]
	label, column := s.labels(i)
	near := s.cover(evidence{own, 1}, evidence{s.match(label), 1})
	if near == 0 || own.Words == own.Hits && label < 0 && !isSentence(text) {
		return 0
	}
	heading, superior := s.headings[i], -1
	if heading >= 0 {
		superior = s.headings[heading]
	}
	cover := s.cover(evidence{own, 1}, evidence{s.match(label), 1}, evidence{column, 1},
		evidence{s.match(heading), 0.8}, evidence{s.match(superior), 0.6}, evidence{s.match(i - 1), 0.5},
		evidence{s.title, 0.8})
	if cover < leastAnswered || !isMain && cover < leastOutside || near < leastNear {
		return 0
	}
	if !s.fits(text) && !s.followsQuestion(i) {
		return 0
	}
	score := cover + near/4 + s.closeness(i)*0.3 + s.labelling(label)
	if s.kind != types.Text {
		score += 0.2 // it holds the kind of value that is asked for
	}
	if !isMain {
		score -= 0.3
	}
	if !s.introduces(i) {
		return score
	}
	// A heading can state a figure, but otherwise only announces the answer.
	if strings.HasSuffix(text, "?") || s.kind == types.Text {
		return 0
	}
	return score - 0.2
}

// labelling rewards a block whose label is the question, unless the label gives the figure itself.
func (s *search) labelling(label int) float32 {
	if label < 0 || s.kind != types.Text && s.fits(s.Blocks[label].Text) {
		return 0
	}
	m, repeats := s.matches[label], s.repeats(s.Blocks[label].Text)
	return m.Precision()*s.cover(evidence{m, 1}, evidence{s.title, 1})*0.4 + repeats*repeats/2
}

// closeness is the most of the question that one sentence holds, along with the kind of value asked for.
func (s *search) closeness(i int) (best float32) {
	for sentence := range strings.SplitSeq(s.Blocks[i].Text, ". ") {
		m := s.Compare(s.vocabulary.Read(sentence))
		if cover := s.cover(evidence{m, 1}) + m.Precision()/4; cover > best && s.fits(sentence) {
			best = cover
		}
	}
	return best
}

func (s *search) answer(p *page.Page, block int) Answer {
	b := &s.Blocks[block]
	var text strings.Builder
	writeText(&text, b)
	holder := s.Holder
	if holder == nil {
		holder = b.Element
	}
	answer := Answer{Found: true, Text: printable(text.String()), Selector: locator.NewProver(p).Unique(holder)}
	if heading := s.headings[block]; heading >= 0 {
		answer.Heading = printable(page.Line(s.Blocks[heading].Text))
	}
	return answer
}

// firstBlockIn returns the first block inside e, or -1.
func (s *search) firstBlockIn(e *page.Element) int {
	at, _ := slices.BinarySearchFunc(s.Blocks, e.Index, func(b content.Block, index int) int {
		return b.Pieces[0].Element.Index - index
	})
	if at == len(s.Blocks) || !e.Contains(s.Blocks[at].Element) {
		return -1
	}
	return at
}
