package rest

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/watchtest"
)

func withFee(price string) string {
	return watchtest.Product(price) +
		`<p style="position:absolute;margin:0;left:0;top:400px">Delivery: <b class="fee">€4.95</b>`
}

func TestADraftIsCorrectedOnTheLoadThatWasRead(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.WithBrowser(t, apitest.Config(t)), Config{}), watchtest.NewSite(t)
	site.Show(withFee("€100.00"))
	read := object{"url": site.URL, "want": priceWant}
	draft := c.post("/v1/drafts", read).has("reading.typed.price.amount", "100.00")
	path := "/v1/drafts/" + gjson.Get(draft.body, "id").Str
	pick := func(way string, value any, status int) exchange {
		return c.call(http.MethodPost, path+"/pick", object{"field": "price", way: value}, status)
	}
	site.Refuse(http.StatusForbidden)
	c.get(path+"/picture").has("boxes.#.field", `["price"]`, "error", "")
	c.get(path+"/candidates?field=price").has("candidates.0.typed.amount", "100.00")
	pick("selector", "h1", http.StatusBadRequest).says("reads no money value")
	pick("selector", "p[", http.StatusBadRequest)
	pick("example", "€7.77", http.StatusBadRequest).says("copy it from the page")
	pick("point", object{"x": 900, "y": 5000}, http.StatusBadRequest)
	pick("example", "€4.95", http.StatusOK).has("reading.typed.price.amount", "4.95")
	pick("selector", "#price", http.StatusOK).has("reading.typed.price.amount", "100.00")
	pick("point", object{"x": 85, "y": 408}, http.StatusOK).has("reading.typed.price.amount", "4.95")
	c.get(path+"/picture").has("boxes.0.y", "400")
	c.get(path + "/rows").says("4.95,EUR")

	site.Show(withFee("€90.00"))
	c.post("/v1/read", read).has("typed.price.amount", "4.95", "usage.decisions", "0")
	pick("none", true, http.StatusOK).has("reading.missing", `["price"]`)
	c.get(path).has("reading.missing", `["price"]`)
	c.post("/v1/read", read).has("missing", `["price"]`, "usage.decisions", "0")
	c.call(http.MethodGet, "/v1/drafts/other", nil, http.StatusNotFound).says("read it again")
}

func TestADraftSaysWhyAPageCannotBeRead(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	for _, status := range []int{http.StatusInternalServerError, http.StatusServiceUnavailable, http.StatusForbidden} {
		site.Refuse(status)
		for key, subject := range (object{"want": priceWant, "items": true, "text": true}) {
			draft := c.post("/v1/drafts", object{"url": site.URL, key: subject}).has("id", "")
			if why := gjson.Get(draft.body, "reading.error").Str; !strings.HasPrefix(why, "the site ") {
				t.Errorf("%s with status %d: %q", key, status, why)
			}
		}
	}
}

func TestWatchesAreSearchedCountedAndSorted(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	for _, name := range []string{"kettle a", "Kettle b", "kettle c", "toaster"} {
		c.call(http.MethodPost, "/v1/watches", object{"name": name, "url": site.URL, "recipe": priceRecipe},
			http.StatusCreated)
	}
	site.Refuse(http.StatusForbidden)
	c.post("/v1/watches/kettle%20c/check", nil).has("watch.stale", `["price"]`)
	c.get("/v1/watches?sort=health&limit=1").has("watches.#.name", `["kettle c"]`, "totals", `{"ok":3,"retrying":1}`)
	c.get("/v1/watches?search=KETTLE&health=ok&offset=1&brief=true").
		has("watches.#.name", `["Kettle b"]`, "matches", "2", "watches.0.recipe.fields.0.selector", "")
	for _, query := range []string{"sort=size", "health=fine", "offset=-1", "sort=name&after=a"} {
		c.call(http.MethodGet, "/v1/watches?"+query, nil, http.StatusBadRequest)
	}
	for _, path := range []string{"POST /v1/watches", "PATCH /v1/watches/toaster"} {
		method, path, _ := strings.Cut(path, " ")
		c.call(method, path, object{"every": "0m"}, http.StatusBadRequest).says("cannot be 0")
	}
	for _, status := range []int{http.StatusOK, http.StatusConflict} {
		c.call(http.MethodPatch, "/v1/watches/toaster", object{"edition": 1, "every": "15 min"}, status)
	}
	c.call(http.MethodPatch, "/v1/watches/toaster", object{"cron": "a b c d e"}, http.StatusBadRequest).
		says("is no number, day or month")
}

func TestAWatchWhosePageIsNowAboutSomethingElseCanBePickedAgain(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	c.call(http.MethodPost, "/v1/watches", object{"name": "w", "url": site.URL + "/deal", "want": priceWant},
		http.StatusCreated)
	site.Show(strings.ReplaceAll(watchtest.Product("€20.00"), "Steel kettle", "Wool blanket"))
	c.post("/v1/watches/w/check", nil).has("watch.status", "gone")
	draft := c.post("/v1/drafts", object{"watch": "w"}).says("looked for anew")
	c.call(http.MethodPatch, "/v1/watches/w", object{"recipe": gjson.Get(draft.body, "reading.recipe").Value()},
		http.StatusOK).has("health", "ok", "last.typed.price.amount", "20.00")
	c.get("/v1/watches/w/history").has("entries.#.event", `["first","failed","corrected"]`)
}
