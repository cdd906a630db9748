package main

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/dowse/dowse/internal/watchtest"
)

// BenchmarkServeMemory reports the peak resident size of serve while it is asked for many huge pages at once.
func BenchmarkServeMemory(b *testing.B) {
	tile := `<div class="tile"><a href="/p">Another thing</a><p>` +
		strings.Repeat("for the kitchen ", 12) + "</p></div>"
	large := []byte(watchtest.Product("€5.00") + strings.Repeat(tile, 19<<20/len(tile)))
	const line = `<li><a href="/p">Another thing to buy</a></li>`
	dense := []byte(watchtest.Product("€5.00") + strings.Repeat(line, 19<<20/len(line)))
	zipper, err := zstd.NewWriter(nil)
	watchtest.Must(b, err)
	bomb := bytes.Repeat(zipper.EncodeAll(bytes.Repeat([]byte("a"), 64<<20), nil), 16)
	for _, tt := range []struct {
		name, path, keys, encoding, want string
		requests                         int
		body                             []byte
	}{
		{"reread", "/v1/extract", servedRecipe, "", `"amount":"5.00"`, 32, large},
		{"parsed", "/v1/markdown", `"max_chars": 100`, "", `"status":"ok"`, 32, large},
		{"dense", "/v1/markdown", `"max_chars": 100`, "", `"status":"ok"`, 8, dense},
		{"bombs", "/v1/extract", servedRecipe, "zstd", "over the limit", 64, bomb},
	} {
		b.Run(tt.name, func(b *testing.B) {
			s, site := newServed(b, "--allow-private", "--max-time", "10m"), watchtest.NewSite(b)
			site.Handle(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Encoding", tt.encoding)
				_, _ = w.Write(tt.body)
			})
			for b.Loop() {
				var callers sync.WaitGroup
				for i := range tt.requests {
					request := fmt.Sprintf(`{"url": "%s/%d", %s}`, site.URL, i, tt.keys)
					callers.Go(func() { s.expect(tt.path, s.token, request, http.StatusOK, tt.want) })
				}
				callers.Wait()
			}
			b.ReportMetric(float64(peakMB(s.cmd.Process.Pid)), "peak-MB")
		})
	}
}
