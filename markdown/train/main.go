// Command train fits the main-content classifier to a folder of labelled pages,
// or cross-validates it by site.
//
//	go run ./markdown/train -corpus DIR -out markdown/content/model.bin
//	go run ./markdown/train -corpus DIR -folds 5
//
// DIR holds content.jsonl.gz, with a line for each page: its "site", "url",
// "kind", main "text", and "page", the path of its gzipped HTML within DIR.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/dowse/dowse/markdown/content"
)

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func run(arguments []string, report io.Writer) error {
	flags := flag.NewFlagSet("train", flag.ExitOnError)
	corpus := flags.String("corpus", "", "the folder of labelled pages")
	out := flags.String("out", "", "write the model, fitted to every page, to this file")
	folds := flags.Int("folds", 0, "cross-validate by site in this many folds")
	each := flags.Bool("each", false, "with -folds, also print each page's F1")
	seed := flags.Uint64("seed", 1, "the seed of all sampling")
	if err := flags.Parse(arguments); err != nil || *corpus == "" || *out == "" && *folds < 2 {
		return errors.New("give -corpus, and -out or -folds of 2 or more")
	}
	cases, err := load(*corpus)
	if err != nil {
		return err
	}
	if *folds > 1 {
		scores, err := crossValidate(cases, *folds, *seed)
		if err != nil {
			return err
		}
		printScores(report, cases, scores, *each)
	}
	if *out == "" {
		return nil
	}
	return os.WriteFile(*out, fit(cases, *seed).Encode(), 0o644)
}

// trusted is the F1 that a page's blocks must be able to reach: below it, the
// label was made from another version of the page.
const trusted = 0.7

func fit(cases []*labelled, seed uint64) *content.Model {
	var examples []content.Example
	for _, c := range cases {
		if c.reachable >= trusted {
			examples = append(examples, c.example)
		}
	}
	return content.Fit(examples, seed)
}

// crossValidate scores each page with a model no part of which has seen its site.
func crossValidate(cases []*labelled, folds int, seed uint64) (scores []float64, err error) {
	scores = make([]float64, len(cases))
	for fold := range folds {
		// Fit makes its own 3 and 5 folds from the remainder.
		held := func(c *labelled) bool { return c.example.Site/15%folds == fold }
		model := fit(slices.DeleteFunc(slices.Clone(cases), held), seed)
		for i, c := range cases {
			if !held(c) {
				continue
			}
			if scores[i], err = c.score(model); err != nil {
				return nil, err
			}
		}
	}
	return scores, nil
}

func (c *labelled) score(model *content.Model) (float64, error) {
	o, err := c.open()
	if err != nil {
		return 0, err
	}
	return o.f1(o.Choose(c.example.Survey, model.Chances(c.example.Survey))), nil
}

func printScores(w io.Writer, cases []*labelled, scores []float64, each bool) {
	type sum struct{ pages, f1, reachable float64 }
	sums := map[string]sum{}
	for i, c := range cases {
		for _, kind := range []string{"all", c.Kind} {
			s := sums[kind]
			sums[kind] = sum{s.pages + 1, s.f1 + scores[i], s.reachable + c.reachable}
		}
		if each {
			fmt.Fprintf(w, "%s %s %.3f of %.3f\n", c.Page, c.Kind, scores[i], c.reachable)
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(sums)) {
		s := sums[kind]
		fmt.Fprintf(w, "%-14s %4.0f pages  F1 %.4f  (the labelled blocks give %.3f)\n", kind, s.pages, s.f1/s.pages, s.reachable/s.pages)
	}
}
