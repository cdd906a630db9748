package read_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/gocolly/colly/v2"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

func priceWant() *read.Want {
	return &read.Want{Fields: []read.Field{{Name: "price", Type: types.Money, Ask: "the current price"}}}
}

// colly fetches and parses. dowse finds the price on the first page, and rereads it on the next.
func Example_colly() {
	shop := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path[1:]
		fmt.Fprintf(w, `<!doctype html><title>Steel %s</title><h1>Steel %s</h1>
			<p data-offer="%s-1"><s>£40.00</s> <b class="price">£%d.00</b></p><button>Add to basket</button>`,
			name, name, name, 4*len(name))
	}))
	defer shop.Close()

	var reader read.Reader
	var recipe *read.Recipe
	collector := colly.NewCollector()
	collector.OnHTML("html", func(e *colly.HTMLElement) {
		source, err := page.FromSelection(e.DOM, e.Request.URL)
		if err != nil {
			log.Fatal(err)
		}
		var result *read.Result
		if recipe == nil {
			result, err = reader.Read(context.Background(), priceWant(), read.Options{}, source)
			recipe = result.Recipe
		} else {
			result, err = reader.Extract(context.Background(), recipe, read.Options{}, source)
		}
		if err != nil {
			log.Fatal(err)
		}
		offer := result.Selection("price").Parent().AttrOr("data-offer", "")
		fmt.Println(offer, result.Typed["price"], result.Usage.Decisions)
	})
	for _, path := range []string{"/kettle", "/toaster"} {
		if err := collector.Visit(shop.URL + path); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// kettle-1 24.00 GBP 1
	// toaster-1 28.00 GBP 0
}

func TestASelectionIsReadAloneAndItsDocumentStaysAsItIs(t *testing.T) {
	const markup = `<html lang="en-GB"><template><p>Kept</p></template>
		<div><h2>Desk lamp</h2><p class="price">£24.00</p><button>Add to basket</button></div>
		<div><h2>Floor lamp</h2><p class="price">£61.00</p><button>Add to basket</button></div>`
	document, err := goquery.NewDocumentFromReader(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	before, _ := document.Html()
	second := document.Find("div").Last()
	source, err := page.FromSelection(second, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := new(read.Reader).Read(t.Context(), priceWant(), read.Options{}, source)
	if err != nil || fmt.Sprint(result.Typed["price"]) != "61.00 GBP" || result.Rendered {
		t.Fatalf("got %+v, %v", result, err)
	}
	if found := result.Selection("price"); !found.IsSelection(second.Find(".price")) || found.Length() != 1 {
		t.Errorf("got the selection %q", found.Text())
	}
	if after, _ := document.Html(); after != before || result.Selection("other").Length() != 0 {
		t.Errorf("the document became %s", after)
	}
}

func TestEachRowGivesItsFieldsAsSelections(t *testing.T) {
	const item = `<li id="l%[1]d"><a href="/%[1]d">Desk lamp %[1]d</a> <b class="price">£2%[1]d.00</b></li>`
	markup := `<html lang="en-GB"><h1>Lamps</h1><ul>`
	for i := range 4 {
		markup += fmt.Sprintf(item, i)
	}
	document, err := goquery.NewDocumentFromReader(strings.NewReader(markup))
	if err != nil {
		t.Fatal(err)
	}
	source, err := page.FromDocument(document)
	if err != nil {
		t.Fatal(err)
	}
	want := priceWant()
	want.Row = "li"
	result, err := new(read.Reader).Read(t.Context(), want, read.Options{}, source)
	if err != nil || len(result.Rows) != 4 {
		t.Fatalf("got %+v, %v", result, err)
	}
	if id := result.Rows[2].Selection("price").Closest("li").AttrOr("id", ""); id != "l2" {
		t.Errorf("the third price is in %q", id)
	}
}
