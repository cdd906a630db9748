package batch_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/demo"
)

func TestStagesGrowAndOnlyVerdictsAreActedOn(t *testing.T) {
	d := newDesk(t, 9)
	d.start("batch_size: 25", "batch_size: 4")
	d.ok(d.decide("2,escalate", "3,reject,spam", "6,Reject,ABUSE", "9,"))
	dry, err := d.Apply(t.Context(), d.run, "")
	d.ok(err)
	if shown := dry.Plan.Describe(100); !dry.DryRun || len(dry.Plan.Actions) != 7 ||
		!strings.Contains(shown, "/reviews/8/publish csrf={{csrf}}") ||
		!strings.Contains(shown, "set Reason to abuse") {
		t.Fatalf("the dry run shows:\n%s", shown)
	}
	d.wrote()
	d.stage("1:applied stage 2")
	d.stage("3:applied 4:applied 5:applied stage 3")
	early := d.audit()
	d.stage("6:applied 7:applied 8:applied stage 3")
	status, err := d.Verify(t.Context(), d.run, batch.VerifyOptions{All: true})
	d.ok(err)
	d.wrote("1/publish", "3/reject", "4/publish", "5/publish", "6/reject", "7/publish", "8/publish")
	if status.States[batch.Applied] != 7 || fmt.Sprint(status.Escalated) != "[2]" || status.Undecided != 1 {
		t.Errorf("status %+v", status)
	}
	_, err = d.Approve(t.Context(), d.run, batch.Consent{Plan: d.plan().Digest})
	wantError(t, err, batch.ErrRefused, "no verdict calls")
	wantError(t, d.decide("1,reject,spam"), batch.ErrInvalid, "it is applied")

	events := d.audit()
	if !reflect.DeepEqual(events[:len(early)], early) || events[len(events)-1].Number != len(events) {
		t.Errorf("the audit log was rewritten: %v, then %v", early, events)
	}
	skills, _ := agent.ListSkills(t.Context(), d.Store)
	if len(skills) != 1 || !strings.Contains(fmt.Sprint(events), "skill: replayed") {
		t.Errorf("%d skills for one goal: %v", len(skills), events)
	}
}

func TestApprovalIsRefused(t *testing.T) {
	d := newDesk(t, 3)
	now := time.Now()
	d.Now = func() time.Time { return now }
	d.start()
	other := d.run
	d.start()
	d.refuses("made-up", "not the latest approval")

	token := d.approve()
	_, err := d.Apply(t.Context(), other, token)
	wantError(t, err, batch.ErrRefused, "not the latest approval of "+other)
	now = now.Add(batch.ApprovalLife)
	d.refuses(token, "expired")

	token, seen := d.approve(), d.plan().Digest
	d.ok(d.decide("3,escalate"))
	d.refuses(token, "a verdict changed")
	d.ok(d.decide("3,publish"))
	d.refuses(token, "a verdict changed")
	_, err = d.Approve(t.Context(), d.run, batch.Consent{Plan: seen})
	wantError(t, err, batch.ErrRefused, "not the present plan")

	token = d.approve()
	d.approve()
	d.refuses(token, "not the latest approval")
	d.wrote()

	token = d.approve()
	d.ok(d.decide("3,publish"))
	now = now.Add(batch.ApprovalLife - time.Second)
	_, err = d.Apply(t.Context(), d.run, token)
	d.ok(err)
	d.refuses(token, "has been used")
	d.wrote("1/publish")

	// A reread that contradicts the record changes what the small stages should try first.
	d.ok(d.decide("3,reject,spam"))
	token = d.approve()
	d.site.Edit(1, func(r *demo.Review) { r.Status = "Pending" })
	_, err = d.Verify(t.Context(), d.run, batch.VerifyOptions{All: true})
	d.ok(err)
	d.refuses(token, "the plan changed")
	d.wrote("1/publish")
	if log := fmt.Sprint(d.audit()); strings.Count(log, " refused ") != 7 {
		t.Errorf("the refusals are not all logged: %s", log)
	}
}

func TestChangingAVerdictStopsTheStageUnderWay(t *testing.T) {
	d := newDesk(t, 3)
	d.start()
	d.stage("1:applied stage 2")
	d.OnItem = func(*batch.Item) { d.ok(d.decide("3,escalate")) }
	if outcome := d.stage("2:applied stage 2"); !strings.Contains(outcome.Stopped, "a verdict changed") {
		t.Errorf("stopped by %q", outcome.Stopped)
	}
	d.wrote("1/publish", "2/publish")
}

