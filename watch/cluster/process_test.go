package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
)

const testKey = "a-key-that-all-nodes-of-the-tests-share"

var binDir string

// TestMain lets the test binary stand in for nats-server, so that one can be killed.
func TestMain(m *testing.M) {
	if config := os.Getenv("CLUSTER_TEST_NATS_CONFIG"); config != "" {
		options, err := server.ProcessConfigFile(config)
		if err != nil {
			panic(err)
		}
		s := server.New(options)
		s.Start()
		s.WaitForShutdown()
		return
	}
	os.Setenv(secret.Variable, testKey) // for the nodes that tests start too
	binDir, _ = os.MkdirTemp("", "dowse-")
	defer os.RemoveAll(binDir)
	m.Run()
}

// build keeps nats-server, which this test binary holds, out of the dowse that is tested.
var build = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", binDir, "../../cmd/dowse").CombinedOutput()
})

func dowse(t testing.TB, home string, args ...string) *exec.Cmd {
	if out, err := build(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	cmd := exec.Command(filepath.Join(binDir, "dowse"), args...)
	cmd.Env = append(os.Environ(), "DOWSE_HOME="+home)
	return cmd
}

func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		t.Fatalf("%s: %v: %s", cmd, err, failure.Stderr)
	}
	must(t, err)
	return string(out)
}

func startNode(t testing.TB, url string, workers int) watchtest.Process {
	address := watchtest.FreeAddress(t)
	node := watchtest.Start(t, dowse(t, t.TempDir(), "serve", "--nats", url, "--listen", address, "--allow-private",
		"--delay", "0", "--workers", strconv.Itoa(workers)))
	watchtest.Eventually(t, "the node listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return node
}

// startServers runs three clustered NATS servers, and returns them by name.
func startServers(t testing.TB) (url string, servers map[string]watchtest.Process) {
	var clients, routes []string
	for range 3 {
		clients, routes = append(clients, watchtest.FreeAddress(t)), append(routes, watchtest.FreeAddress(t))
	}
	servers = map[string]watchtest.Process{}
	for i := range 3 {
		name, dir := fmt.Sprint("n", i), t.TempDir()
		config := fmt.Sprintf("server_name: %s\nlisten: %q\njetstream { store_dir: %q }\ncluster { name: "+
			"dowse, listen: %q, routes: [\"nats://%s\"] }\n",
			name, clients[i], dir, routes[i], strings.Join(routes, `", "nats://`))
		must(t, os.WriteFile(filepath.Join(dir, "nats.conf"), []byte(config), 0o600))
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), "CLUSTER_TEST_NATS_CONFIG="+filepath.Join(dir, "nats.conf"))
		servers[name] = watchtest.Start(t, cmd)
	}
	url = strings.Join(clients, ",")
	watchtest.Eventually(t, "the servers have formed a cluster", func() bool {
		c, err := Connect(t.Context(), Options{URL: url, Lease: 5 * time.Second})
		if err == nil {
			c.Close()
		}
		return err == nil
	})
	return url, servers
}

func forEach(t testing.TB, count int, do func(name string) error) {
	var group errgroup.Group
	group.SetLimit(32)
	for i := range count {
		group.Go(func() error { return do(fmt.Sprint("w", i)) })
	}
	must(t, group.Wait())
}

// await waits for a count to reach a goal, for as long as it keeps rising.
func await(t testing.TB, what string, count func() int, goal int) {
	for before := count(); before < goal; before = count() {
		watchtest.Eventually(t, fmt.Sprintf("there are over %d of %d %s", before, goal, what), func() bool {
			return count() > before
		})
	}
}

// slowSite answers after a delay, each time with another price.
func slowSite(t testing.TB, delay time.Duration) *watchtest.Site {
	site := watchtest.NewSite(t)
	var price atomic.Int64
	site.Handle(func(w http.ResponseWriter, _ *http.Request) {
		time.Sleep(delay)
		fmt.Fprint(w, watchtest.Product(fmt.Sprintf("€%d.00", price.Add(1))))
	})
	return site
}

