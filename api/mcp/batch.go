package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/cache"
)

func init() { toolSets = append(toolSets, (*Server).addBatchTools) }

// The most items and events that a call gives unless it asks for more.
const (
	harvestedItems = 20
	shownEvents    = 200
)

const definitionOutline = "YAML or JSON, as the user's file has it. Keys: name; rules; " +
	"queue: {url, recipe (with row, and a field named id)}; item: {url (like /reviews/{{id}}), recipe, tokens " +
	"(fields such as a CSRF token)}; verdicts: {NAME: {when, needs: {NAME: [choices]}, either request: {method, " +
	"url, form or json} or goal, expect: {FIELD: text afterwards}}}"

type batchRun struct {
	Run string `json:"run" jsonschema:"From batch_queue or batch_status"`
}

type batchQueueInput struct {
	Definition string `json:"definition"`
	Limit      int    `json:"limit,omitempty" jsonschema:"List at most this many items"`
}

type batchHarvestInput struct {
	batchRun
	Offset int `json:"offset,omitempty"`
	Limit  int `json:"limit,omitempty" jsonschema:"20 by default"`
}

type batchVerdictsInput struct {
	batchRun
	Verdicts []struct {
		ID      string       `json:"id"`
		Verdict string       `json:"verdict" jsonschema:"Empty withdraws an earlier one"`
		With    agent.Values `json:"with,omitempty" jsonschema:"What the verdict needs, by name"`
		Note    string       `json:"note,omitempty" jsonschema:"For the user; never sent"`
	} `json:"verdicts"`
}

type batchApplyInput struct {
	batchRun
	Approval string `json:"approval,omitempty" jsonschema:"From batch_approve, or from the user"`
}

type batchVerifyInput struct {
	batchRun
	All bool `json:"all,omitempty" jsonschema:"Reread the applied items too"`
}

type batchStatusInput struct {
	Run string `json:"run,omitempty" jsonschema:"Only this one"`
}

type batchAuditInput struct {
	batchRun
	After int `json:"after,omitempty" jsonschema:"The number of the last event that you have"`
}

func (s *Server) addBatchTools() {
	if s.config.Batches == nil {
		return
	}
	addBatchTool(s, tool{"batch_queue", "Start a reviewed batch", reachesWeb | changes,
		"Start a run over an admin queue by listing its items; nothing changes on the site. " +
			"Then batch_harvest, batch_verdicts, batch_plan, and for each stage batch_approve and batch_apply. " +
			"The definition is " + definitionOutline,
	}, queueBatch)
	addBatchTool(s, tool{"batch_harvest", "Read a batch's items", reachesWeb | changes | repeatable,
		"Give the reviewer's rules and a part of the items; nothing changes on the site.",
	}, harvestBatch)
	addBatchTool(s, tool{"batch_verdicts", "Give verdicts", changes | repeatable,
		"Record verdicts, all or none; nothing is sent. When unsure, escalate. A change voids any approval.",
	}, giveVerdicts)
	addBatchTool(s, tool{"batch_plan", "Plan of a batch", 0,
		"Show every action that the verdicts call for.",
	}, planBatch)
	addBatchTool(s, tool{"batch_approve", "Ask the user to approve a stage", changes,
		"Ask the user to approve the next stage: 1 item, then 3, then the batch size. Only they can.",
	}, approveBatch)
	addBatchTool(s, tool{"batch_apply", "Apply a stage", reachesWeb | destroys,
		"Carry out the approved stage on the site. Without an approval it is a dry run.",
	}, applyBatch)
	addBatchTool(s, tool{"batch_verify", "Verify a batch", reachesWeb | changes | repeatable,
		"Reread the items that are in doubt or failed, and settle them; nothing changes on the site.",
	}, verifyBatch)
	addBatchTool(s, tool{"batch_status", "Status of batches", 0,
		"Sum up the runs, each with its escalations, problems and next step.",
	}, batchStatus)
	addBatchTool(s, tool{"batch_audit", "Audit log of a batch", 0,
		"List what has happened in a run, oldest first.",
	}, auditBatch)
}

// addBatchTool gives a tool the batches with this server's browser, and words their errors.
func addBatchTool[In any](s *Server, t tool, run func(context.Context, *call, *batch.Service, In) (reply, error)) {
	addTool(s, t, func(ctx context.Context, c *call, in In) (reply, error) {
		batches := *s.config.Batches
		batches.Browse = s.openBatchTab
		r, err := run(ctx, c, &batches, in)
		switch {
		case errors.Is(err, batch.ErrInvalid):
			return reply{body: err.Error()}, refuse("invalid", "Correct the call and send it again.")
		case errors.Is(err, batch.ErrRefused):
			return reply{body: err.Error()}, refuse("refused",
				"A safeguard stopped this, and nothing was sent. Do not act on the items another way.")
		}
		return r, err
	})
}

func (s *Server) openBatchTab(ctx context.Context, start string) (*agent.Session, func(), error) {
	if err := s.service.CheckURL(ctx, start); err != nil {
		return nil, nil, err
	}
	a, err := s.service.Agent()
	if err != nil {
		return nil, nil, err
	}
	session, err := a.NewSession(ctx, start)
	if err != nil {
		return nil, nil, err
	}
	return session, session.Close, nil
}

