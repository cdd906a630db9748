package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gocolly/colly/v2"
	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/watchtest"
)

const (
	// collyVariable holds the start of a child process that crawls with colly.
	collyVariable = "DOWSE_TEST_COLLY_START"
	rowsOnPage    = 50
	// shopScale makes pages of about 100 KB.
	shopScale = 0.34
)

// productOf returns the name, the price and the stock of a product.
func productOf(number int) []string {
	stock := []string{"In stock", "In stock", "Out of stock"}[number%3]
	price := fmt.Sprintf("£%d.%02d", 10+number%60, number%100)
	return []string{fmt.Sprint("Aurora steel kettle ", number), price, stock}
}

func largeShop(b *testing.B, products int) string {
	product := string(shopPage(shopScale, (*shopWriter).product))
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body []byte
		switch n, _ := strconv.Atoi(path.Base(r.URL.Path)); path.Dir(r.URL.Path) {
		case "/p":
			own := productOf(n)
			body = []byte(strings.Replace(strings.Replace(strings.Replace(product,
				"Aurora steel kettle", own[0], 2), "£"+speedPrice, own[1], 1), "In stock", own[2], 1))
		case "/kettles":
			body = shopPage(shopScale, func(w *shopWriter, _ float64) {
				w.printf(`<h1>Kettles</h1><ul class="grid">`)
				w.cards((n-1)*rowsOnPage, min(rowsOnPage, products-(n-1)*rowsOnPage))
				w.printf(`</ul>`)
				if n*rowsOnPage < products {
					w.printf(`<nav class="pagination"><a rel="next" href="%d">Next</a></nav>`, n+1)
				}
			})
		default:
			w.WriteHeader(http.StatusNotFound)
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Length", strconv.Itoa(len(body)))
		_, _ = w.Write(body)
	}))
	b.Cleanup(site.Close)
	b.Logf("%d products of %d KB", products, len(product)/1000)
	return site.URL + "/kettles/1"
}

