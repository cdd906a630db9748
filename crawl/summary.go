package crawl

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// A Reason says why a crawl left a page out.
type Reason string

// The reasons.
const (
	Offsite    Reason = "offsite"
	Disallowed Reason = "robots"
	Filtered   Reason = "filtered"
	Repeated   Reason = "repeated"
	Endless    Reason = "endless"
	NoPage     Reason = "no_page"
	SignIn     Reason = "login"
	SignOut    Reason = "logout"
	NoList     Reason = "no_list"
	TooMany    Reason = "too_many"
)

var leftOut = map[Reason]string{
	Offsite:    "pages on other sites",
	Disallowed: "pages that robots.txt rules out",
	Filtered:   "pages that the patterns rule out",
	Repeated:   "pages that repeat an earlier one",
	Endless:    "calendars, filters and other pages that go on with no new text",
	NoPage:     "files that are no web pages",
	SignIn:     "pages that ask to sign in",
	SignOut:    "links that may sign out (name one as a start to read it)",
	NoList:     "pages short of the depth that have no list",
	TooMany:    "addresses past the first five million",
}

// A Summary says how far a crawl is.
type Summary struct {
	Pages  int `json:"pages"`  // that gave a result
	Failed int `json:"failed"` // of those, with a status other than ok
	Gone   int `json:"-"`      // of those, as behind a broken link
	Queued int `json:"queued"` // known and not yet visited
	// Filled counts, for each field, the pages that gave it.
	Filled map[string]int `json:"filled,omitempty"`
	// Notes say what was left out and why, and what deserves a look.
	Notes []string `json:"notes,omitempty"`
}

// Progress returns how many results there are, and how many there will be as far as is known.
func (c *Crawl) Progress() (done, total int) {
	return c.pages, min(c.pages+c.frontier.size()-c.visited, c.maxPages)
}

// Summary returns the counts as they stand.
func (c *Crawl) Summary() Summary {
	s := Summary{Pages: c.pages, Failed: c.failed, Gone: c.gone, Queued: c.frontier.size() - c.visited}
	if c.plan.Markdown == nil {
		s.Filled = map[string]int{}
		for _, name := range c.fields {
			s.Filled[name] = c.pages - c.failed - c.missing[name]
		}
	}
	const shownBytes = 200
	for _, reason := range slices.Sorted(maps.Keys(c.left)) {
		example := clip.Line(page.Masked(c.left[reason]), shownBytes)
		s.Notes = append(s.Notes, fmt.Sprintf("left out %s, such as %s", leftOut[reason], example))
	}
	s.Notes = append(s.Notes, c.constants.notes()...)
	switch {
	case s.Queued > 0 && c.pages >= c.maxPages:
		const limited = "stopped at the limit of %d pages, with %d more known"
		s.Notes = append(s.Notes, fmt.Sprintf(limited, c.maxPages, s.Queued))
	case s.Queued > 0 && c.isIdle():
		s.Notes = append(s.Notes, fmt.Sprintf("stopped after %d pages that gave no result", c.visited-c.pages))
	}
	return s
}

// constants are the fields that have had one value on every page of a run, as a part of the template has.
type constants struct {
	pages  int
	values map[string]any
}

func (c *constants) note(result *read.Result) {
	if result.Status != page.OK {
		return
	}
	c.pages++
	if c.values == nil {
		c.values = maps.Clone(result.Values)
	}
	maps.DeleteFunc(c.values, func(name string, value any) bool {
		return !reflect.DeepEqual(value, result.Values[name])
	})
}

func (c *constants) notes() (notes []string) {
	const leastPages = 20
	if c.pages < leastPages {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(c.values)) {
		notes = append(notes, fmt.Sprintf("the field %q has the same value on every page; check it", name))
	}
	return notes
}
