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
		{"read", "page.html", "--want", "@" + huge}, {"extract", "page.html", "--recipe", huge}, {"markdown", "page.html", "--cookies", huge},
	} {
		if out := runForOutput(t, exitUsage, args...); !strings.Contains(out, "over 16 MB") {
			t.Errorf("dowse %q said %q, want the limit", args, out)
		}
	}
}
