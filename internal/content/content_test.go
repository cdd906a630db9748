package content

import (
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func parse(t *testing.T, markup string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "")
}

func TestSplitKeepsDocumentOrder(t *testing.T) {
	p := parse(t,
		`<div>a <b>b</b><p hidden>c</p>d<br>e<br><br>f <span hidden>g</span> h</div><pre>i<div>j</div></pre><select>`+
			`<option>k</select>`)
	var got []string
	for _, b := range Split(p).Blocks {
		got = append(got, b.Text)
	}
	if want := []string{"a b", "c", "d\ne", "f h", "g", "i\nj"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWordsAreCountedInAnyScript(t *testing.T) {
	for text, want := range map[string]float32{"Größe — 12 cm.": 3, "Привет, мир": 2, "iPhoneの新型を発表。": 4, "★": 0} {
		if got, _ := readWording(text, nil, maxWords); got.words != want {
			t.Errorf("%q has %v words, want %v", text, got.words, want)
		}
	}
}

func TestEveryFeatureHasItsOwnName(t *testing.T) {
	table := Split(parse(t, "<p>one<h1>two</h1><p>three")).survey().table(newLexicon(nil, nil))
	context := table.context([]float32{1, 1, 1})
	for i, row := range table.rows {
		first, second := len(row), len(context.row(i))
		if first != len(firstInputs()) || second != len(Inputs()) || second > rowRoom {
			t.Errorf("block %d has rows of %d and %d features, for %d and %d names", i, first, second,
				len(firstInputs()), len(Inputs()))
		}
	}
	if names := slices.Sorted(slices.Values(Inputs())); len(slices.Compact(names)) != len(names) {
		t.Error("two features share a name")
	}
}

// A change to the features needs a new model.
func TestTheEmbeddedModelFitsTheFeatures(t *testing.T) {
	if _, err := embedded(); err != nil || len(embeddedBytes) > 1<<20 {
		t.Errorf("a model of %d bytes: %v", len(embeddedBytes), err)
	}
}

// The trainer fits the sums of Terms, so they must be what the classifier computes.
func TestTermsAddUpToTheLexiconsScores(t *testing.T) {
	m, err := embedded()
	if err != nil {
		t.Fatal(err)
	}
	layout := Split(parse(t,
		`<nav class=menu><a href=/>Home</a></nav><main><h1>Tides</h1><p class=post-body>The water comes in.`+
			`<h2>Related posts</h2><p>Sands</main>`))
	terms, table := TermsOf(layout), layout.survey().table(m.lexicon)
	var got, want []float32
	for _, sum := range terms.Sums {
		var score float32
		for _, bag := range sum.Bags {
			for _, word := range terms.Bags[bag].Tokens {
				score += terms.Bags[bag].Scale * m.lexicon.weight(token(word))
			}
		}
		got = append(got, score)
	}
	feature := func(block int, name string) float32 { return table.rows[block][slices.Index(Inputs(), name)] }
	for i := range layout.Blocks {
		want = append(want, feature(i, "markup.path"), feature(i, "text.said"))
		if i > 2 {
			want = append(want, feature(i, "section.path"))
		}
		if i > 0 {
			want = append(want, feature(i, "heading.said"))
		}
	}
	for _, kind := range pageKinds {
		want = append(want, feature(0, "page."+kind))
	}
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return max(a-b, b-a) < 1e-4 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAPagePastTheLimitIsGivenWhole(t *testing.T) {
	layout, keep, err := Main(parse(t, "<nav><a href=/>Home</a></nav>"+strings.Repeat("<p>a", maxBlocks)))
	if err != nil || len(layout.Blocks) != maxBlocks+1 || slices.Contains(keep, false) {
		t.Errorf("not every one of %d blocks was kept: %v", len(keep), err)
	}
}

func TestACardStandsInTheSectionAroundItsOwnHeading(t *testing.T) {
	card := `<div class=card><h3>Solo kettle</h3><p>49.00</div>`
	s := Split(parse(t, `<h1>Family kettle</h1><p>It boils enough water for six cups, and then switches itself off.`+
		`<div><div><h3>You may also like</h3><a href=/all>See all</a></div><div>`+strings.Repeat(card, 3)+
		`</div></div><p>It comes with a filter that lifts out, so that you can rinse it under the tap.`)).survey()
	for i, b := range s.blocks {
		got, want := s.sections[b.section].subjects&related != 0, i >= 2 && i < len(s.blocks)-1
		if got != want {
			t.Errorf("%q is among related things: %t, want %t", s.layout.Blocks[i].Text, got, want)
		}
	}
}

func TestATableThatEndsTheTextIsKept(t *testing.T) {
	const text = `<p>You may return any lamp unused and in its own box within 30 days, and we will refund the price.` +
		`<p>Refunds reach your account within a week of the day that we get the parcel back, on your card.` +
		`<p>Lamps that were made to order cannot be returned, unless they arrive broken or differ from your choice.</p>`
	l, keep, err := Main(parse(t, `<title>Returns</title><nav><a href="/">Home</a></nav><main><h1>Returns</h1>`+text+
		`<table><tr><th>Plan<th>Free<th>Pro<tr><td>Export<td>€5<td>€9</table></main><footer><p>© Lumen</footer>`))
	if err != nil {
		t.Fatal(err)
	}
	for i, b := range l.Blocks {
		if want := b.Text != "Home" && b.Text != "© Lumen"; keep[i] != want {
			t.Errorf("%q is kept: %t, want %t", b.Text, keep[i], want)
		}
	}
}
