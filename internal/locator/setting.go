package locator

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// ErrUnsettled says that a match stands where it did, but that what made it the answer no longer holds.
var ErrUnsettled = fmt.Errorf("%w: its surroundings have changed", ErrDrifted)

// A Setting is what made a match the answer. Every reread observes it again, in a small block of the page.
type Setting struct {
	// Up is how many levels above the match its block is.
	Up int `json:"up,omitempty"`
	// Words stood beside the value, and could change what it means.
	Words []string `json:"words,omitempty"`
	// Cues are all the words beside a value that only its position names. One of them must stay.
	Cues []string `json:"cues,omitempty"`
	// Rivals name the other amounts, or the contrary statements of stock, that the value beat.
	Rivals []string `json:"rivals,omitempty"`
	// Column is the header above the match, in the table that is TableUp levels above it.
	Column  string `json:"column,omitempty"`
	TableUp int    `json:"table_up,omitempty"`
	// Cell is set for a column.
	Cell *Cell `json:"cell,omitempty"`
	// OpensTitle says that the page's title began with the value, as it does with a name or a headline.
	OpensTitle bool `json:"opens_title,omitempty"`
	// Zero says that the amount may be zero, which is otherwise a placeholder.
	Zero bool `json:"zero,omitempty"`
	// Stock is the state that the match gave. While it gives no other, it may be a fixed part of the template.
	Stock string `json:"stock,omitempty"`
}

// Settle records the setting of what the rule has read on a parsed page, or widens the one that it has.
func (r *Rule) Settle(readings []Reading, c Context) {
	var setting Setting
	if r.Setting != nil {
		setting = *r.Setting
	} else {
		setting = r.firstSetting(readings[0], c)
	}
	now := setting.observe(readings[0], c)
	if !setting.cued(now) {
		setting.Cues = nil
	}
	if setting.Column != now.Column {
		setting.Column, setting.TableUp = "", 0
	}
	setting.Words, setting.Rivals = union(setting.Words, now.Words), union(setting.Rivals, now.Rivals)
	setting.OpensTitle, setting.Zero = setting.OpensTitle && now.OpensTitle, setting.Zero || now.Zero
	r.Setting = &setting
}

// firstSetting holds what only the first page decides: how far to look, the column, the stock and the cues.
func (r *Rule) firstSetting(reading Reading, c Context) Setting {
	setting := Setting{OpensTitle: true}
	if e := c.Page.Element(reading.Node); r.Path == "" && e.Depth >= 2 && !c.Page.Source.IsJSON() {
		if r.Anchor == nil || r.Anchor.Column == "" {
			setting.TableUp = levelsToTable(e)
		}
		if !c.Many && !c.InRow && r.readsText() {
			setting.Up = levelsToBlock(e, c)
		}
	}
	now := setting.observeMatch(reading, c)
	setting.Column, setting.Stock = now.Column, now.Stock
	if r.isPositional() && setting.Up > 0 {
		setting.Cues = blockAround(reading.Node, setting.Up).cuesBeside(reading)
	} else if r.isPositional() {
		setting.Cues = now.Cues
	}
	return setting
}

func (r *Rule) isPositional() bool {
	isLabelled := r.Anchor != nil || r.Fingerprint != nil && r.Fingerprint.Label != ""
	return !isLabelled && strings.Contains(r.Selector, ":nth-")
}

// cued reports whether one of the cues has stayed, or there were none.
func (s *Setting) cued(now Setting) bool {
	isKnown := func(word string) bool { return slices.Contains(s.Cues, word) }
	return len(s.Cues) == 0 || slices.ContainsFunc(now.Cues, isKnown)
}

func (r *Rule) readsText() bool {
	query, err := r.Query()
	return err == nil && query.Selector.Attr == "" && !r.Image
}

// union adds to known what it lacks of now, and keeps the latest of a list that grows too long.
func union(known, now []string) []string {
	const most = 24
	all := slices.Concat(known, surplus(now, known))
	return all[max(len(all)-most, 0):]
}

// surplus returns the names that occur more often than in known. A name that known holds twice belongs to a list,
// so it may occur any number of times.
func surplus(names, known []string) (extra []string) {
	for i, name := range names {
		if allowed := count(known, name); allowed < 2 && count(names[:i+1], name) > allowed && count(extra, name) < 2 {
			extra = append(extra, name)
		}
	}
	return extra
}

func count(names []string, name string) (n int) {
	for _, other := range names {
		if other == name {
			n++
		}
	}
	return n
}

