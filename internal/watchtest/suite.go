package watchtest

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch"
)

const everySecond = watch.Duration(time.Second)

// Suite tests a back end. create makes an empty one, and returns a function
// that opens it as another process would.
func Suite(t *testing.T, create func(*testing.T) (open func() watch.Backend)) {
	// The tests mostly wait, so they all run at once and not just one a core.
	var tests sync.WaitGroup
	defer tests.Wait()
	for name, test := range map[string]func(*rig){
		"commits only on the stored revision":      commitsOnRevision,
		"lists in order from a name":               listsInOrder,
		"removes a watch with all that it has":     removesEverything,
		"forgets old history":                      forgetsOldHistory,
		"holds the largest reading":                holdsLargestReading,
		"records racing checks once each":          recordsRacesOnce,
		"checks once however many run":             checksOnce,
		"makes one run of those that were missed":  collapsesMissedRuns,
		"pauses and resumes from another process":  pausesAndResumes,
		"keeps alerts in order through an outage":  keepsAlertsInOrder,
		"sends waiting alerts to a mended target":  redirectsWaitingAlerts,
		"keeps a watch's headers and its text":     keepsHeadersAndText,
		"lets no stuck host hold up another":       isolatesHosts,
		"leaves a check that was cut short undone": leavesCutChecksDue,
		"copies to another back end":               func(r *rig) { copies(r, create(r.T)) },
	} {
		tests.Go(func() {
			t.Run(name, func(t *testing.T) {
				r := &rig{T: t, open: create(t), site: NewSite(t), inbox: NewInbox(t)}
				r.backend = r.open()
				r.service = watch.NewService(Config(r.backend))
				test(r)
			})
		})
	}
}

type rig struct {
	*testing.T
	open    func() watch.Backend
	backend watch.Backend
	service *watch.Service
	site    *Site
	inbox   *Inbox
}

func (r *rig) another() *watch.Service { return watch.NewService(Config(r.open())) }

func (r *rig) add(name string, plan watch.Plan) {
	r.Helper()
	plan.Notify = []string{r.inbox.URL}
	spec := watch.Spec{Name: name, URL: r.site.URL, Recipe: Recipe(), Plan: plan}
	_, err := r.service.Add(r.Context(), spec, watch.AddOptions{})
	Must(r, err)
}

func (r *rig) checkAt(name string, prices ...int) {
	r.Helper()
	for _, price := range prices {
		r.site.Show(Product(fmt.Sprintf("€%d.00", price)))
		_, err := r.service.Check(r.Context(), name)
		Must(r, err)
	}
}

func (r *rig) load(name string) *watch.Watch {
	r.Helper()
	w, err := r.backend.Load(r.Context(), name)
	Must(r, err)
	return w
}

// awaitOtherChecks shows that the schedule has moved on: it watches another site for so many checks.
func (r *rig) awaitOtherChecks(checks int64) {
	spec := watch.Spec{Name: "other", URL: NewSite(r).URL, Recipe: Recipe(), Plan: watch.Plan{Every: everySecond}}
	_, err := r.service.Add(r.Context(), spec, watch.AddOptions{})
	Must(r, err)
	r.awaitChecks(spec.Name, checks)
	Must(r, r.service.Remove(r.Context(), spec.Name))
}

func (r *rig) awaitChecks(name string, checks int64) {
	r.Helper()
	Eventually(r, fmt.Sprint(name, " has had ", checks, " checks"), func() bool {
		return r.load(name).Checks >= checks
	})
}

func (r *rig) undelivered() (count int) {
	Must(r, r.backend.Undelivered(r.Context(), func(watch.Delivery) error { count++; return nil }))
	return count
}

func commitsOnRevision(r *rig) {
	r.add("kettle", watch.Plan{})
	first, stale, twin := r.load("kettle"), r.load("kettle"), r.load("kettle")
	twin.Revision, first.Confirm = 0, 2
	Must(r, r.backend.Commit(r.Context(), watch.Commit{Watch: first}))
	Must(r, r.backend.Commit(r.Context(), watch.Commit{Watch: first}))
	for _, w := range []*watch.Watch{stale, twin} {
		err := r.backend.Commit(r.Context(), watch.Commit{
			Watch: w, Entries: []watch.Entry{{Number: 2}},
			Deliveries: []watch.Delivery{{Lane: w.ID + ".t", Alert: &watch.Alert{}}},
		})
		if !errors.Is(err, watch.ErrConflict) {
			r.Errorf("a commit on revision %d gave %v", w.Revision, err)
		}
	}
	if w, entries := r.load("kettle"), History(r, r.service, "kettle"); w.Confirm != 2 || len(entries) != 1 ||
		r.undelivered() != 0 {
		r.Errorf("refused commits left confirm %d, %d entries and %d deliveries",
			w.Confirm, len(entries), r.undelivered())
	}
	first.Version = watch.Version + 1
	Must(r, r.backend.Commit(r.Context(), watch.Commit{Watch: first}))
	if _, err := r.service.Get(r.Context(), "kettle"); err == nil || !strings.Contains(err.Error(), "upgrade") {
		r.Errorf("a newer format gave %v", err)
	}
}

