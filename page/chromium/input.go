package chromium

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"runtime"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"
)

//go:embed control_cursor.js
var cursorScript string

// A slow hand lets people follow the steps. Its pace is even: it does not imitate a person.
const (
	glideSteps = 20
	glidePause = 12 * time.Millisecond
	keyPause   = 45 * time.Millisecond
)

// The modifier bits of a key event.
const (
	altKey = 1 << iota
	controlKey
	metaKey
	shiftKey
)

// A Hand sends real mouse and keyboard events to a tab.
type Hand struct {
	Tab        *Tab
	Slow       bool // move the mouse along a path, and type key by key
	ShowCursor bool

	at Point
}

// Move brings the mouse to a point of the viewport.
func (h *Hand) Move(ctx context.Context, to Point) error {
	from, steps := h.at, 1
	if h.Slow {
		steps = glideSteps
	}
	for step := 1; step <= steps; step++ {
		t := float64(step) / float64(steps)
		eased := t * t * (3 - 2*t)
		h.at = Point{from.X + (to.X-from.X)*eased, from.Y + (to.Y-from.Y)*eased}
		err := h.mouse(ctx, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved})
		if err != nil {
			return err
		}
		if h.ShowCursor {
			// The click works even if the cursor cannot be drawn.
			_ = h.Tab.main.evaluate(ctx, 0, fmt.Sprintf("(%s)(%f, %f)", cursorScript, h.at.X, h.at.Y), nil)
		}
		h.pause(ctx, glidePause)
	}
	return nil
}

// At returns where the mouse is.
func (h *Hand) At() Point { return h.at }

// Click presses and releases the left button where the mouse is.
func (h *Hand) Click(ctx context.Context) error {
	press := input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMousePressed, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1,
	}
	if err := h.mouse(ctx, press); err != nil {
		return err
	}
	press.Type, press.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	return h.mouse(ctx, press)
}

// Drag holds the left button down from where the mouse is to another point.
func (h *Hand) Drag(ctx context.Context, to Point) error {
	event := input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMousePressed, Button: input.MouseButtonLeft, Buttons: 1, ClickCount: 1,
	}
	err := h.mouse(ctx, event)
	event.Type = input.DispatchMouseEventTypeMouseMoved
	// A page may take the first move only as the start of a drag.
	for _, at := range []Point{{(h.at.X + to.X) / 2, (h.at.Y + to.Y) / 2}, to} {
		h.at = at
		err = cmp.Or(err, h.mouse(ctx, event))
	}
	event.Type, event.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	return cmp.Or(err, h.mouse(ctx, event))
}

// Wheel scrolls whatever is under the mouse down by so many pixels, or up.
func (h *Hand) Wheel(ctx context.Context, pixels float64) error {
	// The typed parameters leave out a delta of 0, which the browser insists on.
	event := map[string]any{
		"type": input.DispatchMouseEventTypeMouseWheel, "x": h.at.X, "y": h.at.Y, "deltaX": 0, "deltaY": pixels,
	}
	return h.Tab.main.Call(ctx, "Input.dispatchMouseEvent", event, nil)
}

func (h *Hand) mouse(ctx context.Context, event input.DispatchMouseEventParams) error {
	event.X, event.Y = h.at.X, h.at.Y
	_, err := cdp.Call(ctx, h.Tab.main, input.DispatchMouseEvent, event)
	return err
}

// Type replaces the selected text. A tab in it stays text, but a line break
// submits the form of a one-line field.
func (h *Hand) Type(ctx context.Context, text string) error {
	if text == "" {
		return h.Press(ctx, "Backspace")
	}
	// Even a quick hand strikes the last key, for pages that listen for keys.
	if _, size := utf8.DecodeLastRuneInString(text); !h.Slow && size < len(text) {
		if err := h.Paste(ctx, text[:len(text)-size]); err != nil {
			return err
		}
		text = text[len(text)-size:]
	}
	for _, r := range text {
		var err error
		if ' ' <= r && r <= '~' {
			err = h.strike(ctx, r, 0)
		} else {
			err = h.Paste(ctx, string(r))
		}
		if err != nil {
			return err
		}
		h.pause(ctx, keyPause)
	}
	return nil
}

// Paste replaces the selected text at one stroke, so that the page never holds only a part of the new one.
func (h *Hand) Paste(ctx context.Context, text string) error {
	_, err := cdp.Call(ctx, h.Tab.main, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

// Press strikes a key named like "Enter", "a" or "Shift+Tab".
func (h *Hand) Press(ctx context.Context, name string) error {
	key, modifiers, ok := parseKey(name)
	if !ok {
		return fmt.Errorf("%q is no key; name one like Enter, Escape, ArrowDown or Shift+Tab", name)
	}
	return h.strike(ctx, key, modifiers)
}

// SelectAll strikes the keys that select all of a field's text.
func (h *Hand) SelectAll(ctx context.Context) error {
	modifiers := int64(controlKey)
	if runtime.GOOS == "darwin" {
		modifiers = metaKey
	}
	return h.strike(ctx, 'a', modifiers, "selectAll")
}

// IsKey reports whether [Hand.Press] knows a key.
func IsKey(name string) bool {
	_, _, ok := parseKey(name)
	return ok
}

func parseKey(name string) (key rune, modifiers int64, ok bool) {
	bits := map[string]int64{"alt": altKey, "control": controlKey, "ctrl": controlKey, "meta": metaKey,
		"shift": shiftKey}
	for {
		modifier, rest, _ := strings.Cut(name, "+")
		bit := bits[strings.ToLower(modifier)]
		if bit == 0 || rest == "" {
			break
		}
		modifiers, name = modifiers|bit, rest
	}
	named := map[string]string{
		"enter": kb.Enter, "tab": kb.Tab, "escape": kb.Escape, "space": " ", "backspace": kb.Backspace,
		"delete":  kb.Delete,
		"arrowup": kb.ArrowUp, "arrowdown": kb.ArrowDown, "arrowleft": kb.ArrowLeft, "arrowright": kb.ArrowRight,
		"home": kb.Home, "end": kb.End, "pageup": kb.PageUp, "pagedown": kb.PageDown,
	}
	if code, known := named[strings.ToLower(name)]; known {
		key, _ = utf8.DecodeRuneInString(code)
		return key, modifiers, true
	}
	if len(name) != 1 || name[0] <= ' ' {
		return 0, 0, false
	}
	return rune(name[0]), modifiers, true
}

func (h *Hand) strike(ctx context.Context, key rune, modifiers int64, commands ...string) error {
	events := kb.Encode(key)
	down, up := *events[0], *events[len(events)-1]
	down.Commands = commands
	// Text on the key-down event lets the page cancel the character, as with a real keyboard.
	if len(events) == 3 && modifiers&^shiftKey == 0 {
		down.Text, down.UnmodifiedText = events[1].Text, events[1].UnmodifiedText
	}
	for _, event := range []input.DispatchKeyEventParams{down, up} {
		event.Modifiers |= modifiers
		if _, err := cdp.Call(ctx, h.Tab.main, input.DispatchKeyEvent, event); err != nil {
			return err
		}
	}
	return nil
}

func (h *Hand) pause(ctx context.Context, length time.Duration) {
	if h.Slow {
		select {
		case <-time.After(length):
		case <-ctx.Done():
		}
	}
}
