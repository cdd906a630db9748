package types

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"
)

// Expected results that are errors.
const (
	invalid   = "<invalid>"
	ambiguous = "<ambiguous>"
)

var testNow = time.Date(2026, time.March, 31, 2, 0, 0, 0, time.UTC)

// localeOf returns the locale of a page that declares lang and shows nothing.
func localeOf(lang string) Locale {
	loc := InferLocale(lang, "", "")
	loc.Now = testNow
	return loc
}

type example struct{ lang, text, want string }

func parsed(kind Kind, text string, loc Locale) string {
	v, err := Parse(kind, text, loc)
	switch {
	case errors.Is(err, ErrAmbiguous):
		return ambiguous
	case errors.Is(err, ErrInvalid):
		return invalid
	}
	return v.String()
}

func checkExamples(t *testing.T, kind Kind, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := parsed(kind, e.text, localeOf(e.lang)); got != e.want {
			t.Errorf("Parse(%s, %q, %q) = %s, want %s", kind, e.text, e.lang, got, e.want)
		}
		checkMatches(t, kind, e.text, localeOf(e.lang))
	}
}

// checkSlices compares what Find returns with the slices in want, which are separated by "|".
func checkSlices(t *testing.T, kind Kind, examples []example) {
	t.Helper()
	for _, e := range examples {
		var got []string
		for _, m := range Find(kind, e.text, localeOf(e.lang)) {
			got = append(got, e.text[m.Start:m.End])
		}
		if strings.Join(got, "|") != e.want {
			t.Errorf("Find(%s, %q) = %q, want %q", kind, e.text, got, e.want)
		}
		checkMatches(t, kind, e.text, localeOf(e.lang))
	}
}

var moneyExamples = []example{
	{"", "Price: 1.249,00 € incl. VAT", "1249.00 EUR"},
	{"", "1\u202f249,00\u00a0€ TTC", "1249.00 EUR"},
	{"", "CHF 1’849.50", "1849.50 CHF"},
	{"", "CHF 2'190.–", "2190 CHF"},
	{"", "50,- Kč", "50 CZK"},
	{"", "₹1,23,456.00", "123456.00 INR"},
	{"", "₹12,34,567", "1234567 INR"},
	{"", "١٬٢٤٩٫٥٠ ر.س", "1249.50 SAR"},
	{"", "₹१२९९", "1299 INR"},
	{"", "２３，８００円（税込）", "23800 JPY"},
	{"", "1万2800円", "12800 JPY"},
	{"", "KWD 12.750", "12.750 KWD"},
	{"", "KWD 1,250", "1250 KWD"},
	{"fr-TN", "12,750 DT", "12.750 TND"},
	{"", "Rp 169.000", "169000 IDR"},
	{"", "$0.125", "0.125"},
	{"", "$.75", "0.75"},
	{"", "Rs.164", "164"},
	{"", "-$5.00", "-5.00"},
	{"", "Kettle -$5.00", "5.00"},
	{"", "$1.2 million", "1200000"},
	{"", "$5k", "5000"},
	{"", "£2.5m", "2500000 GBP"},
	{"", "1,5 Mio. €", "1500000 EUR"},
	{"en-US", "99¢", "0.99 USD"},
	{"en-GB", "50p", "0.50 GBP"},
	{"en-GB", "£1.50p", "1.50 GBP"},
	{"en-GB", "1080p", "1080"},
	{"", "Free!", "0"},
	{"", "Free shipping", invalid},

	{"", "€ 47 95", "47.95 EUR"},
	{"", "47 95 €", "47.95 EUR"},
	{"", "47€95", "47.95 EUR"},
	{"", "47 € 95", "47.95 EUR"},
	{"", "$ 47 .95", "47.95"},
	{"", "$ 47 . 95", "47.95"},
	{"", "$1,299 99", "1299.99"},
	{"", "47, 95", "47.95"},
	{"", "1 249 00", "1249.00"},
	{"", "$47 95 each", "47.95"},
	{"", "$49 12 reviews", "49"},
	{"", "$49 20% off", "49"},
	{"en", "$49 120 reviews", "49"},
	{"ja", "¥980 20", "980"},

	{"", "3 for $41.40", "41.40"},
	{"", "10x de R$ 329,90", "329.90 BRL"},
	{"", "Qty 3 $25", "25"},
	{"", "99 € 79 €", "99 EUR"},
	{"", "Was $120.00 Now $60.00", "60.00"},
	{"", "Was $120.00", "120.00"},
	{"", "10 - 20 €", "10 EUR"},
	{"", "Model 3 - 20 €", "20 EUR"},
	{"", "50% off", invalid},
	{"", "%20 indirim", invalid},
	{"", "July, 2004", invalid},
	{"", "SW9-410X", invalid},
	{"", "10:30", invalid},
	{"", strings.Repeat("9", 40), invalid},

	{"en", "$45.00", "45.00"},
	{"en-US", "$45.00", "45.00 USD"},
	{"en-CA", "$45.00", "45.00 CAD"},
	{"en-GB", "$45.00", "45.00"},
	{"en-CA", "US$45.00", "45.00 USD"},
	{"en-US", "$45 CAD", "45 CAD"},
	{"en-US", "AUD $45", "45 AUD"},
	{"fr-CA", "45,00 $", "45.00 CAD"},
	{"", "45,00 $ CAD", "45.00 CAD"},
	{"en-US", "45.00", "45.00"},
	{"en", "349 kr", "349"},
	{"sv-SE", "349 kr", "349 SEK"},
	{"", "¥500", "500"},
	{"zh-CN", "¥500", "500 CNY"},
	{"zh-TW", "500元", "500 TWD"},
	{"", "TOP 10", "10"},
	{"", "TRY 149,90", "149.90 TRY"},
	{"", "6 ft", "6"},
	{"hu", "9 472 Ft", "9472 HUF"},
	{"en-ZA", "R 1 299", "1299 ZAR"},
}

