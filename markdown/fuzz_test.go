package markdown

import (
	"errors"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
)

// No page yields a script or a link that runs one, and its stretches join up to the whole.
func FuzzConvert(f *testing.F) {
	for _, seed := range []string{
		`<h1>Kettle</h1>` +
			`<p>It <b>boils</b> &lt;script&gt; <a href="javascript:x">fast</a> <a href="/a b">[x](y)</a>` +
			`<img src="/a.png" alt="]">`,
		"<ul><li>a<ol><li><pre class=language-go>```\nx</pre></ol></ul><blockquote><code>`</code></blockquote>",
		`<table><tr><th>a|b<th>c<tr><td colspan=2>d<br>e</table><dl><dt id=a.b>a.b()<dd>Boils.</dl>`,
	} {
		f.Add(seed, "a.b boils", uint8(20))
	}
	f.Fuzz(func(t *testing.T, markup, query string, stretch uint8) {
		source, err := page.FromHTML(markup, "https://example.com/")
		if err != nil {
			return
		}
		p, err := source.Parse()
		if err != nil {
			return
		}
		whole, err := Convert(p, Options{Full: true})
		if errors.Is(err, ErrNoText) {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		checkInert(t, whole.Markdown)
		first, err := Convert(p, Options{Full: true, MaxChars: int(stretch)})
		rest := Result{}
		if first.Next > 0 {
			rest, err = Convert(p, Options{Full: true, Offset: first.Next})
		}
		if err != nil || first.Markdown+rest.Markdown != whole.Markdown {
			t.Errorf("%q and %q do not join up to %q: %v", first.Markdown, rest.Markdown, whole.Markdown, err)
		}
		if part, err := Convert(p, Options{Query: query}); err == nil {
			checkInert(t, part.Markdown)
		}
	})
}

func checkInert(t *testing.T, text string) {
	for _, e := range readBack(t, text).Elements {
		scheme, _, _ := strings.Cut(strings.ToLower(e.Attr("href")+e.Attr("src")), ":")
		if e.Node.Data == "script" || scheme == "javascript" || scheme == "vbscript" {
			t.Fatalf("%q holds %s", text, serialize(t, e.Node))
		}
	}
}