func TestErrorsHoldTheStageAndOpenTheBreaker(t *testing.T) {
	d := newDesk(t, 6)
	d.start("errors_in_a_row: 3", "errors_in_a_row: 2")
	refuse := func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "no", http.StatusInternalServerError) }
	d.onWrite(refuse)
	d.stage("1:failed stage 1")
	d.intercept(nil)
	d.stage("2:applied stage 2")
	d.onWrite(refuse)
	outcome := d.stage("3:failed 4:failed stage 2")
	if !outcome.Status.BreakerOpen || !strings.Contains(outcome.Results[0].Problem, "status 500") {
		t.Fatalf("outcome %+v", outcome)
	}
	_, err := d.Approve(t.Context(), d.run, batch.Consent{Plan: d.plan().Digest})
	wantError(t, err, batch.ErrRefused, "breaker")
	_, err = d.Approve(t.Context(), d.run, batch.Consent{Plan: d.plan().Digest, ResetBreaker: true})
	d.ok(err)
	// A site that says yes and does nothing has failed too.
	d.onWrite(func(http.ResponseWriter, *http.Request) { d.intercept(nil) })
	d.stage("5:failed 6:applied stage 2")
	d.wrote("2/publish", "6/publish")
}

func TestChangedItemsAreSkipped(t *testing.T) {
	d := newDesk(t, 5)
	d.queue("tokens: [csrf]", "tokens: [csrf]\n  volatile: [product]")
	d.site.Edit(2, func(r *demo.Review) { r.Status = "Published" })
	_, err := d.Harvest(t.Context(), d.run, 0, 0)
	d.ok(err)
	d.ok(d.decide("1,publish", "2,publish", "3,publish", "4,publish", "5,publish"))
	d.site.Edit(1, func(r *demo.Review) { r.Text += " Visit my shop." })
	d.site.Edit(5, func(r *demo.Review) { r.Product = "Renamed" })
	d.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/reviews/3":
			http.NotFound(w, r)
		case "/reviews/4":
			http.Redirect(w, r, "/reviews/5", http.StatusFound)
		default:
			return false
		}
		return true
	})
	for _, want := range []string{"1:skipped", "2:skipped", "3:skipped", "4:waiting"} {
		d.stage(want + " stage 1")
	}
	d.stage("5:applied stage 2")
	d.intercept(nil)
	d.stage("4:applied stage 3")
	d.wrote("4/publish", "5/publish")
}

func TestAnItemInDoubtBlocksEveryRunUntilItIsVerified(t *testing.T) {
	d := newDesk(t, 2)
	d.start()
	other, token := d.run, d.approve()
	d.start()
	// The write arrives, its answer is lost, and the site then stays down.
	d.onWrite(func(_ http.ResponseWriter, r *http.Request) {
		d.site.ServeHTTP(httptest.NewRecorder(), r)
		d.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			http.Error(w, "down", http.StatusBadGateway)
			return true
		})
		panic(http.ErrAbortHandler)
	})
	d.stage("1:in_doubt stage 1")
	_, err := d.Approve(t.Context(), d.run, batch.Consent{Plan: d.plan().Digest})
	wantError(t, err, batch.ErrRefused, "in doubt")
	_, err = d.Apply(t.Context(), other, token)
	wantError(t, err, batch.ErrRefused, "batch verify "+d.run)
	if status, err := d.Verify(t.Context(), d.run, batch.VerifyOptions{}); err == nil ||
		status.States[batch.InDoubt] != 1 {
		t.Fatalf("verified on a site that is down: %+v, %v", status, err)
	}
	d.intercept(nil)
	if status, err := d.Verify(t.Context(), d.run, batch.VerifyOptions{}); err != nil ||
		status.States[batch.Applied] != 1 {
		t.Fatalf("status %+v, %v", status, err)
	}
	d.stage("2:applied stage 2")
	d.wrote("1/publish", "2/publish")
}

func TestTheIntentIsStoredFirstAndTheRateLimitSpansStages(t *testing.T) {
	d := newDesk(t, 2)
	now := time.Now()
	d.Now = func() time.Time { return now }
	d.start("per_minute: 120", "per_minute: 1")
	d.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		status, err := d.Status(t.Context(), d.run)
		if r.Method == http.MethodPost && (err != nil || status.States[batch.InDoubt] != 1) {
			t.Errorf("a write arrived with no intent stored: %+v, %v", status, err)
		}
		return false
	})
	d.stage("1:applied stage 2")
	token := d.approve()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	if outcome, err := d.Apply(ctx, d.run, token); err != nil || outcome.Stopped != "interrupted" {
		t.Fatalf("outcome %+v, %v", outcome, err)
	}
	d.wrote("1/publish")
	now = now.Add(time.Minute)
	d.stage("2:applied stage 3")
}

