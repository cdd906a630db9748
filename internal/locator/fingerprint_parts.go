package locator

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/page"
)

// NoteBeside records what stands among some rows without being one, such as the form below the comments.
func (f *Fingerprint) NoteBeside(rows [][]*page.Element) {
	const most = 12
	inRow := map[*page.Element]bool{}
	for _, e := range slices.Concat(rows...) {
		inRow[e] = true
	}
	for _, e := range rows[0][0].Parent.Children {
		class := e.Attr("class")
		isNew := class != f.Class && !slices.Contains(f.Beside, class) && len(f.Beside) < most
		if !inRow[e] && e.Text != "" && e.Node.Data == rows[0][0].Node.Data && isNew {
			f.Beside = append(f.Beside, class)
		}
	}
}

// ShowsEmptyList reports whether the element that held the rows still stands, with nothing new in
// it that could be a row. f may be nil.
func (f *Fingerprint) ShowsEmptyList(p *page.Page) bool {
	if f == nil || len(f.Beside) == 0 {
		return false
	}
	end := strings.LastIndexByte(f.Lineage, ' ')
	holder, tag, depth := f.Lineage[:max(end, 0)], tagsOf(f.Lineage[end+1:]), strings.Count(f.Lineage, " ")+1
	isNew := func(e *page.Element) bool {
		return e.Node.Data == tag && e.Text != "" && !slices.Contains(f.Beside, e.Attr("class"))
	}
	stands := false
	for _, e := range p.Elements {
		if e.Depth == depth && Lineage(e.Node) == holder {
			if slices.ContainsFunc(e.Children, isNew) {
				return false
			}
			stands = true
		}
	}
	return stands
}

// StoodBeside reports whether another part is one that stood among the rows. Either may be nil.
func (f *Fingerprint) StoodBeside(other *Fingerprint) bool {
	return f != nil && other != nil && slices.Contains(f.Beside, other.Class)
}

// Likeness counts which of two things another part has in common with this: its title, and its class or the
// tags above it. Under another title, or none, it has nothing. Either may be nil.
func (f *Fingerprint) Likeness(other *Fingerprint) (shared int) {
	if f == nil || other == nil || f.Title != other.Title {
		return 0
	}
	if f.Title != "" {
		shared++
	}
	if f.Class != "" && f.Class == other.Class || tagsOf(f.Lineage) == tagsOf(other.Lineage) {
		shared++
	}
	return shared
}

func tagsOf(lineage string) string {
	steps := strings.Fields(lineage)
	for i, step := range steps {
		steps[i] = step[:strings.IndexAny(step+".", ".#")]
	}
	return strings.Join(steps, " ")
}

// underTitle drops the matches that stand under a title with none of the words that theirs had, as the
// crew does under "Crew" where the cast is built alike. Rows that follow each other share their title.
func (f *Fingerprint) underTitle(matches []*html.Node) (kept []*html.Node) {
	own, fits := strings.Fields(f.Title), true
	sharesWord := func(word string) bool {
		return slices.ContainsFunc(own, func(other string) bool { return lang.Stem(other) == lang.Stem(word) })
	}
	for i, n := range matches {
		if before := textBefore(n, f.TitleUp); i == 0 || before != matches[i-1] {
			title := ""
			if before != nil && openingRank(before) > 0 {
				title = TitleOf(before)
			}
			fits = title == "" && (fits || n.Parent != matches[i-1].Parent) ||
				slices.ContainsFunc(strings.Fields(title), sharesWord)
		}
		if fits {
			kept = append(kept, n)
		}
	}
	return kept
}

// textBefore returns the nearest node with text that stands before n, at most so many levels above it.
func textBefore(n *html.Node, levels int) *html.Node {
	for ; levels > 0 && n != nil; n, levels = n.Parent, levels-1 {
		for before := n.PrevSibling; before != nil; before = before.PrevSibling {
			if page.Shows(before) && holdsText(before, 0) {
				return before
			}
		}
	}
	return nil
}
