package mcp_test

import (
	"bytes"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/api/mcp"
	"github.com/dowse/dowse/internal/watchtest"
)

func teaShop(t *testing.T) *site {
	needBrowser(t)
	return newSite(t, map[string]string{
		"/": `<title>Tea shop</title><h1>Tea shop</h1><form role="search" action="/search">
			<input type="search" name="q" aria-label="Search">
<select name="size" aria-label="Size"><option>Small<option>Large</select><button>Find</button></form>
<a href="/p/1" target="_blank">Offer</a><script>console.log("ready"); console.error("no stock feed");
	fetch("/feed")</script>`,
		"/search": listing(4),
		"/p/1":    product("Théière number 1", "€1.50"),
		"/account": `<title>Account</title><h1>Account</h1><label>Photo <input type="file"></label>` +
			`<label>Code <input oninput="console.log(out.textContent = 'Got ' + this.value)"></label><p id="out"></p>`,
	})
}

func numberOf(t *testing.T, snapshot, label string) string {
	t.Helper()
	return match(t, snapshot, `\[(\d+)\] \w+ "`+regexp.QuoteMeta(label)+`"`)
}

func TestTabLastsBetweenCalls(t *testing.T) {
	shop, c := teaShop(t), start(t, mcp.Config{})
	first := c.ok("snapshot", `{"url":%q}`, shop.URL)
	expect(t, first, "Tab t1.", `Text: "Tea shop`, `["Small" "Large"]`)
	typed := c.ok("act", `{"op":"type","control":%s,"text":"teapot"}`, numberOf(t, first, "Search"))
	if strings.Contains(typed, `"Offer"`) {
		t.Errorf("a control that did not change is shown again:\n%s", typed)
	}
	results := c.ok("run_plan", `{"steps":[{"op":"select","control":%s,"text":"Large"},{"op":"click","control":%s}]}`,
		numberOf(t, first, "Size"), numberOf(t, first, "Find"))
	if got := shop.got("GET /search"); len(got) != 1 || got[0] != "GET /search?q=teapot&size=Large" {
		t.Errorf("the site received %q", got)
	}
	expect(t, c.ok("items", `{"tab":"t1"}`), `"items":4`)
	expect(t, c.ok("snapshot", `{"find":"NUMBER 3"}`), "1 of 4 controls")

	// On the new page the first control is a link, which the old number must not reach.
	expect(t, c.fails("stale", "act", `{"op":"click","control":%s}`, numberOf(t, first, "Search")), "Théière number 1")
	c.fails("invalid", "act", `{"op":"click","control":999}`)
	c.fails("refused", "act", `{"op":"navigate","text":%q}`, strings.Replace(shop.URL, "127.0.0.1", "localhost", 1))
	if got := shop.got("GET /p/"); len(got) > 0 {
		t.Errorf("the site received %q", got)
	}
	c.ok("act", `{"op":"click","control":%s}`, numberOf(t, results, "Théière number 1"))
	expect(t, c.ok("read", `{"tab":"t1","want":%s}`, priceWant), `"amount":"1.50"`)
}

func TestLogsPicturesAndPopups(t *testing.T) {
	shop, c := teaShop(t), start(t, mcp.Config{})
	result, err := c.CallTool(t.Context(), &sdk.CallToolParams{
		Name: "snapshot", Arguments: map[string]any{"url": shop.URL, "screenshot": true},
	})
	if err != nil || len(result.Content) != 2 {
		t.Fatalf("got %v, %v; want text and a picture", result, err)
	}
	if _, err := png.Decode(bytes.NewReader(result.Content[1].(*sdk.ImageContent).Data)); err != nil {
		t.Error(err)
	}
	expect(t, c.ok("console", `{}`), "log ready")
	errors := c.ok("console", `{"errors":true}`)
	if strings.Contains(errors, "ready") || !strings.Contains(errors, "no stock feed") {
		t.Errorf("the errors are:\n%s", errors)
	}
	expect(t, c.ok("network", `{"find":"/feed"}`), "Lines: 1.", "GET 404")
	expect(t, c.ok("act", `{"op":"click","label":"Offer"}`), "/p/1")
	opener := match(t, c.ok("tabs", `{}`), `"id":"(\w+)","title":"Tea shop"`)
	expect(t, c.ok("tabs", `{"switch":%q}`, opener), "Title: Tea shop")
}

