package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/dowse/dowse/internal/watchtest"
)

const giteaSettings = `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %s
ROOT_URL = http://127.0.0.1:%[1]s/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[log]
LEVEL = Error
`

// A gitea is a real one on loopback, and its administrator's token.
type gitea struct {
	*testing.T
	url, token string
}

func startGitea(t *testing.T) gitea {
	program, err := exec.LookPath(cmp.Or(os.Getenv("DOWSE_TEST_GITEA"), "gitea"))
	needInstalled(t, err)
	dir, address := t.TempDir(), watchtest.FreeAddress(t)
	_, port, _ := strings.Cut(address, ":")
	settings := filepath.Join(dir, "app.ini")
	watchtest.Must(t, os.WriteFile(settings, fmt.Appendf(nil, giteaSettings, port), 0o600))
	command := func(args ...string) *exec.Cmd {
		cmd := exec.Command(program, append([]string{"--work-path", dir, "--config", settings}, args...)...)
		cmd.Env = append(os.Environ(), "HOME="+dir)
		return cmd
	}
	watchtest.Start(t, command("web"))
	g := gitea{T: t, url: "http://" + address}
	watchtest.Eventually(t, "Gitea answers", func() bool {
		response, err := http.Get(g.url + "/api/healthz")
		return err == nil && response.Body.Close() == nil
	})
	out, err := command("admin", "user", "create", "--admin", "--username", "keeper", "--random-password",
		"--email", "keeper@example.com", "--must-change-password=false", "--access-token").CombinedOutput()
	_, token, found := strings.Cut(string(out), "created... ")
	if err != nil || !found {
		t.Fatalf("%v: %s", err, out)
	}
	g.token = strings.Fields(token)[0]
	return g
}

// call posts a body, or with none gets.
func (g gitea) call(path string, body map[string]any) gjson.Result {
	method, data := http.MethodGet, []byte(nil)
	if body != nil {
		method = http.MethodPost
		data, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(g.Context(), method, g.url+"/api/v1"+path, bytes.NewReader(data))
	watchtest.Must(g, err)
	request.Header = http.Header{"Authorization": {"token " + g.token}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	watchtest.Must(g, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		g.Fatalf("%s: %s, %v: %s", path, response.Status, err, answer)
	}
	return gjson.ParseBytes(answer)
}

const giteaRepo = "/repos/keeper/kettle"

// seed opens issues with up to three labels and up to three comments each, and some with none.
func (g gitea) seed(issues int) {
	g.call("/user/repos", map[string]any{"name": "kettle"})
	users, labels := []string{"keeper", "tester", "reviewer"}, []int64{}
	for _, name := range users[1:] {
		g.call("/admin/users", map[string]any{
			"username": name, "email": name + "@example.com", "password": "only-for-a-test",
			"must_change_password": false,
		})
	}
	for _, name := range []string{"bug", "docs", "good first issue", "question", "urgent"} {
		label := g.call(giteaRepo+"/labels", map[string]any{"name": name, "color": "#00aabb"})
		labels = append(labels, label.Get("id").Int())
	}
	w := &shopWriter{random: rand.New(rand.NewPCG(3, 4)), words: strings.Fields(`the lid leaks when water boils and
		handle gets hot after a week filter cable switch does not click please check it again on base light stays`)}
	for number := 1; number <= issues; number++ {
		w.random.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		g.call(giteaRepo+"/issues", map[string]any{
			"title": w.phrase(6), "body": w.phrase(30) + ".", "labels": labels[:w.random.IntN(4)],
		})
		for range max(w.random.IntN(6)-2, 0) {
			path := fmt.Sprintf("%s/issues/%d/comments?sudo=%s", giteaRepo, number, users[w.random.IntN(len(users))])
			g.call(path, map[string]any{"body": w.phrase(14) + "."})
		}
	}
}

// all returns every page of a list of the API.
func (g gitea) all(path string) (rows []gjson.Result) {
	for page := 1; ; page++ {
		more := g.call(path+"?limit=50&page="+strconv.Itoa(page), nil).Array()
		if len(more) == 0 {
			return rows
		}
		rows = append(rows, more...)
	}
}

func textsAt(value gjson.Result, path string) (texts []string) {
	for _, text := range value.Get(path).Array() {
		texts = append(texts, text.String())
	}
	return texts
}

const issueWant = `{"fields": [
	{"name": "title", "ask": "the title"},
	{"name": "number", "type": "number", "ask": "the issue number"},
	{"name": "labels", "ask": "each label of the issue", "many": true},
	{"name": "comments", "ask": "each comment", "many": true, "fields": [
		{"name": "author", "ask": "who wrote the comment"}, {"name": "text", "ask": "the text of the comment"}]}]}`

func TestOneCommandTurnsAGiteaIntoRecords(t *testing.T) {
	t.Parallel()
	const issues = 200
	chromiumPath(t) // only a browser sees that the menu of all labels is hidden
	g := startGitea(t)
	g.seed(issues)
	records, notes := crawled(t, g.url+"/keeper/kettle/issues", "--want", issueWant)
	bySource, asked := map[string]gjson.Result{}, 0
	for _, record := range records {
		bySource[record.Get("source").Str] = record.Get("typed")
		asked += min(int(record.Get("usage.decisions").Int()), 1)
	}
	if len(records) != issues || len(bySource) != issues || asked > issues/10 {
		t.Errorf("%d records of %d pages, and a model was asked on %d", len(records), len(bySource), asked)
	}
	listed := g.all(giteaRepo + "/issues")
	for _, issue := range listed {
		got := bySource[issue.Get("html_url").Str]
		comments := g.call(giteaRepo+"/issues/"+issue.Get("number").Raw+"/comments", nil)
		for path, want := range map[string][]string{
			"title": textsAt(issue, "title"), "number": textsAt(issue, "number"),
			"labels":            textsAt(issue, "labels.#.name"),
			"comments.#.author": textsAt(comments, "#.user.login"), "comments.#.text": textsAt(comments, "#.body"),
		} {
			if !slices.Equal(textsAt(got, path), want) {
				t.Errorf("issue %s has the %s %q, want %q", issue.Get("number"), path, textsAt(got, path), want)
			}
		}
	}
	if len(listed) != issues {
		t.Errorf("the API lists %d issues", len(listed))
	}
	t.Logf("a model was asked on %d pages\n%s", asked, notes)
}
