package chromium

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/cdp"
	cdplog "github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/dowse/dowse/page"
)

//go:embed network_request.js
var requestScript string

// A log keeps this many of the latest messages and requests, and drops a longer message's text.
const (
	logLength    = 500
	messageBytes = 16 << 10
)

// A Message is one line of a page's console.
type Message struct {
	Sequence int    `json:"sequence"`
	Level    string `json:"level"` // such as log, warning or error
	Text     string `json:"text"`
}

// An Exchange is a request that a page made, with its outcome so far.
type Exchange struct {
	Sequence    int    `json:"sequence"`
	Method      string `json:"method"`
	URL         string `json:"url"`
	Type        string `json:"type"` // such as document, fetch or image
	Status      int    `json:"status,omitempty"`
	ContentType string `json:"content_type,omitempty"`
	Error       string `json:"error,omitempty"`

	// Sent is the start of the request's body, which may hold secrets.
	Sent string `json:"-"`

	id  network.RequestID
	tab *Tab
}

// Dropped reports whether the request was stopped before it left the browser.
func (e Exchange) Dropped() bool { return strings.Contains(e.Error, "ERR_BLOCKED_BY_CLIENT") }

// Body returns the answer, as long as the browser still has it.
func (e Exchange) Body(ctx context.Context) ([]byte, error) {
	result, err := cdp.Call(ctx, e.tab.main, network.GetResponseBody, network.GetResponseBodyParams{RequestID: e.id})
	return result.Body, err
}

// A Log holds the console and the requests of tabs. It is safe for concurrent use.
type Log struct {
	mu        sync.Mutex
	sequence  int
	messages  []Message
	exchanges []Exchange
}

// Follow adds what a tab does from now on.
func (l *Log) Follow(t *Tab) { t.listen(func(event any) { l.note(t, event) }) }

// Sequence returns the number of the latest entry.
func (l *Log) Sequence() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.sequence
}

// Messages returns the console's lines after a sequence number.
func (l *Log) Messages(after int) []Message {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(append([]Message{}, l.messages...), func(m Message) bool { return m.Sequence <= after })
}

// Exchanges returns the requests after a sequence number.
func (l *Log) Exchanges(after int) []Exchange {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.DeleteFunc(append([]Exchange{}, l.exchanges...), func(e Exchange) bool { return e.Sequence <= after })
}

func (l *Log) note(t *Tab, event any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventConsoleAPICalled:
		l.say(string(e.Type), describeObjects(e.Args...))
	case *runtime.EventExceptionThrown:
		l.say("error", cmp.Or(describeObjects(e.ExceptionDetails.Exception), e.ExceptionDetails.Text))
	case *cdplog.EventEntryAdded:
		if !strings.HasSuffix(e.Entry.URL, "/favicon.ico") { // the browser's request, not the page's
			l.say(string(e.Entry.Level), strings.TrimSpace(e.Entry.Text+" "+e.Entry.URL))
		}
	case *network.EventRequestWillBeSent:
		if e.RedirectResponse != nil {
			l.latest(e.RequestID).Status = int(e.RedirectResponse.Status)
		}
		if strings.HasPrefix(e.Request.URL, "http") {
			l.sequence++
			l.exchanges = keepLatest(l.exchanges, Exchange{
				Sequence: l.sequence, Method: e.Request.Method, URL: e.Request.URL,
				Type: strings.ToLower(string(e.Type)), Sent: bodyOf(e.Request), id: e.RequestID, tab: t,
			})
		}
	case *network.EventResponseReceived:
		exchange := l.latest(e.RequestID)
		exchange.Status, exchange.ContentType = int(e.Response.Status), e.Response.MimeType
	case *network.EventLoadingFailed:
		l.latest(e.RequestID).Error = e.ErrorText
	}
}

func (l *Log) say(level, text string) {
	if len(text) > messageBytes {
		// Cutting it could leave half of a secret, which no filter would know.
		text = fmt.Sprintf("(%d bytes)", len(text))
	}
	l.sequence++
	l.messages = keepLatest(l.messages, Message{l.sequence, level, text})
}

func (l *Log) latest(id network.RequestID) *Exchange {
	for i := len(l.exchanges) - 1; i >= 0; i-- {
		if l.exchanges[i].id == id {
			return &l.exchanges[i]
		}
	}
	return &Exchange{}
}

func keepLatest[T any](list []T, entry T) []T {
	return append(list[max(len(list)+1-logLength, 0):], entry)
}

func describeObjects(objects ...*runtime.RemoteObject) string {
	var parts []string
	for _, object := range objects {
		if object == nil {
			continue
		}
		var text string
		if json.Unmarshal(object.Value, &text) != nil {
			text = cmp.Or(object.Description, string(object.Value), string(object.Type))
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

// A Request is sent from a page to its own origin.
type Request struct {
	Method string            `json:"method"` // GET by default
	URL    string            `json:"url"`    // may be relative
	Header map[string]string `json:"header,omitempty"`
	Body   string            `json:"body,omitempty"`
}

// A Response answers a [Request].
type Response struct {
	Status      int    `json:"status"`
	URL         string `json:"url"` // after redirects
	ContentType string `json:"content_type"`
	Body        string `json:"body"`
}

// Fetch sends a request with the page's cookies. Neither it nor a redirect can
// leave the page's origin. After an error it may still have arrived.
func (t *Tab) Fetch(ctx context.Context, request Request) (*Response, error) {
	request.Method = strings.ToUpper(cmp.Or(request.Method, http.MethodGet))
	encoded, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Response
		Error string `json:"error"`
	}
	world, err := t.main.isolatedWorld(ctx, cdp.FrameID(t.main.id))
	if err == nil {
		err = t.main.evaluate(ctx, world, fmt.Sprintf("(%s)(%s, %d)", requestScript, encoded, page.MaxBytes), &reply)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s %s: %w", request.Method, page.Masked(request.URL), err)
	case reply.Error != "":
		return nil, fmt.Errorf("%s %s: %s", request.Method, page.Masked(request.URL), reply.Error)
	}
	return &reply.Response, nil
}
