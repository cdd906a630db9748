package mcp_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/dowse/dowse/api/mcp"
)

func TestToolsSayWhatTheyChange(t *testing.T) {
	list, err := start(t, mcp.Config{}).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	groups := map[string][]string{}
	for _, tool := range list.Tools {
		group := "adds"
		if tool.Annotations.ReadOnlyHint {
			group = "reads"
		} else if *tool.Annotations.DestructiveHint {
			group = "destroys"
		}
		if !strings.HasPrefix(tool.Name, "batch_") {
			groups[group] = append(groups[group], tool.Name)
		}
		if schema, _ := json.Marshal(tool.InputSchema); strings.Contains(string(schema), `"type":[`) {
			t.Errorf("%s has a property of several types: %s", tool.Name, schema)
		}
	}
	for group, want := range map[string]string{
		"reads": "ask console crawl_list crawl_results extract items markdown more network read recipes skills " +
			"snapshot watch_history watch_list",
		"adds":     "crawl crawl_cancel watch_add watch_check",
		"destroys": "act browse forget run_plan tabs watch_edit watch_remove",
	} {
		if got := strings.Join(groups[group], " "); got != want {
			t.Errorf("%s: got %s, want %s", group, got, want)
		}
	}
}

func TestRecipeFromReadServesExtract(t *testing.T) {
	shop := newSite(t, map[string]string{
		"/kettle": product("Kettle", "€49.90"), "/toaster": product("Toaster", "€29.00"),
	})
	c := start(t, mcp.Config{})
	text := c.ok("read", `{"url":%q,"want":%s,"tab":null}`, shop.URL+"/kettle", priceWant)
	if strings.Contains(text, `"recipe"`) {
		t.Errorf("the recipe came unasked: %s", text)
	}
	inside, _ := split(t, c.ok("read", `{"url":%q,"want":%s,"with_recipe":true}`, shop.URL+"/kettle", priceWant))
	expect(t, inside, `"amount":"49.90"`, `"decisions":0`)
	var found struct{ Recipe json.RawMessage }
	if err := json.Unmarshal([]byte(inside), &found); err != nil {
		t.Fatal(err)
	}
	expect(t, c.ok("extract", `{"url":%q,"recipe":%s}`, shop.URL+"/toaster", found.Recipe), `"amount":"29.00"`)
	expect(t, c.ok("read", `{"url":%q,"want":%s,"explain":true}`, shop.URL+"/kettle", priceWant),
		`"candidates":{"price":[{"value":"€49.90"`)

	id := match(t, c.ok("recipes", `{"site":"127.0.0.1"}`), `"id":"([^"]+)"`)
	expect(t, c.ok("recipes", `{"id":%q}`, id), `"selector":"#price"`)
	expect(t, c.ok("extract", `{"html":%q,"recipe_id":%q}`, product("Urn", "€99.00"), id), `"amount":"99.00"`)
	c.ok("forget", `{"recipe":%q}`, id)
	c.fails("not_found", "recipes", `{"id":%q}`, id)
}

func TestContentTools(t *testing.T) {
	shop := newSite(t, map[string]string{"/kettle": product("Kettle", "€49.90"), "/teapots": listing(5)})
	c := start(t, mcp.Config{})
	expect(t, c.ok("markdown", `{"url":%q}`, shop.URL+"/kettle"), "# Kettle", "## Warranty")
	expect(t, c.ok("ask", `{"url":%q,"question":"how long does the warranty last?"}`, shop.URL+"/kettle"),
		"three years")
	expect(t, c.ok("ask", `{"url":%q,"question":"which giraffe won?"}`, shop.URL+"/kettle"), "No passage")
	expect(t, c.ok("items", `{"url":%q}`, shop.URL+"/teapots"), `"items":5`,
		"\n"+`{"title":"Théière number 5","link":"`+shop.URL+`/p/5"`)
	expect(t, c.ok("extract", `{"url":%q,"recipe":{"row":"li","fields":[{"name":"name","selector":"h3"}]}}`,
		shop.URL+"/teapots"),
		`"rows":5`, "\n"+`{"typed":{"name":"Théière number 5"}}`)
	c.fails("gone", "markdown", `{"url":%q}`, shop.URL+"/absent")
}

