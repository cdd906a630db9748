package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// selectorHarness parses each page in a frame, with its scripts off, and lists
// the selectors whose only match is not the element at the expected place.
const selectorHarness = `<!doctype html>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-harness'">
<body><script nonce=harness>
const placeOf = (e) => e.parentElement ? placeOf(e.parentElement) + "/" + [...e.parentElement.children].indexOf(e) : "";
const wrong = [];
let checked = 0;
const inner = document.body.appendChild(document.createElement("iframe")).contentDocument;
for (const {Name, Markup, Places} of %s) {
  inner.write(Markup);
  inner.close();
  for (const [css, place] of Object.entries(Places)) {
    const found = [...inner.querySelectorAll(css)].map(placeOf);
    checked++;
    if (found.length != 1 || found[0] != place)
      wrong.push(Name + ": " + css + " finds [" + found + "], not " + place);
  }
}
document.body.textContent = checked + " checked " + wrong.join(" | ");
</script>`

type provenPage struct {
	Name, Markup string
	Places       map[string]string // by selector
}

func placeOf(e *page.Element) string {
	if e.Parent == nil {
		return ""
	}
	return fmt.Sprint(placeOf(e.Parent), "/", e.Position)
}

func provePage(path string) (provenPage, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return provenPage{}, err
	}
	source, err := page.NewSource(data, "", nil)
	if err != nil {
		return provenPage{}, err
	}
	p, err := source.Parse()
	if err != nil {
		return provenPage{}, err
	}
	proven, prover := provenPage{filepath.Base(path), string(source.Body), map[string]string{}}, locator.NewProver(p)
	for _, e := range p.Elements {
		proven.Places[prover.Unique(e)] = placeOf(e)
	}
	return proven, nil
}

func TestSelectorsMatchTheSameElementInTheBrowser(t *testing.T) {
	t.Parallel()
	browser := chromium.New(chromium.Options{Path: chromiumPath(t), Timeout: time.Minute})
	defer browser.Close()
	var pages []provenPage
	count := 0
	err := filepath.WalkDir("../../testdata", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "node_modules" {
			return filepath.SkipDir
		} else if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		proven, err := provePage(path)
		pages, count = append(pages, proven), count+len(proven.Places)
		return err
	})
	if err != nil || count == 0 {
		t.Fatalf("got %d selectors and %v", count, err)
	}
	encoded, _ := json.Marshal(pages)
	rendered, err := browser.RenderSource(t.Context(), &page.Source{
		Body: fmt.Appendf(nil, selectorHarness, encoded),
	}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p, err := rendered.Parse()
	if err != nil {
		t.Fatal(err)
	}
	if want := fmt.Sprint(count, " checked"); p.Text != want {
		t.Errorf("the browser says %q, want %q", p.Text, want)
	}
	t.Logf("%d selectors on %d pages", count, len(pages))
}
