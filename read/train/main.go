// Command train fits the embedded ranker to a corpus of labelled pages.
//
//	go run ./read/train -corpus FOLDER
//
// It reports each suite cross-validated by site, calibrates on those held-out
// scores, and then trains on everything. The same corpus and seed give the same
// model. docs/accuracy.md describes the corpus.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/decide/boost"
)

type settings struct {
	corpus, labels, out, foldModels, misses string
	folds                                   int
	boost.Options
}

func main() {
	s := settings{Options: boost.Options{L2: 2, MinHessian: 0.4, FeatureShare: 0.3}}
	flag.StringVar(&s.corpus, "corpus", "", "the `folder` with SUITE.jsonl.gz and pages/")
	flag.StringVar(&s.labels, "labels", "read/train/labels", "a `folder` of further asks on the corpus pages")
	flag.StringVar(&s.out, "out", "decide/ranker.bin", "where to write the model; empty to only cross-validate")
	flag.StringVar(&s.foldModels, "fold-models", "", "a `folder` for the model of each fold and the sites that it did not see")
	flag.StringVar(&s.misses, "misses", "", "a `file` for the held-out mistakes")
	flag.IntVar(&s.folds, "folds", 5, "cross-validation folds")
	flag.IntVar(&s.Trees, "trees", 700, "boosting rounds")
	flag.IntVar(&s.Depth, "depth", 6, "tree depth")
	flag.Float64Var(&s.Rate, "rate", 0.06, "learning rate")
	flag.Uint64Var(&s.Seed, "seed", 1, "random seed")
	flag.Parse()
	if s.corpus == "" || s.folds < 2 {
		log.Fatal("give -corpus FOLDER, and at least 2 folds")
	}
	debug.SetGCPercent(200)
	if err := train(s); err != nil {
		log.Fatal(err)
	}
}

func train(s settings) error {
	lessons, err := loadLessons(s.corpus, s.labels)
	if err != nil {
		return err
	}
	examples, err := describeAll(s.corpus, lessons, s.Seed)
	if err != nil {
		return err
	}
	log.Printf("%d questions on %d pages, %d features", len(examples), len(lessons), len(candidates.FeatureNames()))
	for _, name := range candidates.FeatureNames() {
		s.Monotone = append(s.Monotone, map[byte]int8{'+': 1, '-': -1}[name[0]])
	}
	forests := crossValidate(examples, s)
	ranker := calibrate(examples)
	fmt.Printf("calibration: scale %.2f, shift %.2f\n", ranker.Scale, ranker.Shift)
	if err := report(examples, ranker, s.misses); err != nil {
		return err
	}
	if s.foldModels != "" {
		if err := writeFolds(s, examples, forests, ranker); err != nil {
			return err
		}
	}
	if s.out == "" {
		return nil
	}
	ranker.Forest = boost.Train(groups(examples, func(*example) bool { return true }), s.Options)
	return os.WriteFile(s.out, ranker.Encode(), 0o644)
}

func writeFolds(s settings, examples []*example, forests []*boost.Forest, ranker decide.Ranker) error {
	sites, seen := "", map[string]bool{}
	for _, e := range examples {
		if !seen[e.site] {
			sites, seen[e.site] = sites+fmt.Sprintf("%d %s\n", foldOf(e.site, s.folds), e.site), true
		}
	}
	for fold, forest := range forests {
		ranker.Forest = forest
		if err := os.WriteFile(filepath.Join(s.foldModels, fmt.Sprintf("%d.bin", fold)), ranker.Encode(), 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(s.foldModels, "sites.txt"), []byte(sites), 0o644)
}
