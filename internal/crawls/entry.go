package crawls

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/klauspost/compress/s2"

	"github.com/dowse/dowse/crawl"
	"github.com/dowse/dowse/internal/secret"
)

// version is the format of the entries that this program writes and the newest that it reads.
const version = 1

// errUnreadable is wrapped by the errors that trying again does not mend.
var errUnreadable = errors.New("the stored crawl cannot be read")

// An Entry is one part of a log.
type Entry struct {
	Version int `json:"version"`
	Number  int `json:"number"`
	// Crawl is the job after this entry, and Bytes is the size of the log up to there.
	Crawl Crawl `json:"crawl"`
	Bytes int64 `json:"bytes"`
	// Body is compressed and encrypted: the order in entry 0, and lines in the others.
	Body string `json:"body,omitempty"`
}

// An Order is what a job is to do.
type Order struct {
	Plan crawl.Plan `json:"plan"`
	// Loading is for [Jobs.Equip], and may hold secrets.
	Loading json.RawMessage `json:"loading,omitempty"`
}

// A line is a step, with its result if it gave one.
type line struct {
	Step   crawl.Step      `json:"step"`
	Result json.RawMessage `json:"result,omitempty"`
}

func (e Entry) next() Entry {
	return Entry{Version: version, Number: e.Number + 1, Crawl: e.Crawl, Bytes: e.Bytes}
}

// purpose keeps a body from being moved to another place.
func (e Entry) purpose() string { return fmt.Sprint("crawl ", e.Crawl.ID, " ", e.Number) }

func (j *Jobs) seal(e *Entry, body []byte) (err error) {
	e.Body, err = j.Keys.Seal(s2.EncodeBetter(nil, body), e.purpose())
	e.Bytes += int64(len(e.Body))
	return err
}

func (j *Jobs) sealOrder(e *Entry, order Order) error {
	body, err := json.Marshal(order)
	if err != nil {
		return err
	}
	return j.seal(e, body)
}

func (j *Jobs) open(e Entry) ([]byte, error) {
	if e.Version > version {
		return nil, errors.New("the crawl was written by a newer dowse; upgrade dowse")
	} else if e.Body == "" {
		return nil, nil
	}
	body, err := j.Keys.Open(e.Body, e.purpose())
	if secret.Lost(err) {
		return nil, fmt.Errorf("%w: %w; give its key in %s, or delete it", errUnreadable, err, secret.Variable)
	} else if err != nil {
		return nil, err
	}
	return s2.Decode(nil, body)
}

// Order returns what a crawl was started with.
func (j *Jobs) Order(ctx context.Context, id string) (order Order, err error) {
	if !validID().MatchString(id) {
		return order, ErrNotFound
	}
	first, err := j.Store.Entry(ctx, id, 0)
	if err != nil {
		return order, err
	}
	body, err := j.open(first)
	if err != nil {
		return order, err
	}
	err = json.Unmarshal(body, &order)
	return order, err
}

// eachLine visits the lines of an entry after the first.
func (j *Jobs) eachLine(e Entry, visit func(line) error) error {
	body, err := j.open(e)
	if err != nil {
		return err
	}
	for text := range bytes.Lines(body) {
		var l line
		if err := json.Unmarshal(text, &l); err != nil {
			return fmt.Errorf("%w: %w", errUnreadable, err)
		}
		if err := visit(l); err != nil {
			return err
		}
	}
	return nil
}
