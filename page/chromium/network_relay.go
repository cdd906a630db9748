package chromium

import (
	"encoding/json"
	"sync/atomic"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A relay sends a command to a target, and waits for no result. Commands arrive in order.
//
// It nests a target's messages in its parent's, since chromedp cannot speak to a target that has yet to start: it
// opens each session with a question that such a target does not answer.
type relay func(method string, params object)

type object map[string]any

var relayed atomic.Int32 // numbers the commands

// to returns the relay of a target to which r's own has attached.
func (r relay) to(session target.SessionID) relay {
	return func(method string, params object) {
		message, _ := json.Marshal(object{"id": relayed.Add(1), "method": method, "params": params}) // plain data
		r("Target.sendMessageToTarget", object{"sessionId": session, "message": string(message)})
	}
}

// unwrap returns the event that is nested in another, if any, with the relay of the target that it comes from.
func (r relay) unwrap(event any) (any, relay) {
	outer, nests := event.(*target.EventReceivedMessageFromTarget)
	if !nests {
		return event, r
	}
	var message cdproto.Message
	if json.Unmarshal([]byte(outer.Message), &message) != nil || message.Method == "" {
		return nil, nil
	}
	inner, _ := cdproto.UnmarshalMessage(&message, chromedp.DefaultUnmarshalOptions) // nil for an unknown event
	return r.to(outer.SessionID).unwrap(inner)
}
