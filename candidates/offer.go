// Package candidates lists the values a page offers, each with the evidence
// for and against it and with rules that find it again.
//
// [Survey.Offer] gathers every mention of a value of the wanted type, over the
// whole page, rules out those that cannot be the answer, and shortlists the
// rest for a decision model. An [Offer] also writes the rules for a mention.
// Each is proven before it is returned: run against the same page, it yields
// the mention's value.
//
// The package does no I/O, calls no model and leaves the page unchanged. The
// same page always gives the same mentions in the same order.
package candidates

import (
	"slices"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/locator/draft"
	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Survey is what is known of a page whatever is asked. It is not safe for
// concurrent use.
type Survey struct{ evidence.Scene }

// Options change what a survey sees.
type Options struct {
	// HideData leaves out JSON-LD, so that it can serve as labels in training.
	HideData bool
}

// New surveys a page.
func New(p *page.Page, options Options) *Survey {
	return &Survey{evidence.Scene{Survey: survey.New(p, options.HideData)}}
}

// A Want says what to look for.
type Want struct {
	Kind types.Kind
	Ask  string
	Many bool
	// Rows, if set, asks for a column: a list with at most one member in each
	// row. A row is one or more sibling elements.
	Rows [][]*page.Element
	// Of, if set, says whose value is meant, where that is not the page's subject.
	Of string
	// Example, if set, keeps only the mentions of that value.
	Example string
	// Like, if set, is the portrait of a lost value. Mentions that stand as it did are always offered.
	Like *Portrait
	// Omit, if set, takes mentions off the page: those that cannot be the value, or to train for their absence.
	Omit func(*Mention) bool
}

// An Offer is what a page holds for one want. Each of its parts has one job.
type Offer struct {
	Want

	*evidence.Comparison // Mentions, best first and with features, and their evidence
	features.Narrator    // Question, Passage, Explain and Brief
	draft.Writer         // Rules, ColumnRule, Run and Settle
	heirs.Judge          // Portray and Succession
}

// Offer gathers and describes the page's mentions of what is wanted.
func (s *Survey) Offer(want Want) *Offer {
	query := evidence.Query{Kind: want.Kind, Ask: want.Ask, Many: want.Many, Rows: want.Rows}
	g := &gatherer{Inquiry: evidence.Inquire(s.Scene, query)}
	g.gather()
	if want.Omit != nil {
		g.all = slices.DeleteFunc(g.all, want.Omit)
	}
	// Any text of a page could be meant, and only lists and owners are judged by the clues of all.
	if want.Kind == types.Text && !g.Listed() && want.Of == "" {
		g.SkimAll(g.all)
	} else {
		g.WeighAll(g.all)
	}
	g.markFragments()
	if want.Example == "" {
		sieve{g}.ruleOut()
	}
	if want.Example == "" && want.Of != "" && want.Rows == nil {
		sieve{g}.ruleOutOthersThan(want.Of)
	}
	c := evidence.Compare(g.Inquiry, g.all)
	o := &Offer{want, c, features.Narrator{Comparison: c}, draft.Writer{Comparison: c}, heirs.Judge{Comparison: c}}

	all := g.all
	if g.Listed() {
		all = grouper{g}.lists()
	}
	if want.Example != "" {
		all = slices.DeleteFunc(all, func(m *Mention) bool { return !o.isExample(m) })
	}
	o.shortlist(all)
	if want.Like != nil {
		o.recallLookalikes(all)
	}
	features.Describe(c)
	c.Release()
	return o
}

// FeatureNames returns the names of a [Mention]'s features, in their order.
func FeatureNames() []string { return features.Names() }
