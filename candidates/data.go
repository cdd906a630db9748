package candidates

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/candidates/structured"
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
	locale.Base, locale.Now = p.Base, p.Source.FetchedAt
	return locale
}
