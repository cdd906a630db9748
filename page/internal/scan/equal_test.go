package scan_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/internal/scan"
)

// A judge compares what an unparsed source answers with the full parse.
type judge struct {
	testing.TB
	whole, unparsed *page.Source
	page            *page.Page
	err             error
}

func newJudge(tb testing.TB, markup []byte) *judge {
	whole, err := page.NewSource(markup, "", nil)
	if err != nil {
		return nil
	}
	j := &judge{TB: tb, whole: whole, unparsed: &page.Source{Body: whole.Body}}
	j.page, j.err = whole.Parse()
	j.checkParse()
	return j
}

func (j *judge) checkParse() {
	outline := scan.New(j.whole.Body)
	if outline == nil {
		return
	}
	defer outline.Free()
	got, err := outline.Parse()
	want, wantErr := html.Parse(bytes.NewReader(j.whole.Body))
	if (err == nil) != (wantErr == nil) || err == nil && !sameChildren(got, want) {
		j.fail("the outline's tree, with the error %v, is not the parser's, with %v", err, wantErr)
	}
}

func (j *judge) fail(format string, args ...any) {
	j.Helper()
	j.Fatalf("%s\non the page %.3000q, of %d bytes", fmt.Sprintf(format, args...), bytes.Trim(j.whole.Body, " "),
		len(j.whole.Body))
}

func (j *judge) checkHead() {
	j.Helper()
	want, _ := j.whole.Head()
	got, err := (&page.Source{Body: j.whole.Body}).Head()
	if got != want || (err == nil) != (j.err == nil) {
		j.fail("Head() = %+v, %v; want %+v, %v", got, err, want, j.err)
	}
}

// checkTextSize holds HasTextOver to what the tokenizer gives as text outside the elements that show none.
func (j *judge) checkTextSize() {
	size, unseen, showNone := 0, false, []string{"script", "style", "title", "noscript"}
	for tokens := html.NewTokenizer(bytes.NewReader(j.whole.Body)); tokens.Err() == nil; {
		kind := tokens.Next()
		if kind == html.TextToken && !unseen {
			size += len(bytes.TrimSpace(tokens.Raw()))
		}
		name, _ := tokens.TagName()
		unseen = kind != html.EndTagToken && slices.Contains(showNone, string(name))
	}
	if scan.HasTextOver(j.whole.Body, size) {
		j.fail("HasTextOver finds more than the %d bytes of text", size)
	}
}

// check reports whether the queries took the fast path.
func (j *judge) check(queries ...page.Query) bool {
	j.Helper()
	matches, fast, err := j.unparsed.Select(queries)
	if (err == nil) != (j.err == nil) {
		j.fail("Select gives the error %v, and Parse %v", err, j.err)
	}
	if err != nil {
		return false
	}
	for i, q := range queries {
		want := cascadia.QueryAll(j.page.Root, q.Selector)
		if len(matches[i]) != len(want) {
			j.fail("%s has %d matches; want %d", q.Selector, len(matches[i]), len(want))
		}
		for k, got := range matches[i] {
			if !sameWithAncestors(got, want[k], q.Around) {
				j.fail("match %d of %s, around %d, differs in\n%.3000s\nfrom that in\n%.3000s", k, q.Selector, q.Around,
					render(got), render(want[k]))
			}
		}
	}
	if !fast[0] {
		j.unparsed = &page.Source{Body: j.whole.Body}
	}
	return fast[0]
}

func sameWithAncestors(a, b *html.Node, around int) bool {
	for level := 0; a.Type != html.DocumentNode; level++ {
		outermost := level == around || level < around && a.Parent.Type == html.DocumentNode
		if !sameNode(a, b) || outermost && !sameChildren(a, b) {
			return false
		}
		a, b = a.Parent, b.Parent
	}
	return b.Type == html.DocumentNode
}

