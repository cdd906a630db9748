package read

import (
	"errors"
	"slices"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

// witness returns the fallback that a reread holds against the field's rule, or nil. It is shown if the rule
// is not, and the reverse: hidden data goes stale unnoticed, and a badge may be hidden by a linked stylesheet.
func (f *Field) witness() *Rule {
	if f.Setting == nil || f.Many || f.Setting.Stock == "" && (f.kind() != types.Money || f.IsShown()) {
		return nil
	}
	// A script's state is left out, since it is long.
	isCheap := func(r Rule) bool { return r.Setting != nil && r.Selector != "script" && !r.NeedsPage() }
	at := slices.IndexFunc(f.Fallbacks, func(r Rule) bool { return isCheap(r) && r.IsShown() != f.IsShown() })
	if at < 0 {
		return nil
	}
	return &f.Fallbacks[at]
}

// isContradicted reports whether what the witness read casts doubt on what the field's rule did.
func (f *Field) isContradicted(own outcome, witness *Rule, heard outcome) bool {
	if own.err != nil || f.Setting.StockChanged(own.readings[0]) && !own.readings[0].IsButton() {
		return false
	}
	if heard.err != nil {
		// Stale data stays true when the button or the statement goes.
		mayBeStale := own.readings[0].Value.Bool && !f.IsShown() && witness.IsShown()
		return mayBeStale || errors.Is(heard.err, locator.ErrUnsettled)
	}
	return heard.key() != own.key()
}
