package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/dowse/dowse/agent/internal/review"
)

// A run is a line of a log.
type run struct {
	Name   string `json:"name"`
	How    string `json:"how,omitempty"`
	Status string `json:"status"`
	Steps  string `json:"steps"`
	Stderr string `json:"stderr,omitempty"` // of a dowse that prints its record
	judgement
}

// teachRun carries an errand out as dowse would, and logs how that went.
func (e *errand) teachRun(reviews, logs *json.Encoder) error {
	task, err := e.begin()
	if task == nil {
		return err
	}
	ending, record := e.pursue(task)
	r := run{Name: e.Name, How: e.How, Status: ending, Steps: told(*record)}
	r.judgement, err = e.end(e.at)
	if err = cmp.Or(err, logs.Encode(r)); err != nil || e.at.Status >= http.StatusBadRequest {
		return err
	}
	return teachReview(r, *record, reviews)
}

// teachLogs reads the runs of a dowse that has printed each record, as a line of its own.
func teachLogs(logs io.Reader, reviews *json.Encoder) error {
	for in := json.NewDecoder(logs); in.More(); {
		var r run
		if err := in.Decode(&r); err != nil {
			return err
		}
		var record review.Record
		_, line, found := strings.Cut("\n"+r.Stderr, "\n{")
		if !found || json.NewDecoder(strings.NewReader("{"+line)).Decode(&record) != nil {
			continue
		}
		if err := teachReview(r, record, reviews); err != nil {
			return err
		}
	}
	return nil
}

// teachReview writes a lesson for a run that was done: as it ended and, if its last step wrote, as it stood when that
// step was proposed.
func teachReview(r run, record review.Record, out *json.Encoder) error {
	teach := func(how string) error {
		features := review.Features(&record)
		if r.Status != done || features == nil {
			return nil
		}
		return out.Encode(lesson{
			Goal: r.Name, How: how, Right: []bool{len(r.Faults) == 0}, Features: [][]float32{features},
			Options: []string{told(record)},
		})
	}
	if err := teach("ended"); err != nil || len(record.Steps) == 0 || !record.Steps[len(record.Steps)-1].Wrote {
		return err
	}
	record.End = nil
	return teach("proposed")
}

// told gives a record on one line.
func told(record review.Record) string {
	line := record.Goal + " →"
	for _, step := range record.Steps {
		if step.Control != nil {
			line += fmt.Sprintf(" %s %.40q [%.30s] %.2g;", step.Op, step.Text, step.Control.Label, step.Probability)
		}
	}
	return line
}
