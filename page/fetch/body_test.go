package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dowse/dowse/internal/budget"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
)

func gzipped(text string) string {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	fmt.Fprint(w, text)
	w.Close()
	return zipped.String()
}

func TestSloppyCompressionIsReadAndDamageIsNot(t *testing.T) {
	var raw bytes.Buffer
	w, _ := flate.NewWriter(&raw, flate.BestSpeed)
	fmt.Fprint(w, "hello")
	w.Close()
	whole := gzipped("hello")
	for name, tt := range map[string]struct{ encoding, body, want string }{
		"a trailing line":  {"gzip", whole + "\n", "200 hello"},
		"a trailing note":  {"gzip", whole + "<!-- served from the cache -->", "200 hello"},
		"two members":      {"gzip", gzipped("hel") + gzipped("lo") + "\x00\x00", "200 hello"},
		"raw deflate":      {"deflate", raw.String(), "200 hello"},
		"two layers":       {"deflate, gzip", gzipped(raw.String()), "200 hello"},
		"gzip cut short":   {"gzip", whole[:len(whole)-12], "unexpected EOF"},
		"second cut short": {"gzip", whole + whole[:5], "unexpected EOF"},
		"raw cut short":    {"deflate", raw.String()[:4], "unexpected EOF"},
	} {
		c, _ := serve(t, Options{Attempts: 1}, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", tt.encoding)
			fmt.Fprint(w, tt.body)
		})
		got := outcome(t.Context(), c, "http://shop.example/")
		if !strings.Contains(got, tt.want) {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
	file, err := load.Unzip([]byte(whole+"\r\n"), 100)
	if string(file) != "hello" {
		t.Errorf("a file with a trailing line gives %q, %v", file, err)
	}
}

func TestAPageIsChargedAtItsDecompressedSize(t *testing.T) {
	const size = 1 << 20
	bomb := gzipped(strings.Repeat("x", size))
	c, _ := serve(t, Options{Cache: NewCache(t.TempDir(), 16*size)}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		fmt.Fprint(w, bomb)
	})
	room := budget.New(size)
	for _, from := range []string{"the site", "the cache"} {
		ctx, done := budget.Job(WithMaxAge(t.Context(), time.Hour))
		_, err := room.Loader(c).Load(ctx, page.Request{Address: "http://shop.example/"})
		if err != nil || room.Claim().TryTake(1) {
			t.Errorf("a page from %s left room in the budget: %v", from, err)
		}
		done()
	}
	if !room.Claim().TryTake(size) {
		t.Error("the room was not given back")
	}
}
