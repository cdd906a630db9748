package watchtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// FreeAddress returns a loopback address that nothing listens on.
func FreeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// A Process is one that a test has started.
type Process struct {
	// Kill ends it as kill -9 does, and waits for that.
	Kill func()
	pid  int
}

// Usage returns the processor time and the peak memory of a running process. It skips the test except on Linux.
func (p Process) Usage(t testing.TB) (cpu time.Duration, peakBytes int) {
	stat, statErr := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.pid))
	status, statusErr := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.pid))
	if statErr != nil || statusErr != nil {
		t.Skip("there is no /proc to measure with")
	}
	const userField, tick = 13, 10 * time.Millisecond
	var user, system, peakKB int
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	_, err := fmt.Sscan(strings.Join(strings.Fields(string(stat))[userField:userField+2], " ")+peak, &user, &system,
		&peakKB)
	Must(t, err)
	return time.Duration(user+system) * tick, peakKB << 10
}

// Start starts a process, and kills it when the test ends. A test that fails
// shows the end of what the process wrote to standard error.
func Start(t testing.TB, cmd *exec.Cmd) Process {
	log, err := os.CreateTemp(t.TempDir(), "log")
	Must(t, err)
	cmd.Stderr = log
	Must(t, cmd.Start())
	kill := sync.OnceFunc(func() {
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
	return Process{kill, cmd.Process.Pid}
}
