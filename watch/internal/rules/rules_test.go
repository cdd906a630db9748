package rules

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dowse/dowse/types"
)

var fields = []Field{
	{Name: "image", Kind: types.URL}, {Name: "link", Kind: types.URL}, {Name: "price", Kind: types.Money},
	{Name: "stock", Kind: types.Boolean},
	{Name: "title", Kind: types.Text}, {Name: "price per kg", Kind: types.Number}, {Name: "due", Kind: types.Date},
	{Name: "wait", Kind: types.Duration}, {Name: "sizes", Kind: types.Text, Many: true},
}

// values reads "price=9 USD,stock=true".
func values(short string) Values {
	v := Values{}
	for pair := range strings.SplitSeq(short, ",") {
		switch name, text, _ := strings.Cut(pair, "="); name {
		case "":
		case "price":
			amount, currency, _ := strings.Cut(text, " ")
			v[name] = fmt.Appendf(nil, `{"amount":%q,"currency":%q}`, amount, currency)
		case "stock", "wait":
			v[name] = []byte(text)
		case "sizes":
			v[name], _ = json.Marshal(strings.Fields(text))
		default:
			v[name], _ = json.Marshal(text)
		}
	}
	return v
}

// alerts returns the readings, counted from 0, that give an alert. Readings are
// split by "|", and the rows of a list by ";". Memory goes through JSON, as in a store.
func alerts(t testing.TB, list bool, rule string, confirm int, readings string) (at []int) {
	judge := Judge{Shape: Shape{fields, list}, Confirm: confirm}
	if rule != "" {
		parsed, err := Parse(rule, judge.Shape)
		if err != nil {
			t.Fatal(err)
		}
		judge.Rules = []Rule{parsed}
	}
	var last Reading
	stored := []byte("{}")
	for i, short := range strings.Split(readings, "|") {
		now := Reading{Typed: values(short)}
		if list {
			now.Typed = nil
			for row := range strings.SplitSeq(short, ";") {
				now.Rows = append(now.Rows, values(row))
			}
		}
		var memory Memory
		if err := json.Unmarshal(stored, &memory); err != nil {
			t.Fatal(err)
		}
		if i > 0 && len(judge.Weigh(&memory, last, now).Changes) > 0 {
			at = append(at, i)
		}
		stored, _ = json.Marshal(memory)
		last = judge.Shape.Fill(last, now)
	}
	return at
}

func TestAlertsOnAPage(t *testing.T) {
	for name, tt := range map[string]struct {
		rule     string
		confirm  int
		readings string
		want     []int
	}{
		"another spelling":     {"", 0, "price=1249.00 EUR|price=1249 EUR|price=1249|price=1249 EUR", nil},
		"another currency":     {"", 0, "price=9 EUR|price=9 USD", []int{1}},
		"missing is no change": {"", 0, "price=9||price=9||price=8", []int{4}},
		"a first value":        {"", 0, "stock=true|stock=true,price=9", nil},
		"case and spaces":      {"", 0, "title=C  book|title=c Book|title=C++ book", []int{2}},
		"the time of day": {
			"", 0, "due=2026-03-14T10:00:00Z|due=2026-03-14T11:00:00+01:00|due=2026-03-14T12:00:00Z", []int{2},
		},
		"a limit is crossed": {
			"price < 100", 0, "price=120|price=100|price=99|price=95|price=101|price=90", []int{2, 5},
		},
		"or is met":              {"PRICE<=100", 0, "price=120|price=100", []int{1}},
		"holding at first":       {"price < 100", 0, "price=90||price=80", nil},
		"a first value meets it": {"price < 100", 0, "stock=false|price=90", []int{1}},
		"in its currency":        {"price < 100 eur", 0, "price=120 EUR|price=90 USD|price=90 EUR", []int{2}},
		"each drop below": {
			"price < 100 and price drops", 0, "price=120|price=110|price=99|price=95|price=97", []int{2, 3},
		},
		"a slide adds up": {
			"price drops 10%", 0, "price=100|price=95|price=95|price=90|price=85|price=81", []int{3, 5},
		},
		"from the peak":         {"price drops by 10%", 0, "price=100|price=200|price=181|price=180", []int{3}},
		"by an amount":          {"price rises 5", 0, "price=10|price=14|price=15|price=1", []int{2}},
		"no drop over currency": {"price drops", 0, "price=1500 JPY|price=9 EUR", nil},
		"available":             {"available", 0, "stock=false|stock=true||stock=true|stock=false", []int{1}},
		"not":                   {"not stock", 0, "stock=true||stock=false", []int{2}},
		"two conditions":        {"stock and price < 10", 0, "stock=false,price=20|price=9|stock=true", []int{2}},
		"quoted and": {
			`title contains "salt and pepper"`, 0, "title=Salt|title=Salt and Pepper mill", []int{1},
		},
		"one of many":            {"sizes = M", 0, "sizes=S L|sizes=S M L", []int{1}},
		"lacks":                  {"sizes lacks M", 0, "sizes=S M||sizes=S", []int{2}},
		"the longest name":       {"price per kg > 4.5", 0, "price per kg=4.5|price per kg=4.51", []int{1}},
		"dates":                  {"due < 2026-03-14", 0, "due=2026-03-14|due=2026-03-13", []int{1}},
		"durations":              {"wait < 1h30m", 0, "wait=5400|wait=5399", []int{1}},
		"one field":              {"title changes", 0, "title=a,price=1|title=a,price=2|title=b", []int{2}},
		"flapping":               {"", 2, "price=1|price=2|price=1|price=2|price=1", nil},
		"a lasting change":       {"", 2, "price=1|price=2|price=2|price=2", []int{2}},
		"a gap confirms nothing": {"", 2, "price=1|price=2||price=2", []int{3}},
		"always moving":          {"", 2, "price=1|price=2|price=3", []int{2}},
		"a glitch under a limit": {"price < 50", 2, "price=99|price=1|price=99|price=40|price=40", []int{4}},
	} {
		if got := alerts(t, false, tt.rule, tt.confirm, tt.readings); !slices.Equal(got, tt.want) {
			t.Errorf("%s: %q over %q alerts at %v, want %v", name, tt.rule, tt.readings, got, tt.want)
		}
	}
}

