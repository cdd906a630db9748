package fetch

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dowse/dowse/internal/atomicfile"
	"github.com/dowse/dowse/internal/pattern"
)

// cacheVersion is the format of a cached file. Any other is a miss.
const cacheVersion = 2

// clearFile matches the names under which the first format kept responses, unencrypted.
var clearFile = pattern.Lazy(`^([0-9a-f]{32}|new-\d+)$`)

// blockBytes is the least that a file takes on disk.
const blockBytes = 4 << 10

// A Cache keeps responses in files, which processes may share. It is an aid only:
// whatever goes wrong with it, the page is fetched.
//
// A response may repeat the tokens of its request in its address, headers and body. So each
// file is encrypted with a key that only one who knows the whole request can derive.
type Cache struct {
	dir      string
	maxBytes int64

	mu      sync.Mutex
	unswept int64 // bytes written since the last sweep
}

// A cached file is a random nonce and then, encrypted, this as one line of JSON and
// the body. Its modification time is when the server last confirmed it.
type cacheHead struct {
	Version int         `json:"version"`
	URL     string      `json:"url"`
	Header  http.Header `json:"header"`
	Length  int         `json:"length"`
}

// NewCache returns a cache in dir that drops the responses confirmed longest
// ago to stay under maxBytes.
func NewCache(dir string, maxBytes int64) *Cache {
	return &Cache{dir: dir, maxBytes: maxBytes, unswept: maxBytes}
}

type maxAgeKey struct{}

// WithMaxAge lets loads under the returned context reuse, with no request, a
// cached response younger than age. The source's FetchedAt says how old it is.
func WithMaxAge(ctx context.Context, age time.Duration) context.Context {
	return context.WithValue(ctx, maxAgeKey{}, age)
}

func maxAge(ctx context.Context) time.Duration {
	age, _ := ctx.Value(maxAgeKey{}).(time.Duration)
	return age
}

// A cacheKey finds a file and decrypts it.
type cacheKey struct {
	path   string
	secret []byte
}

func (k cacheKey) stream(nonce []byte) cipher.Stream {
	block, _ := aes.NewCipher(k.secret) // it fails only for a key of the wrong size
	return cipher.NewCTR(block, nonce)
}

// key covers all that the request sends, so that one login never sees another's page.
func (c *Cache) key(v *visit) cacheKey {
	if c == nil {
		return cacheKey{}
	}
	sent := fmt.Appendf(nil, "%q %q %q %q", v.start, v.outfit.Header, v.outfit.Sited, v.outfit.own)
	for _, cookie := range v.outfit.Cookies {
		sent = fmt.Appendf(sent, " %q %q %q %q", cookie.Domain, cookie.Path, cookie.Name, cookie.Value)
	}
	sum := sha256.Sum256(sent)
	return cacheKey{filepath.Join(c.dir, hex.EncodeToString(sum[:16])+".sealed"), sum[16:]}
}

// A cachedResponse is an open file of the cache. Its body takes no memory until it is loaded. Close it.
type cachedResponse struct {
	Response
	file   *os.File
	rest   io.Reader // the body, decrypted
	length int
}

// open returns nil for a miss.
func (c *Cache) open(key cacheKey) *cachedResponse {
	if c == nil {
		return nil
	}
	c.sweep(0)
	file, err := os.Open(key.path)
	if err != nil {
		return nil
	}
	// A failure to read shows in the length.
	nonce := make([]byte, aes.BlockSize)
	_, _ = io.ReadFull(file, nonce)
	rest := bufio.NewReader(cipher.StreamReader{S: key.stream(nonce), R: file})
	line, _ := rest.ReadBytes('\n')
	var head cacheHead
	headErr := json.Unmarshal(line, &head)
	u, urlErr := url.Parse(head.URL)
	info, infoErr := file.Stat()
	if cmp.Or(headErr, urlErr, infoErr) != nil || head.Version != cacheVersion ||
		int64(len(nonce)+len(line)+head.Length) != info.Size() || time.Until(info.ModTime()) > 0 {
		file.Close()
		return nil
	}
	response := Response{URL: u, Status: http.StatusOK, Header: head.Header, FetchedAt: info.ModTime()}
	return &cachedResponse{response, file, rest, head.Length}
}

// load reads the body once take has found room for it.
func (r *cachedResponse) load(take func(size int) error) (*Response, error) {
	if err := take(r.length); err != nil {
		return nil, err
	}
	r.Body = make([]byte, r.length)
	if _, err := io.ReadFull(r.rest, r.Body); err != nil {
		return nil, fmt.Errorf("read the kept response: %w; delete that file", err)
	}
	return &r.Response, nil
}

func (r *cachedResponse) close() {
	if r != nil {
		r.file.Close()
	}
}

// condition asks the server to answer 304 if r, which may be nil, still holds.
func (r *cachedResponse) condition(request *http.Request) bool {
	if r == nil || r.URL.String() != request.URL.String() {
		return false
	}
	if tag := r.Header.Get("Etag"); tag != "" {
		request.Header.Set("If-None-Match", tag)
	} else if date := r.reliableDate(); date != "" {
		request.Header.Set("If-Modified-Since", date)
	}
	return r.validatable()
}

func (r *Response) validatable() bool { return r.Header.Get("Etag") != "" || r.reliableDate() != "" }

// reliableDate returns Last-Modified unless the page was fetched within that
// very second, when it could change again under the same date.
func (r *Response) reliableDate() string {
	if date := r.Header.Get("Last-Modified"); date != r.Header.Get("Date") {
		return date
	}
	return ""
}

func (c *Cache) keep(ctx context.Context, key cacheKey, r *Response, unchanged bool) {
	switch {
	case c == nil:
	case unchanged:
		_ = os.Chtimes(key.path, r.FetchedAt, r.FetchedAt)
	case r.Status != http.StatusOK, !r.validatable() && maxAge(ctx) <= 0, int64(len(r.Body)) > c.maxBytes/8,
		strings.Contains(r.Header.Get("Cache-Control"), "no-store"), c.write(key, r) != nil:
		_ = os.Remove(key.path) // what it held is out of date
	default:
		c.sweep(int64(len(r.Body)) + blockBytes)
	}
}

func (c *Cache) write(key cacheKey, r *Response) error {
	header := r.Header.Clone()
	header.Del("Set-Cookie")
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	head, err := json.Marshal(cacheHead{cacheVersion, r.URL.String(), header, len(r.Body)})
	if err != nil {
		return err
	}
	nonce := make([]byte, aes.BlockSize)
	rand.Read(nonce)
	plain := io.MultiReader(bytes.NewReader(append(head, '\n')), bytes.NewReader(r.Body))
	sealed := io.MultiReader(bytes.NewReader(nonce), cipher.StreamReader{S: key.stream(nonce), R: plain})
	err = atomicfile.WriteUnsynced(key.path, 0o600, func(w io.Writer) error {
		_, err := io.Copy(w, sealed)
		return err
	})
	return cmp.Or(err, os.Chtimes(key.path, r.FetchedAt, r.FetchedAt))
}

// sweep lists the folder on first use, and then once for each eighth of the limit
// that is written. It leaves that much room.
func (c *Cache) sweep(written int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.unswept += written
	if c.unswept < c.maxBytes/8 {
		return
	}
	c.unswept = 0
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if clearFile().MatchString(entry.Name()) {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()))
		} else if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	room := c.maxBytes - c.maxBytes/8
	for _, file := range files {
		room -= file.Size() + blockBytes
		if room < 0 {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}
