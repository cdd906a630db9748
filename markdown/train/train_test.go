package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/markdown/content"
)

func writeGzip(t *testing.T, path string, data []byte) {
	t.Helper()
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write(data); err != nil || w.Close() != nil || os.WriteFile(path, zipped.Bytes(), 0o600) != nil {
		t.Fatalf("cannot write %s", path)
	}
}

// In this corpus only a class tells the content from the rest, so it must be learnt.
func writeCorpus(t *testing.T) string {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	var index bytes.Buffer
	for site := range 40 {
		var markup, text string
		for range 10 {
			sentence := fmt.Sprintf("word%d and word%d then word%d.", random.Int(), random.Int(), random.Int())
			class := "chaff"
			if random.IntN(2) == 0 {
				class, text = "wheat", text+sentence+"\n"
			}
			markup += "<div class=" + class + ">" + sentence + "</div>"
		}
		name := fmt.Sprint(site, ".html.gz")
		writeGzip(t, filepath.Join(folder, name), []byte(markup))
		if err := json.NewEncoder(&index).Encode(map[string]string{"site": name, "page": name, "kind": "article", "text": text}); err != nil {
			t.Fatal(err)
		}
	}
	writeGzip(t, filepath.Join(folder, "content.jsonl.gz"), index.Bytes())
	return folder
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	folder := writeCorpus(t)
	cases, err := load(folder)
	if err != nil {
		t.Fatal(err)
	}
	encoded := fit(cases[:30], 1).Encode()
	if !bytes.Equal(encoded, fit(cases[:30], 1).Encode()) {
		t.Error("one seed gave two models")
	}
	model, err := content.DecodeModel(encoded)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases[30:] {
		if f1, err := c.score(model); err != nil || f1 < 1 {
			t.Errorf("unseen page %s has F1 %.2f, %v; want 1", c.Page, f1, err)
		}
	}
	if _, err := content.DecodeModel(encoded[:len(encoded)-1]); err == nil {
		t.Error("a model that is cut short was accepted")
	}
}

func TestAlignTellsAHeadingFromItsMenuEntry(t *testing.T) {
	var blocks [][]string
	for text := range strings.SplitSeq("Tides|Home|Shop|About|Log in|Tides|The water comes in twice a day.|Share this", "|") {
		blocks = append(blocks, wordsOf(text))
	}
	var got []bool
	for _, share := range align(blocks, wordsOf("Tides\nThe water comes in twice a day.")) {
		got = append(got, share > 0.5)
	}
	if want := []bool{false, false, false, false, false, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
