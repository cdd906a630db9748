package watch_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
	"github.com/dowse/dowse/watch/embedded"
)

var must = watchtest.Must

func newService(t *testing.T, adjust ...func(*watch.Config)) *watch.Service {
	dir := t.TempDir()
	store := cache.Open(dir)
	t.Cleanup(func() { store.Close() })
	config := watchtest.Config(embedded.New(store, filepath.Join(dir, "lock")))
	for _, change := range adjust {
		change(&config)
	}
	return watch.NewService(config)
}

func add(t *testing.T, s *watch.Service, spec watch.Spec) watch.Outcome {
	t.Helper()
	spec.Name = "w"
	outcome, err := s.Add(t.Context(), spec, watch.AddOptions{})
	must(t, err)
	return outcome
}

// expect checks the watch on a page, or for "" on the site as it is, and compares the alerts' events.
func expect(t *testing.T, s *watch.Service, site *watchtest.Site, html string, want ...watch.Event) watch.Outcome {
	t.Helper()
	if html != "" {
		site.Show(html)
	}
	outcome, err := s.Check(t.Context(), "w")
	must(t, err)
	var got []watch.Event
	for _, alert := range outcome.Alerts {
		got = append(got, alert.Event)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("alerts %v, want %v; %s %s", got, want, outcome.Watch.Summary(), outcome.Watch.Problem)
	}
	return outcome
}

func priceWant() *read.Want {
	return &read.Want{Fields: []read.Field{{Name: "price", Type: types.Money, Ask: "the current price"}}}
}

func TestFailuresAreNoChanges(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	site.Show(watchtest.Product("1.249,00 €"))
	add(t, s, watch.Spec{URL: site.URL, Recipe: watchtest.Recipe()})
	expect(t, s, site, watchtest.Product("€1,249.00"))
	site.Refuse(http.StatusForbidden)
	expect(t, s, site, "")
	expect(t, s, site, "")
	expect(t, s, site, watchtest.Product("€1,249.00"))
	site.Refuse(http.StatusInternalServerError)
	expect(t, s, site, "")
	expect(t, s, site, watchtest.Product("Price on request"))
	w := expect(t, s, site, "", watch.EventFailing).Watch
	if w.Health != watch.Failing || w.Summary() != "price: 1249.00 EUR" {
		t.Errorf("%s with %s", w.Health, w.Summary())
	}
	expect(t, s, site, "")
	alert := expect(t, s, site, watchtest.Product("€999.00"), watch.EventRecovered, watch.EventChanged).Alerts[1]
	if alert.Text != "price: 1249.00 EUR → 999.00 EUR" {
		t.Errorf("it says %q", alert.Text)
	}

	var csv bytes.Buffer
	must(t, s.Export(t.Context(), "w", &csv, output.CSV))
	var got []string
	for line := range strings.Lines(csv.String()) {
		got = append(got, strings.Join(strings.Split(line, ",")[1:4], " "))
	}
	want := []string{
		"event status price", "first ok 1249.00", "failed blocked ", "recovered ok 1249.00", "failed error ",
		"failed ok ", "failing ok ", "changed ok 999.00",
	}
	if stats := s.Stats(); !slices.Equal(got, want) || stats.Checks != 9 || stats.FailedChecks != 6 ||
		stats.Alerts != 3 || stats.Decisions != 0 {
		t.Errorf("history %q, want %q; %+v", got, want, stats)
	}
}

func TestOtherSeparatorsAreNoChange(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	site.Show(watchtest.Product("1.249,00 €"))
	add(t, s, watch.Spec{
		URL: site.URL, Want: priceWant(), Plan: watch.Plan{When: []string{"price < 100", "price changes"}},
	})
	w := expect(t, s, site, watchtest.Product("€1,249")).Watch
	if w.Summary() != "price: 1249.00 EUR" || w.Entries != 1 {
		t.Errorf("%s after %d entries", w.Summary(), w.Entries)
	}
}

