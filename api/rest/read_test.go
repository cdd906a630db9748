package rest

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/dowse/dowse/api/internal/apitest"
	"github.com/dowse/dowse/internal/watchtest"
)

func TestARecipeIsFoundKeptAndRunAgain(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	request := object{"url": site.URL + "/kettle", "want": priceWant}
	found := c.post("/v1/read", request).
		has("status", "ok", "typed.price.amount", "100.00", "usage.decisions", "1", "source", site.URL+"/kettle")
	c.post("/v1/read", request).has("typed.price.amount", "100.00", "usage.decisions", "0")

	id := c.get("/v1/recipes").has("recipes.#", "1").at("recipes.0.id")
	c.get("/v1/recipes?site=other.example").has("recipes.#", "0")
	c.get("/v1/recipes/"+id).has("recipe.fields.0.selector", found.at("selectors.price"))
	html := watchtest.Product("€7.50")
	c.post("/v1/extract", object{"html": html, "recipe": json.RawMessage(found.at("recipe"))}).
		has("typed.price.amount", "7.50", "usage.decisions", "0")
	c.post("/v1/extract", object{"html": html, "recipe_id": id}).has("typed.price.amount", "7.50")
	c.call(http.MethodPost, "/v1/recipes/"+id+"/rollback", nil, http.StatusConflict)

	site.Show(strings.ReplaceAll(html, `id="price"`, `id="cost"`))
	request["fresh"], request["explain"] = true, true
	c.post("/v1/read", request).has("selectors.price", "#cost", "candidates.price.0.rule.selector", "#cost")
	c.post("/v1/recipes/"+id+"/rollback", nil).has("recipe.fields.0.selector", "#price")
	c.call(http.MethodDelete, "/v1/recipes/"+id, nil, http.StatusNoContent)
	c.call(http.MethodDelete, "/v1/recipes/"+id, nil, http.StatusNotFound)
	c.call(http.MethodPost, "/v1/extract", object{"html": html, "recipe_id": id}, http.StatusNotFound)
}

func listPage(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, "<title>Kettles</title><main><h1>Kettles</h1><ul>")
	for i := range 6 {
		fmt.Fprintf(w, `<li class="card"><h2><a href="/p/%[1]s%[2]d">Steel kettle %[1]s%[2]d</a></h2>`+
			`<b class="price">€2%[2]d.00</b>`, r.FormValue("page"), i)
	}
	fmt.Fprint(w, "</ul>")
	if r.FormValue("page") == "" {
		fmt.Fprint(w, `<a rel="next" href="?page=2">Next</a>`)
	}
}

func TestItemsMarkdownAndAskAnswerAsTheCommandsDo(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	site.Handle(listPage)
	c.post("/v1/items", object{"url": site.URL}).
		has("items.#", "6", "items.1.price.amount", "21.00", "next", site.URL+"?page=2")
	c.post("/v1/items", object{"url": site.URL, "pages": 3}).has("items.#", "12", "pages", "2", "stopped", "end")
	c.call(http.MethodPost, "/v1/items", object{"url": site.URL, "list": 9}, http.StatusBadRequest)

	hits := site.Hits()
	html := `<title>Care</title><main><h1>Care</h1><p>Descale the kettle with <a href="vinegar">vinegar</a> once a ` +
		`month.</p><p>The warranty lasts for two years from the day of purchase.</p></main>`
	c.post("/v1/markdown", object{"html": html, "base_url": site.URL + "/help/"}).has("title", "Care").
		says("[vinegar](" + site.URL + "/help/vinegar)")
	c.post("/v1/markdown", object{"html": html, "query": "zebras"}).has("status", "error").says("no section")
	c.post("/v1/ask", object{"html": html, "question": "how long does the warranty last?"}).has("found", "true").
		says("two years")
	c.post("/v1/items", object{"html": html, "base_url": site.URL}).has("status", "ok", "items.#", "0")
	if site.Hits() != hits {
		t.Error("base_url was fetched")
	}
}

