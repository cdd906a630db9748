package agent

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A timePicker is what a click on a field brings up: a select, an input or a column for the hour, and one for the
// minute.
type timePicker struct {
	*operation
	before *View // with the picker shut
	wanted time.Time
}

// A dial is one of those. It has a field, or cells to click.
type dial struct {
	field *controls.Control
	cells []*page.Element
}

// pickTime sets a time such as "15:30" in a field's picker, and reports whether it has one.
func (o *operation) pickTime(ctx context.Context, clockTime string) (picked bool, err error) {
	field, p := o.view.node(o.control.Element), timePicker{operation: o, before: o.view}
	p.wanted, _ = time.Parse("15:04", clockTime) // as [wording.CutTime] gives it
	if err := cmp.Or(o.click(ctx, o.control), o.rest(ctx)); err != nil || len(p.dials()) < 2 {
		return false, err
	}
	hour := p.wanted.Hour()
	if len(p.halves()) > 0 {
		hour = (hour+11)%12 + 1
	}
	if err := p.set(ctx, 0, hour); err != nil {
		return true, err
	}
	if err := cmp.Or(p.set(ctx, 1, p.wanted.Minute()), p.setHalf(ctx)); err != nil {
		return true, err
	}
	if button := o.view.confirmer(p.before); button != nil {
		err = o.click(ctx, button)
	} else if len(p.dials()) > 0 {
		err = o.clickBeside(ctx, field)
	}
	if err = cmp.Or(err, o.rest(ctx)); err != nil {
		return true, err
	}
	if held, _ := wording.CutTime(o.view.valueAt(field)); held != clockTime && o.view.controlAt(field) != nil {
		return true, invalid("%q does not take %s", o.control.Label, clockTime)
	}
	return true, nil
}

// dials returns those that have come up, in order: the fields for numbers, or else the columns of them.
func (p *timePicker) dials() (dials []dial) {
	isNew := p.view.newSince(p.before)
	for _, c := range p.view.Controls {
		isList := c.Role == controls.Select && len(c.Options) > 1 && wording.IsNumeral(c.Options[1].Label)
		isInput := c.Editable && (c.Type == "number" || wording.IsNumeral(c.Value) || controls.UnitOf(c.Element) != "")
		if isNew(c.Element) && (isList || isInput || c.Role == controls.Slider) {
			dials = append(dials, dial{field: c})
		}
	}
	if len(dials) > 0 {
		return dials
	}
	for _, e := range p.view.page.Elements {
		cells := slices.DeleteFunc(slices.Clone(e.Children), func(cell *page.Element) bool { return cell.Text == "" })
		isOther := func(cell *page.Element) bool { return !wording.IsNumeral(cell.Text) || len(cell.Text) > 2 }
		if len(cells) > 1 && isNew(e) && !slices.ContainsFunc(cells, isOther) && isColumn(cells) {
			dials = append(dials, dial{cells: cells})
		}
	}
	return dials
}

func isColumn(cells []*page.Element) bool {
	first, last := cells[0].Box, cells[len(cells)-1].Box
	return first != nil && last != nil && first.X == last.X && first.Y < last.Y
}

// set gives one of the dials a number.
func (p *timePicker) set(ctx context.Context, which, number int) error {
	dials := p.dials()
	if which >= len(dials) {
		return ErrStale
	}
	isIt := func(text string) bool { return wording.Same(text, strconv.Itoa(number)) }
	d, err := dials[which], invalid("%q does not offer %s", p.control.Label, p.wanted.Format("15:04"))
	switch c := d.field; {
	case c == nil:
		if at := slices.IndexFunc(d.cells, func(e *page.Element) bool { return isIt(e.Text) }); at >= 0 {
			err = p.clickOnceFree(ctx, d.cells[at])
		}
	case c.Role == controls.Select:
		if at := slices.IndexFunc(c.Labels(), isIt); at >= 0 {
			err = p.view.node(c.Options[at].Element).Choose(ctx)
		}
	case c.Role == controls.Slider:
		err = (&handle{p.operation, p.view.node(c.Element), -1}).moveTo(ctx, float64(number))
	default:
		err = p.view.node(c.Element).Focus(ctx, true)
		if err == nil {
			err = cmp.Or(p.current.hand.Type(ctx, strconv.Itoa(number)), p.current.hand.Press(ctx, "Tab"))
		}
	}
	return cmp.Or(err, p.rest(ctx))
}

// halves returns the elements of the picker that say AM or PM.
func (p *timePicker) halves() []*page.Element {
	isNew := p.view.newSince(p.before)
	return slices.DeleteFunc(slices.Clone(p.view.page.Elements), func(e *page.Element) bool {
		isShown := isNew(e) || e.Node.Data == "option" && isNew(e.Parent)
		return len(e.Children) > 0 || !wording.Among(" am pm ", strings.ToLower(e.Text)) || !isShown
	})
}

// setHalf chooses AM or PM, or clicks a lone one that says the other.
func (p *timePicker) setHalf(ctx context.Context) error {
	halves, half := p.halves(), p.wanted.Format("PM")
	at := slices.IndexFunc(halves, func(e *page.Element) bool { return strings.EqualFold(e.Text, half) })
	switch {
	case len(halves) == 0 || len(halves) == 1 && at == 0:
		return nil
	case halves[0].Node.Data == "option":
		return cmp.Or(p.view.node(halves[max(at, 0)]).Choose(ctx), p.rest(ctx))
	}
	return cmp.Or(p.clickOnceFree(ctx, halves[max(at, 0)]), p.rest(ctx))
}
