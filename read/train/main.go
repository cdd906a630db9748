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
	"github.com/dowse/dowse/decide/net"
)

type settings struct {
	corpus, labels, out, foldModels, misses string
	folds, nets                             int
	forest                                  boost.Options
	net                                     net.Options
}

func main() {
	s := settings{
		forest: boost.Options{Depth: 7, L2: 2, MinHessian: 0.2, FeatureShare: 0.2, GroupShare: 0.7, Noise: 0.3},
		net:    net.Options{Rate: 0.004, Decay: 0.2, Dropout: 0.1},
	}
	flag.StringVar(&s.corpus, "corpus", "", "the `folder` with SUITE.jsonl.gz and pages/")
	flag.StringVar(&s.labels, "labels", "read/train/labels", "a `folder` of further asks on the corpus pages")
	flag.StringVar(&s.out, "out", "decide/ranker.bin", "where to write the model; empty to only cross-validate")
	flag.StringVar(&s.foldModels, "fold-models", "", "a `folder` for the model of each fold and the sites that it did not see")
	flag.StringVar(&s.misses, "misses", "", "a `file` for the held-out mistakes")
	flag.IntVar(&s.folds, "folds", 5, "cross-validation folds")
	flag.IntVar(&s.forest.Trees, "trees", 600, "boosting rounds")
	flag.Float64Var(&s.forest.Rate, "rate", 0.12, "the forest's learning rate")
	flag.IntVar(&s.nets, "nets", 3, "how many nets")
	flag.IntVar(&s.net.Epochs, "epochs", 16, "passes over the examples for each net")
	flag.Uint64Var(&s.forest.Seed, "seed", 1, "random seed")
	flag.Parse()
	if s.corpus == "" || s.folds < 2 || s.nets < 1 {
		log.Fatal("give -corpus FOLDER, at least 2 folds and a net")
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
	examples, err := describeAll(s.corpus, lessons, s.forest.Seed)
	if err != nil {
		return err
	}
	log.Printf("%d questions on %d pages, %d features", len(examples), len(lessons), len(candidates.FeatureNames()))
	rankers := crossValidate(examples, s)
	calibration := calibrate(examples)
	for _, ranker := range rankers {
		ranker.Calibration = calibration
	}
	fmt.Printf("calibration: scale %.2f, shift %.2f\n", calibration.Scale, calibration.Shift)
	if err := report(examples, calibration, s.misses); err != nil {
		return err
	}
	if s.foldModels != "" {
		if err := writeFolds(s, examples, rankers[:s.folds]); err != nil {
			return err
		}
	}
	if s.out == "" {
		return nil
	}
	return os.WriteFile(s.out, rankers[s.folds].Encode(), 0o644)
}

func writeFolds(s settings, examples []*example, rankers []*decide.Ranker) error {
	sites, seen := "", map[string]bool{}
	for _, e := range examples {
		if !seen[e.site] {
			sites, seen[e.site] = sites+fmt.Sprintf("%d %s\n", foldOf(e.site, s.folds), e.site), true
		}
	}
	for fold, ranker := range rankers {
		if err := os.WriteFile(filepath.Join(s.foldModels, fmt.Sprintf("%d.bin", fold)), ranker.Encode(), 0o644); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(s.foldModels, "sites.txt"), []byte(sites), 0o644)
}
