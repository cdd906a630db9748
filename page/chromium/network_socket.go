package chromium

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/debugger"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

//go:embed network_socket.js
var socketScript string

// SocketMessage is the method of a [Write] that is a message for a WebSocket.
const SocketMessage = "MESSAGE"

const socketBinding = "dowseSocket"

// sockets patches the WebSockets of a gate's family, and takes their messages to the gate.
type sockets struct {
	*Gate
	session func() *session // on the first tab; it waits until that is attached, and is nil if that has failed
}

// send is the first tab's relay. Its errors mean that a target has gone.
func (w sockets) send(method string, params object) { _ = w.call(method, params, nil) }

func (w sockets) call(method string, params object, result any) error {
	if s := w.session(); s != nil {
		return s.Call(w.family.tab.life, method, params, result)
	}
	return ErrClosed
}

// watch begins with the family's first tab, from whose session it learns of the others.
func (w sockets) watch(ctx context.Context) (err error) {
	call := func(method string, params object) { err = errors.Join(err, w.session().Call(ctx, method, params, nil)) }
	call("Target.setAutoAttach", object{"autoAttach": false, "waitForDebuggerOnStart": false}) // chromedp's is flat
	w.patch(call, "page")
	return err
}

// patch installs the script in a target and lets it start. Its own frames and workers then wait for the same.
func (w sockets) patch(send relay, kind string) {
	// Chromium makes every kind of target wait, also those that a filter would leave out.
	defer send("Runtime.runIfWaitingForDebugger", nil)
	isDocument := kind == "page" || kind == "iframe"
	isWorker := kind == "worker" || strings.HasSuffix(kind, "_worker") && w.ownsWorkers()
	if !isDocument && !isWorker {
		return
	}
	send("Runtime.enable", nil)
	send("Runtime.addBinding", object{"name": socketBinding})
	send("Target.setAutoAttach", object{"autoAttach": true, "waitForDebuggerOnStart": true})
	if isDocument {
		send("Page.enable", nil)
		send("Page.addScriptToEvaluateOnNewDocument", object{"source": socketScript, "runImmediately": true})
		return
	}
	// A worker gets its globals only just before its first script, so one that has yet to start is stopped there.
	send("Runtime.evaluate", object{"expression": socketScript})
	send("Debugger.enable", nil)
	send("Debugger.setInstrumentationBreakpoint", object{"instrumentation": "beforeScriptExecution"})
}

// ownsWorkers is false where a worker may serve the user's tabs too, in which nobody would answer it after the task.
func (w sockets) ownsWorkers() bool {
	t := w.family.tab
	return t.context != "" || t.browser.options.CDP == ""
}

// note takes an event of the first tab's session. It does not block.
func (w sockets) note(event any) {
	event, from := relay(w.send).unwrap(event)
	switch e := event.(type) {
	case *target.EventTargetCreated:
		if w.isDetachedKin(e.TargetInfo) {
			w.process.gates.patching.start(func() { w.adopt(e.TargetInfo) })
		}
	case *target.EventAttachedToTarget:
		if kind := e.TargetInfo.Type; kind != "page" && kind != "shared_worker" {
			go w.patch(from.to(e.SessionID), kind)
		}
	case *inspector.EventTargetReloadedAfterCrash: // as a service worker is when it wakes
		go w.patch(from, "service_worker")
	case *debugger.EventPaused:
		go func() {
			from("Runtime.evaluate", object{"expression": socketScript})
			from("Debugger.disable", nil) // which resumes it
		}()
	case *runtime.EventBindingCalled:
		if e.Name == socketBinding {
			w.docket.start(func() { w.decideMessage(from, e) })
		}
	}
}

func (w sockets) adopt(info *target.Info) {
	var attached target.AttachToTargetResult
	if w.call("Target.attachToTarget", object{"targetId": info.TargetID}, &attached) == nil {
		w.patch(relay(w.send).to(attached.SessionID), info.Type)
	}
}

// isDetachedKin knows the family's popups and shared workers, which are no target's children.
func (w sockets) isDetachedKin(info *target.Info) bool {
	if info.Type == "page" {
		return w.family.has(string(info.OpenerID))
	}
	script, err := url.Parse(info.URL)
	return info.Type == "shared_worker" && w.ownsWorkers() && err == nil &&
		w.family.claims(info, script.Scheme+"://"+script.Host)
}

func (w sockets) decideMessage(from relay, e *runtime.EventBindingCalled) {
	var message struct {
		ID        int
		URL, Text string
		Bytes     []byte
		Clocked   bool
	}
	if json.Unmarshal([]byte(e.Payload), &message) != nil {
		return
	}
	w.rule(Write{
		Method: SocketMessage, URL: message.URL, Body: message.Text + string(message.Bytes),
		Binary: message.Bytes != nil, Clocked: message.Clocked,
		answer: func(send bool) {
			expression := fmt.Sprintf(`globalThis[Symbol.for("dowse.socket")](%d, %t)`, message.ID, send)
			from("Runtime.evaluate", object{"expression": expression, "contextId": e.ExecutionContextID})
		},
	})
}
