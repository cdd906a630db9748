package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestScreenshotOfAFile(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	saved, picture := filepath.Join(t.TempDir(), "kettle.html"), filepath.Join(t.TempDir(), "kettle.png")
	if err := os.WriteFile(saved, []byte(`<title>Steel kettle</title><h1>Steel kettle</h1><p class=price>$32.50</p>`),
		0o600); err != nil {
		t.Fatal(err)
	}
	stdout, stderr := newShell(t).run(0, "read", saved, priceField, "--screenshot", picture)
	if data, err := os.ReadFile(picture); err != nil || !bytes.HasPrefix(data, []byte("\x89PNG")) ||
		!strings.Contains(stdout, "$32.50") || strings.Contains(stderr, "no box") {
		t.Errorf("want a PNG with a box for the price; got %v\n%s%s", err, stdout, stderr)
	}
}
