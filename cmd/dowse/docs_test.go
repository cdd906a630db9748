package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/demo"
	"github.com/dowse/dowse/page/chromium"
)

const repository = "../.."

var (
	shellBlock  = regexp.MustCompile("(?s)```sh\n(.*?)```")
	callsDowse  = regexp.MustCompile(`^(.*\| |\w+=\S* )*dowse `)
	exampleHost = regexp.MustCompile(
		`https://((\w+\.)?example\.com|docs\.python\.org)|http://` + demo.Address + `|ntfy:/`,
	)
	// These serve until stopped, or need a display, the user's browser, NATS or a hosted model.
	onlyParses = regexp.MustCompile(
		`dowse (serve|mcp|worker|login|tabs|doctor|batch demo)|--(cdp|profile|nats|model) |DOWSE_NATS=`,
	)
	needsBrowser = regexp.MustCompile(`--goal |dowse (batch|look) `)
)

// manual returns each page of the documentation by its path in the repository.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob(repository + "/docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, repository+"/README.md") {
		pages[strings.TrimPrefix(filepath.ToSlash(path), repository+"/")] = strings.ReplaceAll(textOfFile(t, path),
			"\r\n", "\n")
	}
	return pages
}

func textOfFile(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func commandsIn(text string) (lines []string) {
	for _, block := range shellBlock.FindAllStringSubmatch(text, -1) {
		joined := strings.NewReplacer("\\\n", "", "go run ./cmd/dowse ", "dowse ", " &\n", "\n").Replace(block[1])
		exported := ""
		for line := range strings.SplitSeq(joined, "\n") {
			if setting, ok := strings.CutPrefix(line, "export DOWSE_"); ok {
				exported += "DOWSE_" + strings.Fields(setting)[0] + " "
			} else if callsDowse.MatchString(line) {
				lines = append(lines, exported+line)
			}
		}
	}
	return lines
}

func TestCommandsInTheDocsWork(t *testing.T) {
	for _, tool := range []string{"sh", "curl"} {
		_, err := exec.LookPath(tool)
		needInstalled(t, err)
	}
	if len(commandsIn(manual(t)["README.md"])) == 0 {
		t.Fatal("found no commands in the README")
	}
	_, noBrowser := chromium.Find()
	for name, text := range manual(t) {
		lines := commandsIn(text)
		if len(lines) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := exampleSite(t)
			folder, user := exampleFolder(t, site), newShell(t, "SHOP_PASSWORD=opensesame", "DOWSE_NATS=", "no_proxy=*")
			for _, line := range lines {
				line = exampleHost.ReplaceAllLiteralString(line, site)
				if strings.Count(line, "://") != strings.Count(line, site) && !onlyParses.MatchString(line) {
					t.Fatalf("%s\nnames a host that is not an example", line)
				}
				if strings.HasPrefix(line, "dowse restore") {
					user = newShell(t) // it wants an empty store
				}
				if onlyParses.MatchString(line) ||
					noBrowser != nil && os.Getenv("CI") != "true" && needsBrowser.MatchString(line) {
					checkArguments(t, inFolder(t, folder, user, `dowse() { printf '%s\0' "$@"; }; `+line))
				} else {
					inFolder(t, folder, user, line)
				}
			}
		})
	}
}

func inFolder(t *testing.T, folder string, user shell, line string) string {
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir, command.Env, command.Stderr = folder, user.env, &complaints
	out, err := command.Output()
	if err != nil {
		t.Errorf("%s\n%v: %s%s", line, err, &complaints, out)
	}
	return string(out)
}

