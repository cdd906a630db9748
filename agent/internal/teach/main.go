// Command teach writes the lessons of the browse task's models, from attempts that train/goals judges.
//
//	teach -judge URL -out DIR choices   tries the pages and the plans that each goal offers
//	teach -judge URL -out DIR runs      carries each goal out, for the reviewer
//	teach reviews                       reads the logs of a dowse built with the tag "records", for the reviewer
//
// The first two use no browser, and so see only what a site does without scripts. The first line of a file of lessons
// has the names of their features.
package main

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/review"
)

// A lesson says which of some options are right. Those with the same key come to the same.
type lesson struct {
	Goal     string      `json:"goal"`
	How      string      `json:"how"`
	Right    []bool      `json:"right"`
	Features [][]float32 `json:"features"`
	Keys     []int       `json:"keys,omitempty"`
	Options  []string    `json:"options,omitempty"` // for whoever studies the model's mistakes
}

func main() {
	log.SetFlags(0)
	var t teacher
	flag.StringVar(&t.judge, "judge", "http://127.0.0.1:7701", "the `URL` at which train/goals serves")
	flag.StringVar(&t.only, "only", "", "only the goals whose name matches this `regexp`")
	flag.StringVar(&t.keep, "keep", "", "a `folder` in which pages and verdicts are kept for the next time")
	out := flag.String("out", "train/data/judged", "the `folder` for the lessons")
	flag.Parse()

	var err error
	switch flag.Arg(0) {
	case "choices":
		err = writing(*out, "landings", ground.LandingNames(), func(landings *json.Encoder) error {
			return writing(*out, "plans", ground.PlanNames(), func(plans *json.Encoder) error {
				return t.each(func(e *errand) error { return e.teachChoices(landings, plans) })
			})
		})
	case "runs":
		err = writing(*out, "reviews-sent", review.Names(), func(reviews *json.Encoder) error {
			return t.each(func(e *errand) error { return e.teachRun(reviews, json.NewEncoder(os.Stdout)) })
		})
	case "reviews":
		err = writing(*out, "reviews-drawn", review.Names(), func(reviews *json.Encoder) error {
			return teachLogs(os.Stdin, reviews)
		})
	default:
		err = errors.New("say choices, runs or reviews")
	}
	if err != nil {
		log.Fatal(err)
	}
}

// writing gives a file of lessons its first line, and has write add the others.
func writing(folder, name string, features []string, write func(*json.Encoder) error) error {
	file, err := os.Create(filepath.Join(folder, name+".jsonl.gz"))
	if err != nil {
		return err
	}
	packed := gzip.NewWriter(file)
	out := json.NewEncoder(packed)
	return errors.Join(out.Encode(features), write(out), packed.Close(), file.Close())
}
