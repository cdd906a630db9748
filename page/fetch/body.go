package fetch

import (
	"bytes"
	"compress/zlib"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/dowse/dowse/page"
)

const (
	maxEncodings  = 2
	maxZstdWindow = 8 << 20 // RFC 9659
	drainBytes    = 64 << 10
)

// readBody decompresses a body. Past limit it fails or, with truncate, stops.
func readBody(response *http.Response, limit int, truncate bool) ([]byte, error) {
	tooLarge := page.ErrTooLarge
	if limit != page.MaxBytes {
		tooLarge = fmt.Errorf("the response is over the limit of %d MB", limit>>20)
	}
	if response.ContentLength == 0 {
		return nil, nil
	} else if response.ContentLength > int64(limit) && !truncate {
		return nil, tooLarge
	}
	encodings := strings.Split(strings.Join(response.Header.Values("Content-Encoding"), ","), ",")
	if len(encodings) > maxEncodings {
		return nil, fmt.Errorf("the body is compressed %d times over", len(encodings))
	}
	body := response.Body
	for _, encoding := range slices.Backward(encodings) {
		var err error
		if body, err = decoder(strings.ToLower(strings.TrimSpace(encoding)), body); err != nil {
			return nil, fmt.Errorf("decompress the body: %w", err)
		}
		defer body.Close()
	}
	buffer := bytes.NewBuffer(make([]byte, 0, min(max(response.ContentLength, 0), 1<<20)+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(body, int64(limit)+1)); err != nil {
		return nil, fmt.Errorf("read the body: %w", err)
	}
	if buffer.Len() > limit && !truncate {
		return nil, tooLarge
	}
	return buffer.Bytes(), nil
}

func decoder(encoding string, body io.Reader) (io.ReadCloser, error) {
	switch encoding {
	case "gzip", "x-gzip":
		return gzip.NewReader(body)
	case "deflate":
		return zlib.NewReader(body)
	case "br":
		return io.NopCloser(brotli.NewReader(body)), nil
	case "zstd":
		reader, err := zstd.NewReader(body, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return reader.IOReadCloser(), nil
	}
	// Like a browser, ignore "identity", "utf-8" and whatever else servers put here.
	return io.NopCloser(body), nil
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
