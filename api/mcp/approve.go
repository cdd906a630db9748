package mcp

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/clip"
)

const (
	approvalKey = "approve"
	// The form has no default, so a client that accepts all defaults approves nothing.
	approvalForm = `{"type":"object","required":["approve"],` +
		`"properties":{"approve":{"type":"boolean","title":"Allow this step"}}}`
)

// consent is the argument of every tool that may take a step that cannot be taken back.
type consent struct {
	Confirm bool `json:"confirm,omitempty" jsonschema:"Set only when a needs_confirmation reply says to"`
}

// A question waits for the user.
type question struct {
	call   *call
	token  string
	form   *sdk.ElicitParams
	answer chan *sdk.ElicitResult
}

func canAsk(request *sdk.CallToolRequest) bool {
	client := request.ClientCapabilities()
	return client != nil && client.Elicitation != nil &&
		(client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// approve returns nil if the user allows what the message describes, and
// otherwise a refusal. The assistant's word counts only under [Config.Yes].
func (c *call) approve(ctx context.Context, given consent, message string) error {
	switch {
	case c.config.Yes && given.Confirm:
		return nil
	case !c.canAsk:
		return c.unapproved(false)
	case !c.ask(ctx, message):
		return c.unapproved(true)
	}
	return nil
}

// approver returns what the agent asks about each step, or nil if nobody can approve one.
func (c *call) approver(given consent) func(context.Context, agent.Pending) bool {
	if !c.canAsk && (!c.config.Yes || !given.Confirm) {
		return nil
	}
	return func(ctx context.Context, pending agent.Pending) bool {
		return c.approve(ctx, given, describe(pending)) == nil
	}
}

func (c *call) unapproved(declined bool) error {
	switch {
	case declined:
		return refuse("cancelled", "The user did not allow this step, and it was not taken. Do not try it another way.")
	case c.config.Yes:
		return refuse("needs_confirmation",
			"This step cannot be taken back, and was not taken. If the user wants it, repeat it with confirm: true.")
	}
	return refuse("needs_confirmation", "This step cannot be taken back, and was not taken. "+
		"Only the user can allow it, and this client cannot ask them; confirm has no effect. "+
		"Tell the user: they can do it themselves, or start dowse mcp with --yes (dowse serve with "+
		"--mcp-yes).")
}

// ask puts a question to the user, with the call's clock stopped.
func (c *call) ask(ctx context.Context, message string) bool {
	left := time.Until(c.deadline)
	if !c.clock.Stop() {
		return false
	}
	defer func() { c.deadline = time.Now().Add(left); c.clock.Reset(left) }()
	ctx, cancel := context.WithTimeout(ctx, c.config.Idle)
	defer cancel()
	form := &sdk.ElicitParams{Mode: "form", Message: message, RequestedSchema: json.RawMessage(approvalForm)}
	q := question{c, rand.Text(), form, make(chan *sdk.ElicitResult, 1)}
	c.parked.Store(q.token, q)
	defer c.parked.Delete(q.token)
	select {
	case c.questions <- q:
	case <-ctx.Done():
		return false
	}
	select {
	case answer := <-q.answer:
		return answer != nil && answer.Action == "accept" && answer.Content[approvalKey] == true
	case <-ctx.Done():
		c.cancel(context.DeadlineExceeded) // nobody is left to hear of further steps
		return false
	}
}

// describe words a step for the user. What the page wrote is quoted, so that it cannot pass for our words.
func describe(pending agent.Pending) string {
	lines := []string{
		"The assistant wants to take a step that cannot be taken back.",
		"Step: " + pending.Action,
		fmt.Sprintf("Page: %q", clip.Line(pending.URL, 300)),
		fmt.Sprintf("Why you are asked: %q", clip.Line(pending.Reason, 300)),
	}
	if pending.Row != "" {
		lines = append(lines, fmt.Sprintf("In the row: %q", clip.Line(pending.Row, 200)))
	}
	for _, label := range slices.Sorted(maps.Keys(pending.Fields)) {
		lines = append(lines, fmt.Sprintf("Sends %q: %q", clip.Line(label, 100), pending.Fields[label]))
	}
	return strings.Join(lines, "\n")
}
