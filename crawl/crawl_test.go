package crawl

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

// A testSite counts the requests for each address.
type testSite struct {
	*httptest.Server
	mu   sync.Mutex
	hits map[string]int
}

// newSite serves what pageAt returns. "" is a 404, and a path is a redirect.
func newSite(t *testing.T, pageAt func(*http.Request) string) *testSite {
	s := &testSite{hits: map[string]int{}}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.hits[r.URL.RequestURI()]++
		s.mu.Unlock()
		switch body := pageAt(r); {
		case body == "":
			http.NotFound(w, r)
		case body[0] == '/' || load.IsURL(body) && body[0] == 'h':
			http.Redirect(w, r, body, http.StatusFound)
		default:
			fmt.Fprint(w, body)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func meansFor(t *testing.T, plan Plan) Means {
	guard, err := egress.New(egress.Policy{Typed: plan.named(), AllowHosts: []string{"127.0.0.1"}})
	must(t, err)
	client := fetch.New(fetch.Options{Guard: guard, Robots: true, Attempts: 1})
	visitor := &Visitor{Loader: load.Loader{Fetcher: client, Files: true}, Guard: guard}
	sitemap := func(ctx context.Context, address string, visit func(string) error) error {
		return WalkSitemap(ctx, client, address, visit)
	}
	return Means{Jobs: 4, Visit: visitor.Visit, Sitemap: sitemap}
}

func crawlAll(t *testing.T, plan Plan) (c *Crawl, results []Result) {
	t.Helper()
	c, err := New(plan)
	must(t, err)
	means := meansFor(t, plan)
	means.Keep = func(_ Step, result *Result) error {
		if result != nil {
			results = append(results, *result)
		}
		return nil
	}
	must(t, c.Run(t.Context(), means))
	return c, results
}

// pathsOf marks each page that was not read with its status.
func pathsOf(results []Result) string {
	var paths []string
	for _, result := range results {
		u, _ := url.Parse(result.asRecord().Source)
		paths = append(paths, strings.TrimSuffix(u.RequestURI()+":"+string(result.Status()), ":ok"))
	}
	return strings.Join(paths, " ")
}

func article(title, head string, links ...string) string {
	var body strings.Builder
	for _, link := range links {
		fmt.Fprintf(&body, `<li><a href="%s">More</a>`, link)
	}
	return fmt.Sprintf(`<!doctype html><html><head><title>%s</title>%s</head><body><nav><ul>%s</ul></nav>
		<main><h1>%[1]s</h1><p>This page tells of %[1]s, at enough length to be the main content.</p></main>`,
		title, head, &body)
}

func inMarkdown(start string) Plan {
	return Plan{Starts: []string{start}, Markdown: &markdown.Options{}}
}

func TestEachPageOfASiteIsReadOnce(t *testing.T) {
	other := newSite(t, func(*http.Request) string { return article("Elsewhere", "") })
	site := newSite(t, func(r *http.Request) string {
		return map[string]string{
			"/robots.txt": "User-agent: *\nDisallow: /private",
			"/": article("Home", "", "a", "/a#top", "a?utm_source=x", "/index.html", "b/", "moved", "private", "broken",
				"print/a", "manual.pdf", "data", "logout", "mailto:a@example.com", other.URL, "away", "careless",
				"account"),
			"/account":  `<title>Sign in</title><form><input name="user"><input type="password"></form>`,
			"/a":        article("Apples", "", "/", "b", "a/deep"),
			"/a/deep":   article("Deep", ""),
			"/b/":       article("Beans", `<link rel="canonical" href="/">`),
			"/moved":    "/a",
			"/away":     other.URL + "/landing",
			"/print/a":  article("Apples", `<link rel="canonical" href="/a">`) + "<p>Printed for you, with thanks.",
			"/careless": article("Carrots", `<link rel="canonical" href="/a">`),
			"/data":     "%PDF-1.7",
		}[r.URL.Path]
	})
	c, results := crawlAll(t, inMarkdown(site.URL))
	if got, want := pathsOf(results), "/ /a /b/ /broken:gone /careless /a/deep"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, path := range []string{"/private", "/manual.pdf", "/logout", "/index.html", "/a?utm_source=x", "/b"} {
		if site.hits[path]+other.hits["/"] > 0 {
			t.Errorf("%s, or the other site, was asked for", path)
		}
	}
	for _, path := range []string{"/private", "/logout", "/manual.pdf"} {
		if notes := fmt.Sprint(c.Summary().Notes); !strings.Contains(notes, "such as "+site.URL+path) {
			t.Errorf("no word of %s in %s", path, notes)
		}
	}
}

func TestPagesOfOneCanonicalAddressCountIfTheySayOtherThings(t *testing.T) {
	site := newSite(t, func(r *http.Request) string {
		post := map[string]string{"/1": "apples", "/2": "beans", "/3": "apples"}[r.URL.Path]
		return strings.Replace(article("Thread", `<link rel="canonical" href="/1">`, "/2", "/3"), "of Thread", post, 1)
	})
	records := Plan{
		Recipe: parse(t, `{"fields": [{"name": "post", "selector": "main p"}]}`),
		Pages:  []string{site.URL + "/1", site.URL + "/2", site.URL + "/3"},
	}
	for _, plan := range []Plan{inMarkdown(site.URL + "/1"), records} {
		if _, results := crawlAll(t, plan); pathsOf(results) != "/1 /2" {
			t.Errorf("got %s, want /1 /2", pathsOf(results))
		}
	}
}

func TestACategoryOfOneProductIsReadWhereverItStands(t *testing.T) {
	site := newSite(t, func(r *http.Request) string {
		folder, last := filepath.Split(r.URL.Path)
		n, _ := strconv.Atoi(last)
		categories := `<title>Shop</title><h1>Shop</h1><ul><li><a href="/c/0">Travel kettles</a>` +
			`<li><a href="/c/1">Home kettles</a><li><a href="/c/2">Urns</a><li><a href="/c/3">Samovars</a></ul>`
		lone := strings.Replace(shopList(4), "/p/30", fmt.Sprint("/p/", 30+n), 1)
		list, _, _ := strings.Cut([]string{lone, shopList(1), lone, article("None", "")}[n%4], `<a rel="next"`)
		return map[string]string{"/": categories, "/c/": list, "/p/": article(last, "")}[folder]
	})
	recipe := parse(t, `{"fields": [{"name": "name", "selector": "h1"}]}`)
	c, results := crawlAll(t, Plan{Starts: []string{site.URL + "/"}, Recipe: recipe, Depth: new(2)})
	got, notes := pathsOf(results), fmt.Sprint(c.Summary().Notes)
	if len(results) != 12 || !strings.HasPrefix(got, "/p/30 ") || !strings.HasSuffix(got, " /p/32") {
		t.Errorf("got %s", got)
	}
	if !strings.Contains(notes, "no list, such as "+site.URL+"/c/3") || site.hits["/c/0"] != 1 {
		t.Errorf("the notes are %s, and the requests were %v", notes, site.hits)
	}
}

func TestLimitsAndPatterns(t *testing.T) {
	site := newSite(t, func(r *http.Request) string {
		if r.URL.Path == "/sitemap.xml" {
			return "<urlset><url><loc>/a</loc></url><url><loc>/b/b</loc></url><url><loc>/a/</loc></url></urlset>"
		} else if path := strings.TrimSuffix(r.URL.Path, "/"); len(path) < len("/a/a") {
			return article(r.URL.Path, "", path+"/a", path+"/b")
		}
		return article(r.URL.Path, "")
	})
	for want, change := range map[string]func(*Plan){
		"/ /a /b /a/a /a/b /b/a /b/b": func(*Plan) {},
		"/":                           func(p *Plan) { p.Depth = new(0) },
		"/ /a /b":                     func(p *Plan) { p.Depth = new(1) },
		"/ /a /b /a/a":                func(p *Plan) { p.MaxPages = 4 },
		"/b /b/a /b/b":                func(p *Plan) { p.Include = []string{site.URL + "/b*"} },
		"/ /a /a/a":                   func(p *Plan) { p.Exclude = []string{"b$"} },
		"/a /a/b":                     func(p *Plan) { p.Include, p.Exclude = []string{"/a"}, []string{"/*/a"} },
		"/a /b/b":                     func(p *Plan) { p.Starts[0] += "/sitemap.xml" },
		"/b":                          func(p *Plan) { p.Starts, p.Pages = nil, []string{site.URL + "/b"} },
	} {
		plan := inMarkdown(site.URL)
		change(&plan)
		if _, results := crawlAll(t, plan); pathsOf(results) != want {
			t.Errorf("got %s, want %s", pathsOf(results), want)
		}
	}
}

func TestEndlessSitesEnd(t *testing.T) {
	for name, tt := range map[string]struct {
		start       string
		pageAt      func(*url.URL) string
		least, most int
	}{
		"a calendar": {"/events/2027/01", func(u *url.URL) string {
			month, _ := time.Parse("/events/2006/01", u.Path)
			return article(month.Format("January 2006"), "",
				month.AddDate(0, 1, 0).Format("/events/2006/01"), month.AddDate(0, -1, 0).Format("/events/2006/01"))
		}, 12, 40},
		"a counter": {"/?m=5000", func(u *url.URL) string {
			n, _ := strconv.Atoi(u.Query().Get("m"))
			return article(fmt.Sprint("Sheet ", n), "", fmt.Sprint("?m=", n+1))
		}, 100, 105},
		"facets": {"/shop", func(u *url.URL) string {
			var links []string
			for _, facet := range strings.Fields("colour size brand fit cut cloth") {
				for _, value := range []string{"one", "two", "three"} {
					query := u.Query()
					query.Set(facet, value)
					links = append(links, "?"+query.Encode())
				}
			}
			return article("Shirts "+strings.ReplaceAll(u.RawQuery, "&", " "), "", links...)
		}, 19, 150},
		"a relative link": {"/", func(u *url.URL) string { return article("At "+u.Path, "", "more/") }, 2, 5},
		"but not a diary": {"/day/2027-01-01", func(u *url.URL) string {
			day, _ := time.Parse("/day/2006-01-02", u.Path)
			next := day.AddDate(0, 0, min(150-day.YearDay(), 1))
			return article(strings.Repeat("z", day.YearDay()), "", next.Format("/day/2006-01-02"))
		}, 150, 150},
	} {
		site := newSite(t, func(r *http.Request) string { return tt.pageAt(r.URL) })
		c, results := crawlAll(t, inMarkdown(site.URL+tt.start))
		if len(results) < tt.least || len(results) > tt.most || c.Summary().Queued > 0 {
			t.Errorf("%s: %d pages, want %d to %d", name, len(results), tt.least, tt.most)
		}
	}
}

const shopWant = `{"fields": [{"name": "name", "ask": "the product name"},
	{"name": "price", "type": "money", "ask": "the current price"}]}`

// shopPage has two templates. In the second, the first's selectors find the brand and a delivery charge.
func shopPage(n int) (markup, name, price string) {
	name, price = fmt.Sprintf("%s kettle K%d", []string{"Steel", "Glass", "Copper"}[n%3], n), fmt.Sprintf("%d.50", 20+n)
	offer := `<span class="price">€` + price + `</span><button class="buy">Add to basket</button>`
	if n%7 == 6 {
		offer, price = `<p class="gone">No longer sold</p>`, ""
	}
	markup = `<div class="product"><h1 class="title">` + name + `</h1><div class="offer">` + offer + `</div></div>`
	if n%5 == 4 {
		price = fmt.Sprintf("%d.50", 20+n)
		markup = `<aside class="seller card"><p class="title">Sold by Acme</p>
			<p class="offer terms">Delivery: <span class="price">€4.95</span></p></aside>
			<section class="listing wide"><h1 class="listing-name">` + name + `</h1><p class="deal">
			Price: <b class="amount now">€` + price + `</b></p>
			<button class="order big">Add to basket</button></section>`
	}
	return `<!doctype html><html lang="en"><title>` + name + ` | Shop</title><body><header class="top">Shop</header>` +
		markup + `<p>It boils a litre of water in three minutes, and switches itself off.</p>`, name, price
}

// shopList has ten rows on each of three pages and one on the fourth. Its next link never ends.
func shopList(number int) string {
	var rows strings.Builder
	for n := min(10*(number-1), 30); n < min(10*number, 31); n++ {
		_, name, _ := shopPage(n)
		fmt.Fprintf(&rows, `<li class="card"><h3><a href="/p/%d">%s</a></h3><p class="cost">€%d.50</p></li>`,
			n, name, 20+n)
	}
	return fmt.Sprintf(`<!doctype html><title>Kettles</title><nav><a href="/about">About</a></nav><h1>Kettles</h1>
		<ul>%s</ul><a rel="next" href="/list/%d">Next</a>`, &rows, number+1)
}

func newShop(t *testing.T) *testSite {
	return newSite(t, func(r *http.Request) string {
		folder, last := filepath.Split(r.URL.Path)
		n, _ := strconv.Atoi(last)
		markup, _, _ := shopPage(n)
		return map[string]string{"/p/": markup, "/list/": shopList(max(n, 1))}[folder]
	})
}

func inRecords(t *testing.T, start string) Plan {
	want, err := read.ParseWant([]byte(shopWant))
	must(t, err)
	return Plan{Starts: []string{start}, Want: want}
}

// checkShop returns on how many pages a model was asked.
func checkShop(t *testing.T, results []Result) (asked int) {
	t.Helper()
	for n, result := range results {
		_, name, price := shopPage(n)
		amount, _ := result.Record.Typed["price"].(types.Value)
		got := strings.TrimSuffix(amount.String(), " EUR")
		if result.Record.Values["name"] != name || got != price {
			t.Errorf("page %d gave %v, want %s at %s", n, result.Record.Values, name, price)
		}
		asked += min(result.Record.Usage.Decisions, 1)
	}
	if len(results) != 31 {
		t.Errorf("got %s", pathsOf(results))
	}
	return asked
}

func TestEachTemplateGetsItsOwnRecipe(t *testing.T) {
	site := newShop(t)
	c, results := crawlAll(t, inRecords(t, site.URL+"/list/1"))
	summary := c.Summary()
	if asked := checkShop(t, results); asked > 4 || len(c.Recipes()) != 2 || summary.Filled["price"] != 27 {
		t.Errorf("a model was asked on %d pages, for %d recipes: %+v", asked, len(c.Recipes()), summary)
	}
	if slices.Max(slices.Collect(maps.Values(site.hits))) > 1 || site.hits["/list/6"] > 0 {
		t.Errorf("the requests were %v", site.hits)
	}

	_, results = crawlAll(t, Plan{Starts: []string{site.URL + "/list/1"}, Recipe: c.Recipes()[0]})
	checkShop(t, results)
}

func TestAStartWithNoListSaysSo(t *testing.T) {
	plan := inRecords(t, newShop(t).URL+"/p/1")
	if _, results := crawlAll(t, plan); len(results) != 1 || !strings.Contains(results[0].Trouble(), "no main list") {
		t.Errorf("got %s", pathsOf(results))
	}
	plan.Depth = new(0)
	if _, results := crawlAll(t, plan); len(results) != 1 || !results[0].Record.Complete() {
		t.Errorf("got %s", pathsOf(results))
	}
}

func TestAPasswordGoesToItsSiteAndIntoNoFile(t *testing.T) {
	site := newSite(t, func(r *http.Request) string {
		if _, password, _ := r.BasicAuth(); password != "s3cret" {
			return ""
		}
		return article(r.URL.Path, "", "/a")
	})
	dir := t.TempDir()
	written := writeTo(t, inMarkdown(strings.Replace(site.URL, "//", "//ada:s3cret@", 1)), dir+"/out")
	journal, err := os.ReadFile(dir + "/out.crawl")
	if err != nil || strings.Count(written, `"ok"`) != 2 || strings.Contains(written+string(journal), "s3cret") {
		t.Errorf("got %v\n%s\n%s", err, written, journal)
	}
}

// writeTo resumes a crawl into a file, and returns what that then holds.
func writeTo(t *testing.T, plan Plan, path string) string {
	t.Helper()
	c, err := New(plan)
	must(t, err)
	out, err := c.OpenFile(path, output.JSONL, true)
	must(t, err)
	means := meansFor(t, plan)
	means.Keep = out.Keep
	must(t, errors.Join(c.Run(t.Context(), means), out.Close()))
	written, err := os.ReadFile(path)
	must(t, err)
	return string(written)
}

func TestResumingGivesTheSameOutputWhereverItWasCut(t *testing.T) {
	plan, path := inMarkdown(newShop(t).URL+"/list/1"), filepath.Join(t.TempDir(), "out")
	plan.MaxPages = 20
	want := writeTo(t, plan, path)
	for cut := 0; cut < len(want); cut += len(want) / 9 {
		journal, err := os.ReadFile(path + journalEnding)
		must(t, errors.Join(err, os.Truncate(path, int64(cut))))
		must(t, os.WriteFile(path+journalEnding, append(journal, `{"page":"ht`...), 0o600))
		if got := writeTo(t, plan, path); got != want {
			t.Fatalf("cut at %d, it gave\n%s\nwant\n%s", cut, got, want)
		}
	}
	plan.MaxPages = 25
	if more := writeTo(t, plan, path); !strings.HasPrefix(more, want) || strings.Count(more, "\n") != 25 {
		t.Errorf("with a higher limit it gave\n%s", more)
	}
	plan.Exclude = []string{"/p/3"}
	c, _ := New(plan)
	if _, err := c.OpenFile(path, output.JSONL, true); err == nil || !strings.Contains(err.Error(), "another crawl") {
		t.Errorf("another plan gave %v", err)
	}
}

func TestTasksAndOutcomesTravelAsJSON(t *testing.T) {
	plan := inRecords(t, newShop(t).URL+"/list/1")
	c, err := New(plan)
	must(t, err)
	means, results := meansFor(t, plan), []Result(nil)
	here := means.Visit
	means.Visit = func(ctx context.Context, task Task) *Outcome {
		var sent Task
		data, _ := json.Marshal(task)
		if err := errors.Join(json.Unmarshal(data, &sent), sent.Prepare()); err != nil {
			return Failure(err)
		}
		data, _ = json.Marshal(here(ctx, sent))
		outcome, err := plan.DecodeOutcome(data)
		if err != nil {
			return Failure(err)
		}
		return outcome
	}
	means.Keep = func(_ Step, result *Result) error {
		if result != nil {
			results = append(results, *result)
		}
		return nil
	}
	must(t, c.Run(t.Context(), means))
	checkShop(t, results)
}

func TestMarkdownFilesGetSafeAndDistinctNames(t *testing.T) {
	plan := inMarkdown("https://example.com/")
	folder, err := openMarkdownFolder(t.TempDir(), &plan, nil)
	must(t, err)
	defer folder.Close()
	for _, tt := range [][2]string{
		{"/", "index.md"}, {"/index.php", "index-2.md"}, {"/Guide", "Guide.md"}, {"/guide.html", "guide-2.md"},
		{"/guide/a b?x=1&y=/", "guide/a_b_x_1_y__.md"}, {"/%2e%2e/%2E%2E/etc/passwd", "_/_/etc/passwd.md"},
		{"/.dowse-crawl", "dowse-crawl.md"}, {"/-rf", "rf.md"}, {"/con.txt", "_con.txt.md"}, {"/a%5Cb%00", "a_b_.md"},
		{"/Guide.md/x", "Guide.md_/x.md"}, {":8443/ü", "example.com_8443/ü.md"},
		{"/" + strings.Repeat("語", 300), strings.Repeat("語", longestFileName) + ".md"},
	} {
		content := &Content{Source: "https://example.com" + tt[0], Status: page.OK, Title: "a\n---", Markdown: "Text"}
		must(t, folder.Write(Result{Content: content}))
		text, err := folder.root.ReadFile(tt[1])
		if err != nil || !strings.HasSuffix(string(text), "-\"\n---\n\nText\n") {
			t.Errorf("%s is not in %s: %v, %s", tt[0], tt[1], err, text)
		}
	}
	c, _ := New(plan)
	if _, err := c.OpenFolder(folder.root.Name(), false); err == nil {
		t.Error("a folder that no crawl wrote was taken")
	}
}

// BenchmarkFrontier finds a million addresses by links and visits them all, with no network.
func BenchmarkFrontier(b *testing.B) {
	const addresses, each = 1_000_000, 20
	address := func(n int) string {
		return fmt.Sprintf("https://shop.example.com/kitchen/small-appliances/steel-kettle-%x/%d", n*2654435761, n)
	}
	visit := func(_ context.Context, task Task) *Outcome {
		n, _ := strconv.Atoi(filepath.Base(task.Address))
		o := &Outcome{Result: Result{Content: &Content{Status: page.OK, Markdown: fmt.Sprint("Kettle K", n)}}}
		o.Marks = []uint64{hashOf(task.Address, "title"), hashOf(task.Address, "text")}
		for link := n*each + 1; link <= (n+1)*each && link < addresses; link++ {
			o.Links = append(o.Links, address(link))
		}
		return o
	}
	for b.Loop() {
		plan := inMarkdown(address(0))
		plan.MaxPages = addresses
		c, err := New(plan)
		must(b, err)
		must(b, c.Run(b.Context(), Means{Jobs: 16, Visit: visit, Keep: func(Step, *Result) error { return nil }}))
		if c.Summary().Pages != addresses {
			b.Fatalf("%+v", c.Summary())
		}
	}
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.Sys>>20), "peak-MB") // all that was ever taken from the system
}