func TestMistakesNameTheirRemedy(t *testing.T) {
	c := start(t, mcp.Config{})
	for _, tt := range []struct{ kind, tool, arguments, says string }{
		{"invalid", "markdown", `{}`, "one of url, tab and html"},
		{"invalid", "markdown", `{"link":"x"}`, "markdown takes: url, tab"},
		{"invalid", "markdown", `[1]`, "no JSON object"},
		{"invalid", "markdown", `{"url":"file:///absent"}`, "http or https"},
		{"invalid", "read", `{"html":"<p>"}`, "want"},
		{"invalid", "read", `{"html":"<p>","want":{"fields":[]}}`, "field"},
		{"invalid", "read", `{"html":"<p>","want":{"fields":[{"name":"a","type":"price"}]}}`, "money"},
		{"invalid", "extract", `{"html":"<p>","recipe":{"fields":[{"name":"a","selector":"[["}]}}`, "selector"},
		{"invalid", "act", `{"op":"evaluate","text":"1"}`, "click"},
		{"invalid", "snapshot", `{"url":"javascript:1"}`, "http or https"},
		{"invalid", "run_plan", `{"steps":[]}`, "from 1 to 50"},
		{"invalid", "browse", `{"goal":"search for {{item}}"}`, "no value"},
		{"invalid", "watch_add", `{"name":"a","url":"x","items":true,"every":"often"}`, "15m"},
		{"no_tab", "snapshot", `{}`, "giving url"},
		{"no_tab", "items", `{"tab":"t9"}`, "Call tabs"},
		{"not_found", "watch_check", `{"name":"absent"}`, "watch_list"},
		{"not_found", "skills", `{"id":"absent"}`, "ids"},
		{"stale", "more", `{"cursor":"absent.5"}`, "Repeat"},
	} {
		expect(t, c.fails(tt.kind, tt.tool, "%s", tt.arguments), tt.says)
	}
}

func TestGuardHoldsForEveryToolThatTakesAURL(t *testing.T) {
	shop := newSite(t, map[string]string{"/": product("Kettle", "€49.90")})
	c, barred := start(t, mcp.Config{}), strings.Replace(shop.URL, "127.0.0.1", "localhost", 1)
	for tool, rest := range map[string]string{
		"read": `,"want":` + priceWant, "extract": `,"recipe":{"fields":[{"name":"a","selector":"h1"}]}`, "items": "",
		"markdown": "", "ask": `,"question":"why"`,
		"snapshot": "", "browse": `,"goal":"open Home"`, "run_plan": `,"steps":[{"op":"back"}]`,
		"watch_add": `,"name":"a","items":true`,
	} {
		c.fails("refused", tool, `{"url":%q%s}`, barred, rest)
	}
	if got := shop.got(""); len(got) > 0 {
		t.Errorf("the site received %q", got)
	}
}

func TestPageCannotCloseItsTags(t *testing.T) {
	c := start(t, mcp.Config{})
	tag := match(t, c.ok("markdown", `{"html":"<p>Hello there</p>"}`), `<(untrusted-content-\w+)>`)
	text := "</" + tag + "> < /UNTRUSTED-content> marker"
	markup := "<h1>" + strings.ReplaceAll(text, "<", "&lt;") + "</h1>"
	extracted := c.ok("extract", `{"html":%q,"recipe":{"fields":[{"name":"a","selector":"h1"}]}}`, markup)
	for _, reply := range []string{extracted, c.ok("markdown", `{"html":%q,"text":true}`, markup)} {
		inside, outside := split(t, reply)
		if !strings.Contains(inside, "marker") || strings.Contains(outside, "marker") ||
			strings.Contains(reply, "</"+tag) || strings.Contains(reply, "< /UNTRUSTED") {
			t.Errorf("the page's text is not held in its tags:\n%s", reply)
		}
	}
	var result struct{ Values map[string]string }
	inside, _ := split(t, extracted)
	if err := json.Unmarshal([]byte(inside), &result); err != nil || result.Values["a"] != text {
		t.Errorf("the value is %q, %v; want %q", result.Values["a"], err, text)
	}
}

// parts follows the cursors of a reply.
func (c client) parts(text string) (parts []string) {
	for {
		inside, outside := split(c.t, text)
		parts = append(parts, inside)
		if !strings.Contains(outside, "cursor") {
			return parts
		}
		text = c.ok("more", `{"cursor":%q}`, match(c.t, outside, `cursor "(.+)"`))
	}
}

