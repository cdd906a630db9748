package locator

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A field is a rule, as a recipe holds it, with what it is read as.
type field struct {
	rule string
	kind types.Kind
	many bool
}

func (f field) decode(t *testing.T) *Rule {
	t.Helper()
	var rule Rule
	if err := json.Unmarshal([]byte(f.rule), &rule); err != nil {
		t.Fatal(err)
	}
	return &rule
}

// shopPage puts markup among enough else that an excerpt leaves most of the page out.
func shopPage(markup string) string {
	about := strings.Repeat("<p>It boils a litre of water quickly and quietly.</p>", 150)
	return `<!doctype html><html lang="en-GB"><head><title>Holm kettle | Tarn</title></head><body><main>` + markup +
		`<article>` + about + `</article></main></body></html>`
}

func (f field) on(t *testing.T, markup string) Context {
	t.Helper()
	p := pagetest.Parse(t, shopPage(markup), "")
	locale := LocaleFor(types.Locale{Language: "en", Region: "GB"}, f.kind, "whether it is in stock")
	return Context{Kind: f.kind, Many: f.many, Locale: locale, Title: p.Title, Page: p}
}

// outcome gives the texts that were read, between bars, or the name of the failure.
func outcome(readings []Reading, err error) string {
	for _, failure := range []struct {
		name string
		err  error
	}{
		{"unsettled", ErrUnsettled}, {"drifted", ErrDrifted}, {"absent", ErrAbsent},
		{"ambiguous", types.ErrAmbiguous}, {"needs the page", ErrNeedsPage},
	} {
		if errors.Is(err, failure.err) {
			return failure.name
		}
	}
	if err != nil {
		return "invalid"
	}
	var texts []string
	for _, reading := range readings {
		texts = append(texts, reading.Text)
	}
	return strings.Join(texts, "|")
}

// read gives the outcome of a rule on the whole page, and on the excerpt that [page.Source.Select] makes of it.
func (f field) read(t *testing.T, rule *Rule, markup string) (whole, excerpt string) {
	t.Helper()
	c := f.on(t, markup)
	whole = outcome(rule.ReadPage(c))

	source, err := page.FromHTML(shopPage(markup), "")
	query, queryErr := rule.Query()
	if err := errors.Join(err, queryErr); err != nil {
		t.Fatal(err)
	}
	matches, fast, err := source.Select([]page.Query{query})
	if err != nil || !fast[0] {
		t.Fatalf("%s got no excerpt of %s: %v", f.rule, markup, err)
	}
	c.Page = nil
	return whole, outcome(rule.Read(matches[0], c))
}

// expect checks the outcome on the whole page, and that an excerpt gives the same or asks for the page.
func (f field) expect(t *testing.T, rule *Rule, markup, want string) {
	t.Helper()
	mayNeedPage := rule.NeedsPage() || rule.Fingerprint != nil
	whole, excerpt := f.read(t, rule, markup)
	if whole != want || excerpt != want && (excerpt != "needs the page" || !mayNeedPage) {
		t.Errorf("%s on %s: got %q, and %q from an excerpt; want %q", f.rule, markup, whole, excerpt, want)
	}
}

// expectAll checks the outcome on each markup.
func (f field) expectAll(t *testing.T, rule *Rule, outcomes map[string]string) {
	t.Helper()
	for markup, want := range outcomes {
		f.expect(t, rule, markup, want)
	}
}

func (f field) reads(t *testing.T, outcomes map[string]string) {
	t.Helper()
	f.expectAll(t, f.decode(t), outcomes)
}

func TestMatchesMustHaveTheTypeAndAgree(t *testing.T) {
	field{rule: `{"selector": ".p"}`, kind: types.Money}.reads(t, map[string]string{
		`<p class=p>£5.00</p><p class=p>£5</p>`:    "£5.00",
		`<p class=p>£5.00</p><p class=p>£6.00</p>`: "ambiguous",
		`<p class=p><del>£9.00</del> £5.00</p>`:    "£5.00",
		`<p class=p>Ask us</p>`:                    "invalid",
		`<p>£5.00</p>`:                             "absent",
	})
}

