package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

func (u *user) saves(want string) {
	u.Helper()
	u.clicks("button", "Save changes")
	u.sees("form .notice", want)
}

func (u *user) watch(name string) *watch.Watch {
	w, err := u.service.Watches.Get(u.Context(), name)
	u.must(err)
	return w
}

func TestAWatchIsFollowedCorrectedAndRemoved(t *testing.T) {
	u := newUser(t, desktop)
	u.site.Show(shop(t))
	u.open("#token=" + token)
	u.reads(u.site.URL + "/p/orvane-kettle")
	u.clicks("button", "Save as a watch")
	u.sees("h1", "orvane-kettle")
	for _, price := range []string{"64.90", "54.90", "49.90"} {
		u.site.Show(shop(t, "59.90", price))
		u.clicks("button", "Check now")
		u.sees("dd", price+" EUR")
	}
	u.sees(".chart", "low 49.90 EUR · high 64.90 EUR")
	u.sees("#history li:first-child del", "54.90 EUR")
	if history := u.eval("document.querySelector('#history').innerText"); strings.Contains(history, "alert") {
		t.Errorf("with no target the history reads %q", history)
	}
	u.site.Show(shop(t, `<span class="price">€59.90</span>`, `<b class="now">€49.90</b>`, `id="buybox"`, ""))
	u.clicks("button", "Check now")
	u.sees("#sources li:nth-child(2)", "healed ")
	u.sees("#history li:first-child", "found again: price")
	u.site.Show(shop(t, `<span class="price">€59.90</span> <del class="was">€79.90</del>`, "",
		"In stock", "Sold out", "<button>Add to basket</button>", ""))
	u.clicks("button", "Check now")
	u.sees(".notice", "sold out")
	u.sees(".title .pill", "ok")
	u.sees(".tiles > :nth-child(2) .pill", "last known")
	u.looks("watch")
	u.downloads("Export as CSV", "orvane-kettle.csv", "\uFEFFat,event,", "49.90,EUR")

	u.site.Show(shop(t))
	u.clicks("button", "Check now")
	u.sees("dd", "59.90 EUR")
	u.clicks("a", "Pick again")
	u.clicks(priceCard+"summary", "Pick again")
	u.clicks(priceCard+".candidate", "4.95 EUR")
	u.sees(priceCard+".typed", "4.95 EUR")
	u.seesBox("price")
	u.looks("pick-again")
	u.clicks("button", "Save the picks")
	u.sees("dd", "4.95 EUR")
	u.sees("#sources li:nth-child(2)", "your pick")
	u.sees("#history li:first-child .pill", "corrected")
	u.sees("#history li", "64.90 EUR")

	u.clicks("button", "Pause")
	u.sees(".pill", "paused")
	u.eval("window.confirm = () => true")
	u.clicks("button", "Remove")
	u.sees("h2", "No watches yet")
}

func TestRulesTargetsAndEditsFromElsewhere(t *testing.T) {
	u := newUser(t, smallest)
	mistyped, mended, second := watchtest.NewInbox(t), watchtest.NewInbox(t), watchtest.NewInbox(t)
	mistyped.Down.Store(true)
	_, err := u.service.AddWatch(t.Context(), watch.Spec{
		Name: "kettle", URL: u.site.URL, Recipe: watchtest.Recipe(), Plan: watch.Plan{Notify: []string{mistyped.URL}},
	})
	u.must(err)
	watchtest.Run(t, u.service.Watches)
	u.open("#token=" + token)
	u.sees("#sign-out", "")
	u.site.Show(watchtest.Product("€90.00"))
	_, err = u.service.CheckWatch(t.Context(), "kettle")
	u.must(err)
	watchtest.Eventually(t, "the alert is refused", func() bool { return u.watch("kettle").Health == watch.Stuck })
	u.clicks("nav a", "Watches")
	u.clicks(".watch", "alerts stuck")
	u.sees("[role=alert]", "Alerts are waiting")
	u.looks("stuck")
	u.clicks("button", "Replace")
	u.types(".target input", mended.URL)
	u.saves("Saved")
	mended.Await(t, 1)
	u.clicks("button", "Add a target")
	u.types(".target input", second.URL)
	u.saves("Saved")
	for _, left := range []int{2, 1} {
		if got := u.watch("kettle").Notify; len(got) != left {
			t.Fatalf("the targets are %q, want %d", got, left)
		}
		u.clicks(".target button", "Remove")
		u.saves("Saved")
	}
	if got := u.watch("kettle").Notify; len(got) > 0 {
		t.Errorf("the targets are %q, want none", got)
	}

	for rule, want := range map[string]string{
		"price < 50 and": "unfinished", "price < 50 EUT": "no currency", "price below 50": "Saved",
		"price < €500": "holds already", "price < £50": "cannot fire",
	} {
		u.types("#when", rule)
		u.saves(want)
	}
	u.types("#when", "price < €50")
	for schedule, want := range map[string]string{"0m": "cannot be 0", "a b c d e": "is no number, day or month"} {
		u.types("#schedule", schedule)
		u.saves(want)
	}

	u.types("#schedule", "0 9 * * 1")
	_, err = u.service.Watches.Apply(t.Context(), "kettle", watch.Changes{When: &[]string{"price drops"}})
	u.must(err)
	u.saves("edited elsewhere")
	u.clicks("button", "Show the newer settings")
	u.has("#when", "price drops")
	u.types("#schedule", "0 9 * * 1")
	u.saves("Saved")
	if w := u.watch("kettle"); w.Cron != "0 9 * * 1" || fmt.Sprint(w.When) != "[price drops]" {
		t.Errorf("it is checked %s for %q", w.Timing(), w.When)
	}
}

