package locator

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// parseJSON types a value of a JSON document, where a string has no label and a currency has a key of its own.
func parseJSON(kind types.Kind, text string, n *html.Node, locale types.Locale) (types.Value, error) {
	if jsontree.IsNumber(n) {
		locale = Machine(locale, "")
	}
	if kind != types.Money {
		value, err := types.Parse(kind, text, locale)
		return locale.InZone(value), err
	}
	if code, named := types.CurrencyCode(jsontree.Currency(n)); named {
		locale.Currency = code
	} else if jsontree.IsNumber(n) {
		locale.Currency = ""
	}
	value, err := types.Parse(kind, text, locale)
	if words := lang.Split(jsontree.Key(n)); slices.Contains(words, "cents") || slices.Contains(words, "cent") {
		value.Amount = value.Amount.Shift(-2)
	}
	return value, err
}

// pathTo returns the JSON path of some values: that of the one, or the one with wildcards that all of them have.
func pathTo(targets []*page.Element) (exact, loose []Ranked) {
	value := jsontree.ValueOf(targets[0].Node)
	if value == nil {
		return nil, nil
	}
	path := jsontree.Write(nil, value, jsontree.Any)
	if len(targets) == 1 && strings.Contains(path, "[*]") {
		return []Ranked{{CSS: jsontree.Write(nil, value, jsontree.ByPlace), Cost: Positional}}, []Ranked{{CSS: path}}
	}
	return []Ranked{{CSS: path}}, nil
}

// pathInRows returns the JSON path from a row to its value in a column.
func pathInRows(c Column) (path string, misses int) {
	for i, target := range c.Targets {
		if target == nil {
			continue
		}
		own := ""
		if value := jsontree.ValueOf(target.Node); value != nil {
			own = jsontree.Write(c.Rows[i][0].Node, value, jsontree.Any)
		}
		if path == "" {
			path = own
		}
		if own == "" || own != path {
			misses++
		}
	}
	return path, misses
}
