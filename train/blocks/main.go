// Command blocks gives the trainer what Go computes for the main-content classifier.
//
//	blocks inputs          the names of the features
//	blocks labels CORPUS   each page's labels and lexicon terms
//	blocks first CORPUS    the first round's rows
//	blocks second CORPUS   the second round's rows
//	blocks score CORPUS    the word F1 of the main content
//
// The last three use the embedded model, on the sites of standard input. All but
// the first print a line of JSON for each page of the content suite, in its
// order, then for each of train/data/content.jsonl, and never for one of a frozen site.
package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/data"
	"github.com/dowse/dowse/train/internal/corpus"
)

type command func(c *labelled, p *page.Page) (any, error)

var commands = map[string]command{
	"labels": func(c *labelled, p *page.Page) (any, error) { return label(c, content.Read(p)) },
	"first":  rowsOf(content.FirstRows),
	"second": rowsOf(content.SecondRows),
	"score":  score,
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:], data.Content, os.Stdin, os.Stdout); err != nil {
		log.Fatal("blocks: ", err)
	}
}

func run(arguments []string, marks []byte, in io.Reader, out io.Writer) error {
	if slices.Equal(arguments, []string{"inputs"}) {
		_, err := fmt.Fprintln(out, strings.Join(content.Inputs(), "\n"))
		return err
	}
	if len(arguments) != 2 || commands[arguments[0]] == nil {
		return fmt.Errorf("cannot do %q; go doc ./train/blocks lists the commands", arguments)
	}
	folder := corpus.Folder(arguments[1])
	cases, err := unfrozen(folder, marks)
	if err != nil {
		return err
	}
	if arguments[0] != "labels" {
		text, err := io.ReadAll(in)
		if err != nil {
			return err
		}
		sites := strings.Split(string(text), "\n")
		cases = slices.DeleteFunc(cases, func(c *labelled) bool { return !slices.Contains(sites, c.Site) })
	}
	return commands[arguments[0]].print(out, folder, cases)
}

// unfrozen returns the pages of the content suite and then the marked ones.
func unfrozen(folder corpus.Folder, marks []byte) (cases []*labelled, err error) {
	suite, err := folder.Suite("content")
	if err != nil {
		return nil, err
	}
	for _, c := range suite {
		cases = append(cases, &labelled{Case: *c})
	}
	own, err := readMarked(marks)
	return slices.DeleteFunc(append(cases, own...), (*labelled).IsFrozen), err
}

func (do command) print(out io.Writer, folder corpus.Folder, cases []*labelled) error {
	results, err := corpus.Map(cases, func(c *labelled) (any, error) {
		source, err := folder.Source(&c.Sample)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.ID, err)
		}
		p, err := source.Parse()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.ID, err)
		}
		result, err := do(c, p)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.ID, err)
		}
		return result, nil
	})
	if err != nil {
		return err
	}
	for _, result := range results {
		if err := json.NewEncoder(out).Encode(result); err != nil {
			return err
		}
	}
	return nil
}

// A table holds the rows of some blocks of a page.
type table struct {
	ID     string
	Blocks []int
	Cells  []byte // little-endian float32, row by row
}

func rowsOf(round func(*content.Layout) ([]int, [][]float32, error)) command {
	return func(c *labelled, p *page.Page) (any, error) {
		blocks, rows, err := round(content.Read(p))
		if err != nil {
			return nil, err
		}
		cells, err := binary.Append(nil, binary.LittleEndian, slices.Concat(rows...))
		return table{c.ID, blocks, cells}, err
	}
}

func score(c *labelled, p *page.Page) (any, error) {
	layout, keep, err := content.Main(p)
	if err != nil {
		return nil, err
	}
	blocks := wordsOf(layout)
	_, wanted, err := c.read(layout, blocks)
	return f1(blocks, keep, wanted), err
}
