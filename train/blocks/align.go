package main

import "slices"

// align returns the share of each block's words that stand in the wanted text.
// Longer runs of words are matched first and each wanted word is used once, so
// a menu entry that repeats a heading is not taken for it.
func align(blocks [][]string, wanted []string) []float32 {
	a := aligner{page: slices.Concat(blocks...), wanted: wanted, used: make([]bool, len(wanted))}
	a.matched = make([]bool, len(a.page))
	a.tile()
	starts := make([]int, len(blocks)+1)
	for i, words := range blocks {
		starts[i+1] = starts[i] + len(words)
	}
	shares := make([]float32, len(blocks))
	for i, words := range blocks {
		for _, matched := range a.matched[starts[i]:starts[i+1]] {
			if matched {
				shares[i] += 1 / float32(len(words))
			}
		}
	}
	a.mendShortBlocks(blocks, shares)
	return shares
}

const seedLength = 3

type aligner struct {
	page, wanted  []string
	matched, used []bool
}

type match struct{ page, wanted, length int }

// matches returns the runs of words that the page and the text share, longest first.
func (a *aligner) matches() (found []match) {
	const maxRepeats = 50
	seeds := map[[seedLength]string][]int{}
	for at := 0; at+seedLength <= len(a.wanted); at++ {
		if seed := [seedLength]string(a.wanted[at:]); len(seeds[seed]) < maxRepeats {
			seeds[seed] = append(seeds[seed], at)
		}
	}
	for from := 0; from+seedLength <= len(a.page); from++ {
		for _, at := range seeds[[seedLength]string(a.page[from:])] {
			if from > 0 && at > 0 && a.page[from-1] == a.wanted[at-1] {
				continue
			}
			m := match{from, at, seedLength}
			for from+m.length < len(a.page) && at+m.length < len(a.wanted) &&
				a.page[from+m.length] == a.wanted[at+m.length] {
				m.length++
			}
			found = append(found, m)
		}
	}
	slices.SortStableFunc(found, func(x, y match) int { return y.length - x.length })
	return found
}

func (a *aligner) tile() {
	for _, m := range a.matches() {
		var free []int
		for k := range m.length {
			if !a.matched[m.page+k] && !a.used[m.wanted+k] {
				free = append(free, k)
			}
		}
		for _, k := range free {
			if len(free) >= seedLength {
				a.matched[m.page+k], a.used[m.wanted+k] = true, true
			}
		}
	}
}

// mendShortBlocks matches what is too short for a run, where it stands near content.
func (a *aligner) mendShortBlocks(blocks [][]string, shares []float32) {
	const reach = 3
	left := map[string]int{}
	for at, word := range a.wanted {
		if !a.used[at] {
			left[word]++
		}
	}
	for i, words := range blocks {
		near := slices.Max(shares[max(i-reach, 0):min(i+reach+1, len(shares))]) > 0.5
		isUsedUp := func(word string) bool { return left[word] == 0 }
		if shares[i] > 0.5 || !near || len(words) > 2*seedLength || slices.ContainsFunc(words, isUsedUp) {
			continue
		}
		shares[i] = 1
		if len(words) == 0 {
			shares[i] = 0.5
		}
		for _, word := range words {
			left[word]--
		}
	}
}
