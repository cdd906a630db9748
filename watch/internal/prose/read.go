// Package prose reads the text of a page for a watch, and tells a change of that
// text from what only looks like one: an advert, a clock, a notice in its place.
// It does no I/O.
package prose

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/internal/regions"
	"github.com/dowse/dowse/page"
)

// A Text is what one load of a page says.
type Text struct {
	// Lines are the watched paragraphs, items and table rows, and Aside is the rest of what the page shows.
	Lines, Aside []string

	selected             bool
	title, heading, path string
}

// Read returns the text in the matches of a selector, or for "" the main content.
func Read(source *page.Source, selector string, ignore Patterns) (*Text, error) {
	p, err := source.Parse()
	if err != nil {
		return nil, err
	}
	layout, watched, err := blocksOf(p, selector)
	if err != nil {
		return nil, err
	}
	head, _ := source.Head() // the page has been parsed
	t := &Text{selected: selector != "", title: head.Title, heading: head.Heading}
	if source.URL != nil {
		t.path = source.URL.Path
	}
	shown := layout.Shown()
	for i := range shown {
		shown[i] = shown[i] && !watched[i]
	}
	t.Lines, t.Aside = linesOf(layout, watched), linesOf(layout, shown)
	if len(t.Lines) == 0 {
		return nil, errors.New("there is no text to watch; if a script writes it, have the page rendered")
	}
	t.Lines = ignore.Filter(t.Lines)
	if len(t.Lines) == 0 {
		return nil, errors.New("every line of the text is ignored; narrow the patterns")
	}
	return t, nil
}

func blocksOf(p *page.Page, selector string) (*content.Layout, []bool, error) {
	if selector != "" {
		return selectedBlocks(p, selector)
	}
	layout, main, err := content.Main(p)
	if err != nil {
		return nil, nil, err
	}
	addContainer(layout, main)
	dropAdverts(layout, main, regions.Advert|regions.Related|regions.Dialog, nil)
	return layout, main, nil
}

// CheckSelector reports what keeps a selector from naming a text.
func CheckSelector(selector string) error {
	compiled, err := page.Compile(selector)
	if err == nil && compiled.Attr != "" {
		return fmt.Errorf("%q names an attribute; watch that as a field, or leave out @%s", selector, compiled.Attr)
	}
	return err
}

// selectedBlocks marks the blocks that stand in a match of the selector.
func selectedBlocks(p *page.Page, selector string) (*content.Layout, []bool, error) {
	compiled, err := page.Compile(selector)
	if err != nil {
		return nil, nil, err
	}
	matches := map[*page.Element]bool{}
	for _, n := range compiled.All(p.Root) {
		matches[p.Element(n)] = true
	}
	if len(matches) == 0 {
		return nil, nil, fmt.Errorf("nothing on the page matches %q; choose another selector", selector)
	}
	layout := content.Split(p)
	watched := layout.Shown()
	for i := range layout.Blocks {
		watched[i] = watched[i] && narrow(&layout.Blocks[i], matches)
	}
	dropAdverts(layout, watched, regions.Advert, matches)
	return layout, watched, nil
}

// narrow keeps of a block the pieces that stand in a match, and reports whether there are any.
func narrow(b *content.Block, matches map[*page.Element]bool) bool {
	if within(b.Element, matches) {
		return true
	}
	var texts []string
	var pieces []content.Piece
	for _, piece := range b.Pieces {
		if piece.Text != "" && within(piece.Element, matches) {
			piece.Spaced = true
			texts, pieces = append(texts, piece.Text), append(pieces, piece)
		}
	}
	if len(texts) > 0 {
		b.Text, b.Pieces = strings.Join(texts, " "), pieces
	}
	return len(texts) > 0
}

func within(e *page.Element, matches map[*page.Element]bool) bool {
	for e != nil && !matches[e] {
		e = e.Parent
	}
	return e != nil
}
