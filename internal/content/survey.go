package content

import (
	"strings"

	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// A survey is what the classifier knows of a page.
type survey struct {
	layout  *Layout
	regions *regions.Map
	nodeAt  []int32 // by element index, counting from 1

	blocks   []blockFacts
	nodes    []node // the elements around text, each after its parent
	tokens   []token
	peers    []tally // of the blocks that share a path of tags and classes
	series   []series
	sections []section
	about    span   // the tokens that tell the kind of page
	kind     string // the likeliest of pageKinds, once the lexicon has read the page
	title    int    // the block that heads the page, or -1
}

// A span is a range of a survey's tokens or blocks.
type span struct{ from, to int32 }

func (r span) holds(i int) bool { return int(r.from) <= i && i < int(r.to) }

// A tally sums up some blocks.
type tally struct {
	blocks, words, linked, prose, headings, prices, stops float32
}

func (t *tally) add(other *tally) {
	t.blocks, t.words = t.blocks+other.blocks, t.words+other.words
	t.linked, t.prose = t.linked+other.linked, t.prose+other.prose
	t.headings, t.prices, t.stops = t.headings+other.headings, t.prices+other.prices, t.stops+other.stops
}

type node struct {
	tally
	element  *page.Element
	extent   span // of its blocks
	tokens   span
	parent   int32
	wider    int32 // the nearest ancestor that holds more blocks
	path     token // its tags from the root
	kind     token // its tag and first class
	zones    regions.Set
	named    regions.Set // what its own names call it
	called   regions.Set // and those of its ancestors
	depth    float32
	elements float32 // in its subtree
	// item is the nearest of itself and its ancestors that is one of a series, such as a card or a post.
	item, series int32
	rank         float32 // in its series
}

type blockFacts struct {
	tally
	wording            wording
	tokens             span
	node               int32
	peers              [2]int32 // by tags alone, and by nearby classes
	heading            int32    // the block that heads its section, or -1
	level              int32
	section            int32
	subjects           subjects
	echoed, justEchoed float32
	original           int32 // the first block with the same text
	copies             float32
	before             float32 // the words before it
	bold               float32 // its share of bold text
	inTitle            float32
	inSummary          float32
	inData             float32
	ending             float32
	pieces             float32
	pictured           bool
}

type surveyor struct {
	*survey
	pairs          []token
	echo           echo
	title, summary wordSet
	data           wordSet // the pairs of words in the descriptions of JSON-LD
}

// survey measures the layout for the classifier.
func (l *Layout) survey() *survey {
	var s surveyor
	s.survey = &survey{
		layout: l, regions: regions.Of(l.Page), nodeAt: make([]int32, len(l.Page.Elements)),
		blocks: make([]blockFacts, len(l.Blocks)),
		nodes:  make([]node, 1, min(3*len(l.Blocks), len(l.Page.Elements))+1),
		tokens: make([]token, 0, 24*len(l.Blocks)),
	}
	s.nodeAt[l.Page.Body.Index], s.nodes[0].element = 1, l.Page.Body
	s.readHead()
	for i := range l.Blocks {
		s.readBlock(&l.Blocks[i], &s.blocks[i])
		s.blocks[i].echoed, s.blocks[i].justEchoed = s.echo.hear(s.pairs, int32(i))
	}
	for _, figure := range l.Figures {
		if figure.Before < len(s.blocks) {
			s.blocks[figure.Before].pictured = true
		}
	}
	s.sumUp()
	s.findExtents()
	s.passNamesDown()
	s.relate()
	s.findSeries()
	s.findTitle()
	s.findSections()
	return s.survey
}

func (s *surveyor) nodeOf(e *page.Element) int32 {
	if at := s.nodeAt[e.Index]; at > 0 {
		return at - 1
	}
	parent := s.nodeOf(e.Parent)
	outer, from := &s.nodes[parent], len(s.tokens)
	s.tokens = appendMarkup(s.tokens, e.Node, e.Classes)
	n := node{
		tokens: span{int32(from), int32(len(s.tokens))}, parent: parent, zones: s.regions.Inside(e),
		path: outer.path.join(s.tokens[from]), kind: s.tokens[from], depth: outer.depth + 1,
		elements: float32(e.Last - e.Index + 1), element: e, named: s.regions.Named(e),
	}
	if len(e.Classes) > 0 {
		n.kind = n.kind.withText(strings.TrimRight(e.Classes[0], "0123456789"))
	}
	s.nodes = append(s.nodes, n)
	s.nodeAt[e.Index] = int32(len(s.nodes))
	return int32(len(s.nodes) - 1)
}

// proseWords is the length from which a block that is not a link reads as running text.
const proseWords = 12

func (s *surveyor) readBlock(b *Block, f *blockFacts) {
	f.node, f.level, f.pieces = s.nodeOf(b.Element), int32(b.HeadingLevel()), float32(len(b.Pieces))
	from := len(s.tokens)
	f.wording, s.tokens = readWording(b.Text, s.tokens, maxWords)
	f.inTitle, f.inSummary = s.title.share(s.tokens[from:]), s.summary.share(s.tokens[from:])
	s.pairs = pairUp(s.pairs[:0], s.tokens[from:])
	f.inData, f.subjects = s.data.share(s.pairs), subjectsIn(s.tokens[from:], s.pairs)
	phrase := asPhrase
	for _, word := range s.tokens[from:min(from+2, len(s.tokens))] {
		phrase = phrase.join(word)
	}
	s.tokens = append(s.tokens, phrase.with(byte(min(f.wording.words, 3))))
	f.tokens, f.ending = span{int32(from), int32(len(s.tokens))}, endingOf(b.Text)
	linked := s.readPieces(b, f)
	w := &f.wording
	f.tally = tally{blocks: 1, words: w.words, linked: linked * w.words, prices: min(w.prices, 1), stops: w.stops}
	if f.level > 0 {
		f.headings = 1
	} else if f.words-f.linked >= proseWords {
		f.prose = f.words - f.linked
	}
}

// readPieces returns the share of the block that is linked.
func (s *surveyor) readPieces(b *Block, f *blockFacts) (linked float32) {
	for _, piece := range b.Pieces {
		zones, share := s.regions.Inside(piece.Element), float32(len(piece.Text))/float32(len(b.Text))
		if zones.Has(regions.Anchor) {
			linked += share
		}
		if zones.Has(regions.Bold) {
			f.bold += share
		}
	}
	return linked
}

func endingOf(text string) float32 {
	if strings.HasSuffix(text, "...") || strings.HasSuffix(text, "…") || strings.HasSuffix(text, "…]") {
		return 6
	}
	return float32(strings.IndexByte(".?!:)", text[len(text)-1]) + 1)
}

func (s *surveyor) sumUp() {
	for i := range s.blocks {
		b := &s.blocks[i]
		b.before = s.nodes[0].words
		s.nodes[0].add(&b.tally)
		if b.node > 0 {
			s.nodes[b.node].add(&b.tally)
		}
	}
	for i := len(s.nodes) - 1; i > 0; i-- {
		if n := &s.nodes[i]; n.parent > 0 {
			s.nodes[n.parent].add(&n.tally)
		}
	}
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		n.wider = n.parent
		if s.nodes[n.parent].blocks == n.blocks {
			n.wider = s.nodes[n.parent].wider
		}
	}
}

