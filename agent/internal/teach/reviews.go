package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/dowse/dowse/agent/internal/review"
)

// reviews prints a lesson for each run that was done: as it ended and, if its last step wrote, as it stood when that
// step was proposed.
func reviews(logs io.Reader, out *json.Encoder) error {
	if err := out.Encode(review.Names()); err != nil {
		return err
	}
	return eachRun(logs, func(run judged, record review.Record) error {
		teach := func(how string) error {
			features := review.Features(&record)
			if run.Status != "done" || features == nil {
				return nil
			}
			right := []bool{len(run.Faults) == 0}
			return out.Encode(lesson{run.Name, how, right, [][]float32{features}, []string{told(record)}})
		}
		if err := teach("ended"); err != nil || len(record.Steps) == 0 || !record.Steps[len(record.Steps)-1].Wrote {
			return err
		}
		record.End = nil
		return teach("proposed")
	})
}

// told gives a record on one line, for whoever studies the model's mistakes.
func told(record review.Record) string {
	line := record.Goal + " →"
	for _, step := range record.Steps {
		if step.Control != nil {
			line += fmt.Sprintf(" %s %.40q [%.30s];", step.Op, step.Text, step.Control.Label)
		}
	}
	return line
}
