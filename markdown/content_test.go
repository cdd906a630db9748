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
	markup := article(`<h2>Crossings</h2><ul><li>The carts cross at low water, when the stones are dry enough.` +
		`<li><a href=/ferry>Ferry</a><li>Walkers follow the poles that stand along the sands.</ul>` +
		`<div class=sponsored><p>Our boots keep the water out on every shore, and last for years.</p></div>`)
	wantWords(t, convert(t, markup, Options{}), []string{"## Crossings", "Ferry", "Walkers", "day 11"},
		[]string{"boots"})
}

func TestTextAboutCookiesIsNotTakenForAConsentBox(t *testing.T) {
	markup := `<title>Oat cookies</title><div><h1>Oat cookies</h1><p>These cookies keep for a week in a tin, ` +
		`and are best on the second day, when the oats have softened.</p><button>Allow notifications</button></div>`
	wantWords(t, convert(t, markup, Options{}), []string{"keep for a week"}, nil)
}

// article puts markup in the middle of a text that is surely content.
func article(middle string) string {
	markup := `<title>The causeway</title><meta property=og:type content=article><article><h1>The causeway</h1>`
	for day := range 12 {
		markup += fmt.Sprintf(`<p>On day %d the tide came in over the causeway an hour before anyone on the island `+
			`had expected it to, and the carts had to wait on the far shore until the evening.</p>`, day)
		if day == 5 {
			markup += middle
		}
	}
	return markup + `</article>`
}

func TestWhatInterruptsAnArticleIsLeftOut(t *testing.T) {
	const offer = `<p>Sign up today, and have our best stories of boots and shores in your inbox every week.</p>`
	for name, middle := range map[string]string{
		"a named box": `<div class=inlineNewsletter>` + offer + `</div>`,
		"a form":      `<div><h3>More boots</h3>` + offer + `<input type=email><button>Subscribe</button></div>`,
		"a button":    `<div class=x9f>` + offer + `<a href=/join>Subscribe now</a></div>`,
		"a teaser":    `<p><b>Read more:</b> <a href=/boots>Ten pairs of boots that keep the water out</a></p>`,
		"a tip":       `<div role=tooltip><p>A causeway is a road that boots can cross when the sea is out.</div>`,
		"consent": `<div><p>We and our partners use cookies to show you adverts for boots, and to measure how ` +
			`they perform.</p><button>I agree</button></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			wantWords(t, convert(t, article(middle), Options{}), []string{"day 5", "day 6"}, []string{"boots"})
		})
	}
}

func TestReadersCommentsDoNotPassForTheArticle(t *testing.T) {
	markup := article(strings.Repeat(`<p>The sands shift from year to year, and so do the poles that mark the way `+
		`across them, which the island's council moves each spring after the highest of the tides.`, 6))
	markup += `<ol id=comments>`
	for reader := range 40 {
		markup += fmt.Sprintf(`<li><b>Reader %d</b><div><p>I lost my boots on the sands in %d, and I have never once `+
			`crossed on foot since then, whatever the tables may say about the tide.</div>`, reader, 1970+reader)
	}
	wantWords(t, convert(t, markup, Options{}), []string{"day 11"}, []string{"boots"})
}

func TestAReplyLosesWhatItQuotesOfTheThread(t *testing.T) {
	const asked = `Has anyone crossed the causeway by bicycle in winter, and how long before high tide did you start?`
	post := `<article class=message><a href=/members/%[1]s>%[1]s</a><div class=message-body>%[2]s</div></article>`
	markup := `<title>Crossing by bicycle | Island forum</title><script type=application/ld+json>` +
		`{"@type":"DiscussionForumPosting"}</script><body class=forum-thread><h1>Crossing by bicycle</h1>` +
		fmt.Sprintf(post, "ann", "<p>"+asked+" I would be carrying two bags.") +
		fmt.Sprintf(post, "bo", "<blockquote>"+asked+"</blockquote><p>Yes, and three hours were plenty for me.") +
		fmt.Sprintf(post, "cy", "<blockquote>Never cross after dark, says the notice on the far shore.</blockquote>"+
			"<p>That is the only rule that matters, and I have kept to it for years.")
	got := convert(t, markup, Options{})
	wantWords(t, got, []string{"two bags", "three hours", "after dark"}, nil)
	if strings.Count(got, "Has anyone") != 1 {
		t.Errorf("the question should stand once:\n%s", got)
	}
}

func TestAnArticleMaySpeakOfSubscribing(t *testing.T) {
	middle := `<div><p>The islanders subscribe to a newsletter of the tides, and sign up for the ferry by post.</div>`
	wantWords(t, convert(t, article(middle), Options{}), []string{"islanders subscribe"}, nil)
}

func TestASpareCopyIsDroppedAndARefrainIsNot(t *testing.T) {
	const line = `<p>The water comes in and the water goes out, and the carts must wait for the tide.</p>`
	for name, tt := range map[string]struct {
		middle string
		times  int
	}{
		"for two screens": {`<div class=wide>` + line + `</div><div class=narrow>` + line + `</div>`, 1},
		"a refrain":       {line + `<p>So sang the carters, who had all of the afternoon to do it in.</p>` + line, 2},
		"two answers":     {`<h2>Can I cross in June?</h2>` + line + `<h2>Can I cross at night?</h2>` + line, 2},
	} {
		got := convert(t, article(tt.middle), Options{})
		if times := strings.Count(got, "water goes out"); times != tt.times {
			t.Errorf("%s: the line stands %d times, want %d", name, times, tt.times)
		}
	}
}

func TestAManualKeepsItsFootnotesAndNoPagerWithinThePage(t *testing.T) {
	section := `<div class=section><div><p>Next: <a href=#sinks rel=next>Sinks</a>, Up: <a href=up.html>Top</a>` +
		`</div><h2>Taps</h2><p>A tap lets water out of a pipe at the rate that you choose, and these functions ` +
		`open and close one.<a id=mark1 href=#note1>1</a><pre>tap.open()</pre></div>`
	notes := `<div class=footnote><h4>Footnotes</h4><h5><a id=note1 href=#mark1>(1)</a></h5><p>See Vitruvius.</div>`
	wantWords(t, convert(t, `<title>Taps</title>`+section+notes, Options{Text: true}),
		[]string{"tap.open()", "Footnotes", "(1)", "Vitruvius"}, []string{"Sinks"})
}

func TestAManualKeepsThePartsBesideItsLargestOne(t *testing.T) {
	markup := `<title>Taps</title><div id=content><div id=head><p>Stability: trial</div><div id=all><h1>Entries</h1>`
	for _, name := range strings.Fields("open close drain flush") {
		markup += fmt.Sprintf(`<div class=top><p>%s :: <a href=pipes.html>Pipe</a><div class=doc><p>This function `+
			`works the tap on a pipe, and returns once the water has come to rest.</div></div>`, name)
	}
	wantWords(t, convert(t, markup, Options{Text: true}), []string{"Stability", "flush"}, nil)
}
