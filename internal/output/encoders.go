package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

type jsonEncoder struct {
	out          *bufio.Writer
	json         *json.Encoder // into line
	line         bytes.Buffer
	array, begun bool
}

func (e *jsonEncoder) write(record any, _ [][]string) error {
	e.line.Reset()
	if e.array && e.begun {
		e.line.WriteString(",\n")
	} else if e.array {
		e.line.WriteString("[\n")
	}
	if err := e.json.Encode(record); err != nil {
		return err
	}
	if e.array {
		e.line.Truncate(e.line.Len() - len("\n"))
	}
	e.begun = true
	_, err := e.out.Write(e.line.Bytes())
	return err
}

func (e *jsonEncoder) flush() {}

func (e *jsonEncoder) end() {
	if e.array && e.begun {
		_, _ = e.out.WriteString("\n]\n")
	} else if e.array {
		_, _ = e.out.WriteString("[]\n")
	}
}

const (
	// sizingRows is how many rows set a table's widths. A later, wider cell
	// widens its column from there on.
	sizingRows = 200
	cellWidth  = 80
)

type tableEncoder struct {
	out     *bufio.Writer
	pending [][]string
	widths  []int
}

func (e *tableEncoder) write(_ any, rows [][]string) error {
	for _, row := range rows {
		e.pending = append(e.pending, tableRow(row))
	}
	if len(e.pending) >= sizingRows {
		e.flush()
	}
	_, err := e.out.Write(nil)
	return err
}

func (e *tableEncoder) flush() {
	for _, row := range e.pending {
		for i, cell := range row {
			if i == len(e.widths) {
				e.widths = append(e.widths, 0)
			}
			e.widths[i] = max(e.widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range e.pending {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", e.widths[i]-uniseg.StringWidth(cell)+2))
		}
		_, _ = e.out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	e.pending = e.pending[:0]
}

func (e *tableEncoder) end() {}

func tableRow(row []string) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = shorten(Printable(cell))
	}
	return cells
}

// Printable returns text on one line, without the characters that would
// control a terminal or reorder what it shows.
func Printable(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

func shorten(cell string) string {
	cut := 0
	for width, graphemes := 0, uniseg.NewGraphemes(cell); graphemes.Next(); {
		width += graphemes.Width()
		if width > cellWidth {
			return cell[:cut] + "…"
		} else if width < cellWidth {
			_, cut = graphemes.Positions()
		}
	}
	return cell
}
