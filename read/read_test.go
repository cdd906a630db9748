package read

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

func file(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile("../testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Pairs alternate a text with its replacement, or a field with its value.
type pairs = []string

// kettle returns the sample page with some of its text replaced.
func kettle(t testing.TB, pairs ...string) *page.Source {
	t.Helper()
	markup := file(t, "kettle.html")
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(markup, pair[0]) {
			t.Fatalf("the sample page has no %q", pair[0])
		}
		markup = strings.ReplaceAll(markup, pair[0], pair[1])
	}
	return source(t, markup)
}

func source(t testing.TB, markup string) *page.Source {
	t.Helper()
	s, err := page.FromHTML(markup, "https://shop.example.com/p/1")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func wantOf(t testing.TB, fields ...string) *Want {
	t.Helper()
	want := &Want{}
	for _, short := range fields {
		field, err := ParseField(short)
		if err != nil {
			t.Fatal(err)
		}
		want.Fields = append(want.Fields, field)
	}
	return want
}

func mustRead(t testing.TB, r *Reader, want *Want, sources ...*page.Source) *Result {
	t.Helper()
	result, err := r.Read(t.Context(), want, Options{}, sources...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// recipeFor returns the recipe that a first read of s gives.
func recipeFor(t testing.TB, s *page.Source, fields ...string) *Recipe {
	t.Helper()
	return mustRead(t, &Reader{}, wantOf(t, fields...), s).Recipe
}

// rerun runs a recipe without healing.
func rerun(t testing.TB, recipe *Recipe, s *page.Source) *Result {
	t.Helper()
	return extract(t, recipe, Options{NoHeal: true}, s)
}

// extract runs a recipe as a file of it would be run.
func extract(t testing.TB, recipe *Recipe, options Options, s *page.Source) *Result {
	t.Helper()
	data, err := json.Marshal(recipe)
	if err == nil {
		recipe, err = ParseRecipe(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	result, err := new(Reader).Extract(t.Context(), recipe, options, s)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// shown returns a field's typed value, or why it is missing.
func (r Record) shown(name string) string {
	if value, ok := r.Typed[name]; ok {
		return fmt.Sprint(value)
	}
	return string(r.Reasons[name])
}

func expect(t testing.TB, r Record, pairs ...string) {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := r.shown(pair[0]); got != pair[1] {
			t.Errorf("%s: got %q, want %q", pair[0], got, pair[1])
		}
	}
}

const (
	price = "price:money:the current price"
	stock = "stock:boolean:whether it is in stock"
	sku   = "sku:text:the article number"
)

func TestReadFindsDescribedValues(t *testing.T) {
	want := wantOf(t, price, stock, sku,
		"was:money:the price before the discount", "watts:number:the power", "isbn:text:the ISBN")
	result := mustRead(t, &Reader{}, want, kettle(t))
	expect(t, result.Record, "price", "59.90 EUR", "stock", "true", "sku", "OW-1742")
	expect(t, result.Record, "was", "79.90 EUR", "watts", "2200", "isbn", "absent")
	if got := result.Selectors["price"]; got != "#buybox .price" {
		t.Errorf("the price has selector %q", got)
	}
	if _, has := result.Confidence["isbn"]; has || result.Usage.Decisions != 6 {
		t.Errorf("got confidence %v and usage %+v", result.Confidence, result.Usage)
	}
}

func TestTrapsGiveNoWrongValueAndRereadAlike(t *testing.T) {
	wanted, found := 0, 0
	for line := range strings.Lines(file(t, "traps/cases.jsonl")) {
		var trap struct {
			ID, URL string
			Want
			Expect map[string][]json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &trap); err != nil {
			t.Fatal(err)
		}
		load := func() *page.Source {
			s, err := page.FromHTML(file(t, "traps/"+trap.ID+".html"), trap.URL)
			if err != nil {
				t.Fatal(err)
			}
			return s
		}
		result := mustRead(t, &Reader{}, &trap.Want, load())
		for _, f := range trap.Fields {
			accepted := trap.Expect[f.Name]
			wanted += len(accepted)
			if got, given := result.Typed[f.Name]; given {
				found++
				if len(accepted) == 0 || !isAccepted(t, f, got, accepted[0]) {
					t.Errorf("%s: %s is %v, want %s", trap.ID, f.Name, got, accepted)
				}
			}
		}
		if result.Recipe != nil {
			again := rerun(t, result.Recipe, load())
			if !reflect.DeepEqual(again.Values, result.Values) {
				t.Errorf("%s: found %v but reread %v", trap.ID, result.Values, again.Values)
			}
		}
	}
	if 20*found < 19*wanted {
		t.Errorf("only %d of %d values were found", found, wanted)
	}
}

func isAccepted(t *testing.T, f Field, got any, accepted json.RawMessage) bool {
	values, isList := got.([]types.Value)
	wants := []json.RawMessage{accepted}
	if !isList {
		values = []types.Value{got.(types.Value)}
	} else if err := json.Unmarshal(bytes.Clone(accepted), &wants); err != nil {
		t.Fatal(err)
	}
	return slices.EqualFunc(values, wants, func(value types.Value, raw json.RawMessage) bool {
		want, err := types.Decode(f.Type, raw)
		return err == nil && value.Equal(want) && value.Currency == want.Currency
	})
}

func TestExampleSettlesTheChoice(t *testing.T) {
	want := wantOf(t, price, "other:money:the current price")
	want.Fields[0].Example, want.Fields[1].Example = "6,49 €", "1,23 €"
	result := mustRead(t, &Reader{}, want, kettle(t))
	expect(t, result.Record, "price", "6.49 EUR", "other", "absent")
	if len(result.Warnings) != 1 {
		t.Errorf("got warnings %q, want one on the example that is not there", result.Warnings)
	}
}

func TestDateWithNoKnownOrderIsAmbiguous(t *testing.T) {
	markup := `<html lang="%s"><h1>Notice</h1><p>Published: 03/04/2025</p>`
	for lang, want := range map[string]string{"en": "ambiguous", "en-US": "2025-03-04", "fr": "2025-04-03"} {
		notice := source(t, fmt.Sprintf(markup, lang))
		result := mustRead(t, &Reader{}, wantOf(t, "date:date:the date it was published"), notice)
		expect(t, result.Record, "date", want)
	}
}

func TestRecipeHoldsOnEverySample(t *testing.T) {
	other := []string{
		"Orvane Wasserkocher", "Belmir Kanne",
		"OW-1742", "BK-90",
		`<table class="specs">`, `<table class="specs"><tr><th>Farbe</th><td>Rot</td></tr>`,
	}
	recipe := mustRead(t, &Reader{}, wantOf(t, sku), kettle(t), kettle(t, other...)).Recipe
	expect(t, rerun(t, recipe, kettle(t, other...)).Record, "sku", "BK-90")
}

func TestColumnsNeverShift(t *testing.T) {
	const item = `<li class="lamp"><h2><a href="/p/%d">Desk lamp %c</a></h2><p class="price">%s</p></li>`
	markup := `<html lang="en-GB"><h1>Lamps</h1><nav><a href="/a">About</a> <a href="/b">Blog</a></nav><ul>`
	for i, cell := range []string{"£10.00", "", "<s>£40.00</s> £30.00", "£10.00"} {
		markup += fmt.Sprintf(item, i, 'A'+i, cell)
	}
	want := []string{"Desk lamp A 10.00 GBP", "Desk lamp B absent", "Desk lamp C 30.00 GBP", "Desk lamp D 10.00 GBP"}
	for _, rows := range []Want{{Row: ".lamp"}, {Container: true}} {
		rows.Fields = wantOf(t, "name:text:the name", price).Fields
		recipe := mustRead(t, &Reader{}, &rows, source(t, markup)).Recipe
		var got []string
		for _, row := range rerun(t, recipe, source(t, markup)).Rows {
			got = append(got, row.shown("name")+" "+row.shown("price"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("row %q: got %q, want %q", recipe.Row, got, want)
		}
	}
}

func TestExplainListsRivalsOfMissingFieldsToo(t *testing.T) {
	want := wantOf(t, price, "fee:money:the parking fee")
	result, err := new(Reader).Read(t.Context(), want, Options{Explain: true}, kettle(t))
	if err != nil {
		t.Fatal(err)
	}
	isStruck := func(c Candidate) bool { return slices.Contains(c.Against, "it is struck out") }
	struck := slices.IndexFunc(result.Candidates["price"], isStruck)
	if struck < 1 || result.Candidates["price"][struck].Value != "79,90 €" || len(result.Candidates["fee"]) == 0 {
		t.Errorf("got %+v", result.Candidates)
	}
}

type memory struct{ sync.Map }

func (m *memory) Get(_ context.Context, key string) ([]byte, error) {
	value, _ := m.Load(key)
	data, _ := value.([]byte)
	return data, nil
}

func (m *memory) Put(_ context.Context, key string, value []byte) error {
	m.Store(key, value)
	return nil
}

func TestStoredRecipeReadsSiblingsWithNoDecision(t *testing.T) {
	r, want := &Reader{Store: &memory{}}, wantOf(t, price, "ean:text:the EAN")
	mustRead(t, r, want, kettle(t))
	sibling := mustRead(t, r, want, kettle(t, "59,90", "12,00", "Orvane", "Belmir"))
	expect(t, sibling.Record, "price", "12.00 EUR", "ean", "absent")
	if sibling.Usage.Decisions != 0 {
		t.Errorf("a sibling took %d decisions", sibling.Usage.Decisions)
	}
	fuller := mustRead(t, r, want, kettle(t, "</table>", "<tr><th>EAN</th><td>4006381333931</td></tr></table>"))
	expect(t, fuller.Record, "ean", "4006381333931")
	if fresh, _ := r.Read(t.Context(), want, Options{Fresh: true}, kettle(t)); fresh.Usage.Decisions != 2 {
		t.Errorf("a fresh read took %d decisions", fresh.Usage.Decisions)
	}
}

// choosing is a model that picks the option holding a text, or fails without one.
type choosing string

func (c choosing) Decide(_ context.Context, request decide.Request) (response decide.Response, err error) {
	response.Usage.Requests = 1
	if c == "" {
		return response, errors.New("it is down")
	}
	holdsText := func(o decide.Option) bool { return strings.Contains(o.Text, string(c)) }
	for _, q := range request.Questions {
		answer := decide.Answer{Probabilities: make([]float64, len(q.Options))}
		answer.Probabilities[slices.IndexFunc(q.Options, holdsText)] = 1
		response.Answers = append(response.Answers, answer)
	}
	return response, nil
}

func TestHostedModelOverrulesUnlessItFails(t *testing.T) {
	overruled := mustRead(t, &Reader{Hosted: choosing("[6,49 €]"), AlwaysHosted: true}, wantOf(t, price), kettle(t))
	expect(t, overruled.Record, "price", "6.49 EUR")
	down := mustRead(t, &Reader{Hosted: choosing(""), AlwaysHosted: true}, wantOf(t, price), kettle(t))
	expect(t, down.Record, "price", "59.90 EUR")
	if len(down.Warnings) != 1 {
		t.Errorf("got warnings %q", down.Warnings)
	}
	if sure := mustRead(t, &Reader{Hosted: choosing("")}, wantOf(t, sku), kettle(t)); sure.Usage.Requests != 0 {
		t.Errorf("a field of confidence %v went to the hosted model", sure.Confidence)
	}
}

func TestBadWantsNameThePlaceAndTheRemedy(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"fields\": [,]}":                         "line 2, column 12",
		`{"fields":[{"name":"a","typ":"text"}]}`:      `unknown key "typ"`,
		`{"fields":[{"name":"a","type":"price"}]}`:    "use one of [text money",
		`{"fields":[{"name":"a"},{"name":"a"}]}`:      `duplicate name "a"`,
		`{"fields":[{"name":"a","many":"yes"}]}`:      `"fields.many" cannot be a JSON string`,
		`{"fields":[{"name":"a","selector":"p["}]}`:   `field "a": invalid selector`,
		`{"version":2,"fields":[{"name":"a","x":1}]}`: "upgrade dowse",
		`{"fields":[{"name":"a"}]} {}`:                "more follows",
		`{"fields":[{"name":"a"}],"row":"li:is(.a)"}`: "row: invalid selector",
	} {
		if _, err := ParseWant([]byte(text)); !errors.Is(err, ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if _, err := ParseWant([]byte("\uFEFF{\"fields\":\r\n[{\"name\":\"a\"}]}\r\n")); err != nil {
		t.Errorf("a want with a BOM and CRLF: %v", err)
	}
}

// Whatever the page, finding must not fail, and what it finds must reread alike.
func FuzzRead(f *testing.F) {
	f.Add(file(f, "kettle.html"), "the price of the Toaster")
	f.Add(`<table><tr><th>Plan<th>Fee<tr><td>Pro<td>$5<sup>99</sup></table>`+
		`<p hidden>By Ada Lovelace | 3 May 2024<br>Tel: (020) 555-0100<a href=/x><img src=a.png></a>`, "who wrote it")
	f.Fuzz(func(t *testing.T, markup, ask string) {
		want := &Want{}
		for _, kind := range types.ShortKinds() {
			want.Fields = append(want.Fields, Field{Name: string(kind), Type: kind, Ask: ask, Many: len(ask)%4 == 0})
		}
		s, err := page.FromHTML(markup, "https://shop.example.com/p/1")
		if err != nil {
			return
		}
		result, err := new(Reader).Read(t.Context(), want, Options{Explain: true}, s)
		if err != nil && !errors.Is(err, page.ErrTooComplex) {
			t.Fatal(err)
		}
		if result.Recipe != nil {
			again := rerun(t, result.Recipe, source(t, markup))
			if !reflect.DeepEqual(again.Values, result.Values) {
				t.Errorf("found %v but reread %v", result.Values, again.Values)
			}
		}
	})
}

func TestThePriceAnswersNoOtherAsk(t *testing.T) {
	want := wantOf(t, "a:money:the salary", "b:money:the price per kilogram", "c:money:the monthly fee",
		"d:money:the price of the Pro plan", "e:money:the rent", "f:text:the phone number",
		"g:text:the colour", "h:number:the number of reviews")
	result := mustRead(t, &Reader{}, want, kettle(t))
	if len(result.Values) > 0 {
		t.Errorf("got %v with confidence %v", result.Values, result.Confidence)
	}
}

func TestLayoutSettlesWhatMarkupLeavesOpen(t *testing.T) {
	const markup = `<title>Desk lamp</title><h1>Desk lamp</h1><p>£24.00</p><div><p>£26.00</p></div>` +
		`<button>Add to basket</button>`
	for large, want := range map[string]string{"£24.00": "24.00 GBP", "£26.00": "26.00 GBP"} {
		document, err := html.Parse(strings.NewReader(markup))
		if err != nil {
			t.Fatal(err)
		}
		layout := map[*html.Node]page.Box{}
		for n := range document.Descendants() {
			layout[n] = page.Box{Y: 3000, FontSize: 12}
			if page.Text(n) == large || n.Data == "h1" {
				layout[n] = page.Box{Y: 100, FontSize: 32}
			}
		}
		expect(t, mustRead(t, &Reader{}, wantOf(t, price), page.FromTree(document, layout, nil)).Record, "price", want)
	}
}
