package chromium

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

//go:embed network_socket.js
var socketScript string

// SocketMessage is the method of a [Write] that is a text for a WebSocket.
const SocketMessage = "MESSAGE"

const socketBinding = "dowseSocket"

// watchSockets has the gate judge the texts that a tab's pages send on WebSockets. The user's own page is
// not patched, since nobody would answer it once the tab is theirs again.
func (g *Gate) watchSockets(ctx context.Context, t *Tab) error {
	if t.borrowed {
		return nil
	}
	t.listen(func(event any) {
		if e, ok := event.(*runtime.EventBindingCalled); ok && e.Name == socketBinding {
			g.docket.hear(func() { g.decideMessage(t, e) })
		}
	})
	if _, err := cdp.Call(ctx, t.main, runtime.AddBinding, runtime.AddBindingParams{Name: socketBinding}); err != nil {
		return err
	}
	_, err := cdp.Call(ctx, t.main, cdppage.AddScriptToEvaluateOnNewDocument,
		cdppage.AddScriptToEvaluateOnNewDocumentParams{
			Source: socketScript, RunImmediately: new(true),
		})
	return err
}

func (g *Gate) decideMessage(t *Tab, e *runtime.EventBindingCalled) {
	var message struct {
		ID        int
		URL, Body string
	}
	if json.Unmarshal([]byte(e.Payload), &message) != nil {
		return
	}
	answer := func(send bool) {
		expression := fmt.Sprintf(`window[Symbol.for("dowse.socket")](%d, %t)`, message.ID, send)
		_ = t.main.evaluate(t.life, e.ExecutionContextID, expression, nil) // it fails only when the page has gone
	}
	g.rule(Write{Method: SocketMessage, URL: message.URL, Body: message.Body, answer: answer})
}
