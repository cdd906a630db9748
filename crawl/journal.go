package crawl

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

const journalVersion = 1

var errDamaged = errors.New("the crawl's journal is damaged; start the crawl anew")

// journalHead is the first line of a journal.
type journalHead struct {
	Version int    `json:"dowse_crawl"`
	Plan    uint64 `json:"plan"`
}

// headFor leaves out what a resumed crawl may change: its limit, and its passwords.
func headFor(plan Plan) journalHead {
	var addresses []string
	for _, address := range plan.named() {
		addresses = append(addresses, withoutLogin(address))
	}
	plan.Starts, plan.Pages, plan.Sitemap, plan.MaxPages = nil, nil, "", 0
	rest, _ := json.Marshal(plan) // it holds only plain data
	return journalHead{journalVersion, hashOf(append(addresses, string(rest))...)}
}

// A journal is a file with a crawl's steps, one a line. Each is written before its
// result is, so that after any interruption the journal covers all of the output.
type journal struct {
	file *os.File
	head journalHead
}

func openJournal(path string, plan Plan) (*journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600) // an address may hold a token
	if err != nil {
		return nil, fmt.Errorf("open the crawl's journal: %w", err)
	}
	return &journal{file, headFor(plan)}, nil
}

// read visits the whole lines until visit returns false, and returns where the last one that it took ends.
func (j *journal) read(visit func(Step) (bool, error)) (end int64, err error) {
	in := bufio.NewReader(io.NewSectionReader(j.file, 0, 1<<62))
	for {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return end, nil
		}
		goesOn := true
		var step Step
		switch {
		case err != nil:
		case end == 0:
			err = j.checkHead(line)
		case json.Unmarshal(line, &step) != nil:
			err = errDamaged
		default:
			goesOn, err = visit(step)
		}
		if err != nil || !goesOn {
			return end, err
		}
		end += int64(len(line))
	}
}

func (j *journal) checkHead(line []byte) error {
	var head journalHead
	switch err := json.Unmarshal(line, &head); {
	case err != nil || head.Version == 0:
		return errDamaged
	case head.Version > journalVersion:
		return errors.New("the crawl was begun by a newer dowse; upgrade dowse")
	case head != j.head:
		return errors.New("it is of another crawl; give the same start, fields and flags, or another --output")
	}
	return nil
}

// results returns the address of each page that gave a result.
func (j *journal) results() (addresses []string, err error) {
	_, err = j.read(func(step Step) (bool, error) {
		if step.Status != "" {
			addresses = append(addresses, step.Page)
		}
		return true, nil
	})
	return addresses, err
}

// rewind brings a new crawl to just before the result after so many, and drops the rest of the journal.
func (j *journal) rewind(c *Crawl, results int) error {
	end, err := j.read(func(step Step) (bool, error) {
		if step.Status != "" && c.pages == results {
			return false, nil
		}
		return true, c.Replay(step)
	})
	if err != nil {
		return err
	}
	return j.cut(end)
}

func (j *journal) cut(end int64) error {
	_, err := j.file.Seek(end, io.SeekStart)
	err = cmp.Or(err, j.file.Truncate(end))
	if err == nil && end == 0 {
		err = j.write(j.head)
	}
	return err
}

func (j *journal) write(line any) error { return json.NewEncoder(j.file).Encode(line) }
