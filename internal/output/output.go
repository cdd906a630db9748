// Package output streams records as JSON lines, a JSON array, CSV or a table.
//
// Memory does not grow with the number of records, and none waits long in a
// buffer. Page text stays text: in CSV it cannot become a formula, and in a
// table it cannot control the terminal.
package output

import (
	"bufio"
	"encoding/csv"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/dowse/dowse/internal/plain"
)

// A Format is a way to write records. It is also a command-line flag value.
type Format string

// The formats.
const (
	JSONL Format = "jsonl"
	JSON  Format = "json" // an array, with one element on each line
	CSV   Format = "csv"
	Table Format = "table"
)

// Set checks and takes the name of a format.
func (f *Format) Set(name string) error {
	if format := Format(name); format != JSONL && format != JSON && !format.Tabular() {
		return errors.New("choose jsonl, json, csv or table")
	}
	*f = Format(name)
	return nil
}

func (f Format) String() string { return string(f) }

// Type names the flag's value in help.
func (Format) Type() string { return "format" }

// Tabular reports whether the format writes rows of cells.
func (f Format) Tabular() bool { return f == CSV || f == Table }

const (
	flushAfter  = 200 * time.Millisecond
	bufferBytes = 32 << 10
)

// A Writer writes records in one format. It must be closed.
type Writer struct {
	mu       sync.Mutex
	out      *bufio.Writer
	encoder  encoder
	flushing *time.Timer // set while something is buffered
}

// An encoder writes to the buffer, which keeps the first error of the stream.
type encoder interface {
	write(record any, rows [][]string) error
	flush()
	end()
}

// New returns a writer. columns head the tabular formats, and a repeated one is
// numbered. CSV that starts a file gets a byte order mark, for Excel.
func New(w io.Writer, format Format, columns []string) *Writer {
	return newWriter(w, format, columns, false)
}

// Continue returns a writer that adds to an unclosed output which ends with a
// whole record.
func Continue(w io.Writer, format Format, columns []string) *Writer {
	return newWriter(w, format, columns, true)
}

func newWriter(w io.Writer, format Format, columns []string, begun bool) *Writer {
	out := bufio.NewWriterSize(w, bufferBytes)
	writer, columns := &Writer{out: out}, distinct(columns)
	switch format {
	case CSV:
		if !begun && startsFile(w) {
			_, _ = out.WriteString(byteOrderMark) // the buffer keeps any error
		}
		writer.encoder = &csvEncoder{out: csv.NewWriter(out), columns: columns, begun: begun}
	case Table:
		writer.encoder = &tableEncoder{out: out, pending: [][]string{tableRow(columns)}}
	default:
		encoder := &jsonEncoder{out: out, array: format == JSON, begun: begun}
		encoder.json = plain.JSON(&encoder.line)
		writer.encoder = encoder
	}
	return writer
}

// Write writes record in the JSON formats and rows in the tabular ones.
func (w *Writer) Write(record any, rows ...[]string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.flushing == nil {
		w.flushing = time.AfterFunc(flushAfter, func() {
			w.mu.Lock()
			defer w.mu.Unlock()
			_ = w.flush() // the next Write or Close reports it
		})
	}
	return w.encoder.write(record, rows)
}

// Close ends the output and flushes it. It leaves the underlying writer open.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.encoder.end()
	return w.flush()
}

func (w *Writer) flush() error {
	if w.flushing != nil {
		w.flushing.Stop()
		w.flushing = nil
	}
	w.encoder.flush()
	return w.out.Flush()
}
