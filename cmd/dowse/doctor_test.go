package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/dowse/dowse/decide/hosted/hostedtest"
)

func expectLines(t *testing.T, output string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(output) {
			t.Errorf("no line matches %q in:\n%s", pattern, output)
		}
	}
}

func TestDoctorPassesWhatWorks(t *testing.T) {
	t.Parallel()
	chromiumPath(t)
	sh, args, want := newShell(t), []string{"doctor"}, []string{`^ok +browser +\S+/\d+.* renders pages`, `^ok +store`}
	for _, backend := range hostedtest.Backends() {
		server := hostedtest.New(t, backend)
		server.Choose(hostedtest.Containing("$"))
		sh = sh.with(server.Environ()...)
		args = append(args, "--model", server.Model)
		want = append(want, `^ok +model +`+backend+`\S* answers`)
	}
	stdout, _ := sh.run(0, args...)
	expectLines(t, stdout, want...)
}

func TestDoctorNamesTheFixForEachFailure(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	sh := newShell(t, hostedtest.New(t, "jev").Environ()...).
		with("TYPESAFE_API_KEY=wrong", "DOWSE_CHROME=no-such-browser", "DOWSE_HOME="+file)
	stdout, _ := sh.with("DOWSE_MODEL=jev").run(1, "doctor")
	expectLines(t, stdout, `^FAIL +browser .*install chromium.*DOWSE_CHROME`, `^FAIL +store .*DOWSE_HOME`,
		`^FAIL +model .*401.*TYPESAFE_API_KEY`)

	stdout, _ = sh.with(hostedtest.New(t, "ollama").Environ()...).with("OPENROUTER_API_KEY=").
		run(1, "doctor", "--model=ollama", "--model=openrouter")
	expectLines(t, stdout, `^FAIL +model .*ollama.*choose another model`, `^FAIL +model .*set OPENROUTER_API_KEY`)
}
