// Package unzip decompresses what servers and files hold, as leniently as a browser does.
// A stream that is damaged or cut short is still an error.
package unzip

import (
	"bytes"
	"compress/flate"
	"compress/zlib"
	"errors"
	"io"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const maxZstdWindow = 8 << 20 // RFC 9659

// A Format is one way to compress.
type Format struct {
	Open func(data []byte) (io.ReadCloser, error)
	// Window is about the most memory that a reader takes.
	Window int
}

// Formats are by their name in Content-Encoding.
var Formats = map[string]Format{
	"gzip":    {Gzip, 64 << 10},
	"x-gzip":  {Gzip, 64 << 10},
	"deflate": {deflate, 64 << 10},
	"br":      {openBrotli, 16 << 20},
	"zstd":    {openZstd, 2 * maxZstdWindow},
}

// IsGzip reports whether data starts as gzip does.
func IsGzip(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

// Gzip reads each member of data, and ignores what follows the last.
func Gzip(data []byte) (io.ReadCloser, error) {
	m := &members{data: data, rest: bytes.NewReader(data)}
	return io.NopCloser(m), m.next()
}

type members struct {
	member gzip.Reader
	data   []byte
	rest   *bytes.Reader
}

func (m *members) next() error {
	err := m.member.Reset(m.rest)
	m.member.Multistream(false)
	return err
}

func (m *members) Read(p []byte) (int, error) {
	n, err := m.member.Read(p)
	if errors.Is(err, io.EOF) && IsGzip(m.data[len(m.data)-m.rest.Len():]) {
		err = m.next()
	}
	return n, err
}

// deflate also reads the bare stream that some servers send in place of zlib.
func deflate(data []byte) (io.ReadCloser, error) {
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if errors.Is(err, zlib.ErrHeader) {
		return flate.NewReader(bytes.NewReader(data)), nil
	}
	return reader, err
}

func openBrotli(data []byte) (io.ReadCloser, error) {
	return io.NopCloser(brotli.NewReader(bytes.NewReader(data))), nil
}

func openZstd(data []byte) (io.ReadCloser, error) {
	reader, err := zstd.NewReader(bytes.NewReader(data),
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	if err != nil {
		return nil, err
	}
	return reader.IOReadCloser(), nil
}
