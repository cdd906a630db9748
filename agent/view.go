package agent

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"image"
	"image/draw"
	"image/png"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/chromium"
)

// A View is a page at one moment, with secrets masked.
type View struct {
	URL      string              `json:"url"`
	Title    string              `json:"title"`
	Status   page.Status         `json:"status"`
	Controls []*controls.Control `json:"controls"`

	page          *page.Page
	snapshot      *chromium.Snapshot
	blanks        []page.Box // where secrets show
	width, height float32
	state         uint64 // differs when the page does
	taken         time.Time
}

// Page returns the page that the controls stand on.
func (v *View) Page() *page.Page { return v.page }

func (s *Session) capture(ctx context.Context) (*View, error) {
	snapshot, err := s.current.Snapshot(ctx)
	if err != nil {
		return nil, err
	}
	v := &View{snapshot: snapshot, URL: s.secrets.mask(snapshot.Main.URL)}
	snapshot.AddRoles(ctx)
	v.page, err = snapshot.Source.Parse()
	if err == nil {
		v.page, v.blanks, err = s.secrets.maskPage(v.page, snapshot)
	}
	return v, err
}

func (s *Session) observe(ctx context.Context) (*View, error) {
	v, err := s.capture(ctx)
	if err != nil {
		return nil, err
	}
	v.Title = v.page.Title
	v.Status, _ = v.page.Source.Status() // the page is parsed already
	v.Controls = append([]*controls.Control{}, controls.Find(v.page, v.live)...)
	v.findCovered(ctx)
	digest := fnv.New64a()
	fmt.Fprint(digest, s.current.ID(), v.URL, v.page.Text)
	for _, c := range v.Controls {
		fmt.Fprint(digest, c.Label, c.Value, c.Filled, c.Checked, c.Expanded, c.Disabled, c.Closed)
	}
	v.state, v.taken, s.view = digest.Sum64(), time.Now(), v
	return v, nil
}

func (v *View) live(n *html.Node) controls.Live {
	node := v.snapshot.Node(n)
	if node == nil {
		return controls.Live{}
	}
	return controls.Live{
		Value: node.Value, Filled: node.Filled, Checked: node.Checked, Selected: node.Selected,
		Clickable: node.Clickable, Pointer: node.Pointer,
	}
}

// findCovered gives up quietly on a page in flux: each click is checked again as it is made.
func (v *View) findCovered(ctx context.Context) {
	points := make([][2]float32, len(v.Controls))
	for i, c := range v.Controls {
		points[i] = [2]float32{-1, -1}
		if c.Target.Box != nil {
			points[i] = [2]float32{c.Target.Box.X + c.Target.Box.Width/2, c.Target.Box.Y + c.Target.Box.Height/2}
		}
	}
	layers, err := v.snapshot.Layers(ctx, points)
	if err != nil || len(layers.At) != len(points) {
		return
	}
	above := make([]*page.Element, len(points))
	for i, n := range layers.At {
		above[i] = v.page.Element(n)
	}
	controls.Cover(v.Controls, above, v.page.Element(layers.Veil))
	v.width, v.height = layers.Width, layers.Height
}

func (v *View) node(e *page.Element) *chromium.Node { return v.snapshot.Node(e.Node) }

// controlAt returns the control that is a node of another view, or nil.
func (v *View) controlAt(node *chromium.Node) *controls.Control {
	same := func(c *controls.Control) bool { return node != nil && v.node(c.Element).Same(node) }
	if i := slices.IndexFunc(v.Controls, same); i >= 0 {
		return v.Controls[i]
	}
	return nil
}

// valueAt returns the value of the control that is a node of another view, or "".
func (v *View) valueAt(node *chromium.Node) string {
	if c := v.controlAt(node); c != nil {
		return c.Value
	}
	return ""
}

// newSince returns a test of whether an element is on show, and was not in an earlier view.
func (v *View) newSince(earlier *View) func(*page.Element) bool {
	shown := map[chromium.NodeKey]bool{}
	for _, e := range earlier.page.Elements {
		if node := earlier.node(e); node != nil && !e.Hidden && e.Box != nil && e.Box.X+e.Box.Width > 0 {
			shown[node.Key()] = true
		}
	}
	return func(e *page.Element) bool { return !e.Hidden && v.node(e) != nil && !shown[v.node(e).Key()] }
}

