package markdown

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestSmallPagesGiveTheirContentAlone(t *testing.T) {
	for file, tt := range map[string]struct {
		start           string
		present, absent []string
	}{
		"title-in-nav-header.html": {"## 19.2. Creating a Cluster", []string{"topmost directory"}, []string{"Prev"}},
		"short-notice-long-cookie-text.html": {"# Statement on the Quayside branch", []string{"30 April"},
			[]string{"cookies", "small files", "permission"}},
		"ruby-readings-inline.html": {"# 新しい図書館",
			[]string{"駅の前に新しい図書館が"}, []string{"としょかん"}},
		"raw-latex-escaped.html": {"# Moving averages",
			[]string{`$$s_{t} = \alpha x_{t} + (1 - \alpha) s_{t-1}$$`}, []string{"More to read"}},
	} {
		t.Run(file, func(t *testing.T) {
			markup, err := os.ReadFile(filepath.Join("testdata", file))
			if err != nil {
				t.Fatal(err)
			}
			got := convert(t, string(markup), Options{})
			if !strings.HasPrefix(got, tt.start) {
				t.Errorf("%q should open:\n%s", tt.start, got)
			}
			wantWords(t, got, tt.present, tt.absent)
		})
	}
}

func TestAManualKeepsEveryEntryAndNoPager(t *testing.T) {
	const pager = `<p>Next: <a href=sinks.html rel=next>Sinks</a>, Up: <a href=index.html>Plumbing</a></p>`
	markup := `<title>Taps</title>` + pager + `<h2>Taps</h2>` +
		`<p>A tap lets water out of a pipe at the rate that you choose, and these functions open and close one.</p>`
	var entries []string
	// The ids are words that elsewhere name furniture.
	for _, name := range strings.Fields("open close share menu cookie footer filter popup") {
		markup += fmt.Sprintf(`<dl><dt id=%[1]s><a href=#%[1]s>tap.%[1]s()</a>`+
			`<dd>See <a href=p.html>pipe.%[1]s</a></dl>`, name)
		entries = append(entries, "tap."+name+"()", "See pipe."+name)
	}
	got := convert(t, markup+`<h3>Example</h3><pre>tap.open()</pre>`+pager, Options{Text: true})
	wantWords(t, got, append(entries, "Taps", "Example"), []string{"Sinks"})
}

func TestAnArticleHasNoHolesAndNoPromotion(t *testing.T) {
	markup := `<title>The causeway</title><meta property=og:type content=article><article><h1>The causeway</h1>`
	for day := range 12 {
		markup += fmt.Sprintf(`<p>On day %d the tide came in over the causeway an hour before anyone on the island `+
			`had expected it to, and the carts had to wait on the far shore until the evening.</p>`, day)
		if day == 5 {
			markup += `<h2>Crossings</h2><ul><li>The carts cross at low water, when the stones are dry enough.` +
				`<li><a href=/ferry>Ferry</a><li>Walkers follow the poles that stand along the sands.</ul>` +
				`<div class=sponsored><p>Our boots keep the water out on every shore, and last for years.</p></div>`
		}
	}
	wantWords(t, convert(t, markup, Options{}), []string{"## Crossings", "Ferry", "Walkers", "day 11"},
		[]string{"boots"})
}

func TestTextAboutCookiesIsNotTakenForAConsentBox(t *testing.T) {
	markup := `<title>Oat cookies</title><div><h1>Oat cookies</h1><p>These cookies keep for a week in a tin, ` +
		`and are best on the second day, when the oats have softened.</p><button>Allow notifications</button></div>`
	wantWords(t, convert(t, markup, Options{}), []string{"keep for a week"}, nil)
}