func TestParseMoney(t *testing.T) { checkExamples(t, Money, moneyExamples) }

func TestFindMoney(t *testing.T) {
	checkSlices(t, Money, []example{
		{"", "$89.00 $64.50", "$89.00|$64.50"},
		{"", "$10 - $20", "$10|$20"},
		{"", "$10-$20", "$10|$20"},
		{"", "$10$20", "$10|$20"},
		{"", "89,00€64,50€", "89,00€|64,50€"},
		{"", "€ 10.00 € 8.00", "€ 10.00|€ 8.00"},
		{"", "3,49 zł 1,75 zł", "3,49 zł|1,75 zł"},
		{"", "USD 10 USD 20", "USD 10|USD 20"},
		{"", "$10.00 USD $20.00 USD", "$10.00 USD|$20.00 USD"},
		{"", "£ 310 .00 £ 248 .00", "£ 310 .00|£ 248 .00"},
		{"", "Reservelamp E14 € 6 49", "€ 6 49"},
		{"", "inkl. 7 % MwSt., zzgl. 4,90 € Versand", "4,90 €"},
		{"", "6 filters for $41.40.", "6|$41.40"},
		{"", "No digits at all", ""},
	})
	matches := Find(Money, "6 filters for $41.40", Locale{})
	if matches[0].Marked || !matches[1].Marked {
		t.Errorf("only the amount with a sign is marked: %+v", matches)
	}
}

