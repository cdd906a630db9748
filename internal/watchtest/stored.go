package watchtest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/watch"
)

// Version1 unpacks the state that the first dowse wrote, given the way to the project's testdata.
func Version1(t testing.TB, testdata string) (dir string) {
	archive, err := zip.OpenReader(filepath.Join(testdata, "stored", "version1.zip"))
	Must(t, err)
	defer archive.Close()
	dir = t.TempDir()
	Must(t, os.CopyFS(dir, archive))
	return dir
}

// HoldsVersion1 fails the test unless a back end has the watches of [Version1], with their secrets and alerts.
func HoldsVersion1(t testing.TB, backend watch.Backend) {
	t.Helper()
	const site = "127.0.0.1:18415"
	s, watches, entries := watch.NewService(watch.Config{Backend: backend}), map[string]*watch.Watch{}, 0
	Must(t, backend.Each(t.Context(), "", func(w *watch.Watch) error {
		watches[w.Name], entries = w, entries+len(History(t, s, w.Name))
		return nil
	}))
	if len(watches) != 4 || entries != 10 {
		t.Fatalf("%d watches with %d entries", len(watches), entries)
	}
	kettle := watches["kettle"]
	got := []string{kettle.URL, kettle.Notify[0], kettle.Secret[:12], watches["balance"].Browse.Secrets["password"]}
	Must(t, backend.Undelivered(t.Context(), func(d watch.Delivery) error {
		got = append(got, d.Alert.Text)
		return nil
	}))
	if !slices.Equal(got, []string{
		"http://ada:s3cret-url@" + site + "/kettle?size=2&token=s3cret-token", "http://" + site + "/hook/s3cret-path",
		"whsec_s3cret", "s3cret-login", "price: 100.00 EUR → 90.00 EUR", "price: 90.00 EUR → 80.00 EUR",
	}) {
		t.Errorf("the secrets and alerts are %q", got)
	}
}

// InClear returns the files at a path that hold "s3cret", zipped or not.
func InClear(path string) (files []string) {
	// A file that a server deletes meanwhile holds nothing.
	_ = filepath.WalkDir(path, func(name string, _ fs.DirEntry, _ error) error {
		data, _ := os.ReadFile(name)
		if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, _ = io.ReadAll(unzipped)
		}
		if bytes.Contains(data, []byte("s3cret")) {
			files = append(files, strings.TrimPrefix(name, filepath.Dir(path)))
		}
		return nil
	})
	return files
}