// checkArguments takes arguments that each end in a zero byte.
func checkArguments(t *testing.T, printed string) {
	args := strings.Split(strings.TrimSuffix(printed, "\x00"), "\x00")
	cmd, rest, err := newRoot().Find(args)
	if err == nil {
		err = cmd.ParseFlags(rest)
	}
	err = errors.Join(err, cmd.ValidateArgs(cmd.Flags().Args()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
	if err != nil || !cmd.Runnable() {
		t.Errorf("dowse %q is not a command: %v", args, err)
	}
}

// exampleFolder holds the files that the docs name.
func exampleFolder(t *testing.T, site string) string {
	folder, kettle := t.TempDir(), textOfFile(t, repository+"/testdata/kettle.html")
	err := os.CopyFS(filepath.Join(folder, "testdata/traps"), os.DirFS(repository+"/testdata/traps"))
	for name, text := range map[string]string{
		"testdata/kettle.html": kettle, "page.html": kettle, "saved.html": kettle, "saved/kettle.html": kettle,
		"testdata/lamp.html":          textOfFile(t, repository+"/testdata/lamp.html"),
		"read/testdata/pydantic.json": textOfFile(t, repository+"/read/testdata/pydantic.json"),
		"kettle.json":                 `{"fields": [{"name": "price", "type": "money", "selector": "#buybox .price"}]}`,
		"products.csv":                "name,url\nKettle," + site + "/kettle\n",
		"cookies.txt":                 "127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\t1\n",
		"reviews.yaml":                demo.Definition(site),
	} {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// exampleSite stands in for every host that the docs name.
func exampleSite(t *testing.T) string {
	const (
		search = `<form action="/search" role="search"><input type="search" name="q" aria-label="Search">` +
			`<button>Search</button></form>`
		signIn = `<form action="/account" method="post"><label>Username <input name="username"></label>
<label>Password <input name="password" type="password"></label><button>Sign in</button></form>`
		guide = `<main><h1>Guide</h1><p>Unpack the archive and put the program on your path.</p>
<h2>Rate limits</h2><p>The rate limits allow each key 100 requests a minute.</p></main>`
	)
	kettle := textOfFile(t, repository+"/testdata/kettle.html")
	mux, queue := http.NewServeMux(), demo.New(2)
	for path, markup := range map[string]string{
		"/{$}": `<h1>Shop</h1><a href="/login">Sign in</a>` + search, "/3/": "<h1>Documentation</h1>" + search,
		"/login": "<h1>Sign in</h1>" + signIn,
		"/search": `<h1>Results</h1><ul><li><a href="/install">asyncio.gather</a><li>` +
			`<a href="/kettle">Kettle</a></ul>`,
		"/account": `<h1>Your account</h1><a href="/orders">Orders</a> <a href="/">Sign out</a>`,
		"/orders":  `<h1>Orders</h1><h2>Latest order</h2><p>Order total: <b class="total">$59.90</b>`,
		"/kettle":  kettle, "/toaster": strings.ReplaceAll(kettle, "59,90", "44,90"), "/install": guide, "/api": guide,
		"/dot-a5": kettle, "/ruled-a5": kettle, "/grid-a4": kettle, "/plain-a5": kettle,
		"/kettles": textOfFile(t, repository+"/testdata/traps/list-repeated-prices.html"),
	} {
		mux.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			fmt.Fprint(w, markup)
		})
	}
	mux.HandleFunc("/sitemap.xml", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<urlset><url><loc>/kettle</loc></url></urlset>")
	})
	mux.HandleFunc("POST /my-topic", func(http.ResponseWriter, *http.Request) {})
	mux.Handle("/reviews", queue)
	mux.Handle("/reviews/", queue)
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL
}

func TestLinksInTheDocsResolve(t *testing.T) {
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`"), regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	for name, text := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := filepath.Join(repository, name)
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(target), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, match[1])
			} else if match[2] != "" && !slices.Contains(anchorsIn(textOfFile(t, target)), match[2]) {
				t.Errorf("%s links to %s#%s, which is no heading", name, match[1], match[2])
			}
		}
	}
}

// anchorsIn names the headings as GitHub does.
func anchorsIn(text string) (anchors []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		anchors = append(anchors,
			strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}
