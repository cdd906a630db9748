package watchtest

import (
	"net"
	"os"
	"os/exec"
	"sync"
	"testing"
)

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// Start starts a process, and kills it when the test ends or kill is called. A
// test that fails shows the end of what the process wrote to standard error.
func Start(t testing.TB, cmd *exec.Cmd) (kill func()) {
	log, err := os.CreateTemp(t.TempDir(), "log")
	Must(t, err)
	cmd.Stderr = log
	Must(t, cmd.Start())
	kill = sync.OnceFunc(func() {
		_ = cmd.Process.Kill() // it may have ended by itself
		_ = cmd.Wait()
	})
	t.Cleanup(func() {
		kill()
		log.Close()
		if text, _ := os.ReadFile(log.Name()); t.Failed() && len(text) > 0 {
			t.Logf("%s\n%s", cmd, text[max(0, len(text)-1500):])
		}
	})
	return kill
}
