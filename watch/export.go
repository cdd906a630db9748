package watch

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch/internal/diff"
	"github.com/dowse/dowse/watch/internal/rules"
)

// Export writes the history of a watch, oldest first. In a table an entry of a list takes
// a line for each row, and one of a text a line for each changed passage.
func (s *Service) Export(ctx context.Context, name string, to io.Writer, format output.Format) error {
	w, err := s.find(ctx, name)
	if err != nil {
		return err
	}
	fields := fieldsOf(w.Shape())
	columns, cellsOf := valueColumns(fields), func(e Entry) [][]string { return e.valueCells(fields, format) }
	if w.Text {
		columns, cellsOf = []string{"before", "removed", "added", "after"}, Entry.passageCells
	}
	out := output.New(to, format, slices.Concat([]string{"at", "event", "status"}, columns, []string{"problem"}))
	err = s.backend.History(ctx, w, func(entry Entry) error {
		if !format.Tabular() {
			return out.Write(entry)
		}
		return out.Write(nil, entry.lines(cellsOf(entry))...)
	})
	return errors.Join(err, out.Close())
}

func valueColumns(fields []read.Field) (columns []string) {
	for _, f := range fields {
		columns = append(columns, f.Columns()...)
	}
	return columns
}

func (e Entry) lines(cells [][]string) (lines [][]string) {
	head := []string{e.At.Format(time.RFC3339), string(e.Event), string(e.Status)}
	for _, own := range cells {
		lines = append(lines, slices.Concat(head, own, []string{e.Problem}))
	}
	return lines
}

func (e Entry) valueCells(fields []read.Field, format output.Format) (lines [][]string) {
	rows := e.Rows
	if len(rows) == 0 {
		rows = []rules.Values{e.Typed}
	}
	for _, values := range rows {
		var cells []string
		for _, f := range fields {
			typed, err := f.Decode(values[f.Name])
			if err != nil {
				typed = nil // it is missing
			}
			own := f.Cells(typed)
			at := slices.IndexFunc(e.Diff, func(p diff.Passage) bool { return p.Field == f.Name })
			if at >= 0 && len(own) == 1 && format == output.Table { // which shows only the start of a long text
				passage := e.Diff[at]
				passage.Before = ""
				own[0] = passage.String()
			}
			cells = append(cells, own...)
		}
		lines = append(lines, cells)
	}
	return lines
}

func (e Entry) passageCells() (lines [][]string) {
	for _, p := range e.Diff {
		lines = append(lines, []string{p.Before, p.Removed, p.Added, p.After})
	}
	if len(lines) == 0 {
		return [][]string{{"", "", "", ""}}
	}
	return lines
}
