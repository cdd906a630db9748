package agent

import (
	"encoding/json"
	"strings"

	"github.com/dowse/dowse/agent/internal/request"
	"github.com/dowse/dowse/page/chromium"
)

// longestBeat is the size of the largest heartbeat, in bytes: room for a name, a count and the time.
const longestBeat = 32

// judgeMessage holds a message for a WebSocket that follows an edit, and names a change, carries what was typed or
// cannot be read.
func (w *watch) judgeMessage(write chromium.Write) chromium.Verdict {
	isReadable := !write.Binary || strings.ContainsAny(write.Body, "{[") && json.Valid([]byte(write.Body))
	if !w.edited {
		if !isReadable {
			w.noteLoad(write)
		}
		return chromium.Send
	}
	carries := w.carriesText(write)
	tells := request.IsChange(write.Body) || carries && w.expects == ""
	if !tells && (isReadable || carries || w.isHeartbeat(write)) {
		return chromium.Send
	}
	isForeign := !tells && !w.isOwn(chromium.Write{URL: strings.Replace(write.URL, "ws", "http", 1)})
	if !isForeign {
		w.messages++
	}
	switch {
	case w.approved:
		return chromium.Send
	case isForeign: // as a POST to a third party is, which most often records the visit
		w.noteDropped(write)
		return chromium.Drop
	case w.interrupt != nil:
		w.interrupt()
	}
	return chromium.Hold
}

// isHeartbeat knows a message that the page has also sent by itself, and a short one that a clock sends or that says
// what it is.
func (w *watch) isHeartbeat(write chromium.Write) bool {
	return w.isPoll(write) ||
		len(write.Body) <= longestBeat && (write.Clocked || request.Mentions(write.Body, "ping", "pong", "heartbeat"))
}