// confirmer returns the button with which a picker that has come up since an earlier view takes its choice, or nil.
func (v *View) confirmer(earlier *View) *controls.Control {
	isNew := v.newSince(earlier)
	for _, c := range v.Controls {
		if c.Role == controls.Button && isNew(c.Element) && !c.Submits && !c.Disabled &&
			wording.Among(" ok apply done confirm ", strings.ToLower(c.Label)) {
			return c
		}
	}
	return nil
}

func (v *View) isInControl(e *page.Element) bool {
	return slices.ContainsFunc(v.Controls, func(c *controls.Control) bool { return c.Element.Contains(e) })
}

// unchanged returns the control that an earlier view showed, if it would still do the same.
func (v *View) unchanged(earlier *View, was *controls.Control) (*controls.Control, error) {
	c := v.controlAt(earlier.node(was.Element))
	if c == nil || c.Role != was.Role || c.Label != was.Label || c.Href != was.Href || c.Group != was.Group ||
		c.Effect != was.Effect {
		return nil, ErrStale
	}
	// A list that reuses its elements keeps each button and changes the row round it.
	if c.Row != was.Row && !c.IsField() && !was.Closed {
		return nil, ErrStale
	}
	return c, nil
}

// sameFields reports whether two controls would send the same form.
func sameFields(a, b *controls.Control) bool {
	var first, second Pending
	first.describeForm(a)
	second.describeForm(b)
	return maps.Equal(first.Fields, second.Fields)
}

func (v *View) scene() policy.Scene {
	return policy.Scene{Page: v.page, Controls: v.Controls, URL: v.URL, Status: v.Status}
}

// siteOf returns the address of the document that holds an element.
func (v *View) siteOf(e *page.Element) *url.URL {
	for frame := v.node(e).Frame; frame != nil; frame = frame.Parent {
		if frame.URL != "about:blank" && frame.URL != "about:srcdoc" {
			return parseSite(frame.URL)
		}
	}
	return nil
}

// inView moves a box of the document into the viewport.
func (v *View) inView(box page.Box) page.Box {
	box.X, box.Y = box.X-v.snapshot.Main.ScrollX, box.Y-v.snapshot.Main.ScrollY
	return box
}

func (s *Session) picture(ctx context.Context, v *View, numbered bool) ([]byte, error) {
	shot, err := s.current.Screenshot(ctx)
	if err == nil && len(v.blanks) > 0 {
		shot, err = v.paintOver(shot)
	}
	if err != nil || !numbered || v.width == 0 {
		return shot, err
	}
	var marks []chromium.Mark
	for _, c := range v.Controls {
		if c.Target.Box == nil || c.Closed || c.Covered {
			continue
		}
		if box := v.inView(*c.Target.Box); box.Y+box.Height > 0 && box.Y < v.height {
			marks = append(marks, chromium.Mark{Label: strconv.Itoa(c.Number), Box: box})
		}
	}
	return chromium.DrawMarks(shot, v.width, marks)
}

func (v *View) paintOver(shot []byte) ([]byte, error) {
	decoded, err := png.Decode(bytes.NewReader(shot))
	if err != nil || v.width == 0 {
		return nil, fmt.Errorf("the secrets in the screenshot could not be hidden; try again once the page has loaded")
	}
	canvas := image.NewRGBA(decoded.Bounds())
	draw.Draw(canvas, canvas.Rect, decoded, image.Point{}, draw.Src)
	scale := float32(canvas.Rect.Dx()) / v.width
	for _, blank := range v.blanks {
		b := v.inView(blank)
		area := image.Rect(int(b.X*scale), int(b.Y*scale), int((b.X+b.Width)*scale), int((b.Y+b.Height)*scale))
		draw.Draw(canvas, area.Inset(-2), image.Black, image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, canvas)
	return out.Bytes(), err
}
