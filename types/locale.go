package types

import (
	"net/url"
	"slices"
	"strings"
	"time"
)

// Locale is what a page says about how to read its values. The JSON part is stored in recipes. The zero value works.
type Locale struct {
	// Language is a lower-case ISO 639 code, such as "de".
	Language string `json:"language,omitempty"`
	// Region is an upper-case ISO 3166 code, such as "CH".
	Region string `json:"region,omitempty"`
	// Decimal is "." or "," where the page's own numbers show it, and "." for machine data.
	Decimal string `json:"decimal,omitempty"`
	// DateOrder is "dmy", "mdy" or "ymd" where the page's own dates show it.
	DateOrder string `json:"date_order,omitempty"`
	// Currency is the ISO 4217 code that the page states. It settles a bare amount or a shared sign
	// such as "$" or "kr", and never overrides a sign that contradicts it.
	Currency string `json:"currency,omitempty"`
	// Zone is the offset from UTC that the page's own times show, such as "+09:00". Only [Locale.InZone] uses it.
	Zone string `json:"zone,omitempty"`
	// Now anchors relative dates and two-digit years. Zero means the present.
	Now time.Time `json:"-"`
	// Base resolves relative URLs.
	Base *url.URL `json:"-"`
	// Stock says which states of stock are a yes.
	Stock StockQuestion `json:"-"`
	// Slash says how a number such as "3/4" is meant.
	Slash Slash `json:"-"`
	// KeepsClock gives a date the time of day after it, even where that names no zone.
	KeepsClock bool `json:"-"`
}

const (
	dayFirst   = "dmy"
	monthFirst = "mdy"
	yearFirst  = "ymd"
)

// language holds a language's habits. Home is the one country, if any, whose way of writing amounts it follows.
type language struct {
	code, home string
	point      rune
	order      string
}

// languages is sorted by code.
var languages = [...]language{
	{"ar", "", '.', dayFirst}, {"bg", "BG", ',', dayFirst}, {"bn", "BD", '.', dayFirst}, {"bs", "BA", ',', dayFirst},
	{"ca", "", ',', dayFirst}, {"cs", "CZ", ',', dayFirst}, {"da", "DK", ',', dayFirst}, {"de", "", ',', dayFirst},
	{"el", "GR", ',', dayFirst}, {"en", "", '.', ""}, {"es", "", ',', dayFirst}, {"et", "EE", ',', dayFirst},
	{"fa", "IR", '.', yearFirst}, {"fi", "FI", ',', dayFirst}, {"fr", "", ',', dayFirst}, {"he", "IL", '.', dayFirst},
	{"hi", "IN", '.', dayFirst}, {"hr", "HR", ',', dayFirst}, {"hu", "HU", ',', yearFirst}, {"id", "ID", ',', dayFirst},
	{"is", "IS", ',', dayFirst}, {"it", "", ',', dayFirst}, {"ja", "JP", '.', yearFirst}, {"ko", "KR", '.', yearFirst},
	{"lt", "LT", ',', yearFirst}, {"lv", "LV", ',', dayFirst}, {"mk", "MK", ',', dayFirst}, {"ms", "MY", '.', dayFirst},
	{"nb", "NO", ',', dayFirst}, {"nl", "", ',', dayFirst}, {"nn", "NO", ',', dayFirst}, {"no", "NO", ',', dayFirst},
	{"pl", "PL", ',', dayFirst}, {"pt", "", ',', dayFirst}, {"ro", "RO", ',', dayFirst}, {"ru", "RU", ',', dayFirst},
	{"sk", "SK", ',', dayFirst}, {"sl", "SI", ',', dayFirst}, {"sr", "RS", ',', dayFirst}, {"sv", "SE", ',', yearFirst},
	{"th", "TH", '.', dayFirst}, {"tr", "TR", ',', dayFirst}, {"uk", "UA", ',', dayFirst}, {"vi", "VN", ',', dayFirst},
	{"zh", "CN", '.', yearFirst},
}

// Regions that depart from their language, or from the world's usual day-first order.
const (
	pointRegions      = "CH LI MX US PR DO GT HN NI PA PE SV"
	monthFirstRegions = "US PH PR GU"
	yearFirstRegions  = "CN JP KR TW HU LT MN IR"
	mixedOrderRegions = "CA ZA"
)

func (l Locale) language() language {
	i, ok := slices.BinarySearchFunc(languages[:], l.Language, func(a language, code string) int {
		return strings.Compare(a.code, code)
	})
	if !ok {
		return language{point: '.'}
	}
	return languages[i]
}

func (l Locale) isIn(regions string) bool {
	return len(l.Region) == 2 && strings.Contains(regions, l.Region)
}

func (l Locale) decimalPoint() rune {
	switch {
	case l.Decimal != "":
		return rune(l.Decimal[0])
	case l.isIn(pointRegions):
		return '.'
	}
	return l.language().point
}

// dateOrder returns "" where the locale does not settle it.
func (l Locale) dateOrder() string {
	switch {
	case l.DateOrder != "":
		return l.DateOrder
	case l.isIn(monthFirstRegions):
		return monthFirst
	case l.isIn(yearFirstRegions):
		return yearFirst
	case l.language().order != "" || l.Region == "" || l.isIn(mixedOrderRegions):
		return l.language().order
	}
	return dayFirst
}

func (l Locale) now() time.Time {
	if l.Now.IsZero() {
		return time.Now()
	}
	return l.Now
}
