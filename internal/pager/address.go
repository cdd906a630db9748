package pager

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dowse/dowse/page/fetch"
)

// Key is equal for addresses of the same page: it leaves out the scheme, a
// plain fragment and the order of parameters.
func Key(address *url.URL) string {
	parameters := strings.Split(address.RawQuery, "&")
	slices.Sort(parameters)
	key := strings.ToLower(address.Host) + strings.TrimSuffix(address.Path, "/") + "?" + strings.Join(parameters, "&")
	if strings.HasPrefix(address.Fragment, "/") || strings.HasPrefix(address.Fragment, "!") {
		key += "#" + address.Fragment
	}
	return key
}

// cluesOfAddress compares the page numbers of this page's address, which may
// be nil, and a link's.
func cluesOfAddress(here, there *url.URL) (clues clue) {
	other := counterOf(there)
	if other.name != "" {
		clues = pagedURL
	}
	if here == nil {
		return clues
	}
	if there.Host != "" && !fetch.SameSite(&url.URL{Host: here.Host}, there) {
		clues |= otherThing
	}
	own := counterOf(here)
	isFirst := own.name != other.name || own.rest != other.rest && other.name == ""
	if isFirst {
		own = counter{number: 1, rest: wordsOf(textOf(here))}
	}
	if own.rest == other.rest {
		clues |= sameList
	}
	switch {
	case clues&(pagedURL|sameList) == 0:
	case other.number == own.number+1:
		clues |= followsURL
	case other.number < own.number && !isFirst && other.name != "":
		clues |= notOnward
	}
	return clues
}

// A counter is the part of an address that counts pages or rows.
type counter struct {
	name   string // "" for a bare number, as in "/list_2.html"
	number int
	rest   string // the other words of the address
}

func textOf(address *url.URL) string {
	return strings.ToLower(address.Path + "?" + address.RawQuery + "#" + address.Fragment)
}

// wordsOf returns the words of an address in a fixed order, since the order of parameters varies.
func wordsOf(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slices.Sort(words)
	return strings.Join(words, " ")
}

// counterOf finds the last named counter, as in "page=2", "/page/2", "-p2.html"
// or "offset=40", or else the last small number.
func counterOf(address *url.URL) (bare counter) {
	const mostBare = 99 // a larger one is more likely the number of a record
	text := textOf(address)
	for end := len(text); end > 0; end-- {
		if text[end-1]-'0' > 9 {
			continue
		}
		before, after := strings.TrimRight(text[:end], "0123456789"), text[end:]
		number, _ := strconv.Atoi(text[len(before):end])
		named := strings.TrimRight(before, "=/-_:,")
		unnamed := strings.TrimRight(named, "abcdefghijklmnopqrstuvwxyz")
		if name := named[len(unnamed):]; countsPages(name, number) {
			return counter{name, number, wordsOf(unnamed + " " + after)}
		}
		if bare.number == 0 && number <= mostBare {
			bare = counter{number: number, rest: wordsOf(before + " " + after)}
		}
		end = len(before) + 1
	}
	return bare
}

func countsPages(name string, number int) bool {
	switch name {
	case "p":
		return number < 100 // WordPress numbers its posts with p
	case "pg", "pn", "paged", "pagina", "seite", "strona", "sayfa", "sida", "pageno", "pagenum", "pagenumber",
		"pageindex", "pagen", "start", "skip", "from", "startindex", "st":
		return true
	}
	return strings.HasSuffix(name, "page") && !strings.HasSuffix(name, "perpage") || strings.HasSuffix(name, "offset")
}
