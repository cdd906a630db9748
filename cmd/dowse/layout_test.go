package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/dowse/dowse/"

// layers is the table in docs/architecture.md.
var layers = []string{"cmd", "train", "api", "watch", "agent", "items", "read", "markdown", "candidates", "decide", "types", "page", "cache", "internal"}

func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func layerOf(path string) int {
	folder, _, _ := strings.Cut(strings.TrimPrefix(path, module), "/")
	return slices.Index(layers, folder)
}

func TestImportsPointOnlyDown(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) < layerOf(paths[0]) {
				t.Errorf("%s imports %s, which is above it", paths[0], imported)
			}
			if strings.HasPrefix(imported, "github.com/chromedp/") && !strings.HasPrefix(paths[0], module+"page/chromium") {
				t.Errorf("%s imports %s; only page/chromium may", paths[0], imported)
			}
		}
	}
}

func TestTheLibraryStaysLight(t *testing.T) {
	for _, path := range goList(t, "-deps", module+"read") {
		if slices.ContainsFunc([]string{"/badger", "/chromedp", "/echo", "/nats"}, func(heavy string) bool { return strings.Contains(path, heavy) }) {
			t.Errorf("read depends on %s", path)
		}
	}
}