func TestReadingChangesNothing(t *testing.T) {
	d := newDesk(t, 21)
	var queries atomic.Int32
	d.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == "/graphql" {
			queries.Add(1)
			return true
		}
		d.site.ServeHTTP(w, r)
		if r.Method == http.MethodGet {
			fmt.Fprint(w, `<script>fetch("/seen", {method: "POST"}); navigator.sendBeacon("/beacon"); `+
				`fetch("/graphql", {method: "POST"})</script>`)
		}
		return true
	})
	if status := d.queue("limits:", "read_posts: [/graphql]\nlimits:"); status.Items != 21 || status.Partial {
		t.Fatalf("status %+v", status)
	}
	sheet, err := d.Harvest(t.Context(), d.run, 20, 5)
	d.ok(err)
	if len(sheet.Items) != 1 || sheet.Items[0].Values["text"] != `Très bien; "five stars" from me & my family.` ||
		queries.Load() != 3 {
		t.Fatalf("harvested %+v with %d queries", sheet.Items[0], queries.Load())
	}
	d.wrote()
	d.ok(d.decide("21,publish"))
	d.stage("21:applied stage 2")
	_, err = d.Verify(t.Context(), d.run, batch.VerifyOptions{All: true})
	d.ok(err)
	d.wrote("21/publish")
	if status, err := d.Queue(t.Context(), sheet.Definition, 2); err != nil || status.Items != 2 || !status.Partial {
		t.Errorf("with a limit: %+v, %v", status, err)
	}
	sheet.Definition.Item.URL = "/reviews/{{id}}/delete"
	_, err = d.Queue(t.Context(), sheet.Definition, 2)
	wantError(t, err, nil, "reads like an order")
}

func TestWritesStayOnTheOrigin(t *testing.T) {
	d := newDesk(t, 5)
	var strays atomic.Int32
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer elsewhere.Close()
	sheet := d.start("errors_in_a_row: 3", "errors_in_a_row: 9")
	d.ok(d.decide("2,reject,spam", "4,reject,spam"))
	for i, code := range []int{http.StatusTemporaryRedirect, http.StatusSeeOther} {
		d.onWrite(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, elsewhere.URL, code) })
		d.stage(fmt.Sprintf("%d:failed stage 1", 2*i+1))
		d.stage(fmt.Sprintf("%d:failed stage 1", 2*i+2))
	}
	d.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		fmt.Fprintf(w, `<!doctype html><table><tr data-id="%s/1"><td>One</table>`, elsewhere.URL)
		return true
	})
	sheet.Definition.Item.URL = "{{id}}"
	_, err := d.Queue(t.Context(), sheet.Definition, 0)
	wantError(t, err, nil, "is not on "+d.origin)
	if strays.Load() != 0 {
		t.Errorf("%d requests left the origin", strays.Load())
	}
}

func TestValuesAreEscapedAndSecretsAreKeptNowhere(t *testing.T) {
	d := newDesk(t, 2)
	const text = `../a b/?x=1&y="2"#{{csrf}}\ +%41`
	d.site.Edit(1, func(r *demo.Review) { r.Text = text })
	d.site.Edit(2, func(r *demo.Review) { r.Text = ".." })
	d.queue("url: /reviews/{{id}}/publish", `url: "/api/{{text}}/end?q={{text}}&t={{csrf}}"`,
		`form: {csrf: "{{csrf}}"}`, `json: {id: "{{id:number}}", said: ["<{{text}}>"], big: 9007199254740993}`+
			"\n      header: {X-Token: \"{{csrf}}\"}")
	_, err := d.Harvest(t.Context(), d.run, 0, 0)
	d.ok(err)
	wantError(t, d.decide("2,publish"), batch.ErrInvalid, "another path")
	d.ok(d.decide("1,publish"))
	d.onWrite(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		want, _ := json.Marshal(map[string]any{"id": 1, "said": []string{"<" + text + ">"}, "big": 9007199254740993})
		if r.URL.Path != "/api/"+text+"/end" || strings.Count(r.URL.EscapedPath(), "/") != 3 ||
			r.FormValue("q") != text || !bytes.Equal(body, want) || r.Header.Get("X-Token") != d.site.Token {
			t.Errorf("received %s with %s and %v", r.URL, body, r.Header)
		}
		http.Redirect(w, r, "http://127.0.0.1:1/", http.StatusFound) // the error quotes the request's address
	})
	token := d.approve()
	outcome, err := d.Apply(t.Context(), d.run, token)
	d.ok(err)
	kept := fmt.Sprint(outcome.Results)
	d.ok(d.Store.Scan(t.Context(), "", func(_ string, value []byte) error {
		kept += string(value)
		return nil
	}))
	if strings.Contains(kept, d.site.Token) || strings.Contains(kept, token) ||
		!strings.Contains(outcome.Results[0].Problem, "t={{csrf}}") {
		t.Errorf("a secret is kept, or its slot is not: %s", kept)
	}
}

