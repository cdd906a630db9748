// Package corpus reads labelled pages, knows which of them are frozen, and judges answers against their labels.
package corpus

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/data"
	"github.com/dowse/dowse/types"
)

// A Case is one line of a suite.
type Case struct {
	Sample
	ID, Site string
	Fields   []Field
	// Match is "overlap" where the labels are whole text nodes, of which the value is a part.
	Match       string
	WhenMissing map[string]any `json:"when_missing"`
	// Also are further samples to find on, and Then pages to reread.
	Also, Then []Sample

	Facts []Fact // in this project's own labels
	Parts []Part

	Rows       []Row // of a list
	Next       []any // the addresses of the next page
	Kind, Text string
	Selectors  []string // to time rereads with
}

// A Sample is a page with the accepted values of each field. None means that the page does not hold it.
type Sample struct {
	URL    string
	Page   string // a file in the corpus folder
	HTML   string // or the page itself
	Expect Labels
}

// Labels are the accepted values of each field. A plain array is that of the field "".
type Labels map[string][]any

// UnmarshalJSON keeps numbers as they were written.
func (l *Labels) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		text = fmt.Appendf(nil, `{"":%s}`, text)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode((*map[string][]any)(l))
}

// A Field is what a suite asks.
type Field struct {
	Name, Ask string
	Type      types.Kind
	Many      bool
	How       string // "own", "other", "unlabelled" or "absent"
}

// A Fact is one value with several ways to ask for it.
type Fact struct {
	Type     types.Kind
	Many     bool
	Asks     []string
	Accepted []any
	// Shown says that the accepted values are written as the page writes them.
	Shown bool
}

// A Row is one item of a list.
type Row struct {
	Title, Link string
	Price       any
	Cells       []string
}

// A Folder holds SUITE.jsonl.gz files and the pages that they name.
type Folder string

// Suite returns the cases of a suite, which must exist.
func (f Folder) Suite(name string) ([]*Case, error) {
	if name == "parts" {
		return PartCases()
	}
	cases, err := ReadCases(filepath.Join(string(f), name+".jsonl.gz"))
	if err != nil {
		return nil, fmt.Errorf("suite %s: %w; docs/training.md describes a corpus", name, err)
	}
	return cases, nil
}

// ReadCases returns the cases in a file of JSON lines.
func ReadCases(file string) (cases []*Case, err error) {
	lines, err := readFile(file)
	if err != nil {
		return nil, err
	}
	return decodeCases(bytes.NewReader(lines), file)
}

func decodeCases(lines io.Reader, file string) (cases []*Case, err error) {
	decoder := json.NewDecoder(lines)
	decoder.UseNumber()
	for decoder.More() {
		c := &Case{}
		if err := decoder.Decode(c); err != nil {
			return nil, fmt.Errorf("line %d of %s: %w", len(cases)+1, file, err)
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// Body returns the bytes of a sample's page.
func (f Folder) Body(s *Sample) ([]byte, error) {
	if s.HTML != "" {
		return []byte(s.HTML), nil
	}
	return readFile(filepath.Join(string(f), s.Page))
}

// Source returns a sample's page.
func (f Folder) Source(s *Sample) (*page.Source, error) {
	body, err := f.Body(s)
	if err != nil {
		return nil, err
	}
	return s.SourceOf(body)
}

// SourceOf returns a page from the sample's address.
func (s *Sample) SourceOf(body []byte) (*page.Source, error) {
	from, _ := page.ParseBaseURL(s.URL) // some suites name none
	return page.NewSource(body, "", from)
}

func readFile(name string) ([]byte, error) {
	content, err := os.ReadFile(name)
	if err != nil || !strings.HasSuffix(name, ".gz") {
		return content, err
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return io.ReadAll(unzipped)
}

var frozen = sync.OnceValue(func() map[string]bool {
	sites := map[string]bool{}
	for site := range strings.Lines(data.FrozenSites) {
		sites[strings.TrimSpace(site)] = true
	}
	return sites
})

// IsFrozen reports whether the case is of a site that nothing may be trained or tuned on.
func (c *Case) IsFrozen() bool { return frozen()[c.Site] }

// Map returns what work gives for each item, in order, using every core.
func Map[In, Out any](items []In, work func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, item := range items {
		group.Go(func() (err error) {
			results[i], err = work(item)
			return err
		})
	}
	return results, group.Wait()
}
