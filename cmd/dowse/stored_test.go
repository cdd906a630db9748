package main

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

func (h watchHome) holdsNoSecret(paths ...string) {
	h.Helper()
	for _, path := range paths {
		if files := watchtest.InClear(path); files != nil {
			h.Errorf("a secret is in clear in %q", files)
		}
	}
}

// backUp returns a backup, which like the store must hold no secret.
func (h watchHome) backUp() string {
	h.Helper()
	file := filepath.Join(h.TempDir(), "backup")
	h.exits(0, "backup", file)
	h.holdsNoSecret(file, filepath.Join(h.dir, "store"))
	return file
}

// laterKeys matches what is now shown of a watch beside what it stores. One whose alerts wait was then called ok.
var laterKeys = regexp.MustCompile(`"(edition":\d+|summary":"price[^"]*"|stale":\["price"\]),`)

func TestVersion1OpensWholeAndIsEncrypted(t *testing.T) {
	t.Parallel()
	old := watchtest.Version1(t, repository+"/testdata")
	if len(watchtest.InClear(old+"/store")) == 0 || len(watchtest.InClear(old+"/backup")) == 0 {
		t.Fatal("the old state shows no secret")
	}
	opened, restored := newWatchHome(t), newWatchHome(t)
	watchtest.Must(t, os.CopyFS(opened.dir+"/store", os.DirFS(old+"/store")))
	restored.exits(0, "restore", old+"/backup")
	masks := strings.NewReplacer("s3cret-token", "xxxxx", "s3cret-key", "xxxxx", `:1,"id"`, `:2,"id"`)
	for _, h := range []watchHome{opened, restored} {
		h.backUp()
		for name, command := range map[string]string{
			"watches": "watch list --json", "history": "watch history kettle --format jsonl",
			"recipe": "recipes show fe88cadaa364", "skills": "skills export", "status": "batch status reviews-1",
			"audit": "batch audit reviews-1 --format jsonl", "plan": "batch plan reviews-1 --json",
		} {
			got, err := h.command(strings.Fields(command)...).Output()
			got = laterKeys.ReplaceAll(bytes.Replace(got, []byte(`"health":"stuck"`), []byte(`"health":"ok"`), 1), nil)
			if want := masks.Replace(textOfFile(t, old+"/printed/"+name)); err != nil || string(got) != want {
				t.Errorf("dowse %s: %v\n%s\nwant\n%s", command, err, got, want)
			}
		}
		st := localState(storeAt(h.dir+"/store", h.dir), h.dir)
		watchtest.HoldsVersion1(t, st.watches)
		st.close()
	}
}

func TestRestoringWithoutTheKeyNamesTheSecretsAndLosesNone(t *testing.T) {
	t.Parallel()
	from, h := newWatchHome(t), newWatchHome(t)
	from.exits(0, "restore", watchtest.Version1(t, repository+"/testdata")+"/backup")
	_, named := h.exits(0, "restore", from.backUp())
	for _, want := range []string{
		`"kettle"`, "webhook 127.0.0.1:18415 #90bea647", "signing secret", `"toaster"`, "(--url)",
		`"balance"`, "password, user", "batch run reviews-1",
	} {
		if !strings.Contains(named, want) || strings.Contains(named, `"plain"`) {
			t.Errorf("restore does not name just %s:\n%s", want, named)
		}
	}
	h.says(0, "80.00", "watch", "history", "kettle")
	h.says(0, `"applied": 1`, "batch", "status", "reviews-1")
	h.says(1, secret.Variable, "batch", "plan", "reviews-1")
	h.says(1, secret.Variable, "watch", "check", "kettle")
	h.says(1, secret.Variable, "watch", "secret", "plain")
	h.says(2, "password, user", "watch", "edit", "balance", "--values", `{"user": "ada"}`)
	h.says(0, "health    ok", "watch", "edit", "balance", "--values", `{"user": "ada", "password": "s3cret-login"}`)
	h.says(0, "locked", "watch", "edit", "kettle", "--every", "2d")

	// The key turns up, and joins the one that was made meanwhile.
	key, _ := from.exits(0, "key")
	file := filepath.Join(h.dir, secret.File)
	watchtest.Must(t, os.WriteFile(file, []byte(textOfFile(t, file)+key), 0o600))
	st := localState(storeAt(h.dir+"/store", h.dir), h.dir)
	defer st.close()
	watchtest.HoldsVersion1(t, st.watches)
}

