package read

import (
	"encoding/json"
	"strings"
	"testing"
)

const (
	opening = "The Harbour lamp throws a warm, even light over a whole desk, and its arm folds flat."
	sequel  = "It is made of solid brass in our own workshop, and comes with a linen cord."
)

func lampWith(markup string) string {
	return `<html lang=en><title>Harbour desk lamp</title><nav><a href=/>Home</a></nav>` +
		`<main><h1>Harbour desk lamp</h1>` + strings.NewReplacer("ONE", opening, "TWO", sequel).Replace(markup) +
		`</main><footer><p>© 2026 Lumen Ltd</p></footer>`
}

func textJSON(text string) string {
	written, _ := json.Marshal(strings.NewReplacer("ONE", opening, "TWO", sequel).Replace(text))
	return string(written)
}

func TestALongTextGoesOnPastWhatInterruptsIt(t *testing.T) {
	const first, second = `<p class=byline>By Jo</p><div class=text><p>ONE</p><p>TWO</p></div>`,
		`<div class=text><p>TWO</p><p>ONE</p></div>`
	want := wantOf(t, "body:markdown:the article text")
	recipe := saved(t, mustRead(t, &Reader{}, want, source(t, lampWith(first))).Recipe)
	for between, kept := range map[string]string{
		`<div class=ad>Advertisement</div>`:                      "",
		`<aside><a href=/a>Read also: ten lamps</a></aside>`:     "",
		`<figure><img src="https://example.com/a.jpg"></figure>`: "![](https://example.com/a.jpg)\n\n",
	} {
		split := source(t, lampWith(first+between+second))
		wanted := map[string]string{"body": textJSON("ONE\n\nTWO\n\n" + kept + "TWO\n\nONE")}
		checkJSON(t, mustRead(t, &Reader{}, want, split).Typed, wanted)
		again := extracted(t, recipe, split)
		checkJSON(t, again.Typed, wanted)
		if again.Usage.Decisions > 0 {
			t.Errorf("%s took %d decisions", between, again.Usage.Decisions)
		}
	}
}

func TestBlocksThatNothingInterruptsAreNotOneText(t *testing.T) {
	recipe := saved(t, &Recipe{Fields: []Field{{Name: "body", Type: "markdown", Rule: Rule{Selector: ".text"}}}})
	for _, between := range []string{"", "<hr>", "<div class=ad></div><h2>Delivery</h2>"} {
		markup := lampWith(`<div class=text><p>ONE</p></div>` + between + `<div class=text><p>TWO</p></div>`)
		if got, _ := json.Marshal(extracted(t, recipe, source(t, markup)).Typed); strings.Contains(string(got), `\n`) {
			t.Errorf("%q gives %s", between, got)
		}
	}
}

func TestALongTextHasItsHiddenRemainderAndNothingTwice(t *testing.T) {
	const delivery = `<h2>Delivery</h2><p>We ship within three working days to all of Europe, and returns are free.</p>`
	for markup, text := range map[string]string{
		`<p>ONE</p><div class=more hidden><p>TWO</p></div><button>Read more</button>`:          "ONE\n\nTWO",
		`<p>ONE</p><div style="display:none"><p>TWO</p></div><a href="#">Show more</a>`:        "ONE\n\nTWO",
		`<p>ONE<span>…</span><span hidden> TWO</span></p><button>Read more</button>`:           "ONE TWO",
		`<p>The Harbour lamp…</p><div hidden><p>ONE</p><p>TWO</p></div><button>More</button>`:  "ONE\n\nTWO",
		`<p>ONE</p><p>TWO</p><div hidden>Your basket could not be saved.</div>`:                "ONE\n\nTWO",
		`<div class=d-md-none><p>ONE</p></div><div class="d-none d-md-block"><p>ONE</p></div>`: "ONE",
	} {
		s := source(t, lampWith(`<p class=price>€49.00</p><div class=description>`+markup+`</div>`+delivery))
		wanted := map[string]string{"description": textJSON(text)}
		t.Run(markup, func(t *testing.T) {
			checkJSON(t, mustRead(t, &Reader{}, wantOf(t, "description:markdown"), s).Typed, wanted)
			byHand := Field{Name: "description", Type: "markdown", Rule: Rule{Selector: ".description"}}
			checkJSON(t, extracted(t, saved(t, &Recipe{Fields: []Field{byHand}}), s).Typed, wanted)
		})
	}
}