func listsInOrder(r *rig) {
	names := []string{"A", "a", "a b", "a.b", "a_b", "gone", "Küche", "水壶"}
	for _, name := range names {
		r.add(name, watch.Plan{})
	}
	Must(r, r.service.Remove(r.Context(), "gone"))
	for after, want := range map[string][]string{
		"": {"A", "Küche", "a", "a b", "a.b", "a_b", "水壶"}, "a b": {"a.b", "a_b", "水壶"},
	} {
		var got []string
		Must(r,
			r.service.List(r.Context(), after, func(w *watch.Watch) error { got = append(got, w.Name); return nil }))
		if !slices.Equal(got, want) {
			r.Errorf("after %q: %q, want %q", after, got, want)
		}
	}
	if err := r.service.List(r.Context(), "", func(*watch.Watch) error { return io.EOF }); !errors.Is(err, io.EOF) {
		r.Errorf("the visitor's error became %v", err)
	}
}

func removesEverything(r *rig) {
	r.add("kettle", watch.Plan{})
	r.checkAt("kettle", 90, 80)
	removed := r.load("kettle")
	Must(r, r.service.Remove(r.Context(), "kettle"))
	if _, err := r.service.Get(r.Context(), "kettle"); !errors.Is(err, watch.ErrNotFound) {
		r.Errorf("a removed watch gave %v", err)
	}
	Must(r, r.backend.History(r.Context(), removed, func(watch.Entry) error { return errors.New("an entry is left") }))
	r.add("kettle", watch.Plan{})
	Must(r, r.backend.Remove(r.Context(), removed))
	r.checkAt("kettle", 70)
	Run(r, r.service)
	Eventually(r, "nothing waits", func() bool { return r.undelivered() == 0 })
	if got := r.inbox.Await(r, 1); !slices.Equal(got, []string{"changed 80.00 EUR>70.00 EUR"}) {
		r.Errorf("alerts %q", got)
	}
}

func forgetsOldHistory(r *rig) {
	r.add("kettle", watch.Plan{})
	r.checkAt("kettle", 90, 90, 90)
	NextMillisecond(r)
	r.checkAt("kettle", 80)
	entries := History(r, r.service, "kettle")
	Must(r, r.backend.Forget(r.Context(), r.load("kettle"), entries[0].At))
	if kept := History(r, r.service, "kettle"); len(entries) != 3 || len(kept) != 3 {
		r.Fatalf("%d entries, of which %d were kept; want 3 and 3", len(entries), len(kept))
	}
	_, err := r.service.Edit(r.Context(), "kettle", func(plan *watch.Plan) {
		plan.Keep = watch.Duration(time.Millisecond)
	})
	Must(r, err)
	NextMillisecond(r)
	r.checkAt("kettle", 70)
	if kept := History(r, r.service, "kettle"); len(kept) != 1 || kept[0].Number != 4 {
		r.Errorf("kept %+v", kept)
	}
}

func holdsLargestReading(r *rig) {
	const rows = 1000
	show := func(word string, bytes int) {
		var page strings.Builder
		for i := range rows {
			fmt.Fprintf(&page, "<li>%s %d %s</li>", word, i, strings.Repeat("x", bytes))
		}
		r.site.Show("<title>List</title><ul>" + page.String())
	}
	const fits = watch.MaxReadingBytes/rows - 20
	show("old", fits)
	spec := watch.Spec{Name: "list", URL: r.site.URL, Recipe: &read.Recipe{
		Row: "li", Fields: []read.Field{{Name: "t", Type: types.Text}},
	}}
	for i := range watch.MaxTargets {
		spec.Notify = append(spec.Notify, fmt.Sprint(r.inbox.URL, i))
	}
	_, err := r.service.Add(r.Context(), spec, watch.AddOptions{})
	Must(r, err)
	show("new", fits)
	outcome, err := r.service.Check(r.Context(), "list")
	Must(r, err)
	if len(outcome.Alerts) != 1 || len(outcome.Alerts[0].Rows) != 2*rows || r.undelivered() != watch.MaxTargets {
		r.Errorf("%d alerts and %d deliveries: %s", len(outcome.Alerts), r.undelivered(), outcome.Watch.Problem)
	}
	show("long", 2*fits)
	outcome, err = r.service.Check(r.Context(), "list")
	Must(r, err)
	if !strings.Contains(outcome.Watch.Problem, "over the limit") {
		r.Errorf("a reading over the limit gave %q", outcome.Watch.Problem)
	}
}

