package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/inspector"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/dowse/dowse/internal/retry"
)

// A session is the protocol connection to a tab or to a cross-site frame in
// it. Use it with [cdp.Call]; a call ends when the tab does.
type session struct {
	cdp.Session
	id     target.ID
	life   context.Context // the tab's
	detach func()
	// late means that the document began before its timers could be watched.
	late bool
}

// attach opens a session on a target, passing its events to listener. A frame or a popup is announced before it has a
// document, and refuses to be set up until then.
func attach(ctx, life context.Context, p *process, id target.ID, listener func(any)) (*session, error) {
	for began := time.Now(); ; {
		s, err := attachOnce(ctx, life, p, id, listener)
		refusal, isRefused := errors.AsType[*cdproto.Error](err)
		if !isRefused || !strings.Contains(refusal.Message, "context") || time.Since(began) > settleLimit ||
			retry.Sleep(ctx, pollInterval) != nil {
			return s, err
		}
	}
}

func attachOnce(ctx, life context.Context, p *process, id target.ID, listener func(any)) (*session, error) {
	// Tab.Close, not chromedp, decides whether the target ends with the session.
	own, detach := chromedp.NewContext(p.ctx, chromedp.WithTargetID(id), chromedp.WithDetachOnCancel(),
		chromedp.WithListener(listener))
	// The first call owns the session's life, so it cannot carry the deadline.
	defer context.AfterFunc(ctx, detach)()
	if err := chromedp.Do(own); err != nil {
		detach()
		return nil, err
	}
	t := chromedp.FromContext(own).Target
	s := &session{Session: t, id: t.TargetID, life: life, detach: detach}
	// Only the browser hears that a person has closed a tab.
	_ = chromedp.ListenBrowser(own, func(event any) { // it fails only without a browser
		if e, ok := event.(*target.EventDetachedFromTarget); ok && e.SessionID == t.SessionID {
			listener(&inspector.EventDetached{})
		}
	})
	// chromedp mirrors the DOM and its styles through these, at a cost on every change.
	if err := s.disable(ctx, "CSS", "DOM"); err != nil {
		detach()
		return nil, err
	}
	return s, nil
}

func (s *session) disable(ctx context.Context, domains ...string) error {
	for _, domain := range domains {
		if err := s.Call(ctx, domain+".disable", nil, nil); err != nil {
			return err
		}
	}
	return nil
}

// Call implements [cdp.Session].
func (s *session) Call(ctx context.Context, method string, params, result any) error {
	call, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	err := s.Session.Call(call, method, params, result)
	switch {
	case err != nil && s.life.Err() != nil:
		return context.Cause(s.life)
	case errors.Is(err, context.Canceled) && ctx.Err() == nil:
		return ErrCrashed // which is how chromedp reports a lost connection
	}
	return err
}

// isolatedWorld returns a script context in the frame that the page cannot tamper with.
func (s *session) isolatedWorld(ctx context.Context, frame cdp.FrameID) (runtime.ExecutionContextID, error) {
	world, err := cdp.Call(ctx, s, cdppage.CreateIsolatedWorld, cdppage.CreateIsolatedWorldParams{
		FrameID: frame, WorldName: "dowse",
	})
	return world.ExecutionContextID, err
}

// evaluate runs an expression in a world, 0 being the page's own, and decodes
// its awaited value into result, which may be nil.
func (s *session) evaluate(ctx context.Context, world runtime.ExecutionContextID, expression string, result any) error {
	reply, err := cdp.Call(ctx, s, runtime.Evaluate, runtime.EvaluateParams{
		Expression: expression, ContextID: world, ReturnByValue: new(true), AwaitPromise: new(true),
	})
	if err != nil {
		return err
	}
	return decodeResult(reply.Result, reply.ExceptionDetails, result)
}

// call runs a JavaScript function in an isolated world, with the element as
// this, and decodes its awaited value into result, which may be nil.
func (n *Node) call(ctx context.Context, function string, result any, arguments ...any) error {
	s := n.Frame.session
	world, err := s.isolatedWorld(ctx, n.Frame.ID)
	if err != nil {
		return err
	}
	object, err := s.resolve(ctx, n.ID, world)
	if err != nil {
		return err
	}
	params := runtime.CallFunctionOnParams{
		FunctionDeclaration: function, ObjectID: object, ReturnByValue: new(true), AwaitPromise: new(true),
	}
	for _, argument := range arguments {
		encoded, err := json.Marshal(argument)
		if err != nil {
			return err
		}
		params.Arguments = append(params.Arguments, &runtime.CallArgument{Value: encoded})
	}
	reply, err := cdp.Call(ctx, s, runtime.CallFunctionOn, params)
	if err != nil {
		return err
	}
	return decodeResult(reply.Result, reply.ExceptionDetails, result)
}

func (s *session) resolve(
	ctx context.Context, node cdp.BackendNodeID, world runtime.ExecutionContextID,
) (runtime.RemoteObjectID, error) {
	resolved, err := cdp.Call(ctx, s, dom.ResolveNode, dom.ResolveNodeParams{
		BackendNodeID: node, ExecutionContextID: world,
	})
	if err != nil {
		return "", err
	}
	return resolved.Object.ObjectID, nil
}

func decodeResult(value *runtime.RemoteObject, thrown *runtime.ExceptionDetails, result any) error {
	switch {
	case thrown != nil && thrown.Exception != nil:
		return fmt.Errorf("a script failed in the page: %s", thrown.Exception.Description)
	case thrown != nil:
		return fmt.Errorf("a script failed in the page: %s", thrown.Text)
	case result == nil || value == nil || len(value.Value) == 0:
		return nil
	}
	return json.Unmarshal(value.Value, result)
}
