package types

import (
	"fmt"
	"strings"
	"testing"
)

// pageTexts are like a shop page's: mostly labels, some with a value.
var pageTexts = []string{
	"Home", "Kitchen & Dining", "Sign in to your account", "Gooseneck Kettle 0.9 l", "£64.50", "You save £24.50",
	"In stock", "Add to basket", "4.8 out of 5 (212 reviews)", "Delivery and returns", "Posted on 3 May 2024",
	"Boils in 3 min", "Privacy notice", "Contact us", "Gift cards",
	"A kettle with a narrow spout and a hold setting, made for pouring slowly over freshly ground coffee.",
}

var scannedKinds = []Kind{Money, Number, Date, Duration, Boolean}

func BenchmarkFind(b *testing.B) {
	loc := localeOf("en-GB")
	for _, kind := range scannedKinds {
		b.Run(string(kind), func(b *testing.B) {
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				Find(kind, pageTexts[i%len(pageTexts)], loc)
			}
		})
	}
}

// BenchmarkLongText shows that time grows with the length of a text and no faster.
func BenchmarkLongText(b *testing.B) {
	sample := strings.Join(pageTexts, "\n") + "\n"
	for _, size := range []int{100_000, 1_000_000} {
		text := strings.Repeat(sample, size/len(sample))
		run := func(name string, scan func()) {
			b.Run(fmt.Sprintf("%s/%dKB", name, size/1000), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					scan()
				}
			})
		}
		run("locale", func() { InferLocale("en", "example.com", text) })
		for _, kind := range []Kind{Money, Number, Date, Duration} {
			run(string(kind), func() { Find(kind, text, Locale{}) })
		}
	}
}

func TestFindAllocatesOnlyForMatches(t *testing.T) {
	for _, kind := range scannedKinds {
		if n := testing.AllocsPerRun(10, func() { Find(kind, "Spare parts for the SW9-410X", Locale{}) }); n > 0 {
			t.Errorf("Find(%s) made %v allocations for no match", kind, n)
		}
	}
}

// BenchmarkRepeats scans texts that would be slow if a scanner read a run again from each of its parts.
func BenchmarkRepeats(b *testing.B) {
	for name, part := range map[string]string{"groups": "111 ", "apostrophes": "1'", "fractions": "½ ",
		"codes": "1-a"} {
		text := strings.Repeat(part, 100_000/len(part))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				for _, kind := range scannedKinds {
					Find(kind, text, Locale{})
				}
			}
		})
	}
}