func TestNamedValuesAndFlatGridsAreFoundAsPairs(t *testing.T) {
	for ask, document := range map[string]string{
		"attributes": `{"name":"Lamp","attributes":[{"name":"Height","value":"46 cm"},` +
			`{"name":"Weight","value":"2 kg"}],"prices":[{"type":"list","amount":60},{"type":"sale","amount":49}]}`,
		"specs": lampWith(`<h2>Specifications</h2><div class=grid><div>Height</div><div>46 cm</div>` +
			`<div>Weight</div><div>2 kg</div></div>`),
	} {
		found := mustRead(t, &Reader{}, wantOf(t, "specs:pairs:"+ask), source(t, document))
		checkJSON(t, found.Typed, map[string]string{"specs": `{"Height":"46 cm","Weight":"2 kg"}`})
	}
}

func TestTheAskSettlesWhatASlashMeans(t *testing.T) {
	for name, value := range map[string]string{"amount": `"0.75"`, "star_rating": `"3"`, "figure": ""} {
		recipe := saved(t, &Recipe{Fields: []Field{{Name: name, Type: "number", Rule: Rule{Selector: "b"}}}})
		checkJSON(t, extracted(t, recipe, source(t, lampWith("<b>3/4</b>"))).Typed, map[string]string{name: value})
	}
}

func TestFractionsAreFoundInRows(t *testing.T) {
	markup := lampWith(`<h2>Ingredients</h2><ul><li><span class=amount>200</span> g <b class=name>flour</b>` +
		`<li><span class=amount>3/4</span> cup <b class=name>cream</b>` +
		`<li><span class=amount>1/2</span> tsp <b class=name>sugar</b></ul>`)
	found := mustRead(t, &Reader{}, nestedWant(t, "ingredients[].amount:number"), source(t, markup))
	checkJSON(t, found.Typed, map[string]string{"ingredients": `[{"amount":"200"},{"amount":"0.75"},{"amount":"0.5"}]`})
}

func TestAJSONAmountIsScaledByWhatStandsBesideIt(t *testing.T) {
	for members, amount := range map[string]string{
		`"amount":4900,"divisor":100`:          "49.00",
		`"amount":"4900","exponent":2`:         "49.00",
		`"amount":49.5,"fractionDigits":2`:     "49.5",
		`"centAmount":4900`:                    "49.00",
		`"centAmount":4900,"fractionDigits":2`: "49.00",
		`"centAmount":4900,"fractionDigits":0`: "4900",
	} {
		document := `{"title":"Lamp","price":{` + members + `,"currency_code":"EUR"}}`
		found := mustRead(t, &Reader{}, wantOf(t, "price:money"), source(t, document))
		checkJSON(t, found.Typed, map[string]string{"price": `{"amount":"` + amount + `","currency":"EUR"}`})
	}
}

func TestADateTimeKeepsATimeThatNamesNoZone(t *testing.T) {
	want, err := ParseSchema([]byte(`{"type":"object","properties":{"ends":{"type":"string","format":"date-time"}}}`))
	if err != nil {
		t.Fatal(err)
	}
	for text, value := range map[string]string{
		"4 May 2026, 1:00 am": "2026-05-04T01:00:00", "May 4, 2026 at 7pm": "2026-05-04T19:00:00",
		"4 May 2026 18:30 GMT": "2026-05-04T18:30:00Z", "4 May 2026, 1:00 - 3:00 pm": "2026-05-04",
	} {
		s := source(t, lampWith("<p>Ends: "+text+"</p>"))
		found, wanted := mustRead(t, &Reader{}, want, s), map[string]string{"ends": `"` + value + `"`}
		checkJSON(t, found.Typed, wanted)
		checkJSON(t, extracted(t, saved(t, found.Recipe), s).Typed, wanted)
	}
}