func buildDowse(b *testing.B) string {
	program := filepath.Join(b.TempDir(), "dowse")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

// BenchmarkCrawl gives the pages that each crawler's own process reads in a CPU second, start-up included. dowse is
// given only descriptions, and the others selectors. DOWSE_TEST_PYTHON names a Python that has Scrapy.
func BenchmarkCrawl(b *testing.B) {
	if start := os.Getenv(collyVariable); start != "" {
		crawlWithColly(b, start)
	}
	products := watchtest.Size("DOWSE_TEST_CRAWL_PAGES", 10_000)
	start, rates := largeShop(b, products), map[string]float64{}
	program, python := buildDowse(b), cmp.Or(os.Getenv("DOWSE_TEST_PYTHON"), "python3")
	for _, command := range [][]string{
		{"dowse", program, "crawl", start, "--want", speedWant, "--delay", "0", "--render", "never",
			"--model", "embedded", "--max-pages", strconv.Itoa(products)},
		{"colly", os.Args[0], "-test.run", "^$", "-test.bench", "^BenchmarkCrawl$"},
		{"scrapy", python, "-B", "-m", "scrapy", "runspider", "testdata/shop_spider.py",
			"-a", "url=" + start, "-o", "-:jsonl"},
	} {
		b.Run(command[0], func(b *testing.B) {
			for b.Loop() {
				cmd := exec.CommandContext(b.Context(), command[1], command[2:]...)
				cmd.Env = append(os.Environ(), collyVariable+"="+start, "no_proxy=*")
				out, seconds, megabytes := measured(b, cmd)
				checkProducts(b, out, products)
				rates[command[0]] = float64(products) / seconds
				b.ReportMetric(rates[command[0]], "pages/CPU-s")
				b.ReportMetric(megabytes, "peak-MB")
			}
			if rates["dowse"] > 0 {
				b.ReportMetric(rates["dowse"]/rates[command[0]], "dowse÷this")
			}
		})
	}
}

func measured(b *testing.B, cmd *exec.Cmd) (out []byte, cpuSeconds, peakMB float64) {
	var notes bytes.Buffer
	cmd.Stderr = &notes
	out, err := cmd.Output()
	if err != nil {
		b.Fatalf("%v: %s", err, &notes)
	}
	state := cmd.ProcessState
	peakKB := state.SysUsage().(*syscall.Rusage).Maxrss
	return out, (state.UserTime() + state.SystemTime()).Seconds(), float64(peakKB) / 1024
}

func checkProducts(b *testing.B, out []byte, products int) {
	seen := map[int]bool{}
	for line := range bytes.Lines(out) {
		number, err := strconv.Atoi(path.Base(gjson.GetBytes(line, "source").Str))
		got := textsAt(gjson.ParseBytes(line), "[values.name,values.price,values.stock]")
		if err != nil || seen[number] || fmt.Sprint(got) != fmt.Sprint(productOf(number)) {
			b.Fatalf("got %s", line)
		}
		seen[number] = true
	}
	if len(seen) != products {
		b.Fatalf("got %d of %d products", len(seen), products)
	}
}

// crawlWithColly ends the process, so that only its results are printed.
func crawlWithColly(b *testing.B, start string) {
	var writing sync.Mutex
	var out bytes.Buffer
	collector := colly.NewCollector(colly.Async())
	watchtest.Must(b, collector.Limit(&colly.LimitRule{DomainGlob: "*", Parallelism: networkJobs}))
	collector.OnHTML("a[rel=next], .grid .card-title a", func(e *colly.HTMLElement) {
		_ = e.Request.Visit(e.Attr("href")) // it fails for a page that is known
	})
	collector.OnHTML(".product", func(e *colly.HTMLElement) {
		values := map[string]string{
			"name": e.ChildText("h1.product-title"), "price": e.ChildText(".price"), "stock": e.ChildText(".stock"),
		}
		writing.Lock()
		defer writing.Unlock()
		_ = json.NewEncoder(&out).Encode(map[string]any{"source": e.Request.URL.String(), "values": values})
	})
	watchtest.Must(b, collector.Visit(start))
	collector.Wait()
	_, _ = out.WriteTo(os.Stdout)
	syscall.Exit(0)
}

// BenchmarkMillionAddresses gives the peak memory of a crawl that starts from a sitemap, and then resumes.
func BenchmarkMillionAddresses(b *testing.B) {
	const parts, each = 20, 50_000
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch part, err := strconv.Atoi(path.Base(r.URL.Path)); {
		case r.URL.Path == "/sitemap.xml":
			fmt.Fprint(w, "<sitemapindex>")
			for i := range parts {
				fmt.Fprintf(w, "<sitemap><loc>/part/%d</loc></sitemap>", i)
			}
			fmt.Fprint(w, "</sitemapindex>")
		case err == nil:
			fmt.Fprint(w, "<urlset>")
			for i := part * each; i < (part+1)*each; i++ {
				fmt.Fprintf(w, "<url><loc>/kitchen/small-appliances/steel-kettle-%x-%d.html</loc></url>",
					i*2654435761, i)
			}
			fmt.Fprint(w, "</urlset>")
		default:
			fmt.Fprintf(w, "<h1>%s</h1><p>A kettle of brushed steel, which boils a litre in three minutes.", r.URL.Path)
		}
	}))
	defer site.Close()
	program := buildDowse(b)
	for b.Loop() {
		file := filepath.Join(b.TempDir(), "pages.jsonl")
		for i, unit := range []string{"peak-MB", "resumed-peak-MB"} {
			cmd := exec.CommandContext(b.Context(), program, "crawl", site.URL+"/sitemap.xml", "--markdown",
				"--delay", "0", "--max-pages", strconv.Itoa(1000*(i+1)), "-o", file, "--resume")
			_, _, megabytes := measured(b, cmd)
			want := fmt.Sprintf("with %d more known", parts*each-1000*(i+1))
			if !strings.Contains(fmt.Sprint(cmd.Stderr), want) {
				b.Fatal(cmd.Stderr)
			}
			b.ReportMetric(megabytes, unit)
		}
	}
}
