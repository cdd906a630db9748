package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPythonsManualLosesNothing(t *testing.T) {
	const folder = "/usr/share/doc/python3/html/library"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("install Debian's python3-doc")
	}
	var files []string
	for name := range strings.FieldsSeq("socket os http.cookiejar mmap glob") {
		files = append(files, filepath.Join(folder, name+".html"))
	}
	var faults strings.Builder
	r, err := generators["sphinx"].measure(files, &faults)
	if err != nil || faults.Len() > 0 || min(r.signatures.all, r.headings.all, r.code.all, r.navigation.all) == 0 {
		t.Errorf("got %+v, %v:\n%s", r, err, &faults)
	}
}

func TestLostPartsAndKeptNavigationAreCounted(t *testing.T) {
	folder := t.TempDir()
	markup := `<nav><h2>Elsewhere</h2><a href=/>Home</a></nav><main><h1>Tides</h1>` +
		`<p>The water comes in over the causeway twice a day, and goes out again as often.</p></main>`
	if err := os.WriteFile(filepath.Join(folder, "tides.html"), []byte(markup), 0o600); err != nil {
		t.Fatal(err)
	}
	files, err := pagesIn(folder)
	if err != nil {
		t.Fatal(err)
	}
	// These labels are wrong on purpose: the menu's heading as content, and the text as navigation.
	got, err := generator{main: "body", signatures: "dt", navigation: "p"}.measure(files, io.Discard)
	if want := (result{pages: 1, headings: count{1, 2}, navigation: count{1, 1}}); err != nil || got != want {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestAFolderWithNoPagesIsAnError(t *testing.T) {
	if files, err := pagesIn(t.TempDir()); err == nil {
		t.Errorf("got %v and no error", files)
	}
}