func TestMoneyFollowsWhatThePageStates(t *testing.T) {
	for _, e := range []struct {
		loc        Locale
		text, want string
	}{
		{Locale{Currency: "CAD", Region: "US"}, "$5", "5 CAD"},
		{Locale{Currency: "CAD"}, "5", "5 CAD"},
		{Locale{Currency: "CAD"}, "5 €", "5 EUR"},
		{Locale{Currency: "EUR"}, "$5", "5"},
		{Locale{Currency: "EGP"}, "£5", "5 EGP"},
		{Locale{Decimal: ","}, "1,859 €", "1.859 EUR"},
		{Locale{Decimal: ","}, "1.859 €", "1859 EUR"},
		{Locale{Decimal: ","}, "18.59 €", "18.59 EUR"},
		{Locale{Decimal: "."}, "12.750", "12.750"},
		{Locale{Decimal: ".", Region: "CL"}, "$19.990", "19990 CLP"},
	} {
		if got := parsed(Money, e.text, e.loc); got != e.want {
			t.Errorf("%q with %+v = %s, want %s", e.text, e.loc, got, e.want)
		}
	}
}

func TestCurrencyCode(t *testing.T) {
	for text, want := range map[string]string{"EUR": "EUR", " usd ": "USD", "BGN": "BGN", "ABC": "", "€": "", "": ""} {
		if got, ok := CurrencyCode(text); got != want || ok != (want != "") {
			t.Errorf("CurrencyCode(%q) = %q, %v", text, got, ok)
		}
	}
}

func TestTablesAreSound(t *testing.T) {
	for _, s := range signTable {
		for code := range strings.FieldsSeq(s.codes) {
			if _, ok := CurrencyCode(code); !ok {
				t.Errorf("the sign %q names the unknown currency %s", s.words, code)
			}
		}
	}
	if !slices.IsSortedFunc(languages[:], func(a, b language) int { return strings.Compare(a.code, b.code) }) ||
		!slices.IsSortedFunc(letterVariants[:], func(a, b [2]rune) int { return int(a[0] - b[0]) }) ||
		!slices.IsSorted(digitZeros[:]) {
		t.Error("a table that is searched in order is not sorted")
	}
}

var numberExamples = []example{
	{"", "1,234", "1234"},
	{"", "1.234", "1.234"},
	{"de", "1.234", "1234"},
	{"de", "1,234", "1.234"},
	{"de-CH", "1'234.5", "1234.5"},
	{"", "1.234.567,89", "1234567.89"},
	{"", "12 500 views", "12500"},
	{"", "4,6 uit 5", "4.6"},
	{"", "4.8/5", "4.8"},
	{"", "(212 reviews)", "212"},
	{"", "Low: −3.5 °C", "-3.5"},
	{"", "1.1k", "1100"},
	{"", "2.3M followers", "2300000"},
	{"", "1.2万", "12000"},
	{"", "5m cable", "5"},
	{"", "5000K", "5000"},
	{"", "2.85kg", "2.85"},
	{"", "45m2", "45"},
	{"", "25%", "25"},
	{"", "1½ cups", "1.5"},
	{"", "¾ cup", "0.75"},
	{"", "1 1/2 cups", "1.5"},
	{"", "3/4 cup", "0.75"},
	{"", `5/16" bolt`, "0.3125"},
	{"", "1 1/3 cups", "1.3333"},
	{"", "2-3/8 in", "2.375"},
	{"", "⅔ cup", "0.6667"},
	{"", "3/4", ambiguous},
	{"", "3/4 stars", "3"},
	{"", "4/5", "4"},
	{"", "7/10", "7"},
	{"", ".5", "0.5"},
	{"", "No.5", "5"},
	{"", "USD20", "20"},
	{"", "123456789012345678901", "123456789012345678901"},
	{"", "SW9-410X", invalid},
	{"", "12E3", invalid},
	{"", "1.50.0", invalid},
	{"", "2024-05-03", invalid},
	{"", "many", invalid},
}

func TestParseNumber(t *testing.T) { checkExamples(t, Number, numberExamples) }

func TestFindNumbers(t *testing.T) {
	checkSlices(t, Number, []example{
		{"", "4.8 out of 5 (1,204 ratings)", "4.8|5|1,204"},
		{"", "130x180 cm, serves 4-6", "130|180|4|6"},
		{"", "from -30 °C to 40 °C", "-30|40"},
	})
}
