package content

import (
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/pagetest"
)

func parse(t *testing.T, markup string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "")
}

func TestSplitKeepsDocumentOrder(t *testing.T) {
	p := parse(t, `<div>a <b>b</b><p hidden>c</p>d<br>e<br><br>f <span hidden>g</span> h</div><pre>i<div>j</div></pre><select><option>k</select>`)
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

// A change to the features needs a new model.
func TestTheEmbeddedModelFitsTheFeatures(t *testing.T) {
	m, err := embedded()
	if err != nil {
		t.Fatal(err)
	}
	table := Split(parse(t, "<p>one")).Survey().table(m.lexicon)
	first, second := len(table.rows[0]), len(table.context([]float32{1}).row(0))
	if first != m.first.Features() || second != m.second.Features() || second > rowRoom || len(embeddedBytes) > 1<<20 {
		t.Errorf("rows of %d and %d features, for a model of %d and %d in %d bytes", first, second, m.first.Features(), m.second.Features(), len(embeddedBytes))
	}
}

func TestAPagePastTheLimitIsGivenWhole(t *testing.T) {
	layout, keep, err := Main(parse(t, "<nav><a href=/>Home</a></nav>"+strings.Repeat("<p>a", MaxBlocks)))
	if err != nil || len(layout.Blocks) != MaxBlocks+1 || slices.Contains(keep, false) {
		t.Errorf("not every one of %d blocks was kept: %v", len(keep), err)
	}
}
