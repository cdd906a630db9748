package mcp

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// A call is a tool at work. It runs apart from its request, because under the
// sessionless protocol a question ends the request and the answer comes with another.
type call struct {
	*Server
	// client tells the sessions of an HTTP server apart.
	client string
	canAsk bool

	cancel    context.CancelCauseFunc
	clock     *time.Timer
	deadline  time.Time
	questions chan question
	done      chan *sdk.CallToolResult
}

// handle starts work, or goes on with the call whose question a request answers.
func (s *Server) handle(
	ctx context.Context, request *sdk.CallToolRequest, work func(context.Context, *call) (reply, error),
) *sdk.CallToolResult {
	if request.Params.RequestState == "" {
		return s.start(request, work).await(ctx, request)
	}
	parked, ok := s.parked.LoadAndDelete(request.Params.RequestState)
	if !ok {
		return s.render(reply{}, refuse("stale", "The question has expired or was answered already, and this answer "+
			"did nothing. Look at where things stand before calling again."))
	}
	q := parked.(question)
	answer, _ := request.Params.InputResponses[approvalKey].(*sdk.ElicitResult)
	q.answer <- answer
	return q.call.await(ctx, request)
}

func (s *Server) start(request *sdk.CallToolRequest, work func(context.Context, *call) (reply, error)) *call {
	ctx, cancel := context.WithCancelCause(s.life)
	c := &call{
		Server: s, client: clientOf(request), canAsk: canAsk(request), cancel: cancel, questions: make(chan question),
		done: make(chan *sdk.CallToolResult, 1),
	}
	// The service and the agent keep the same limit, and say more when they reach it first.
	limit := s.config.Timeout + s.config.Timeout/10
	c.deadline = time.Now().Add(limit)
	c.clock = time.AfterFunc(limit, func() { cancel(context.DeadlineExceeded) })
	go func() {
		defer cancel(nil)
		defer c.clock.Stop()
		c.done <- s.render(c.run(ctx, work))
	}()
	return c
}

func (c *call) run(ctx context.Context, work func(context.Context, *call) (reply, error)) (r reply, err error) {
	defer func() {
		if cause := recover(); cause != nil { // one page must not end every client's session
			err = fmt.Errorf("a fault in dowse: %v", cause)
		}
	}()
	r, err = work(ctx, c)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return r, err
}

// await returns the call's result, or a question that the client must answer with a new request.
func (c *call) await(ctx context.Context, request *sdk.CallToolRequest) *sdk.CallToolResult {
	defer context.AfterFunc(ctx, func() { c.cancel(nil) })()
	for {
		select {
		case result := <-c.done:
			return result
		case q := <-c.questions:
			if request.ProtocolVersion() >= sessionless {
				return &sdk.CallToolResult{
					RequestState: q.token, InputRequests: sdk.InputRequestMap{approvalKey: q.form},
				}
			}
			waiting, cancel := context.WithTimeout(ctx, c.config.Idle)
			stop := context.AfterFunc(c.life, cancel)
			answer, _ := request.Session.Elicit(waiting, q.form) // a missing answer counts as a refusal
			stop()
			cancel()
			q.answer <- answer
		}
	}
}

func clientOf(request *sdk.CallToolRequest) string {
	if overHTTP := request.Extra != nil && request.Extra.Header != nil; overHTTP && request.Session.ID() == "" {
		return rand.Text()
	}
	return request.Session.ID()
}