func TestTwoLayoutsAtOnceAreHealedOnce(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	add(t, s, watch.Spec{URL: site.URL, Want: priceWant()})
	old := watchtest.Product("€100.00")
	redesigned := strings.NewReplacer(`<span id="price" class="price">`, `<b class="amount-now">`, "</span>", "</b>",
		`"buy"`, `"offer"`).Replace(old)
	expect(t, s, site, redesigned, watch.EventHealed)
	for _, html := range []string{old, redesigned, old} {
		if w := expect(t, s, site, html).Watch; w.Health != watch.OK || w.Entries != 2 {
			t.Errorf("%s with %d entries", w.Health, w.Entries)
		}
	}
}

func TestAFieldThatWasAbsentIsFoundWhenThePageChanges(t *testing.T) {
	s, site, want := newService(t), watchtest.NewSite(t), priceWant()
	want.Fields = append(want.Fields, read.Field{Name: "name", Ask: "the product's name"})
	site.Show(strings.ReplaceAll(watchtest.Product(""), "Steel kettle", "Steel kettle, coming soon"))
	add(t, s, watch.Spec{URL: site.URL, Want: want, Plan: watch.Plan{When: []string{"price < 50"}}})
	if outcome := expect(t, s, site, ""); outcome.Watch.Health != watch.OK || outcome.Result.Usage.Decisions != 0 {
		t.Errorf("%s after %d decisions", outcome.Watch.Health, outcome.Result.Usage.Decisions)
	}
	expect(t, s, site, watchtest.Product("€40.00"), watch.EventChanged)
}

func list(class string, numbers ...int) string {
	html := `<html lang="en"><title>Lamps</title><main><h1>Lamps</h1><div class="` + class + `s">`
	for _, n := range numbers {
		html += fmt.Sprintf(`<div class="%s"><h2><a href="/lamp/%d">Reading lamp number %[2]d</a></h2>`+
			`<span class="price">€%[2]d.00</span></div>`, class, n)
	}
	return html + "</div></main>"
}

func TestAListIsWatchedThroughARedesign(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	site.Show(list("card", 1, 2, 3, 4, 5))
	add(t, s, watch.Spec{URL: site.URL, Items: true, Plan: watch.Plan{When: []string{"new rows"}}})
	expect(t, s, site, list("card", 5, 4, 3, 2))
	alert := expect(t, s, site, list("card", 6, 1, 2, 3, 4), watch.EventChanged).Alerts[0]
	if len(alert.Rows) != 1 || !strings.HasPrefix(alert.Text, "New: title: Reading lamp number 6") {
		t.Errorf("%d rows: %s", len(alert.Rows), alert.Text)
	}
	if w := expect(t, s, site, list("suggestion", 71, 72, 73, 74, 75)).Watch; w.Health != watch.Retrying {
		t.Errorf("another list left it %s", w.Health)
	}
	expect(t, s, site, list("tile", 6, 1, 2, 3, 4), watch.EventHealed)
}

func TestATaskReachesThePageAndNoSecretShows(t *testing.T) {
	var log bytes.Buffer
	site, inbox, price, tasks := watchtest.NewSite(t), watchtest.NewInbox(t), "€100.00", 0
	s := newService(t, func(config *watch.Config) {
		config.Log = slog.New(slog.NewTextHandler(&log, nil))
		config.Browse = func(_ context.Context, _ string, task watch.Task) (*page.Source, decide.Usage, error) {
			tasks++
			if task.Secrets["password"] != "s3cret" {
				return nil, decide.Usage{}, errors.New("not signed in")
			}
			source, err := page.NewSource([]byte(watchtest.Product(price)), "", nil)
			return source, decide.Usage{}, err
		}
	})
	added := add(t, s, watch.Spec{
		URL: strings.Replace(site.URL, "//", "//me:s3cret@", 1), Want: priceWant(),
		Browse: &watch.Task{Goal: "sign in", Secrets: map[string]string{"password": "s3cret"}},
		Plan:   watch.Plan{Notify: []string{inbox.URL}, Secret: "s3cret"},
	})
	price = "€90.00"
	checked := expect(t, s, site, "", watch.EventChanged)
	inbox.Down.Store(true)
	refusal := s.Flush(t.Context(), "w")
	stuck, err := s.Get(t.Context(), "w")
	must(t, err)
	inbox.Down.Store(false)
	must(t, s.Flush(t.Context(), "w"))
	shown, _ := json.Marshal([]any{
		added, checked, stuck, fmt.Sprint(refusal), log.String(), inbox.Alerts(), watchtest.History(t, s, "w"),
	})
	if bytes.Contains(shown, []byte("s3cret")) || len(stuck.Undelivered) != 1 || len(inbox.Alerts()) != 1 ||
		tasks != 2 || site.Hits() != 0 {
		t.Errorf("after %d tasks: %s", tasks, shown)
	}
}