func TestAnAnchorFollowsItsWordsAndNotThePosition(t *testing.T) {
	field{rule: `{"anchor": {"selector": "dd", "label": "director", "up": 1}}`, kind: types.Text}.reads(t,
		map[string]string{
			`<dl><dt>Director:</dt><dd>Ada</dd><dt>Writer</dt><dd>Bo</dd></dl>`: "Ada",
			`<dl><dt>Writer</dt><dd>Bo</dd><dt>Directors</dt><dd>Ada</dd></dl>`: "Ada",
			`<dl><dt>Art director</dt><dd>Bo</dd></dl>`:                         "absent",
		})
	field{rule: `{"anchor": {"selector": ".fee", "title": "pro", "up": 1}}`, kind: types.Money}.reads(t,
		map[string]string{
			`<div><h3>Free</h3><b class=fee>£0</b></div><div><h3>Pro</h3><b class=fee>£9</b></div>`: "£9",
			`<div><h3>Pro Max</h3><b class=fee>£19</b></div>`:                                       "absent",
		})
	field{rule: `{"anchor": {"selector": "li", "section": "parts"}}`, kind: types.Text, many: true}.reads(t,
		map[string]string{
			`<h2>Parts</h2><ul><li>Lid</ul><h3>Small</h3><ul><li>Seal</ul><h2>Care</h2><ul><li>Wipe</ul>`: "Lid|Seal",
			`<h2>Care</h2><ul><li>Wipe</ul>`: "absent",
		})
	field{rule: `{"anchor": {"selector": "td", "column": "height", "headers": ["holm"]}}`, kind: types.Number}.reads(t,
		map[string]string{
			`<table><tr><th>Name<th>Height<tr><td>Wren<td>12<tr><td>Holm<td>31</table>`: "31",
			`<table><tr><th>Name<th>Built<th>Height<tr><td>Holm<td>1904<td>31</table>`:  "31",
			`<table><tr><th>Name<th>Built<tr><td>Holm<td>1904</table>`:                  "absent",
		})
}

func TestASliceTakesOnePartOfTheText(t *testing.T) {
	field{rule: `{"selector": ".s", "slice": {"form": "labelled", "label": "sku"}}`, kind: types.Text}.reads(t,
		map[string]string{
			`<p class=s>SKU: K-17 | Colour: Red</p>`: "K-17",
			`<p class=s>Colour: Red | SKU: K-18</p>`: "K-18",
			`<p class=s>Colour: Red</p>`:             "absent",
		})
	field{rule: `{"selector": ".s", "slice": {"index": 1, "of": 2}}`, kind: types.Money}.reads(t, map[string]string{
		`<p class=s>From £5 to £9</p>`:       "£9",
		`<p class=s>From £5 or £7 to £9</p>`: "drifted",
	})
	field{rule: `{"selector": ".s", "slice": {"form": "part", "each": true}}`, kind: types.Text, many: true}.reads(t,
		map[string]string{`<p class=s>Genres: Drama, Noir</p>`: "Drama|Noir"})
}

func TestAPathReadsTheJSONOfScripts(t *testing.T) {
	product := func(offers string) string {
		return `<script type="application/ld+json">{"@type": "Product", "offers": ` + offers + `}</script>`
	}
	field{rule: `{"selector": "script", "path": "Product.offers.price"}`, kind: types.Money}.reads(t, map[string]string{
		product(`{"price": "5.00"}`):                      "5.00",
		product(`[{"price": "5.00"}, {"price": "5.00"}]`): "5.00",
		product(`[{"price": "5.00"}, {"price": "6.00"}]`): "ambiguous",
		product(`{"shipping": {"price": "2.00"}}`):        "absent",
	})
}

func TestAFingerprintRefusesAMatchThatHasBecomeAnotherThing(t *testing.T) {
	const price = `<p><span>Price</span> <b class=price>£50.00</b></p>`
	const found = `<div class=box>` + price + `</div>`
	changed := func(from, to string) string { return strings.Replace(found, from, to, 1) }
	f := field{rule: `{"selector": ".price"}`, kind: types.Money}
	rule, c := f.decode(t), f.on(t, found)
	readings, err := rule.ReadPage(c)
	if err != nil {
		t.Fatal(err)
	}
	rule.Fingerprint = Take(c.Page, c.Page.Element(readings[0].Node))
	rule.Fingerprint.Label, rule.Fingerprint.Up = "price", 1

	f.expectAll(t, rule, map[string]string{
		changed("Price", "Sale price"):                               "£50.00",
		changed("Price", "Delivery"):                                 "drifted",
		changed("box", "panel"):                                      "£50.00",
		changed("box", "related"):                                    "drifted",
		changed("class=box", "class=box hidden"):                     "drifted",
		changed("£50.00", "<s>£50.00</s>"):                           "drifted",
		changed("£50.00", "£50.00 £40.00"):                           "ambiguous",
		`<footer>` + price + `</footer>`:                             "drifted",
		changed("£50.00", "£45.00") + "<aside>" + price + "</aside>": "£45.00",
	})
	if _, excerpt := f.read(t, rule, changed("50", "45")); excerpt != "£45.00" {
		t.Errorf("a new value in the same place gave %q from an excerpt, want it read", excerpt)
	}
}