func (s *surveyor) findExtents() {
	for i := range s.blocks {
		for at := s.blocks[i].node; s.nodes[at].extent.to == 0; at = s.nodes[at].parent {
			s.nodes[at].extent = span{int32(i), int32(i) + int32(s.nodes[at].blocks)}
		}
	}
}

// passNamesDown ignores the names of what holds most of the page, since a layout is often named
// for its sidebar, and of what the page links to, since a section is named for its subject.
func (s *surveyor) passNamesDown() {
	targets := map[string]bool{}
	for _, e := range s.layout.Page.Elements {
		if s.regions.Own(e).Has(regions.LocalLink) {
			targets[strings.TrimPrefix(e.Attr("href"), "#")] = true
		}
	}
	delete(targets, "")
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		if n.named != 0 && (n.words > s.nodes[0].words/2 || targets[n.element.Attr("id")]) {
			n.named = 0
		}
		n.called = n.named | s.nodes[n.parent].called
	}
}

// relate finds each block's peers, copies and heading.
func (s *surveyor) relate() {
	groups, originals, heading := map[token]int32{}, make(map[token]int32, len(s.blocks)), int32(-1)
	for i := range s.blocks {
		b := &s.blocks[i]
		owner := &s.nodes[s.nodeOf(s.layout.Blocks[i].Owner)]
		parent := &s.nodes[owner.parent]
		byClasses := s.nodes[b.node].kind.join(owner.kind).join(parent.kind).join(s.nodes[parent.parent].kind)
		for k, key := range [...]token{owner.path, byClasses} {
			group, known := groups[key]
			if !known {
				group, s.peers = int32(len(s.peers)), append(s.peers, tally{})
				groups[key] = group
			}
			b.peers[k] = group
			s.peers[group].add(&b.tally)
		}
		original, known := originals[b.wording.hash]
		if !known {
			original = int32(i)
			originals[b.wording.hash] = original
		}
		b.original = original
		s.blocks[original].copies++
		if b.level > 0 {
			heading = int32(i)
		}
		b.heading = heading
	}
}

// A series is the siblings of one kind that hold several blocks each.
type series struct {
	tally
	items float32
}

func (s *surveyor) findSeries() {
	s.series = make([]series, 1)
	known := map[token]int32{}
	for i := 1; i < len(s.nodes); i++ {
		if n := &s.nodes[i]; n.blocks > 1 && n.wider == n.parent {
			key := n.kind.join(token(n.parent))
			if known[key] == 0 {
				known[key], s.series = int32(len(s.series)), append(s.series, series{})
			}
			n.series = known[key]
			n.rank = s.series[n.series].items
			s.series[n.series].items++
			s.series[n.series].add(&n.tally)
		}
	}
	for i := 1; i < len(s.nodes); i++ {
		n := &s.nodes[i]
		n.item = s.nodes[n.parent].item
		if s.series[n.series].items >= 3 {
			n.item = int32(i)
		}
	}
}

// findTitle prefers a high heading that repeats the page's title.
func (s *surveyor) findTitle() {
	s.survey.title = -1
	best := float32(1)
	for i := range s.blocks {
		b := &s.blocks[i]
		score := b.inTitle * min(b.words, 6) / 6
		if b.level == 1 {
			score += 1.1
		} else if b.level > 0 {
			score += 0.4
		}
		if s.nodes[b.node].zones.Has(regions.Hidden | regions.Navigation | regions.Menu | regions.Footer) {
			score -= 0.5
		}
		if score > best {
			s.survey.title, best = i, score
		}
	}
}

// nodeFor returns nil for an element that holds no whole block.
func (s *survey) nodeFor(e *page.Element) *node {
	if at := s.nodeAt[e.Index]; at > 0 {
		return &s.nodes[at-1]
	}
	return nil
}