func TestATextIsWatchedWithItsOwnHeaders(t *testing.T) {
	u := newUser(t, phone)
	show := func(days int, replacements ...string) {
		u.site.Handle(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("X-Key") != "s3cret" || r.Header.Get("Cookie") != "id=s3cret" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			fmt.Fprint(w, strings.NewReplacer(replacements...).Replace(watchtest.Terms(days)))
		})
	}
	show(30)
	u.open("#token=" + token)
	u.clicks("label", "Text")
	u.clicks("summary", "How to reach")
	u.types("#headers", "X-Key: s3cret")
	u.types("#cookies", "id=s3cret")
	u.reads(u.site.URL + "/terms")
	u.sees(".prose", "within 30 days")
	u.sees(".stage img", "")
	u.clicks("button", "Click on the picture")
	u.points(100, 60)
	u.sees(".where code", "h1")
	u.clicks("button", "Widen")
	u.sees(".where code", "main")
	u.types("#ignore", "carrier")
	u.looks("text")
	u.clicks("button", "Save as a watch")
	u.sees("#latest", "within 30 days")
	u.has("#headers", "X-Key: xxxxx")
	u.types("#headers", "X-Key: xxxxx\nAccept-Language: de")
	u.saves("Saved")

	show(14, "a card", "a note", "Goods that", "Food, and goods that")
	u.clicks("button", "Check now")
	u.sees("#change del", "30")
	u.sees("#change ins", "14")
	u.sees("#history li:first-child", "its own box within 30 14 days")
	u.finds("/s3cret|a note/.test(document.body.textContent + JSON.stringify(sessionStorage))", "false")
	u.looks("text-watch")

	show(14, "main>", "article>")
	u.clicks("button", "Check now")
	u.sees(".notice", "nothing on the page matches")
	u.sees("#latest .pill", "last known")
	u.clicks("a", "Pick again")
	u.sees(".notice", "looked for anew")
	u.clicks("button", "Save the picks")
	u.sees("#history li:first-child .pill", "corrected")
}

func TestOneFailingWatchAmongHundredsIsFoundAndTheListKeepsItsPlace(t *testing.T) {
	u, other := newUser(t, desktop), watchtest.NewSite(t)
	u.site.Show(strings.Replace(watchtest.Product("€1,249.00"), "<h1>", "<h1>"+strings.Repeat("Very long ", 20), 1))
	recipe := watchtest.Recipe()
	recipe.Fields = append([]read.Field{{Name: "name", Rule: read.Rule{Selector: "h1"}}}, recipe.Fields...)
	for i := range 300 {
		spec := watch.Spec{Name: fmt.Sprintf("kettle-%03d", i), URL: u.site.URL, Recipe: recipe}
		if i == 250 {
			spec.Name, spec.URL = strings.Repeat("zinc", 24), other.URL
		}
		_, err := u.service.AddWatch(t.Context(), spec)
		u.must(err)
	}
	other.Refuse(http.StatusForbidden)
	for range 3 {
		_, err := u.service.CheckWatch(t.Context(), strings.Repeat("zinc", 24))
		u.must(err)
	}
	u.open("#token=" + token)
	u.clicks("nav a", "Watches")
	u.sees(".watch:first-child", "last known")
	u.sees(".total", "299 ok")
	u.types("[type=search]", "kettle-01")
	u.sees(".total", "10 all")
	u.types("[type=search]", "100.00")
	u.sees(".total", "1 all")
	u.types("[type=search]", "kettle")
	u.clicks(".total", "failing")
	u.seesNo(".watch:nth-child(2)")
	u.clicks(".total", "all")
	u.sees(".watch:nth-child(2)", "")
	for _, width := range []int64{smallest, desktop} {
		u.resize(width)
		u.finds("[...document.querySelectorAll('.short .clip')].some((e) => e.scrollWidth > e.clientWidth)", "false")
	}
	u.eval("document.querySelectorAll('.watch:nth-child(n+6)').forEach((row) => (row.hidden = true))")
	u.looks("watches")

	u.reloads()
	u.has("[type=search]", "kettle")
	u.chooses("[aria-label=Order]", "name")
	u.sees(".watch:first-child", "kettle-000")
	u.clicks("button", "Next")
	u.eval("%s.focus()", u.sees(".watch", "kettle-090"))
	_, err := u.service.Watches.Pause(t.Context(), "kettle-090")
	u.must(err)
	u.finds("/kettle-090.*paused/.test(document.activeElement.closest('.watch')?.textContent)", "true")
	place := u.eval("scrollY")
	u.clicks(".watch", "kettle-090")
	u.sees("h1", "kettle-090")
	u.eval("history.back()")
	u.sees(".pager", "51–100 of 300")
	u.finds("scrollY > 0 && scrollY", place)
	u.reloads()
	u.sees(".pager", "51–100 of 300")
}
