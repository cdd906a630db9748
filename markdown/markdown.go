// Package markdown gives the main content of a page as CommonMark or plain
// text, and finds the block of it that answers a question.
//
// Text on the page stays text: it never becomes markup, and the only links are
// http, https, mailto and tel. The package does no I/O and leaves the page unchanged.
package markdown

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
)

// Errors of [Convert] and [Ask].
var (
	ErrNoText  = errors.New("the page holds no text; if a script builds it, render it in a browser")
	ErrNoMatch = errors.New("no section of the page matches the query; try other words, or the whole page")
	// ErrOptions is wrapped by every error that is the caller's and not the page's.
	ErrOptions = errors.New("invalid option")
)

// Options choose what [Convert] keeps. The zero value gives all of the main content as markdown.
type Options struct {
	Text     bool   `json:"text,omitempty"`      // plain text instead of markdown
	Full     bool   `json:"full,omitempty"`      // menus, footers and the rest too
	Query    string `json:"query,omitempty"`     // keep only the sections that answer it
	MaxChars int    `json:"max_chars,omitempty"` // the most characters to return; 0 means all
	Offset   int    `json:"offset,omitempty"`    // the characters to skip
}

// Validate refuses negative counts.
func (o Options) Validate() error {
	if o.MaxChars < 0 || o.Offset < 0 {
		return fmt.Errorf("%w: the offset (%d) and the most characters (%d) must be 0 or more",
			ErrOptions, o.Offset, o.MaxChars)
	}
	return nil
}

// A Result is one stretch of the content. Counts are in Unicode code points.
type Result struct {
	Title    string `json:"title"`
	Markdown string `json:"markdown"` // plain text under [Options.Text]
	Total    int    `json:"total_chars"`
	// Next is the offset at which the rest begins, or 0 when nothing is left.
	Next int `json:"next_offset,omitempty"`
}

// Convert returns the content of the page. It never succeeds with nothing.
func Convert(p *page.Page, options Options) (Result, error) {
	if err := options.Validate(); err != nil {
		return Result{}, err
	}
	layout, keep, err := mainContent(p)
	if err != nil {
		return Result{}, err
	}
	if options.Full {
		keep = everything(layout, keep)
	}
	if options.Query != "" {
		if err := narrow(layout, keep, options.Query); err != nil {
			return Result{}, err
		}
	}
	text, err := write(layout, keep, options.Text)
	if err != nil {
		return Result{}, err
	}
	result, err := cut(text, options.Offset, options.MaxChars)
	result.Title = p.Title
	return result, err
}

func mainContent(p *page.Page) (*content.Layout, []bool, error) {
	layout, main, err := content.Main(p)
	if err == nil && len(layout.Blocks) == 0 {
		err = ErrNoText
	}
	return layout, main, err
}

// everything adds all that a reader can see to the main ones.
func everything(layout *content.Layout, main []bool) []bool {
	all := layout.Shown()
	for i := range all {
		all[i] = all[i] || main[i]
	}
	return all
}

func write(layout *content.Layout, keep []bool, plain bool) (text string, err error) {
	if plain {
		text = plainText(layout, keep)
	} else {
		text, err = commonMark(layout, keep)
	}
	if err != nil {
		return "", fmt.Errorf("write the page as markdown: %w; ask for plain text instead", err)
	}
	if strings.TrimSpace(text) == "" {
		return "", ErrNoText
	}
	return text, nil
}

// cut ends a stretch after a paragraph, line or word where one ends in its
// second half. Stretches joined with nothing between them give the whole text.
func cut(text string, offset, limit int) (Result, error) {
	total := utf8.RuneCountInString(text)
	if offset >= total {
		return Result{}, fmt.Errorf("%w: offset %d is past the end of the content, which has %d characters",
			ErrOptions, offset, total)
	}
	text = text[clip.Offset(text, offset):]
	if limit == 0 || limit >= total-offset {
		return Result{Markdown: text, Total: total}, nil
	}
	text = text[:clip.Offset(text, limit)]
	for _, boundary := range []string{"\n\n", "\n", " "} {
		if at := strings.LastIndex(text, boundary); at > len(text)/2 {
			text = text[:at+len(boundary)]
			break
		}
	}
	return Result{Markdown: text, Total: total, Next: offset + utf8.RuneCountInString(text)}, nil
}
