package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/dowse/dowse/markdown/content"
	"github.com/dowse/dowse/page"
)

// A labelled page is one line of the corpus, and what is made of it.
type labelled struct {
	Site, URL, Page, Kind, Text string

	layout    *content.Layout
	blocks    [][]string // the words of each
	wanted    []string
	example   content.Example
	reachable float64 // the F1 of the blocks that are labelled as content
}

func load(folder string) (cases []*labelled, err error) {
	index, err := readGzip(filepath.Join(folder, "content.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(index) {
		c := &labelled{}
		if err := json.Unmarshal(line, c); err != nil {
			return nil, fmt.Errorf("line %d of content.jsonl.gz: %w", len(cases)+1, err)
		}
		if err := c.read(folder); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Page, err)
		}
		c.label()
		cases = append(cases, c)
	}
	return cases, nil
}

func readGzip(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(reader)
}

func (c *labelled) read(folder string) error {
	markup, err := readGzip(filepath.Join(folder, c.Page))
	if err != nil {
		return err
	}
	source, err := page.FromHTML(string(markup), c.URL)
	if err != nil {
		return err
	}
	p, err := source.Parse()
	if err != nil {
		return err
	}
	c.layout, c.wanted = content.Read(p), wordsOf(c.Text)
	for _, b := range c.layout.Blocks {
		c.blocks = append(c.blocks, wordsOf(b.Text))
	}
	c.example = content.Example{Survey: c.layout.Survey(), Site: int(crc32.ChecksumIEEE([]byte(c.Site)) >> 1), Kind: c.Kind}
	return nil
}

// wordsOf splits as the benchmark does.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

// label makes each block worth what it would change in the page's F1, so that
// a short page counts as much as a long one.
func (c *labelled) label() {
	c.example.Shares = align(c.blocks, c.wanted)
	keep, total := make([]bool, len(c.blocks)), 0
	for i, words := range c.blocks {
		keep[i], total = c.example.Shares[i] > 0.5, total+len(words)
	}
	scale := content.PageWorth / (float32(len(c.wanted)) + float32(total)*0.2)
	for _, words := range c.blocks {
		c.example.Worth = append(c.example.Worth, min(float32(len(words)+1)*scale, content.PageWorth/10))
	}
	c.reachable = c.f1(keep)
}

// f1 compares the words of the kept blocks with the wanted ones, in any order.
func (c *labelled) f1(keep []bool) float64 {
	left, hits, given := map[string]int{}, 0, 0
	for _, word := range c.wanted {
		left[word]++
	}
	for i, words := range c.blocks {
		for _, word := range words {
			if !keep[i] {
				break
			}
			if given++; left[word] > 0 {
				left[word]--
				hits++
			}
		}
	}
	if given+len(c.wanted) == 0 {
		return 1
	}
	return 2 * float64(hits) / float64(given+len(c.wanted))
}
