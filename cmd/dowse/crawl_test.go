package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/watchtest"
)

func crawlCommand(t testing.TB, args ...string) *exec.Cmd {
	cmd := exec.Command("dowse", append([]string{"crawl", "--delay", "0", "--allow-host", "127.0.0.1"}, args...)...)
	cmd.Env = append(os.Environ(), "DOWSE_HOME="+t.TempDir(), "DOWSE_MODEL=embedded", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// crawled returns the lines and the notes of a crawl that must succeed.
func crawled(t testing.TB, args ...string) (lines []gjson.Result, notes string) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := crawlCommand(t, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s\n%.2000s", err, &stderr, out)
	}
	for line := range bytes.Lines(out) {
		lines = append(lines, gjson.ParseBytes(line))
	}
	return lines, stderr.String()
}

// filesIn returns the text of each file below dir that is not hidden, by its path.
func filesIn(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	watchtest.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path[0] != '.' && filepath.Ext(path) != ".crawl" {
			files[path] = textOfFile(t, filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

// The tutorial stands for the whole, which DOWSE_TEST_PYTHON_DOCS=. reads.
func TestOneCommandTurnsPythonsDocsIntoMarkdown(t *testing.T) {
	t.Parallel()
	const docs = "/usr/share/doc/python3/html"
	_, err := os.Stat(docs)
	needInstalled(t, err)
	part, index := "tutorial", "/tutorial/"
	if os.Getenv("DOWSE_TEST_PYTHON_DOCS") != "" {
		part, index = ".", "/"
	}
	site := httptest.NewServer(http.FileServer(http.Dir(docs)))
	defer site.Close()
	saved, served := t.TempDir(), t.TempDir()
	crawled(t, filepath.Join(docs, part)+"/", "--markdown", "--base-url", site.URL+index, "-o", saved)
	_, notes := crawled(t, site.URL+index, "--markdown", "--include", index, "-o", served)
	fromFiles, fromSite := filesIn(t, saved), filesIn(t, filepath.Join(served, part))
	asServed := strings.NewReplacer("/index.html", "/") // the server redirects to a folder's own address
	for name, text := range fromSite {
		_, want, _ := strings.Cut(asServed.Replace(fromFiles[name]), "\ntitle: ")
		if !strings.HasSuffix(asServed.Replace(text), want) || len(want) < 100 {
			t.Errorf("%s differs: the site gave\n%.600s\nand the file\n%.600s", name, text, fromFiles[name])
		}
	}
	pages, _ := filepath.Glob(filepath.Join(docs, part, "*.html"))
	lists := fromSite["datastructures.md"] + fromSite["tutorial/datastructures.md"]
	if len(fromFiles) < len(pages) || 100*len(fromSite) < 98*len(fromFiles) ||
		strings.Contains(lists, "Report a Bug") || !strings.Contains(lists, "More on Lists") ||
		!strings.Contains(lists, "```python3\n>>> fruits = [") {
		t.Errorf("%d files from the folder and %d from the site, with\n%.3000s", len(fromFiles), len(fromSite), lists)
	}
	t.Logf("%d files from the folder and %d from the site\n%s", len(fromFiles), len(fromSite), notes)
}

func TestACrawlThatIsKilledResumesWithNothingLostOrDoubled(t *testing.T) {
	t.Parallel()
	for name, flags := range map[string][]string{
		"out.csv": {"-f", "price:money:the current price"}, "out.json": {"--markdown"}, "out/": {"--markdown"},
	} {
		shop := watchtest.NewShop(t, 30)
		whole, cut := t.TempDir(), t.TempDir()
		args := func(dir string) []string {
			return slices.Concat(flags, []string{shop.List, "--resume", "-o", dir + "/" + name})
		}
		crawled(t, args(whole)...)
		stalled := shop.StallAt("/p/17")
		process := watchtest.Start(t, crawlCommand(t, args(cut)...))
		<-stalled
		watchtest.Eventually(t, "the pages before the stalled one are written", func() bool {
			return strings.Contains(fmt.Sprint(filesIn(t, cut)), "/p/16")
		})
		process.Kill()
		shop.StallAt("/p/3") // reading that again would never end
		_, notes := crawled(t, append(args(cut), "--timeout", "5s")...)
		got, want := fmt.Sprint(filesIn(t, cut)), fmt.Sprint(filesIn(t, whole))
		if got != want || !strings.Contains(got, "30.50") || name == "out.csv" && !strings.Contains(notes, "30 of 30") {
			t.Errorf("%s: %s\n%s\nwant\n%s", name, notes, got, want)
		}
	}
}

func TestTheLinksOfItemsCanBePipedToExtract(t *testing.T) {
	t.Parallel()
	shop := watchtest.NewShop(t, 30)
	for flags, rows := range map[string]int{"": 10, "--pages 2": 20, "--format json": 10, "--format csv": 10} {
		list, err := exec.Command("dowse", strings.Fields("items --delay 0 "+shop.List+" "+flags)...).Output()
		watchtest.Must(t, err)
		extract := extractCommand(t, t.TempDir(), "--urls", "-", "--delay", "0")
		extract.Stdin = bytes.NewReader(list)
		if out, err := extract.CombinedOutput(); err != nil || strings.Count(string(out), ",ok,") != rows {
			t.Errorf("items %s: %v\n%s", flags, err, out)
		}
	}
}

func TestItemsReadsTheUsersOwnColumnsOnEveryPage(t *testing.T) {
	t.Parallel()
	shop := watchtest.NewShop(t, 30)
	want := "cost,cost_currency,name\n"
	for n := 1; n <= 30; n++ {
		want += fmt.Sprintf("%d.50,EUR,Steel kettle %[1]d\n", n)
	}
	out, err := exec.Command("dowse", "items", shop.List, "--pages", "9", "--delay", "0", "--format", "csv",
		"-f", "cost:money:the price", "-f", "name:text:the product name").CombinedOutput()
	if err != nil || string(out) != want {
		t.Errorf("got %v\n%s", err, out)
	}
}

func TestACrawlPressesLoadMore(t *testing.T) {
	chromiumPath(t)
	recipe := filepath.Join(t.TempDir(), "recipe.json")
	watchtest.Must(t, os.WriteFile(recipe, []byte(`{"fields": [{"name": "name", "selector": "h1"}]}`), 0o600))
	records, notes := crawled(t, kettleShop(t)+"/button", "--recipe", recipe)
	if len(records) != 12 || records[11].Get("typed.name").Str != "Steel kettle 12" {
		t.Errorf("got %v, %s", records, notes)
	}
}

func TestACrawlTakesASchema(t *testing.T) {
	t.Parallel()
	const schema = `{"type": "object", "properties": {"price": {"type": "number", "description": "the current price"}}}`
	records, notes := crawled(t, watchtest.NewShop(t, 10).List, "--schema", schema)
	if len(records) != 10 || records[9].Get("typed.price").Float() != 10.5 {
		t.Errorf("got %v, %s", records, notes)
	}
}
