package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// choose selects one option of a list, or several.
func (o *operation) choose(ctx context.Context, text string) error {
	if _, err := o.plainText(); err != nil {
		return err
	}
	c, before := o.control, o.view
	switch {
	case c.Role == controls.Select:
		return o.chooseNative(ctx, text)
	case c.IsTree:
		return (&tree{operation: o, node: o.view.node(c.Element)}).chooseAll(ctx, text)
	case len(c.Segments) > 0:
		return o.write(ctx)
	case !c.Editable && (c.Role == controls.Textbox || c.Role == controls.Combobox && len(c.Options) == 0):
		if picked, err := o.pickMoment(ctx, text); picked || err != nil {
			return err
		}
	case c.Role != controls.Combobox && c.Role != controls.Textbox && c.Role != controls.Button:
		return o.misfit()
	}
	return o.chooseInOpen(ctx, before, c, text)
}

// chooseInOpen chooses in a list that may have been opened since an earlier view, in the search for a picker.
func (o *operation) chooseInOpen(ctx context.Context, before *View, c *controls.Control, text string) error {
	list := dropdown{operation: o, field: before.node(c.Element), before: before}
	if o.view != before {
		if err := list.look(ctx); err != nil {
			return err
		}
	}
	return list.chooseAll(ctx, text)
}

func (o *operation) noOption(text string, labels []string) error {
	return invalid("no one option of %q matches %q; it offers: %s",
		o.control.Label, text, clip.Line(cmp.Or(strings.Join(labels, ", "), "nothing"), 300))
}

// A dropdown is a list that a script draws. Its options are whatever comes up when it is clicked or typed in.
type dropdown struct {
	*operation
	field  *chromium.Node
	before *View // with the list shut

	rows    []*page.Element // of the session's view
	labels  []string
	offered []string // the most that it has shown
	several bool     // its rows have shown that it takes several values
}

func (d *dropdown) chooseAll(ctx context.Context, text string) error {
	items := policy.Items(d.control, text)
	// it may be one option, as "Trinidad and Tobago" is
	if d.holds(text) {
		items = []string{text}
	}
	if len(items) > 1 && len(d.control.Options) == 0 && d.chosen == 0 && !d.holds(items[0]) {
		if at, err := d.find(ctx, text, true); err != nil {
			return err
		} else if at >= 0 {
			items = []string{text}
		}
	}
	if d.part == policy.Removed {
		return d.removeAll(ctx, items)
	}
	for ; d.chosen < len(items); d.chosen++ {
		if err := d.chooseOne(ctx, items[d.chosen]); err != nil {
			return err
		}
	}
	if c := d.now(); len(d.kept) > 1 && !c.Multiple && !d.several && d.holds(d.kept[len(d.kept)-1]) {
		return invalid("%q holds one value, and not all of %q", c.Label, text)
	}
	if err := d.shut(ctx); err != nil || d.part != policy.Only || !d.now().Multiple && !d.several {
		return err
	}
	return d.removeOthers(ctx)
}

func (d *dropdown) chooseOne(ctx context.Context, text string) error {
	if d.control.Multiple && d.holds(text) {
		d.kept = append(d.kept, text)
		return nil // another click would take it out
	}
	at, err := d.find(ctx, text, false)
	switch {
	case err != nil:
		return err
	case at < 0 && d.control.Multiple && d.control.Editable && (len(d.offered) == 0 || d.op == Type):
		return d.addTag(ctx, text)
	case at < 0 && d.part == policy.OrTyped && len(d.offered) == 0:
		return d.leaveTyped(ctx, text)
	case at < 0:
		return d.noOption(text, d.offered)
	}
	d.kept = append(d.kept, d.labels[at])
	if d.isChosen(at) {
		return nil
	}
	label := d.labels[at]
	return cmp.Or(d.clickRow(ctx, at), d.checkHeld(label))
}

// checkHeld fails where a list of one value has taken another option than the one that was clicked.
func (d *dropdown) checkHeld(label string) error {
	c := d.view.controlAt(d.field)
	if c != nil && !c.Multiple && len(c.Chosen) == 1 && c.Chosen[0] != label &&
		slices.Contains(d.offered, c.Chosen[0]) && !slices.Equal(c.Chosen, d.control.Chosen) {
		return invalid("%q has taken %q, and not %q", c.Label, c.Chosen[0], label)
	}
	return nil
}

func (d *dropdown) clickRow(ctx context.Context, at int) error {
	if controls.Mentions(d.labels[at])&controls.Destroy != 0 {
		if err := d.ask(ctx, "the option may send or delete something"); err != nil {
			return err
		}
	}
	d.expectChange()
	if err := d.clickOnceFree(ctx, d.rows[at]); err != nil {
		return err
	}
	return d.lookAfterChange(ctx)
}