func recordsRacesOnce(r *rig) {
	r.site.Count()
	r.add("kettle", watch.Plan{})
	var racers sync.WaitGroup
	for range 4 {
		s := r.another()
		racers.Go(func() {
			for range 5 {
				if _, err := s.Check(r.Context(), "kettle"); err != nil {
					r.Error(err)
				}
			}
		})
	}
	racers.Wait()
	Run(r, r.service)
	if readings := Audit(r, r.service, r.inbox); readings < 6 {
		r.Errorf("only %d readings", readings)
	}
}

func checksOnce(r *rig) {
	const watches = 10
	r.site.Count()
	for i := range watches {
		r.add(fmt.Sprint("w", i), watch.Plan{Every: everySecond})
	}
	var stops []func()
	for range 3 {
		stops = append(stops, Run(r, r.another()))
	}
	for i := range watches {
		r.awaitChecks(fmt.Sprint("w", i), 3)
		_, err := r.service.Pause(r.Context(), fmt.Sprint("w", i))
		Must(r, err)
	}
	r.awaitOtherChecks(2) // a check that began before the pause reaches the site
	Eventually(r, "each fetch is one reading", func() bool {
		checks := 0
		Must(r, r.service.List(r.Context(), "", func(w *watch.Watch) error { checks += int(w.Checks); return nil }))
		return checks == r.site.Hits()
	})
	Audit(r, r.service, r.inbox)
	for _, stop := range stops {
		stop()
	}
}

func collapsesMissedRuns(r *rig) {
	r.add("kettle", watch.Plan{Every: watch.Duration(time.Hour)})
	r.add("later", watch.Plan{Every: watch.Duration(time.Hour)})
	w, due := r.load("kettle"), r.load("later").Due
	w.Created, w.Due = w.Created.Add(-10*time.Hour), w.Due.Add(-10*time.Hour)
	Must(r, r.backend.Commit(r.Context(), watch.Commit{Watch: w}))
	Run(r, r.another())
	r.awaitChecks("kettle", 2)
	r.awaitOtherChecks(2)
	if w, later := r.load("kettle"), r.load("later"); r.site.Hits() != 3 || time.Until(w.Due) < time.Hour/2 ||
		!later.Due.Equal(due) {
		r.Errorf("%d fetches; due %s and %s", r.site.Hits(), w.Due, later.Due)
	}
}

func pausesAndResumes(r *rig) {
	Run(r, r.another())
	r.add("kettle", watch.Plan{Every: everySecond})
	r.awaitChecks("kettle", 2)
	paused, err := r.service.Pause(r.Context(), "kettle")
	Must(r, err)
	r.awaitOtherChecks(3)
	if w := r.load("kettle"); w.Checks > paused.Checks+1 || !w.Paused { // one may have been under way
		r.Errorf("checks went from %d to %d while paused", paused.Checks, w.Checks)
	}
	_, err = r.service.Resume(r.Context(), "kettle")
	Must(r, err)
	r.awaitChecks("kettle", paused.Checks+3)
}

func keepsAlertsInOrder(r *rig) {
	r.add("kettle", watch.Plan{})
	r.inbox.Down.Store(true)
	stop := Run(r, r.another())
	r.checkAt("kettle", 90, 80, 70)
	Eventually(r, "the failure shows", func() bool { return len(r.load("kettle").Undelivered) == 1 })
	stop()
	r.inbox.Down.Store(false)
	Run(r, r.another())
	want := []string{"changed 100.00 EUR>90.00 EUR", "changed 90.00 EUR>80.00 EUR", "changed 80.00 EUR>70.00 EUR"}
	if got := r.inbox.Await(r, 3); !slices.Equal(got, want) {
		r.Errorf("alerts %q, want %q", got, want)
	}
	Eventually(r, "nothing waits", func() bool {
		return r.undelivered() == 0 && len(r.load("kettle").Undelivered) == 0
	})
}

