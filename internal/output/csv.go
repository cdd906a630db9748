package output

import (
	"encoding/csv"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/dowse/dowse/internal/pattern"
)

// byteOrderMark is how Excel knows that a file is UTF-8.
const byteOrderMark = "\uFEFF"

// startsFile reports whether w is an empty file, and not a pipe or a terminal,
// where a byte order mark would only trip a program.
func startsFile(w io.Writer) bool {
	file, ok := w.(interface{ Stat() (fs.FileInfo, error) })
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() == 0
}

type csvEncoder struct {
	out     *csv.Writer
	columns []string
	begun   bool
	cells   []string
}

func (e *csvEncoder) write(_ any, rows [][]string) error {
	if !e.begun {
		rows, e.begun = append([][]string{e.columns}, rows...), true
	}
	for _, row := range rows {
		e.cells = e.cells[:0]
		for _, cell := range row {
			e.cells = append(e.cells, inert(cell))
		}
		if err := e.out.Write(e.cells); err != nil {
			return err
		}
	}
	return nil
}

func (e *csvEncoder) flush() { e.out.Flush() }

func (e *csvEncoder) end() { _ = e.write(nil, nil) }

// distinct numbers each name that repeats an earlier one: status, status_2.
func distinct(columns []string) []string {
	names := slices.Clone(columns)
	for i, name := range columns {
		if slices.Index(columns, name) == i {
			continue
		}
		for n := 2; slices.Contains(columns, names[i]) || slices.Contains(names[:i], names[i]); n++ {
			names[i] = name + "_" + strconv.Itoa(n)
		}
	}
	return names
}

// MatchHeader reports whether the first row of a CSV file is the header over
// columns, and whether it is at least the start of it. It also takes a header
// with no byte order mark and with repeated names left as they are.
func MatchHeader(row, columns []string) (whole, begun bool) {
	got := make([]string, len(row))
	for i, cell := range row {
		if i == 0 {
			cell = strings.TrimPrefix(cell, byteOrderMark[:min(len(cell), len(byteOrderMark))])
		}
		got[i] = Unmarked(cell)
	}
	for _, want := range [][]string{distinct(columns), columns} {
		whole = whole || slices.Equal(got, want)
		begun = begun || strings.HasPrefix(strings.Join(want, ","), strings.Join(got, ","))
	}
	return whole, begun
}

const (
	// A spreadsheet that splits at semicolons or tabs does not see the quotes
	// round a cell, so each of these starts a new one.
	cellBreaks = ";\t\r\n"
	signs      = "=+-@＝＋－＠"

	blankPattern = `\s\pZ\pC`
	signPattern  = `([=+\-@＝＋－＠])`
	breakPattern = `([` + cellBreaks + `][` + blankPattern + `"]*)`
)

var (
	formula      = pattern.Lazy(`^[` + blankPattern + `]*` + signPattern)
	signedNumber = pattern.Lazy(`^[` + blankPattern + `]*[+-][0-9.]*$`)
	innerFormula = pattern.Lazy(breakPattern + signPattern)
	innerMark    = pattern.Lazy(breakPattern + `'` + signPattern)
)

// inert returns a cell that a spreadsheet will not run: an apostrophe goes
// before text that starts like a formula, at the start of the cell or after a
// semicolon, tab or line break. A cell that is a signed number stays as it is.
func inert(cell string) string {
	if !strings.ContainsAny(cell, signs) {
		return cell
	}
	if startsFormula(cell) {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, cellBreaks) {
		cell = innerFormula().ReplaceAllString(cell, "$1'$2")
	}
	return cell
}

func startsFormula(cell string) bool {
	return formula().MatchString(cell) && !signedNumber().MatchString(cell)
}

// Unmarked takes the apostrophes of inert out of a cell that is read back.
func Unmarked(cell string) string {
	cell = innerMark().ReplaceAllString(cell, "$1$2")
	rest, marked := strings.CutPrefix(cell, "'")
	if marked && startsFormula(rest) {
		return rest
	}
	return cell
}
