package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/read"
)

const findRounds = 3

// findFields finds the price, the SKU and the stock anew. No peer does that, so a bare parse shows the floor.
func (t *track) findFields() error {
	jobs, err := t.jobs("products", isTimed)
	if err != nil {
		return err
	}
	counts, ours, err := inProcess(jobs, findRounds, countFound)
	if err != nil {
		return err
	}
	_, floor, err := inProcess(jobs, findRounds, parseOnly)
	if err != nil {
		return err
	}
	title := fmt.Sprintf("Find three common fields, median of %d pages", len(jobs))
	t.row(title, "dowse", fmt.Sprint(sum(counts), " values"), milliseconds(median(ours)))
	t.row(title, "`html.Parse` alone", "", beside(median(floor), median(ours), 1))
	return t.findAsCommand(title, jobs)
}

func countFound(j *job) (int, error) {
	found, err := j.find(read.Options{})
	if err != nil {
		return 0, err
	}
	return len(found.Typed), nil
}

func parseOnly(j *job) (bool, error) {
	body, err := os.ReadFile(j.Files[0])
	if err == nil {
		_, err = html.Parse(bytes.NewReader(body))
	}
	return err == nil, err
}

func (t *track) findAsCommand(title string, jobs []*job) error {
	var wall, processor []time.Duration
	values := 0
	for _, j := range jobs {
		want, err := json.Marshal(j.of.Want())
		if err != nil {
			return err
		}
		done, err := t.dowse(0, "read", "--no-cache", "--want", string(want), "--base-url", j.URL, j.Files[0])
		if err != nil {
			return err
		}
		var result struct{ Values map[string]any }
		if err := json.Unmarshal(done.printed, &result); err != nil {
			return err
		}
		wall, processor, values = append(wall, done.wall), append(processor, done.processor), values+len(result.Values)
	}
	took := fmt.Sprintf("%s, and %s from start to end", milliseconds(median(processor)), milliseconds(median(wall)))
	t.row(title, "dowse as a new process", fmt.Sprint(values, " values"), took)
	return nil
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
