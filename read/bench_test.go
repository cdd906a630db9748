package read

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/page"
)

// A sample is a page of a corpus suite with its want.
type sample struct {
	Page, URL string
	Want
	body []byte
}

func unzip(b *testing.B, name string) []byte {
	b.Helper()
	file, err := os.Open(filepath.Join(os.Getenv("DOWSE_CORPUS"), name))
	if err != nil {
		b.Skip("DOWSE_CORPUS names no corpus folder:", err)
	}
	defer file.Close()
	reader, err := gzip.NewReader(file)
	if err != nil {
		b.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		b.Fatal(err)
	}
	return data
}

func samples(b *testing.B, suites ...string) (all []*sample) {
	b.Helper()
	for _, suite := range suites {
		for line := range bytes.Lines(unzip(b, suite+".jsonl.gz")) {
			s := &sample{}
			if err := json.Unmarshal(line, s); err != nil {
				b.Fatal(err)
			}
			s.body, all = unzip(b, s.Page), append(all, s)
		}
	}
	return all
}

func (s *sample) source(b *testing.B, body []byte) *page.Source {
	b.Helper()
	from, _ := page.ParseBaseURL(s.URL)
	source, err := page.NewSource(body, "", from)
	if err != nil {
		b.Fatal(err)
	}
	return source
}

func (s *sample) find(b *testing.B, reader *Reader, body []byte) *Result {
	b.Helper()
	result, err := reader.Read(b.Context(), &s.Want, Options{}, s.source(b, body))
	if err != nil {
		b.Fatal(err)
	}
	return result
}

func median[T int64 | time.Duration](values []T) float64 {
	slices.Sort(values)
	return float64(values[len(values)/2])
}

// BenchmarkFind finds three fields on each product page, parsing included, and
// again on pages with ten times the body.
func BenchmarkFind(b *testing.B) {
	all := samples(b, "products")
	for _, size := range []struct {
		name   string
		copies int
	}{{"1x", 1}, {"10x", 10}} {
		b.Run(size.name, func(b *testing.B) {
			var times []time.Duration
			var allocated []int64
			for b.Loop() {
				for _, s := range all {
					body := bytes.Repeat(s.body, min(size.copies, page.MaxBytes/len(s.body)))
					var before, after runtime.MemStats
					runtime.ReadMemStats(&before)
					start := time.Now()
					s.find(b, &Reader{}, body)
					times = append(times, time.Since(start))
					runtime.ReadMemStats(&after)
					allocated = append(allocated, int64(after.TotalAlloc-before.TotalAlloc))
				}
			}
			b.ReportMetric(median(times)/1e6, "median-ms")
			b.ReportMetric(median(allocated)/1e6, "median-MB")
		})
	}
}

// BenchmarkShapes reads pages that repeat one shape, at two sizes, to show that time grows with size and no faster.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range []struct{ name, row string }{
		{"list", `<li class="item"><a href="/p/%[1]d">Lamp Z%[1]dx</a> <span class="price">$%[1]d.50</span></li>`},
		{"line", `<b>Lamp Z%[1]dx</b> price: $%[1]d.50 <a href="/p/%[1]d">more</a> `},
		{"deep", strings.Repeat("<div>", 100) + `Lamp Z%[1]dx <b>$%[1]d.50</b>` + strings.Repeat("</div>", 100)},
	} {
		for _, size := range []int{200_000, 2_000_000} {
			var markup strings.Builder
			rows := 0
			for markup.WriteString("<h1>Lamps</h1>"); markup.Len() < size; rows++ {
				fmt.Fprintf(&markup, shape.row, rows)
			}
			want := wantOf(b, fmt.Sprintf("one:money:the price of Lamp Z%dx", rows-2), "all:money[]:each price", "names:text[]:the name of each lamp")
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				for b.Loop() {
					if _, err := new(Reader).Read(b.Context(), want, Options{Explain: true}, source(b, markup.String())); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
