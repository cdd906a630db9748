package chromium

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"testing"

	"github.com/dowse/dowse/page"
)

// BenchmarkSoak logs memory and process count every 50 reads. Run it with -benchtime 500x.
func BenchmarkSoak(b *testing.B) {
	browser := ownBrowser(b, Options{})
	request := page.Request{Address: serveSite(b, map[string]string{"/": catalogue(50)}).URL}
	for reads := 1; b.Loop(); reads++ {
		loadPage(b, browser, request)
		if reads%50 != 0 {
			continue
		}
		b.StopTimer()
		browser.background.Wait()
		var own runtime.MemStats
		milliseconds(runtime.GC)
		runtime.ReadMemStats(&own)
		processes, megabytes := footprint(browser.current.folder)
		b.Logf("%d reads: Chromium has %d processes and %d MB; dowse has %d goroutines and %.1f MB of heap",
			reads, processes, megabytes, runtime.NumGoroutine(), float64(own.HeapAlloc)/(1<<20))
		b.StartTimer()
	}
}

// footprint adds up the private memory of the processes that use a profile.
func footprint(folder string) (processes, megabytes int) {
	private, kilobytes := regexp.MustCompile(`Pss_Anon: +(\d+)`), 0
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := os.ReadFile(path); !bytes.Contains(command, []byte(folder)) {
			continue
		}
		memory, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "smaps_rollup"))
		if found := private.FindSubmatch(memory); found != nil {
			size, _ := strconv.Atoi(string(found[1]))
			processes, kilobytes = processes+1, kilobytes+size
		}
	}
	return processes, kilobytes >> 10
}
