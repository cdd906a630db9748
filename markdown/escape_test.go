package markdown

import (
	"bytes"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/dowse/dowse/page"
)

func serialize(t failer, n *html.Node) string {
	var out strings.Builder
	if err := html.Render(&out, n); err != nil {
		t.Fatalf("%v", err)
	}
	return out.String()
}

// readBack renders markdown as a trusting reader would, raw HTML and all.
func readBack(t failer, text string) *page.Page {
	var out bytes.Buffer
	reader := goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))
	if err := reader.Convert([]byte(text), &out); err != nil {
		t.Fatalf("%v", err)
	}
	return parse(t, "<body>"+out.String())
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }

var hostileText = rapid.Custom(func(t *rapid.T) string {
	parts := rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "é", " ", "\n", "*", "**", "_", "`", "```", "~", "~~~", "#", "# ", "> ", "- ", "+", "=", "---", "1", ". ",
		")", "(", "|", ":", "!", "\\", `"`, "[x]", "(javascript:x)", "[x]: javascript:x", "<script>", "<javascript:x>",
		"&", "lt;", "&colon;", "\u2003", "\t",
	}), 1, 4).Draw(t, "parts")
	return html.EscapeString(strings.Join(parts, ""))
})

func hostileMarkup(t *rapid.T, depth int) (markup string) {
	for range rapid.IntRange(1, 3).Draw(t, "children") {
		if depth == 0 || rapid.Bool().Draw(t, "text") {
			markup += hostileText.Draw(t, "words")
			continue
		}
		frame := rapid.SampledFrom([]string{
			"<p>@</p>", "<h2>x@</h2>", "<ul><li>@</li></ul>", "<ol><li>@</li></ol>", "<blockquote>@</blockquote>",
			"<pre>@</pre>", "<code>@</code>", "<b>@</b>", "<i>@</i>", "<del>@</del>", "<span>@</span>", "@<br>",
			`<a href="/to/%">@</a>`, `<a href="?%">@</a>`, `<a href="javascript:%">@</a>`,
			`<img src="/a.png?%" alt="%">@`, "<table><tr><th>h<th>k<tr><td>@</td><td>v</table>",
			`<pre class="language-%">@</pre>`,
		}).Draw(t, "frame")
		before, after, _ := strings.Cut(frame, "@")
		markup += strings.ReplaceAll(before, "%", hostileText.Draw(t, "attribute")) + hostileMarkup(t, depth-1) + after
	}
	return markup
}

func TestPageTextStaysText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for range 3 {
			markup := "<p>start</p>" + hostileMarkup(t, 3)
			text := convert(t, markup, Options{Full: true})
			back := readBack(t, text)
			got, want := squeeze(back.Text), squeeze(convert(t, markup, Options{Full: true, Text: true}))
			if got != want {
				t.Fatalf("%q became\n%s\nwhich reads as %q, want %q", markup, text, got, want)
			}
			for _, e := range back.Elements {
				to := e.Attr("href") + e.Attr("src")
				if e.Node.Data == "script" || to != "" && !strings.HasPrefix(to, "https://example.com/") {
					t.Fatalf("%q became\n%s\nwhich holds %s", markup, text, serialize(t, e.Node))
				}
			}
		}
	})
}

func TestNoSchemeIsSpelledWithEntities(t *testing.T) {
	for _, address := range []string{"javascript&colon;alert(1)", "&#106;avascript&#58;x", `javascript\:x`,
		"\x01javascript:x", "vbscript:x"} {
		back := readBack(t, "[a]("+destination(nil, address)+")")
		for _, e := range back.Elements {
			if strings.Contains(e.Attr("href"), "script:") {
				t.Errorf("%q leads to %q", address, e.Attr("href"))
			}
		}
	}
}
