// Package worker runs browse tasks for another program, over JSON Lines:
// requests in, events out.
package worker

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/plain"
)

// Protocol is the version that the ready event announces.
const Protocol = 1

const longestLine = 1 << 20

// A Request is one line of input.
type Request struct {
	Cmd string `json:"cmd"` // run, approve, cancel or stop
	CDP string `json:"cdp"` // the debugging address of the browser to use
	Tab string `json:"tab"` // and its open tab
	agent.Task
}

// Events writes one JSON object a line, each with its kind under "event". It is safe for concurrent use.
type Events struct {
	mu      sync.Mutex
	encoder *json.Encoder
}

// NewEvents returns events that go to out.
func NewEvents(out io.Writer) *Events { return &Events{encoder: plain.JSON(out)} }

// send ignores errors: a reader that has gone closes the input too.
func (e *Events) send(event any) {
	e.mu.Lock()
	defer e.mu.Unlock()
	_ = e.encoder.Encode(event)
}

type kind struct {
	Event string `json:"event"`
}

// Step reports an action.
func (e *Events) Step(step agent.Step) {
	e.send(struct {
		kind
		agent.Step
	}{kind{"step"}, step})
}

// Result reports the end of a task.
func (e *Events) Result(result *agent.Result) {
	e.send(struct {
		kind
		*agent.Result
	}{kind{"result"}, result})
}

func (e *Events) fault(err error) { e.send(map[string]any{"event": "error", "error": err.Error()}) }

// A Runner does the task of a request.
type Runner func(context.Context, Request) *agent.Result

type worker struct {
	events  *Events
	run     Runner
	results chan *agent.Result
	asks    chan question

	stop      context.CancelFunc // of the task under way; nil when there is none
	answer    chan<- bool        // nil unless a step waits
	cancelled bool
	unheard   bool // a step waited when nobody was left to answer
}

type question struct {
	pending agent.Pending
	answer  chan bool
}

// Serve runs one task at a time until it is told to stop, or the input has
// ended and the last task with it.
func Serve(ctx context.Context, in io.Reader, out io.Writer, run Runner) error {
	w := &worker{events: NewEvents(out), run: run, results: make(chan *agent.Result), asks: make(chan question)}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	lines, readErr := readLines(ctx, in)
	w.events.send(map[string]any{"event": "ready", "protocol": Protocol})
	for ended := ctx.Done(); lines != nil || w.stop != nil; {
		select {
		case line, open := <-lines:
			if !open {
				lines = nil
			} else if err := w.obey(ctx, line, stop); err != nil {
				w.events.fault(err)
			}
		case q := <-w.asks:
			w.answer = q.answer
			w.events.send(map[string]any{"event": "needs_confirmation", "pending": q.pending})
		case result := <-w.results:
			w.finish(result)
		case <-ended:
			lines, ended = nil, nil
		}
		if lines == nil && w.answer != nil {
			w.unheard = true
			w.reply(false)
		}
	}
	select {
	case err := <-readErr:
		w.events.fault(err)
		return err
	default:
		return nil
	}
}

func readLines(ctx context.Context, in io.Reader) (<-chan []byte, <-chan error) {
	lines, failure := make(chan []byte), make(chan error, 1)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, longestLine)
		for scanner.Scan() {
			select {
			case lines <- bytes.Clone(scanner.Bytes()):
			case <-ctx.Done():
				return
			}
		}
		if err := scanner.Err(); err != nil {
			failure <- fmt.Errorf("read a request: %w; a line holds at most %d bytes", err, longestLine)
		}
	}()
	return lines, failure
}

func (w *worker) obey(ctx context.Context, line []byte, stopAll func()) error {
	line = bytes.TrimSpace(plain.Decode(line))
	if len(line) == 0 {
		return nil
	}
	var request Request
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&request); err != nil {
		return fmt.Errorf(`the line is no request (%w); `+
			`write one like {"cmd":"run","url":"https://example.com","goal":"open Pricing"}`, err)
	}
	switch {
	case request.Cmd == "run":
		return w.begin(ctx, request)
	case request.Cmd == "stop":
		stopAll()
	case request.Cmd != "approve" && request.Cmd != "cancel":
		return fmt.Errorf("cmd %q is not known; use run, approve, cancel or stop", request.Cmd)
	case w.answer != nil:
		w.reply(request.Cmd == "approve")
	case request.Cmd == "cancel" && w.stop != nil:
		w.cancelled = true
		w.stop()
	default:
		return fmt.Errorf("there is nothing to %s; wait for needs_confirmation", request.Cmd)
	}
	return nil
}

func (w *worker) reply(approved bool) {
	w.answer <- approved
	w.answer = nil
}

func (w *worker) begin(ctx context.Context, request Request) error {
	if w.stop != nil {
		return errors.New("a task is under way; wait for its result, or cancel it")
	}
	if err := request.Validate(); err != nil {
		return err
	}
	request.OnStep = w.events.Step
	request.Approve = func(ctx context.Context, pending agent.Pending) bool {
		q := question{pending, make(chan bool, 1)}
		w.asks <- q
		select {
		case approved := <-q.answer:
			return approved
		case <-ctx.Done():
			return false
		}
	}
	ctx, w.stop = context.WithCancel(ctx)
	go func() { w.results <- w.run(ctx, request) }()
	return nil
}

func (w *worker) finish(result *agent.Result) {
	switch {
	case w.cancelled && result.Status == agent.Stopped:
		result.Status = agent.Cancelled
	case w.unheard && result.Status == agent.Cancelled:
		result.Status, result.Reason = agent.NeedsConfirmation, result.Pending.Error()
	}
	w.stop()
	w.stop, w.answer, w.cancelled, w.unheard = nil, nil, false, false
	w.events.Result(result)
}
