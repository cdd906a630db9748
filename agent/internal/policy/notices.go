package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// complaintOf returns an error that the page shows and did not before.
func complaintOf(last *Outcome, s Scene) string {
	for _, message := range last.Dialogs {
		asks := strings.Contains(message, "?") || wording.Read(message).Has("undone", "ok", "cancel")
		if controls.Mentions(message)&controls.Trouble != 0 && !asks {
			return message
		}
	}
	complaint := notice(last.Before, s, func(e *page.Element) bool {
		class := strings.ToLower(e.Attr("class") + " " + e.Attr("id"))
		marked := strings.Contains(class, "error") || strings.Contains(class, "invalid") ||
			strings.Contains(class, "alert-danger")
		role := e.Attr("role")
		announced := role == "alert" || role == "status" || e.Attr("aria-live") != "" || e.HeadingLevel() == 1
		if !marked && !announced {
			return false
		}
		says := controls.Mentions(e.Text) & (controls.Trouble | controls.Success)
		return marked && says != controls.Success || says == controls.Trouble
	})
	isInvalid := func(c *controls.Control) bool { return c.Invalid && !c.Closed }
	if i := slices.IndexFunc(s.Controls, isInvalid); complaint == "" && i >= 0 {
		return fmt.Sprintf("%q is marked invalid", s.Controls[i].Label)
	}
	return complaint
}

// notice returns the text of the first short, new element that fits.
func notice(before, s Scene, fits func(*page.Element) bool) string {
	const longest = 600
	for _, e := range s.Page.Elements {
		isShort := e.Text != "" && len(e.Text) < longest
		if !e.Hidden && isShort && fits(e) && !strings.Contains(before.Page.Text, e.Text) {
			return e.Text
		}
	}
	return ""
}

func newLines(before, after Scene) (lines []string) {
	old := map[string]bool{}
	for line := range strings.SplitSeq(before.Page.Text, "\n") {
		old[line] = true
	}
	for line := range strings.SplitSeq(after.Page.Text, "\n") {
		if !old[line] && line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func describeChange(before, after Scene) string {
	if lines := newLines(before, after); after.URL == before.URL && len(lines) > 0 {
		return fmt.Sprintf("%q", clip.Line(strings.Join(lines, " "), 120))
	}
	return fmt.Sprintf("%q at %s", clip.Line(cmp.Or(after.Heading(), after.Page.Title), 80), after.URL)
}
