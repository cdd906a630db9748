package crawl

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/read"
)

// The journal of a file stands beside it, and that of a folder in it.
const (
	journalEnding = ".crawl"
	journalName   = ".dowse-crawl"
)

// An Output writes the results of a crawl and, unless it is a stream, the journal to resume from. Close it.
type Output struct {
	results interface {
		Write(Result) error
		io.Closer
	}
	journal *journal
}

// NewOutput returns an output to a stream, which cannot be resumed.
func NewOutput(w io.Writer, format output.Format, plan Plan) *Output {
	return &Output{results: NewReport(w, format, plan.layout())}
}

// layout returns the fields with a row, if the results are to have rows, which gives a table its column for them.
func (p *Plan) layout() *read.Recipe {
	fields := *p.Fields()
	if fields.Container && fields.Row == "" {
		fields.Row = "*"
	}
	return &fields
}

// OpenFile returns an output that replaces a file or, with resume, goes on where that leaves
// off and brings the crawl there. A file of another crawl is refused and left as it is.
func (c *Crawl) OpenFile(path string, format output.Format, resume bool) (*Output, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		report, err := CreateReport(path, format, c.plan.layout())
		return &Output{results: report}, err
	} else if _, lost := os.Stat(path + journalEnding); resume && err == nil && info.Size() > 0 && lost != nil {
		return nil, fmt.Errorf("cannot resume %s without its journal %[1]s%s; leave out --resume to start anew",
			path, journalEnding)
	}
	return c.open(path+journalEnding, resume, func(o *Output, addresses []string) (_ int, err error) {
		var report *Report
		if resume {
			report, err = ResumeReport(path, format, c.plan.layout(), addresses)
		} else {
			report, err = CreateReport(path, format, c.plan.layout())
		}
		if err != nil {
			return 0, err
		}
		o.results = report
		return report.Pages, nil
	})
}

// OpenFolder is [Crawl.OpenFile] for a folder with a markdown file for each page. It
// refuses one that holds files and is no crawl's, since it could write over them.
func (c *Crawl) OpenFolder(path string, resume bool) (*Output, error) {
	journal := filepath.Join(path, journalName)
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, fmt.Errorf("create the output: %w", err)
	}
	entries, _ := os.ReadDir(path) // opening the journal reports any error
	if _, err := os.Stat(journal); err != nil && len(entries) > 0 {
		return nil, fmt.Errorf("the folder %s holds files that no crawl wrote; name a new or an empty one", path)
	}
	return c.open(journal, resume, func(o *Output, addresses []string) (int, error) {
		written := addresses[:max(len(addresses)-1, 0)] // the last may be cut short
		folder, err := openMarkdownFolder(path, &c.plan, written)
		o.results = folder
		return len(written), err
	})
}

// open calls begin with the pages that the journal has results for. begin returns how many of them the output holds.
func (c *Crawl) open(path string, resume bool, begin func(*Output, []string) (int, error)) (*Output, error) {
	j, err := openJournal(path, c.plan)
	if err != nil {
		return nil, err
	}
	o := &Output{journal: j}
	var addresses []string
	if resume {
		addresses, err = j.results()
	} else {
		err = j.cut(0)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), j.file.Close())
	}
	written, err := begin(o, addresses)
	if err != nil {
		return nil, errors.Join(err, j.file.Close())
	}
	if err := j.rewind(c, written); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), o.Close())
	}
	return o, nil
}

// Keep is a [Means.Keep].
func (o *Output) Keep(step Step, result *Result) error {
	if o.journal != nil {
		if err := o.journal.write(step); err != nil {
			return fmt.Errorf("write the crawl's journal: %w", err)
		}
	}
	if result == nil {
		return nil
	}
	return o.results.Write(*result)
}

// Close ends the output.
func (o *Output) Close() error {
	err := o.results.Close()
	if o.journal != nil {
		err = errors.Join(err, o.journal.file.Close())
	}
	return err
}

// FinishedIn reports whether the file at path is the output of the same plan, run to its end or its limit.
func (c *Crawl) FinishedIn(path string) bool {
	file, err := os.Open(path + journalEnding)
	if err != nil {
		return false
	}
	defer file.Close()
	earlier, err := New(c.plan)
	if err == nil {
		j := journal{file, headFor(c.plan)}
		_, err = j.read(func(step Step) (bool, error) { return true, earlier.Replay(step) })
	}
	return err == nil && earlier.seeded && earlier.visited >= earlier.horizon()
}
