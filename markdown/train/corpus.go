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

	folder    string
	example   content.Example
	reachable float64 // the F1 of the blocks that are labelled as content
}

// An opened page is held only while it is used: a corpus of them takes gigabytes.
type opened struct {
	*content.Layout
	blocks [][]string // the words of each
	wanted []string
}

func load(folder string) (cases []*labelled, err error) {
	index, err := readGzip(filepath.Join(folder, "content.jsonl.gz"))
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(index) {
		c := &labelled{folder: folder}
		if err := json.Unmarshal(line, c); err != nil {
			return nil, fmt.Errorf("line %d of content.jsonl.gz: %w", len(cases)+1, err)
		}
		o, err := c.open()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Page, err)
		}
		c.label(o)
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

func (c *labelled) open() (*opened, error) {
	markup, err := readGzip(filepath.Join(c.folder, c.Page))
	if err != nil {
		return nil, err
	}
	source, err := page.FromHTML(string(markup), c.URL)
	if err != nil {
		return nil, err
	}
	p, err := source.Parse()
	if err != nil {
		return nil, err
	}
	o := &opened{Layout: content.Read(p), wanted: wordsOf(c.Text)}
	for _, b := range o.Blocks {
		o.blocks = append(o.blocks, wordsOf(b.Text))
	}
	return o, nil
}

// wordsOf splits as the benchmark does.
func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' })
}

// label makes each block worth what it would change in the page's F1, so that
// a short page counts as much as a long one.
func (c *labelled) label(o *opened) {
	c.example = content.Example{Survey: o.Survey(), Site: int(crc32.ChecksumIEEE([]byte(c.Site)) >> 1), Kind: c.Kind}
	c.example.Shares = align(o.blocks, o.wanted)
	keep, total := make([]bool, len(o.blocks)), 0
	for i, words := range o.blocks {
		keep[i], total = c.example.Shares[i] > 0.5, total+len(words)
	}
	scale := content.PageWorth / (float32(len(o.wanted)) + float32(total)/5)
	for _, words := range o.blocks {
		c.example.Worth = append(c.example.Worth, min(float32(len(words)+1)*scale, content.PageWorth/10))
	}
	c.reachable = o.f1(keep)
	c.doubtTail(o, keep)
}

// doubtTail lowers the worth of blocks that go on like the content after its
// label has ended: many labels are cut short, and the model must not learn to be.
func (c *labelled) doubtTail(o *opened, keep []bool) {
	like, last := map[string]bool{}, -1
	for i, kept := range keep {
		if kept && len(o.blocks[i]) > 3 {
			like[pathOf(o.Blocks[i].Owner)], last = true, i
		}
	}
	for i := last + 1; i < len(keep); i++ {
		if !keep[i] && like[pathOf(o.Blocks[i].Owner)] {
			c.example.Worth[i] *= 0.3
		}
	}
}

func pathOf(e *page.Element) string {
	var path []byte
	for ; e != nil; e = e.Parent {
		path = append(append(path, e.Node.Data...), '>')
	}
	return string(path)
}

// f1 compares the words of the kept blocks with the wanted ones, in any order.
func (o *opened) f1(keep []bool) float64 {
	left, hits, given := map[string]int{}, 0, 0
	for _, word := range o.wanted {
		left[word]++
	}
	for i, words := range o.blocks {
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
	if given+len(o.wanted) == 0 {
		return 1
	}
	return 2 * float64(hits) / float64(given+len(o.wanted))
}