// Each watch has one check due, which must leave one reading, one alert and a timer for the next.
func TestKillingANodeAndAServerLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	watches := watchtest.Size("DOWSE_TEST_WATCHES", 200)
	url, servers := startServers(t)
	c, site, inbox := connect(t, url), slowSite(t, 100*time.Millisecond), watchtest.NewInbox(t)
	s := watch.NewService(watchtest.Config(c))
	forEach(t, watches, func(name string) error {
		spec := watch.Spec{
			Name: name, URL: site.URL, Recipe: watchtest.Recipe(), Plan: watch.Plan{Notify: []string{inbox.URL}},
		}
		if _, err := s.Add(t.Context(), spec, watch.AddOptions{}); err != nil {
			return err
		}
		_, pauseErr := s.Pause(t.Context(), name)
		return pauseErr
	})
	var killNode func()
	for range 3 {
		killNode = startNode(t, url, 8).Kill
	}
	resumed := make(chan struct{})
	go func() {
		defer close(resumed)
		forEach(t, watches, func(name string) error {
			_, err := s.Resume(context.WithoutCancel(t.Context()), name)
			return err
		})
	}()
	defer func() { <-resumed }()

	fetches := func() int { return site.Hits() - watches }
	await(t, "fetches", fetches, watches/4)
	killNode()
	await(t, "fetches", fetches, watches/2)
	info, err := persist(t.Context(), func(ctx context.Context) (jetstream.Stream, error) {
		return c.js.Stream(ctx, "DOWSE_CHECKS")
	})
	must(t, err)
	servers[info.CachedInfo().Cluster.Leader].Kill()
	killed, done := time.Now(), len(inbox.Alerts())
	await(t, "alerts", func() int { return len(inbox.Alerts()) }, watches)
	took := time.Since(killed)

	forEach(t, watches, func(name string) error {
		watchtest.Eventually(t, name+" has its next timer", func() bool {
			timer, _ := next(t.Context(), c.checks, dueSubject+name, 1)
			return timer != nil
		})
		return nil
	})
	if readings := watchtest.Audit(t, s, inbox); readings != 2*watches || done == watches {
		t.Errorf("%d readings, want %d; %d alerts came before the server was killed", readings, 2*watches, done)
	}
	_, repeated := inbox.Counts()
	t.Logf("%d watches: %d fetches and %d deliveries were repeated; %d alerts came in the %s after the server died",
		watches, fetches()-watches, repeated, watches-done, took.Round(time.Second))
}

// bulkCommand returns a bulk read of some pages of a site through the cluster.
func bulkCommand(t testing.TB, url string, site *watchtest.Site, pages int, flags ...string) *exec.Cmd {
	dir, list := t.TempDir(), new(bytes.Buffer)
	for i := range pages {
		fmt.Fprintf(list, "%s/%d\n", site.URL, i)
	}
	recipe, _ := json.Marshal(watchtest.Recipe())
	must(t, os.WriteFile(filepath.Join(dir, "recipe.json"), recipe, 0o600))
	cmd := dowse(t, dir, append([]string{
		"extract", "--recipe", filepath.Join(dir, "recipe.json"), "--urls", "-", "--nats", url,
	}, flags...)...)
	cmd.Stdin = list
	return cmd
}

func TestCommandsWorkOnACluster(t *testing.T) {
	t.Parallel()
	url, site, inbox := startServer(t), watchtest.NewSite(t), watchtest.NewInbox(t)
	first, second, backup := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup")
	output(t, dowse(t, first, "watch", "add", "kettle", "--url", site.URL, "-f", "price:money:the current price",
		"--notify", inbox.URL))
	inbox.Down.Store(true)
	site.Show(watchtest.Product("€90.00"))
	if dowse(t, first, "watch", "check", "kettle").Run() == nil {
		t.Error("an alert that was not delivered is no error")
	}
	history := output(t, dowse(t, first, "watch", "history", "kettle", "--format", "jsonl"))
	recipes := output(t, dowse(t, first, "recipes"))

	output(t, dowse(t, first, "backup", backup))
	output(t, dowse(t, second, "restore", "--nats", url, backup))
	if dowse(t, second, "restore", "--nats", url, backup).Run() == nil {
		t.Error("a second restore replaced a watch without --force")
	}
	inbox.Down.Store(false)
	startNode(t, url, 4)
	if got := inbox.Await(t, 1); got[0] != "changed 100.00 EUR>90.00 EUR" {
		t.Errorf("the waiting alert became %q", got)
	}
	output(t, dowse(t, second, "backup", "--nats", url, "--force", backup))
	output(t, dowse(t, second, "restore", backup))
	if got := output(t, dowse(t, second, "watch", "history", "kettle", "--format", "jsonl")); got != history ||
		strings.Count(got, "\n") != 2 {
		t.Errorf("the history came back as %s, from %s", got, history)
	}
	if got := output(t, dowse(t, second, "recipes")); got != recipes || !strings.Contains(got, "price") {
		t.Errorf("the recipes came back as %s", got)
	}

	table := output(t, bulkCommand(t, url, site, 20, "--format", "csv"))
	if strings.Count(table, ",ok,90.00,EUR,") != 20 || !strings.HasSuffix(table, "/19,ok,90.00,EUR,,,\n") {
		t.Error(table)
	}
}
