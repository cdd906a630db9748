package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/train/data"
	"github.com/dowse/dowse/train/internal/corpus"
)

func TestFrozenSitesAreLeftOutEvenWhenAskedFor(t *testing.T) {
	frozen, _, _ := strings.Cut(data.FrozenSites, "\n")
	var suite bytes.Buffer
	zipped, folder := gzip.NewWriter(&suite), t.TempDir()
	for _, site := range []string{frozen, "example.com"} {
		err := json.NewEncoder(zipped).Encode(map[string]string{"id": site, "site": site, "html": "<p>Tides",
			"text": "Tides"})
		if err != nil {
			t.Fatal(err)
		}
	}
	err := errors.Join(zipped.Close(), os.WriteFile(filepath.Join(folder, "content.jsonl.gz"), suite.Bytes(), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	marks := []byte(`{"id": "` + frozen + `", "site": "` + frozen + `", "html": "<p>Tides", "runs": []}`)
	for name := range commands {
		var out strings.Builder
		err := run([]string{name, folder}, marks, strings.NewReader(frozen+"\nexample.com\n"), &out)
		if got := out.String(); err != nil || strings.Count(got, "\n") != 1 || strings.Contains(got, frozen) {
			t.Errorf("%s printed %q, %v; want one line, of example.com", name, got, err)
		}
	}
}

func TestAMissingSuiteIsAnError(t *testing.T) {
	if err := run([]string{"labels", t.TempDir()}, nil, nil, io.Discard); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v, want a missing file", err)
	}
}

func TestAlignTellsAHeadingFromItsMenuEntry(t *testing.T) {
	var blocks [][]string
	for text := range strings.SplitSeq("Tides|Home|Shop|About|Log in|Tides|The water comes in twice a day.|Share this",
		"|") {
		blocks = append(blocks, corpus.Words(text))
	}
	var got []bool
	for _, share := range align(blocks, corpus.Words("Tides\nThe water comes in twice a day.")) {
		got = append(got, share > 0.5)
	}
	if want := []bool{false, false, false, false, false, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestARunCountsBlocksThatStartAlikeAndLeavesOutHiddenOnes(t *testing.T) {
	blocks := [][]string{{"kettle"}, {"shop"}, {"kettle"}, {"wait"}, {"it", "boils", "a", "litre"}, {"shop"}}
	shown := []bool{true, true, true, false, true, true}
	got, err := marked(blocks, shown, [][2]string{{"kettle #2", "it boils a #1"}})
	if want := []float32{0, 0, 1, 0, 1, 0}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	if _, err := marked(blocks, shown, [][2]string{{"kettle #3", "shop #2"}}); err == nil {
		t.Error("a mark that the page lacks was taken")
	}
}
