package embedded_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/internal/watchtest"
	"github.com/dowse/dowse/watch"
	"github.com/dowse/dowse/watch/embedded"
)

func open(t testing.TB, dir string) (*cache.Store, *embedded.Backend) {
	store := cache.Open(dir)
	t.Cleanup(func() { watchtest.Must(t, store.Close()) })
	return store, embedded.New(store, filepath.Join(dir, "watch.lock"))
}

func TestConformance(t *testing.T) {
	watchtest.Suite(t, func(t *testing.T) func() watch.Backend {
		dir := t.TempDir()
		return func() watch.Backend {
			_, backend := open(t, dir)
			return backend
		}
	})
}

func TestUnchangedChecksStoreNothingMore(t *testing.T) {
	store, backend := open(t, t.TempDir())
	s := watch.NewService(watchtest.Config(backend))
	_, err := s.Add(t.Context(), watch.Spec{
		Name: "kettle", URL: watchtest.NewSite(t).URL, Recipe: watchtest.Recipe(),
	}, watch.AddOptions{})
	watchtest.Must(t, err)
	size := func() (keys, bytes int) {
		watchtest.Must(t, store.Scan(t.Context(), "", func(_ string, value []byte) error {
			keys, bytes = keys+1, bytes+len(value)
			return nil
		}))
		return keys, bytes
	}
	keys, bytes := size()
	for range 100 {
		_, err := s.Check(t.Context(), "kettle")
		watchtest.Must(t, err)
	}
	const longerNumbers = 12
	if keysNow, bytesNow := size(); keysNow != keys || bytesNow > bytes+longerNumbers {
		t.Errorf("%d keys of %d bytes became %d of %d", keys, bytes, keysNow, bytesNow)
	}
}

func TestRemovesALongHistory(t *testing.T) {
	store, backend := open(t, t.TempDir())
	commit := watch.Commit{Watch: &watch.Watch{ID: "id", Spec: watch.Spec{Name: "kettle"}}}
	for i := range int64(2000) {
		commit.Entries = append(commit.Entries, watch.Entry{Number: i + 1})
	}
	watchtest.Must(t, backend.Commit(t.Context(), commit))
	watchtest.Must(t, backend.Remove(t.Context(), commit.Watch))
	watchtest.Must(t, store.Scan(t.Context(), "", func(key string, _ []byte) error {
		t.Fatalf("%s is left", key)
		return nil
	}))
}

func TestALockedWatchWaitsAndGoesOnOnceItsTargetIsEntered(t *testing.T) {
	t.Setenv(secret.Variable, "")
	store, backend := open(t, t.TempDir())
	site, inbox := watchtest.NewSite(t), watchtest.NewInbox(t)
	plan := watch.Plan{Every: watch.Duration(time.Second), Notify: []string{inbox.URL}}
	spec := watch.Spec{Name: "kettle", URL: site.URL, Recipe: watchtest.Recipe(), Plan: plan}
	_, err := watch.NewService(watchtest.Config(backend)).Add(t.Context(), spec, watch.AddOptions{})
	watchtest.Must(t, err)
	site.Show(watchtest.Product("€90.00"))

	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	watchtest.Must(t, err)
	t.Cleanup(func() { log.Close() })
	keyless := watchtest.Config(embedded.New(store, filepath.Join(t.TempDir(), "watch.lock")))
	keyless.Log = slog.New(slog.NewTextHandler(log, nil))
	s := watch.NewService(keyless)
	watchtest.Run(t, s)
	watchtest.Eventually(t, "the log names the secret", func() bool {
		text, _ := os.ReadFile(log.Name())
		return strings.Contains(string(text), "--notify")
	})
	_, err = s.Edit(t.Context(), "kettle", func(p *watch.Plan) { p.Notify = plan.Notify })
	watchtest.Must(t, err)
	if got := inbox.Await(t, 1); got[0] != "changed 100.00 EUR>90.00 EUR" {
		t.Errorf("alerts %q", got)
	}
}
