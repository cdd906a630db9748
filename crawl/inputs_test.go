package crawl

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/dowse/dowse/internal/egresstest"
	"github.com/dowse/dowse/page/egress"
	"github.com/dowse/dowse/page/fetch"
)

func TestParseListAsPeopleSaveIt(t *testing.T) {
	const a, b = "https://shop.example/a", "https://shop.example/b?x=1"
	fill := strings.NewReplacer("$A", a, "$B", b).Replace
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().
		String(fill("name\turl\r\nKettle\t$A\r\nPot\t$B\r\n"))
	for name, file := range map[string]string{
		"plain":                  "$A\n$B",
		"comments and gaps":      "\uFEFF# my pages, all\r\n\r\n  $A \r\n#https://shop.example/old\r\n\"$B\"\r\n",
		"header":                 "URL\r$A\r$B\r",
		"commas":                 "name,url\n\"Kettle, steel\",$A\nPot,$B\n",
		"URL first":              "url,name\n$A,Kettle\n$B\n",
		"semicolons and a title": "sep=;\nMy pages;;\n;;\nLink;Price;Note\n$A;1,50;\"two\nlines\"\n;;\n$B;2,00;\n",
		"no header":              "Kettle,$A\nPot,$B\n",
		"no header, URL first":   "$A,Steel kettle\n$B,Pot\n",
		"trailing commas":        "$A,\n$B,\n",
		"two columns of URLs":    "image,Product URL\nhttps://cdn.example/1,$A\nhttps://cdn.example/2,$B\n",
		"UTF-16":                 utf16,
	} {
		got, err := ParseList([]byte(fill(file)), "")
		if err != nil || !slices.Equal(got.URLs, []string{a, b}) || got.Skipped != nil {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestParseListDropsNothingSilently(t *testing.T) {
	for _, tt := range [][3]string{
		{"https://a.example/1,2\nhttps://a.example/3", "", "{[https://a.example/1,2 https://a.example/3] []}"},
		{"url\nhttps://a.example/1,2\nhttps://a.example/3,4", "", "{[https://a.example/1,2 https://a.example/3,4] []}"},
		{"a.example/1\nhttps://a.example/2\nsold out", "", "{[a.example/1 https://a.example/2] [3]}"},
		{"ours,theirs\nhttps://a.example,https://b.example", "Theirs", "{[https://b.example] []}"},
		{"ours,theirs\nhttps://a.example,https://b.example", "", "--urls-column"},
		{"ours,theirs\nhttps://a.example,https://b.example", "mine", `headed "mine"`},
		{"https://a.example/1,2\nhttps://a.example/3,4", "", "add a first line"},
		{"https://a.example/1\n\"https://a.example/2\nhttps://a.example/3", "", "line 2 opens a quote"},
		{"id,url\nA,\"https://a/1\nhttps://a/4\"\nB,https://a/2\n", "", "{[https://a/1 https://a/4 https://a/2] []}"},
		{"sku,url\nA,\"https://a/1, https://a/2 https://a/3\"", "", "{[https://a/1 https://a/2 https://a/3] []}"},
		{"https://a/1?to=https://a/2", "", "{[https://a/1?to=https://a/2] []}"},
		{"url,images\nhttps://a/1,\"https://a/x\nhttps://a/y\"\nhttps://a/2,", "", "{[https://a/1 https://a/2] []}"},
		{"sku,url\nA,\"https://a/1\nsold out\"\nB,https://a/2", "", "{[https://a/1 https://a/2] [2]}"},
		{"sku,url\nA,soon\nB,https://a/2", "", "{[https://a/2] [2]}"},
		{"see https://a/1\nhttps://a/2", "", "{[https://a/2] [1]}"},
		{"sku,url\nA,\"https://a/1\nB,https://a/2\nC,https://a/3", "", "line 2 opens a quote"},
		{"sku,url\nA,https://a/1\n\"B,https://a/2\nC,https://a/3", "", "line 3 opens a quote"},
		{"a.example/1", "", "no URLs"},
		{"PK\x03\x04", "", "save it as CSV"},
	} {
		if got := fmt.Sprint(ParseList([]byte(tt[0]), tt[1])); !strings.Contains(got, tt[2]) {
			t.Errorf("%q: got %s, want %s", tt[0], got, tt[2])
		}
	}
}

func TestSitemap(t *testing.T) {
	files := map[string]string{
		"/index.xml": `<sitemapindex><sitemap><loc>/a.xml.gz</loc></sitemap><sitemap><loc>/b.txt</loc></sitemap>` +
			`<sitemap><loc>/index.xml</loc></sitemap></sitemapindex>`,
		"/a.xml.gz": `<?xml version="1.0" encoding="ISO-8859-1"?>
			<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
			<url><loc> http://shop.example/1?a=1&amp;b=2&c=3 </loc>
				<image:image><image:loc>http://shop.example/1.jpg</image:loc></image:image></url>
			<url><loc><![CDATA[http://shop.example/2]]></loc></url></urlset>`,
		"/b.txt":       "http://shop.example/2\nhttp://shop.example/3,4\n",
		"/private.xml": `<urlset><url><loc>http://wiki.internal/</loc></url></urlset>`,
		"/cut.xml":     `<urlset><url><loc>http://shop.example/1</loc></url><url><loc>http://sh`,
		"/empty.xml":   `<urlset/>`,
		"/page":        `<!doctype html><html><p>Hello`,
	}
	network := egresstest.New(t, func(w http.ResponseWriter, r *http.Request) {
		if file := files[r.URL.Path]; file == "" {
			http.NotFound(w, r)
		} else if strings.HasSuffix(r.URL.Path, ".gz") {
			zipped := gzip.NewWriter(w)
			defer zipped.Close()
			fmt.Fprint(zipped, file)
		} else {
			fmt.Fprint(w, file)
		}
	})
	client := fetch.New(fetch.Options{Guard: network.Guard(egress.Policy{Typed: []string{"http://wiki.internal/"}})})
	for path, want := range map[string]string{
		"/index.xml":   "[http://shop.example/1?a=1&b=2&c=3 http://shop.example/2 http://shop.example/3,4]",
		"/private.xml": "names the private", "/cut.xml": "cut short", "/empty.xml": "no pages",
		"/page": "not a sitemap", "/absent": "404",
	} {
		if got := fmt.Sprint(Sitemap(t.Context(), client, "http://shop.example"+path)); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestExpandListsThePagesOfFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{
		"site/b.HTML", "site/a/c.htm.gz", "site/logo.png", "site/.git/d.html", "site/._b.html", "other/notes.txt",
	} {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil || os.WriteFile(name, nil, 0o600) != nil {
			t.Fatal(name, err)
		}
	}
	got, err := Expand([]string{"absent.html", "site", "other/notes.txt"})
	if want := []string{
		"absent.html", filepath.FromSlash("site/a/c.htm.gz"), filepath.FromSlash("site/b.HTML"), "other/notes.txt",
	}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := Expand([]string{"other"}); err == nil {
		t.Error("a folder with no pages passed")
	}
}
