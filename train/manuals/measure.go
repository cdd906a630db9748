package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/andybalholm/cascadia"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
)

type count struct{ kept, all int }

func (c count) share() float64 { return float64(c.kept) / float64(max(c.all, 1)) }

func (c count) String() string { return fmt.Sprintf("%d/%d (%.1f%%)", c.kept, c.all, 100*c.share()) }

func (c *count) add(kept bool) {
	c.all++
	if kept {
		c.kept++
	}
}

type result struct {
	pages                                  int
	signatures, headings, code, navigation count
}

func (g generator) measure(files []string, faults io.Writer) (r result, err error) {
	for _, file := range files {
		if err := g.measurePage(file, &r, faults); err != nil {
			return r, fmt.Errorf("%s: %w", file, err)
		}
	}
	return r, nil
}

func (g generator) measurePage(file string, r *result, faults io.Writer) error {
	p, err := parse(file)
	if err != nil {
		return err
	}
	layout, keep, err := content.Main(p)
	if err != nil {
		return err
	}
	main, navigation := around(layout, g.main), around(layout, g.navigation)
	if len(main) == 0 { // a redirect, or a page of another tool
		return nil
	}
	r.pages++
	for i := range navigation {
		r.navigation.add(keep[i])
		if keep[i] {
			_, _ = fmt.Fprintf(faults, "%s: kept %.80q\n", file, layout.Blocks[i].Text)
		}
	}
	shown := layout.Shown()
	for tally, selector := range map[*count]string{
		&r.signatures: g.signatures, &r.headings: "h1, h2, h3, h4, h5, h6, " + g.headings, &r.code: "pre, " + g.code,
	} {
		whole := map[*page.Element]bool{}
		for i, part := range around(layout, selector) {
			if main[i] != nil && navigation[i] == nil && shown[i] {
				soFar, seen := whole[part]
				whole[part] = keep[i] && (soFar || !seen)
			}
		}
		for part, kept := range whole {
			tally.add(kept)
			if !kept {
				_, _ = fmt.Fprintf(faults, "%s: lost %s %.80q\n", file, part.Node.Data, part.Text)
			}
		}
	}
	return nil
}

func parse(file string) (*page.Page, error) {
	body, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	source, err := page.NewSource(body, "", nil)
	if err != nil {
		return nil, err
	}
	return source.Parse()
}

// around returns, by the number of each block that has one, the nearest element around it that matches.
func around(layout *content.Layout, selector string) map[int]*page.Element {
	matches, found := cascadia.MustCompile(strings.TrimSuffix(selector, ", ")), map[int]*page.Element{}
	nearest := make([]*page.Element, len(layout.Page.Elements))
	for i, e := range layout.Page.Elements {
		if matches(e.Node) {
			nearest[i] = e
		} else if e.Parent != nil {
			nearest[i] = nearest[e.Parent.Index]
		}
	}
	for i, b := range layout.Blocks {
		if e := nearest[b.Element.Index]; e != nil {
			found[i] = e
		}
	}
	return found
}
