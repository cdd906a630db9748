package types

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests. The -rapid flags still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// checkMatches checks what Find promises for any text: order, bounds, and a
// value that its slice and its JSON give again.
func checkMatches(t rapid.TB, kind Kind, text string, loc Locale) {
	t.Helper()
	end := 0
	for _, m := range Find(kind, text, loc) {
		if m.Start < end || m.End <= m.Start || m.End > len(text) {
			t.Fatalf("Find(%s, %q) gave [%d:%d] after %d", kind, text, m.Start, m.End, end)
		}
		end = m.End
		want := m.Value.String()
		if m.Ambiguous {
			want = ambiguous
		}
		if got := parsed(kind, text[m.Start:m.End], loc); got != want {
			t.Errorf("Find(%s, %q) gave %s for %q, which alone is %s", kind, text, want, text[m.Start:m.End], got)
		}
		raw, err := json.Marshal(m.Value)
		if back, _ := Decode(kind, raw); err != nil || !back.Equal(m.Value) || back.String() != m.Value.String() {
			t.Errorf("%s came back from %s as %s (%v)", m.Value, raw, back, err)
		}
	}
}

func pick[T any](t *rapid.T, label string, options ...T) T {
	return rapid.SampledFrom(options).Draw(t, label)
}

// roundTrip checks that a value is read back from how it was written, alone or among words.
func roundTrip(t *rapid.T, kind Kind, written string, loc Locale, want string) {
	text := fmt.Sprintf(pick(t, "frame", "%s", " %s\n", "Label: %s", "about (%s) or so"), written)
	if got := parsed(kind, text, loc); got != want {
		t.Fatalf("Parse(%s, %q) = %s, want %s", kind, text, got, want)
	}
	checkMatches(t, kind, text, loc)
}

// writeNumber draws a number and one of the world's ways to write it.
func writeNumber(t *rapid.T, decimals int) (written, plain, point string) {
	plain = strconv.Itoa(rapid.IntRange(0, 999_999_999_999).Draw(t, "whole"))
	style := pick(t, "style", []string{",", "."}, []string{".", ","}, []string{" ", ","}, []string{"\u00a0", ","},
		[]string{"\u202f", ","}, []string{"’", "."}, []string{"", "."}, []string{"", ","})
	step := 3
	if style[0] == "," {
		step = pick(t, "Indian or Western groups", 2, 3)
	}
	written = plain
	for i := len(plain) - 3; i > 0; i -= step {
		written = written[:i] + style[0] + written[i:]
	}
	if decimals > 0 {
		fraction := fmt.Sprintf("%03d", rapid.IntRange(0, 999).Draw(t, "fraction"))[3-decimals:]
		written, plain = written+style[1]+fraction, plain+"."+fraction
	}
	zero := pick(t, "digits", append(digitZeros[:], '0')...)
	return strings.Map(func(r rune) rune {
		if isDigit(r) {
			return zero + r - '0'
		}
		return r
	}, written), plain, style[1]
}

func TestMoneyRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := pick(t, "currency", []string{"€", "EUR"}, []string{"£", "GBP"}, []string{"CHF", "CHF"},
			[]string{"₹", "INR"},
			[]string{"JPY", "JPY"}, []string{"KWD", "KWD"}, []string{"US$", "USD"})
		written, plain, point := writeNumber(t, pick(t, "decimals", 0, minorDigits(c[1])))
		var loc Locale
		if minorDigits(c[1]) == 3 {
			loc.Decimal = point
		}
		layout := pick(t, "layout", "%s%s", "%s %s", "%[2]s%[1]s", "%[2]s\u00a0%[1]s")
		roundTrip(t, Money, fmt.Sprintf(layout, c[0], written), loc, plain+" "+c[1])
	})
}

func TestNumberRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		written, plain, point := writeNumber(t, rapid.IntRange(0, 3).Draw(t, "decimals"))
		if strings.Trim(plain, "0.") != "" && rapid.Bool().Draw(t, "negative") {
			written, plain = "-"+written, "-"+plain
		}
		roundTrip(t, Number, written, Locale{Decimal: point}, plain)
	})
}

func TestDateRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 1800*rapid.IntRange(-24, 28).Draw(t, "zone"))
		moment := time.Unix(rapid.Int64Range(-2e9, 4e9).Draw(t, "moment"), 0).In(zone)
		form := pick(t, "form", []string{"", time.DateOnly}, []string{"", "January 2, 2006"},
			[]string{"", "Mon, 2 Jan 2006"},
			[]string{"", "02.01.2006"}, []string{"", "2006年1月2日"}, []string{"en-US", "1/2/2006"},
			[]string{"en-AU", "02/01/2006"})
		roundTrip(t, Date, moment.Format(form[1]), localeOf(form[0]), moment.Format(time.DateOnly))
		roundTrip(t, Date, moment.Format(pick(t, "machine form", time.RFC3339, time.RFC1123Z)), Locale{},
			moment.Format(time.RFC3339))
	})
}

func TestDurationRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		total := rapid.IntRange(0, 99*hour).Draw(t, "seconds")
		layout := pick(t, "layout", "PT%dH%dM%dS", "%d:%02d:%02d", "%dh%dm%ds", "%d hours, %d minutes and %d seconds",
			"%d Std. %d Min. %d Sek.", "%d時間%d分%d秒", "%d ч %d мин %d сек")
		roundTrip(t, Duration, fmt.Sprintf(layout, total/hour, total/minute%60, total%60), Locale{},
			strconv.Itoa(total))
	})
}

func TestBooleanRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		truth := rapid.Bool().Draw(t, "truth")
		word := pick(t, "word", strings.Split(map[bool]string{true: yesTable, false: noTable}[truth], "|")...)
		text := pick(t, "label", "", "Timer: ") + pick(t, "case", word, strings.ToUpper(word))
		if got := parsed(Boolean, text, Locale{}); got != strconv.FormatBool(truth) {
			t.Fatalf("Parse(Boolean, %q) = %s", text, got)
		}
		checkMatches(t, Boolean, text, Locale{})
	})
}

func TestURLRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := &url.URL{Scheme: "https", Host: "example.com", Path: "/shop/"}
		u := base.JoinPath(rapid.StringMatching(`[a-zé0-9_-]{1,8}(/[a-z ]{1,5}x){0,3}`).Draw(t, "path"))
		u.RawQuery = url.Values{"q": {rapid.String().Draw(t, "query")}}.Encode()
		text := pick(t, "form", u.String(), u.RequestURI(), "//"+u.Host+u.RequestURI(),
			strings.TrimPrefix(u.RequestURI(), base.Path))
		if got := parsed(URL, text, Locale{Base: base}); got != u.String() {
			t.Fatalf("Parse(URL, %q) = %s, want %s", text, got, u)
		}
	})
}

func TestTextRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringMatching(`[\p{L}\p{N}\p{P}]{1,6}`), 1, 6).Draw(t, "words")
		gap := pick(t, "gap", " ", "\n\t", "\u00a0", " \u200b ")
		text := gap + strings.Join(words, gap) + gap
		if got := parsed(Text, text, Locale{}); got != strings.Join(words, " ") {
			t.Fatalf("Parse(Text, %q) = %q", text, got)
		}
		checkMatches(t, Text, text, Locale{})
	})
}

func FuzzFind(f *testing.F) {
	for _, e := range slices.Concat(moneyExamples, numberExamples, dateExamples, durationExamples, booleanExamples) {
		f.Add(e.lang, e.text)
	}
	f.Fuzz(func(t *testing.T, lang, text string) {
		loc := InferLocale(lang, lang, text)
		loc.Now = testNow
		TrimLabel(text)
		for _, kind := range Kinds() {
			parsed(kind, text, loc)
			if utf8.ValidString(text) { // JSON cannot carry other bytes
				checkMatches(t, kind, text, loc)
			}
		}
	})
}
