package watch_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

func terms(days int, replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(watchtest.Terms(days))
}

func TestAChangedTextIsToldByItsChangedWords(t *testing.T) {
	const want = "…that is unused and in its own box within [30 → 14] days of its arrival, and we will refund…"
	field := &read.Recipe{Fields: []read.Field{{Name: "terms", Rule: read.Rule{Selector: "main"}}}}
	for name, tt := range map[string]struct {
		spec  watch.Spec
		label string
	}{
		"the main content": {watch.Spec{Text: true}, ""},
		"a selector":       {watch.Spec{Text: true, Selector: "#returns"}, ""},
		"a long field":     {watch.Spec{Recipe: field}, "terms: "},
	} {
		s, site := newService(t), watchtest.NewSite(t)
		site.Show(terms(30))
		tt.spec.URL = site.URL
		add(t, s, tt.spec)
		outcome := expect(t, s, site, terms(14), watch.EventChanged)
		want := tt.label + strings.Replace(want, "…that ", "…", 1)
		alert, entry := outcome.Alerts[0], watchtest.History(t, s, "w")[1]
		if alert.Text != want || entry.Change != want || outcome.Watch.LastChange != want ||
			len(alert.Diff) != 1 || alert.Diff[0].Removed != "30" || !slices.Equal(entry.Diff, alert.Diff) {
			t.Errorf("%s: the alert says %q and the history %q, want %q", name, alert.Text, entry.Change, want)
		}
		var table bytes.Buffer
		must(t, s.Export(t.Context(), "w", &table, output.Table))
		if text := table.String(); !strings.Contains(text, "30") || !strings.Contains(text, "days of its arrival") {
			t.Errorf("%s: the table reads\n%s", name, text)
		}
	}
}

var slogans = []string{
	"Switch your energy supplier today and save a third of what you pay for it in a whole year.",
	"The mattress that thousands of people swear by is now at half of its usual price, this week only.",
	"Learn a new language in three weeks with the method that teachers do not want you to know.",
	"Cruises to the northern lights leave every Friday, and the last cabins are going fast.",
}

// disguise changes a page in some ways that leave what it says as it was.
func disguise(html string, random *rand.Rand) string {
	slogan := func() string { return slogans[random.IntN(len(slogans))] }
	for _, change := range [][2]string{
		{" the ", "\n\t the&nbsp;"},
		{". Please", ".</p><p>Please"},
		{"own box", "<b>own</b> <em>box</em>"},
		{"carrier leaves", "carrier<br>leaves"},
		{"warehouse", "ware&shy;house"},
		{"<h2>Delivery", "<h2 class=x" + fmt.Sprint(random.Int()) + ">DELIVERY"},
		{"<h2>Returns", `<div class="ad-slot"><p>` + slogan() + `</p></div><h2>Returns`},
		{"<p>Goods", `<div><small>Advertisement</small><p>` + slogan() + `</p></div><p>Goods`},
		{"<p>If nobody", `<p><a rel="sponsored" href="https://example.com/">` + slogan() + `</a><p>If nobody`},
		{"</main>", `</main><aside><h3>You may also like</h3><a href="/x">` + slogan() + `</a></aside>`},
		{"</main>", `</main><div role="dialog"><p>We use cookies to count our visitors.<button>Accept</button></div>`},
		{"Hearth Ltd", fmt.Sprint("Hearth Ltd, served by web", random.IntN(99))},
		{"<nav>", fmt.Sprintf("<script>var nonce = %d</script><nav>", random.Int())},
	} {
		if random.IntN(2) == 0 {
			html = strings.Replace(html, change[0], change[1], 1)
		}
	}
	return strings.Replace(html, "</h1>", fmt.Sprintf("</h1><p>Reviewed %d minutes ago.</p>", 2+random.IntN(50)), 1)
}

var standIns = append([]string{
	`<title>Just a moment...</title><p>Checking your browser before accessing the site.`,
	`<title>Hearth</title><h1>Något gick fel</h1><p>Försök igen om en stund.`,
	`<title>Terms of sale | Hearth</title><main><h1>Terms of sale</h1><p>This could not be loaded.</p></main>`,
	`<title>This domain is for sale</title><main><h1>Buy this domain</h1><p>` + strings.Join(slogans, "<p>") +
		`<p>Make us an offer today, and one of our brokers will call you back within the hour.`,
}, outages...)