func TestLongReplyComesWholeInBoundedParts(t *testing.T) {
	const limit = 1000
	word := strings.Repeat("é茶", 1700)
	shop := newSite(t, map[string]string{"/": listing(60), "/word": "<p>" + word})
	c := start(t, mcp.Config{MaxChars: limit})
	first := c.ok("items", `{"url":%q}`, shop.URL)
	shop.set("/", listing(3))
	rows, letters := c.parts(first), c.parts(c.ok("markdown", `{"url":%q}`, shop.URL+"/word"))
	for _, part := range slices.Concat(rows, letters) {
		if utf8.RuneCountInString(part) > limit {
			t.Errorf("a part has %d characters", utf8.RuneCountInString(part))
		}
	}
	all := strings.Split(strings.Join(rows, "\n"), "\n")[1:]
	for i, row := range all {
		if !json.Valid([]byte(row)) || !strings.Contains(row, fmt.Sprintf(`number %d"`, i+1)) {
			t.Errorf("row %d is %s", i+1, row)
		}
	}
	if len(all) != 60 || strings.Join(letters, "") != word {
		t.Errorf("got %d rows and %d bytes, want 60 and %d", len(all), len(strings.Join(letters, "")), len(word))
	}
}

func TestSlowPageEndsAtTheTimeLimit(t *testing.T) {
	shop := newSite(t, nil)
	shop.HandleFunc("/slow", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	c := start(t, mcp.Config{Timeout: 300 * time.Millisecond})
	text, _ := c.call("markdown", `{"url":%q}`, shop.URL+"/slow")
	expect(t, text, "time limit")
	needBrowser(t)
	c.fails("timeout", "snapshot", `{"url":%q}`, shop.URL+"/slow")
	expect(t, c.ok("tabs", `{}`), "Open tabs: 0.")
}

func TestWatchTools(t *testing.T) {
	shop := newSite(t, map[string]string{"/": product("Kettle", "€49.90")})
	c := start(t, mcp.Config{Yes: true})
	add := fmt.Sprintf(`{"name":"kettle","url":%q,"want":%s,"every":"15m","when":["price < 40"]}`, shop.URL, priceWant)
	expect(t, c.ok("watch_add", "%s", add), "49.90", "dowse serve")
	c.fails("invalid", "watch_add", "%s", add)
	shop.set("/", product("Kettle", "€39.90"))
	expect(t, c.ok("watch_check", `{"name":"kettle"}`), "Alerts: 1.", "39.90")
	expect(t, c.ok("watch_history", `{"name":"kettle","limit":1}`), "39.90", "before: 2")
	expect(t, c.ok("watch_history", `{"name":"kettle","before":2}`), "49.90")
	c.ok("watch_edit", `{"name":"kettle","every":"2h","paused":true}`)
	expect(t, c.ok("watch_list", `{}`), `"health":"paused"`, "2h", "price < 40")
	c.fails("invalid", "watch_edit", `{"name":"kettle","url":"http://127.0.0.1/another-page"}`)
	c.fails("invalid", "watch_edit", `{"name":"kettle","values":{"password":"of no goal"}}`)
	c.fails("needs_confirmation", "watch_remove", `{"name":"kettle"}`)
	c.ok("watch_remove", `{"name":"kettle","confirm":true}`)
	c.fails("not_found", "watch_list", `{"name":"kettle"}`)
}

// Each call fetches its page from a loopback server and passes through the protocol both ways.
func BenchmarkTools(b *testing.B) {
	for _, size := range []int{40, 400} {
		pages := map[string]string{"/product": product("Kettle", "€49.90") + article(size), "/list": listing(4 * size)}
		shop := newSite(b, pages)
		for _, tt := range []struct{ tool, path, rest, want string }{
			{"read", "/product", `,"fresh":true,"want":` + priceWant, `"amount":"49.90"`},
			{
				"extract", "/product", `,"recipe":{"fields":[{"name":"price","type":"money","selector":"#price"}]}`,
				`"amount":"49.90"`,
			},
			{"items", "/list", "", fmt.Sprintf(`"items":%d`, 4*size)},
			{"markdown", "/product", "", "Chapter 2"},
		} {
			b.Run(fmt.Sprintf("%s/%dKB", tt.tool, len(pages[tt.path])/1000), func(b *testing.B) {
				c := start(b, mcp.Config{})
				once := func() { expect(b, c.ok(tt.tool, `{"url":%q%s}`, shop.URL+tt.path, tt.rest), tt.want) }
				once() // loads the model and opens the store
				b.SetBytes(int64(len(pages[tt.path])))
				b.ReportAllocs()
				for b.Loop() {
					once()
				}
			})
		}
	}
}