func TestAddRefusesAndStoresNothing(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	for want, spoil := range map[string]func(*watch.Spec){
		"no name for a watch": func(spec *watch.Spec) { spec.Name = "a/b" },
		"needs the URL":       func(spec *watch.Spec) { spec.URL = "page.html" },
		"exactly one":         func(spec *watch.Spec) { spec.Items = true },
		"has no selector":     func(spec *watch.Spec) { spec.Recipe = priceWant() },
		"too short":           func(spec *watch.Spec) { spec.Every = watch.Duration(time.Millisecond) },
		"never comes":         func(spec *watch.Spec) { spec.Cron = "0 0 30 2 *" },
		"five fields":         func(spec *watch.Spec) { spec.Cron = "TZ=" },
		"no time zone":        func(spec *watch.Spec) { spec.Cron, spec.Zone = "@daily", "Berlin" },
		"none of the fields":  func(spec *watch.Spec) { spec.When = []string{"cost < 5"} },
		"notify target 1":     func(spec *watch.Spec) { spec.Notify = []string{"me@example.com"} },
		"has no goal":         func(spec *watch.Spec) { spec.Browse = &watch.Task{} },
	} {
		spec := watch.Spec{Name: "w", URL: site.URL, Recipe: watchtest.Recipe()}
		spoil(&spec)
		_, err := s.Add(t.Context(), spec, watch.AddOptions{})
		if !errors.Is(err, watch.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	spec := watch.Spec{Name: "w", URL: site.URL, Want: priceWant()}
	guarded := newService(t, func(config *watch.Config) { config.Guard = nil })
	if _, err := guarded.Add(t.Context(), spec, watch.AddOptions{}); !errors.Is(err, watch.ErrInvalid) ||
		site.Hits() != 0 {
		t.Errorf("a private page gave %v", err)
	}
	site.Refuse(http.StatusForbidden)
	if outcome, err := s.Add(t.Context(), spec, watch.AddOptions{}); !errors.Is(err, watch.ErrUnread) ||
		outcome.Result.Status != page.Blocked {
		t.Errorf("a refused page gave %v", err)
	}
	must(t, s.List(t.Context(), "", func(w *watch.Watch) error { return errors.New(w.Name + " was stored") }))
}

func TestAnUnreadWatchFindsItsRecipeLater(t *testing.T) {
	s, site := newService(t), watchtest.NewSite(t)
	site.Refuse(http.StatusForbidden)
	_, err := s.Add(t.Context(), watch.Spec{
		Name: "w", URL: site.URL, Want: priceWant(),
	}, watch.AddOptions{Unread: true})
	must(t, err)
	expect(t, s, site, "")
	expect(t, s, site, watchtest.Product("Coming soon"))
	expect(t, s, site, watchtest.Product("€100.00"))
	outcome := expect(t, s, site, watchtest.Product("€90.00"), watch.EventChanged)
	if outcome.Result.Usage.Decisions != 0 {
		t.Errorf("a reread took %d decisions", outcome.Result.Usage.Decisions)
	}
}
