package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAHugeFileGivenByMistakeIsRefused(t *testing.T) {
	huge := filepath.Join(t.TempDir(), "film.mp4")
	if err := os.WriteFile(huge, make([]byte, maxSettingsBytes+1), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"read", "page.html", "--want", "@" + huge}, {"extract", "page.html", "--recipe", huge},
		{"markdown", "page.html", "--cookies", huge},
	} {
		if out := runForOutput(t, exitUsage, args...); !strings.Contains(out, "over 16 MB") {
			t.Errorf("dowse %q said %q, want the limit", args, out)
		}
	}
}

func TestAMalformedURLDoesNotShowItsPassword(t *testing.T) {
	const address = "https://ada:hunter#2@shop.example.com/kettle"
	recipe := filepath.Join(t.TempDir(), "recipe.json")
	if err := os.WriteFile(recipe, []byte(`{"fields":[{"name":"title","selector":"h1"}]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"extract", "--recipe", recipe}, {"markdown", "--json"}, {"items"}} {
		out := runForOutput(t, exitUnread, append(args, address)...)
		if strings.Contains(out, "hunter") || !strings.Contains(out, "not a URL") {
			t.Errorf("dowse %q said %q, want the cause and no password", args, out)
		}
	}
}
