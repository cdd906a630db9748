package content

import "slices"

// A belief sums the first round's probabilities over some blocks.
type belief struct{ words, kept, blocks, keptBlocks float32 }

func (b belief) plus(o belief) belief {
	return belief{b.words + o.words, b.kept + o.kept, b.blocks + o.blocks, b.keptBlocks + o.keptBlocks}
}

func (b belief) minus(o belief) belief {
	return belief{b.words - o.words, b.kept - o.kept, b.blocks - o.blocks, b.keptBlocks - o.keptBlocks}
}

// mean is weighted by words, and is -1 for no blocks.
func (b belief) mean() float32 {
	if b.blocks < 0.5 {
		return -1
	}
	return ratio(b.kept, b.words)
}

// A context is the first round's view of a page.
type context struct {
	*table
	chances  []float32
	own      []belief
	before   []belief // of the blocks before each
	nodes    []belief
	groups   []belief // of peers
	headed   []belief // by heading
	runs     []belief // by series
	lists    []belief
	boxes    []belief // by section, with those inside it
	topic    *topic
	gaps     [][2]float32 // the words between each block and the nearest likely ones, before and after
	core     []bool
	least    float32 // the chance from which the first round would keep a block
	from, to int     // the run of blocks that is most surely content
}

func (t *table) context(chances []float32) *context {
	c := &context{
		table: t, chances: chances, own: make([]belief, len(chances)), before: make([]belief, len(chances)+1),
		nodes: make([]belief, len(t.nodes)), groups: make([]belief, len(t.peers)),
		headed: make([]belief, len(chances)+1), runs: make([]belief, len(t.series)),
		boxes: make([]belief, len(t.sections)),
		lists: make([]belief, len(t.listed.lists)), topic: t.topicOf(chances),
	}
	for i, chance := range chances {
		b := &t.blocks[i]
		own := belief{b.words + 1, (b.words + 1) * chance, 1, chance}
		c.own[i], c.before[i+1], c.nodes[b.node] = own, c.before[i].plus(own), c.nodes[b.node].plus(own)
		c.headed[b.heading+1] = c.headed[b.heading+1].plus(own)
		series, list := t.nodes[t.nodes[b.node].item].series, t.listed.blocks[i].list
		c.runs[series], c.lists[list] = c.runs[series].plus(own), c.lists[list].plus(own)
		c.boxes[b.section] = c.boxes[b.section].plus(own)
		for _, group := range b.peers {
			c.groups[group] = c.groups[group].plus(own)
		}
	}
	for i := len(t.nodes) - 1; i > 0; i-- {
		c.nodes[t.nodes[i].parent] = c.nodes[t.nodes[i].parent].plus(c.nodes[i])
	}
	for i := len(t.sections) - 1; i > 0; i-- {
		c.boxes[t.sections[i].outer] = c.boxes[t.sections[i].outer].plus(c.boxes[i])
	}
	c.least = t.threshold(chances, slices.Repeat([]bool{true}, len(chances)))
	c.core = t.within(t.best(func(i int) float32 { return c.nodes[i].kept - c.least*c.nodes[i].words }))
	c.findRun()
	c.findGaps()
	return c
}

func (c *context) findGaps() {
	c.gaps = make([][2]float32, len(c.own))
	var gaps [2]float32
	for i := range c.own {
		for side, at := range [...]int{i, len(c.own) - 1 - i} {
			c.gaps[at][side] = gaps[side]
			gaps[side] += c.own[at].words
			if c.chances[at] >= c.least {
				gaps[side] = 0
			}
		}
	}
}

func (c *context) findRun() {
	var sum, best float32
	start := 0
	for i, own := range c.own {
		if sum <= 0 {
			sum, start = 0, i
		}
		sum += own.kept - c.least*own.words
		if sum > best {
			best, c.from, c.to = sum, start, i
		}
	}
}

func (c *context) between(from, to int) belief {
	limit := len(c.own)
	return c.before[min(max(to, 0), limit)].minus(c.before[min(max(from, 0), limit)])
}

// row returns the block's row for the second round.
func (c *context) row(i int) []float32 {
	b, own, all := &c.blocks[i], c.own[i], c.nodes[0]
	row := append(c.rows[i], c.chances[i], c.least, ratio(c.chances[i], c.least), all.kept, ratio(all.kept, all.words),
		ratio(c.before[i].kept, all.kept), all.kept-c.before[i+1].kept,
		flag(c.core[b.node]), float32(i-c.from), float32(c.to-i), c.headed[b.heading+1].minus(own).mean(),
		c.chances[b.original])
	for _, reach := range [...]int{1, 3, 10} {
		row = append(row, c.between(i-reach, i).mean(), c.between(i+1, i+1+reach).mean())
	}
	row = append(row, c.between(i-5, i+6).mean())
	for _, at := range c.levels[i] {
		others := c.nodes[at].minus(own)
		row = append(row, others.mean(), ratio(others.keptBlocks, others.blocks), ratio(c.nodes[at].kept, all.kept))
	}
	for _, group := range b.peers {
		row = append(row, c.groups[group].minus(own).mean(), ratio(c.groups[group].kept, all.kept))
	}
	item := c.table.nodes[b.node].item
	row = append(row, c.nodes[item].minus(own).mean(), c.runs[c.table.nodes[item].series].minus(c.nodes[item]).mean(),
		c.lists[c.listed.blocks[i].list].minus(own).mean(), c.boxes[b.section].minus(own).mean())
	row = append(c.topic.appendRow(row, c.wordsOf(i), c.chances[i]), c.gaps[i][0], c.gaps[i][1])
	if b.heading < 0 {
		return append(row, -1)
	}
	return append(row, c.chances[b.heading])
}