func TestAPageIsGoneOnlyWhileTheQueueIsThere(t *testing.T) {
	d := newDesk(t, 3)
	d.start("expect: {status: Published}", "expect_gone: true")
	afterWrite := func(prefix string, answer http.Handler) {
		d.onWrite(func(http.ResponseWriter, *http.Request) {
			d.intercept(func(w http.ResponseWriter, r *http.Request) bool {
				if strings.HasPrefix(r.URL.Path, prefix) {
					answer.ServeHTTP(w, r)
				}
				return strings.HasPrefix(r.URL.Path, prefix)
			})
		})
	}
	afterWrite("/", http.NotFoundHandler())
	d.stage("1:in_doubt stage 1")
	status, err := d.Verify(t.Context(), d.run, batch.VerifyOptions{GiveUp: true})
	if err != nil || status.States[batch.Failed] != 1 {
		t.Fatalf("status %+v, %v", status, err)
	}
	afterWrite("/reviews/2", http.NotFoundHandler())
	d.stage("2:applied stage 2")
	afterWrite("/reviews/3", http.RedirectHandler("/reviews", http.StatusFound))
	d.stage("3:applied stage 3")
}

func TestVerdictsAreCheckedAndTakenWhole(t *testing.T) {
	d := newDesk(t, 3)
	d.queue()
	sheet, err := d.Harvest(t.Context(), d.run, 0, 2)
	d.ok(err)
	for row, want := range map[string]string{
		"9,publish":                         `line 3, item "9": the run has no such item`,
		"2,delete":                          "use one of escalate, publish, reject",
		"2,reject":                          "reject needs a reason",
		"2,reject,rude":                     "use one of spam, abuse",
		"2,reject,sp\xe4m":                  "not UTF-8",
		"1,escalate":                        "line 2 decides otherwise",
		"3,publish":                         "harvest it first",
		"2,publish,," + sheet.Items[0].Seen: "another item",
	} {
		wantError(t, d.decide("1,publish", row), batch.ErrInvalid, want)
	}
	if plan := d.plan(); len(plan.Actions) != 0 {
		t.Errorf("a part of a refused file was taken: %v", plan.Actions)
	}

	d.ok(d.Store.Put(t.Context(), "batch/run/"+d.run, []byte(`{"version": 2, "run": "reviews-1"}`)))
	_, err = d.Status(t.Context(), d.run)
	wantError(t, err, cache.ErrNewer, "upgrade")
}

func TestHarvestRefusesPagesThatItCannotRead(t *testing.T) {
	d := newDesk(t, 4)
	d.queue("selector: blockquote", "selector: .moved")
	sheet, err := d.Harvest(t.Context(), d.run, 0, 0)
	wantError(t, err, nil, `with 3 unread in a row: field "text" is absent`)
	if sheet.Items[0].State != batch.Listed {
		t.Errorf("item %+v", sheet.Items[0])
	}
	d.intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		fmt.Fprint(w, `<!doctype html><title>Sign in</title><input name=user><input type=password>`)
		return true
	})
	_, err = d.Harvest(t.Context(), d.run, 0, 0)
	wantError(t, err, nil, "asks to sign in")
}

func TestAPageCannotSendAGoalsWriteTwice(t *testing.T) {
	d := newDesk(t, 1)
	d.start()
	d.ok(d.decide("1,reject,spam"))
	d.intercept(func(w http.ResponseWriter, r *http.Request) bool {
		d.site.ServeHTTP(w, r)
		if r.Method == http.MethodGet {
			fmt.Fprint(w, `<script>onsubmit = async event => {
				event.preventDefault();
				const send = () => fetch(event.target.action, {method: "POST",
					body: new URLSearchParams(new FormData(event.target))});
				await Promise.allSettled([send(), send()]);
				location.reload();
			}</script>`)
		}
		return true
	})
	outcome, err := d.Apply(t.Context(), d.run, d.approve())
	d.ok(err)
	d.wrote("1/reject")
	if outcome.Results[0].State != batch.Applied {
		t.Errorf("outcome %+v", outcome)
	}
}
