package chromium

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/domsnapshot"
	cdppage "github.com/chromedp/cdproto/page"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

// A Snapshot is a tab at one moment, as a person sees it: a shadow tree stands
// in place of its host's children, and a frame's document inside its iframe.
type Snapshot struct {
	Source *page.Source
	Main   *Frame

	nodes map[*html.Node]*Node
}

// Node returns the live state of an element of the snapshot, or nil.
func (s *Snapshot) Node(n *html.Node) *Node { return s.nodes[n] }

// A Node ties an element to the browser, and holds what its markup does not say.
type Node struct {
	ID    cdp.BackendNodeID // within Frame's session
	Frame *Frame

	Value             string // of an input or textarea; never a password's
	Filled            bool   // it has a value, a password included
	Checked, Selected bool
	Clickable         bool // by nature, or through a listener of its own
	Pointer           bool // the mouse shows a hand, which children inherit
	InShadow          bool
}

// A Frame is one document of a snapshot.
type Frame struct {
	ID     cdp.FrameID
	URL    string
	Parent *Frame     // nil for the main frame
	Owner  *html.Node // the iframe element; nil for the main frame

	ScrollX, ScrollY float32
	Width, Height    float32 // of the whole content

	session *session
}

// The computed styles of a snapshot, in the order of [styleNames].
const (
	styleVisibility = iota
	styleFontSize
	styleFontWeight
	styleDecoration
	styleCursor
	styleContentVisibility
	styleCount
)

var styleNames = [styleCount]string{
	"visibility", "font-size", "font-weight", "text-decoration-line", "cursor", "content-visibility",
}

//go:embed reveal.js
var revealScript string

// A capture holds the documents of one session.
type capture struct {
	domsnapshot.CaptureSnapshotResult
	session *session
}

// capture takes a second look if the first shows that parts out of view were skipped.
func (s *session) capture(ctx context.Context) (*capture, error) {
	c, err := s.captureOnce(ctx)
	if err != nil {
		return nil, err
	}
	revealed := false
	for _, d := range c.Documents {
		if slices.ContainsFunc(d.Layout.Styles, c.skipsContent) {
			world, err := s.isolatedWorld(ctx, cdp.FrameID(c.text(int64(d.FrameID))))
			revealed = err == nil && s.evaluate(ctx, world, revealScript, nil) == nil || revealed
		}
	}
	if revealed {
		return s.captureOnce(ctx)
	}
	return c, nil
}

func (c *capture) skipsContent(styles domsnapshot.ArrayOfStrings) bool {
	return len(styles) == styleCount && c.text(styles[styleContentVisibility]) == "auto"
}

func (s *session) captureOnce(ctx context.Context) (*capture, error) {
	result, err := cdp.Call(ctx, s, domsnapshot.CaptureSnapshot, domsnapshot.CaptureSnapshotParams{
		ComputedStyles: styleNames[:],
	})
	if err != nil {
		return nil, err
	}
	if len(result.Documents) == 0 {
		return nil, page.ErrEmpty
	}
	return &capture{result, s}, nil
}

// text returns an entry of the string table; -1 stands for none.
func (c *capture) text(index int64) string {
	if index < 0 || index >= int64(len(c.Strings)) {
		return ""
	}
	return c.Strings[index]
}

// An owner is an iframe element.
type owner struct {
	session *session
	node    cdp.BackendNodeID
}

// Snapshot reads the page as it is now, through shadow roots and frames.
func (t *Tab) Snapshot(ctx context.Context) (*Snapshot, error) {
	main, err := t.main.capture(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the page from the browser: %w", err)
	}
	b := treeBuilder{crossSite: t.captureFrames(ctx), scale: t.pixelScale(ctx, main)}
	t.mu.Lock()
	b.failed = maps.Clone(t.traffic.failed)
	t.mu.Unlock()
	root, frame := b.build(main)
	if b.size > page.MaxBytes {
		return nil, page.ErrTooLarge
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	from, _ := url.Parse(frame.URL)
	if t.given != nil {
		from = t.given.from
	} else if isErrorPage(frame.URL) {
		from, _ = url.Parse(t.traffic.address)
	}
	source := page.FromTree(root, b.layout, from)
	if t.given == nil {
		source.HTTPStatus, source.Header, source.FetchedAt = t.traffic.status, t.traffic.header, time.Now()
	}
	return &Snapshot{Source: source, Main: frame, nodes: b.nodes}, nil
}

// captureFrames reads the cross-site frames that answer in time.
func (t *Tab) captureFrames(ctx context.Context) map[owner]*capture {
	attaching, cancel := context.WithTimeout(ctx, frameLimit)
	defer cancel()
	frames := t.frameSessions(attaching)
	ctx, cancel = context.WithTimeout(ctx, 2*frameLimit)
	defer cancel()

	var mu sync.Mutex
	var reading sync.WaitGroup
	captures := map[owner]*capture{}
	for _, frame := range frames {
		reading.Go(func() {
			c, err := frame.capture(ctx)
			if o, found := findOwner(ctx, frame, append([]*session{t.main}, frames...)); err == nil && found {
				mu.Lock()
				defer mu.Unlock()
				captures[o] = c
			}
		})
	}
	reading.Wait()
	return captures
}

func findOwner(ctx context.Context, frame *session, parents []*session) (owner, bool) {
	for _, parent := range parents {
		if parent == frame {
			continue
		}
		found, err := cdp.Call(ctx, parent, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: cdp.FrameID(frame.id)})
		if err == nil {
			return owner{parent, found.BackendNodeID}, true
		}
	}
	return owner{}, false
}

// pixelScale converts a snapshot's device pixels, which a real screen or a zoom changes, to CSS pixels.
func (t *Tab) pixelScale(ctx context.Context, main *capture) float32 {
	options, width := t.browser.options, main.Documents[0].ContentWidth
	if (options.Headed || options.CDP != "") && width > 0 {
		if metrics, err := cdp.Call(ctx, t.main, cdppage.GetLayoutMetrics, cdp.Empty{}); err == nil {
			return float32(metrics.CSSContentSize.Width / width)
		}
	}
	return 1
}
