package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dowse/dowse/train/internal/corpus"
)

// A labelled page has the text of its main content or, in this project's own labels, its runs.
type labelled struct {
	corpus.Case
	// Runs hold the marks of the first and the last block of each stretch of content.
	Runs [][2]string
}

func readMarked(lines []byte) (pages []*labelled, err error) {
	for line := range bytes.Lines(lines) {
		p := &labelled{}
		if err := json.Unmarshal(line, p); err != nil {
			return nil, fmt.Errorf("line %d of the content labels: %w", len(pages)+1, err)
		}
		pages = append(pages, p)
	}
	return pages, nil
}

// marksOf names each block by its first words, and by its number among those that start with them.
func marksOf(blocks [][]string) map[string]int {
	const length = 3
	marks, seen := map[string]int{}, map[string]int{}
	for i, words := range blocks {
		start := strings.Join(words[:min(len(words), length)], " ")
		seen[start]++
		marks[fmt.Sprintf("%s #%d", start, seen[start])] = i
	}
	return marks
}

// marked returns 1 for each block in a run that a reader can see.
func marked(blocks [][]string, shown []bool, runs [][2]string) ([]float32, error) {
	shares, marks := make([]float32, len(blocks)), marksOf(blocks)
	for _, run := range runs {
		first, hasFirst := marks[run[0]]
		last, hasLast := marks[run[1]]
		if !hasFirst || !hasLast || first > last {
			return nil, fmt.Errorf("the page has no run of blocks %q; mend its line of train/data/content.jsonl", run)
		}
		for i := first; i <= last; i++ {
			if shown[i] {
				shares[i] = 1
			}
		}
	}
	return shares, nil
}
