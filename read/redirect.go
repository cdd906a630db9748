package read

import (
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// isLanguage knows a step such as "en" or "de-ch".
func isLanguage(segment string) bool {
	hasRegion := len(segment) == len("de-ch") && strings.ContainsAny(segment[2:3], "-_")
	return !hasDigit(segment) && (len(segment) == len("en") || hasRegion)
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// isRecordID knows a number, and a code that is mostly digits.
func isRecordID(part string) bool {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, part)
	return hasDigit(part) && (len(letters) < 2 || len(part)-len(letters) >= 3)
}

// segmentsOf returns the steps of a path that say which page it is.
func segmentsOf(address *url.URL) []string {
	segments := strings.FieldsFunc(strings.ToLower(address.Path), func(r rune) bool { return r == '/' })
	for len(segments) > 0 && isLanguage(segments[0]) {
		segments = segments[1:]
	}
	if last := len(segments) - 1; last >= 0 {
		extension := path.Ext(segments[last])
		if slices.Contains([]string{".html", ".htm", ".php", ".asp", ".aspx", ".jsp"}, extension) {
			segments[last] = strings.TrimSuffix(segments[last], extension)
		}
		if slices.Contains([]string{"index", "default", "home"}, segments[last]) {
			return segments[:last]
		}
	}
	return segments
}

func siteOf(address *url.URL) string {
	return strings.TrimPrefix(strings.ToLower(address.Hostname()), "www.")
}

func queryOf(address *url.URL) string {
	_, query, _ := strings.Cut(types.Untracked("?"+address.RawQuery), "?")
	return query
}

// plainAddress is equal for the addresses of one page.
func plainAddress(address *url.URL) string {
	return siteOf(address) + "/" + strings.Join(segmentsOf(address), "/") + "?" + queryOf(address)
}

// namesOf returns the numbers of records that an address holds, and the words of its slug.
func namesOf(address *url.URL) (ids, slug []string) {
	for _, segment := range segmentsOf(address) {
		parts := strings.FieldsFunc(segment, func(r rune) bool { return strings.ContainsRune("-_.,+ ", r) })
		var own []string
		for _, part := range parts {
			// A short number in a slug is part of the name, as in "kettle-2".
			if isRecordID(part) && (len(parts) == 1 || len(part) > 3) {
				ids = append(ids, part)
			} else {
				own = append(own, lang.Split(part)...)
			}
		}
		if len(own) > 1 {
			slug = own
		}
	}
	for key, values := range address.Query() {
		key = strings.ToLower(key)
		if key == "id" || key == "sku" || key == "pid" || strings.HasPrefix(key, "product") {
			ids = append(ids, strings.ToLower(values[0]))
		}
	}
	return ids, slug
}

// redirectedAway returns nil unless a redirect has led to another page than the address named. origin may be nil.
func redirectedAway(address string, source *page.Source, origin *Origin) *standIn {
	asked, err := url.Parse(address)
	if status, _ := source.Status(); err != nil || status != page.OK {
		return nil
	}
	from, to, sameSite := segmentsOf(asked), segmentsOf(source.URL), siteOf(asked) == siteOf(source.URL)
	askedIDs, slug := namesOf(asked)
	ids, _ := namesOf(source.URL)
	gone := func(where string) *standIn {
		return &standIn{page.Gone, "the address now leads to " + where + "; check it, or read the final_url"}
	}
	switch {
	case slices.Equal(from, to) && (len(askedIDs) == 0 || slices.Equal(askedIDs, ids)), origin.isAt(source.URL):
		return nil
	case len(askedIDs) > 0 && slices.Contains(ids, askedIDs[len(askedIDs)-1]):
		return nil
	case sameSite && len(to) == 0 && len(ids) == 0:
		return gone("the home page")
	}
	p, err := source.Parse()
	if err != nil {
		return nil // reading it says what is wrong
	}
	survey := candidates.New(p, candidates.Options{})
	named := lang.Split(survey.Heading() + " " + p.Title + " " + source.URL.Path)
	isAbove := sameSite && len(to) < len(from) && slices.Equal(to, from[:len(to)])
	switch {
	case origin.isAt(asked) && origin.likeness(survey.Heading()) == 1:
		return nil
	case isAbove && (len(slug)+len(askedIDs) > 0 || survey.IsListing()):
		return gone("the section above the page")
	case sameSite && len(askedIDs) > 0 && len(ids) > 0 && sameKind(from, to),
		origin.isAt(asked) && !origin.isAbout(survey), len(slug) > 0 && !mostlyIn(slug, named):
		return gone("another page")
	}
	return nil
}

// sameKind reports whether two paths differ only at their ends, as those of two products do.
func sameKind(a, b []string) bool { return len(a) == len(b) && (len(a) < 2 || a[0] == b[0]) }

// mostlyIn reports whether a new name keeps the words of an old slug. Its numbers must all stay.
func mostlyIn(slug, named []string) bool {
	lacking := slices.DeleteFunc(slices.Clone(slug), func(word string) bool { return slices.Contains(named, word) })
	return 3*len(lacking) <= len(slug) && !slices.ContainsFunc(lacking, hasDigit)
}
