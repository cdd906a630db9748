package scan_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/internal/scan"
)

func corpus(tb testing.TB) string {
	folder := os.Getenv("DOWSE_CORPUS")
	if folder == "" {
		tb.Skip("set DOWSE_CORPUS to a folder with pages/*.html.gz")
	}
	return folder
}

func gunzip(tb testing.TB, path string) []byte {
	packed, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		tb.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestFastPathEqualsFullParseOnCorpus(t *testing.T) {
	const queries = 200
	paths, _ := filepath.Glob(filepath.Join(corpus(t), "pages", "*.html.gz"))
	pages, outlined, tried, cut := 0, 0, 0, 0
	for i, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			j := newJudge(t, gunzip(t, path))
			if j == nil {
				t.Skip("not a page")
			}
			pages++
			j.checkHead()
			random := rand.New(rand.NewPCG(uint64(i), 4))
			outline := scan.New(j.whole.Body)
			if outline == nil {
				t.Log("no outline")
				j.check(j.query(random))
				return
			}
			outlined++
			for compared := 0; compared < queries; tried++ {
				// Few queries keep much of a page, but those would take most of the time.
				q := j.query(random)
				size, sure := excerptSize(outline, q)
				if sure {
					cut++
				}
				if (sure && size < 10<<10 || random.IntN(200) == 0) && j.check(q) {
					compared++
				}
			}
		})
	}
	t.Logf("%d of %d pages have an outline, with %d fast answers compared on each; %d of %d queries there have "+
		"an excerpt", outlined, pages, queries, cut, tried)
	if outlined == 0 {
		t.Error("nothing was compared")
	}
}

func excerptSize(outline *scan.Outline, q page.Query) (size int, sure bool) {
	excerpt := outline.Excerpt()
	if pattern := scan.Compile(q.Selector.CSS); pattern == nil || !excerpt.Add(pattern, q.Around) {
		return 0, false
	}
	return excerpt.Markup().Work(), true
}

type job struct {
	Page      string
	Selectors []string

	body    []byte
	queries []page.Query
}

func speedJobs(b *testing.B) (jobs []job, size int64) {
	folder := corpus(b)
	for line := range bytes.Lines(gunzip(b, filepath.Join(folder, "speed.jsonl.gz"))) {
		var j job
		if err := json.Unmarshal(line, &j); err != nil {
			b.Fatal(err)
		}
		j.body = gunzip(b, filepath.Join(folder, j.Page))
		for _, text := range j.Selectors {
			selector, err := page.Compile(text)
			if err != nil {
				b.Fatal(err)
			}
			j.queries = append(j.queries, page.Query{Selector: selector})
		}
		jobs, size = append(jobs, j), size+int64(len(j.body))
	}
	return jobs, size
}

// reread does to a page what every reread does, and reports whether it was fast.
func (j *job) reread(b *testing.B, parseFirst bool) bool {
	source, err := page.NewSource(j.body, "", nil)
	if err == nil && parseFirst {
		_, err = source.Parse()
	}
	if err == nil {
		_, err = source.Status()
	}
	if err != nil {
		b.Fatal(err)
	}
	_, fast, err := source.Select(j.queries)
	if err != nil {
		b.Fatal(err)
	}
	return fast[0]
}

func BenchmarkReread(b *testing.B) {
	jobs, size := speedJobs(b)
	for _, path := range []string{"fast", "full"} {
		b.Run(path, func(b *testing.B) {
			b.SetBytes(size)
			fast := 0
			for b.Loop() {
				for _, j := range jobs {
					if j.reread(b, path == "full") {
						fast++
					}
				}
			}
			b.ReportMetric(100*float64(fast)/float64(b.N*len(jobs)), "%fast")
		})
	}
}
