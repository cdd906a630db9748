package scan_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// A rereading is a page, and a recipe that was found on it or on its site.
type rereading struct {
	body   []byte
	url    string
	recipe *read.Recipe
}

func (r rereading) source(b *testing.B) *page.Source {
	from, _ := page.ParseBaseURL(r.url)
	source, err := page.NewSource(r.body, "", from)
	if err != nil {
		b.Fatal(err)
	}
	return source
}

func findRecipes(b *testing.B, suite string) (found []rereading) {
	folder := corpus(b)
	for line := range bytes.Lines(gunzip(b, filepath.Join(folder, suite+".jsonl.gz"))) {
		var c struct {
			Page, URL  string
			Fields     []read.Field
			Also, Then []struct{ Page, URL string }
		}
		if err := json.Unmarshal(line, &c); err != nil {
			b.Fatal(err)
		}
		first := rereading{body: gunzip(b, filepath.Join(folder, c.Page)), url: c.URL}
		samples := []*page.Source{first.source(b)}
		for _, also := range c.Also {
			samples = append(samples, rereading{body: gunzip(b, filepath.Join(folder, also.Page)),
				url: also.URL}.source(b))
		}
		result, err := new(read.Reader).Read(b.Context(), &read.Want{Fields: c.Fields}, read.Options{}, samples...)
		if err != nil || result.Recipe == nil {
			continue
		}
		first.recipe = result.Recipe
		found = append(found, first)
		for _, then := range c.Then {
			found = append(found, rereading{gunzip(b, filepath.Join(folder, then.Page)), then.URL, result.Recipe})
		}
	}
	return found
}

// BenchmarkFoundRecipes times whole rereads beside goquery with the same selectors.
func BenchmarkFoundRecipes(b *testing.B) {
	pages := append(findRecipes(b, "products"), findRecipes(b, "sites")...)
	var ours, theirs time.Duration
	fields, fast := 0, 0
	for b.Loop() {
		start := time.Now()
		for _, p := range pages {
			result, err := new(read.Reader).Extract(b.Context(), p.recipe, read.Options{NoHeal: true}, p.source(b))
			if err != nil {
				b.Fatal(err)
			}
			fast += result.FastFields
		}
		ours, start = ours+time.Since(start), time.Now()
		for _, p := range pages {
			fields += readWithGoquery(b, p)
		}
		theirs += time.Since(start)
	}
	b.ReportMetric(float64(theirs)/float64(ours), "x-goquery")
	b.ReportMetric(100*float64(fast)/float64(fields), "%fast")
}

func readWithGoquery(b *testing.B, p rereading) (fields int) {
	document, err := goquery.NewDocumentFromReader(bytes.NewReader(p.body))
	if err != nil {
		b.Fatal(err)
	}
	for _, f := range p.recipe.Fields {
		if f.Selector != "" {
			document.Find(compile(b, f.Selector).CSS).Text()
			fields++
		}
	}
	return fields
}