func redirectsWaitingAlerts(r *rig) {
	mended, other := NewInbox(r), NewInbox(r)
	r.add("kettle", watch.Plan{})
	_, err := r.service.Apply(r.Context(), "kettle", watch.Changes{AddNotify: []string{other.URL}})
	Must(r, err)
	r.inbox.Down.Store(true)
	Run(r, r.another())
	r.checkAt("kettle", 90, 80)
	Eventually(r, "the failure shows", func() bool { return len(r.load("kettle").Undelivered) == 1 })
	stuck, err := r.service.Get(r.Context(), "kettle")
	Must(r, err)
	w, err := r.service.Apply(r.Context(), "kettle", watch.Changes{
		RemoveNotify: stuck.Notify[:1], AddNotify: []string{mended.URL},
	})
	Must(r, err)
	if stuck.Health != watch.Stuck || w.Health != watch.OK || len(w.Notify) != 2 {
		r.Errorf("it was %s, and is %s with the targets %q", stuck.Health, w.Health, w.Notify)
	}
	r.checkAt("kettle", 70)
	want := []string{"changed 100.00 EUR>90.00 EUR", "changed 90.00 EUR>80.00 EUR", "changed 80.00 EUR>70.00 EUR"}
	for _, inbox := range []*Inbox{mended, other} {
		if got := inbox.Await(r, 3); !slices.Equal(got, want) {
			r.Errorf("alerts %q, want %q", got, want)
		}
	}
}

func keepsHeadersAndText(r *rig) {
	behindKey := func(days int) {
		r.site.Handle(func(w http.ResponseWriter, request *http.Request) {
			if request.Header.Get("X-Key") != "s3cret" || request.Header.Get("Cookie") != "id=s3cret" {
				w.WriteHeader(http.StatusUnauthorized)
			}
			fmt.Fprint(w, Terms(days))
		})
	}
	behindKey(30)
	_, err := r.service.Add(r.Context(), watch.Spec{
		Name: "terms", URL: r.site.URL, Text: true, Plan: watch.Plan{Every: everySecond, Notify: []string{r.inbox.URL}},
		Access: watch.Access{Headers: map[string]string{"X-Key": "s3cret"}, Cookies: map[string]string{"id": "s3cret"}},
	}, watch.AddOptions{})
	Must(r, err)
	behindKey(14)
	Run(r, r.another())
	r.inbox.Await(r, 1)
	if text := r.inbox.Alerts()[0].Text; !strings.Contains(text, "within [30 → 14] days") {
		r.Errorf("the alert says %q", text)
	}
}

func isolatesHosts(r *rig) {
	stuck := NewSite(r)
	var held atomic.Int64
	stuck.Handle(func(_ http.ResponseWriter, request *http.Request) {
		held.Add(1)
		<-request.Context().Done()
	})
	for i := range 30 {
		spec := watch.Spec{
			Name: fmt.Sprint("stuck", i), URL: stuck.URL, Recipe: Recipe(), Plan: watch.Plan{Every: everySecond},
		}
		_, err := r.service.Add(r.Context(), spec, watch.AddOptions{Unread: true})
		Must(r, err)
	}
	config := Config(r.open())
	config.Workers = 16
	Run(r, watch.NewService(config))
	r.add("kettle", watch.Plan{Every: everySecond})
	r.awaitChecks("kettle", 3)
	if held.Load() > 8 {
		r.Errorf("one host took %d of 16 workers", held.Load())
	}
}

func leavesCutChecksDue(r *rig) {
	r.add("kettle", watch.Plan{Every: everySecond})
	r.site.Handle(func(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() })
	stop := Run(r, r.another())
	Eventually(r, "a check is under way", func() bool { return r.site.Hits() > 1 })
	stop()
	if w := r.load("kettle"); w.Checks != 1 || w.Failures != 0 {
		r.Errorf("%d checks and %d failures were recorded", w.Checks, w.Failures)
	}
	r.site.Show(Product("€90.00"))
	Run(r, r.another())
	r.inbox.Await(r, 1)
}

func copies(r *rig, openOther func() watch.Backend) {
	r.add("kettle", watch.Plan{})
	r.checkAt("kettle", 90, 80)
	other := openOther()
	for _, step := range []struct {
		replace bool
		want    error
	}{{false, nil}, {false, watch.ErrExists}, {true, nil}} {
		if _, err := watch.Copy(r.Context(), r.backend, other, step.replace); !errors.Is(err, step.want) {
			r.Fatalf("replace %t gave %v, want %v", step.replace, err, step.want)
		}
	}
	s := watch.NewService(Config(other))
	Run(r, s)
	if readings := Audit(r, s, r.inbox); readings != 3 {
		r.Errorf("%d readings were copied", readings)
	}
}
