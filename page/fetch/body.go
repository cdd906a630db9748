package fetch

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/internal/unzip"
)

const (
	maxEncodings = 2
	drainBytes   = 64 << 10
	// A buffer starts within these sizes, so that a length which a server only claims takes little room.
	leastBuffer, mostFirstBuffer = 16 << 10, 1 << 20
)

// A bodyReader reads a body of up to limit bytes. Past that it fails or, with truncate, stops.
type bodyReader struct {
	limit    int
	truncate bool
	// take returns once there is room for so many more bytes.
	take func(bytes int) error
}

// read decompresses only a body that has arrived whole, so that no decoder holds its window for a slow server.
func (r bodyReader) read(response *http.Response) ([]byte, error) {
	if response.ContentLength == 0 {
		return nil, nil
	} else if response.ContentLength > int64(r.limit) && !r.truncate {
		return nil, r.tooLarge()
	}
	encodings := strings.Split(strings.Join(response.Header.Values("Content-Encoding"), ","), ",")
	if len(encodings) > maxEncodings {
		return nil, fmt.Errorf("the body is compressed %d times over", len(encodings))
	}
	body, err := r.readAll(response.Body, int(min(response.ContentLength, int64(r.limit))))
	for _, encoding := range slices.Backward(encodings) {
		// Like a browser, ignore "identity", "utf-8" and whatever else servers put here.
		format, known := unzip.Formats[strings.ToLower(strings.TrimSpace(encoding))]
		if err == nil && known && len(body) > 0 {
			body, err = r.decompress(format, body)
		}
	}
	return body, err
}

func (r bodyReader) decompress(format unzip.Format, data []byte) ([]byte, error) {
	const usualRatio = 6
	if err := r.take(format.Window); err != nil {
		return nil, err
	}
	reader, err := format.Open(data)
	if err != nil {
		return nil, fmt.Errorf("decompress the body: %w", err)
	}
	defer reader.Close()
	return r.readAll(reader, usualRatio*len(data))
}

func (r bodyReader) readAll(from io.Reader, expected int) (body []byte, err error) {
	for len(body) <= r.limit && err == nil {
		if len(body) == cap(body) {
			size := r.nextSize(len(body), expected)
			buffer := spare(size, r.limit)
			if err := r.take(max(size, cap(buffer)) - len(body)); err != nil {
				return nil, err
			}
			if buffer == nil {
				buffer = make([]byte, 0, size)
			}
			body = append(buffer, body...)
		}
		var n int
		n, err = from.Read(body[len(body):cap(body)])
		body = body[:len(body)+n]
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, fmt.Errorf("read the body: %w", err)
	case len(body) > r.limit && !r.truncate:
		return nil, r.tooLarge()
	}
	return body, nil
}

var spares sync.Pool

// Recycle gives the memory of a page's body to a later response, which then costs no fresh memory
// and no collection. Nothing may use the body, or a source that holds it, afterwards.
func Recycle(body []byte) {
	if leastBuffer <= cap(body) && cap(body) <= mostFirstBuffer {
		spares.Put(&body)
	}
}

// spare returns a recycled buffer with room for least to most bytes, or nil.
func spare(least, most int) []byte {
	if buffer, ok := spares.Get().(*[]byte); ok && least <= cap(*buffer) && cap(*buffer) <= most {
		return (*buffer)[:0]
	}
	return nil
}

// nextSize doubles a full buffer, but stops just past the expected length.
func (r bodyReader) nextSize(full, expected int) int {
	size := max(2*full, leastBuffer)
	if expected >= full {
		size = min(max(size, mostFirstBuffer), expected+bytes.MinRead)
	}
	if size >= r.limit {
		return r.limit + 1
	}
	return size
}

func (r bodyReader) tooLarge() error {
	if r.limit == page.MaxBytes {
		return page.ErrTooLarge
	}
	return fmt.Errorf("the response is over the limit of %d MB", r.limit>>20)
}

// drain reads a short body to its end, so that the connection is reused.
func drain(body io.Reader) { _, _ = io.CopyN(io.Discard, body, drainBytes) }

// broke reports whether a connection was made and then lost.
func broke(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Op == "read" || op.Op == "write"
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// explain adds the remedy to a network error.
func explain(err error) error {
	var (
		dns         *net.DNSError
		certificate *tls.CertificateVerificationError
		record      tls.RecordHeaderError
		op          *net.OpError
	)
	switch {
	case errors.As(err, &dns):
		return fmt.Errorf("cannot find the host %s (%s); check its spelling and the network", dns.Name, dns.Err)
	case errors.As(err, &certificate):
		return fmt.Errorf("%w; to trust a private authority, add it to the system's certificates", err)
	case errors.As(err, &record):
		return fmt.Errorf("%w; try http:// in place of https://", err)
	case broke(err):
		return fmt.Errorf("the server broke off the connection (%w); try again later", err)
	case errors.As(err, &op) && op.Op == "proxyconnect":
		return fmt.Errorf("%w; check --proxy", err)
	case op != nil:
		return fmt.Errorf("%w; check the address and that the server is up", err)
	}
	return err
}