func TestATextWatchAlertsJustWhenTheTruthChanges(t *testing.T) {
	const steps = 25
	for seed := range uint64(watchtest.Size("DOWSE_SHOP_SEEDS", 6)) {
		random, site, service := rand.New(rand.NewPCG(seed, 19)), watchtest.NewSite(t), newService(t)
		days, known := 30, 30
		site.Show(disguise(terms(days), random))
		add(t, service, watch.Spec{URL: site.URL + "/terms", Text: true, Selector: []string{"", "main"}[seed%2]})
		for range steps {
			days += random.IntN(4) / 3
			html, want := disguise(terms(days), random), ""
			site.Show(html)
			if way := random.IntN(8); way == 0 {
				interrupt(site, random)
			} else if way == 1 {
				html = standIns[random.IntN(len(standIns))]
				site.Show(html)
			} else if days != known {
				want, known = fmt.Sprintf("%d>%d", known, days), days
			}
			outcome, err := service.Check(t.Context(), "w")
			must(t, err)
			if got := changedWords(outcome); got != want {
				t.Fatalf("seed %d: alerted of %q, want %q; %s on\n%s", seed, got, want, outcome.Watch.Problem, html)
			}
		}
	}
}

func changedWords(outcome watch.Outcome) (words string) {
	for _, alert := range outcome.Alerts {
		for _, passage := range alert.Diff {
			words += passage.Removed + ">" + passage.Added
		}
	}
	return words
}

func TestWhatDiffersOnEveryLoadIsNotCompared(t *testing.T) {
	for _, fromTheStart := range []bool{true, false} {
		s, site := newService(t), watchtest.NewSite(t)
		var loads atomic.Int64
		rotate := func(days int, replacements ...string) {
			site.Handle(func(w http.ResponseWriter, _ *http.Request) {
				slogan := slogans[int(loads.Add(1))%len(slogans)]
				fmt.Fprint(w, strings.Replace(terms(days, replacements...), "<p>Goods", "<p>"+slogan+"<p>Goods", 1))
			})
		}
		site.Show(terms(30, "<p>Goods", "<p>"+slogans[0]+"<p>Goods"))
		if fromTheStart {
			rotate(30)
		}
		add(t, s, watch.Spec{URL: site.URL, Text: true})
		rotate(30)
		expect(t, s, site, "")
		before := site.Hits()
		w := expect(t, s, site, "").Watch
		if site.Hits() != before+1 || len(w.Warnings) != 1 || !strings.Contains(w.Warnings[0], "every load") {
			t.Errorf("%d loads for no change, with the warnings %q", site.Hits()-before, w.Warnings)
		}
		rotate(14)
		if got := changedWords(expect(t, s, site, "", watch.EventChanged)); got != "30>14" {
			t.Errorf("the line before it changed by %q", got)
		}
		rotate(14, "paid for it.", "paid for it.<p>The cost of sending it back to our warehouse is yours to bear.")
		got := changedWords(expect(t, s, site, "", watch.EventChanged))
		if got != ">The cost of sending it back to our warehouse is yours to bear." {
			t.Errorf("a new line beside it changed %q", got)
		}
	}
}

func TestIgnoredLinesAndEditsOfThemAreNoChange(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	dated := func(day, views int) string {
		return terms(30, "</h1>",
			fmt.Sprintf("</h1><p>These terms were last printed on %d May.<p>Read %d times", day, views))
	}
	ignore := func(patterns ...string) {
		_, err := s.Apply(t.Context(), "w", watch.Changes{Ignore: &patterns})
		must(t, err)
	}
	site.Show(dated(1, 1))
	plan := watch.Plan{Ignore: []string{"LAST printed"}}
	add(t, s, watch.Spec{URL: site.URL, Text: true, Selector: "main", Plan: plan})
	expect(t, s, site, dated(2, 1))
	expect(t, s, site, dated(2, 2), watch.EventChanged)
	ignore("last printed", `/^Read \d+ times$/`)
	expect(t, s, site, dated(3, 3))
	ignore()
	expect(t, s, site, dated(4, 4))
	expect(t, s, site, dated(4, 5), watch.EventChanged)
	for _, pattern := range []string{"/(/", "", "/.*/"} {
		if _, err := s.Apply(t.Context(), "w", watch.Changes{Ignore: &[]string{pattern}}); err == nil {
			t.Errorf("the pattern %q was taken", pattern)
		}
	}
}

func TestAShortTextMayChangeWholly(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	const head = `<title>Summer school</title><main><h1>Summer school</h1><p>`
	site.Show(head + "Applications are closed for this year. Please come back to this page in the spring.")
	add(t, s, watch.Spec{URL: site.URL, Text: true, Plan: watch.Plan{When: []string{"text contains apply now"}}})
	expect(t, s, site, head+"Applications open in March.")
	expect(t, s, site, head+"Apply\nnow!", watch.EventChanged)
}

