package agent_test

import (
	"bufio"
	"cmp"
	"crypto/md5"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const (
	taskFiles   = "../testdata/tasks"
	nodeModules = "../testdata/web/node_modules"
	pythonDocs  = "/usr/share/doc/python3/html"
)

// sites start what the tasks run on, by name.
var sites = map[string]func(*testing.T) http.Handler{
	"python": func(t *testing.T) http.Handler {
		needFile(t, pythonDocs)
		return http.FileServer(http.Dir(pythonDocs))
	},
	"dokuwiki":     startWiki,
	"govuk":        serveService,
	"autocomplete": func(t *testing.T) http.Handler { return servePackage(t, "accessible-autocomplete") },
	"own":          serveOwn,
}

func needFile(t *testing.T, path string) {
	t.Helper()
	_, err := os.Stat(path)
	need(t, err)
}

func servePackage(t *testing.T, name string) http.Handler {
	needFile(t, filepath.Join(nodeModules, name))
	return http.FileServer(http.Dir(filepath.Join(nodeModules, name)))
}

// startWiki runs a copy of Debian's DokuWiki, with one user and no network.
func startWiki(t *testing.T) http.Handler {
	needFile(t, "/usr/share/dokuwiki")
	dir := t.TempDir()
	run := func(command ...string) {
		if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			t.Fatalf("%q: %v: %s", command, err, out)
		}
	}
	root := filepath.Join(dir, "wiki")
	run("cp", "-rL", "/usr/share/dokuwiki", root)
	run("cp", "-rL", "/var/lib/dokuwiki/data", root+"/data")
	run("cp", "-rL", "/etc/dokuwiki", root+"/conf")
	run("sed", "-i", "/{{rss>/d", root+"/data/pages/wiki/syntax.txt") // a feed from another host
	for name, content := range map[string]string{
		"inc/preload.php": "<?php define('DOKU_MAIN_CONF', __DIR__.'/../conf/');",
		"conf/local.php": "<?php $conf = array_merge($conf, ['savedir' => '" + root +
			"/data', 'useacl' => 1, 'superuser' => '@admin', " +
			"'updatecheck' => 0, 'dnslookups' => 0, 'autopasswd' => 0, 'passcrypt' => 'md5', 'locktime' => 0]);",
		"conf/acl.auth.php":   "* @ALL 8\n",
		"conf/users.auth.php": fmt.Sprintf("ada:%x:Ada:ada@example.com:user\n", md5.Sum([]byte("correct-horse"))),
	} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	php := []string{
		"php", "-d", "allow_url_fopen=0", "-d", "disable_functions=fsockopen,stream_socket_client,mail", "-d",
		"session.save_path=" + dir,
	}
	run(append(php, root+"/bin/indexer.php", "-q")...)
	process := exec.CommandContext(t.Context(), "php", append(php[1:], "-q", "-S", "127.0.0.1:0", "-t", root)...)
	messages, _ := process.StderrPipe()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = process.Wait() })
	greeting, _ := bufio.NewReader(messages).ReadString('\n')
	go func() { _, _ = io.Copy(io.Discard, messages) }()
	address, err := url.Parse(regexp.MustCompile(`http://[\d.:]+`).FindString(greeting))
	if err != nil || address.Host == "" {
		t.Fatalf("php said %q", greeting)
	}
	proxy := httputil.NewSingleHostReverseProxy(address)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	return proxy
}

// serveService shows pages made of GOV.UK Frontend's own example components,
// with its styles and scripts.
func serveService(t *testing.T) http.Handler {
	files := servePackage(t, "govuk-frontend/dist/govuk")
	component := func(name, example string) (template.HTML, error) {
		var examples struct{ Fixtures []struct{ Name, HTML string } }
		data, err := os.ReadFile(filepath.Join(nodeModules, "govuk-frontend/dist/govuk/components", name,
			"fixtures.json"))
		err = cmp.Or(err, json.Unmarshal(data, &examples))
		if err != nil {
			return "", err
		}
		for _, fixture := range examples.Fixtures {
			if fixture.Name == example {
				return template.HTML(fixture.HTML), nil
			}
		}
		return "", fmt.Errorf("%s has no example %q", name, example)
	}
	pages := template.Must(template.New("").Funcs(template.FuncMap{"component": component}).
		ParseFiles(taskFiles + "/service.html"))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pages.Lookup(r.URL.Path) == nil {
			files.ServeHTTP(w, r)
			return
		}
		for _, part := range []string{"head", r.URL.Path, "foot"} {
			if err := pages.ExecuteTemplate(w, part, nil); err != nil {
				t.Error(err)
			}
		}
	})
}

type product struct {
	ID    int     `json:"id"`
	Name  string  `json:"name"`
	Price float64 `json:"price"`
}

// serveOwn serves the pages written for these tests, with a catalogue and a sign-in.
func serveOwn(*testing.T) http.Handler {
	var catalogue []product
	for _, kind := range []string{"kettle", "toaster", "blender"} {
		for _, brand := range []string{"Aurora", "Borealis", "Cirrus", "Dune"} {
			catalogue = append(catalogue, product{
				len(catalogue) + 1, brand + " " + kind, 19.5 + 7*float64(len(catalogue)),
			})
		}
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(taskFiles+"/site")))
	mux.HandleFunc("GET /api/products", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		found := slices.DeleteFunc(slices.Clone(catalogue), func(p product) bool {
			return !strings.Contains(strings.ToLower(p.Name), strings.ToLower(r.FormValue("q")))
		})
		_ = json.NewEncoder(w).Encode(map[string]any{"data": map[string]any{"products": found}})
	})
	for _, p := range catalogue {
		mux.HandleFunc(fmt.Sprint("GET /product/", p.ID), func(w http.ResponseWriter, _ *http.Request) {
			writeHTML(w,
				fmt.Sprintf(`<title>%s</title><main><h1>%[1]s</h1><p>Price: <b class="price">$%.2f</b>
					<p>The warranty lasts %d months.
				<form method="post" action="/cart"><input type="hidden" name="id" value="%d"><label>Quantity
					<input name="qty" type="number" value="1"></label>
				<button>Add to cart</button></form></main>`, p.Name, p.Price, 12+p.ID, p.ID))
		})
	}
	mux.HandleFunc("POST /session", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("who") != "ada" || r.FormValue("password") != "correct-horse" {
			http.Redirect(w, r, "/login.html#wrong", http.StatusSeeOther)
			return
		}
		writeHTML(w, `<h1>Your account</h1><a href="/invoices.html">Invoices</a>`)
	})
	mux.HandleFunc("/sent/", func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, "<h1>Thank you</h1>") })
	mux.HandleFunc("POST /cart", func(w http.ResponseWriter, _ *http.Request) { writeHTML(w, "<h1>Your cart</h1>") })
	return mux
}
