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
func (d *deed) input(ctx context.Context) error {
	text := goal.Expand(d.text, d.values)
	switch d.op {
	case Click:
		return d.click(ctx, d.control)
	case Hover:
		return d.pointAt(ctx, d.control)
	case Type:
		return d.write(ctx)
	case Select:
		return d.choose(ctx, text)
	case Check, Uncheck:
		if !slices.Contains([]controls.Role{controls.Checkbox, controls.Radio}, d.control.Role) {
			return d.misfit()
		}
		if d.control.Checked == (d.op == Check && !policy.IsNo(text)) {
			return nil
		}
		return d.click(ctx, d.control)
	case Key:
		return d.press(ctx, text)
	case Scroll:
		return d.scroll(ctx, text)
	case Jump:
		return d.jump(ctx, text)
	case Upload:
		return d.upload(ctx, text)
	case Back:
		return d.back(ctx)
	case Navigate:
		return d.current.Navigate(ctx, text)
	}
	return invalid("%q is no operation", d.op)
}

func (d *deed) misfit() error {
	return invalid("%s does not work on %s %q", d.op, d.control.Role, d.control.Label)
}

func (d *deed) pointAt(ctx context.Context, c *controls.Control) error {
	point, err := d.view.snapshot.Aim(ctx, d.view.node(c.Target))
	if err != nil {
		return err
	}
	return d.current.hand.Move(ctx, point)
}

func (d *deed) click(ctx context.Context, c *controls.Control) error {
	// The page may move as the mouse arrives, so the aim is taken until it holds.
	var last chromium.Point
	for range 4 {
		point, err := d.view.snapshot.Aim(ctx, d.view.node(c.Target))
		if err != nil {
			return err
		}
		if point == last {
			d.focused = d.view.node(c.Element)
			return d.current.hand.Click(ctx)
		}
		if last = point; d.current.hand.Move(ctx, point) != nil {
			break
		}
	}
	return cmp.Or(ctx.Err(), ErrStale)
}

// plainText returns the text with its secrets, which only the field's own site may be given.
func (d *deed) plainText() (text string, err error) {
	site := d.view.siteOf(d.control.Element)
	places := []*url.URL{site}
	if form := d.control.Form; form != nil && site != nil {
		actions := []string{form.Element.Attr("action")}
		for _, c := range form.Controls {
			if c.Submits {
				actions = append(actions, c.Element.Attr("formaction"))
			}
		}
		for _, action := range actions {
			if to, _ := cmp.Or(d.view.page.Base, site).Parse(strings.TrimSpace(action)); action != "" && (to == nil || to.Scheme != "javascript") {
				places = append(places, to)
			}
		}
	}
	text = goal.ExpandFunc(d.text, func(slot string) (string, bool) {
		value, known, refusal := d.secrets.valueFor(slot, places...)
		if err = cmp.Or(err, refusal); known {
			return value, true
		}
		value, known = d.values[slot]
		return value, known
	})
	return text, err
}

func (d *deed) write(ctx context.Context) error {
	c := d.control
	if !c.Editable {
		return d.misfit()
	}
	text, err := d.plainText()
	if err != nil {
		return err
	}
	node := d.view.node(c.Element)
	if c.Element.Node.Data == "input" { // where a line break is the Enter key
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }), " ")
	}
	if slices.Contains([]string{"date", "time", "datetime-local", "month", "week", "color", "range"}, c.Type) {
		if err := d.pointAt(ctx, c); err != nil {
			return err
		}
		return node.Set(ctx, policy.Written(c, text))
	}
	if err := d.click(ctx, c); err != nil {
		return err
	}
	// Checked, since a page that moves the focus would get the text in another field.
	if err := node.Focus(ctx, true); err != nil || text == "" && !c.Filled {
		return err
	}
	// A page that echoed half of a secret would get past the mask.
	if d.secrets.mask(text) != text {
		return cmp.Or(d.current.hand.Paste(ctx, text), d.current.hand.Press(ctx, "End"))
	}
	return d.current.hand.Type(ctx, text)
}

