package types

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"testing"
)

func ExampleParse() {
	price, _ := Parse(Money, "Preis: 1.249,00 € inkl. MwSt.", Locale{})
	typed, _ := json.Marshal(price)
	fmt.Println(string(typed))
	_, err := Parse(Date, "04/03/2025", Locale{})
	fmt.Println(err)
	// Output:
	// {"amount":"1249.00","currency":"EUR"}
	// the value can be read in two ways
}

func TestParseText(t *testing.T) {
	checkExamples(t, Text, []example{
		{"", " By\u00a0Ada \n Love\u00adlace\u200b ", "By Ada Lovelace"},
		{"", "می\u200cخواهم", "می\u200cخواهم"},
		{"", " \u200b\n", invalid},
	})
}

func TestTrimLabel(t *testing.T) {
	for text, want := range map[string]string{
		"By Ada Lovelace": "Ada Lovelace", "by ada_l": "ada_l", "By: Ada": "Ada",
		"Written by the editors": "the editors", "Von Ada Lovelace": "Ada Lovelace", "Par Ada": "Ada", "作者：鲁迅": "鲁迅",
		": Hachette": "Hachette", "— By A. Lovelace": "A. Lovelace",
	} {
		if got := TrimLabel(text); got != want {
			t.Errorf("TrimLabel(%q) = %q, want %q", text, got, want)
		}
	}
	for _, text := range []string{"By the Sea", "By The Sea", "By Any Means", "By Way of Water", "Byron", "By",
		"By-products", "-5", ":)", "Par 3", "Door Handle", "Por qué"} {
		if got := TrimLabel(text); got != text {
			t.Errorf("TrimLabel(%q) = %q, want it unchanged", text, got)
		}
	}
}

func TestParseURL(t *testing.T) {
	loc := Locale{Base: &url.URL{Scheme: "https", Host: "shop.example.com", Path: "/a/b"}}
	for text, want := range map[string]string{
		" ../c?d=1&e=2#f ":                    "https://shop.example.com/c?d=1&e=2#f",
		"//CDN.example.com/my file.pdf":       "https://cdn.example.com/my%20file.pdf",
		"50%-off":                             "https://shop.example.com/a/50%25-off",
		"/go?to=https://example.org":          "https://shop.example.com/go?to=https://example.org",
		"See https://example.org/x, or call.": "https://example.org/x",
		"mailto:sales@example.com":            "mailto:sales@example.com",
		"tel:+15550100":                       "tel:+15550100",
		"javascript:void(0)":                  invalid, "Java\nScript:go()": invalid,
		"data:image/gif;base64,R0": invalid, "ftp://example.org": invalid, "https://": invalid, "#": invalid,
		"": invalid,
	} {
		if got := parsed(URL, text, loc); got != want {
			t.Errorf("Parse(URL, %q) = %s, want %s", text, got, want)
		}
	}
	checkExamples(t, URL, []example{{"", "/no/base", invalid}})
	checkSlices(t, URL, []example{{"", "httpd (http://example.org/a) and https://example.org/b_(c).",
		"http://example.org/a|https://example.org/b_(c)"}})
}

func TestInferLocale(t *testing.T) {
	for _, e := range []struct {
		lang, host, text string
		want             Locale
	}{
		{"de_ch", "example.com", "", Locale{Language: "de", Region: "CH"}},
		{"zh-Hant-TW", "", "", Locale{Language: "zh", Region: "TW"}},
		{"en-US", "shop.example.co.uk:8080", "", Locale{Language: "en", Region: "GB"}},
		{"", "example.io", "", Locale{}},
		{"", "example.com.co", "", Locale{Region: "CO"}},
		{"", "127.0.0.1", "", Locale{}},
		{"", "", "Version 2.10 costs 8,49 € or 1.299 €", Locale{Decimal: ","}},
		{"", "", "$8.49 or 8,49 €", Locale{}},
		{"", "", "1,234,567 readers", Locale{Decimal: "."}},
		{"", "", "Posted 04/03/2025, apply by 04/23/2025", Locale{DateOrder: "mdy"}},
		{"", "", "23/04/2025", Locale{DateOrder: "dmy"}},
		{"", "", "23/04/2025 or 04/23/2025", Locale{}},
		{"", "", "$5. Prices in CAD.", Locale{Currency: "CAD"}},
		{"", "", "All prices are shown in Canadian dollars.", Locale{Currency: "CAD"}},
		{"", "", "Prices in US dollars. Returns within 30 days", Locale{Currency: "USD"}},
		{"", "", "$5 or $6 AUD", Locale{Currency: "AUD"}},
		{"", "", "Currency: USD EUR GBP $5", Locale{}},
		{"", "", "Prices in USD, CAD or EUR", Locale{}},
		{"", "", "5 USD 6 CAD", Locale{}},
		{"", "", "Choose: € EUR, $ NZD 2026 Example Ltd", Locale{}},
		{"", "", "Free above 125 GBP/EUR/CHF", Locale{}},
		{"", "", "$1 or $2 or $3 or $4 or $5, or 6 CAD", Locale{}},
		{"", "", "Designed in CAD", Locale{}},
		{"", "", "Prices in ALL stores", Locale{}},
	} {
		if got := InferLocale(e.lang, e.host, e.text); got != e.want {
			t.Errorf("InferLocale(%q, %q, %q) = %+v, want %+v", e.lang, e.host, e.text, got, e.want)
		}
	}
}

func TestJSONForms(t *testing.T) {
	for _, e := range []struct {
		kind       Kind
		text, want string
	}{
		{Money, "$19.90", `{"amount":"19.90"}`}, {Boolean, "no", `false`}, {Date, "June 2010", `"2010-06"`},
		{Number, "4,8", `"4.8"`}, {Duration, "90 min", `5400`}, {Text, `a & "b"`, `"a & \"b\""`},
	} {
		v, _ := Parse(e.kind, e.text, Locale{})
		if got, err := v.MarshalJSON(); string(got) != e.want || err != nil {
			t.Errorf("%q = %s, %v, want %s", e.text, got, err, e.want)
		}
	}
}

func TestDecodeRefusesOtherForms(t *testing.T) {
	for kind, raw := range map[Kind]string{
		Money: `{"amount":"1e9999"}`, Number: `4.8`, Date: `"May"`, Boolean: `null`, Duration: `"90"`, Text: `1`,
		"colour": `"red"`,
	} {
		if _, err := Decode(kind, json.RawMessage(raw)); !errors.Is(err, ErrInvalid) {
			t.Errorf("Decode(%s, %s) gave the error %v", kind, raw, err)
		}
	}
}

func TestEqual(t *testing.T) {
	for _, e := range []struct {
		kind Kind
		a, b string
		want bool
	}{
		{Money, "19.9", "19,90 €", true}, {Money, "£19.90", "19,90 €", false}, {Number, "1k", "1,000.0", true},
		{Date, "2024-05-03T23:30:00-07:00", "3 May 2024", true}, {Date, "May 2024", "1 May 2024", false},
		{Text, "Ada  LOVELACE.", "ada lovelace", true}, {Text, "a b", "ab", false}, {Text, "★", "★★", false},
	} {
		a, errA := Parse(e.kind, e.a, Locale{})
		b, errB := Parse(e.kind, e.b, Locale{})
		if errA != nil || errB != nil || a.Equal(b) != e.want {
			t.Errorf("%q equals %q: want %v (%v, %v)", e.a, e.b, e.want, errA, errB)
		}
	}
}
