package agent

import (
	"cmp"
	"context"
	"slices"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// chooseNative works a select element, or two of which the second holds what has been chosen in the first.
func (o *operation) chooseNative(ctx context.Context, text string) error {
	c := o.control
	if o.part == policy.Removed && !c.Multiple {
		return invalid("%q holds one value; name the one to choose in place of %q", c.Label, text)
	}
	if pair := o.view.pairOf(c); pair != nil && (o.part == policy.Removed || o.part == policy.Only) {
		return o.sortOut(ctx, pair, text)
	}
	named, err := o.optionsFor(c, text)
	if err != nil {
		return err
	}
	err = o.mark(ctx, c, func(option controls.Choice) bool {
		if slices.Contains(named, option) {
			return o.part != policy.Removed
		}
		return option.Selected && (o.part != policy.Only || !c.Multiple)
	})
	if err != nil || !c.Multiple {
		return err
	}
	return o.carryOver(ctx, c)
}

func (o *operation) optionsFor(c *controls.Control, text string) (options []controls.Choice, err error) {
	for _, item := range policy.Items(c, text) {
		i := policy.PickChoice(c, item)
		if i < 0 {
			return nil, o.noOption(item, c.Labels())
		}
		options = append(options, c.Options[i])
	}
	return options, nil
}

// mark selects the options that are wanted, and no others.
func (o *operation) mark(ctx context.Context, c *controls.Control, isWanted func(controls.Choice) bool) error {
	err := o.pointAt(ctx, c)
	for _, option := range c.Options {
		switch {
		case err != nil || isWanted(option) == option.Selected:
		case option.Selected:
			err = o.view.node(option.Element).Unchoose(ctx)
		default:
			err = o.view.node(option.Element).Choose(ctx)
		}
	}
	return err
}

// A pair is two lists, with buttons between them that move what is marked.
type pair struct {
	offered, chosen *controls.Control
	add, remove     *controls.Control
}

// pairOf returns the pair that a list belongs to, or nil.
func (v *View) pairOf(c *controls.Control) *pair {
	const levels = 4
	var p *pair
	for _, near := range v.Controls {
		label := wording.Read(near.Label + " " + near.Hints)
		switch {
		case !c.Multiple || c.Element.Depth-c.Element.CommonAncestor(near.Element).Depth > levels:
		case near.Multiple && near.Role == controls.Select && p != nil && p.add != nil && near.Number >= c.Number:
			p.chosen = near
			return p
		case near.Multiple && near.Role == controls.Select && near.Number > c.Number:
			return nil
		case near.Multiple && near.Role == controls.Select:
			p = &pair{offered: near}
		case p == nil || near.IsField() || near.Submits || near.Href != "" || label.Has("all"):
		case p.remove == nil && (label.Has("remove", "left") || wording.Among(" < ← ‹ ", near.Label)):
			p.remove = near
		case p.add == nil && (label.Has("choose", "add", "select", "move") || wording.Among(" > → › ", near.Label)):
			p.add = near
		}
	}
	return nil
}

// carryOver presses the button that moves what is marked in the first list of a pair to the second.
func (o *operation) carryOver(ctx context.Context, from *controls.Control) error {
	list := o.view.node(from.Element)
	p, err := o.pairNow(ctx, from)
	if p == nil || p.add.Disabled || !o.view.node(p.offered.Element).Same(list) {
		return err
	}
	return o.click(ctx, p.add)
}

// pairNow waits for the page, and returns the pair of a list as it then stands.
func (o *operation) pairNow(ctx context.Context, list *controls.Control) (*pair, error) {
	node := o.view.node(list.Element)
	if err := o.rest(ctx); err != nil {
		return nil, err
	}
	if c := o.view.controlAt(node); c != nil {
		return o.view.pairOf(c), nil
	}
	return nil, nil
}

// sortOut moves the named values out of the second list of a pair, or all others, and then the named ones in.
func (o *operation) sortOut(ctx context.Context, p *pair, text string) error {
	both := *p.chosen
	both.Options = slices.Concat(p.chosen.Options, p.offered.Options)
	named, err := o.optionsFor(&both, text)
	if err != nil {
		return err
	}
	isNamed := func(option controls.Choice) bool {
		return slices.ContainsFunc(named, func(own controls.Choice) bool { return own.Label == option.Label })
	}
	leaves := func(option controls.Choice) bool { return isNamed(option) == (o.part == policy.Removed) }
	if slices.ContainsFunc(p.chosen.Options, leaves) {
		if p, err = o.carryBack(ctx, p, leaves); err != nil {
			return err
		}
	}
	if o.part == policy.Removed || !slices.ContainsFunc(p.offered.Options, isNamed) {
		return nil
	}
	if err := o.mark(ctx, p.offered, isNamed); err != nil {
		return err
	}
	return o.carryOver(ctx, p.offered)
}

// carryBack moves some options out of the second list, and returns the pair as it then stands.
func (o *operation) carryBack(ctx context.Context, p *pair, leaves func(controls.Choice) bool) (*pair, error) {
	if err := o.mark(ctx, p.chosen, leaves); err != nil {
		return nil, err
	}
	p, err := o.pairNow(ctx, p.chosen)
	if p == nil || p.remove == nil {
		return nil, cmp.Or(err, invalid("no button takes a value out of %q", o.control.Label))
	}
	if err := o.click(ctx, p.remove); err != nil {
		return nil, err
	}
	if p, err = o.pairNow(ctx, p.chosen); p == nil {
		return nil, cmp.Or(err, ErrStale)
	}
	return p, nil
}
