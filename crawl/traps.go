package crawl

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/pattern"
)

const (
	longestAddress = 2000
	// mostRepeats is how often one name may stand in a path. More comes of a relative link that leads to itself.
	mostRepeats = 3
	// A family of addresses is given up after so many pages in a row with no new word.
	datedPatience, numberedPatience = 12, 100
	wordBits                        = 1 << 26
	mostFamilies                    = 100_000
)

var (
	digits     = pattern.Lazy(`\d+`)
	linkTarget = pattern.Lazy(`\]\([^)\s]*`)
	dated      = pattern.Lazy(`(?i)(^|\D)(19|20)\d\d[-/_.]?(0?[1-9]|1[0-2])(\D|$|\d\d(\D|$))|` +
		`[?&](year|month|week|day|date)=|calendar`)
)

// traps keep a crawl out of the pages that a site can make without end, such as a calendar's
// months and a shop's combined filters. Those are told by having no word that is new to the crawl.
type traps struct {
	words shape
	stale map[string]int // by family, the latest pages in a row
}

// familyOf is equal for addresses that differ only in their numbers and the values of their parameters.
func familyOf(u *url.URL) string {
	names := slices.Sorted(maps.Keys(u.Query()))
	return digits().ReplaceAllString(u.Host+u.Path, "0") + "?" + strings.Join(names, "&")
}

// note learns the words of a page, and returns the test for a link on it that leads into a trap.
func (t *traps) note(address, text string) func(link string) bool {
	from, err := url.Parse(address)
	if err != nil {
		return func(string) bool { return false }
	}
	if t.words == nil {
		t.words = make(shape, wordBits/8)
	}
	if t.stale == nil || len(t.stale) > mostFamilies {
		t.stale = map[string]int{}
	}
	isStale := !t.learn(from, text)
	if isStale {
		t.stale[familyOf(from)]++
	} else {
		delete(t.stale, familyOf(from))
	}
	return func(link string) bool {
		to, err := url.Parse(link)
		return err != nil || len(link) > longestAddress || repeats(to) ||
			isStale && (narrows(from, to) || t.isSpent(to))
	}
}

// learn reports whether a text has a new word. A number that only says where the page stands is none.
func (t *traps) learn(from *url.URL, text string) (hasNew bool) {
	own := digits().FindAllString(from.RequestURI(), -1)
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(linkTarget().ReplaceAllString(text, " "), isGap) {
		if !isPosition(word, own) && t.words.add(hashOf(word)) {
			hasNew = true
		}
	}
	return hasNew
}

// isPosition knows a day, a year, and a number that is next to one in the page's address.
func isPosition(word string, own []string) bool {
	if word[0] > '9' {
		return false
	}
	number, err := strconv.Atoi(word)
	return err == nil && (number <= 31 || 1900 <= number && number < 2200 ||
		slices.ContainsFunc(own, func(text string) bool {
			other, _ := strconv.Atoi(text)
			return other-1 <= number && number <= other+1
		}))
}

func (t *traps) isSpent(to *url.URL) bool {
	stale := t.stale[familyOf(to)]
	return stale >= numberedPatience || stale >= datedPatience && dated().MatchString(to.RequestURI())
}

// narrows reports whether a link changes the filters of a page that has some, and not only a number.
func narrows(from, to *url.URL) bool {
	filters := func(u *url.URL) string { return digits().ReplaceAllString(u.Query().Encode(), "0") }
	return from.Path == to.Path && from.RawQuery != "" && len(to.Query()) >= len(from.Query()) &&
		filters(from) != filters(to) && (len(to.Query()) > 1 || extends(from, to))
}

// extends knows filters that are joined in one parameter, as in "?f=red,large".
func extends(from, to *url.URL) bool {
	count := func(u *url.URL) int {
		query, _ := url.QueryUnescape(u.RawQuery)
		return strings.Count(query, "&") + strings.Count(query, ",") + strings.Count(query, "|")
	}
	return count(to) > 0 && count(to) >= count(from)
}

func repeats(u *url.URL) bool {
	counts := map[string]int{}
	for name := range strings.SplitSeq(u.Path, "/") {
		counts[name]++
		if counts[name] > mostRepeats && strings.ContainsFunc(name, unicode.IsLetter) {
			return true
		}
	}
	return false
}
