// Command accuracy measures dowse on the frozen sites of a corpus, and prints
// the table that docs/accuracy.md publishes.
//
//	go run ./train/accuracy -corpus FOLDER [SUITE...]
//
// Look at the frozen sites rarely: each change that is made for their sake makes
// their figures less true. While working, name other sites with -sites.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/dowse/dowse/train/internal/corpus"
)

// A suite has a way to measure a case, and the figures that are published of it.
type suite struct {
	name    string
	measure func(*trial) error
	figures string
}

const fieldFigures = ", precision, sure, right when sure, shortlist, proof"

var suites = []suite{
	{"wild", (*trial).fields, "F1, own, other, unlabelled, absent" + fieldFigures + ", reread F1, reread precision"},
	{"asks", (*trial).fields, "F1" + fieldFigures},
	{"sites", (*trial).fields, "F1" + fieldFigures + ", reread F1, reread precision"},
	{"traps", (*trial).fields, "F1" + fieldFigures},
	{"products", (*trial).fields, "price F1, sku F1, available F1" + fieldFigures},
	{"shops", (*trial).fields, "price F1, available F1" + fieldFigures},
	{"stock", (*trial).fields, "price F1, available F1" + fieldFigures + ", reread available F1, reread precision"},
	{"articles", (*trial).fields, "title F1, author F1, date F1" + fieldFigures},
	{"news", (*trial).fields, "title F1, author F1, date F1" + fieldFigures},
	{"dates", (*trial).fields, "F1" + fieldFigures},
	{"cooking", (*trial).fields, "F1" + fieldFigures + ", reread F1, reread precision"},
	{"drift", (*trial).fields, "reread F1, reread precision"},
	{"redesigns", (*trial).fields, "reread F1, reread precision"},
	{"upsets", (*trial).upsets, "renamed right, renamed not wrong, vanished not wrong"},
	{"changes", (*trial).fields, "reread F1, reread precision"},
	{"parts", (*trial).parts, "markdown F1, pairs F1, records F1, precision, absent, cells F1, cells precision"},
	{"lists", (*trial).rowsByLink, "F1, title, price"},
	{"records", (*trial).rowsByTitle, "F1"},
	{"paging", (*trial).nextPage, "F1"},
	{"content", (*trial).content, "F1, article, documentation, forum, service, listing, collection, product"},
	{"prices", (*trial).price, "right"},
}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:], os.Stdout); err != nil {
		log.Fatal("accuracy: ", err)
	}
}

func run(arguments []string, out io.Writer) error {
	flags := flag.NewFlagSet("accuracy", flag.ContinueOnError)
	folder := flags.String("corpus", "", "the `folder` with SUITE.jsonl.gz and the pages")
	sites := flags.String("sites", "", "a `file` that names, one a line, sites to measure in place of the frozen ones")
	answers := flags.Bool("answers", false,
		"print each likeliest value's confidence and whether it is right, for calibration")
	if err := flags.Parse(arguments); err != nil {
		return err
	}
	if *folder == "" {
		return errors.New("give -corpus FOLDER; docs/training.md describes one")
	}
	for _, name := range flags.Args() {
		if !slices.ContainsFunc(suites, func(s suite) bool { return s.name == name }) {
			return fmt.Errorf("there is no suite %q", name)
		}
	}
	isMeasured, err := choose(*sites)
	if err != nil {
		return err
	}
	if !*answers {
		fmt.Fprint(out, "| Suite | Cases | Figures |\n|---|---|---|\n")
	}
	for _, s := range suites {
		if flags.NArg() > 0 && !slices.Contains(flags.Args(), s.name) {
			continue
		}
		total, err := s.run(corpus.Folder(*folder), isMeasured, *answers)
		if err != nil {
			return err
		}
		if *answers {
			total.printAnswers(out)
		} else {
			figures := total.describe(strings.Split(s.figures, ", "))
			fmt.Fprintf(out, "| `%s` | %d | %s |\n", s.name, total.cases, figures)
		}
	}
	return nil
}

func choose(sitesFile string) (func(*corpus.Case) bool, error) {
	if sitesFile == "" {
		// The strings of the prices suite are of no site.
		return func(c *corpus.Case) bool { return c.IsFrozen() || c.Site == "" }, nil
	}
	text, err := os.ReadFile(sitesFile)
	sites := strings.Split(string(text), "\n")
	return func(c *corpus.Case) bool { return slices.Contains(sites, c.Site) }, err
}

func (s suite) run(folder corpus.Folder, isMeasured func(*corpus.Case) bool, findsOnly bool) (*tally, error) {
	cases, err := folder.Suite(s.name)
	if err != nil {
		return nil, err
	}
	cases = slices.DeleteFunc(cases, func(c *corpus.Case) bool { return !isMeasured(c) })
	return s.measureAll(folder, cases, findsOnly)
}

func (s suite) measureAll(folder corpus.Folder, cases []*corpus.Case, findsOnly bool) (*tally, error) {
	trials, err := corpus.Map(cases, func(c *corpus.Case) (*trial, error) {
		t := &trial{Case: c, folder: folder, suite: s.name, findsOnly: findsOnly, tally: newTally()}
		if err := s.measure(t); err != nil {
			return nil, fmt.Errorf("case %s of %s: %w", c.ID, s.name, err)
		}
		return t, nil
	})
	if err != nil {
		return nil, err
	}
	total := newTally()
	for _, t := range trials {
		total.add(t.tally)
	}
	return total, nil
}
