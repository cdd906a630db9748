package agent

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/goal"
	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// input sends the events of the operation.
func (o *operation) input(ctx context.Context) error {
	text := goal.Expand(o.text, o.values)
	switch o.op {
	case Click:
		return o.click(ctx, o.control)
	case Hover:
		return o.pointAt(ctx, o.control)
	case Type:
		return o.write(ctx)
	case Select:
		return o.choose(ctx, text)
	case Check, Uncheck:
		if !slices.Contains([]controls.Role{controls.Checkbox, controls.Radio}, o.control.Role) {
			return o.misfit()
		}
		if o.control.Checked == (o.op == Check && !policy.IsNo(text)) {
			return nil
		}
		return o.click(ctx, o.control)
	case Key:
		return o.press(ctx, text)
	case Scroll:
		return o.scroll(ctx, text)
	case Jump:
		return o.jump(ctx, text)
	case Upload:
		return o.upload(ctx, text)
	case Back:
		return o.back(ctx)
	case Navigate:
		return o.current.Navigate(ctx, text)
	}
	return invalid("%q is no operation", o.op)
}

func (o *operation) misfit() error {
	return invalid("%s does not work on %s %q", o.op, o.control.Role, o.control.Label)
}

func (o *operation) pointAt(ctx context.Context, c *controls.Control) error {
	point, err := o.view.snapshot.Aim(ctx, o.view.node(c.Target))
	if err != nil {
		return err
	}
	return o.current.hand.Move(ctx, point)
}

func (o *operation) click(ctx context.Context, c *controls.Control) error {
	// The page may move as the mouse arrives, so aim again until the control is under it.
	var last chromium.Point
	for range 4 {
		point, err := o.view.snapshot.Aim(ctx, o.view.node(c.Target))
		if err != nil {
			return err
		}
		if point == last {
			o.focused, o.acted = o.view.node(c.Element), true
			return o.current.hand.Click(ctx)
		}
		last = point
		if o.current.hand.Move(ctx, point) != nil {
			break
		}
	}
	return cmp.Or(ctx.Err(), ErrStale)
}

// plainText returns the text with its secrets, which only the field's own site may be given.
func (o *operation) plainText() (text string, err error) {
	site := o.view.siteOf(o.control.Element)
	places := []*url.URL{site}
	if form := o.control.Form; form != nil && site != nil {
		actions := []string{form.Element.Attr("action")}
		for _, c := range form.Controls {
			if c.Submits {
				actions = append(actions, c.Element.Attr("formaction"))
			}
		}
		for _, action := range actions {
			to, _ := cmp.Or(o.view.page.Base, site).Parse(strings.TrimSpace(action))
			if action != "" && (to == nil || to.Scheme != "javascript") {
				places = append(places, to)
			}
		}
	}
	text = goal.ExpandFunc(o.text, func(slot string) (string, bool) {
		value, known, refusal := o.secrets.valueFor(slot, places...)
		err = cmp.Or(err, refusal)
		if known {
			return value, true
		}
		value, known = o.values[slot]
		return value, known
	})
	return text, err
}

func (o *operation) write(ctx context.Context) error {
	c := o.control
	if !c.Editable {
		return o.misfit()
	}
	text, err := o.plainText()
	if err != nil {
		return err
	}
	node := o.view.node(c.Element)
	if c.Element.Node.Data == "input" { // where a line break is the Enter key
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
	}
	if slices.Contains([]string{"date", "time", "datetime-local", "month", "week", "color", "range"}, c.Type) {
		if err := o.pointAt(ctx, c); err != nil {
			return err
		}
		return node.Set(ctx, policy.Written(c, text))
	}
	if err := o.click(ctx, c); err != nil {
		return err
	}
	// Check the focus: a page that moves it would get the text in another field.
	if err := node.Focus(ctx, true); err != nil || text == "" && !c.Filled {
		return err
	}
	// A page that echoed half of a secret would get past the mask.
	if o.secrets.mask(text) != text {
		return cmp.Or(o.current.hand.Paste(ctx, text), o.current.hand.Press(ctx, "End"))
	}
	return o.current.hand.Type(ctx, text)
}

