package read

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

const (
	lampReviews = `[{"author":"Mara","date":"2026-03-02",` +
		`"text":"Bright enough to draw by, and it does not get hot."},` +
		`{"author":"Olek",` +
		`"text":"The hinge was stiff at first. After a week it moves well, so I bought a second one."},` +
		`{"author":"Inés","date":"2026-01-19","text":"Lovely colour, although the cable could be longer."}]`
	lampVariants = `[{"colour":"Brass","price":{"amount":"64.00","currency":"EUR"},"sku":"HL-100"},` +
		`{"colour":"Black","price":{"amount":"59.00","currency":"EUR"}},` +
		`{"colour":"Sea green","price":{"amount":"69.50","currency":"EUR"},"sku":"HL-300"}]`
	lampSpecs       = `{"Weight":"1.4 kg","Height":"46 cm","Bulb":"E14, 6 W","Cable":"1.8 m"}`
	lampDescription = `"The Harbour lamp throws a warm, even light over a whole desk, ` +
		`and folds flat when you need the room.` +
		`\n\nIts arm is **solid brass**, and the shade turns all the way round. See the ` +
		`[care guide](https://shop.example.com/care).\n\n- Three levels of brightness\n- A weighted base"`
)

var lampValues = map[string]string{
	"name": `"Harbour desk lamp"`, "reviews": lampReviews, "variants": lampVariants, "specs": lampSpecs,
	"description": lampDescription, "seller": `{"name":"North Lighting","rating":"4.9"}`,
}

func lampWant(t testing.TB) *Want {
	want := nestedWant(t, "name", "description:markdown", "specs:pairs", "variants[].colour", "variants[].sku",
		"variants[].price:money", "reviews[].author", "reviews[].date:date", "reviews[].text")
	want.Fields = append(want.Fields, Field{Name: "seller", Fields: wantOf(t, "name", "rating:number").Fields})
	return want
}

func nestedWant(t testing.TB, fields ...string) *Want {
	t.Helper()
	want := &Want{}
	for _, short := range fields {
		if err := want.Add(short); err != nil {
			t.Fatal(err)
		}
	}
	return want
}

// lampPage returns the sample page with what some patterns match replaced.
func lampPage(t testing.TB, changes ...string) *page.Source {
	t.Helper()
	markup := file(t, "lamp.html")
	for change := range slices.Chunk(changes, 2) {
		pattern := regexp.MustCompile("(?s)" + change[0])
		if !pattern.MatchString(markup) {
			t.Fatalf("the sample page has no %q", change[0])
		}
		markup = pattern.ReplaceAllString(markup, change[1])
	}
	return source(t, markup)
}

// checkJSON compares the JSON of each named field's typed value. "" means that it is missing.
func checkJSON(t *testing.T, typed map[string]any, wanted map[string]string) {
	t.Helper()
	for name, want := range wanted {
		got, _ := json.Marshal(typed[name])
		if strings.TrimPrefix(string(got), "null") != want {
			t.Errorf("%s is\n%s, want\n%s", name, got, want)
		}
	}
}

