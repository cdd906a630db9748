package pairs

import (
	"cmp"
	"strings"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// The keys of an object that is one pair, best first.
var (
	labelKeys = strings.Fields("label displayname name attributename key title attribute property traittype")
	valueKeys = strings.Fields("displayvalue valuename value values attributevalue val")
	unitKeys  = strings.Fields("unit units unittext uom")
)

// namedValuesIn returns the pairs of a JSON array of objects such as {"name": "Colour", "value": "Red"}, or else nil.
func (f *finder) namedValuesIn(array *page.Element) (found []Pair) {
	if !jsontree.IsArray(array.Node) {
		return nil
	}
	for _, item := range array.Children {
		members := map[string]*page.Element{}
		for member := range jsontree.Children(item.Node) {
			members[measure.Compact(jsontree.Key(member))] = f.Element(member)
		}
		label, _ := textUnder(labelKeys, members)
		text, hasValue := textUnder(valueKeys, members)
		if label == "" || !hasValue {
			return nil
		}
		if unit, _ := textUnder(unitKeys, members); text != "" && !strings.HasSuffix(text, unit) {
			text += " " + unit
		}
		if text != "" {
			found = append(found, Pair{types.Pair{Label: page.Line(label), Text: text}, item.Start, item.End, true})
		}
	}
	return found
}

// textUnder returns the first text that some keys have, and whether any of them is there.
func textUnder(keys []string, members map[string]*page.Element) (text string, isThere bool) {
	for _, key := range keys {
		if member := members[key]; member != nil {
			text, isThere = cmp.Or(text, member.Text), true
		}
	}
	return text, isThere
}
