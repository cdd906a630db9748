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

	"github.com/shopspring/decimal"

	"github.com/dowse/dowse/decide/hosted"
	"github.com/dowse/dowse/decide/hosted/hostedtest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A sample is a page of a corpus suite with its want.
type sample struct {
	Page string `json:"page"` // the tag outranks the key of the same name in Want
	URL  string
	Want
	Expect map[string][]any
	body   []byte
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

// BenchmarkFreeFormField finds one field on each page of the wild suite, parsing included. Most need the encoder.
func BenchmarkFreeFormField(b *testing.B) {
	all := samples(b, "wild")
	var times []time.Duration
	for b.Loop() {
		for i, s := range all {
			one := *s
			one.Fields = s.Fields[i%len(s.Fields):][:1]
			start := time.Now()
			one.find(b, &Reader{}, s.body)
			times = append(times, time.Since(start))
		}
	}
	b.ReportMetric(median(times)/1e6, "median-ms")
	b.ReportMetric(float64(times[len(times)*9/10])/1e6, "90th-ms")
	b.ReportMetric(float64(times[len(times)-1])/1e6, "slowest-ms")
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
			one := fmt.Sprintf("one:money:the price of Lamp Z%dx", rows-2)
			want := wantOf(b, one, "all:money[]:each price", "names:text[]:the name of each lamp")
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				for b.Loop() {
					_, err := new(Reader).Read(b.Context(), want, Options{Explain: true}, source(b, markup.String()))
					if err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

// BenchmarkHostedRequest sizes the request for the price and the SKU of each
// product page, and counts how often the labelled value is among its options.
func BenchmarkHostedRequest(b *testing.B) {
	all, server := samples(b, "products"), hostedtest.New(b, "jev")
	model, err := hosted.New(hosted.Config{Model: "jev", Getenv: server.Getenv})
	if err != nil {
		b.Fatal(err)
	}
	isBoolean := func(f Field) bool { return f.Type == types.Boolean }
	var labelled, offered float64
	for b.Loop() {
		for _, s := range all {
			want := &Want{Fields: slices.DeleteFunc(slices.Clone(s.Fields), isBoolean)}
			s.Want = *want
			s.find(b, &Reader{Hosted: model, AlwaysHosted: true}, s.body)
			listed, err := new(Reader).Read(b.Context(), want, Options{Explain: true}, s.source(b, s.body))
			if err != nil {
				b.Fatal(err)
			}
			for name, candidates := range listed.Candidates {
				if len(s.Expect[name]) > 0 {
					labelled++
				}
				options := candidates[:min(len(candidates), hostedOptions)]
				if slices.ContainsFunc(options, func(c Candidate) bool { return isLabelled(c, s.Expect[name]) }) {
					offered++
				}
			}
		}
	}
	var tokens []int64
	for _, request := range server.Requests() {
		tokens = append(tokens, int64(request.Tokens))
	}
	b.ReportMetric(median(tokens), "median-tokens")
	b.ReportMetric(offered/labelled, "offered")
}

func isLabelled(c Candidate, labels []any) bool {
	value, _ := c.Typed.(types.Value)
	return slices.ContainsFunc(labels, func(label any) bool {
		text := strings.TrimSpace(fmt.Sprint(label))
		amount, err := decimal.NewFromString(text)
		return value.Kind == types.Money && err == nil && amount.Equal(value.Amount) ||
			value.Kind == types.Text && strings.EqualFold(value.Text, text)
	})
}
