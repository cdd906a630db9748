package agent

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/request"
	"github.com/dowse/dowse/page"
)

// receiptSince reports how the site answered what a step sent to it. Searches and analytics are no writes.
func (r *run) receiptSince(logged int) (receipt policy.Receipt) {
	site := parseSite(r.view.snapshot.Main.URL)
	r.writes.change(func() { receipt.Answered = r.writes.messages > 0 })
	for _, e := range r.log.Exchanges(logged) {
		kind := request.KindOf(e.Method, e.URL, e.Sent)
		own := e.Type == "document" || isOwn(site, e.URL) || kind == request.Changes
		counts := e.Type != "document" && kind == request.Counts || e.Type == "ping" && kind != request.Changes
		switch {
		case !slices.Contains([]string{"document", "fetch", "xhr", "ping"}, e.Type) || counts || e.Dropped():
		case e.Method == http.MethodGet || e.Type != "document" && kind == request.Reads || !own:
			receipt.Answered = receipt.Answered || e.Status > 0 && e.Status < http.StatusBadRequest
		case e.Status >= http.StatusBadRequest:
			receipt.Refusal = fmt.Sprintf("the site answered %s %s with status %d",
				e.Method, page.Masked(e.URL), e.Status)
		case e.Status > 0:
			receipt.Wrote, receipt.Settled = true, e.Type != "document" || e.Status >= http.StatusMultipleChoices
		case e.Type != "ping":
			receipt.Refusal = fmt.Sprintf("the site has not answered %s %s; it may have taken effect",
				e.Method, page.Masked(e.URL))
		}
	}
	return receipt
}

// admitLate asks about the writes that the page has made since the last step, and credits that step with them.
func (r *run) admitLate(ctx context.Context) error {
	sent, err := r.clearLate(ctx, r.task.Yes, r.approver())
	if sent && err == nil {
		r.plan.Amend(r.receiptSince(r.stepped))
	}
	return err
}
