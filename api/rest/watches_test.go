package rest

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
	"github.com/dowse/dowse/watch/embedded"
)

func TestAWatchFromAddingToRemoving(t *testing.T) {
	t.Parallel()
	c, site, inbox := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t), watchtest.NewInbox(t)
	spec := object{"name": "Küche 1", "url": site.URL, "want": priceWant, "every": "15m", "notify": []string{
		inbox.URL + "/hunter2",
	}, "secret": "hunter2"}
	added := c.call(http.MethodPost, "/v1/watches", spec, http.StatusCreated).
		has("watch.health", "ok", "result.typed.price.amount", "100.00")
	path := added.header.Get("Location")
	if shown := added.body + c.get(path).has("name", "Küche 1").body; strings.Contains(shown, "hunter2") {
		t.Errorf("a secret is shown: %s", shown)
	}
	c.call(http.MethodPost, "/v1/watches", spec, http.StatusConflict)

	for price := range 3 {
		site.Show(watchtest.Product(fmt.Sprintf("€9%d.00", price)))
		c.post(path+"/check", nil).
			has("alerts.0.event", "changed", "alerts.0.after.price.amount", fmt.Sprintf("9%d.00", price))
	}
	site.Refuse(http.StatusForbidden)
	c.post(path+"/check", nil).has("watch.health", "retrying", "watch.last.typed.price.amount", "92.00")
	c.get(path+"/history?limit=2").has("entries.#.number", "[4,5]", "earlier", "4")
	c.get(path+"/history?before=4").has("entries.#.number", "[1,2,3]", "earlier", "")
	c.get(path+"/history?format=jsonl").has("..#", "5")
	c.get(path + "/history?format=csv").says("91.00,EUR")

	c.call(http.MethodPatch, path, object{"cron": "0 9 * * *", "zone": "Europe/Berlin"}, http.StatusOK).
		has("every", "", "zone", "Europe/Berlin", "notify.#", "1")
	c.call(http.MethodPatch, path, object{"every": "2h", "when": []string{"price < 50"}}, http.StatusOK).
		has("cron", "", "when.0", "price < 50")
	c.call(http.MethodPatch, path, object{"when": []string{"cost < 50"}}, http.StatusBadRequest).
		says("none of the fields")
	c.call(http.MethodPost, path+"/test", nil, http.StatusNoContent)
	inbox.Down.Store(true)
	c.call(http.MethodPost, path+"/test", nil, http.StatusBadGateway)
	c.post(path+"/pause", nil).has("health", "paused")
	c.post(path+"/resume", nil).has("health", "retrying")
	c.get("/metrics").says("dowse_watch_changes_total 3\n").
		says(`dowse_http_requests_total{route="/v1/watches/:name/check",status="200"} 4`)

	c.call(http.MethodDelete, path, nil, http.StatusNoContent)
	c.call(http.MethodGet, path, nil, http.StatusNotFound)
	c.call(http.MethodGet, path+"/history?format=csv", nil, http.StatusNotFound)
	c.call(http.MethodPost, "/v1/watches", spec, http.StatusUnprocessableEntity).has("result.status", "blocked")
}

func TestWatchesAreListedInStretches(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	c.get("/v1/watches").has("watches", "[]")
	for _, name := range []string{"c", "a", "d", "b"} {
		c.call(http.MethodPost, "/v1/watches", object{
			"name": name, "url": site.URL, "recipe": priceRecipe,
		}, http.StatusCreated)
	}
	c.get("/v1/watches?limit=2").has("watches.#.name", `["a","b"]`, "next", "b")
	c.get("/v1/watches?limit=2&after=b").has("watches.#.name", `["c","d"]`, "next", "")
	for _, path := range []string{"?limit=x", "?limit=1001", "/a/history?before=x", "/a/history?format=xml"} {
		c.call(http.MethodGet, "/v1/watches"+path, nil, http.StatusBadRequest)
	}
}

func TestALockedWatchTakesItsSecretsAgain(t *testing.T) {
	t.Setenv(secret.Variable, "")
	config, site := apitest.Config(t), watchtest.NewSite(t)
	address := site.URL + "/?token=s3cret"
	task := &watch.Task{Goal: "sign in with {{password}}", Secrets: map[string]string{"password": "s3cret"}}
	spec := watch.Spec{Name: "w", URL: address, Recipe: watchtest.Recipe(), Browse: task}
	_, err := api.New(config).Watches.Add(t.Context(), spec, watch.AddOptions{Unread: true})
	watchtest.Must(t, err)
	config.Watches.Backend = embedded.New(config.Store.(*cache.Store), filepath.Join(t.TempDir(), "keyless.lock"))
	c := newClient(t, config, Config{})
	const path = "/v1/watches/w"
	c.get(path).has("health", "locked")
	c.call(http.MethodPatch, path, object{"url": site.URL + "/other?token=s3cret"}, http.StatusBadRequest)
	c.call(http.MethodPatch, path, object{"values": object{"pin": "1"}}, http.StatusBadRequest).says("password")
	c.call(http.MethodPatch, path, object{"url": address}, http.StatusOK).has("health", "locked")
	shown := c.call(http.MethodPatch, path, object{"values": object{"password": "s3cret-2"}}, http.StatusOK)
	shown.has("health", "new")
	w, err := config.Watches.Backend.Load(t.Context(), "w")
	watchtest.Must(t, err)
	if w.URL != address || w.Browse.Secrets["password"] != "s3cret-2" || strings.Contains(shown.body, "s3cret") {
		t.Errorf("it keeps %s with %v, and shows %s", w.URL, w.Browse.Secrets, shown.body)
	}
}
