package watch

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/rules"
)

// Export writes the history of a watch, oldest first. In a table an entry of a list takes a line for each row.
func (s *Service) Export(ctx context.Context, name string, to io.Writer, format output.Format) error {
	w, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	fields, columns := fieldsOf(w.Shape()), []string{"at", "event", "status"}
	for _, f := range fields {
		columns = append(columns, f.Columns()...)
	}
	out := output.New(to, format, append(columns, "problem"))
	err = s.backend.History(ctx, w, func(entry Entry) error {
		if !format.Tabular() {
			return out.Write(entry)
		}
		return out.Write(nil, entry.lines(fields)...)
	})
	return errors.Join(err, out.Close())
}

func (e Entry) lines(fields []read.Field) (lines [][]string) {
	rows := e.Rows
	if len(rows) == 0 {
		rows = []rules.Values{e.Typed}
	}
	for _, values := range rows {
		cells := []string{e.At.Format(time.RFC3339), string(e.Event), string(e.Status)}
		for _, f := range fields {
			typed, err := f.Decode(values[f.Name])
			if err != nil {
				typed = nil // it is missing
			}
			cells = slices.Concat(cells, f.Cells(typed))
		}
		lines = append(lines, append(cells, e.Problem))
	}
	return lines
}
