package read

import (
	"strings"
	"testing"
)

// Answers maps a field, without its name, to what it must give.
type answers = map[string]string

// Each case is a page and fields with what they must give: a value, or the reason why there is none.
func TestValuesAreFoundByMeaning(t *testing.T) {
	for name, tt := range map[string]struct {
		markup string
		fields answers
	}{
		"other words and languages": {
			`<h1>Visit summary</h1><dl><dt>Patient<dd>Tom Reed<dt>Physician<dd>Mara Quill` +
				`<dt>Ward<dd>Cardiology<dt>Admitted<dd>3 March 2025<dt>Discharged<dd>9 March 2025</dl>`,
			answers{"text:doctor": "Mara Quill", "text:Arzt": "Mara Quill", "text:blood group": "absent"},
		},
		"a qualifier that the page lacks": {
			`<h1>Harbour Dental</h1><p>Phone: 0113 496 0142</p><p>Email: desk@example.com</p>`,
			answers{"text:the number to call": "0113 496 0142", "text:the fax number": "absent"},
		},
		"a fact line": {
			`<h1>12 Alder Court</h1><p class=price>£425,000</p><p>3 bd · 2 ba · 1,200 sqft</p>`,
			answers{
				"money:the asking price":           "425000 GBP",
				"number:bathrooms":                 "2",
				"number:floor area in square feet": "1200",
				"number:the year it was built":     "absent",
			},
		},
		"units": {
			`<h1>Loft on Mill Lane</h1><p>Floor area: 743 sq ft (69 m²)</p>`,
			answers{"number:the area in square metres": "69", "number:the area in square feet": "743"},
		},
		"the ends of a range": {
			`<h1>Data engineer</h1><p>Salary: £48,000 - £56,000 a year</p>`,
			answers{"money:the minimum salary": "48000 GBP", "money:the maximum salary": "56000 GBP"},
		},
		"net, gross and members": {
			`<h1>Brenna workbench</h1><p>£240.00 inc. VAT</p><p>£200.00 ex. VAT</p>` +
				`<p>Only 6 left</p><button>Add to basket</button>`,
			answers{
				"money:the net price":      "200.00 GBP",
				"money:the gross price":    "240.00 GBP",
				"money:the member price":   "absent",
				"number:how many are left": "6",
			},
		},
		"cells": {
			`<h1>League</h1><table><tr><th rowspan=2>Team<th colspan=2>Home<th colspan=2>Away` +
				`<tr><th>Won<th>Lost<th>Won<th>Lost` +
				`<tr><td>Otters<td>7<td>2<td>5<td>4<tr><td>Herons<td>6<td>3<td><td>8</table>`,
			answers{
				"number:away games lost by the Otters": "4",
				"number:home games won by the Herons":  "6",
				"text[]:each team":                     "[Otters Herons]",
			},
		},
		"a card": {
			`<h1>Plans</h1><div class=plan><h2>Solo</h2><p>£4 a month</p><p>10 GB storage</p></div>` +
				`<div class=plan><h2>Studio</h2><p>£12 a month</p><p>200 GB storage</p></div>`,
			answers{"money:what Studio costs": "12 GBP", "money:the price of the Enterprise plan": "absent"},
		},
		"a sentence": {
			`<h1>Night Ferry</h1><p>The album was recorded in Leeds and mastered by Ines Corvo in the spring.</p>`,
			answers{"text:the mastering engineer": "Ines Corvo"},
		},
		"a list in a line": {
			`<h1>Night Ferry</h1><p>Director: Ines Corvo</p><p>Genres: Drama, Mystery, Thriller</p>`,
			answers{"text[]:the genres": "[Drama Mystery Thriller]"},
		},
		"a whole description": {
			`<meta property="og:description" content="A sturdy bench for daily work in a small shop, and easy to…">` +
				`<h1>Bench</h1><section><h2>Description</h2>` +
				`<p>A sturdy bench for daily work in a small shop, and easy to fold away.</p>` +
				`<p>It comes with two vices and a shelf for your tools.</p></section>`,
			answers{
				"text:the description": "A sturdy bench for daily work in a small shop, and easy to fold away. " +
					"It comes with two vices and a shelf for your tools.",
			},
		},
		"a time in the page's zone": {
			`<meta property="article:published_time" content="2025-03-04T22:30:00Z">` +
				`<meta property="article:modified_time" content="2025-03-09T09:00:00+09:00">` +
				`<h1>Ferry returns</h1><p>The ferry runs again.</p>`,
			answers{"date:the date it was published": "2025-03-05T07:30:00+09:00"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			markup := `<html lang="en-GB">` + tt.markup
			for field, value := range tt.fields {
				result := mustRead(t, &Reader{}, wantOf(t, "f:"+field), source(t, markup))
				again := rerun(t, result.Recipe, source(t, markup))
				got, gotAgain := result.shown("f"), again.shown("f")
				if got != value || gotAgain != value {
					t.Errorf("%s: got %q at %v and reread %q, want %q", field, got, result.Confidence, gotAgain, value)
				}
			}
		})
	}
}

