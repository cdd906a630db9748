package items

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/lists"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A listing is a list whose columns are being found.
type listing struct {
	page   *page.Page
	list   lists.List
	rows   []row
	locale types.Locale

	vocabulary *lang.Vocabulary
	meanings   map[string]lang.Concepts // rows repeat their names and labels, so each is read once

	price, ornaments lang.Concepts
	// An amount that is called one of the charges is never the price, and one of the otherAmounts may not be.
	charges, otherAmounts lang.Concepts
}

// newListing starts with what the page's language and host say of its numbers.
// Its text and data take longer to read, and wait until a price is seen.
func newListing(p *page.Page, l lists.List) *listing {
	host := ""
	if p.Source.URL != nil {
		host = p.Source.URL.Hostname()
	}
	t := &listing{
		page: p, list: l, rows: rowsOf(p, l), locale: types.InferLocale(p.Lang, host, ""),
		vocabulary: lang.NewVocabulary(0), meanings: map[string]lang.Concepts{},
		price: lang.Named("price"), ornaments: lang.Named("logo rating"), charges: lang.Named("saving shipping"),
		otherAmounts: lang.Named("saving shipping instalment unit loyalty deposit coupon"),
	}
	t.locale.Base = p.Base
	return t
}

// meaning returns the concepts that a label or a name holds.
func (t *listing) meaning(text string) lang.Concepts {
	concepts, known := t.meanings[text]
	if !known {
		concepts = t.vocabulary.Concepts(t.vocabulary.Read(text))
		t.meanings[text] = concepts
	}
	return concepts
}

// namesOf returns the concepts in an element's classes and test ids.
func (t *listing) namesOf(e *page.Element) (concepts lang.Concepts) {
	for _, class := range e.Classes {
		if !strings.ContainsAny(class, ":[") { // utility classes only describe looks
			concepts = concepts.Or(t.meaning(class))
		}
	}
	for _, a := range e.Node.Attr {
		if slices.Contains(namingAttributes, a.Key) {
			concepts = concepts.Or(t.meaning(a.Val))
		}
	}
	return concepts
}

var namingAttributes = []string{
	"itemprop", "data-testid", "data-test", "data-test-id", "data-selenium", "data-qa", "data-automation-id",
	"data-price-type",
}
