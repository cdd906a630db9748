package chromium

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	cdppage "github.com/chromedp/cdproto/page"
	"golang.org/x/net/html"
)

var (
	//go:embed control.js
	controlScript string
	//go:embed control_layers.js
	layersScript string
	//go:embed control_stored.js
	storedScript string
)

// Reasons why an element cannot be worked.
var (
	ErrGone    = errors.New("the element has left the page")
	ErrCovered = errors.New("the element is covered by another")
)

// A Point is in CSS pixels.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

type controlReply struct {
	Point
	Gone    bool   `json:"gone"`
	Covered bool   `json:"covered"`
	Text    string `json:"text"`
}

func (n *Node) control(ctx context.Context, task string, given any) (reply controlReply, err error) {
	err = n.call(ctx, controlScript, &reply, task, given)
	switch {
	case err != nil && ctx.Err() == nil && n.Frame.session.life.Err() == nil, reply.Gone:
		return reply, ErrGone
	case reply.Covered:
		return reply, ErrCovered
	}
	return reply, err
}

// Aim scrolls an element into view and returns a point of the viewport at
// which a click reaches it and nothing else.
func (s *Snapshot) Aim(ctx context.Context, n *Node) (Point, error) {
	reply, err := n.control(ctx, "aim", nil)
	for frame := n.Frame; err == nil && frame.Owner != nil; frame = frame.Parent {
		reply, err = s.Node(frame.Owner).control(ctx, "leave frame", reply.Point)
	}
	return reply.Point, err
}

// Focus gives the element the keyboard, or fails if the page moves it elsewhere.
func (n *Node) Focus(ctx context.Context, selectText bool) error {
	_, err := n.control(ctx, "focus", selectText)
	return err
}

// Set gives a value to an input whose picker is drawn outside the page, such as a date.
func (n *Node) Set(ctx context.Context, value string) error {
	_, err := n.control(ctx, "set", value)
	return err
}

// Choose selects an option of a select element.
func (n *Node) Choose(ctx context.Context) error {
	_, err := n.control(ctx, "choose", true)
	return err
}

// Unchoose takes an option out of those that a select element has chosen.
func (n *Node) Unchoose(ctx context.Context) error {
	_, err := n.control(ctx, "choose", false)
	return err
}

// Reveal scrolls the element to the middle of the view.
func (n *Node) Reveal(ctx context.Context) error {
	_, err := n.control(ctx, "reveal", nil)
	return err
}

// HeldText returns the whole text of a field, as it is now.
func (n *Node) HeldText(ctx context.Context) (string, error) {
	reply, err := n.control(ctx, "value", nil)
	return reply.Text, err
}

// Objection returns why the browser would not submit the element's form, or "".
func (n *Node) Objection(ctx context.Context) (string, error) {
	reply, err := n.control(ctx, "objection", nil)
	return reply.Text, err
}

// ScrollToEnd scrolls the element's document, and each scroll box in it, to the end.
func (n *Node) ScrollToEnd(ctx context.Context) error { return n.call(ctx, moreScript, nil, false) }

// Attach gives files to a file input.
func (n *Node) Attach(ctx context.Context, paths ...string) error {
	_, err := cdp.Call(ctx, n.Frame.session, dom.SetFileInputFiles, dom.SetFileInputFilesParams{
		Files: paths, BackendNodeID: n.ID,
	})
	return err
}

// HasTyping reports whether the keyboard is in a text field of the element's document, such as a list's own search box.
func (n *Node) HasTyping(ctx context.Context) bool {
	reply, err := n.control(ctx, "typing", false)
	return err == nil && reply.Text != ""
}

// SelectTyped selects the text of that field.
func (n *Node) SelectTyped(ctx context.Context) error {
	_, err := n.control(ctx, "typing", true)
	return err
}

// IsUnder reports whether an element is still what a click at a point of the main frame would reach.
func (s *Snapshot) IsUnder(ctx context.Context, at Point, n *Node) bool {
	_, err := n.control(ctx, "is under", at)
	return err == nil && n.Frame == s.Main
}

