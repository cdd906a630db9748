package scout

import (
	"cmp"
	"path"
	"strings"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// rows says which links of a page are alike.
type rows struct {
	first   map[string]*controls.Control // of each form of address
	many    map[string]bool
	titled  map[string]bool   // their labels open with different words
	slugs   map[string]string // the labels that end an address after a number, with the rest; "" if they end several
	queries map[string]int    // of each path
}

func formOf(c *controls.Control) string { return withoutFigures(document(c.Href)) }

func pathOf(c *controls.Control) string { return strings.SplitN(c.Href, "?", 2)[0] }

func rowsIn(list []*controls.Control) rows {
	r := rows{
		map[string]*controls.Control{}, map[string]bool{}, map[string]bool{}, map[string]string{},
		map[string]int{},
	}
	for _, c := range list {
		form := formOf(c)
		if !c.Aside && pathOf(c) != c.Href {
			r.queries[pathOf(c)]++
		}
		if thing, isSlug := cutSlug(c); isSlug {
			if other, isKnown := r.slugs[c.Label]; isKnown && other != thing {
				thing = ""
			}
			r.slugs[c.Label] = thing
		}
		first := cmp.Or(r.first[form], c)
		isOther := document(first.Href) != document(c.Href)
		opening, _, _ := strings.Cut(first.Label, " ")
		r.first[form], r.many[form] = first, r.many[form] || isOther
		r.titled[form] = r.titled[form] || isOther && !strings.HasPrefix(c.Label, opening)
	}
	return r
}

// isOneOfMany reports whether a link's address differs from another's only in its numbers, as those of rows do, or
// from a great many only in its query.
func (r rows) isOneOfMany(c *controls.Control) bool {
	const crowd = 60
	return r.many[formOf(c)] || !c.Aside && r.queries[pathOf(c)] > crowd
}

// isTitle knows a link that is labelled with what its thing is called, which may open with any verb.
func (r rows) isTitle(c *controls.Control) bool {
	const fewestWords = 3
	isTitled := r.titled[formOf(c)] && len(strings.Fields(c.Label)) >= fewestWords
	if own := r.slugs[c.Label]; own != "" { // /lists/5/website, and not /tickets/7/hold beside /tickets/7/take
		for _, other := range r.slugs {
			isTitled = isTitled || other != own && withoutFigures(other) == withoutFigures(own)
		}
	}
	return isTitled && !isDrawnAsButton(c)
}

// cutSlug returns a link's address without a last step that is its label.
func cutSlug(c *controls.Control) (thing string, isSlug bool) {
	thing, slug := path.Split(strings.TrimSuffix(pathOf(c), "/"))
	return thing, slug != "" && wording.Squeeze(slug) == wording.Squeeze(c.Label)
}
