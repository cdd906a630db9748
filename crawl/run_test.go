package crawl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func numbers(count int) []string {
	addresses := make([]string, count)
	for i := range addresses {
		addresses[i] = strconv.Itoa(i)
	}
	return addresses
}

func TestRunKeepsOrderAndBoundsWhatWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs = 4
		var started atomic.Int32
		work := func(_ context.Context, address string) *read.Result {
			started.Add(1)
			n, _ := strconv.ParseUint(address, 10, 64)
			time.Sleep(time.Duration(rand.NewPCG(n, 1).Uint64() % 100))
			switch n {
			case 3:
				time.Sleep(time.Hour)
			case 7:
				panic("a bad page")
			}
			return &read.Result{Status: page.OK}
		}
		var got []string
		must(t, Run(t.Context(), numbers(1000), jobs, work, func(result *read.Result) error {
			ahead := int(started.Load()) - len(got)
			if ahead > jobs*lookahead || result.Status == page.OK == (result.Source == "7") {
				t.Errorf("page %s: %s, with %d waiting", result.Source, result.Status, ahead)
			}
			got = append(got, result.Source)
			return nil
		}))
		if !slices.Equal(got, numbers(1000)) {
			t.Errorf("got %v", got)
		}
	})
}

func TestRunStopsWithoutReportingWhatItCutShort(t *testing.T) {
	full := errors.New("the disk is full")
	for _, want := range []error{context.Canceled, full} {
		ctx, cancel := context.WithCancel(t.Context())
		emitted := 0
		err := Run(ctx, numbers(1000), 4, func(ctx context.Context, address string) *read.Result {
			if address == "5" {
				<-ctx.Done()
			}
			return &read.Result{}
		}, func(*read.Result) error {
			emitted++
			if emitted == 5 && errors.Is(want, full) {
				return full
			} else if emitted == 5 {
				cancel()
			}
			return nil
		})
		cancel()
		if !errors.Is(err, want) || emitted != 5 {
			t.Errorf("got %v after %d results, want %v after 5", err, emitted, want)
		}
	}
}

func parse(tb testing.TB, text string) *read.Recipe {
	recipe, err := read.ParseRecipe([]byte(text))
	must(tb, err)
	return recipe
}

func local(recipe *read.Recipe) Work {
	return Local(load.Loader{Files: true}, func(l page.Loader) *read.Reader {
		return &read.Reader{Loader: l}
	}, recipe, read.Options{NoHeal: true})
}

const fields = `"fields": [{"name": "name", "selector": ".name"}, {"name": "price", "type": "money", "selector": ` +
	`".price"}]`

func TestResumingFromAnyByteGivesTheSameOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("=a", []byte(`<li><p class=name>"Tea", hot<br>pot</p><p class=price>€1.50</p></li>`), 0o600))
	must(t, os.WriteFile("b", []byte(`<li><p class=name>Cup</p></li><li><p class=name>Cup</p></li>`), 0o600))
	addresses := []string{"=a", "b", "b", "absent"}
	for _, recipe := range []*read.Recipe{parse(t, "{"+fields+"}"), parse(t, `{"row": "li", `+fields+"}")} {
		for _, format := range []output.Format{output.JSONL, output.JSON, output.CSV} {
			resume := func() (whole string, skipped int) {
				report, err := ResumeReport("out", format, recipe, addresses)
				must(t, err)
				skipped = report.Pages
				must(t,
					errors.Join(Run(t.Context(), addresses[skipped:], 1, local(recipe), report.Add), report.Close()))
				written, err := os.ReadFile("out")
				must(t, err)
				if report.Tally != (Tally{Pages: 4, Unread: 1, Incomplete: 2}) {
					t.Fatalf("%s: counted %+v in %s", format, report.Tally, written)
				}
				return string(written), skipped
			}
			_ = os.Remove("out")
			want, _ := resume()
			for cut := range len(want) + 1 {
				if near := want[max(cut-2, 0):min(cut+2, len(want))]; cut%17 != 0 && !strings.Contains(near, "\n") {
					continue
				}
				must(t, os.WriteFile("out", []byte(want[:cut]), 0o600))
				if got, skipped := resume(); got != want || cut == len(want) && skipped < 3 {
					t.Fatalf("%s cut at %d skipped %d and gave\n%s\nwant\n%s", format, cut, skipped, got, want)
				}
			}
		}
	}
}

func TestResumeLeavesAnotherRunsFileAlone(t *testing.T) {
	path, recipe := filepath.Join(t.TempDir(), "out"), parse(t, "{"+fields+"}")
	const line = `{"source":"0","status":"ok","missing":["name","price"]}` + "\n"
	for _, tt := range []struct {
		format     output.Format
		file, want string
	}{
		{output.JSONL, line + line, `page 2 is "0" and not "1"`},
		{output.JSONL, strings.Replace(line, "price", "cost", 1), "fields are not"},
		{output.JSONL, "my notes", "not a result"},
		{output.JSONL, `{"my": "settings"}`, "not a result"},
		{output.JSONL, "[\n" + line, "not a result"},
		{output.JSON, line, "not a JSON array"},
		{output.CSV, "source,status,cost\n", "columns are not"},
		{output.Table, "source", "cannot be resumed"},
	} {
		must(t, os.WriteFile(path, []byte(tt.file), 0o600))
		_, err := ResumeReport(path, tt.format, recipe, numbers(3))
		after, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), tt.want) || string(after) != tt.file {
			t.Errorf("%s %q: %v, leaving %q", tt.format, tt.file, err, after)
		}
	}
}

// BenchmarkRereads reads a 400 KB file. Run it with -cpu 1,2.
func BenchmarkRereads(b *testing.B) {
	var markup strings.Builder
	markup.WriteString(
		`<!doctype html><html lang="en"><title>Kettle</title><h1 class="name">Kettle</h1><p class="price">€12.50</p>`,
	)
	for i := 0; markup.Len() < 400<<10; i++ {
		fmt.Fprintf(&markup,
			`<div class="tile"><a href="/p/%d"><img src="/i/%[1]d.jpg" alt="">Another thing for the kitchen</a></div>`,
			i)
	}
	path := filepath.Join(b.TempDir(), "page.html")
	recipe := parse(b, `{"locale": {"language": "en", "lang": "en"}, `+fields+"}")
	must(b, os.WriteFile(path, []byte(markup.String()), 0o600))
	report := NewReport(io.Discard, output.JSONL, recipe)
	b.SetBytes(int64(markup.Len()))
	b.ReportAllocs()
	b.ResetTimer()
	must(b, errors.Join(Run(b.Context(), slices.Repeat([]string{path}, b.N), runtime.GOMAXPROCS(0), local(recipe),
		report.Add), report.Close()))
	if report.Tally != (Tally{Pages: b.N}) {
		b.Fatalf("counted %+v", report.Tally)
	}
}