func sameNode(a, b *html.Node) bool {
	return a.Type == b.Type && a.Data == b.Data && a.Namespace == b.Namespace && slices.Equal(a.Attr, b.Attr)
}

func sameChildren(a, b *html.Node) bool {
	for a, b = a.FirstChild, b.FirstChild; a != nil && b != nil; a, b = a.NextSibling, b.NextSibling {
		if !sameNode(a, b) || !sameChildren(a, b) {
			return false
		}
	}
	return a == nil && b == nil
}

func render(n *html.Node) string {
	for n.Parent != nil {
		n = n.Parent
	}
	var out strings.Builder
	if err := html.Render(&out, n); err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(out.String(), "    ", "")
}

// query makes a selector out of a random element and its surroundings.
func (j *judge) query(random *rand.Rand) page.Query {
	for {
		text := "div"
		if j.page != nil {
			text = selectorFor(random, pick(random, j.page.Elements))
			if random.IntN(20) == 0 {
				text += ", " + selectorFor(random, pick(random, j.page.Elements))
			}
		}
		if selector, err := page.Compile(text); err == nil {
			return page.Query{Selector: selector, Around: pick(random, []int{0, 0, 0, 1, 1, 2})}
		}
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func selectorFor(random *rand.Rand, e *page.Element) string {
	text := compoundFor(random, e)
	for range random.IntN(3) {
		combinator, other := " > ", e.Parent
		switch random.IntN(8) {
		case 0:
			combinator, other = " + ", e.Sibling(-1)
		case 1:
			combinator, other = " ~ ", e.Sibling(-1-random.IntN(2))
		case 2, 3, 4:
			for combinator = " "; other != nil && other.Parent != nil && random.IntN(2) == 0; {
				other = other.Parent
			}
		}
		if other != nil {
			e, text = other, compoundFor(random, other)+combinator+text
		}
	}
	return text
}

func compoundFor(random *rand.Rand, e *page.Element) string {
	text := ""
	switch n := random.IntN(6); {
	case n < 2 && e.Attr("id") != "":
		text = "#" + escape(e.Attr("id"))
	case n < 4 && len(e.Classes) > 0:
		text = "." + escape(pick(random, e.Classes))
	case n < 5 && len(e.Node.Attr) > 0:
		text = attributeFor(random, pick(random, e.Node.Attr))
	}
	if text == "" || random.IntN(2) == 0 {
		text = escape(e.Node.Data) + text
	}
	if random.IntN(30) == 0 {
		text = "*"
	}
	if random.IntN(5) == 0 {
		text += pick(random, []string{
			fmt.Sprintf(":nth-child(%d)", e.Position+1), fmt.Sprintf(":nth-child(%d)", e.Position+1), ":last-child",
			":nth-of-type(1)", ":nth-last-child(2n + 1)", ":only-child", ":not(.y)", ":not(:first-child)",
			":not(:empty, b)", ":has(a)", `:contains("x")`, ":empty", ":root", ":link", ":has(:first-child)",
		})
	}
	return text
}

func attributeFor(random *rand.Rand, a html.Attribute) string {
	value := a.Val[:min(len(a.Val), 60)]
	switch name := escape(a.Key); random.IntN(6) {
	case 0:
		return "[" + name + "]"
	case 1:
		return "[" + name + `*="` + escape(value[len(value)/2:]) + `"]`
	case 2:
		return "[" + name + `^="` + escape(strings.ToUpper(value)) + `" i]`
	default:
		return "[" + name + `="` + escape(value) + `"]`
	}
}

func escape(name string) string {
	var out strings.Builder
	for i, r := range name {
		switch {
		case r >= 0x80 || r|0x20 >= 'a' && r|0x20 <= 'z' || i > 0 && (r == '-' || r >= '0' && r <= '9'):
			out.WriteRune(r)
		case r > ' ' && (r < '0' || r > '9'):
			out.WriteString(`\` + string(r))
		default:
			fmt.Fprintf(&out, `\%x `, r)
		}
	}
	return out.String()
}
