package batch

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/internal/plain"
)

// MaxVerdictBytes is the size of the largest file of verdicts.
const MaxVerdictBytes = 64 << 20

// headerReach is how many lines may stand above a table's header.
const headerReach = 50

var ownColumns = []string{"id", "verdict", "note", "state", "url", "seen", "with"}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// Write writes the items, with empty cells for the verdicts that are still to be given.
func (s *Sheet) Write(w io.Writer, format output.Format) error {
	needs, fields := s.Definition.needs(), s.Definition.shown()
	columns := slices.Concat([]string{
		"id", "verdict",
	}, needs, []string{"note"}, fields, []string{"state", "url", "seen"})
	out := output.New(w, format, columns)
	for _, item := range s.Items {
		cells := []string{item.ID, item.Verdict}
		for _, need := range needs {
			cells = append(cells, item.With[need])
		}
		cells = append(cells, item.Note)
		for _, field := range fields {
			cells = append(cells, item.Values[field])
		}
		if err := out.Write(item, append(cells, string(item.State), item.URL, item.Seen)); err != nil {
			return errors.Join(err, out.Close())
		}
	}
	return out.Close()
}

// needs returns what any verdict needs.
func (d *Definition) needs() []string {
	all := map[string][]string{}
	for _, v := range d.Verdicts {
		maps.Copy(all, v.Needs)
	}
	return sortedKeys(all)
}

// A Row is what the reviewer wrote about one item: id, verdict and what that
// needs, and perhaps note and seen. Other cells are ignored.
type Row struct {
	Place string // such as "line 3", for messages
	Cells map[string]string
}

func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}

func foldName(name string) string {
	parts := func(r rune) bool { return unicode.IsSpace(r) || r == '_' || r == '-' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(trim(name)), parts), "_")
}

// ParseVerdicts reads a JSON array, JSON lines, or a table as a spreadsheet
// saves it. Its errors wrap [ErrInvalid].
func ParseVerdicts(file []byte) ([]Row, error) {
	if len(file) > MaxVerdictBytes {
		return nil, invalid("the verdicts are over %d MB; keep only the columns that you filled in, with id",
			MaxVerdictBytes>>20)
	}
	text, parse := unixLines(file), parseTable
	if strings.HasPrefix(text, "PK\x03\x04") || strings.ContainsRune(text, 0) {
		return nil, invalid("the verdicts are not text; save them as CSV, in UTF-8")
	}
	if start := trim(text); strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{") {
		parse = parseJSON
	}
	rows, err := parse(text)
	if err != nil {
		return nil, invalid("%w", err)
	}
	return rows, nil
}

var errTooManyRows = fmt.Errorf(
	"there are more rows than the %d items that a run holds; check that it is the right file", MaxItems,
)

func parseJSON(text string) (rows []Row, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	listed := strings.HasPrefix(trim(text), "[")
	if listed {
		_, err = decoder.Token()
	}
	for err == nil && decoder.More() {
		row := Row{fmt.Sprintf("entry %d", len(rows)+1), map[string]string{}}
		err = row.takeObject(decoder)
		if len(rows) == MaxItems {
			return nil, errTooManyRows
		}
		rows = append(rows, row)
	}
	if err == nil && listed {
		_, err = decoder.Token()
	}
	if _, end := decoder.Token(); err == nil && !errors.Is(end, io.EOF) {
		err = errors.New("more follows the end")
	}
	if err != nil {
		line := 1 + strings.Count(text[:min(int(decoder.InputOffset()), len(text))], "\n")
		return nil, fmt.Errorf(`near line %d: %w; write verdicts like [{"id": "17", "verdict": "publish"}]`, line, err)
	}
	return rows, nil
}

// takeObject reads key by key, since a map would keep only the last of two verdicts.
func (r Row) takeObject(decoder *json.Decoder) error {
	if open, err := decoder.Token(); err != nil || open != json.Delim('{') {
		return cmp.Or(err, errors.New("an object must stand here"))
	}
	for decoder.More() {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		if name := foldName(fmt.Sprint(key)); name == "with" {
			err = r.takeObject(decoder)
		} else {
			err = r.takeValue(name, decoder)
		}
		if err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

func (r Row) takeValue(name string, decoder *json.Decoder) error {
	var value any
	if err := decoder.Decode(&value); err != nil {
		return err
	}
	if _, twice := r.Cells[name]; twice {
		return fmt.Errorf("%q is given twice", name)
	}
	switch value.(type) {
	case string, json.Number, bool:
		r.Cells[name] = fmt.Sprint(value)
	case nil:
		r.Cells[name] = ""
	default:
		if slices.Contains(ownColumns, name) {
			return fmt.Errorf("%q must be a text", name)
		}
	}
	return nil
}

// parseTable takes the delimiter with which a line names both id and verdict.
func parseTable(text string) ([]Row, error) {
	var reader *csv.Reader
	var header []string
	_, found := plain.Sniff(func(delimiter rune) bool {
		reader = plain.Table(text, delimiter)
		header = readHeader(reader)
		return header != nil
	})
	if !found {
		return nil, errors.New("it neither starts as JSON does, with [ or {, nor has a header with id and verdict; " +
			"start from what batch harvest writes")
	}
	return readRows(reader, header)
}

func readHeader(reader *csv.Reader) []string {
	for range headerReach {
		header, _ := reader.Read() // a title need not be well formed
		for i := range header {
			header[i] = foldName(header[i])
		}
		if slices.Contains(header, "id") && slices.Contains(header, "verdict") {
			return header
		}
	}
	return nil
}

func readRows(reader *csv.Reader, header []string) (rows []Row, _ error) {
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%w; put the cell in quotes and double those inside it", err)
		}
		line, _ := reader.FieldPos(0)
		row := Row{fmt.Sprintf("line %d", line), map[string]string{}}
		if err := row.takeCells(header, cells); err != nil {
			return nil, fmt.Errorf("%s: %w", row.Place, err)
		}
		if trim(strings.Join(cells, "")) == "" || foldName(row.Cells["id"]+" "+row.Cells["verdict"]) == "id_verdict" {
			continue
		}
		rows = append(rows, row)
		if len(rows) > MaxItems {
			return nil, errTooManyRows
		}
	}
}

func (r Row) takeCells(header, cells []string) error {
	if len(cells) > len(header) && trim(strings.Join(cells[len(header):], "")) != "" {
		return errors.New("it has more cells than the header; put a cell that holds the delimiter in quotes")
	}
	for i, name := range header {
		var cell string
		if i < len(cells) {
			cell = trim(cells[i])
		}
		cell = output.Unmarked(cell)
		if other, twice := r.Cells[name]; twice && name != "" && other != cell {
			return fmt.Errorf("two columns headed %q differ; keep one", name)
		}
		r.Cells[name] = cell
	}
	return nil
}