// lookAfterChange keeps the rows only if the list is still open, since a choice may bring up other lines.
func (d *dropdown) lookAfterChange(ctx context.Context) error {
	offered := d.offered
	err := d.look(ctx)
	d.offered = offered
	if !d.isOpen() {
		d.rows, d.labels = nil, nil
	}
	return err
}

// expectChange tells the watch that the page may now save, which looking for suggestions did not make it do.
func (d *dropdown) expectChange() {
	d.writes.change(func() {
		d.writes.approved = d.approved
		if d.control.Effect != controls.Searches {
			d.writes.expects, d.writes.edited = "", true
		}
	})
}

// find brings up the option that a text means: by opening the list, by typing in it, and by scrolling it.
func (d *dropdown) find(ctx context.Context, text string, exactly bool) (at int, err error) {
	exact := func() int {
		return slices.IndexFunc(d.labels, func(label string) bool { return wording.Same(label, text) })
	}
	if len(d.rows) == 0 {
		err = d.open(ctx)
	}
	if err == nil && exact() < 0 && d.field.HasTyping(ctx) {
		err = d.filter(ctx, text)
		if err == nil && !exactly && d.pick(text) < 0 && len(d.offered) > 0 {
			err = d.filter(ctx, "") // the option may have other words
		}
	}
	switch {
	case err != nil:
		return -1, err
	case exact() >= 0 || exactly:
		return exact(), nil
	}
	if err := d.unfold(ctx, func() bool { return d.pick(text) >= 0 }); err != nil {
		return -1, err
	}
	return d.scrollTo(ctx, text)
}

func (d *dropdown) pick(text string) int { return policy.Pick(d.labels, text, d.control.Label) }

func (d *dropdown) open(ctx context.Context) error {
	c := d.view.controlAt(d.field)
	if c == nil {
		return ErrStale
	}
	if !c.Expanded || d.chosen > 0 && d.part != policy.Only {
		if err := d.click(ctx, c); err != nil {
			return err
		}
	}
	return d.look(ctx)
}

func (d *dropdown) filter(ctx context.Context, text string) error {
	enter := d.current.hand.Type
	if len(goal.Slots(text)) > 0 {
		text, _ = d.plainText() // choose has checked that this site may have the secret
		enter = d.current.hand.Paste
	}
	return cmp.Or(d.field.SelectTyped(ctx), enter(ctx, text), d.look(ctx))
}

// scrollTo goes down a list that draws only the options in view.
func (d *dropdown) scrollTo(ctx context.Context, text string) (at int, err error) {
	const mostScrolls, pixels = 40, 200
	for range mostScrolls {
		at, shown := d.pick(text), d.labels
		if at >= 0 || len(shown) < 5 {
			return at, nil
		}
		if point, err := d.view.snapshot.Aim(ctx, d.view.node(d.rows[len(d.rows)/2])); err == nil {
			err = cmp.Or(d.current.hand.Move(ctx, point), d.current.hand.Wheel(ctx, pixels), d.look(ctx))
			if err != nil {
				return -1, err
			}
		}
		if slices.Equal(shown, d.labels) {
			break
		}
	}
	return -1, nil
}

// look waits for the list, and reads it.
func (d *dropdown) look(ctx context.Context) error {
	if err := d.rest(ctx); err != nil {
		return err
	}
	options, _ := policy.Options(d.view.Controls)
	d.rows, d.labels = nil, nil
	isNew := d.isOfList()
	for _, option := range policy.Narrow(options, func(c *controls.Control) bool { return isNew(c.Element) }) {
		if isNew(option.Element) || d.control.Expanded || d.follows(option) {
			d.rows, d.labels = append(d.rows, option.Target), append(d.labels, option.Label)
		}
	}
	if len(d.rows) == 0 {
		d.readBoxes(isNew)
	}
	if len(d.rows) == 0 {
		d.readLines(isNew)
	}
	d.several = d.several || d.offersSeveral()
	if len(d.labels) > len(d.offered) {
		d.offered = d.labels
	}
	return nil
}

// isOfList returns a test for what has come up since the step began, or stands in a menu that hangs from the field.
func (d *dropdown) isOfList() func(*page.Element) bool {
	isNew, menu := d.view.newSince(d.before), controls.PopupOf(d.view.page, d.view.controlAt(d.field))
	return func(e *page.Element) bool { return isNew(e) || menu != nil && !e.Hidden && menu.Contains(e) }
}

// follows knows the options of a list that stands open just after its field.
func (d *dropdown) follows(option *controls.Control) bool {
	list := option.Element.Parent.Sibling(-1)
	return list != nil && d.view.node(list).Same(d.field)
}

