package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/page/load"
)

// sampleRows is how much of a list shows how it is laid out.
const sampleRows = 200

// A List is the URLs of a file, in its order.
type List struct {
	URLs []string
	// Skipped are the lines, from the header or the first URL on, that hold no URL in its column, or other text too.
	Skipped []int
}

// ParseList reads one URL a line, or a table as a spreadsheet saves it: with
// commas, semicolons or tabs, and with or without a title and a header. It also
// takes the JSON that dowse items prints. column is the header or the key of the
// URLs; it is needed only where that is not plain to see.
func ParseList(file []byte, column string) (List, error) {
	return ParseTable(file, column, func(string, map[string]string) {})
}

// ParseTable is [ParseList] for a caller who also wants the other cells of each URL's row. It gets
// those that are filled, by the letters and digits of their headers in lower case.
func ParseTable(file []byte, column string, visit func(url string, cells map[string]string)) (List, error) {
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(plain.Decode(file)))
	if strings.HasPrefix(text, "PK\x03\x04") || strings.ContainsRune(text, 0) {
		return List{}, errors.New("it is not text; save it as CSV, in UTF-8")
	}
	if isJSON(text) {
		return parseJSONList(text, column)
	}
	delimiter, err := findDelimiter(text)
	if err != nil {
		return List{}, err
	}
	layout := sampleOf(text, delimiter)
	index, err := layout.urlColumn(column)
	if err != nil {
		return List{}, err
	}
	var list List
	var broken error
	begun := false
	err = eachRow(text, delimiter, func(r listRow) bool {
		if r.swallows {
			broken = fmt.Errorf("line %d opens a quote that swallows the next lines; close it", r.line)
			return false
		}
		cell := cellAt(r.cells, index)
		urls, whole := addressesIn(cell)
		if !whole && (begun || len(urls) > 0 || strings.Contains(cell, "://")) {
			list.Skipped = append(list.Skipped, r.line)
		}
		list.URLs = append(list.URLs, urls...)
		for _, url := range urls {
			visit(url, layout.beside(r.cells, index))
		}
		begun = begun || len(urls) > 0 || namesURL(cell) || column != "" && foldHeader(cell) == foldHeader(column)
		return true
	})
	return list, cmp.Or(err, broken)
}

// nextURL finds where one more URL begins in a line. Without the space, it would be part of the one before.
var nextURL = regexp.MustCompile(`(?i)\s*[,;|]?\s+(https?://)`)

// addressesIn returns the addresses in a cell, and whether it holds nothing else.
func addressesIn(cell string) (addresses []string, whole bool) {
	if strings.Count(cell, "://") > 1 {
		cell = nextURL.ReplaceAllString(cell, "\n$1")
	}
	whole = cell != ""
	for piece := range strings.SplitSeq(cell, "\n") {
		piece = strings.TrimSpace(piece)
		if isAddress(piece) {
			addresses = append(addresses, piece)
		} else if piece != "" {
			whole = false
		}
	}
	return addresses, whole
}

// isAddress also takes a URL that lacks its scheme, which then gets its own
// line in the results in place of vanishing.
func isAddress(cell string) bool {
	return isURL(cell) || load.LacksScheme(cell) && strings.ContainsFunc(cell, unicode.IsLetter)
}

func isURL(cell string) bool {
	scheme, _, _ := strings.Cut(cell, ":")
	return load.IsURL(cell) && !strings.ContainsFunc(scheme, func(r rune) bool { return !unicode.IsLetter(r) })
}

func cellAt(cells []string, index int) string {
	if index < len(cells) {
		return cells[index]
	}
	return ""
}

// wholeLines is the delimiter of a list with one column.
const wholeLines = '\x1f'

type listRow struct {
	line  int
	cells []string
	// swallows says that a stray quote has joined the URLs of further lines to one of the cells.
	swallows bool
}

// eachRow visits the rows that hold anything, with their cells trimmed.
func eachRow(text string, delimiter rune, visit func(listRow) bool) error {
	reader := plain.Table(text, delimiter)
	reader.LazyQuotes = true
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		r := listRow{cells: cells}
		r.line, _ = reader.FieldPos(0)
		for i, cell := range cells {
			_, further, _ := strings.Cut(cell, "\n")
			if strings.Contains(further, "://") && !wellQuoted(text[start:reader.InputOffset()], delimiter) {
				r.swallows = true
			}
			cells[i] = strings.TrimFunc(cell, isPadding)
		}
		isComment := strings.HasPrefix(cells[0], "# ") || strings.HasPrefix(cells[0], "#http")
		if (r.swallows || !isComment && cmp.Or(cells...) != "") && !visit(r) {
			return nil
		}
	}
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '"' || unicode.Is(unicode.Cf, r) }

