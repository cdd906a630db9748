package content

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/dowse/dowse/decide/boost"
)

// An Example is a page whose main content is known.
type Example struct {
	Survey *Survey
	Site   int       // pages of one site share a number
	Kind   string    // one of PageKinds
	Shares []float32 // of each block's words that are main content
	Worth  []float32 // what judging each block rightly is worth
}

// Fit trains a model. The same examples and seed give the same model.
//
// Each part learns from what the part before it said of sites that it had not
// seen, since that is all it will have to go on in use.
func Fit(examples []Example, seed uint64) *Model {
	random := rand.New(rand.NewPCG(seed, 2))
	tables := make([]*table, len(examples))
	crossFit(examples, 5, func(seen, unseen []int) {
		l := fitLexicon(examples, seen, random)
		for _, i := range unseen {
			tables[i] = examples[i].Survey.table(l)
		}
	})
	first := boost.Options{Trees: 70, Depth: 5, Rate: 0.15, L2: 30, MinHessian: 10, FeatureShare: 0.25, Seed: seed}
	fitFirst := func(pages []int) *boost.Forest {
		return boost.Train(sample(examples, pages, random, func(i, block int) []float32 { return tables[i].rows[block] }), first)
	}
	contexts := make([]*context, len(examples))
	crossFit(examples, 3, func(seen, unseen []int) {
		forest := fitFirst(seen)
		for _, i := range unseen {
			contexts[i] = tables[i].context(chancesOf(forest, tables[i].rows))
		}
	})
	all := make([]int, len(examples))
	for i := range all {
		all[i] = i
	}
	second := boost.Options{Trees: 240, Depth: 6, Rate: 0.04, L2: 50, MinHessian: 20, FeatureShare: 0.2, Seed: seed}
	groups := sample(examples, all, random, func(i, block int) []float32 {
		if contexts[i].chances[block] < settled {
			return nil
		}
		return contexts[i].row(block)
	})
	return &Model{fitLexicon(examples, all, random), fitFirst(all), boost.Train(groups, second)}
}

func crossFit(examples []Example, folds int, fit func(seen, unseen []int)) {
	for fold := range folds {
		var seen, unseen []int
		for i, e := range examples {
			if e.Site%folds == fold {
				unseen = append(unseen, i)
			} else {
				seen = append(seen, i)
			}
		}
		fit(seen, unseen)
	}
}

// sample takes blocks of little worth by chance, and weights them to make up for it.
func sample(examples []Example, pages []int, random *rand.Rand, row func(page, block int) []float32) (groups []boost.Group) {
	yes, no := []bool{true}, []bool{false}
	const least = 1.0
	for _, i := range pages {
		for block, share := range examples[i].Shares {
			weight := float64(examples[i].Worth[block]) * math.Abs(2*float64(share)-1)
			if weight < least*random.Float64() {
				continue
			}
			g := boost.Group{Rows: [][]float32{row(i, block)}, Right: no, Weight: max(weight, least)}
			if share > 0.5 {
				g.Right = yes
			}
			if g.Rows[0] != nil {
				groups = append(groups, g)
			}
		}
	}
	return groups
}

const (
	leastSites   = 4
	epochs       = 3
	learningRate = 0.1
	priorSquares = 0.01 // keeps the first step of a rare token small
)

// A learner fits the lexicon by logistic regression, a page at a step.
type learner struct {
	lexicon
	terms   map[token]*term
	touched []*term
}

type term struct {
	token                     token
	weight, gradient, squares float32
	sites, lastSite           int
}

func fitLexicon(examples []Example, pages []int, random *rand.Rand) lexicon {
	l := learner{lexicon: make(lexicon, lexiconSize), terms: vocabulary(examples, pages)}
	pages = slices.Clone(pages)
	for range epochs {
		random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
		for _, i := range pages {
			l.learn(&examples[i])
		}
	}
	return l.lexicon
}

// vocabulary keeps the tokens that several sites use, so that none stands for one site.
func vocabulary(examples []Example, pages []int) map[token]*term {
	terms := map[token]*term{}
	for _, i := range slices.SortedFunc(slices.Values(pages), func(a, b int) int { return examples[a].Site - examples[b].Site }) {
		s, site := examples[i].Survey, examples[i].Site+1
		note := func(tokens []token, role token) {
			for _, t := range tokens {
				if terms[t^role] == nil {
					terms[t^role] = &term{token: t ^ role}
				}
				if seen := terms[t^role]; seen.lastSite != site {
					seen.sites, seen.lastSite = seen.sites+1, site
				}
			}
		}
		note(s.tokens[s.about.to:], 0)
		for kind := range PageKinds {
			note(s.tokensOf(s.about), roleOfKind(kind))
		}
		for _, b := range s.blocks {
			if b.level > 0 {
				note(s.tokensOf(b.tokens), asHeading)
			}
		}
	}
	for least := leastSites; least == leastSites || len(terms) > 1<<lexiconBits/2; least++ {
		maps.DeleteFunc(terms, func(_ token, t *term) bool { return t.sites < least })
	}
	return terms
}

// learn takes one step on four regressions: by markup, by words, by heading and of the page's kind.
func (l *learner) learn(e *Example) {
	s := e.Survey
	miss := func(score, share float32) float32 { return float32(boost.Sigmoid(float64(score))) - share }
	leanings, blame := s.leanings(l.lexicon), make([]float32, len(s.nodes))
	var headed float32
	for i := range s.blocks {
		b, worth := &s.blocks[i], e.Worth[i]/PageWorth
		words := s.tokensOf(b.tokens)
		blame[b.node] += worth * miss(leanings[b.node].path, e.Shares[i])
		l.blame(words, 0, worth*miss(l.score(words, 0), e.Shares[i]))
		if b.level > 0 {
			headed = l.score(words, asHeading)
		}
		if b.heading >= 0 {
			l.blame(s.tokensOf(s.blocks[b.heading].tokens), asHeading, worth*miss(headed, e.Shares[i]))
		}
	}
	for i := len(s.nodes) - 1; i > 0; i-- {
		blame[s.nodes[i].parent] += blame[i]
		l.blame(s.tokensOf(s.nodes[i].tokens), 0, blame[i])
	}
	for kind, name := range PageKinds {
		about, role := s.tokensOf(s.about), roleOfKind(kind)
		l.blame(about, role, miss(l.score(about, role)-2, flag(e.Kind == name)))
	}
	l.step()
}

// PageWorth is about what the blocks of an [Example] should be worth together.
const PageWorth = 100

func (l *learner) blame(tokens []token, role token, gradient float32) {
	gradient *= damping(len(tokens))
	for _, t := range tokens {
		if known := l.terms[t^role]; known != nil {
			if known.gradient == 0 {
				l.touched = append(l.touched, known)
			}
			known.gradient += gradient
		}
	}
}

// step is AdaGrad.
func (l *learner) step() {
	for _, t := range l.touched {
		t.squares += t.gradient * t.gradient
		t.weight -= learningRate * t.gradient / float32(math.Sqrt(float64(t.squares)+priorSquares))
		t.gradient = 0
		l.set(t.token, t.weight)
	}
	l.touched = l.touched[:0]
}
