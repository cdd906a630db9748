// Command peers races dowse against the tools that people would use in its place,
// and prints the table that docs/speed.md publishes.
//
//	go run ./train/peers -corpus FOLDER [RACE...]
//
// It needs uv and npx, which install the pinned peers on the first run. The peers
// are given saved pages only. Answers are judged on the frozen sites; while
// working, use -open.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/dowse/dowse/train/internal/corpus"
)

// A race adds the rows of one job to the table.
type race struct {
	name string
	run  func(*track) error
}

var races = []race{
	{"selectors", (*track).rereadSelectors},
	{"recipes", (*track).rereadRecipes},
	{"redesign", (*track).surviveRedesigns},
	{"articles", (*track).readArticles},
	{"content", (*track).readContent},
	{"find", (*track).findFields},
}

func main() {
	log.SetFlags(0)
	runtime.GOMAXPROCS(1) // as the peers, which are timed on one core
	if err := run(os.Args[1:], os.Stdout); err != nil {
		log.Fatal("peers: ", err)
	}
}

func run(arguments []string, out io.Writer) (err error) {
	t := &track{out: out}
	names, err := t.parseFlags(arguments)
	if err != nil {
		return err
	}
	t.scratch, err = os.MkdirTemp("", "dowse-peers")
	if err != nil {
		return err
	}
	defer os.RemoveAll(t.scratch)
	fmt.Fprint(out, "| Job | Tool | Result | Time |\n|---|---|---|---|\n")
	for _, r := range races {
		if len(names) > 0 && !slices.Contains(names, r.name) {
			continue
		}
		if err := r.run(t); err != nil {
			return fmt.Errorf("race %s: %w", r.name, err)
		}
	}
	return nil
}

func (t *track) parseFlags(arguments []string) (names []string, err error) {
	flags := flag.NewFlagSet("peers", flag.ContinueOnError)
	folder := flags.String("corpus", "", "the `folder` with SUITE.jsonl.gz and the pages")
	flags.BoolVar(&t.open, "open", false, "judge answers on the sites that are not frozen")
	flags.IntVar(&t.most, "most", 0, "take at most `N` cases of each suite")
	flags.StringVar(&t.binary, "dowse", "", "time this `program` as the command, and not a new build")
	if err := flags.Parse(arguments); err != nil {
		return nil, err
	}
	if *folder == "" {
		return nil, errors.New("give -corpus FOLDER; docs/training.md describes one")
	}
	t.folder = corpus.Folder(*folder)
	var known []string
	for _, r := range races {
		known = append(known, r.name)
	}
	for _, name := range flags.Args() {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("there is no race %q; the races are %s", name, strings.Join(known, ", "))
		}
	}
	return flags.Args(), nil
}
