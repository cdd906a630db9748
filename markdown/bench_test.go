package markdown

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

type sample struct {
	Page, URL string
	body      []byte
}

func unzip(b *testing.B, path string) []byte {
	b.Helper()
	zipped, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		b.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		b.Fatal(err)
	}
	return data
}

// corpus returns the pages of the trainer's folder that DOWSE_CORPUS names.
func corpus(b *testing.B) (samples []sample) {
	b.Helper()
	folder := os.Getenv("DOWSE_CORPUS")
	if folder == "" {
		b.Skip("set DOWSE_CORPUS to a folder of labelled pages")
	}
	for line := range bytes.Lines(unzip(b, filepath.Join(folder, "content.jsonl.gz"))) {
		var s sample
		if err := json.Unmarshal(line, &s); err != nil {
			b.Fatal(err)
		}
		s.body = unzip(b, filepath.Join(folder, s.Page))
		samples = append(samples, s)
	}
	return samples
}

func (s sample) convert(options Options) error {
	from, _ := page.ParseBaseURL(s.URL)
	source, err := page.NewSource(s.body, "", from)
	if err != nil {
		return err
	}
	p, err := source.Parse()
	if err == nil {
		_, err = Convert(p, options)
	}
	return err
}

// BenchmarkAgainstParse times the way from bytes to markdown and a bare parse, page by page in turn.
func BenchmarkAgainstParse(b *testing.B) {
	samples := corpus(b)
	var parsing, converting time.Duration
	for b.Loop() {
		for _, s := range samples {
			start := time.Now()
			if _, err := html.Parse(bytes.NewReader(s.body)); err != nil {
				b.Fatal(err)
			}
			middle := time.Now()
			if err := s.convert(Options{}); err != nil {
				b.Log(s.Page, err)
			}
			parsing, converting = parsing+middle.Sub(start), converting+time.Since(middle)
		}
	}
	b.ReportMetric(converting.Seconds()/parsing.Seconds(), "parses")
	b.ReportMetric(converting.Seconds()*1000/float64(b.N*len(samples)), "ms/page")
}

// BenchmarkGrowth shows that time per byte stays level as each kind of page grows.
func BenchmarkGrowth(b *testing.B) {
	for _, shape := range []struct{ name, head, unit string }{
		{"paragraphs", "",
			"<h2>Tide #</h2><p>The water comes in over the causeway twice a day, and # is <b>no</b> exception.</p>"},
		{"list", "<ul>", "<li><a href=/#>Tide # comes in over the causeway</a>"},
		{"table", "<table><tr><th>Tide<th>Time<th>Height", "<tr><td>tide #<td>#:00<td># m"},
		{"one block", "<p>", "the tide # <b>comes</b> <code>in</code><br>"},
	} {
		for _, count := range []int{2000, 20000} {
			s := sample{body: []byte(shape.head)}
			for i := range count {
				s.body = append(s.body, strings.ReplaceAll(shape.unit, "#", strconv.Itoa(i))...)
			}
			b.Run(shape.name+"/"+strconv.Itoa(count), func(b *testing.B) {
				b.SetBytes(int64(len(s.body)))
				for b.Loop() {
					if err := s.convert(Options{Full: true, Query: "tide"}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
