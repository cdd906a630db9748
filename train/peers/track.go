package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
)

// A track is where the races are run.
type track struct {
	folder  corpus.Folder
	open    bool
	most    int
	scratch string // holds the pages as plain files
	binary  string // of dowse; built when it is first needed

	out     io.Writer
	lastJob string
}

// A job is what each tool is given of a case.
type job struct {
	// Files are the page, and then what it has changed into. All are UTF-8, so no tool has to guess.
	Files  []string `json:"files"`
	URL    string   `json:"url"`
	Fields []field  `json:"fields"`

	of *corpus.Case
}

// A field tells a peer where a value stands on the first page.
type field struct {
	Name string `json:"name"`
	CSS  string `json:"css"`
	Attr string `json:"attr"`
	Many bool   `json:"many"`
}

// jobs returns a job for each case of a suite that is kept, with its first page and no fields.
func (t *track) jobs(suite string, keep func(*corpus.Case) bool) (jobs []*job, err error) {
	cases, err := t.folder.Suite(suite)
	if err != nil {
		return nil, err
	}
	cases = slices.DeleteFunc(cases, func(c *corpus.Case) bool { return !keep(c) })
	if len(cases) == 0 {
		return nil, fmt.Errorf("suite %s has no case to measure; try -open", suite)
	} else if t.most > 0 {
		cases = cases[:min(len(cases), t.most)]
	}
	return corpus.Map(cases, func(c *corpus.Case) (*job, error) {
		j := &job{URL: c.URL, Fields: []field{}, of: c}
		source, err := t.folder.Source(&c.Sample)
		if err != nil {
			return nil, err
		}
		return j, t.addPage(j, source)
	})
}

func (t *track) isJudged(c *corpus.Case) bool { return c.IsFrozen() != t.open }

// isTimed keeps every case, for the races that judge no answer.
func isTimed(*corpus.Case) bool { return true }

func (t *track) addPage(j *job, source *page.Source) error {
	file, err := t.write("*.html", source.Body)
	j.Files = append(j.Files, file)
	return err
}

// write returns the name of a new scratch file.
func (t *track) write(pattern string, content []byte) (string, error) {
	file, err := os.CreateTemp(t.scratch, pattern)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, err = file.Write(content)
	return file.Name(), err
}

// source reads the first page from its file, as the peers do.
func (j *job) source() (*page.Source, error) {
	body, err := os.ReadFile(j.Files[0])
	if err != nil {
		return nil, err
	}
	return j.of.SourceOf(body)
}

func (j *job) parse() (*page.Page, error) {
	source, err := j.source()
	if err != nil {
		return nil, err
	}
	return source.Parse()
}

// row prints a line of the table, naming each job once.
func (t *track) row(job, tool, result, took string) {
	if job == t.lastJob {
		job = ""
	} else {
		t.lastJob = job
	}
	fmt.Fprintf(t.out, "| %s | %s | %s | %s |\n", job, tool, result, took)
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%.3g ms", float64(d)/float64(time.Millisecond))
}

// beside describes a tool's time for each of so many pages, and compares it with that of dowse.
func beside(own, dowse time.Duration, pages int) string {
	each := milliseconds(own / time.Duration(pages))
	if own == dowse {
		return each
	}
	return fmt.Sprintf("%s, %.2f × dowse", each, float64(own)/float64(dowse))
}
