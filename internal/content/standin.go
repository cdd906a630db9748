package content

import (
	"html"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A page with less text than this may be waiting for a script to fill it.
const shellText = 1500

// Read returns the blocks of the page. For a page that a script has yet to
// fill, they are those of what it offers readers without scripts: noscript,
// JSON-LD, or at the least its description. [Layout.Holder] then says which.
func Read(p *page.Page) *Layout {
	best := Split(p)
	if best.length() >= shellText {
		return best
	}
	for _, standIn := range []func(*page.Page) (*page.Element, string){fromNoscript, fromLinkedData, fromDescription} {
		holder, markup := standIn(p)
		if len(markup) <= 2*best.length() || holder == nil {
			continue
		}
		// An app's own notice is no reason to drop real text.
		l := splitMarkup(p, markup)
		if l != nil && l.length() > 2*best.length() && (best.length() == 0 || l.length() > shellText/5) {
			best, l.Holder = l, holder
		}
	}
	return best
}

func (l *Layout) length() (bytes int) {
	for i := range l.Blocks {
		bytes += len(l.Blocks[i].Text)
	}
	return bytes
}

func splitMarkup(p *page.Page, markup string) *Layout {
	head := "<!doctype html><title>" + html.EscapeString(p.Title) + "</title><body>"
	source, err := page.NewSource([]byte(head+markup), "", p.Base)
	if err != nil {
		return nil
	}
	standIn, err := source.Parse()
	if err != nil {
		return nil
	}
	return Split(standIn)
}

// fromNoscript takes the longest, unless it only asks for scripts.
func fromNoscript(p *page.Page) (holder *page.Element, markup string) {
	for _, e := range p.Elements {
		if text := page.RawText(e.Node); e.Node.DataAtom == atom.Noscript && len(text) > len(markup) &&
			(len(text) > shellText || !strings.Contains(strings.ToLower(text), "javascript")) {
			holder, markup = e, text
		}
	}
	return holder, markup
}

func fromLinkedData(p *page.Page) (holder *page.Element, markup string) {
	for _, e := range p.Elements {
		if e.Node.DataAtom == atom.Script && e.Attr("type") == "application/ld+json" {
			var out strings.Builder
			writeThing(&out, gjson.Parse(page.RawText(e.Node)), 0)
			if out.Len() > len(markup) {
				holder, markup = e, "<main><article>"+out.String()
			}
		}
	}
	return holder, markup
}

// writeThing writes the texts of a schema.org thing and of its parts as HTML.
func writeThing(out *strings.Builder, thing gjson.Result, depth int) {
	const maxDepth = 8
	switch kind := thing.Get(`\@type`).Str; {
	case depth > maxDepth, slices.Contains(incidentalKinds, kind):
	case thing.IsArray():
		for _, part := range thing.Array() {
			writeThing(out, part, depth+1)
		}
	case thing.IsObject():
		name := firstOf(thing, "headline", "name")
		text := firstOf(thing, "articleBody", "text", "reviewBody", "description")
		if name != "" && name != text {
			tag := "h2>"
			if out.Len() == 0 {
				tag = "h1>"
			}
			out.WriteString("<" + tag + html.EscapeString(html.UnescapeString(name)) + "</" + tag)
		}
		writeParagraphs(out, text)
		for _, key := range partKeys {
			writeThing(out, thing.Get(key), depth+1)
		}
	default:
		writeParagraphs(out, thing.Str)
	}
}

func firstOf(thing gjson.Result, keys ...string) string {
	for _, key := range keys {
		if text := thing.Get(key).Str; text != "" {
			return text
		}
	}
	return ""
}

// writeParagraphs takes text as publishers put it in JSON-LD: plain, or as HTML.
func writeParagraphs(out *strings.Builder, text string) {
	if strings.Contains(text, "</") {
		out.WriteString("<div>" + text + "</div>")
		return
	}
	for line := range strings.Lines(text) {
		out.WriteString("<p>" + html.EscapeString(html.UnescapeString(line)) + "</p>")
	}
}

func fromDescription(p *page.Page) (holder *page.Element, markup string) {
	for _, e := range p.Elements {
		if e.Node.DataAtom != atom.Meta || e.Attr("content") == "" {
			continue
		}
		if name := e.Attr("name") + e.Attr("property"); name == "description" || name == "og:description" {
			return e, "<h1>" + html.EscapeString(p.Title) + "</h1><p>" + html.EscapeString(e.Attr("content"))
		}
	}
	return nil, ""
}

// In JSON-LD, incidentalKinds are never a page's content, and partKeys lead to more of it.
var (
	incidentalKinds = []string{"Organization", "WebSite", "BreadcrumbList", "Person", "ImageObject"}
	partKeys        = strings.Fields(`\@graph mainEntity recipeIngredient recipeInstructions step itemListElement
		item acceptedAnswer suggestedAnswer comment`)
)