func TestAnotherPageIsNoChangeThoughNothingFramedTheText(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	site.Show("<title>Notes</title><h1>Notes</h1><p>Our opening hours are from nine to five on every day but Sunday.")
	add(t, s, watch.Spec{URL: site.URL, Text: true})
	for _, standIn := range standIns[:2] {
		expect(t, s, site, standIn)
	}
	expect(t, s, site, standIns[3], watch.EventFailing)
}

func TestAnotherSelectorIsNoChangeOfTheText(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	site.Show(terms(30))
	add(t, s, watch.Spec{URL: site.URL, Text: true})
	_, err := s.Apply(t.Context(), "w", watch.Changes{Selector: new("#returns")})
	must(t, err)
	expect(t, s, site, "")
	expect(t, s, site, terms(30, "a card", "a note"))
	w := expect(t, s, site, terms(30, `id="returns"`, "")).Watch
	if w.Health != watch.Retrying || !strings.HasPrefix(w.Standing(), "last known") {
		t.Errorf("with no match it is %s, with %s", w.Health, w.Standing())
	}
	expect(t, s, site, terms(14), watch.EventChanged)
}

func TestAllOfTheMainPartIsWatchedForWhatItSays(t *testing.T) {
	plans := func(cells string) string { return `<table><tr><th>Plan<th>Free<th>Pro<tr>` + cells + `</table>` }
	teaser := func(around string, n int) string { return fmt.Sprintf(around, `<a href="/x">`+slogans[n]+`</a>`) }
	spaced := strings.Replace(plans("<td><td>A<td>B<td>C"), "<th>", "<th><th>", 1)
	const cards = `<div class="plan">Free</div><div class="plan popular">Pro €%d <a href="/buy">Buy</a></div>`
	const related, aside = `<section><h2>You may also like</h2><p>%s</section>`, `<aside><p>%s</aside>`
	for name, tt := range map[string]struct{ before, after, want string }{
		"a fee":        {plans("<td>Export<td>€5<td>€9"), plans("<td>Export<td>€7<td>€9"), "€5>€7"},
		"a top plan":   {fmt.Sprintf(cards, 5), fmt.Sprintf(cards, 7), "€5>€7"},
		"a status":     {"<div>Status: open</div>", "<div>Status: closed</div>", "open>closed"},
		"a warning":    {"", `<div class="alert" role="alert">No returns.</div>`, ">No returns."},
		"a side note":  {"", `<aside>No returns.</aside>`, ">No returns."},
		"a column":     {plans("<td>Export<td>Yes<td>"), plans("<td>Export<td><td>Yes"), ">|"},
		"a boxed cell": {plans("<td>Export<td><p>Yes<td>"), plans("<td>Export<td><td><p>Yes"), ">|"},
		"a first cell": {plans("<td>Yes<td><td>"), plans("<td><td>Yes<td>"), ">|"},
		"struck out":   {"<p>It is free now.", "<p>It is <del>free</del> now.", "free>~~free~~"},
		"a term":       {"<p>Up to 2 years ago", "<p>Up to 5 days ago", "Up to 2 years ago>Up to 5 days ago"},
		"an hour":      {"<p>Open today at 9:30", "<p>Open today at 8:30", "9:30>8:30"},

		"struck in two": {"<p><s>All free</s>", "<p><s>All <b>free</b></s>", ""},
		"a spacer":      {plans("<td>A<td>B<td>C"), spaced, ""},
		"a day's age":   {"<p>Updated 3 minutes ago", "<p>Updated yesterday", ""},
		"an age's hour": {"<p>Posted less than a minute ago", "<p>Posted yesterday at 9:30 pm", ""},
		"a German age":  {"<p>Geändert vor 3 Stunden", "<p>Geändert gestern", ""},
		"related links": {teaser(related, 0), teaser(related, 1), ""},
		"links aside":   {teaser(aside, 0), teaser(aside, 1), ""},
		"a menu":        {teaser("<nav>%s</nav>", 0), teaser("<nav>%s</nav>", 1), ""},
	} {
		for _, tags := range [][2]string{{"<main>", "</main>"}, {`<div id="content">`, "</div>"}} {
			s, site := newService(t), watchtest.NewSite(t)
			site.Show(terms(30, "<main>", tags[0], "</main>", tt.before+tags[1]))
			add(t, s, watch.Spec{URL: site.URL, Text: true})
			site.Show(terms(30, "<main>", tags[0], "</main>", tt.after+tags[1]))
			outcome, err := s.Check(t.Context(), "w")
			must(t, err)
			if got := changedWords(outcome); got != tt.want || tt.want == "" && len(outcome.Alerts) > 0 {
				t.Errorf("%s in %s: alerted of %q, want %q", name, tags[0], got, tt.want)
			}
		}
	}
}