// levelsToBlock climbs as far as the rivals of a value can be read cheaply.
func levelsToBlock(e *page.Element, c Context) (up int) {
	levels, elements := 2, 20
	switch {
	case c.Locale.Stock != 0:
		levels, elements = 7, 120
	case c.Kind == types.Money:
		levels, elements = 4, 40
	case c.Kind == types.Text || c.Kind == types.URL || c.Kind == types.Boolean:
		return 0
	}
	isSmall := func(a *page.Element) bool { return a.Last-a.Index < elements && len(a.Text) < 10*elements }
	for a := e.Parent; up < levels && a != nil && a.Depth > 0 && isSmall(a); a = a.Parent {
		up++
	}
	if parent := e.Parent; up == 0 && parent != nil && parent.Last-parent.Index < 5*elements {
		return 1
	}
	return up
}

// observeMatch returns the part of a reading's setting that needs no block.
func (s *Setting) observeMatch(reading Reading, c Context) (now Setting) {
	if s.TableUp > 0 {
		now.Column = columnOf(reading.Node, s.TableUp)
	}
	if c.Many || c.InRow {
		return now
	}
	now.OpensTitle = c.Kind == types.Text && strings.HasPrefix(strings.ToLower(c.Title), strings.ToLower(reading.Text))
	now.Zero = c.Kind == types.Money && reading.Value.Amount.IsZero() && strings.Contains(reading.Text, "0")
	// A short text names its link, as "Docs" does. A long one is a title, which changes with the link.
	if c.Kind == types.URL {
		if name := plainWords(page.Text(reading.Node)); len(name) <= wordsAfter {
			now.Cues = name
		}
	}
	if c.Locale.Stock != 0 {
		now.Stock = stateOf(reading).String()
	}
	return now
}

// observe returns the setting that a reading has now.
func (s *Setting) observe(reading Reading, c Context) Setting {
	now := s.observeMatch(reading, c)
	if s.Up == 0 || c.Many || c.InRow {
		return now
	}
	b := blockAround(reading.Node, s.Up)
	if len(s.Cues) > 0 {
		now.Cues = b.cuesBeside(reading)
	}
	switch {
	case b.first < 0: // the match is hidden
	case c.Locale.Stock != 0:
		now.Rivals = b.contraryStock(reading.Value.Bool, c.Locale)
	case c.Kind == types.Money:
		now.Words, now.Rivals = b.wordsBeside(reading, c), b.rivalAmounts(reading.Value, c.Locale)
	default:
		now.Words = b.wordsBeside(reading, c)
	}
	return now
}

// holds reports whether a reading still has the setting. s may be nil.
func (s *Setting) holds(reading Reading, moved func() bool, c Context) bool {
	if s == nil {
		return true
	}
	now := s.observe(reading, c)
	if now.Column != s.Column || now.Zero && !s.Zero || !s.cued(now) || s.OpensTitle && !now.OpensTitle && moved() {
		return false
	}
	// A statement of stock that has changed is one that the shop keeps up to date, so it outranks its neighbours.
	if now.Stock != s.Stock && now.Stock != types.BuyButton.String() {
		return true
	}
	isNew := func(word string) bool { return !slices.Contains(s.Words, word) }
	return !slices.ContainsFunc(now.Words, isNew) && len(surplus(now.Rivals, s.Rivals)) == 0
}

// NewWords counts the words beside a reading, anywhere on a parsed page, that could change its
// meaning and that the setting lacks. s may be nil.
func (s *Setting) NewWords(reading Reading, c Context) (count int) {
	b := blockAround(reading.Node, levelsToBlock(c.Page.Element(reading.Node), c))
	if b.first < 0 {
		return 0
	}
	for _, word := range b.wordsBeside(reading, c) {
		if s == nil || !slices.Contains(s.Words, word) {
			count++
		}
	}
	return count
}

// StockChanged reports whether a reading gives another state of stock than was found. s may be nil.
func (s *Setting) StockChanged(reading Reading) bool {
	return s != nil && s.Stock != "" && s.Stock != stateOf(reading).String()
}

// AnswerChanged reports whether a value is the opposite of the stock that was found. s may be nil.
func (s *Setting) AnswerChanged(value types.Value, locale types.Locale) bool {
	if s == nil || s.Stock == "" {
		return false
	}
	was, err := types.Parse(types.Boolean, s.Stock, locale)
	// Of the states' names only "buy button" does not parse, and it means yes.
	return value.Bool != (was.Bool || err != nil)
}

// stateOf also gives a state to a count, a yes or no, and a button that is disabled.
func stateOf(reading Reading) types.StockState {
	switch state, known := types.Stock(reading.Text); {
	case known && (reading.Value.Bool || state != types.BuyButton):
		return state
	case reading.Value.Bool:
		return types.InStock
	}
	return types.OutOfStock
}

// IsButton reports whether a reading is a buy button, which may stay when the stock goes.
func (r Reading) IsButton() bool {
	return r.Value.Kind == types.Boolean && stateOf(r) == types.BuyButton
}
