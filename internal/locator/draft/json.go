package draft

import (
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/locator"
)

// draftJSON writes the paths to a value of a JSON document. Its keys say what it is, so it needs no fingerprint.
func (w Writer) draftJSON(m *evidence.Mention) (drafts []Proposal) {
	value := jsontree.ValueOf(m.Element.Node)
	e, readings := w.Page.Element(value), []locator.Rule{{}}
	if m.Members != nil {
		readings = w.memberReadings(m.Members[0], e)
	} else if reading, _, ok := w.readingOf(m, e); ok && m.Attr == "" {
		readings = []locator.Rule{reading}
	}
	// An item that the ask names is picked by that name, since its place may change.
	for cost, pick := range []jsontree.Picker{w.byName(value), jsontree.Any, jsontree.ByPlace, innermostAny()} {
		for _, r := range readings {
			r.Selector = jsontree.Write(nil, value, pick)
			drafts = append(drafts, Proposal{Rule: &r, Cost: float64(cost) * costAnchor})
		}
	}
	return drafts
}

// byName picks an item by the string in it that has most of the ask's words, and else any item.
func (w Writer) byName(value *html.Node) jsontree.Picker {
	return func(item *html.Node) string {
		step, best := jsontree.Any(item), float32(0)
		for member := range jsontree.Children(item) {
			if member == value || jsontree.Key(member) == "" || !jsontree.IsString(member) {
				continue
			}
			if fit := w.Fit(w.MatchOfElement(w.Page.Element(member))); fit > best {
				step, best = jsontree.ByMember(member), fit
			}
		}
		return step
	}
}

// innermostAny picks all items of the array nearest to a value, and of those around it only its own.
func innermostAny() jsontree.Picker {
	isInnermost := true
	return func(item *html.Node) string {
		if isInnermost {
			isInnermost = false
			return jsontree.Any(item)
		}
		return jsontree.ByPlace(item)
	}
}
