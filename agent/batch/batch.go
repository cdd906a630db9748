// Package batch works through an admin queue in a signed-in browser: it lists
// the items, reads each, takes a reviewer's verdicts, and carries them out in
// small approved stages.
//
// A [Definition] describes the queue. A [Run] is one pass over it, in the steps
// Queue, Harvest, Verdicts, Plan, Approve, Apply and Verify of a [Service]. Only
// Apply with an approval writes to the site. The intent to write is on disk
// before the write leaves, and an item that has had one is never sent again in
// that run; whether the write took effect is decided by rereading the item.
package batch

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/cache"
)

// Version is the newest format of definitions and stored runs that this program reads.
const Version = 1

// MaxItems is the most items that one run holds.
const MaxItems = 5000

// Errors that callers can tell apart.
var (
	ErrInvalid = errors.New("invalid batch input") // a definition, a verdict or a run's name
	ErrRefused = errors.New("refused")             // a safeguard stopped a live run before it wrote
)

type kindError struct{ cause, kind error }

func (e kindError) Error() string   { return e.cause.Error() }
func (e kindError) Unwrap() []error { return []error{e.cause, e.kind} }

func invalid(format string, arguments ...any) error {
	return kindError{fmt.Errorf(format, arguments...), ErrInvalid}
}

func refused(format string, arguments ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, arguments...))
}

// A Service runs batches. It is safe for concurrent use, also by several processes.
type Service struct {
	Store *cache.Store
	// Locks is the folder whose files admit one live run per definition.
	Locks string
	// KeyDir is the folder of the key that encrypts the runs' secrets, beside DOWSE_ENCRYPTION_KEY; Locks if empty.
	KeyDir string
	// Browse returns a blank tab, signed in, that will go to start.
	Browse func(ctx context.Context, start string) (session *agent.Session, release func(), err error)
	// OnItem, if set, is told of each item that has been read, written or verified.
	OnItem func(*Item)
	// Now is the clock; nil means [time.Now].
	Now func() time.Time
}

func (s *Service) now() time.Time {
	if s.Now != nil {
		return s.Now().UTC()
	}
	return time.Now().UTC()
}

func (s *Service) report(item *Item) {
	if s.OnItem != nil {
		s.OnItem(item)
	}
}

// A State says how far an item has come.
type State string

// The states. From the last four an item never goes back to waiting.
const (
	Listed  State = "listed"   // not read yet
	Waiting State = "waiting"  // read; waits for a verdict, or for its stage
	Skipped State = "skipped"  // it had changed, so nothing was sent
	InDoubt State = "in_doubt" // a write may have left, and the item has not been reread
	Applied State = "applied"  // a reread shows what its verdict expects
	Failed  State = "failed"   // a reread does not
)

// An Item is one entry of the queue.
type Item struct {
	Number int    `json:"number"` // its place in the queue, from 1
	ID     string `json:"id"`
	URL    string `json:"url"`
	State  State  `json:"state"`
	// Values are the page's untrusted text, and Seen is their digest.
	Values map[string]string `json:"values"`
	Seen   string            `json:"seen,omitempty"`
	Decision
	// Problem says why it is unread, skipped, failed or in doubt.
	Problem string `json:"problem,omitempty"`
	// Setbacks counts the stages that could not reread it, and so sent nothing.
	Setbacks int `json:"setbacks,omitempty"`
}

// A Decision is what the reviewer said of an item.
type Decision struct {
	Verdict string            `json:"verdict,omitempty"`
	With    map[string]string `json:"with,omitempty"` // what the verdict needs
	Note    string            `json:"note,omitempty"` // never sent
}

// digest starts with a letter, so that no spreadsheet takes it for a number.
func digest(parts ...any) string {
	data, _ := json.Marshal(parts) // they have all been decoded from JSON or YAML
	return fmt.Sprintf("x%x", sha256.Sum256(data))[:17]
}
