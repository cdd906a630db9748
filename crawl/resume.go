package crawl

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

var errTable = errors.New("a table cannot be resumed; choose --format jsonl, json or csv")

// CreateReport returns a report that replaces the file at path.
func CreateReport(path string, format output.Format, recipe *read.Recipe) (*Report, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("create the output: %w", err)
	}
	report := NewReport(file, format, recipe)
	report.file = file
	return report, nil
}

// ResumeReport returns a report that goes on where the file at path, if there
// is one, leaves off: its Pages are the first of addresses. The output itself
// is the only record of progress, so this holds however the run ended. A file
// from another run is refused and left as it is.
func ResumeReport(path string, format output.Format, recipe *read.Recipe, addresses []string) (*Report, error) {
	if format == output.Table {
		return nil, errTable
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, fmt.Errorf("open the output: %w", err)
	}
	done, err := readProgress(file, format, recipe, addresses)
	if err != nil {
		file.Close()
		return nil, err
	}
	if _, err := file.Seek(done.end, io.SeekStart); err != nil {
		return nil, errors.Join(err, file.Close())
	} else if err := file.Truncate(done.end); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	report := NewReport(file, format, recipe)
	report.Tally, report.file = done.Tally, file
	if done.end > 0 {
		report.writer = output.Continue(file, format, nil)
	}
	return report, nil
}

// Finished reports whether the file at path is the output of a run that reached the last of addresses.
func Finished(path string, format output.Format, recipe *read.Recipe, addresses []string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	done, err := readProgress(file, format, recipe, addresses)
	return err == nil && done.begun == len(addresses)
}

// progress is the whole results at the start of an output.
type progress struct {
	Tally
	end       int64
	begun     int // pages, with a last one that may not be whole
	failed    []span
	recipe    *read.Recipe
	addresses []string
}

func readProgress(file *os.File, format output.Format, recipe *read.Recipe, addresses []string) (*progress, error) {
	p := &progress{recipe: recipe, addresses: addresses}
	var err error
	switch format {
	case output.Table:
		return nil, errTable
	case output.CSV:
		err = p.readCSV(file)
	default:
		err = p.readJSON(file, format == output.JSON)
	}
	if err != nil {
		const remedy = "give the same pages, recipe and format as before, or another --output"
		return nil, fmt.Errorf("cannot resume %s: %w; %s", file.Name(), err, remedy)
	}
	return p, nil
}

// count adds the next page, whose result lies between two offsets.
func (p *progress) count(status page.Status, incomplete bool, start, end int64) {
	if status != page.OK {
		p.failed = append(p.failed, span{p.addresses[p.Pages], start, end})
	}
	p.add(status, incomplete)
}

// expect checks that source names the next page, as cell writes it.
func (p *progress) expect(source string, cell func(string) string) error {
	if p.Pages == len(p.addresses) {
		return fmt.Errorf("it holds more than the %d pages given", p.Pages)
	} else if want := page.Shown(p.addresses[p.Pages]); source != cell(want) {
		return fmt.Errorf("its page %d is %q and not %q", p.Pages+1, source, want)
	}
	p.begun++
	return nil
}

func (p *progress) readJSON(file io.Reader, array bool) error {
	in := bufio.NewReader(file)
	for number, start := 1, int64(0); ; number++ {
		line, err := in.ReadBytes('\n')
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		record := bytes.TrimRight(line, ",\n")
		isFrame := len(record) <= len("[]") && len(bytes.Trim(record, "[]")) == 0
		switch {
		case array && isFrame:
		case last && beginsResult(line) && (!array || number > 1):
			return nil // cut short
		case array && number == 1:
			return errors.New("it is not a JSON array")
		default:
			if err := p.addJSON(record, start); err != nil {
				return fmt.Errorf("line %d: %w", number, err)
			}
			p.end = start + int64(len(line))
			if array {
				p.end = start + int64(len(record))
			}
		}
		start += int64(len(line))
		if last {
			return nil
		}
	}
}

func beginsResult(line []byte) bool {
	const start = `{"source":`
	return bytes.HasPrefix([]byte(start), line[:min(len(line), len(start))])
}

func (p *progress) addJSON(line []byte, start int64) error {
	type record struct {
		Typed   map[string]json.RawMessage
		Missing []string
	}
	var result struct {
		record
		Source string
		Status page.Status
		Rows   []record
	}
	if err := json.Unmarshal(line, &result); err != nil || result.Source == "" {
		return errors.New("it is not a result")
	}
	if err := p.expect(result.Source, func(source string) string { return source }); err != nil {
		return err
	}
	records, incomplete := result.Rows, len(result.Missing) > 0
	if len(records) == 0 {
		records = []record{result.record}
	}
	for _, r := range records {
		if names := slices.AppendSeq(r.Missing, maps.Keys(r.Typed)); len(names) > 0 && !p.sameFields(names) {
			return errors.New("its fields are not the recipe's")
		}
		incomplete = incomplete || len(r.Missing) > 0
	}
	p.count(result.Status, incomplete, start, start+int64(len(line)))
	return nil
}

func (p *progress) sameFields(names []string) bool {
	// A field inside another is listed as missing beside it.
	names = slices.DeleteFunc(names, p.recipe.IsInner)
	return len(names) == len(p.recipe.Fields) &&
		!slices.ContainsFunc(p.recipe.Fields, func(field read.Field) bool {
			return !slices.Contains(names, field.Name)
		})
}

// readCSV counts a page once the next has begun: nothing else shows that its
// last cell and all its rows are there. So the last page is read again.
func (p *progress) readCSV(file io.Reader) error {
	in := csv.NewReader(file)
	header, err := in.Read()
	whole, begun := output.MatchHeader(header, columns(p.recipe))
	if err != nil || !whole {
		_, next := in.Read()
		if (err == nil || errors.Is(err, io.EOF)) && errors.Is(next, io.EOF) && begun {
			return nil // empty, or cut short within the header
		}
		return errors.New("its columns are not the recipe's")
	}
	var status page.Status // of the page that has begun
	began := in.InputOffset()
	for incomplete := false; ; {
		start := in.InputOffset()
		row, err := in.Read()
		if err != nil {
			if _, next := in.Read(); errors.Is(next, io.EOF) {
				return nil
			}
			return err
		}
		if p.recipe.Row == "" || row[rowColumn] == "0" || row[rowColumn] == "1" {
			if status != "" {
				p.count(status, incomplete, began, start)
				p.end, began = start, start
			}
			if err := p.expect(output.Unmarked(row[sourceColumn]), output.Unmarked); err != nil {
				return err
			}
			status, incomplete = page.Status(row[statusColumn]), false
		}
		incomplete = incomplete || row[len(row)-missingFromEnd] != ""
	}
}
