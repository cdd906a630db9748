package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// MaxBlocks is the most blocks that are classified, at over a kilobyte each.
// All visible blocks of a larger page count as its main content.
const MaxBlocks = 100_000

// Visible says of each block whether it shows when the page opens. If none does, all count.
func (l *Layout) Visible() []bool {
	visible := make([]bool, len(l.Blocks))
	for i := range visible {
		visible[i] = !l.Blocks[i].Hidden()
	}
	if !slices.Contains(visible, true) {
		return slices.Repeat([]bool{true}, len(visible))
	}
	return visible
}

// Main returns the page's blocks and, for each, whether it is main content.
// If there are blocks, at least one is.
func Main(p *page.Page) (*Layout, []bool, error) {
	m, err := embedded()
	if err != nil {
		return nil, nil, err
	}
	l := Read(p)
	if len(l.Blocks) > MaxBlocks {
		return l, l.Visible(), nil
	}
	s := l.Survey()
	return l, l.Choose(s, m.Chances(s)), nil
}

// Choose turns each block's chance into a choice, and mends it so that it reads as a document.
func (l *Layout) Choose(s *Survey, chances []float32) []bool {
	allowed := l.readable(s, chances)
	least := s.threshold(chances, allowed)
	keep := make([]bool, len(l.Blocks))
	for i, chance := range chances {
		keep[i] = allowed[i] && chance >= least
	}
	l.fillGaps(s, keep, allowed)
	l.completeRows(keep, allowed)
	l.mendHeadings(s, keep, allowed, chances)
	return keep
}

// threshold is the chance from which keeping a block raises the expected F1 of
// the page, which is half of that F1. So a page of which the model is unsure
// gives its likeliest blocks, and never none.
func (s *Survey) threshold(chances []float32, allowed []bool) (least float32) {
	for range 6 {
		var expected, hits, given, top float32
		for i, chance := range chances {
			if words := s.blocks[i].words + 0.1; allowed[i] {
				if expected, top = expected+chance*words, max(top, chance); chance >= least {
					hits, given = hits+chance*words, given+words
				}
			}
		}
		least = min(0.95*ratio(hits, given+expected), top, 0.5)
	}
	return least
}

// readable rules out hidden text that no reader is meant to see. A tab or a
// folded answer is meant to be seen, and so is a page that stays hidden until its script has run.
func (l *Layout) readable(s *Survey, chances []float32) []bool {
	var hidden, shown float32
	for i, chance := range chances {
		if weight := chance * (s.blocks[i].words + 1); l.Blocks[i].Hidden() {
			hidden += weight
		} else {
			shown += weight
		}
	}
	allowed, folded := make([]bool, len(chances)), map[*page.Element]bool{}
	for i := range l.Blocks {
		b := &l.Blocks[i]
		allowed[i] = !b.Hidden() || shown <= hidden*0.5 || chances[i] >= settled && isFolded(b.Pieces[0].Element, folded)
	}
	return allowed
}

func isFolded(e *page.Element, known map[*page.Element]bool) bool {
	for e.Parent.Hidden {
		e = e.Parent
	}
	folded, seen := known[e]
	if !seen {
		folded = e.Attr("aria-labelledby") != "" || namesFold(e) || namesFold(e.Parent) && e.Parent.Depth > 1
		known[e] = folded
	}
	return folded
}

func namesFold(e *page.Element) bool {
	names := strings.ToLower(e.Attr("class") + " " + e.Attr("id") + " " + e.Attr("role") + " " + e.Attr("data-state"))
	for _, word := range []string{"tab", "panel", "accordion", "collaps", "faq", "answer", "toggle", "expand", "more", "closed", "inactive", "spoiler", "detail", "description", "spec"} {
		if strings.Contains(strings.ReplaceAll(names, "table", ""), word) {
			return true
		}
	}
	return false
}

// fillGaps keeps the paragraphs, items and listings that stand between kept siblings of theirs.
func (l *Layout) fillGaps(s *Survey, keep, allowed []bool) {
	last := -1
	for i := range keep {
		if !keep[i] {
			continue
		}
		if last >= 0 && i-last > 1 && i-last <= 8 {
			flow := l.Blocks[last].Owner.CommonAncestor(l.Blocks[i].Owner)
			for k := last + 1; k < i; k++ {
				keep[k] = allowed[k] && l.flowsIn(flow, k) && (l.Blocks[k].IsCode() || s.blocks[k].linked < s.blocks[k].words/2 && (l.flowsIn(flow, last) || l.flowsIn(flow, i)))
			}
		}
		last = i
	}
}

func (l *Layout) flowsIn(flow *page.Element, block int) bool {
	owner := l.Blocks[block].Owner
	switch owner.Node.DataAtom {
	case atom.Pre:
		return true
	case atom.P:
		return owner.Parent == flow && len(owner.Classes) == 0
	case atom.Li:
		return owner.Parent == flow || owner.Parent.Parent == flow && len(owner.Parent.Classes) == 0
	}
	return false
}

// completeRows keeps a short table row whole, since a cell means little alone.
func (l *Layout) completeRows(keep, allowed []bool) {
	const maxRowText = 600
	for i := 0; i < len(keep); i++ {
		row := l.Blocks[i].Owner.Parent
		if !keep[i] || row == nil || row.Node.DataAtom != atom.Tr || len(row.Text) > maxRowText {
			continue
		}
		for i > 0 && row.Contains(l.Blocks[i-1].Owner) {
			i--
		}
		for ; i < len(keep) && row.Contains(l.Blocks[i].Owner); i++ {
			keep[i] = allowed[i]
		}
		i--
	}
}

// mendHeadings keeps the page's title, and the heading of what is kept.
func (l *Layout) mendHeadings(s *Survey, keep, allowed []bool, chances []float32) {
	for i := len(keep) - 2; i >= 0; i-- {
		if s.blocks[i].level > 0 && keep[i+1] && chances[i] > 0.15 {
			keep[i] = allowed[i]
		}
	}
	if s.title >= 0 && s.blocks[s.title].level == 1 && s.blocks[s.title].inTitle > 0 {
		keep[s.title] = allowed[s.title]
	}
}
