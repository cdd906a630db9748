package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/dowse/dowse/page/chromium"
)

func kettleRows(from, to int) string {
	var b strings.Builder
	for n := from; n <= to; n++ {
		fmt.Fprintf(&b, `<li class="card" style="height:400px"><h3><a href="/p/%d">Steel kettle %d</a></h3>`+
			`<p class="price">€%d.00</p></li>`, n, n, n)
	}
	return b.String()
}

// kettleShop lists twelve kettles, four at a time, in each way that sites do.
func kettleShop(t *testing.T) string {
	t.Helper()
	const grow = `<script>let shown = document.querySelectorAll("li").length, busy = false;
		async function more() {
			if (busy || shown >= 12) return;
			busy = true;
			document.querySelector("ul").insertAdjacentHTML("beforeend",
				await (await fetch("/rows?page=" + (shown / 4 + 1))).text());
			shown += 4, busy = false;
		}</script>`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("page"))
		n = max(n, 1)
		rows := kettleRows(4*n-3, 4*n)
		body, ok := map[string]string{
			"/rows": rows,
			"/linked": "<ul>" + rows + "</ul>" +
				strings.Repeat(fmt.Sprintf(`<a href="?page=%d">Next</a>`, n+1), min(max(3-n, 0), 1)),
			"/button": "<ul>" + rows + `</ul><button onclick="more()">Load more</button>` + grow,
			"/scroll": "<ul>" + rows + "</ul>" + grow +
				`<script>onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 100 && more()</script>`,
			"/late": "<h1>Kettles</h1><p>" + strings.Repeat("We have sold kettles for many years. ", 60) +
				"</p><ul></ul>" + grow + "<script>more().then(more).then(more)</script>",
		}[r.URL.Path]
		if name, isKettle := strings.CutPrefix(r.URL.Path, "/p/"); isKettle {
			body, ok = "<h1>Steel kettle "+name+"</h1>", true
		}
		if !ok {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = fmt.Fprint(w, body)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestItemsFollowsAListToItsEnd(t *testing.T) {
	shop := kettleShop(t)
	for name, tt := range map[string]struct {
		arguments string
		browser   bool
		rows      int
	}{
		"by links":             {"/linked --pages 9", false, 12},
		"by links, to a limit": {"/linked --pages 2", false, 8},
		"by a button":          {"/button --pages 9", true, 12},
		"by scrolling":         {"/scroll --pages 2", true, 8},
		"once rendered":        {"/late", true, 12},
		"with no browser":      {"/button --pages 9 --render never", false, 4},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := chromium.Find(); tt.browser && err != nil && os.Getenv("CI") != "true" {
				t.Skip(err)
			}
			cmd := exec.CommandContext(t.Context(), "dowse",
				strings.Fields("items --format csv --delay 0 --allow-host 127.0.0.1 "+shop+tt.arguments)...)
			var notes bytes.Buffer
			cmd.Env, cmd.Stderr = append(os.Environ(), "DOWSE_HOME="+t.TempDir()), &notes
			got, err := cmd.Output()
			want := "title,link,price,currency,image\n"
			for n := 1; n <= tt.rows; n++ {
				want += fmt.Sprintf("Steel kettle %d,%s/p/%d,%d.00,EUR,\n", n, shop, n, n)
			}
			if err != nil || string(got) != want {
				t.Errorf("got %v, %s\n%s\nwant %d rows", err, &notes, got, tt.rows)
			}
		})
	}
}
