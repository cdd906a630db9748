package api

import (
	"context"
	"errors"
	"io"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// ExportDraft writes as CSV the rows of a draft or, if it is no list, its values as one row.
func (s *Service) ExportDraft(ctx context.Context, id string, to io.Writer) error {
	reading, err := withDraft(ctx, s, id, func(_ context.Context, d *draft, _ *page.Source) (*read.Result, error) {
		return d.Reading, nil
	})
	if err != nil {
		return err
	} else if reading.Recipe == nil {
		return Invalid("a text has no rows; its reading holds all of it")
	}
	var columns []string
	for _, f := range reading.Recipe.Fields {
		columns = append(columns, f.Columns()...)
	}
	out, rows := output.New(to, output.CSV, columns), reading.Rows
	if reading.Recipe.Row == "" {
		rows = []read.Record{reading.Record}
	}
	for _, row := range rows {
		var cells []string
		for _, f := range reading.Recipe.Fields {
			cells = append(cells, f.Cells(row.Typed[f.Name])...)
		}
		err = errors.Join(err, out.Write(nil, cells))
	}
	return errors.Join(err, out.Close())
}
