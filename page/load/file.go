package load

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/internal/unzip"
)

// read returns the bytes of a file or of standard input, unzipped.
func (l Loader) read(ctx context.Context, name string) ([]byte, error) {
	if name == "-" {
		return ReadStream(ctx, cmp.Or[io.Reader](l.Stdin, os.Stdin), page.MaxBytes)
	}
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, notFound(name)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a folder; name a page in it", name)
	case info.Size() > page.MaxBytes:
		return nil, page.ErrTooLarge
	}
	var buffer []byte
	if l.buffer != nil {
		buffer = *l.buffer
	}
	buffer, err = readAll(file, slices.Grow(buffer[:0], int(info.Size())+bytes.MinRead), page.MaxBytes)
	if l.buffer != nil {
		*l.buffer = buffer
	}
	if err != nil {
		return nil, err
	}
	return Unzip(buffer, page.MaxBytes)
}

// ReadStream returns what a stream holds, unzipped and up to limit bytes. It
// gives up when ctx ends, which a read of a terminal would not notice.
func ReadStream(ctx context.Context, in io.Reader, limit int) ([]byte, error) {
	var body []byte
	done := make(chan error, 1)
	go func() {
		var err error
		body, err = readAll(in, nil, limit)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return Unzip(body, limit)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func readAll(r io.Reader, into []byte, limit int) ([]byte, error) {
	buffer := bytes.NewBuffer(into)
	if _, err := buffer.ReadFrom(io.LimitReader(r, int64(limit)+1)); err != nil {
		return nil, err
	} else if buffer.Len() > limit {
		return nil, page.ErrTooLarge
	}
	return buffer.Bytes(), nil
}

// Unzip returns data as it is or, if it is gzip, what it holds. Past limit
// bytes it returns [page.ErrTooLarge].
func Unzip(data []byte, limit int) ([]byte, error) {
	if !unzip.IsGzip(data) {
		return data, nil
	}
	reader, err := unzip.Gzip(data)
	if err == nil {
		const usualRatio = 6
		data, err = readAll(reader, make([]byte, 0, min(usualRatio*len(data), limit)), limit)
	}
	if err != nil && !errors.Is(err, page.ErrTooLarge) {
		return nil, fmt.Errorf("the gzip file is damaged or cut short (%w); save it again", err)
	}
	return data, err
}

func notFound(name string) error {
	if LacksScheme(name) {
		return fmt.Errorf("there is no file %s; for a web page write https://%[1]s", name)
	}
	return fmt.Errorf("there is no file %s; give a file, a URL or - for standard input", name)
}

// LacksScheme reports whether text reads as a URL but for its scheme, as
// "example.com/page" does and "page.html" does not.
func LacksScheme(text string) bool {
	host, _, hasPath := strings.Cut(text, "/")
	host, _, _ = strings.Cut(host, ":")
	ending := strings.ToLower(filepath.Ext(host))
	endings := []string{".html", ".htm", ".xhtml", ".gz", ".txt", ".json", ".xml", ".csv", ".pdf"}
	isHost := len(ending) > 1 && host[0] != '.' && !strings.ContainsAny(host, ` \_@,;`)
	return host == "localhost" || isHost && (hasPath || !slices.Contains(endings, ending))
}