func TestAPageThatCannotBeReadIsAResultWithItsStatus(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	address := strings.Replace(site.URL, "://", "://ada:hunter2@", 1)
	for code, status := range map[int]string{
		http.StatusForbidden: "blocked", http.StatusNotFound: "gone", http.StatusInternalServerError: "error",
	} {
		site.Refuse(code)
		for path, request := range map[string]object{
			"/v1/read": {"want": priceWant}, "/v1/extract": {"recipe": priceRecipe}, "/v1/items": {},
			"/v1/markdown": {}, "/v1/ask": {"question": "why?"},
		} {
			request["url"] = address
			if got := c.post(path, request).has("status", status); strings.Contains(got.body, "hunter2") {
				t.Errorf("%s shows the password: %s", path, got.body)
			}
		}
	}
}

func TestMaxAgeAndValidatorsSpareTheSite(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	var bodies atomic.Int64
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", `"1"`)
		if r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		bodies.Add(1)
		fmt.Fprint(w, watchtest.Product("€5.00"))
	})
	readAt := func(maxAge int) string {
		watchtest.NextMillisecond(t)
		return c.post("/v1/extract", object{"url": site.URL, "recipe": priceRecipe, "max_age": maxAge}).
			has("typed.price.amount", "5.00").at("read_at")
	}
	first := readAt(0)
	if again := readAt(600); again != first || site.Hits() != 1 {
		t.Errorf("with max_age: read at %s after %d requests, want %s after 1", again, site.Hits(), first)
	}
	if again := readAt(0); again == first || site.Hits() != 2 || bodies.Load() != 1 {
		t.Errorf("without: read at %s after %d requests and %d bodies, want a later time, 2 and 1",
			again, site.Hits(), bodies.Load())
	}
}

func TestABatchStreamsInOrderAndOneBadAddressCostsOneLine(t *testing.T) {
	t.Parallel()
	c, quick := newClient(t, apitest.Config(t), Config{}), watchtest.NewSite(t)
	slow, _, release := heldSite(t)
	request := object{
		"urls": []string{quick.URL, slow.URL, "../../testdata/kettle.html", quick.URL + "/2"}, "recipe": priceRecipe,
	}
	response, err := c.send(http.MethodPost, "/v1/batch", request)
	watchtest.Must(t, err)
	defer response.Body.Close()
	line, _ := bufio.NewReader(response.Body).ReadString('\n') // while the second page is still held
	exchange{T: t, body: line}.has("source", quick.URL, "typed.price.amount", "100.00").says("read_at")
	release()
	c.post("/v1/batch", request).
		has("..#.status", `["ok","ok","error","ok"]`, "..1.source", slow.URL, "..3.source", quick.URL+"/2")
}

func TestBrowserRequests(t *testing.T) {
	t.Parallel()
	c, site := newClient(t, apitest.WithBrowser(t, apitest.Config(t)), Config{}), watchtest.NewSite(t)
	site.Handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/kettle" {
			fmt.Fprint(w, watchtest.Product("€42.00"))
			return
		}
		fmt.Fprint(w, `<title>Shop</title><h1>Shop</h1><a href="/about">About us</a> <a href="/kettle">Kettle</a>`)
	})
	task := object{"url": site.URL, "goal": "open Kettle", "want": priceWant}
	c.post("/v1/run", task).
		has("status", "done", "skill", "learned", "url", site.URL+"/kettle", "read.typed.price.amount", "42.00")
	c.post("/v1/run", task).has("status", "done", "skill", "replayed")

	hits := site.Hits()
	form := `<title>Kettle</title><h1>Kettle</h1><label>Size <select onchange="price.textContent = '€30.00'">` +
		`<option>Small<option>Large</select></label><p id="price">€20.00</p><img src="/photo">`
	c.post("/v1/run", object{"html": form, "base_url": site.URL, "goal": "choose Large for Size", "want": priceWant}).
		has("status", "done", "skill", "", "read.typed.price.amount", "30.00")
	if site.Hits() != hits {
		t.Error("a task on posted HTML reached the network")
	}

	scripted := object{
		"html": `<h1>Kettle</h1><p id="price"></p><script>price.textContent = "€3.00"</script>`, "recipe": priceRecipe,
		"no_heal": true,
	}
	c.post("/v1/extract", scripted).has("missing.0", "price")
	scripted["render"] = "always"
	c.post("/v1/extract", scripted).has("typed.price.amount", "3.00")

	picture := c.post("/v1/picture", object{
		"url": site.URL + "/kettle", "selectors": object{"price": "#price", "gift": "#gift"},
	}).has("undrawn", `["gift"]`)
	if _, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(picture.at("png")))); err != nil {
		t.Error(err)
	}
}
