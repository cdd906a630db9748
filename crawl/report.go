package crawl

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// A Tally counts the pages of a run.
type Tally struct {
	Pages      int
	Unread     int // with a status other than ok
	Incomplete int // read, with a field missing
}

func (t *Tally) add(status page.Status, incomplete bool) {
	t.Pages++
	if status != page.OK {
		t.Unread++
	} else if incomplete {
		t.Incomplete++
	}
}

// A Report writes the results of a run and counts them.
type Report struct {
	Tally
	// Healed is the recipe as the first page that healed it left it, or nil.
	Healed *read.Recipe
	// Failure is why the first unread page was not read.
	Failure string

	recipe *read.Recipe
	format output.Format
	writer *output.Writer
	file   io.Closer // nil unless the report opened it
}

// NewReport returns a report that writes to w.
func NewReport(w io.Writer, format output.Format, recipe *read.Recipe) *Report {
	return &Report{recipe: recipe, format: format, writer: output.New(w, format, columns(recipe))}
}

// Add writes one result.
func (r *Report) Add(result *read.Result) error {
	r.add(result.Status, !result.Complete())
	r.Healed, result.Recipe = cmp.Or(r.Healed, result.Recipe), nil
	if r.Failure == "" && result.Status != page.OK {
		r.Failure = result.Source + ": " + cmp.Or(result.Error, result.Status.Advice())
	}
	if r.format.Tabular() {
		return r.writer.Write(nil, rows(r.recipe, result)...)
	}
	return r.writer.Write(result)
}

// Close ends the output.
func (r *Report) Close() error {
	err := r.writer.Close()
	if r.file != nil {
		err = errors.Join(err, r.file.Close())
	}
	return err
}

// The columns that stand round the fields, by their distance from either end.
const (
	sourceColumn, statusColumn, rowColumn = 0, 1, 2
	missingFromEnd                        = 3
)

func columns(recipe *read.Recipe) []string {
	names := []string{"source", "status"}
	if recipe.Row != "" {
		names = append(names, "row")
	}
	for _, field := range recipe.Fields {
		names = append(names, field.Columns()...)
	}
	return append(names, "missing", "healed", "error")
}

// rows gives a page one row, or one for each row of its list.
func rows(recipe *read.Recipe, result *read.Result) [][]string {
	records := result.Rows
	if result.Status != page.OK {
		records = []read.Record{{}} // the status says why all is missing
	} else if len(records) == 0 {
		records = []read.Record{result.Record}
	}
	table := make([][]string, len(records))
	for i, record := range records {
		cells := []string{result.Source, string(result.Status)}
		if recipe.Row != "" {
			cells = append(cells, strconv.Itoa(min(i+1, len(result.Rows))))
		}
		for _, field := range recipe.Fields {
			cells = append(cells, field.Cells(record.Typed[field.Name])...)
		}
		table[i] = append(cells, missingCell(record), strings.Join(result.Healed, ", "), result.Error)
	}
	return table
}

func missingCell(record read.Record) string {
	names := slices.Clone(record.Missing)
	for i, name := range names {
		if reason := record.Reasons[name]; reason != "" {
			names[i] += " (" + string(reason) + ")"
		}
	}
	return strings.Join(names, ", ")
}
