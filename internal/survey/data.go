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
	Keys   []*Name // of each leaf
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
			data = append(data, Datum{Script: e, Linked: linked, Leaves: leaves})
		}
	}
	return data
}

func (s *Survey) readKeys() {
	for i := range s.Data {
		d := &s.Data[i]
		d.Keys = make([]*Name, len(d.Leaves))
		for at := range d.Leaves {
			d.Keys[at] = s.ReadKey(d.Leaves[at].Key)
		}
	}
}