func wellQuoted(record string, delimiter rune) bool {
	_, err := plain.Table(record, delimiter).Read()
	return err == nil
}

// A sample is the first rows with a URL, and the row above them.
type sample struct {
	header []string
	above  [][]string
	rows   [][]string
}

// beside returns the filled cells of a row by their headers, but for the one at an index.
func (s sample) beside(row []string, index int) map[string]string {
	cells, headers := map[string]string{}, s.header
	// A row of units may stand between the headers and the first URL.
	if at := slices.IndexFunc(s.above, func(above []string) bool { return namesURL(cellAt(above, index)) }); at >= 0 {
		headers = s.above[at]
	}
	for i, header := range headers {
		if cell := cellAt(row, i); cell != "" && i != index {
			cells[foldHeader(header)] = cell
		}
	}
	return cells
}

func sampleOf(text string, delimiter rune) (s sample) {
	// Reading the whole list reports any error.
	_ = eachRow(text, delimiter, func(r listRow) bool {
		cells := r.cells
		if slices.ContainsFunc(cells, isURL) {
			s.rows = append(s.rows, cells)
		} else if len(s.rows) == 0 && !slices.ContainsFunc(cells, isAddress) {
			s.header, s.above = cells, append(s.above, cells)
		}
		return len(s.rows) < sampleRows && len(s.above) < sampleRows
	})
	return s
}

// findDelimiter tells a table from a list of URLs that hold commas themselves.
func findDelimiter(text string) (rune, error) {
	unsure := false
	delimiter, found := plain.Sniff(func(delimiter rune) bool {
		s := sampleOf(text, delimiter)
		if len(s.rows) == 0 {
			return false
		}
		some := func(test func(row []string) bool) bool { return slices.ContainsFunc(s.rows, test) }
		even := !some(func(row []string) bool { return len(row) < 2 || len(row) != len(s.rows[0]) })
		startsWithURL := !some(func(row []string) bool { return !isURL(row[0]) })
		headed := len(s.header) > 1 && (even || slices.ContainsFunc(s.header, namesURL))
		parted := even && (!startsWithURL || some(endsAsNoURLDoes))
		tabbed := delimiter == '\t' && some(func(row []string) bool { return len(row) > 1 })
		unsure = unsure || even && s.header == nil && len(s.rows) > 1
		return headed || parted || tabbed
	})
	switch {
	case found:
		return delimiter, nil
	case unsure:
		return 0, errors.New(`every line has a comma or semicolon that may or may not end its URL; ` +
			`add a first line such as "url" or "url,name"`)
	}
	return wholeLines, nil
}

func endsAsNoURLDoes(row []string) bool {
	return slices.ContainsFunc(row[1:], func(cell string) bool {
		return cell == "" || strings.Contains(cell, " ") || isURL(cell)
	})
}

func namesURL(header string) bool {
	return slices.Contains([]string{
		"url", "urls", "link", "links", "address", "page", "href", "loc", "source", "pageurl", "producturl",
	}, foldHeader(header))
}

func foldHeader(header string) string {
	words := strings.FieldsFunc(header, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.ToLower(strings.Join(words, ""))
}

func (s sample) urlColumn(name string) (int, error) {
	var columns []int
	for _, row := range s.rows {
		for i, cell := range row {
			if isURL(cell) && !slices.Contains(columns, i) {
				columns = append(columns, i)
			}
		}
	}
	if len(columns) == 0 {
		return 0, errors.New("it holds no URLs; write each like https://example.com/page, one a line or in a column")
	}
	named := slices.DeleteFunc(slices.Clone(columns), func(i int) bool {
		return !slices.ContainsFunc(s.above, func(row []string) bool {
			return name == "" && namesURL(cellAt(row, i)) ||
				name != "" && foldHeader(cellAt(row, i)) == foldHeader(name)
		})
	})
	switch {
	case len(named) == 1:
		return named[0], nil
	case name != "":
		return 0, fmt.Errorf("no single column of URLs is headed %q; its header is %q", name, s.header)
	case len(columns) > 1:
		return 0, fmt.Errorf(`%d columns hold URLs; head the right one "url", or name it with --urls-column`,
			len(columns))
	}
	return columns[0], nil
}