func TestNoColonStaysOnAValue(t *testing.T) {
	markup := "<h1>Night Ferry</h1><ul><li><b>Pages</b><span>: 320</span>" +
		"<li><b>ISBN-13</b><span>\u200f : \u200e 9780316125581</span></ul>"
	result := mustRead(t, &Reader{}, wantOf(t, "isbn:text:the ISBN"), source(t, markup))
	expect(t, result.Record, "isbn", "9780316125581")
	if result.Values["isbn"] != "9780316125581" {
		t.Errorf("the value is shown as %q", result.Values["isbn"])
	}
}

func TestOfEqualValuesTheVisibleOneGetsTheSelector(t *testing.T) {
	markup := `<html lang="en-GB"><meta property="product:price:amount" content="24.00"><title>Desk lamp</title>` +
		`<script type="application/ld+json">` +
		`{"@type":"Product","name":"Desk lamp","offers":{"price":"24.00","priceCurrency":"GBP"}}</script>` +
		`<div><h1>Desk lamp</h1><div><p><s>RRP £30.00</s></p><p>£24.00</p><p>Delivery £3.00</p></div></div>`
	result := mustRead(t, &Reader{}, wantOf(t, price), source(t, markup))
	selector := result.Selectors["price"]
	hidden := strings.Contains(selector, "script") || strings.Contains(selector, "meta")
	if result.Values["price"] != "£24.00" || hidden {
		t.Errorf("got %q from %q", result.Values["price"], selector)
	}
}

func TestACellIsRereadByItsHeaders(t *testing.T) {
	const head = `<html lang="en-GB"><h1>Sizes</h1><table><tr><th>Family<th>Size<th>Cores<th>Memory`
	first := source(t, head+`<tr><th rowspan=2>Base<th>Wren<td>2<td>4<tr><th>Finch<td>4<td>16</table>`)
	recipe := recipeFor(t, first, "f:number:the memory of Finch")
	for rows, want := range map[string]string{
		`<tr><th rowspan=2>Base<th>Finch<td>4<td>24<tr><th>Wren<td>2<td>4`: "24",
		`<tr><th rowspan=2>Base<th>Wren<td>2<td>4<tr><th>Finch<td>4<td>`:   "absent",
		`<tr><th rowspan=2>Base<th>Wren<td>2<td>4<tr><th>Kite<td>8<td>32`:  "absent",
	} {
		expect(t, rerun(t, recipe, source(t, head+rows)).Record, "f", want)
	}
}

func TestABadgeThatIsAlwaysThereDoesNotDecideTheStock(t *testing.T) {
	const markup = `<title>Desk lamp</title><script type="application/ld+json">{"@type":"Product","name":"Desk lamp",` +
		`"offers":{"price":"24.00","availability":"https://schema.org/OutOfStock"}}</script>` +
		`<h1>Desk lamp</h1><div><p>£24.00</p><span>Sale</span><span>Sold out</span></div>`
	found := mustRead(t, &Reader{}, wantOf(t, stock), source(t, markup))
	expect(t, found.Record, "stock", "false")
	restocked := source(t, strings.Replace(markup, "OutOfStock", "InStock", 1))
	expect(t, extract(t, found.Recipe, Options{}, restocked).Record, "stock", "true")
}

func TestStockIsReadFromItsStatementAndNotTheButtonBelow(t *testing.T) {
	markup := `<h1>Desk lamp</h1><div id="buybox"><span class="price">£24.00</span>` +
		`<p class="stock">In stock</p><button>Add to basket</button></div><aside><button>Save</button></aside>`
	if got := mustRead(t, &Reader{}, wantOf(t, stock), source(t, markup)).Selectors["stock"]; got != ".stock" {
		t.Errorf("got selector %q", got)
	}
}