func TestAlertsOnAList(t *testing.T) {
	for name, tt := range map[string]struct {
		rule     string
		confirm  int
		readings string
		want     []int
	}{
		"another order":        {"", 0, "link=a;link=b|link=b;link=a|link=b", []int{2}},
		"a missing cell":       {"", 0, "link=a,price=1|link=a|link=a,price=1|link=a|link=a,price=2", []int{4}},
		"equal rows all count": {"new rows", 0, "link=a|link=a;link=a", []int{1}},
		"an edit is not new":   {"new rows", 0, "link=a,image=1,title=x|link=a,image=2,title=y|link=b", []int{2}},
		"a return is not new":  {"new rows", 0, "link=a;link=b|link=a|link=a;link=b", nil},
		"removed":              {"removed rows", 0, "link=a|link=a;link=b|link=b", []int{2}},
		"new and cheap": {
			"new rows and price < 5", 0, "link=a,price=9|link=a,price=1|link=b,price=9|link=c,price=4", []int{3},
		},
		"any row turns cheap": {
			"price < 5", 0, "link=a,price=9|link=a,price=1|link=a,price=2|link=b,price=9|link=c,price=4", []int{1, 4},
		},
		"a row drops": {"price drops 10%", 0, "link=a,price=10|link=b,price=5|link=b,price=4", []int{2}},
		"flapping":    {"", 2, "link=a|link=b|link=a|link=b|link=b", []int{4}},
	} {
		if got := alerts(t, true, tt.rule, tt.confirm, tt.readings); !slices.Equal(got, tt.want) {
			t.Errorf("%s: %q over %q alerts at %v, want %v", name, tt.rule, tt.readings, got, tt.want)
		}
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	for rule, want := range map[string]string{
		"":                  "none of the fields",
		"cost < 5":          "none of the fields (image, link, price",
		"price":             "must be followed by",
		"price < 1,249":     "write 1249.50",
		"price < 50 and":    "unfinished",
		"title lacks a AND": "unfinished",
		"price < 50 EUT":    "no currency",
		"price < 5k":        "no currency",
		"price < 5%":        "no currency",
		"price isle 5":      "must be followed by",
		"price < 1e9":       "write 1249.50",
		"price < 1 249":     "write 1249.50",
		"price < 5 or less": "write 1249.50",
		"price drops 0":     "above 0",
		"price drops 120%":  "at most 100%",
		"title < 5":         "has no order",
		"title drops":       "cannot drop",
		"title contains":    "no value",
		"title changes to":  "nothing may follow",
		"due drops 5%":      "no amount",
		"due < 01/02/2026":  "2026-03-14",
		"new rows":          "has no rows",
	} {
		if _, err := Parse(rule, Shape{Fields: fields}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", rule, err, want)
		}
	}
}

func TestARuleMayBeWrittenAsPeopleSayIt(t *testing.T) {
	for rule, want := range map[string]string{
		"price below 50": "< 50", "price is under €50": "< 50 EUR", "price < 50€": "< 50 EUR",
		"price<50eur": "< 50 EUR", "price ≤ 49,99 €": "<= 49.99 EUR", "price at least $1,249.50": ">= 1249.50",
		"price drops below £5": "< 5 GBP", "price is 1.249,50": "= 1249.50", "price is not 5": "!= 5",
		"price above 20 zł": "> 20 PLN", "price falls by €5": "drops 5 EUR", "title is overdue": "= overdue",
		"title contains and": "contains and",
	} {
		parsed, err := Parse(rule, Shape{Fields: fields})
		if err != nil {
			t.Errorf("%q gave %v", rule, err)
		} else if c := parsed.clauses[0]; string(c.op)+" "+c.operand.String() != want {
			t.Errorf("%q is %s %s, want %s", rule, c.op, c.operand, want)
		}
	}
}

func TestMissingReadingsNeverAddOrLoseAnAlert(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		rule := rapid.SampledFrom([]string{"", "price < 3", "price drops 30%", "price rises"}).Draw(r, "rule")
		confirm := rapid.IntRange(0, 3).Draw(r, "confirm")
		var whole, gapped []string
		for _, price := range rapid.SliceOfN(rapid.IntRange(1, 5), 1, 12).Draw(r, "prices") {
			whole = append(whole, fmt.Sprint("price=", price))
			gapped = append(gapped, fmt.Sprint("price=", price), "")
		}
		want := alerts(t, false, rule, confirm, strings.Join(whole, "|"))
		for i := range want {
			want[i] *= 2
		}
		if got := alerts(t, false, rule, confirm, strings.Join(gapped, "|")); !slices.Equal(got, want) {
			r.Fatalf("alerts at %v, want %v", got, want)
		}
	})
}
