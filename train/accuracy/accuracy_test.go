package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dowse/dowse/train/internal/corpus"
)

// No model is trained or tuned on these pages. The floors are a little under what
// the embedded models reach, so that a change which loses accuracy fails here.
func TestAccuracyOnPagesThatAreNeverTrainedOn(t *testing.T) {
	const folder = "../../testdata/unseen"
	cases, err := corpus.ReadCases(folder + "/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		c.Page = c.ID + ".html"
	}
	total, err := suites[0].measureAll(folder, cases, false)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(total.describe(strings.Split(suites[0].figures, ", ")))
	for figure, floor := range map[string]float64{
		"F1": 0.83, "own": 0.95, "other": 0.6, "unlabelled": 0.65, "absent": 0.8,
		"precision": 0.9, "right when sure": 0.97, "shortlist": 0.97, "proof": 1,
	} {
		if got := total.share(figure); !(got >= floor) {
			t.Errorf("%s is %.3f, want at least %.2f", figure, got, floor)
		}
	}
}

func TestOnlyTheChosenSitesAreMeasuredAndAWrongAnswerCostsMost(t *testing.T) {
	line := func(site, label string) string {
		return `{"site":"` + site + `","html":"<h1>Lamp</h1><p>Price: £24.00</p>",` +
			`"fields":[{"name":"price","type":"money","ask":"the price"}],"expect":{"price":[` + label + `]}}` + "\n"
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write([]byte(line("right", `"24"`) + line("wrong", `"25"`) + line("absent", "") + line("other", `"26"`)))
	folder := t.TempDir()
	sites := filepath.Join(folder, "sites")
	if w.Close() != nil || os.WriteFile(filepath.Join(folder, "shops.jsonl.gz"), zipped.Bytes(), 0o600) != nil ||
		os.WriteFile(sites, []byte("right\nwrong\nabsent\n"), 0o600) != nil {
		t.Fatal("cannot write the corpus")
	}
	var out strings.Builder
	err := run([]string{"-corpus", folder, "-sites", sites, "shops"}, &out)
	if err != nil || !strings.Contains(out.String(), "| 3 | price F1 0.400, precision 0.333") {
		t.Errorf("got %v and\n%s", err, &out)
	}
	if err := run([]string{"-corpus", folder}, &out); err == nil || !strings.Contains(err.Error(), "suite wild") {
		t.Errorf("with suites missing, got %v", err)
	}
}
