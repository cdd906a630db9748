package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAPriceThatAScriptReplacesIsNeverReadStale(t *testing.T) {
	chromiumPath(t)
	_, site := serveScripted(t, map[string]string{
		"/kettle": `<h1>Steel kettle</h1><p class=price>$40.00</p><button>Add to cart</button>
			<script>setTimeout(() => document.querySelector(".price").textContent = "$32.50", 100)</script>`,
	})
	sh, recipe := newShell(t), filepath.Join(t.TempDir(), "kettle.json")
	found := sh.read(site+"/kettle", priceField, "--save", recipe)
	if found.Values["price"] != "$32.50" || !found.Recipe.Render {
		t.Fatalf("got %+v", found)
	}
	if reread, _ := sh.run(0, "extract", "--recipe", recipe, site+"/kettle"); !strings.Contains(reread, "$32.50") {
		t.Errorf("reread %s", reread)
	}
	written := `{"fields":[{"name":"price","type":"money","ask":"the price","selector":".price"}]}`
	if err := os.WriteFile(recipe, []byte(written), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, flags := range [][]string{{"--save", recipe}, nil} {
		reread, _ := sh.run(0, append([]string{"extract", "--recipe", recipe, site + "/kettle"}, flags...)...)
		if !strings.Contains(reread, "$32.50") {
			t.Errorf("with a written recipe and %q, reread %s", flags, reread)
		}
	}
}
