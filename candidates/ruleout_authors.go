package candidates

import (
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/types"
)

// asksAuthor reports whether the ask is for the one author of the page.
func (s sieve) asksAuthor() bool {
	return s.Asked.Shape == "person" && s.Asked.Concepts.Meets(lang.Named("author")) && s.IsPlain() && !s.Listed()
}

// isNoAuthor knows what is labelled as an author and still names nobody.
func (s sieve) isNoAuthor(m *Mention) bool {
	isUnset := m.Text == "undefined" || m.Text == "null" || m.Text == "[object Object]" // as a site's script writes it
	return isUnset || s.lacksShape(m) || s.isMenuEntry(m)
}

// isMenuEntry knows a link such as "By Industry" in a menu above the main heading.
func (s sieve) isMenuEntry(m *Mention) bool {
	e, subject := m.Element, s.Subject.Element
	return m.Source == Text && subject != nil && e.Index < subject.Index && s.IsInside(e, regions.Link) &&
		s.About[e.Index].Region.Meets(survey.Known().Navigation) && types.TrimLabel(e.Text) != e.Text
}