func TestSecretsAreUsedButNeitherStoredNorShown(t *testing.T) {
	t.Parallel()
	from, h, site, inbox := newWatchHome(t), newWatchHome(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	sell := func(price string) {
		site.Handle(func(w http.ResponseWriter, r *http.Request) {
			if _, password, _ := r.BasicAuth(); password == "s3cret" && r.FormValue("token") == "s3cret" {
				fmt.Fprint(w, watchtest.Product(price))
			}
		})
	}
	address := strings.Replace(site.URL, "//", "//ada:s3cret@", 1) + "/kettle?size=2&token=s3cret"
	sell("€100.00")
	from.exits(0, "watch", "add", "kettle", "--url", address, "-f", "price:money", "--notify", inbox.URL)
	site.Handle(func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.RequestURI, http.StatusFound) })
	from.says(1, "token=xxxxx", "watch", "check", "kettle", "--json", "--delay", "0")
	from.says(0, "token=xxxxx", "watch", "history", "kettle")
	inbox.Down.Store(true)
	sell("€90.00")
	from.says(1, "the alert is kept", "watch", "check", "kettle")

	h.says(0, "(--url); the targets webhook", "restore", from.backUp())
	h.says(2, "may differ", "watch", "edit", "kettle", "--url", site.URL+"/toaster?token=s3cret")
	h.says(0, "locked", "watch", "edit", "kettle", "--url", address)
	h.says(0, "a new secret", "watch", "edit", "kettle", "--notify", inbox.URL)
	inbox.Down.Store(false)
	sell("€80.00")
	h.exits(0, "watch", "check", "kettle")
	got, link := inbox.Await(t, 2), inbox.Alerts()[0].URL
	if got[0] != "changed 100.00 EUR>90.00 EUR" || link != site.URL+"/kettle?size=2&token=xxxxx" {
		t.Errorf("alerts %q, of %s", got, link)
	}
	h.backUp()
}

func TestADamagedStoreIsNamedAndRestored(t *testing.T) {
	t.Parallel()
	old := watchtest.Version1(t, repository+"/testdata")
	const table = "000014.sst"
	sound := []byte(textOfFile(t, old+"/store/data/"+table))
	flipped, cut := bytes.Clone(sound), textOfFile(t, old+"/store/data/000024.sst")[:1000]
	flipped[len(flipped)-2] ^= 1
	for file, data := range map[string][]byte{"MANIFEST": nil, table: flipped, "000024.sst": []byte(cut)} {
		h := newWatchHome(t)
		path := filepath.Join(h.dir, "store", "data", file)
		watchtest.Must(t, errors.Join(os.CopyFS(h.dir+"/store", os.DirFS(old+"/store")), os.Remove(path)))
		if data != nil {
			watchtest.Must(t, os.WriteFile(path, data, 0o600))
		}
		h.says(1, file, "watch", "list")
		h.says(1, `"dowse restore FILE"`, "backup", filepath.Join(t.TempDir(), "backup"))
		values, warning := h.exits(0, "read", h.file("page.html", watchtest.Product("€100.00")), "-f", "price:money")
		if !strings.Contains(values, "100.00") || !strings.Contains(warning, "is damaged") {
			t.Errorf("read gave %s%s", values, warning)
		}
		h.says(0, "the damaged store is kept in", "restore", old+"/backup")
		tables, _ := filepath.Glob(h.dir + "/store/damaged-*/*.sst")
		if w := h.show("kettle"); len(tables) != 2 || w.Health != watch.Stuck { // by its waiting alert
			t.Errorf("%s: %q are kept, and the watch is %s", file, tables, w.Health)
		}
	}
}
