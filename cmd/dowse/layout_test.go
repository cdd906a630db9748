package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/dowse/dowse/"

// layers is the table in docs/architecture.md.
var layers = []string{
	"cmd", "train", "api", "watch", "crawl", "agent", "items", "read", "markdown",
	"candidates", "decide", "types", "page", "cache",
}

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

// An internal package may serve any layer, but brings no higher one into a lower.
func TestImportsPointOnlyDown(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Deps " "}}`, module+"...") {
		paths := strings.Fields(line)
		if layerOf(paths[0]) < 0 && !strings.HasPrefix(paths[0], module+"internal/") {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, needed := range paths[1:] {
			if layer := layerOf(needed); strings.HasPrefix(needed, module) && layer >= 0 && layer < layerOf(paths[0]) {
				t.Errorf("%s depends on %s, which is above it", paths[0], needed)
			}
		}
	}
}

func TestOnlyOnePackageDrivesTheBrowser(t *testing.T) {
	for _, line := range goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...") {
		if strings.Contains(line, " github.com/chromedp/") && !strings.HasPrefix(line, module+"page/chromium") {
			t.Errorf("%s imports chromedp; only page/chromium may", strings.Fields(line)[0])
		}
	}
}

func TestFewPackagesAreImportable(t *testing.T) {
	const most = 24
	libraries := goList(t, "-f", `{{if ne .Name "main"}}{{.ImportPath}}{{end}}`, module+"...")
	public := slices.DeleteFunc(libraries, func(path string) bool {
		return path == "" || strings.Contains(path, "/internal/")
	})
	if len(public) > most {
		t.Errorf("%d packages are importable, over %d: %v", len(public), most, public)
	}
}

func TestTheLibraryStaysLight(t *testing.T) {
	for _, path := range goList(t, "-deps", module+"read") {
		isPartOfPath := func(name string) bool { return strings.Contains(path, name) }
		if slices.ContainsFunc([]string{"/badger", "/chromedp", "/echo", "/nats"}, isPartOfPath) {
			t.Errorf("read depends on %s", path)
		}
	}
}
