package content

// Terms are a page's lexicon scores as linear functions of the tokens' weights, for the trainer to fit.
type Terms struct {
	Bags []Bag
	Sums []Sum
}

// A Bag is worth the weights of its tokens together, times its scale.
type Bag struct {
	Tokens []uint32
	Scale  float32
}

// A Sum of bags is the log-odds that the page is of a Kind or, with no Kind,
// that a Block is main content.
type Sum struct {
	Bags  []int
	Block int
	Kind  string
}

// TermsOf returns a sum for each block's markup, words, sections and heading, and one for each kind of page.
func TermsOf(l *Layout) *Terms {
	s, terms := l.survey(), &Terms{}
	bag := func(tokens []token, role token) []int {
		b := Bag{Tokens: []uint32{}, Scale: damping(len(tokens))}
		for _, t := range tokens {
			b.Tokens = append(b.Tokens, uint32(t^role))
		}
		terms.Bags = append(terms.Bags, b)
		return []int{len(terms.Bags) - 1}
	}
	paths := make([][]int, len(s.nodes))
	paths[0] = []int{}
	for i := 1; i < len(s.nodes); i++ {
		paths[i] = append(bag(s.tokensOf(s.nodes[i].tokens), 0), paths[s.nodes[i].parent]...)
	}
	var heading []int
	openers := s.sectionPaths(bag)
	for i := range s.blocks {
		b := &s.blocks[i]
		words := s.tokensOf(b.tokens)
		terms.Sums = append(terms.Sums, Sum{Bags: paths[b.node], Block: i}, Sum{Bags: bag(words, 0), Block: i})
		if b.section > 0 {
			terms.Sums = append(terms.Sums, Sum{Bags: openers[b.section], Block: i})
		}
		if b.level > 0 {
			heading = bag(words, asHeading)
		}
		if b.heading >= 0 {
			terms.Sums = append(terms.Sums, Sum{Bags: heading, Block: i})
		}
	}
	for kind, name := range pageKinds {
		terms.Sums = append(terms.Sums, Sum{Bags: bag(s.tokensOf(s.about), roleOfKind(kind)), Kind: name})
	}
	return terms
}

// FirstRows returns every block and its row for the first round. The embedded model needs only its lexicon.
func FirstRows(l *Layout) (blocks []int, rows [][]float32, err error) {
	m, err := load(0)
	if err != nil {
		return nil, nil, err
	}
	for i := range l.Blocks {
		blocks = append(blocks, i)
	}
	return blocks, l.survey().table(m.lexicon).rows, nil
}

// SecondRows returns the blocks that reach the second round, and their rows. The embedded model needs no second round.
func SecondRows(l *Layout) (blocks []int, rows [][]float32, err error) {
	m, err := load(1)
	if err != nil {
		return nil, nil, err
	}
	blocks, rows = m.firstRound(l.survey()).unsettled()
	return blocks, rows, nil
}
