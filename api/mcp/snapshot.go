package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
)

// How much of a page a snapshot shows at first.
const (
	snapshotChars = 6000
	excerptChars  = 1200
	shownOptions  = 15
)

// A shownPage is what the assistant last saw of a tab. When its controls change
// they get numbers that the tab has never used, so that an old number can only be stale.
type shownPage struct {
	base     int // is added to the session's numbers
	identity []string
	controls []string
	excerpt  string
}

// resolve turns a number that the assistant saw into the session's.
func (p *shownPage) resolve(number int) (int, error) {
	switch {
	case number == 0:
		return 0, nil
	case number > 0 && number <= p.base:
		return 0, agent.ErrStale
	case number < 0 || number > p.base+len(p.controls):
		return 0, refuse("invalid",
			"No snapshot of this tab has shown a control %d. Call snapshot, or name the control by label.", number)
	}
	return number - p.base, nil
}

// next returns what a new view shows, and whether its controls keep their numbers.
func (p *shownPage) next(view *agent.View) (next shownPage, same bool) {
	next = shownPage{base: p.base, identity: []string{view.URL}}
	for _, c := range view.Controls {
		identity := fmt.Sprintf("%s %q %q %q %v", c.Role, c.Label, c.Href, c.Group, c.Effect)
		if !c.IsField() || !c.Editable && len(c.Options) == 0 { // the text round a field holds its value
			identity += c.Row
		}
		next.identity = append(next.identity, identity)
	}
	same = slices.Equal(next.identity, p.identity)
	if !same {
		next.base += len(p.controls)
	}
	for _, c := range view.Controls {
		next.controls = append(next.controls, showControl(*c, next.base))
	}
	return next, same
}

func showControl(c controls.Control, base int) string {
	c.Number += base
	if len(c.Options) == 0 {
		return c.String()
	}
	var options []string
	for _, option := range c.Options[:min(len(c.Options), shownOptions)] {
		options = append(options, clip.Line(option.Label, 60))
	}
	return fmt.Sprintf("%s, %d options: %q", c.String(), len(c.Options), options)
}

// A glance says which of a page to show.
type glance struct {
	changes bool   // only what differs from the last snapshot, if the controls are the same
	find    string // only the controls with these words
}

// look takes a snapshot of a tab.
func (t *tab) look(ctx context.Context, g glance) (reply, error) {
	r := reply{note: "Tab " + t.id + ".", limit: snapshotChars}
	view, err := t.session.Look(ctx)
	if err != nil {
		t.shown = shownPage{base: t.shown.base + len(t.shown.controls)} // the session has forgotten its numbers
		return r, err
	}
	before := t.shown
	now, same := before.next(view)
	now.excerpt = excerpt(view.Page())
	t.shown = now

	text, shown := now.excerpt, slices.Clone(now.controls)
	switch {
	case g.find != "":
		text, shown = "", slices.DeleteFunc(shown, func(line string) bool { return !containsFold(line, g.find) })
		r.note += fmt.Sprintf(" %d of %d controls match.", len(shown), len(now.controls))
	case g.changes && same:
		if text == before.excerpt {
			text = ""
		}
		shown = changed(before.controls, now.controls)
		r.note += " The controls keep their numbers; only what changed is shown."
	case !same && len(before.controls) > 0:
		r.note += " The controls have new numbers."
	}
	if view.Status != page.OK {
		r.note += fmt.Sprintf(" The page's status is %s.", view.Status)
	}
	r.body = lines("URL: "+view.URL, "Title: "+view.Title, text, strings.Join(shown, "\n"))
	return r, nil
}

func changed(before, now []string) (different []string) {
	for i, line := range now {
		if line != before[i] {
			different = append(different, line)
		}
	}
	return different
}

// excerpt is quoted on one line, so that a page's text cannot pass for a control.
func excerpt(p *page.Page) string {
	text := p.Text
	if len(text) > excerptChars {
		if content, err := markdown.Convert(p, markdown.Options{Text: true, MaxChars: 2 * excerptChars}); err == nil {
			text = content.Markdown
		}
	}
	return fmt.Sprintf("Text: %q", clip.Line(text, excerptChars))
}

func containsFold(text, words string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(words))
}