func TestBrowseLearnsASkill(t *testing.T) {
	shop, c := teaShop(t), start(t, mcp.Config{})
	const task = `{"url":%q,"goal":"search for {{item}} and open the first result","values":{"item":%q},"want":%s}`
	expect(t, c.ok("browse", task, shop.URL, "teapot", priceWant), "done. Tab t1.", `"skill":"learned"`,
		`"amount":"1.50"`)
	expect(t, c.ok("browse", task, shop.URL, "urn", priceWant), "done. Tab t1.", `"skill":"replayed"`)
	id := match(t, c.ok("skills", `{}`), `"id":"([^"]+)"`)
	expect(t, c.ok("skills", `{"id":%q}`, id), `"steps":[`)
	c.ok("forget", `{"skill":%q}`, id)
	expect(t, c.ok("skills", `{}`), "Skills: 0.")
	expect(t, c.ok("browse", `{"url":%q,"goal":"search for cups"}`, shop.URL), "Théière number 4")
	c.fails("blocked", "browse", `{"goal":"open the giraffe enclosure","max_steps":2}`)
}

func TestSecretsAndFilesStayWithTheUser(t *testing.T) {
	allowed, other := filepath.Join(t.TempDir(), "allowed.txt"), filepath.Join(t.TempDir(), "other.txt")
	for _, file := range []string{allowed, other} {
		if err := os.WriteFile(file, []byte("x"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	shop, c := teaShop(t), start(t, mcp.Config{Files: []string{allowed}})
	shown := c.ok("browse",
		`{"url":%q,"goal":"type {{code}} into Code","values":{"code":"quince-jelly"},"secret":["code"]}`,
		shop.URL+"/account") +
		c.ok("snapshot", `{}`) + c.ok("console", `{}`) + c.ok("markdown", `{"tab":"t1","full":true}`)
	if strings.Contains(shown, "quince") || !strings.Contains(shown, "Got {{code}}") {
		t.Errorf("the secret is not masked in:\n%s", shown)
	}
	c.fails("invalid", "act", `{"op":"upload","label":"Photo","text":%q}`, other)
	expect(t, c.ok("act", `{"op":"upload","label":"Photo","text":%q}`, allowed), `"Photo" (filled)`)
}

func TestBusyTabRefusesASecondCall(t *testing.T) {
	shop, c := teaShop(t), start(t, mcp.Config{MaxTabs: 2})
	arrived, ended := make(chan struct{}, 1), make(chan bool)
	shop.HandleFunc("/slow",
		func(_ http.ResponseWriter, r *http.Request) { arrived <- struct{}{}; <-r.Context().Done() })
	go func() { _, failed := c.call("snapshot", `{"url":%q}`, shop.URL+"/slow"); ended <- failed }()
	<-arrived
	c.fails("busy", "act", `{"tab":"t1","op":"back"}`)
	c.fails("busy", "markdown", `{"tab":"t1"}`)
	expect(t, c.ok("network", `{"tab":"t1"}`), "GET waiting")
	expect(t, c.ok("snapshot", `{"url":%q}`, shop.URL), "Tab t2.")
	expect(t, c.fails("busy", "snapshot", `{"url":%q,"tab":"new"}`, shop.URL), "2 tabs are open")
	expect(t, c.ok("tabs", `{}`), `{"tab":"t1","busy":true}`)
	c.ok("tabs", `{"close":"t1"}`)
	if !<-ended {
		t.Error("the call on a closed tab succeeded")
	}
	expect(t, c.ok("snapshot", `{"url":%q,"tab":"new"}`, shop.URL), "Tab t3.")
}

func TestIdleTabCloses(t *testing.T) {
	shop, c := teaShop(t), start(t, mcp.Config{Idle: 20 * time.Millisecond})
	c.ok("snapshot", `{"url":%q}`, shop.URL) // it takes longer, and a tab at work is not idle
	watchtest.Eventually(t, "the tab closes",
		func() bool { _, failed := c.call("console", `{"tab":"t1"}`); return failed })
	c.fails("no_tab", "snapshot", `{"tab":"t1"}`)
}

func TestClientNeverGetsAnothersTabByDefault(t *testing.T) {
	shop, server := teaShop(t), newServer(t, mcp.Config{})
	address := overHTTP(t, server)
	for _, version := range []string{withSessions, withoutSessions} {
		one := connect(t, server, setup{version: version, address: address})
		other := connect(t, server, setup{version: version, address: address})
		id := match(t, one.ok("snapshot", `{"url":%q}`, shop.URL), `Tab (t\d+)`)
		other.fails("no_tab", "snapshot", `{}`)
		expect(t, one.ok("snapshot", `{"tab":%q}`, id), "Tea shop")
	}
}
