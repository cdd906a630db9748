package read

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// keyConfidence is that of a value whose key is the ask itself.
const keyConfidence = 0.95

// trustKeys settles a column of a JSON document whose key is just what is asked: "author", or the name in it.
func trustKeys(offer *candidates.Offer, answer decide.Answer) decide.Answer {
	if !offer.Page.Source.IsJSON() || offer.Rows == nil {
		return answer
	}
	asked, keyed := lang.Split(offer.Ask), -1
	for i, m := range offer.Mentions {
		value := jsontree.ValueOf(m.Element.Node)
		if key := jsontree.Key(value); offer.Kind == types.Text && (key == "name" || key == "login") &&
			jsontree.Parent(value) != offer.Rows[offer.RowOf(m)][0].Node {
			value = jsontree.Parent(value)
		}
		isOwn := jsontree.Parent(value) == offer.Rows[offer.RowOf(m)][0].Node
		if isOwn && m.Form == "" && keyed < 0 && slices.Equal(lang.Split(jsontree.Key(value)), asked) {
			keyed = i
		}
	}
	if keyed >= 0 && answer.Probabilities[keyed] < keyConfidence {
		answer = decide.Answer{Probabilities: make([]float64, len(offer.Mentions)), None: 1 - keyConfidence}
		answer.Probabilities[keyed] = keyConfidence
	}
	return answer
}

// isOtherKey reports whether an heir in a JSON document stands under a key that says something else than the lost one.
func (f *Field) isOtherKey(heir *Field) bool {
	return jsontree.IsPath(f.Selector) && !locator.SameLabel(lastKey(f.Selector), lastKey(heir.Selector))
}

func lastKey(path string) string {
	path = strings.TrimSuffix(path, "[*]")
	return strings.Join(lang.Split(path[strings.LastIndexAny(path, ".[")+1:]), " ")
}