func (o *operation) choose(ctx context.Context, text string) error {
	c := o.control
	if c.Role == controls.Select {
		labels := make([]string, len(c.Options))
		for i, option := range c.Options {
			labels[i] = option.Label
		}
		i := policy.PickChoice(c, text)
		if _, err := o.plainText(); err != nil || i < 0 {
			return cmp.Or(err, o.noOption(text, labels))
		}
		if err := o.pointAt(ctx, c); err != nil || c.Options[i].Selected {
			return err
		}
		return o.view.node(c.Options[i].Element).Choose(ctx)
	}
	if c.Role != controls.Combobox && !c.Editable {
		return o.misfit()
	}
	if err := o.openList(ctx); err != nil {
		return err
	}
	options, labels := policy.Options(o.view.Controls)
	i := policy.Pick(labels, text)
	if i < 0 {
		return o.noOption(text, labels)
	}
	if options[i].Effect == controls.Commits {
		if err := o.ask(ctx, "the option may send or delete something"); err != nil {
			return err
		}
	}
	// Choosing may save, which looking for suggestions did not.
	o.writes.change(func() {
		o.writes.approved = o.approved
		if o.control.Effect != controls.Searches {
			o.writes.expects, o.writes.edited = "", true
		}
	})
	return o.click(ctx, options[i])
}

func (o *operation) openList(ctx context.Context) (err error) {
	if o.control.Editable {
		err = o.write(ctx)
	} else if !o.control.Expanded {
		err = o.click(ctx, o.control)
	}
	if err == nil {
		err = o.current.Settle(ctx, nil)
	}
	if err == nil {
		_, err = o.observe(ctx)
	}
	return err
}

func (o *operation) noOption(text string, labels []string) error {
	return invalid("no one option of %q matches %q; it offers: %s",
		o.control.Label, text, clip.Line(cmp.Or(strings.Join(labels, ", "), "nothing"), 300))
}

func (o *operation) press(ctx context.Context, key string) error {
	if o.control != nil {
		if err := o.view.node(o.control.Element).Focus(ctx, false); err != nil {
			return err
		}
	}
	if strings.HasSuffix(strings.ToLower(key), "tab") {
		o.focused = nil
	}
	return o.current.hand.Press(ctx, key)
}

func (o *operation) scroll(ctx context.Context, way string) (err error) {
	if way == "end" {
		return o.view.node(o.view.page.Elements[0]).ScrollToEnd(ctx)
	}
	if o.control != nil {
		err = o.pointAt(ctx, o.control)
	} else {
		err = o.current.hand.Move(ctx, chromium.Point{X: float64(o.view.width / 2), Y: float64(o.view.height / 2)})
	}
	pixels := 0.8 * float64(o.view.height)
	switch way {
	case "up":
		pixels = -pixels
	case "top":
		pixels = -1e7
	}
	return cmp.Or(err, o.current.hand.Wheel(ctx, pixels))
}

func (o *operation) jump(ctx context.Context, text string) error {
	wanted := strings.ToLower(clip.Line(text, len(text)))
	var found *page.Element
	for e := o.view.page.Body; e != nil; {
		holder := slices.IndexFunc(e.Children, func(child *page.Element) bool {
			return !child.Hidden && strings.Contains(strings.ToLower(page.Line(child.Text)), wanted)
		})
		if holder < 0 {
			break
		}
		found, e = e.Children[holder], e.Children[holder]
	}
	if found == nil {
		return invalid("the page does not show %q", text)
	}
	return o.view.node(found).Reveal(ctx)
}

func (o *operation) upload(ctx context.Context, path string) error {
	if o.control.Role != controls.File {
		return o.misfit()
	}
	full, err := filepath.Abs(path)
	if err != nil || !slices.Contains(o.files, full) {
		return invalid("%q is not among the files that may be uploaded; name it with --upload", path)
	}
	if info, err := os.Stat(full); err != nil || !info.Mode().IsRegular() {
		return invalid("%q is no file that can be read", path)
	}
	return o.view.node(o.control.Element).Attach(ctx, full)
}

// back leaves a popup that has no earlier page for the tab that opened it.
func (o *operation) back(ctx context.Context) error {
	err := o.current.Back(ctx)
	if err != nil && o.current != o.first && ctx.Err() == nil {
		o.current.Close()
		o.dropClosed()
		return nil
	}
	return err
}