// saved returns a recipe as it comes back from its file.
func saved(t testing.TB, recipe *Recipe) *Recipe {
	t.Helper()
	data, _ := json.Marshal(recipe)
	parsed, err := ParseRecipe(data)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func extracted(t testing.TB, recipe *Recipe, s *page.Source) *Result {
	t.Helper()
	result, err := new(Reader).Extract(t.Context(), recipe, Options{}, s)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestRecordsTextsAndPairsAreFoundAndRereadWithNoModel(t *testing.T) {
	found := mustRead(t, &Reader{}, lampWant(t), lampPage(t))
	checkJSON(t, found.Typed, lampValues)
	for name := range lampValues {
		if _, err := page.Compile(found.Selectors[name]); err != nil || found.Confidence[name] < LeastConfidence {
			t.Errorf("%s has %q at %v", name, found.Selectors[name], found.Confidence[name])
		}
	}
	again := extracted(t, saved(t, found.Recipe), lampPage(t))
	if !reflect.DeepEqual(again.Typed, found.Typed) || again.Usage.Decisions > 0 || len(again.Missing) > 0 {
		t.Errorf("the reread gave %v with %d decisions, and lacks %v",
			again.Typed, again.Usage.Decisions, again.Missing)
	}
}

const secondAndThirdReview = `<div class="review"><span class="author">Olek.*longer.</p></div></div>`

func TestARecipeFromOneShortRowReadsLongerOnesWhole(t *testing.T) {
	found := mustRead(t, &Reader{}, lampWant(t), lampPage(t, secondAndThirdReview, ""))
	checkJSON(t, extracted(t, saved(t, found.Recipe), lampPage(t)).Typed, lampValues)
}

func TestRowsAreFoundOnAnotherSampleWhereTheFirstHasNone(t *testing.T) {
	bare := lampPage(t, `<div class="review">.*longer.</p></div></div>`, "")
	found := mustRead(t, &Reader{}, lampWant(t), bare, lampPage(t))
	checkJSON(t, found.Typed, map[string]string{"reviews": ""})
	checkJSON(t, extracted(t, saved(t, found.Recipe), lampPage(t)).Typed, lampValues)
}

func TestPartsAreHealedOrMissingButNeverWrong(t *testing.T) {
	recipe := saved(t, mustRead(t, &Reader{}, lampWant(t), lampPage(t)).Recipe)
	for name, c := range map[string]struct {
		changes, missing []string
		isFree           bool
	}{
		"every class renamed": {changes: pairs{`class="(\w)`, `class="x${1}x`}},
		"a column renamed":    {changes: pairs{`class="author"`, `class="reviewer-name"`}},
		"columns swapped": {changes: pairs{
			`<tr>(<t[hd]>[^<]*</t[hd]>)(<t[hd]>[^<]*</t[hd]>)(<t[hd]>[^<]*</t[hd]>)</tr>`, `<tr>$2$1$3</tr>`,
		}},
		"the table became a list": {changes: pairs{
			`<table class="spec">(.*?)</table>`, `<dl>$1</dl>`,
			`<tr><th>([^<]*)</th><td>([^<]*)</td></tr>`, `<dt>$1</dt><dd>$2</dd>`,
		}},
		"no reviews yet": {
			changes: pairs{`<div class="review">.*longer.</p></div></div>`, ""}, missing: pairs{"reviews"},
			isFree: true,
		},
		"no review section": {changes: pairs{`<section class="feedback">.*?</section>`, ""}, missing: pairs{"reviews"}},
		"no description": {
			changes: pairs{`<section class="about">.*?</section>`, ""}, missing: pairs{"description"},
		},
		"no specifications": {changes: pairs{`<section class="facts">.*?</section>`, ""}, missing: pairs{"specs"}},
		"no variants":       {changes: pairs{`<section class="sizes">.*?</section>`, ""}, missing: pairs{"variants"}},
	} {
		t.Run(name, func(t *testing.T) {
			result := extracted(t, recipe, lampPage(t, c.changes...))
			for field, value := range lampValues {
				if slices.Contains(c.missing, field) {
					value = ""
				}
				checkJSON(t, result.Typed, map[string]string{field: value})
			}
			if c.isFree && result.Usage.Decisions > 0 {
				t.Errorf("it took %d decisions", result.Usage.Decisions)
			}
			if result.Recipe != nil {
				checkJSON(t, extracted(t, saved(t, result.Recipe), lampPage(t)).Typed, lampValues)
			}
		})
	}
}

func TestAFieldThatNoRowHasIsMissingByItsPath(t *testing.T) {
	found := mustRead(t, &Reader{}, nestedWant(t, "reviews[].author", "reviews[].price:money"), lampPage(t))
	if !slices.Equal(found.Missing, pairs{"reviews.price"}) || found.Reasons["reviews.price"] != Absent {
		t.Errorf("missing are %v, for %v", found.Missing, found.Reasons)
	}
}

func TestAListThatThePageLacksIsNotTakenFromAnother(t *testing.T) {
	want := wantOf(t, "tags:text[]", "ingredients:text[]", "categories:text[]", "colours:text[]")
	checkJSON(t, mustRead(t, &Reader{}, want, lampPage(t)).Typed, map[string]string{
		"tags": "", "ingredients": "", "categories": "", "colours": `["Brass","Black","Sea green"]`,
	})
}

func TestAnObjectTakesAllItsFieldsFromOneElement(t *testing.T) {
	markup := `<title>Order 5512</title><h1>Order 5512</h1>
		<div><h2>Billing address</h2><dl><dt>Name</dt><dd>Ana Ruiz</dd><dt>City</dt><dd>Leeds</dd></dl></div>
		<div><h2>Delivery address</h2><dl><dt>Name</dt><dd>Tom Berg</dd><dt>City</dt><dd>York</dd></dl></div>`
	inner := wantOf(t, "name", "city").Fields
	want := &Want{Fields: []Field{{Name: "billing", Fields: inner}, {Name: "delivery", Fields: inner}}}
	checkJSON(t, mustRead(t, &Reader{}, want, source(t, markup)).Typed, map[string]string{
		"billing": `{"city":"Leeds","name":"Ana Ruiz"}`, "delivery": `{"city":"York","name":"Tom Berg"}`,
	})
}

func TestNestedRecipesCanBeWrittenByHand(t *testing.T) {
	recipe, err := ParseRecipe([]byte(`{"fields":[
		{"name":"seller","selector":".seller-box","fields":[{"name":"link","type":"url","selector":"a"}]},
		{"name":"one","selector":".card","fields":[{"name":"name","selector":"a"}]},
		{"name":"specs","type":"pairs","selector":".spec"},
		{"name":"reviews","many":true,"selector":".review","fields":[
			{"name":"lines","many":true,"selector":"p","fields":[{"name":"text"}]}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	const otherReviews = `<div class="review"><span class="author">(Mara|Inés).*?</div></div>`
	result := extracted(t, recipe, lampPage(t, otherReviews, ""))
	checkJSON(t, result.Typed, map[string]string{
		"seller": `{"link":"https://shop.example.com/s/north"}`, "one": "", "specs": lampSpecs,
		"reviews": `[{"lines":[{"text":"The hinge was stiff at first."},` +
			`{"text":"After a week it moves well, so I bought a second one."}]}]`,
	})
}

func TestFieldsAreFoundInRowsThatTheUserNames(t *testing.T) {
	want := nestedWant(t, "who[].author", "who[].text:markdown")
	want.Fields[0].Selector = ".review"
	rows := mustRead(t, &Reader{}, want, lampPage(t)).Typed["who"].([]map[string]any)
	checkJSON(t, rows[1], map[string]string{
		"author": `"Olek"`,
		"text":   `"The hinge was stiff at first.\n\nAfter a week it moves well, so I bought a second one."`,
	})
}

func TestCellsAndDecodingKeepEveryKindOfValue(t *testing.T) {
	found := mustRead(t, &Reader{}, lampWant(t), lampPage(t))
	row := map[string]string{}
	for _, f := range found.Recipe.Fields {
		raw, _ := json.Marshal(found.Typed[f.Name])
		decoded, err := f.Decode(raw)
		if err != nil || len(f.Cells(nil)) != len(f.Columns()) {
			t.Fatalf("%s: %v, with the columns %v", f.Name, err, f.Columns())
		}
		for i, cell := range f.Cells(decoded) {
			row[f.Columns()[i]] = cell
		}
	}
	if row["seller.rating"] != "4.9" || row["reviews"] != lampReviews || row["specs"] != lampSpecs {
		t.Errorf("the row is %q", row)
	}
}

func TestFaultyNestingIsRefusedByName(t *testing.T) {
	for want, named := range map[string]string{
		`{"name":"a","fields":[]}`:                                `"a": its fields are empty`,
		`{"name":"a","type":"money","fields":[{"name":"b"}]}`:     "both a type and fields",
		`{"name":"a","fields":[{"name":"b"},{"name":"b"}]}`:       `duplicate name "b"`,
		`{"name":"a","fields":[{"name":"b","type":"colour"}]}`:    `"a.b": unknown type`,
		`{"name":"a","fields":[{"name":"b","selector":"p:::x"}]}`: `"a.b": invalid selector`,
		`{"name":"a","type":"date","choices":["x"]}`:              "choices",
	} {
		_, err := ParseWant([]byte(`{"fields":[` + want + `]}`))
		if err == nil || !strings.Contains(err.Error(), named) {
			t.Errorf("%s gives %v, want %q", want, err, named)
		}
	}
}

const thread = `<title>Crash on save #7</title><h1>Crash on save</h1><div class="timeline">
	<div class="comment first"><a class="author" href="/ada">ada</a>
		<div class="text"><p>It crashes when I save a file that has no name yet.</p></div></div>%s</div>
	<div class="dropdown"><b>Labels</b><div class="menu"><input type="text" placeholder="Filter">
		<a class="label" href="?l=1">bug</a> <a class="label" href="?l=2">docs</a> <a class="label" href="?l=3">ui</a>
	</div></div><ul class="facts"><li class="label">No Label<li class="label">No Milestone</ul>`

func TestTheOpeningPostIsNoCommentAndAPickerIsNoList(t *testing.T) {
	want := nestedWant(t, "labels:text[]:each label", "comments[].author", "comments[].text")
	reply := `<div class="comment"><a class="author" href="/tom">tom</a><div class="text"><p>Same here.</p></div></div>`
	for replies, comments := range map[string]string{"": "", reply: `[{"author":"tom","text":"Same here."}]`} {
		found := mustRead(t, &Reader{}, want, source(t, strings.Replace(thread, "%s", replies, 1)))
		checkJSON(t, found.Typed, map[string]string{"labels": "", "comments": comments})
	}
}
