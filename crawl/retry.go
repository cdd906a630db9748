package crawl

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/read"
)

// A span is the bytes of one page's result in an output, without the JSON between two results.
type span struct {
	address    string
	start, end int64
}

// A Retry copies an earlier output, with new results in place of those whose status is not ok. Close it.
type Retry struct {
	// Addresses are the pages to read again, in order.
	Addresses []string

	recipe *read.Recipe
	format output.Format
	file   *os.File
	spans  []span // not yet replaced
	copied int64
}

// OpenRetry finds the failed pages in the output at path, which may not exist. It refuses what [ResumeReport] does.
func OpenRetry(path string, format output.Format, recipe *read.Recipe, addresses []string) (*Retry, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &Retry{}, nil
	} else if err != nil {
		return nil, fmt.Errorf("open the output: %w", err)
	}
	done, err := readProgress(file, format, recipe, addresses)
	if err != nil {
		file.Close()
		return nil, err
	}
	r := &Retry{recipe: recipe, format: format, file: file, spans: done.failed}
	for _, failed := range done.failed {
		r.Addresses = append(r.Addresses, failed.address)
	}
	return r, nil
}

// Replace writes the output up to the next failed page, and then that page's new result.
func (r *Retry) Replace(w io.Writer, result *read.Result) error {
	encoded, err := r.encode(result)
	if err != nil {
		return err
	}
	before := io.NewSectionReader(r.file, r.copied, r.spans[0].start-r.copied)
	r.copied, r.spans = r.spans[0].end, r.spans[1:]
	_, err = io.Copy(w, io.MultiReader(before, bytes.NewReader(encoded)))
	return err
}

func (r *Retry) encode(result *read.Result) ([]byte, error) {
	var encoded bytes.Buffer
	report := NewReport(&encoded, output.JSONL, r.recipe)
	if r.format == output.CSV {
		report.format, report.writer = r.format, output.Continue(&encoded, r.format, nil)
	}
	err := errors.Join(report.Add(result), report.Close())
	if r.format == output.CSV {
		return encoded.Bytes(), err
	}
	return bytes.TrimSpace(encoded.Bytes()), err
}

// Finish writes the rest of the output as it is, however many results were replaced.
func (r *Retry) Finish(w io.Writer) error {
	if _, err := r.file.Seek(r.copied, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(w, r.file)
	return err
}

// Close lets go of the earlier output.
func (r *Retry) Close() {
	if r.file != nil {
		r.file.Close()
	}
}
