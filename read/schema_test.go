package read

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func schemaIn(t *testing.T, name string) *Want {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	want, err := ParseSchema(data)
	if err != nil {
		t.Fatal(err)
	}
	return want
}

// outline writes fields as "name:type", with their choices, their own fields and "[]" for many.
func outline(fields []Field) string {
	var all []string
	for _, f := range fields {
		text := f.Name + ":" + string(f.Kind()) + strings.Join(append([]string{""}, f.Choices...), "|")
		if f.Fields != nil {
			text = f.Name + "{" + outline(f.Fields) + "}"
		}
		if f.Many {
			text += "[]"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

// The files are what pydantic 2 and zod 4 wrote.
func TestSchemasOfPydanticAndZodBecomeWants(t *testing.T) {
	for name, want := range map[string]string{
		"pydantic.json": "name:text price:number in_stock:boolean condition:text|new|used|like_new kind:text|kettle " +
			"photo:url boil_time:duration tags:text[] specs:pairs description:markdown " +
			"seller{name:text rating:number} reviews{author:text published:date text:text}[]",
		"zod.json": "title:text link:url posted:date state:text|open|closed size:text|S|M price:money " +
			"best{author:text stars:number} all{author:text stars:number}[] facts:pairs",
	} {
		if got := schemaIn(t, name); outline(got.Fields) != want || got.Container != (name == "zod.json") {
			t.Errorf("%s gives\n%s, want\n%s", name, outline(got.Fields), want)
		}
	}
}

func TestASchemaReadsAPage(t *testing.T) {
	checkJSON(t, mustRead(t, &Reader{}, schemaIn(t, "pydantic.json"), lampPage(t)).Typed, map[string]string{
		"name": lampValues["name"], "price": `"64.00"`, "in_stock": "true", "condition": `"like_new"`, "kind": "",
		"specs": lampSpecs, "description": lampDescription, "seller": lampValues["seller"],
		"reviews": strings.ReplaceAll(lampReviews, `"date"`, `"published"`),
	})
}

func TestWhatASchemaCannotSayIsRefusedByItsKeyword(t *testing.T) {
	for property, keyword := range map[string]string{
		`{"oneOf":[{"type":"string"},{"type":"boolean"}]}`:           "oneOf",
		`{"anyOf":[{"type":"object"},{"type":"array"}]}`:             "anyOf",
		`{"allOf":[{"type":"object"},{"required":["a"]}]}`:           "allOf",
		`{"type":["string","boolean"]}`:                              "type",
		`{"type":"str"}`:                                             "type",
		`{"$ref":"#"}`:                                               "$ref",
		`{"$ref":"#/$defs/Gone"}`:                                    "$ref",
		`{"$ref":"https://example.com/a.json"}`:                      "$ref",
		`{"type":"array","prefixItems":[{"type":"string"}]}`:         "prefixItems",
		`{"type":"array","items":{"type":"array"}}`:                  "items",
		`{"type":"object","patternProperties":{"^a":{}}}`:            "patternProperties",
		`{"type":"object","additionalProperties":{"type":"number"}}`: "additionalProperties",
		`{"if":{"type":"string"}}`:                                   "if",
	} {
		_, err := ParseSchema([]byte(`{"type":"object","properties":{"odd":` + property + `}}`))
		if err == nil || !strings.Contains(err.Error(), `odd": "`+keyword+`"`) {
			t.Errorf("%s gives %v, want it to name %s", property, err, keyword)
		}
	}
}

func TestDefinitionsThatMultiplyAreRefusedQuickly(t *testing.T) {
	var definitions []string
	for i := range 60 {
		next := fmt.Sprintf(`{"$ref":"#/$defs/d%d"}`, i+1)
		definitions = append(definitions, fmt.Sprintf(`"d%d":{"properties":{"a":%s,"b":%s}}`, i, next, next))
	}
	schema := `{"$ref":"#/$defs/d0","$defs":{` + strings.Join(definitions, ",") + `,"d60":{}}}`
	if _, err := ParseSchema([]byte(schema)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestATextIsOneOfTheChoicesOrNone(t *testing.T) {
	choices := []string{"new", "like_new", "used", "in_stock", "out_of_stock"}
	for text, want := range map[string]string{
		"NEW": "new", "Like new": "like_new", "Used - good": "used", "Not used": "", "New or used": "", "Renewed": "",
		"Sold out": "out_of_stock", "Not in stock": "out_of_stock", "In stock, ships today": "in_stock",
		"What is new in our shop this week": "", "Never used": "", "Nearly new": "", "Barely used": "",
		"Semi-new": "", "New-ish": "", "Brand new": "new", "Condition: used": "used", "New with tags": "new",
		"Used - like new": "like_new", "New / used": "", "New, used": "",
	} {
		if got := choiceFor(text, choices); got != want {
			t.Errorf("%q is %q, want %q", text, got, want)
		}
	}
}