// The model takes the menu of all labels for the labels of an issue that has none.
func TestAPageThatLacksAFieldDoesNotGetALookalike(t *testing.T) {
	labelsOf := func(n int) []string { return []string{"bug", "docs", "urgent"}[:(n+2)%4] }
	tags := func(labels []string) string {
		return `<a class="label" href="/l">` + strings.Join(labels, `</a> <a class="label" href="/l">`) + "</a>"
	}
	site := newSite(t, func(r *http.Request) string {
		n, _ := strconv.Atoi(r.URL.Path[1:])
		own := strings.Repeat(`<p class="set">`+tags(labelsOf(n))+"</p>", min(len(labelsOf(n)), 1))
		return fmt.Sprintf(`<!doctype html><title>Fault %d</title><h1>Fault %[1]d</h1><p>The lid leaks.</p>
			<h2>Labels</h2>%s<div class="labels">%s</div>`, n, own, tags([]string{"bug", "docs", "urgent", "question"}))
	})
	plan := Plan{Recipe: parse(t, `{"fields": [{"name": "title", "ask": "the title", "selector": "h1"},
		{"name": "labels", "ask": "each label", "many": true, "selector": ".set .label"}]}`)}
	for n := range 12 {
		plan.Pages = append(plan.Pages, fmt.Sprint(site.URL, "/", n))
	}
	_, results := crawlAll(t, plan)
	for n, result := range results {
		if got, _ := result.Record.Values["labels"].([]string); !slices.Equal(got, labelsOf(n)) {
			t.Errorf("page %d gave %q, want %q", n, got, labelsOf(n))
		}
	}
}
