package cluster

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// startVersion1 returns a server on the data of the first dowse, and a connection that has changed nothing.
func startVersion1(t *testing.T) (url, dir string, bare *Cluster) {
	dir = filepath.Join(watchtest.Version1(t, "../../testdata"), "nats")
	url = startServer(t, func(o *server.Options) { o.StoreDir = dir })
	conn, err := Options{URL: url}.dial()
	must(t, err)
	t.Cleanup(conn.Close)
	js, err := jetstream.New(conn)
	must(t, err)
	return url, dir, &Cluster{conn: conn, js: js, codec: watch.NewCodec("")}
}

// withKey runs a command on a machine with the given key, or none.
func withKey(t *testing.T, key, home string, args ...string) (string, error) {
	cmd := dowse(t, home, args...)
	cmd.Env = append(cmd.Env, secret.Variable+"="+key)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestVersion1OpensWholeAndLeavesNoSecretInNATS(t *testing.T) {
	t.Parallel()
	url, dir, bare := startVersion1(t)
	out, err := withKey(t, "", t.TempDir(), "watch", "list", "--nats", url)
	if err == nil || !strings.Contains(out, "stop every node") || len(watchtest.InClear(dir)) != 4 {
		t.Fatalf("with no key: %v: %s", err, out)
	}
	history, err := bare.lookUp(t.Context(), historyStream)
	must(t, err)
	tuned := history.CachedInfo().Config
	tuned.MaxMsgs = 12345
	_, err = bare.update(t.Context(), tuned)
	must(t, err)

	var together errgroup.Group
	for range 3 {
		together.Go(dowse(t, t.TempDir(), "watch", "list", "--nats", url).Run)
	}
	must(t, together.Wait())
	c := connect(t, url)
	watchtest.HoldsVersion1(t, c)
	kinds := map[string]bool{}
	must(t, c.Store().Scan(t.Context(), "", func(key string, _ []byte) error {
		kinds[key[:strings.Index(key, "/")]] = true
		return nil
	}))
	timer, err := next(t.Context(), c.checks, ">", 1)
	must(t, err)
	if len(kinds) != 3 || timer == nil || c.history.CachedInfo().Config.MaxMsgs != tuned.MaxMsgs {
		t.Errorf("the store has %v, the timer is %v, and the history %+v", kinds, timer, c.history.CachedInfo().Config)
	}
	watchtest.Eventually(t, "the old files are deleted", func() bool { return watchtest.InClear(dir) == nil })
}

func TestAnUpgradeThatWasCutShortGoesOn(t *testing.T) {
	t.Parallel()
	url, _, bare := startVersion1(t)
	// One node died after deleting the watches, and another while it copied the history back.
	_, err := bare.setAside(t.Context(), bucketStream+watchBucket, bare.upgradeRecord)
	must(t, errors.Join(err, bare.drop(t.Context(), bucketStream+watchBucket)))
	_, err = bare.setAside(t.Context(), historyStream, masking[watch.Entry])
	must(t, errors.Join(err, bare.relabel(t.Context(), historyStream)))
	refused := errors.New("refused")
	_, err = Connect(t.Context(), Options{URL: url, UpgradeStored: func(string, []byte) ([]byte, error) {
		return nil, refused
	}})
	if !errors.Is(err, refused) {
		t.Fatalf("got %v", err)
	}
	watchtest.HoldsVersion1(t, connect(t, url))
}

func TestNoUpgradeUnderAnEarlierNode(t *testing.T) {
	t.Parallel()
	url, _, bare := startVersion1(t)
	bulk, err := bare.lookUp(t.Context(), bulkStream)
	must(t, err)
	consumer, err := bare.consumer(t.Context(), bulk, fetched, bulkOf(fetched))
	must(t, err)
	_, err = consumer.Fetch(1, jetstream.FetchMaxWait(time.Minute))
	must(t, err)
	watchtest.Eventually(t, "the node waits for a job", func() bool {
		info, err := consumer.Info(t.Context())
		return err == nil && info.NumWaiting > 0
	})
	if _, err := Connect(t.Context(), Options{URL: url}); !errors.Is(err, errEarlierNode) {
		t.Errorf("got %v", err)
	}
	bare.conn.Close()
	watchtest.Eventually(t, "the upgrade is made", func() bool {
		c, err := Connect(t.Context(), Options{URL: url})
		if err == nil {
			c.Close()
		}
		return err == nil
	})
}

func TestNodesMustShareTheKey(t *testing.T) {
	t.Parallel()
	url, first, second := startServer(t), t.TempDir(), t.TempDir()
	site, inbox := watchtest.NewSite(t), watchtest.NewInbox(t)
	says := func(want, key, home string, args ...string) string {
		t.Helper()
		out, _ := withKey(t, key, home, append(args, "--nats", url)...)
		if !strings.Contains(out, want) {
			t.Errorf("dowse %q does not say %q: %s", args, want, out)
		}
		return strings.TrimSpace(out)
	}
	says("100.00", "", first, "watch", "add", "kettle", "--url", site.URL, "-f", "price:money", "--notify", inbox.URL)
	says("lacks the cluster's encryption key", "", second, "watch", "list")
	key := says("", "", first, "key")
	says("100.00", key, second, "watch", "check", "kettle")
	says("", "", second, "key", "--replace")
	says("(--notify)", "", second, "watch", "show", "kettle")
	says(" ok\n", key, second, "watch", "show", "kettle")
}

func TestNATSSeesNoSecret(t *testing.T) {
	t.Parallel()
	dir, site, inbox := t.TempDir(), watchtest.NewSite(t), watchtest.NewInbox(t)
	url := startServer(t, func(o *server.Options) { o.StoreDir = dir })
	c, address := connect(t, url), strings.Replace(site.URL, "//", "//ada:s3cret@", 1)+"/?token=s3cret"
	s, plan := watch.NewService(watchtest.Config(c)), watch.Plan{Notify: []string{inbox.URL}}
	spec := watch.Spec{Name: "kettle", URL: address, Recipe: watchtest.Recipe(), Plan: plan}
	_, err := s.Add(t.Context(), spec, watch.AddOptions{})
	must(t, err)
	site.Show(watchtest.Product("€90.00"))
	_, err = s.Check(t.Context(), "kettle")
	must(t, err)

	serveBulk(t, url)
	job, err := c.Spread(t.Context(), watchtest.Recipe(), read.Options{})
	must(t, err)
	defer job.Close()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if result := job.Read(ctx, address); result.Values["price"] != "€90.00" {
		t.Errorf("the bulk read gave %+v", result)
	}
	if files := watchtest.InClear(dir); files != nil {
		t.Errorf("in clear in %q", files)
	}
}
