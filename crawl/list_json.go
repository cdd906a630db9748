package crawl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// isJSON tells JSON from a table whose first cell starts with a bracket.
func isJSON(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, `{"`) || strings.IndexAny(text, "{[") == 0 && gjson.Valid(text)
}

// parseJSONList reads objects, one after another, in an array or under "items", as the rows of a table.
func parseJSONList(text, column string) (list List, err error) {
	var header []string
	var rows [][]string
	var lines []int
	err = eachJSONRow(text, func(line int, value gjson.Result) {
		var row []string
		value.ForEach(func(key, cell gjson.Result) bool {
			at := slices.Index(header, key.Str)
			if at < 0 && isURL(cell.Str) {
				at, header = len(header), append(header, key.Str)
			}
			if at >= 0 {
				row = append(row, make([]string, max(at+1-len(row), 0))...)
				row[at] = cell.Str
			}
			return true
		})
		rows, lines = append(rows, row), append(lines, line)
	})
	if err != nil {
		return List{}, err
	}
	index, err := sample{header: header, above: [][]string{header}, rows: rows}.urlColumn(column)
	if err != nil {
		return List{}, err
	}
	for i, row := range rows {
		if cell := cellAt(row, index); isURL(cell) {
			list.URLs = append(list.URLs, cell)
		} else {
			list.Skipped = append(list.Skipped, lines[i])
		}
	}
	return list, nil
}

func eachJSONRow(text string, visit func(line int, row gjson.Result)) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	for line, start := 1, int64(0); ; start = decoder.InputOffset() {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("its JSON is damaged or cut short after line %d: %w", line, err)
		}
		line += strings.Count(text[start:decoder.InputOffset()], "\n")
		value := gjson.ParseBytes(raw)
		if items := value.Get("items"); items.IsArray() {
			value = items
		}
		for _, row := range value.Array() {
			visit(line-bytes.Count(raw, []byte("\n")), row)
		}
	}
}
