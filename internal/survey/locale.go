package survey

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// Locale returns what a page says about how to read its values.
func Locale(p *page.Page) types.Locale { return localeOf(p, readData(p, false)) }

func localeOf(p *page.Page, data []Datum) types.Locale {
	host, lang, stated := "", p.Lang, ""
	if p.Source.URL != nil {
		host = p.Source.URL.Hostname()
	}
	agreed := true
	state := func(text string) {
		if code, ok := types.CurrencyCode(text); ok {
			agreed, stated = agreed && cmp.Or(stated, code) == code, code
		}
	}
	for _, e := range p.Elements {
		switch name := cmp.Or(e.Attr("itemprop"), e.Attr("property")); {
		case name == "priceCurrency" || strings.HasSuffix(name, "price:currency"):
			state(cmp.Or(e.Attr("content"), e.Text))
		case name == "og:locale" && lang == "":
			lang = e.Attr("content")
		}
	}
	for _, d := range data {
		for i := range d.Leaves {
			if d.Linked && d.Leaves[i].Key == "priceCurrency" {
				state(d.Leaves[i].Value())
			}
		}
	}
	locale := types.InferLocale(lang, host, p.Text)
	if stated != "" && agreed {
		locale.Currency = stated
	}
	locale.Base, locale.Now, locale.Zone = p.Base, p.Source.FetchedAt, zoneOf(p, data)
	return locale
}

// zoneOf returns the offset from UTC of the page's own timestamps, if they agree on one.
func zoneOf(p *page.Page, data []Datum) (zone string) {
	const shortest, longest = len("2006-01-02T15:04+07"), 40
	agreed := true
	note := func(text string) {
		if len(text) < shortest || len(text) > longest || text[4] != '-' || text[10] != 'T' {
			return
		}
		if value, err := types.Parse(types.Date, text, types.Locale{}); err == nil && value.Zone() != "" {
			agreed, zone = agreed && cmp.Or(zone, value.Zone()) == value.Zone(), value.Zone()
		}
	}
	for _, e := range p.Elements {
		if e.Node.DataAtom == atom.Meta || e.Node.DataAtom == atom.Time {
			note(cmp.Or(e.Attr("content"), e.Attr("datetime")))
		}
	}
	for _, d := range data {
		for i := 0; d.Linked && i < len(d.Leaves); i++ {
			note(d.Leaves[i].Value())
		}
	}
	if !agreed {
		return ""
	}
	return zone
}
