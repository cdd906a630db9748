package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/watch"
)

// readRows returns the pages of --urls with their cells, and says which columns are read and which are not.
func (f *watchAddFlags) readRows(cmd *cobra.Command) (rows []watch.Row, err error) {
	headers := map[bool]map[string]bool{true: {}, false: {}}
	_, err = readTable(f.list, f.column, func(address string, cells map[string]string) {
		rows = append(rows, watch.Row{URL: address, Cells: cells, Access: f.access.at(cmd.Context(), address)})
		for header := range cells {
			headers[watch.IsImported(header)][header] = true
		}
	})
	for _, isRead := range []bool{true, false} {
		if names := slices.Sorted(maps.Keys(headers[isRead])); len(names) > 0 {
			verb := map[bool]string{true: "read", false: "not read"}[isRead]
			fmt.Fprintf(os.Stderr, "dowse: columns %s: %s\n", verb, output.Printable(strings.Join(names, ", ")))
		}
	}
	return rows, err
}

func (f *watchAddFlags) addAll(cmd *cobra.Command, s *watch.Service, rows []watch.Row, options watch.AddOptions) error {
	out, failed := output.New(cmd.OutOrStdout(), f.formatOr(output.Table), []string{"name", "status", "found"}), 0
	err := s.ImportRows(cmd.Context(), f.spec, rows, options, func(row watch.Imported) error {
		if row.Status == watch.ImportFailed {
			failed++
		}
		for _, warning := range row.Warnings {
			fmt.Fprintf(os.Stderr, "dowse: %s: %s\n", row.Name, output.Printable(warning))
		}
		return out.Write(row, []string{row.Name, string(row.Status), cmp.Or(row.Error, row.Found)})
	})
	err = errors.Join(err, out.Close())
	if err == nil && failed > 0 {
		return fmt.Errorf("%d of %d pages were not added; run this again to retry only those, or add --no-check",
			failed, len(rows))
	}
	return err
}
