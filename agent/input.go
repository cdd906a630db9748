package agent

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// input sends the events of the operation.
func (o *operation) input(ctx context.Context) error {
	text := goal.Expand(o.text, o.values)
	switch o.op {
	case Click:
		if o.part == policy.Unfolded {
			return (&dropdown{operation: o, field: o.view.node(o.control.Element), before: o.view}).survey(ctx)
		}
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
		return o.tick(ctx, o.control, o.op == Check && !wording.IsNo(text))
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
	return o.onFace(c, func(e *page.Element) error {
		point, err := o.view.snapshot.Aim(ctx, o.view.node(e))
		if err != nil {
			return err
		}
		return o.current.hand.Move(ctx, point)
	})
}

func (o *operation) click(ctx context.Context, c *controls.Control) error {
	err := o.onFace(c, func(e *page.Element) error { return o.clickOn(ctx, e) })
	if err == nil {
		o.focused = o.view.node(c.Element)
	}
	return err
}

// onFace uses the first of a control's faces that is not covered. A widget may lay its own parts over its field, and
// then takes the click itself.
func (o *operation) onFace(c *controls.Control, use func(*page.Element) error) error {
	err := use(c.Target)
	if errors.Is(err, chromium.ErrCovered) && c.Caption != nil && !c.Caption.Hidden {
		err = use(c.Caption)
	}
	for face := c.Target.Parent; errors.Is(err, chromium.ErrCovered) && o.isFaceOf(face, c); face = face.Parent {
		err = use(face)
	}
	return err
}

func (o *operation) isFaceOf(outer *page.Element, c *controls.Control) bool {
	const margin = 40 // pixels
	field := c.Target
	isRival := func(other *controls.Control) bool { // a click in the middle of a group would choose it
		return other.Element != c.Element && other.Role == c.Role && c.Role != controls.Combobox && !c.Editable &&
			outer.Contains(other.Element)
	}
	return c.IsField() && outer != nil && outer.Box != nil && field.Box != nil && field.Depth-outer.Depth <= 4 &&
		outer.Box.Height <= field.Box.Height+margin && !slices.ContainsFunc(o.view.Controls, isRival)
}

func (o *operation) clickOn(ctx context.Context, e *page.Element) error {
	// The page may move as the mouse arrives, so aim again until the element is under it.
	var last chromium.Point
	for range 12 {
		point, err := o.view.snapshot.Aim(ctx, o.view.node(e))
		if err != nil {
			return err
		}
		if point == last {
			o.acted = true
			return o.current.hand.Click(ctx)
		}
		last = point
		if o.current.hand.Move(ctx, point) != nil {
			break
		}
	}
	return cmp.Or(ctx.Err(), ErrStale)
}

// clickOnceFree is [operation.clickOn] for a part of a layer that takes no clicks, or moves, while it slides in.
func (o *operation) clickOnceFree(ctx context.Context, e *page.Element) error {
	const patience = time.Second
	err := o.clickOn(ctx, e)
	for began := time.Now(); (errors.Is(err, chromium.ErrCovered) || errors.Is(err, ErrStale)) &&
		time.Since(began) < patience; {
		err = o.clickOn(ctx, e) // aiming waits for some frames
	}
	return err
}

// rest waits for the page in the middle of a step, and looks at it again.
func (o *operation) rest(ctx context.Context) error {
	if err := o.current.Settle(ctx, nil); err != nil {
		return err
	}
	_, err := o.observe(ctx)
	return err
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

// write gives a field its text: by typing, or through its own picker, calendar or handle.
func (o *operation) write(ctx context.Context) error {
	c := o.control
	text, err := o.plainText()
	switch {
	case !policy.TakesText(c):
		return o.misfit()
	case err != nil:
		return err
	case strings.HasPrefix(o.part, policy.InPlaceOf):
		return o.rewrite(ctx, text)
	case c.Role == controls.Slider || c.IsSlider() && len(o.handles()) == 2 && len(sliderNumbers(c, text)) == 2:
		return o.slide(ctx, text)
	case len(c.Segments) > 0:
		return o.typeSegments(ctx, text)
	case c.Multiple && c.Role == controls.Textbox:
		return o.choose(ctx, goal.Expand(o.text, o.values))
	case c.IsLongText():
		return o.typeText(ctx, text)
	}
	if value, isNative := nativeValue(c, text); isNative && c.Editable {
		if err := o.pointAt(ctx, c); err != nil {
			return err
		}
		return o.view.node(c.Element).Set(ctx, value)
	}
	before := o.view
	if picked, err := o.pickMoment(ctx, text); picked || err != nil {
		return err
	}
	if clockTime, _ := wording.CutTime(text); !c.Editable && clockTime != "" {
		return o.chooseInOpen(ctx, before, c, text)
	} else if !c.Editable {
		return o.misfit()
	}
	// In a one-line field a line break is the Enter key.
	lines := strings.FieldsFunc(typedAs(c, text), func(r rune) bool { return r == '\n' || r == '\r' })
	before = o.view
	if err := o.typeText(ctx, strings.Join(lines, " ")); err != nil || !isParsed(c, text) {
		return err
	}
	return o.commit(ctx, before)
}

// isParsed knows a date, a time or a number in a widget that reads it only once its field is left.
func isParsed(c *controls.Control, text string) bool {
	clockTime, rest := wording.CutTime(text)
	return clockTime != "" && rest == "" || wording.IsDate(text) && controls.TakesDate(c) ||
		c.Element.Attr("role") == "spinbutton"
}

// commit presses the button of a picker that typing has brought up, or else leaves the field.
func (o *operation) commit(ctx context.Context, before *View) error {
	if err := o.rest(ctx); err != nil {
		return err
	}
	if button := o.view.confirmer(before); button != nil {
		return o.click(ctx, button)
	}
	return o.current.hand.Press(ctx, "Tab")
}

func (o *operation) typeText(ctx context.Context, text string) error {
	c, hand := o.control, &o.current.hand
	if err := o.click(ctx, c); err != nil {
		return err
	}
	// Check the focus: a page that moves it would get the text in another field.
	if err := o.view.node(c.Element).Focus(ctx, true); err != nil || text == "" && !c.Filled {
		return err
	}
	// An editor keeps a selection of its own, which only keys move.
	isEditor := c.IsLongText() && (c.Target != c.Element || c.Element.Node.Data != "textarea")
	switch {
	case o.part == policy.Appended && !c.IsLongText():
		return cmp.Or(hand.Press(ctx, "End"), hand.Paste(ctx, ", "+text))
	case o.part == policy.Appended:
		// An editor hears of a moved caret only after a while.
		return cmp.Or(hand.SelectAll(ctx), o.current.Settle(ctx, nil), hand.Press(ctx, "ArrowRight"),
			o.current.Settle(ctx, nil), hand.Press(ctx, "Enter"), hand.Paste(ctx, text))
	case isEditor && text != "":
		return cmp.Or(hand.SelectAll(ctx), hand.Paste(ctx, text), hand.Press(ctx, "End"))
	case isEditor:
		return cmp.Or(hand.SelectAll(ctx), hand.Type(ctx, text))
	case o.secrets.mask(text) != text: // a page that echoed half of a secret would get past the mask
		return cmp.Or(hand.Paste(ctx, text), hand.Press(ctx, "End"))
	}
	return hand.Type(ctx, text)
}

func (o *operation) press(ctx context.Context, key string) error {
	if o.control != nil {
		if err := o.view.node(o.control.Element).Focus(ctx, false); err != nil && key != "Escape" {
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
