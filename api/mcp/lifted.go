package mcp

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/internal/posted"
)

const (
	// shortestLifted is the size of message from which lifting its page saves time.
	shortestLifted = 4 << 10
	// liftedLife is how long the page of a call that was refused may stay in memory.
	liftedLife = time.Minute
)

// standInPrefix begins the text that takes the place of a page. No client can know it.
var standInPrefix = rand.Text()

// liftedPages holds posted pages between the transport and their tool. The SDK decodes a whole message
// several times, which takes far longer than reading the page, so it is given a stand-in.
type liftedPages struct{ byStandIn sync.Map }

// lift takes the html argument out of a message, and keeps it until it is restored or dropped.
// A message with any fault stays as it is, for the SDK to judge.
func (l *liftedPages) lift(message []byte) (rest []byte, drop func()) {
	if len(message) < shortestLifted || len(message) > maxMessageBytes {
		return message, func() {}
	}
	standIn := standInPrefix + rand.Text()
	html, rest, err := posted.Cut(slices.Clone(message), standIn, "params", "arguments")
	if err != nil || len(html) == 0 || !utf8.Valid(html) || !json.Valid(rest) {
		return message, func() {}
	}
	l.byStandIn.Store(standIn, html)
	forget := func() { l.byStandIn.Delete(standIn) }
	expiry := time.AfterFunc(liftedLife, forget)
	return rest, func() { expiry.Stop(); forget() }
}

// restore gives p the page that its HTML stands in for, if it does.
func (l *liftedPages) restore(p *api.Page) error {
	if !strings.HasPrefix(p.HTML, standInPrefix) {
		return nil
	}
	html, isKept := l.byStandIn.LoadAndDelete(p.HTML)
	if !isKept {
		return refuse("stale", "The call waited too long, and its html is gone. Send it again.")
	}
	p.HTML, p.Bytes = "", html.([]byte)
	return nil
}

// fromBody lifts the page of a request. Call drop once it has been answered.
func (l *liftedPages) fromBody(r *http.Request) (drop func()) {
	if r.Method != http.MethodPost {
		return func() {}
	}
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxMessageBytes+1)) // the SDK reads on, and meets the same error
	rest, drop := l.lift(body)
	r.Body = io.NopCloser(io.MultiReader(bytes.NewReader(rest), r.Body))
	return drop
}

// fromLines lifts the pages of a stream that has a message on each line.
func (l *liftedPages) fromLines(in io.ReadCloser) io.ReadCloser {
	limit := &io.LimitedReader{R: in}
	return &liftingReader{Closer: in, pages: l, limit: limit, lines: bufio.NewReaderSize(limit, 64<<10)}
}

type liftingReader struct {
	io.Closer
	pages *liftedPages
	limit *io.LimitedReader // so that a line which is too long reaches the SDK, which refuses it
	lines *bufio.Reader
	ready []byte
}

func (r *liftingReader) Read(p []byte) (int, error) {
	if len(r.ready) == 0 {
		r.limit.N = maxMessageBytes + 1
		line, err := r.lines.ReadBytes('\n')
		if len(line) == 0 {
			return 0, err
		}
		r.ready, _ = r.pages.lift(line)
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}
