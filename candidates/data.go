package candidates

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/structured"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A datum is a script with the values in it.
type datum struct {
	script *page.Element
	linked bool // JSON-LD
	leaves []structured.Leaf
	keys   []int32 // for each leaf, the first leaf with its key
}

func readData(p *page.Page, hideLinked bool) (data []datum) {
	for _, e := range p.Elements {
		if e.Node.DataAtom != atom.Script {
			continue
		}
		kind := strings.ToLower(e.Attr("type"))
		linked := strings.Contains(kind, "ld+json")
		if linked && hideLinked || kind != "" && !strings.Contains(kind, "json") && !strings.Contains(kind, "javascript") && !strings.Contains(kind, "init") {
			continue
		}
		if leaves := structured.Append(nil, page.RawText(e.Node)); len(leaves) > 0 {
			data = append(data, datum{script: e, linked: linked, leaves: leaves, keys: keysOf(leaves)})
		}
	}
	return data
}

func keysOf(leaves []structured.Leaf) []int32 {
	keys, first := make([]int32, len(leaves)), map[string]int32{}
	for i := range leaves {
		at, seen := first[leaves[i].Key]
		if !seen {
			at = int32(i)
			first[leaves[i].Key] = at
		}
		keys[i] = at
	}
	return keys
}

// Locale returns what a page says about how to read its values.
func Locale(p *page.Page) types.Locale { return localeOf(p, readData(p, false)) }

func localeOf(p *page.Page, data []datum) types.Locale {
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
		for i := range d.leaves {
			if d.linked && d.leaves[i].Key == "priceCurrency" {
				state(d.leaves[i].Value())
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
func zoneOf(p *page.Page, data []datum) (zone string) {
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
		for i := 0; d.linked && i < len(d.leaves); i++ {
			note(d.leaves[i].Value())
		}
	}
	if !agreed {
		return ""
	}
	return zone
}