func (d *deed) choose(ctx context.Context, text string) error {
	c := d.control
	if c.Role == controls.Select {
		labels := make([]string, len(c.Options))
		for i, option := range c.Options {
			labels[i] = option.Label
		}
		i := policy.PickChoice(c, text)
		if _, err := d.plainText(); err != nil || i < 0 {
			return cmp.Or(err, d.noOption(text, labels))
		}
		if err := d.pointAt(ctx, c); err != nil || c.Options[i].Selected {
			return err
		}
		return d.view.node(c.Options[i].Element).Choose(ctx)
	}
	if c.Role != controls.Combobox && !c.Editable {
		return d.misfit()
	}
	if err := d.openList(ctx); err != nil {
		return err
	}
	options, labels := policy.Options(d.view.Controls)
	i := policy.Pick(labels, text)
	if i < 0 {
		return d.noOption(text, labels)
	}
	if options[i].Effect == controls.Commits {
		if err := d.ask(ctx, "the option may send or delete something"); err != nil {
			return err
		}
	}
	return d.click(ctx, options[i])
}

func (d *deed) openList(ctx context.Context) (err error) {
	if d.control.Editable {
		err = d.write(ctx)
	} else if !d.control.Expanded {
		err = d.click(ctx, d.control)
	}
	if err == nil {
		err = d.current.Settle(ctx, nil)
	}
	if err == nil {
		_, err = d.observe(ctx)
	}
	return err
}

func (d *deed) noOption(text string, labels []string) error {
	return invalid("no one option of %q matches %q; it offers: %s", d.control.Label, text, clip.Line(cmp.Or(strings.Join(labels, ", "), "nothing"), 300))
}

func (d *deed) press(ctx context.Context, key string) error {
	if d.control != nil {
		if err := d.view.node(d.control.Element).Focus(ctx, false); err != nil {
			return err
		}
	}
	if strings.HasSuffix(strings.ToLower(key), "tab") {
		d.focused = nil
	}
	return d.current.hand.Press(ctx, key)
}

func (d *deed) scroll(ctx context.Context, way string) (err error) {
	if way == "end" {
		return d.view.node(d.view.page.Elements[0]).ScrollToEnd(ctx)
	}
	if d.control != nil {
		err = d.pointAt(ctx, d.control)
	} else {
		err = d.current.hand.Move(ctx, chromium.Point{X: float64(d.view.width / 2), Y: float64(d.view.height / 2)})
	}
	pixels := 0.8 * float64(d.view.height)
	switch way {
	case "up":
		pixels = -pixels
	case "top":
		pixels = -1e7
	}
	return cmp.Or(err, d.current.hand.Wheel(ctx, pixels))
}

func (d *deed) jump(ctx context.Context, text string) error {
	wanted := strings.ToLower(clip.Line(text, len(text)))
	var found *page.Element
	for e := d.view.page.Body; e != nil; {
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
	return d.view.node(found).Reveal(ctx)
}

func (d *deed) upload(ctx context.Context, path string) error {
	if d.control.Role != controls.File {
		return d.misfit()
	}
	full, err := filepath.Abs(path)
	if err != nil || !slices.Contains(d.files, full) {
		return invalid("%q is not among the files that may be uploaded; name it with --upload", path)
	}
	if info, err := os.Stat(full); err != nil || !info.Mode().IsRegular() {
		return invalid("%q is no file that can be read", path)
	}
	return d.view.node(d.control.Element).Attach(ctx, full)
}

// back leaves a popup that has no earlier page for the tab that opened it.
func (d *deed) back(ctx context.Context) error {
	err := d.current.Back(ctx)
	if err != nil && d.current != d.first && ctx.Err() == nil {
		d.current.Close()
		d.dropClosed()
		return nil
	}
	return err
}
