package read

import (
	"strings"
	"testing"
)

// shop returns a page about a product, with more markup after its price.
func shop(markup string) string {
	if strings.HasPrefix(markup, "{") || strings.HasPrefix(markup, "[") {
		return markup
	}
	return `<title>Tide kettle | Shop</title><main><h1>Tide kettle</h1><p class=price>€30.00</p>` +
		`<p>A quiet kettle of steel, with a lid that opens wide.</p>` + markup + `</main>`
}

// rowsOf puts each text in a row, where "|" parts its values and each "%s" takes one.
func rowsOf(form string, texts ...string) (markup string) {
	for _, text := range texts {
		row := form
		for value := range strings.SplitSeq(text, "|") {
			row = strings.Replace(row, "%s", value, 1)
		}
		markup += row
	}
	return markup
}

func TestRowsKeepTheirOwnValuesOnOtherPages(t *testing.T) {
	const (
		review   = `<div class=review><b class=author>%s</b>%s</div>`
		size     = `<li class=size><span class=name>%s</span> %s</li>`
		person   = `<li class=person><span class=name>%s</span> <span class=role>%s</span></li>`
		unmarked = `<li class=review><span>%s</span> <span>%s</span><p>It boils fast and is quiet.</p></li>`
		table    = `<h2>Variants</h2><table><tr><th>Size<th>Price`
	)
	reviews := "<h2>Reviews</h2>" + rowsOf(review, "Ann|<p>It boils fast.</p>", "Bob|<p>The lid is loose.</p>")
	sizes := "<h2>Sizes</h2><ul>" + rowsOf(size, "Small|<i class=price>€20</i>", "Large|<i class=price>€30</i>")
	cast := "<h2>Cast</h2><ul>" + rowsOf(person, "Ann Lee|Queen", "Bob Ray|Ghost") + "</ul>"
	crew := "<h2>Crew</h2><ul>" + rowsOf(person, "Di Fox|Director", "Ed Gee|Editor") + "</ul>"
	variants := table + rowsOf("<tr><td>%s<td>%s", "Small|€20", "Large|€30") + "</table>"
	for name, c := range map[string]struct{ fields, found, later, want string }{
		"a text of more paragraphs": {
			"reviews[].author reviews[].text", reviews,
			"<h2>Reviews</h2>" + rowsOf(review, "Cy|<p>I liked it.</p><p>Then it leaked.</p>"),
			`[{"author":"Cy","text":"I liked it. Then it leaked."}]`,
		},
		"the shop's reply is not the review": {
			"reviews[].author reviews[].text", reviews,
			"<h2>Reviews</h2>" + rowsOf(review, "Cy|<div class=response><p>We are sorry.</p></div>"),
			`[{"author":"Cy"}]`,
		},
		"a value that only its place names": {
			"reviews[].author reviews[].date:date",
			"<h2>Reviews</h2><ul>" + rowsOf(unmarked, "Ann Lee|2 May 2026", "Bob Ray|9 May 2026", "Cy Dow|1 May 2026"),
			"<h2>Reviews</h2><ul><li class=review><span>4 May 2026</span><p>Fine.</p>", "",
		},
		"a former price": {
			"sizes[].price:money", sizes,
			"<h2>Sizes</h2><ul>" + rowsOf(size, `S|<i class="price old">€20</i> <i class=price>€15</i>`,
				`L|<i class=price>€30</i> <i class=sale>€25</i>`),
			`[{"price":{"amount":"15","currency":"EUR"}}]`,
		},
		"cells that span": {
			"variants[].size", variants, table + "<tr><td rowspan=2>Small<td>€20<tr><td>€22<tr><td colspan=2>With tax",
			`[{"size":"Small"},{"size":"Small"}]`,
		},
		"a list under another title": {"cast[].role", cast, cast + crew, `[{"role":"Queen"},{"role":"Ghost"}]`},
		"only the other list":        {"cast[].role", cast, crew, ""},
		"a row that says little": {
			"sizes[].name", sizes + rowsOf(size, "Huge|"), "", `[{"name":"Small"},{"name":"Large"},{"name":"Huge"}]`,
		},
		"a plan that is called free": {
			"plans[].price:money plans[].name",
			"<h2>Plans</h2>" + rowsOf("<div class=plan><h3>%s</h3><p class=price>%s</div>",
				"Free|€0", "Pro|€12", "Team|€30"), "",
			`[{"name":"Free","price":{"amount":"0","currency":"EUR"}},{"name":"Pro","price":{"amount":"12",` +
				`"currency":"EUR"}},{"name":"Team","price":{"amount":"30","currency":"EUR"}}]`,
		},
		"a count is no rating": {
			"reviews[].rating:number reviews[].author",
			"<h2>Reviews</h2>" + rowsOf(review, "Ann|<p>Good.</p><i>2 found this helpful</i>",
				"Bob|<p>Poor.</p><i>4 found this helpful</i>"), "", `[{"author":"Ann"},{"author":"Bob"}]`,
		},
		"related products are no variants": {
			"variants[].name", strings.Replace(sizes, "Sizes", "You may also like", 1), "", "",
		},
		"one item of JSON, then more": {
			"results[].name", `{"results":[{"name":"A","tags":["x"]}]}`,
			`{"results":[{"name":"A","tags":["x"]},{"name":"B","tags":["y"]}]}`, `[{"name":"A"},{"name":"B"}]`,
		},
		"another key does not heal": {
			"items[].size items[].price:money", `[{"size":"S","price":5},{"size":"M","price":6}]`,
			`[{"size":"S","compare_at_price":8},{"size":"M","compare_at_price":9}]`, `[{"size":"S"},{"size":"M"}]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			want := nestedWant(t, strings.Fields(c.fields)...)
			result := mustRead(t, &Reader{}, want, source(t, shop(c.found)))
			if c.later != "" {
				if len(result.Missing) > 0 {
					t.Fatalf("%v were not found", result.Missing)
				}
				result = extracted(t, saved(t, result.Recipe), source(t, shop(c.later)))
			}
			checkJSON(t, result.Typed, map[string]string{want.Fields[0].Name: c.want})
		})
	}
}

func TestAnObjectIsNotMadeOfThePagesOwnValues(t *testing.T) {
	want := &Want{Fields: []Field{{Name: "seller", Fields: wantOf(t, "name", "rating:number").Fields}}}
	for markup, seller := range map[string]string{
		`<div class=seller>Sold by <a href=/s>North Home</a> <span>4.8 out of 5</span></div>`: `{"name":"North Home",` +
			`"rating":"4.8"}`,
		`<p class=rating>4.2 out of 5</p>`: "",
	} {
		checkJSON(t, mustRead(t, &Reader{}, want, source(t, shop(markup))).Typed, map[string]string{"seller": seller})
	}
}