// readBoxes takes the boxes of a dialog that has come up as the options.
func (d *dropdown) readBoxes(isNew func(*page.Element) bool) {
	for _, c := range d.view.Controls {
		isBox := c.Role == controls.Checkbox || c.Role == controls.Radio
		if isBox && c.Dialog != nil && isNew(c.Element) && c.Label != "" {
			d.rows, d.labels = append(d.rows, c.Target), append(d.labels, c.Label)
		}
	}
}

// readLines takes each line of text that has come up outside the field as an option, for a list that has no roles.
func (d *dropdown) readLines(isNew func(*page.Element) bool) {
	const longest = 160
	p := d.view.page
	for i := 0; i < len(p.Elements); i++ {
		e := p.Elements[i]
		if e.Text == "" || len(e.Text) > longest || !isNew(e) || !isOneLine(e) {
			continue
		}
		i = e.Last
		for len(e.Children) == 1 && e.Children[0].Text == e.Text && e.Node.DataAtom != atom.Label {
			e = e.Children[0]
		}
		if !d.isInField(e) && e.Text != d.control.Label && e.Box != nil && e.Box.Height > 2 && e.Box.Width > 2 {
			d.rows, d.labels = append(d.rows, e), append(d.labels, e.Text)
		}
	}
}

// isOneLine also goes by where the parts are drawn, since a stylesheet may make lines of what are none by their tags.
func isOneLine(e *page.Element) bool {
	var above *page.Box
	for _, child := range e.Children {
		if child.Text == "" || child.Hidden || child.Box == nil {
			continue
		}
		if !isOneLine(child) || above != nil && child.Box.Y >= above.Y+above.Height-1 {
			return false
		}
		above = child.Box
	}
	return !strings.Contains(e.Text, "\n")
}

// isInField knows what the field itself shows, such as what has been chosen, from the options under or over it.
func (d *dropdown) isInField(e *page.Element) bool {
	c := d.view.controlAt(d.field)
	if c == nil || c.Target.Box == nil || e.Box == nil {
		return false
	}
	if slices.ContainsFunc(c.Chips, func(chip controls.Chip) bool {
		return chip.Element.Contains(e) || e.Contains(chip.Element)
	}) {
		return true
	}
	middle, field := e.Box.Y+e.Box.Height/2, c.Target.Box
	return middle > field.Y && middle < field.Y+field.Height && (c.Target.Contains(e) || c.Editable)
}

// leaveTyped accepts a field that suggests nothing and keeps its text when it is left.
func (d *dropdown) leaveTyped(ctx context.Context, text string) error {
	if err := cmp.Or(d.current.hand.Press(ctx, "Tab"), d.rest(ctx)); err != nil {
		return err
	}
	c := d.view.controlAt(d.field)
	if c == nil || !c.Filled && !strings.Contains(d.view.page.Text, text) {
		return d.noOption(text, nil)
	}
	return nil
}

// shut closes a list that stays open for further choices: by the Escape key, or else by a click beside it.
// In a dialog that key might close the dialog too.
func (d *dropdown) shut(ctx context.Context) error {
	// What a choice has brought up on the page is no option when the list is opened again.
	defer func() { d.before, d.rows, d.labels = d.view, nil, nil }()
	if button := d.view.confirmer(d.before); button != nil {
		return cmp.Or(d.click(ctx, button), d.look(ctx))
	}
	if d.isOpen() && d.control.Dialog == nil {
		if err := cmp.Or(d.current.hand.Press(ctx, "Escape"), d.look(ctx)); err != nil {
			return err
		}
	}
	if !d.isOpen() {
		return nil
	}
	return cmp.Or(d.clickBeside(ctx, d.field), d.look(ctx))
}

// clickBeside leaves a field by a click on some plain words of its page or dialog.
func (o *operation) clickBeside(ctx context.Context, field *chromium.Node) error {
	around := o.view.page.Body
	if c := o.view.controlAt(field); c != nil && c.Dialog != nil {
		around = c.Dialog
	}
	for _, e := range o.view.page.Subtree(around) {
		isPlain := !e.Hidden && e.Box != nil && e.Box.Height > 2 && e.Text != "" && len(e.Children) == 0
		if isPlain && e.Node.DataAtom != atom.Label && !o.view.isInControl(e) && !o.view.live(e.Node).Pointer {
			if err := o.clickOn(ctx, e); !errors.Is(err, chromium.ErrCovered) {
				return err
			}
		}
	}
	return nil
}

func (d *dropdown) isOpen() bool {
	isNew, c := d.isOfList(), d.view.controlAt(d.field)
	offers := slices.ContainsFunc(d.rows, func(row *page.Element) bool {
		return isNew(row) && slices.ContainsFunc(d.offered, func(label string) bool {
			return wording.Same(row.Text, label)
		})
	})
	return d.view.URL == d.before.URL && c != nil && (c.Expanded || offers && len(d.rows) > d.chosen)
}
