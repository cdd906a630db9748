package budget

import (
	"context"

	"github.com/dowse/dowse/page"
)

// Loader returns a loader that charges the budget with the page of each [Job].
// A page that is loaded outside a job counts only until it has arrived.
func (b *Budget) Loader(inner page.Loader) page.Loader { return loader{b, inner} }

type loader struct {
	budget *Budget
	inner  page.Loader
}

func (l loader) Load(ctx context.Context, request page.Request) (*page.Source, error) {
	claim, inJob := ctx.Value(claimKey{}).(*Claim)
	if !inJob {
		claim = &Claim{}
		defer claim.Release()
	}
	claim.budget = l.budget
	return claim.Load(ctx, func(ctx context.Context) (*page.Source, error) { return l.inner.Load(ctx, request) })
}

// CanRender passes on what the inner loader knows, which saves a reader a second load.
func (l loader) CanRender(address string) bool {
	inner, knows := l.inner.(interface{ CanRender(address string) bool })
	return !knows || inner.CanRender(address)
}
