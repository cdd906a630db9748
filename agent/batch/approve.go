package batch

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"
)

// ApprovalLife is how long an approval waits to be used.
const ApprovalLife = 15 * time.Minute

// An Approval lets one [Service.Apply] carry out one stage.
type Approval struct {
	Token   string    `json:"approval"`
	Run     string    `json:"run"`
	Plan    string    `json:"plan"`
	Actions int       `json:"actions"`
	Expires time.Time `json:"expires"`
}

// A Consent is a person's yes to a plan that they have seen.
type Consent struct {
	Plan string // its digest
	// By says how it was given, for the audit log.
	By           string
	ResetBreaker bool
}

// A grant is what the store keeps of an approval: not enough to use it.
type grant struct {
	Hash     string    `json:"hash"`
	Plan     string    `json:"plan"`
	Revision int       `json:"revision"`
	Given    time.Time `json:"given"`
	Used     bool      `json:"used"`
}

func hashOf(token string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(token))) }

// Approve returns an approval of the next stage, in place of any earlier one.
// Call it only on a person's word. Its refusals wrap [ErrRefused].
func (s *Service) Approve(ctx context.Context, run string, consent Consent) (approval *Approval, err error) {
	err = s.update(ctx, run, func(l *ledger) error {
		all, err := l.snapshot()
		if err != nil {
			return err
		}
		plan, err := all.approvable(consent.ResetBreaker)
		if err != nil {
			return err
		}
		if consent.Plan != plan.Digest {
			return refused("that is not the present plan of %s; look at it again with batch plan", run)
		}
		if l.BreakerOpen {
			l.BreakerOpen, l.ErrorsInARow = false, 0
			if err := l.log(Event{Event: "breaker_reset"}); err != nil {
				return err
			}
		}
		approval = &Approval{
			Token: rand.Text(), Run: run, Plan: plan.Digest, Actions: plan.Next, Expires: l.now.Add(ApprovalLife),
		}
		l.Grant = &grant{Hash: hashOf(approval.Token), Plan: plan.Digest, Revision: l.Revision, Given: l.now}
		return l.log(Event{
			Event:  "approved",
			Detail: fmt.Sprintf("plan %s, stage %d, %d actions, %s", plan.Digest, plan.Stage, plan.Next, consent.By),
		})
	})
	if err != nil {
		return nil, err
	}
	return approval, nil
}

// Approvable returns the plan to put to a person, or why [Service.Approve] would refuse it.
func (s *Service) Approvable(ctx context.Context, run string, resetBreaker bool) (*Plan, error) {
	all, err := s.load(ctx, run)
	if err != nil {
		return nil, err
	}
	return all.approvable(resetBreaker)
}

func (all *snapshot) approvable(resetBreaker bool) (*Plan, error) {
	plan, err := all.plan()
	switch {
	case err != nil:
		return nil, err
	case all.DoubtIn != "":
		return nil, errDoubt(all.DoubtIn)
	case plan.Next == 0:
		return nil, refused("no verdict calls for an action")
	case all.BreakerOpen && !resetBreaker:
		return nil, refused("the breaker opened after %d errors in a row; "+
			"see them with batch status, mend the cause, and approve with --reset-breaker", all.ErrorsInARow)
	}
	return plan, nil
}

func errDoubt(run string) error {
	return refused("an item of %s is in doubt, or being written now; settle it with batch verify %[1]s", run)
}

// redeem uses an approval up, and returns the run with the plan that it is for.
func (l *ledger) redeem(token string) (*snapshot, *Plan, error) {
	all, err := l.snapshot()
	if err != nil {
		return nil, nil, err
	}
	plan, err := all.plan()
	switch g := l.Grant; {
	case err != nil:
	case g == nil || g.Hash != hashOf(token):
		err = refused("that is not the latest approval of %s; get one with batch approve", l.ID)
	case g.Used:
		err = refused("the approval has been used; approve the next stage")
	case l.now.Sub(g.Given) >= ApprovalLife || l.now.Before(g.Given.Add(-time.Minute)):
		err = refused("the approval has expired, as each does after %.0f minutes; approve again",
			ApprovalLife.Minutes())
	case g.Revision != l.Revision:
		err = refused("a verdict changed after the approval; look at the plan and approve again")
	case g.Plan != plan.Digest:
		err = refused("the plan changed after the approval; look at it and approve again")
	case all.DoubtIn != "":
		err = errDoubt(all.DoubtIn)
	default:
		g.Used = true
		err = l.log(Event{Event: "stage_began", Detail: fmt.Sprintf("plan %s, stage %d", plan.Digest, plan.Stage)})
	}
	return all, plan, err
}