func statusReply(status *batch.Status, err error) (reply, error) {
	if status == nil {
		return reply{}, err
	}
	return reply{body: jsonLines(status)}, err
}

func queueBatch(ctx context.Context, _ *call, batches *batch.Service, in batchQueueInput) (reply, error) {
	definition, err := batch.ParseDefinition([]byte(in.Definition))
	if err != nil {
		return reply{}, err
	}
	return statusReply(batches.Queue(ctx, definition, in.Limit))
}

func harvestBatch(ctx context.Context, _ *call, batches *batch.Service, in batchHarvestInput) (reply, error) {
	limit := cmp.Or(in.Limit, harvestedItems)
	sheet, err := batches.Harvest(ctx, in.Run, in.Offset, limit)
	if err != nil {
		return reply{}, err
	}
	// The rules are the definition's, which no page can write to.
	r := reply{
		note: "The definition's rules and verdicts:\n" + sheet.Definition.Guide(), body: jsonLines(sheet.Items...),
	}
	if len(sheet.Items) == limit {
		r.closing = fmt.Sprintf("For further items call again with offset %d.", in.Offset+limit)
	}
	return r, nil
}

func giveVerdicts(ctx context.Context, _ *call, batches *batch.Service, in batchVerdictsInput) (reply, error) {
	rows, err := batch.ParseVerdicts([]byte(jsonLines(in.Verdicts)))
	if err != nil {
		return reply{}, err
	}
	return statusReply(batches.Verdicts(ctx, in.Run, rows))
}

func planBatch(ctx context.Context, _ *call, batches *batch.Service, in batchRun) (reply, error) {
	plan, err := batches.Plan(ctx, in.Run)
	if err != nil {
		return reply{}, err
	}
	return reply{body: plan.Describe(len(plan.Actions))}, nil
}

// approveBatch takes no confirm, so that not even [Config.Yes] lets the
// assistant approve the verdicts that it gave.
func approveBatch(ctx context.Context, c *call, batches *batch.Service, in batchRun) (reply, error) {
	plan, err := batches.Approvable(ctx, in.Run, false)
	if err != nil {
		return reply{}, err
	}
	if !c.canAsk {
		return reply{}, refuse("needs_confirmation",
			"Only the user can approve a stage, and this client cannot ask them. "+
				"Ask them to run \"dowse batch approve %s\" in a terminal and to give you the token. "+
				"Do not run it yourself.", plan.Run)
	}
	const asked = "The assistant wants to carry out these actions, which cannot be taken back.\n"
	if err := c.approve(ctx, consent{}, asked+plan.Describe(plan.Next)); err != nil {
		return reply{}, err
	}
	approval, err := batches.Approve(ctx, in.Run, batch.Consent{Plan: plan.Digest, By: "in an MCP client's form"})
	if err != nil {
		return reply{}, err
	}
	note := fmt.Sprintf("The user approved %d actions. Within %.0f minutes, call batch_apply with approval %s",
		approval.Actions, batch.ApprovalLife.Minutes(), approval.Token)
	return reply{note: note}, nil
}

func applyBatch(ctx context.Context, _ *call, batches *batch.Service, in batchApplyInput) (reply, error) {
	outcome, err := batches.Apply(ctx, in.Run, in.Approval)
	switch {
	case err != nil:
		return reply{}, err
	case outcome.DryRun:
		return reply{note: "A dry run: nothing was sent.", body: outcome.Plan.Describe(len(outcome.Plan.Actions))}, nil
	case outcome.Errors > 0 || outcome.Stopped != "":
		return reply{body: jsonLines(outcome)}, refuse("held",
			"The stage had errors or ended early. Tell the user what was and was not applied.")
	}
	return reply{
		note: fmt.Sprintf("The stage is over. Actions left: %d.", outcome.Status.Planned), body: jsonLines(outcome),
	}, nil
}

func verifyBatch(ctx context.Context, _ *call, batches *batch.Service, in batchVerifyInput) (reply, error) {
	return statusReply(batches.Verify(ctx, in.Run, batch.VerifyOptions{All: in.All}))
}

func batchStatus(ctx context.Context, _ *call, batches *batch.Service, in batchStatusInput) (reply, error) {
	if in.Run != "" {
		return statusReply(batches.Status(ctx, in.Run))
	}
	runs, err := batches.Runs(ctx)
	return reply{note: fmt.Sprintf("Runs: %d.", len(runs)), body: jsonLines(runs...)}, err
}

func auditBatch(ctx context.Context, _ *call, batches *batch.Service, in batchAuditInput) (r reply, _ error) {
	var events []batch.Event
	err := batches.Audit(ctx, in.Run, in.After, func(event batch.Event) error {
		if len(events) == shownEvents {
			r.closing = fmt.Sprintf("For later events call again with after %d.", event.Number-1)
			return cache.Stop
		}
		events = append(events, event)
		return nil
	})
	r.note, r.body = fmt.Sprintf("Events: %d.", len(events)), jsonLines(events...)
	return r, err
}
