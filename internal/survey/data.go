package survey

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/internal/structured"
	"github.com/dowse/dowse/page"
)

// A Datum is a script with the values in it.
type Datum struct {
	Script *page.Element
	Linked bool // JSON-LD
	Leaves []structured.Leaf
	Keys   []int32 // for each leaf, the first leaf with its key
}

func readData(p *page.Page, hideLinked bool) (data []Datum) {
	for _, e := range p.Elements {
		if e.Node.DataAtom != atom.Script {
			continue
		}
		kind := strings.ToLower(e.Attr("type"))
		linked := strings.Contains(kind, "ld+json")
		if linked && hideLinked || kind != "" && !measure.HoldsAny(kind, "json", "javascript", "init") {
			continue
		}
		if leaves := structured.Append(nil, page.RawText(e.Node)); len(leaves) > 0 {
			data = append(data, Datum{Script: e, Linked: linked, Leaves: leaves, Keys: keysOf(leaves)})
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
