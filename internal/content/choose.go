package content

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// maxBlocks is the most blocks that are classified, at over a kilobyte each.
// All that a larger page shows counts as its main content.
const maxBlocks = 100_000

// Shown says of each block whether a reader can see it, at once or by opening
// a tab or a folded answer. If none can be seen, all count.
func (l *Layout) Shown() []bool {
	shown, folded := make([]bool, len(l.Blocks)), map[*page.Element]bool{}
	for i := range shown {
		shown[i] = !l.Blocks[i].Hidden() || isFolded(l.Blocks[i].Pieces[0].Element, folded)
	}
	if !slices.Contains(shown, true) {
		return slices.Repeat([]bool{true}, len(shown))
	}
	return shown
}

// Main returns the page's blocks and, for each, whether it is main content.
// If there are blocks, at least one is.
func Main(p *page.Page) (*Layout, []bool, error) {
	m, err := embedded()
	if err != nil {
		return nil, nil, err
	}
	l := Read(p)
	if len(l.Blocks) > maxBlocks {
		return l, l.Shown(), nil
	}
	s := l.survey()
	return l, l.choose(s, m.chances(s)), nil
}

// A page that is not of the textKinds is made of boxes, of which the classifier doubts too many.
// Its threshold is lowered by the factor lenience.
const lenience = 0.7

var textKinds = []string{"article", "forum", "documentation"}

// choose keeps the likely blocks, and adds what they need to read as a document.
func (l *Layout) choose(s *survey, chances []float32) []bool {
	allowed := l.readable(s, chances)
	least := s.threshold(chances, allowed)
	if !slices.Contains(textKinds, s.kind) {
		least *= lenience
	}
	keep := make([]bool, len(l.Blocks))
	for i, chance := range chances {
		keep[i] = allowed[i] && chance >= least
	}
	l.fillGaps(s, keep, allowed)
	l.completeRows(keep, allowed)
	l.keepTitle(s, keep, allowed)
	s.mend(keep, allowed, chances)
	l.dropNotice(keep)
	return keep
}

// threshold is the chance from which keeping a block raises the expected F1 of
// the page, which is half of that F1. So a page of which the model is unsure
// gives its likeliest blocks, and never none.
func (s *survey) threshold(chances []float32, allowed []bool) (least float32) {
	const leastOfTop = 0.4 // a long tail of unlikely blocks tends to be wrong all together
	for range 6 {
		var expected, hits, given, top float32
		for i, chance := range chances {
			if words := s.blocks[i].words + 0.1; allowed[i] {
				expected, top = expected+chance*words, max(top, chance)
				if chance >= least {
					hits, given = hits+chance*words, given+words
				}
			}
		}
		least = min(max(ratio(hits, given+expected), top*leastOfTop), top)
	}
	return least
}

// readable rules out hidden text, unless it is the bulk of the content, as on a
// page that stays hidden until its script has run.
func (l *Layout) readable(s *survey, chances []float32) []bool {
	var hidden, shown float32
	for i, chance := range chances {
		if weight := chance * (s.blocks[i].words + 1); l.Blocks[i].Hidden() {
			hidden += weight
		} else {
			shown += weight
		}
	}
	if shown <= hidden/2 {
		return slices.Repeat([]bool{true}, len(chances))
	}
	return l.Shown()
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
	names = strings.ReplaceAll(names, "table", "")
	for _, word := range foldWords {
		if strings.Contains(names, word) {
			return true
		}
	}
	return false
}

// fillGaps keeps the paragraphs, items and listings that stand between kept siblings of theirs.
func (l *Layout) fillGaps(s *survey, keep, allowed []bool) {
	const maxGap = 8
	last := -1
	for i := range keep {
		if !keep[i] {
			continue
		}
		if last >= 0 && i-last > 1 && i-last <= maxGap {
			flow := l.Blocks[last].Owner.CommonAncestor(l.Blocks[i].Owner)
			for k := last + 1; k < i; k++ {
				isText := s.blocks[k].linked < s.blocks[k].words/2
				keep[k] = allowed[k] && l.flowsIn(flow, k) &&
					(l.Blocks[k].IsCode() || isText && (l.flowsIn(flow, last) || l.flowsIn(flow, i)))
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

// keepTitle keeps the heading of the page, wherever it stands.
func (l *Layout) keepTitle(s *survey, keep, allowed []bool) {
	if s.title >= 0 && s.blocks[s.title].level == 1 && (s.blocks[s.title].inTitle > 0 || l.Page.Title == "") {
		keep[s.title] = allowed[s.title]
	}
}

// dropNotice drops a closing copyright line, which the lexicon knows only in English.
func (l *Layout) dropNotice(keep []bool) {
	const maxNotice = 120
	first := slices.Index(keep, true)
	for i := max(first+1, len(keep)-3); i < len(keep); i++ {
		text := l.Blocks[i].Text
		if len(text) < maxNotice && strings.HasPrefix(strings.TrimPrefix(text, "Copyright "), "©") {
			keep[i] = false
		}
	}
}

// foldWords are parts of the names of what a reader can unfold.
var foldWords = strings.Fields(`tab panel accordion collaps faq answer toggle expand more closed inactive spoiler
	detail description spec`)
