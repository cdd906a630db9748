package agent

import (
	"cmp"
	"context"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/goal"
)

// rewrite puts a text in the place of some words of a field's own. The rest is the page's, so it is never looked
// through for slots, and comes from the field itself, since a view masks secrets.
func (o *operation) rewrite(ctx context.Context, text string) error {
	c, hand := o.control, &o.current.hand
	node := o.view.node(c.Element)
	held, err := node.HeldText(ctx)
	if err != nil {
		return err
	}
	whole := policy.Rewritten(held, text, goal.Expand(o.part, o.values))
	if whole == held || c.Target != c.Element {
		return invalid("the words to replace are not in the plain text of %q; give its whole new text", c.Label)
	}
	if err := cmp.Or(o.click(ctx, c), node.Focus(ctx, true)); err != nil {
		return err
	}
	return hand.Paste(ctx, whole)
}
