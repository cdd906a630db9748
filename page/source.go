// Package page turns a file, an HTTP response or a browser tab into one
// model of a web page: its elements, its visible text and what is hidden or
// struck out.
//
// A [Source] is the page as it arrived. [Source.Parse] builds the whole
// [Page]; [Source.Select] answers a selector without it where that is sure to
// give the same nodes. The package does no I/O: its subpackages load sources.
package page

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/page/internal/scan"
)

// MaxBytes is the largest page that is read, after decompression.
const MaxBytes = 32 << 20

// MaxTags is the most start tags that a page may have. Each costs about a kilobyte while it is read.
const MaxTags = 1_000_000

// Errors for input that is no readable page.
var (
	ErrEmpty      = errors.New("the page is empty; check the address or the file")
	ErrNotHTML    = errors.New("not an HTML page")
	ErrTooLarge   = fmt.Errorf("the page is over the limit of %d MB; save and read a part of it", MaxBytes>>20)
	ErrTooComplex = errors.New("the markup would take unbounded time or memory to parse")
)

// A Source is a page as it arrived, decoded to UTF-8 and not yet parsed. Set
// its fields before first use; it is then safe for concurrent use.
type Source struct {
	URL        *url.URL    // where it came from, after redirects; nil when unknown
	Body       []byte      // nil for a page that came as a tree
	HTTPStatus int         // 0 when it was not fetched
	Header     http.Header // of the response
	FetchedAt  time.Time   // zero when it was not fetched
	Screenshot []byte      // a PNG of a rendered page, where one was asked for

	isJSON bool
	tree   *html.Node
	layout map[*html.Node]Box
	// given is the selection that tree is a copy of, and originals has its node for each copy.
	given     *goquery.Selection
	originals map[*html.Node]*html.Node

	// outline is kept from Head for Select or Parse. Whoever uses it takes it
	// out, and so may free it.
	outline atomic.Pointer[scan.Outline]
	head    atomic.Pointer[Head]

	once   sync.Once
	parsed atomic.Bool
	page   *Page
	err    error
}

// A Box is how a browser drew an element, in CSS pixels from the top left of
// the document.
type Box struct {
	X, Y, Width, Height float32
	FontSize            float32
	Bold, Struck        bool
}

// NewSource wraps the bytes of a page, which it keeps and never changes.
// contentType and from may be empty.
func NewSource(body []byte, contentType string, from *url.URL) (*Source, error) {
	if len(body) > MaxBytes {
		return nil, ErrTooLarge
	}
	kind := http.DetectContentType(body)
	if !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream" && !bytes.HasPrefix(body, []byte("BM")) {
		return nil, fmt.Errorf("%w: it is %s; give a web page instead", ErrNotHTML, describe(kind))
	}
	body, err := decode(body, contentType)
	if err != nil {
		return nil, err
	}
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	if len(bytes.TrimSpace(body)) == 0 {
		return nil, ErrEmpty
	}
	if hasTooManyTags(body) {
		return nil, fmt.Errorf("%w: it has over %d tags; save and read a part of it", ErrTooComplex, MaxTags)
	}
	return &Source{URL: from, Body: body, isJSON: jsontree.Is(body, contentType)}, nil
}

func hasTooManyTags(body []byte) bool {
	if len(body) <= 3*MaxTags {
		return false
	}
	openers := bytes.Count(body, []byte("<"))
	return openers > MaxTags && openers-bytes.Count(body, []byte("</")) > MaxTags
}

func describe(mediaType string) string {
	switch {
	case mediaType == "application/pdf":
		return "a PDF"
	case strings.HasPrefix(mediaType, "image/"):
		return "an image (" + mediaType + ")"
	}
	return "a file of type " + mediaType
}

// FromHTML wraps markup that the caller already has. baseURL says where it
// came from, may be empty and is never fetched.
func FromHTML(markup, baseURL string) (*Source, error) {
	from, err := ParseBaseURL(baseURL)
	if err != nil {
		return nil, err
	}
	return NewSource([]byte(markup), "", from)
}

// ParseBaseURL checks the address that a saved page is said to come from. It
// returns nil for an empty one.
func ParseBaseURL(address string) (*url.URL, error) {
	if address == "" {
		return nil, nil
	}
	from, err := url.Parse(address)
	if err != nil || from.Scheme == "" || from.Host == "" {
		return nil, fmt.Errorf("base URL %q is not absolute; write it like https://example.com/page", address)
	}
	return from, nil
}

// FromTree wraps a document that a browser built. Elements that it did not
// draw carry the hidden attribute, and layout holds the boxes of the others.
func FromTree(document *html.Node, layout map[*html.Node]Box, from *url.URL) *Source {
	return &Source{URL: from, tree: document, layout: layout}
}

// Rendered reports whether a browser built the page.
func (s *Source) Rendered() bool { return s.tree != nil && s.given == nil }

// IsJSON reports whether the source is a JSON document, whose selectors are JSON paths.
func (s *Source) IsJSON() bool { return s.isJSON }

// Parse returns the whole page, which is built on the first call.
func (s *Source) Parse() (*Page, error) {
	s.once.Do(func() {
		document := s.tree
		if document == nil {
			document, s.err = s.parseBody()
		}
		if s.err == nil {
			s.page = index(s, document)
		}
		s.parsed.Store(true)
	})
	return s.page, s.err
}

// parseBody refuses no page that has an outline, since Select would answer for
// it. The outline's own limits show that the parser has little to do there.
func (s *Source) parseBody() (*html.Node, error) {
	if s.isJSON {
		// A member takes three elements.
		return jsontree.Parse(s.Body, MaxTags/3)
	}
	if outline := s.takeOutline(); outline != nil {
		defer outline.Free()
		if document, err := outline.Parse(); err == nil {
			return document, nil
		}
	}
	return parse(s.Body)
}

// takeOutline returns nil when the markup needs the full parse.
func (s *Source) takeOutline() *scan.Outline {
	if outline := s.outline.Swap(nil); outline != nil {
		return outline
	}
	return scan.New(s.Body)
}

// Index returns the offset of the first text in markup, or -1. Over a whole page
// it is several times quicker than [bytes.Index].
func Index(markup []byte, text string) int {
	if text == "" {
		return 0
	}
	return scan.Index(markup, text)
}
