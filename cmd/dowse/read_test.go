package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

func TestTwentyReadsShareOneHome(t *testing.T) {
	environment := append(os.Environ(), "DOWSE_HOME="+t.TempDir(), "GORACE=atexit_sleep_ms=0")
	dowse := func(args ...string) string {
		cmd := exec.Command("dowse", args...)
		cmd.Env = environment
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Errorf("dowse %s: %v: %s", args[0], err, out)
		}
		return string(out)
	}
	var running sync.WaitGroup
	for i := range 20 {
		running.Go(func() { dowse("read", "../../testdata/kettle.html", "-f", fmt.Sprintf("price%d:money:the price", i)) })
	}
	running.Wait()
	if listed := dowse("recipes"); strings.Count(listed, " price") != 20 {
		t.Errorf("not every recipe was kept:\n%s", listed)
	}
}
