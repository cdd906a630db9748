package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCSVSuitsSpreadsheetsInAFileAndProgramsInAPipe(t *testing.T) {
	t.Parallel()
	sh, dir := newShell(t), t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	expect := func(path, want string) {
		t.Helper()
		got, err := os.ReadFile(path)
		if string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", filepath.Base(path), got, err, want)
		}
	}
	recipe := write("recipe.json", `{"fields": [{"name": "status", "selector": "p"}]}`)
	saved := write("a;=b.html", "<p>Thé;=1+1;x</p>")
	extract := []string{"extract", "--recipe", recipe, "--format=csv", saved, saved, saved}
	const header = "source,status,status_2,missing,healed,error\n"
	row := strings.Replace(saved, ";=", ";'=", 1) + ",ok,Thé;'=1+1;x,,,\n"
	whole := header + row + row + row

	if piped, _ := sh.run(0, extract...); piped != whole {
		t.Errorf("a pipe gets %q, want %q", piped, whole)
	}

	redirected, err := os.OpenFile(write("redirected.csv", ""), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer redirected.Close()
	for range 2 {
		cmd := sh.command(extract...)
		cmd.Stdout = redirected
		if err := cmd.Run(); err != nil {
			t.Fatal(err)
		}
	}
	expect(redirected.Name(), "\uFEFF"+whole+whole)

	// The first release wrote no mark, no number and no apostrophe inside a cell.
	older := strings.NewReplacer("_2,", ",", "'", "").Replace
	for begun, want := range map[string]string{
		"":                            "\uFEFF" + whole,
		"\uFEFF" + header + row + row: "\uFEFF" + whole,
		older(header + row + row):     older(header+row) + row + row,
	} {
		path := write("resumed.csv", begun)
		sh.run(0, append(extract, "--output", path, "--resume")...)
		expect(path, want)
	}
}
