package locator

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/structured"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// pricePaths are the ways in which schema.org writes the price to pay. A shop changes between them
// when a sale starts or a product gains variants.
var pricePaths = []string{
	"Product.offers.price", "Product.offers.lowPrice", "Product.offers.priceSpecification.price",
	"Offer.price", "Offer.priceSpecification.price",
}

func (r *Rule) readPath(scripts []*html.Node, c Context) ([]Reading, error) {
	key := r.Path[strings.LastIndexByte(r.Path, '.')+1:]
	readings, failure := readLeaves(scripts, key, c, func(leaf *structured.Leaf) bool {
		return leaf.Key == key && leaf.Path() == r.Path
	})
	if len(readings) == 0 && failure == nil && r.Slice == nil && slices.Contains(pricePaths, r.Path) {
		readings, failure = readLeaves(scripts, "rice", c, func(leaf *structured.Leaf) bool {
			return leaf.Name() == "price" && slices.Contains(pricePaths, leaf.Path()) && isOfTitle(leaf, c.Title)
		})
	}
	differs := func(other Reading) bool { return !other.Value.Equal(readings[0].Value) }
	switch {
	case c.Many || !slices.ContainsFunc(readings, differs):
		return readings, failure
	case r.Slice == nil:
		return nil, types.ErrAmbiguous
	}
	reading, err := pick(readings, r.Slice)
	if err != nil {
		return nil, err
	}
	return []Reading{reading}, nil
}

// readLeaves reads the wanted leaves of the scripts that hold a text.
func readLeaves(
	scripts []*html.Node, text string, c Context, isWanted func(*structured.Leaf) bool,
) (readings []Reading, failure error) {
	for _, n := range scripts {
		script := page.RawText(n)
		if !strings.Contains(script, text) {
			continue
		}
		leaves := structured.Append(nil, script)
		for i := range leaves {
			leaf := &leaves[i]
			if !isWanted(leaf) {
				continue
			}
			if value, err := Parse(c.Kind, leaf.Value(), n, Machine(c.Locale, leaf.Currency())); err != nil {
				failure = err
			} else {
				readings = append(readings, Reading{Text: leaf.Value(), Value: value, Node: n})
			}
		}
	}
	return readings, failure
}

// isOfTitle reports whether a leaf belongs to a thing that the page's title names.
func isOfTitle(leaf *structured.Leaf, title string) bool {
	for in := leaf.In; in != nil; in = in.Parent {
		if in.Name != "" {
			return strings.Contains(strings.ToLower(title), strings.ToLower(in.Name))
		}
	}
	return false
}
