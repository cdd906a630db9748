package locator

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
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
		if kind == types.Number && measure.HoldsAny(strings.ToLower(jsontree.Key(n)), "amount", "price") {
			value.Amount, _ = scaled(value.Amount, n)
		}
		return locale.InZone(value), err
	}
	if code, named := types.CurrencyCode(jsontree.Currency(n)); named {
		locale.Currency = code
	} else if jsontree.IsNumber(n) {
		locale.Currency = ""
	}
	value, err := types.Parse(kind, text, locale)
	amount, isScaled := scaled(value.Amount, n)
	words := lang.Split(jsontree.Key(n))
	if !isScaled && (slices.Contains(words, "cents") || slices.Contains(words, "cent")) {
		amount = amount.Shift(-2)
	}
	value.Amount = amount
	return value, err
}

// scaleKeys name the number of decimals that a whole amount beside them leaves out.
var scaleKeys = strings.Fields("fractiondigits exponent scale currencyexponent minorunit currencyminorunit")

// scaled applies to a whole amount the divisor or the number of decimals beside it, and reports whether there is one.
func scaled(amount decimal.Decimal, n *html.Node) (decimal.Decimal, bool) {
	const mostDecimals = 18
	for member := range jsontree.Beside(n) {
		by, err := strconv.Atoi(jsontree.Text(member))
		if err != nil || member == n || amount.Exponent() < 0 {
			continue
		}
		key, digits := measure.Compact(jsontree.Key(member)), strconv.Itoa(by)
		if key == "divisor" && strings.TrimRight(digits, "0") == "1" {
			return amount.Shift(int32(1 - len(digits))), true
		}
		if slices.Contains(scaleKeys, key) && -mostDecimals <= by && by <= mostDecimals {
			return amount.Shift(int32(min(by, -by))), true
		}
	}
	return amount, false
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
