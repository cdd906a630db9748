package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// Each harness prints, a line for each selector, the numbers of the elements that it matches.
const (
	chromiumHarness = `<!doctype html><body><pre></pre><script>
document.querySelector("pre").textContent = %s.flatMap(({Markup, Selectors}) => {
  const parsed = new DOMParser().parseFromString(Markup, "text/html");
  return Selectors.map((css) => "=" + [...parsed.querySelectorAll(css)].map((e) => e.getAttribute("n")).join());
}).join("\n");
</script>`
	parselHarness = `
import json, sys, parsel
for page in json.load(sys.stdin):
    parsed = parsel.Selector(text=page["Markup"])
    for css in page["Selectors"]:
        print("=" + ",".join(e.attrib.get("n", "") for e in parsed.css(css)))
`
)

// unevenPages are those on which engines differ. None has a doctype.
func unevenPages() []string {
	rows := func(count int, row string) (markup string) {
		for i := range count {
			markup += strings.ReplaceAll(row, "#", fmt.Sprint(i+1))
		}
		return markup
	}
	const cells = `<tr><td>a</td><td>b</td></tr>`
	const product = `<a href="/k#">Steel kettle number #</a>`
	const offer = `<tr><td>` + product + `</td><td>$#9.00</td></tr>`
	nested := `<table class=box>` + cells + `<tr><td><table class=box>` + cells + cells + `</table></td></tr></table>`
	return []string{
		nested + nested,
		`<table>` + cells + `<tbody>` + cells + `</tbody><tbody>` + cells + `</tbody></table>
		 <table><thead>` + cells + `</thead>` + cells + cells + `</table><script>"<tbody>"</script>`,
		`<table><tbody><tr><td>` + nested + `</td></tr></tbody></table><table><col><col><td>a</td><td>b</td></table>`,
		`<h1>Kettles</h1><table><caption>All</caption><tr><td>Name</td><td>Price</td></tr>` + rows(8, offer) + `</table>
		 <table><tr><td>Help</td></tr></table>`,
		`<h1>Kettles</h1>` + rows(6, `<div class=card><table><caption>New</caption>`+offer+
			`<tr><td><a href="/seller">Seller</a></td><td>In stock</td></tr></table></div>`),
		`<p class=price>1</p><p class=Price>2</p><b id=sku>3</b><b id=SKU>4</b><input type=text><input type=TEXT>
		 <i class="tag Old">5</i><i class="tag old">6</i><i class=tag>7</i>`,
		`<h1>Kettles</h1><p class=Card>Free delivery</p>` +
			rows(6, `<div class=card>`+product+`<i class=Price>Our price</i><b class=price>$#9.00</b></div>`),
	}
}

// A trial is a page with every selector that dowse writes for it.
type trial struct {
	Markup    string
	Selectors []string
}

// newTrial numbers the elements, and returns what the harnesses should print.
func newTrial(t *testing.T, markup string) (made trial, want []string) {
	count := 0
	number := func(tag string) string {
		if tag == "<tbody" { // an attribute would give away that it is written
			return tag
		}
		count++
		return fmt.Sprintf("%s n=%d", tag, count)
	}
	made.Markup = "<html><body>" + regexp.MustCompile(`<\w+`).ReplaceAllStringFunc(markup, number)
	p := pagetest.Parse(t, made.Markup, "https://shop.example/")
	add := func(css string) (numbers []string) {
		compiled, err := page.Compile(css)
		if err != nil || !compiled.Fast() {
			t.Fatalf("%q is invalid or needs the full parse: %v", css, err)
		}
		for _, n := range compiled.All(p.Root) {
			numbers = append(numbers, page.Attr(n, "n"))
		}
		made.Selectors, want = append(made.Selectors, compiled.CSS), append(want, "="+strings.Join(numbers, ","))
		return numbers
	}
	prover := locator.NewProver(p)
	for _, e := range p.Elements {
		if e.Attr("n") != "" && strings.Join(add(prover.Unique(e)), ",") != e.Attr("n") {
			t.Errorf("%s does not match element %s alone", prover.Unique(e), e.Attr("n"))
		}
	}
	if strings.Contains(markup, "Kettles") {
		list, err := items.In(p.Source, items.Options{})
		if err != nil || len(list.Items) < 6 || len(list.Warnings) > 0 {
			t.Fatalf("got %+v, %v; want a list with a whole recipe", list, err)
		}
		add(list.Row)
		for _, css := range list.Selectors {
			add(css)
		}
	}
	return made, want
}

func askChromium(t *testing.T, trials []byte) string {
	browser := chromium.New(chromium.Options{Path: chromiumPath(t), Timeout: time.Minute})
	defer browser.Close()
	harness := &page.Source{Body: fmt.Appendf(nil, chromiumHarness, trials)}
	rendered, err := browser.RenderSource(t.Context(), harness, nil)
	if err != nil {
		t.Fatal(err)
	}
	p, err := rendered.Parse()
	if err != nil {
		t.Fatal(err)
	}
	return p.Text
}

func askParsel(t *testing.T, trials []byte) string {
	python := cmp.Or(os.Getenv("DOWSE_TEST_PYTHON"), "python3")
	if exec.Command(python, "-c", "import parsel").Run() != nil {
		needInstalled(t, fmt.Errorf("%s lacks parsel; set DOWSE_TEST_PYTHON to a Python that has it", python))
	}
	cmd := exec.CommandContext(t.Context(), python, "-c", parselHarness)
	cmd.Stdin = bytes.NewReader(trials)
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, printed)
	}
	return string(printed)
}

func TestSelectorsMeanTheSameInEveryEngine(t *testing.T) {
	t.Parallel()
	var trials []trial
	var selectors, want []string
	for _, markup := range unevenPages() {
		made, lines := newTrial(t, markup)
		trials, selectors, want = append(trials, made), append(selectors, made.Selectors...), append(want, lines...)
	}
	encoded, _ := json.Marshal(trials)
	for name, ask := range map[string]func(*testing.T, []byte) string{"Chromium": askChromium, "parsel": askParsel} {
		t.Run(name, func(t *testing.T) {
			got := strings.Fields(ask(t, encoded))
			if len(got) != len(want) {
				t.Fatalf("got %d answers, want %d", len(got), len(want))
			}
			for i, css := range selectors {
				if got[i] != want[i] {
					t.Errorf("%s matches %s, want %s", css, got[i], want[i])
				}
			}
		})
	}
}