// A NodeKey is equal for the nodes of one element in any snapshots.
type NodeKey struct {
	id    cdp.BackendNodeID
	frame cdp.FrameID
}

// Key returns the node's.
func (n *Node) Key() NodeKey { return NodeKey{n.ID, n.Frame.ID} }

// Same reports whether two snapshots' nodes are one element.
func (n *Node) Same(other *Node) bool { return n.Key() == other.Key() }

// Stored returns a number that differs when the page's local storage does. It is 0 where there is none.
func (t *Tab) Stored(ctx context.Context) (digest int64) {
	if world, err := t.main.isolatedWorld(ctx, cdp.FrameID(t.main.id)); err == nil {
		_ = t.main.evaluate(ctx, world, "("+storedScript+")()", &digest) // a page may have no storage
	}
	return digest
}

// Layers says what floats above the page.
type Layers struct {
	At            []*html.Node // for each point asked about; nil where nothing floats
	Veil          *html.Node   // what spans the whole view, if anything does
	Width, Height float32      // of the view
}

// Layers finds the positioned element on top at each point of the main document.
func (s *Snapshot) Layers(ctx context.Context, points [][2]float32) (Layers, error) {
	parts, err := s.Main.deepCall(ctx, layersScript, points)
	if err != nil || len(parts) == 0 {
		return Layers{}, errors.Join(ErrGone, err)
	}
	var encoded string
	var report struct {
		At            []int
		Veil          int
		Width, Height float32
	}
	unquoted := json.Unmarshal(parts[0].Value, &encoded)
	if err := errors.Join(unquoted, json.Unmarshal([]byte(encoded), &report)); err != nil {
		return Layers{}, err
	}
	elements := s.elementsOf(parts[1:])
	layers := Layers{Veil: elements[report.Veil], Width: report.Width, Height: report.Height}
	for _, index := range report.At {
		layers.At = append(layers.At, elements[index])
	}
	return layers, nil
}

type deepValue struct{ Value json.RawMessage }

// deepCall runs a function that returns an array, in which elements keep their identity.
func (f *Frame) deepCall(ctx context.Context, function string, argument any) ([]deepValue, error) {
	world, err := f.session.isolatedWorld(ctx, f.ID)
	if err != nil {
		return nil, err
	}
	var reply struct {
		Result struct {
			Deep struct {
				Value []struct {
					Value any `json:"value"`
				} `json:"value"`
			} `json:"deepSerializedValue"`
		} `json:"result"`
	}
	err = f.session.Call(ctx, "Runtime.callFunctionOn", map[string]any{
		"functionDeclaration": function, "executionContextId": world,
		"arguments":            []any{map[string]any{"value": argument}},
		"serializationOptions": map[string]any{"serialization": "deep", "maxDepth": 2},
	}, &reply)
	parts := make([]deepValue, len(reply.Result.Deep.Value))
	for i, part := range reply.Result.Deep.Value {
		parts[i].Value, _ = json.Marshal(part.Value) // it has just been decoded
	}
	return parts, err
}

func (s *Snapshot) elementsOf(parts []deepValue) map[int]*html.Node {
	indexes, elements := map[cdp.BackendNodeID]int{}, map[int]*html.Node{}
	for i, part := range parts {
		var element struct{ BackendNodeID int64 }
		if json.Unmarshal(part.Value, &element) == nil {
			indexes[cdp.BackendNodeID(element.BackendNodeID)] = i
		}
	}
	for element, node := range s.nodes {
		if i, ok := indexes[node.ID]; ok && node.Frame == s.Main {
			elements[i] = element
		}
	}
	return elements
}

// Back goes to the page before this one.
func (t *Tab) Back(ctx context.Context) error {
	history, err := cdp.Call(ctx, t.main, cdppage.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return fmt.Errorf("go back: %w", err)
	}
	at := history.CurrentIndex - 1
	if at < 0 || history.Entries[at].URL == "about:blank" {
		return errors.New("the tab has no earlier page")
	}
	_, err = cdp.Call(ctx, t.main, cdppage.NavigateToHistoryEntry, cdppage.NavigateToHistoryEntryParams{
		EntryID: history.Entries[at].ID,
	})
	return err
}
