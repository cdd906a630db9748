package read

import (
	"cmp"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/internal/jsontree"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// Version is the format of the recipes that this program writes and the newest that it reads.
const Version = 1

// A Recipe says how to read some fields from the pages of one template. It is
// safe for concurrent use as long as nobody changes it.
type Recipe struct {
	Version int     `json:"version,omitempty"`
	Fields  []Field `json:"fields"`
	// Note is context for a hosted model.
	Note string `json:"note,omitempty"`
	// Row selects repeating rows, to which the fields are then relative. Span is
	// how many siblings after each belong to it. Container asks to find the rows.
	Row       string `json:"row,omitempty"`
	Span      int    `json:"span,omitempty"`
	Container bool   `json:"container,omitempty"`
	// Render says that the values stand only in the page that a browser builds.
	Render bool `json:"render,omitempty"`
	// Settle says, beside Render, that a reread must wait for the scripts to end, since they may replace a value.
	Settle bool `json:"settle,omitempty"`
	// Static says that the rendered page was seen to hold the same values as the served one.
	Static bool `json:"static,omitempty"`
	// Page says what kind of page the recipe was found on.
	Page *Origin `json:"page,omitempty"`
	// Locale is how the page that the recipe was found on writes its values.
	// Without it, each page is parsed whole to learn that.
	Locale *Locale `json:"locale,omitempty"`

	row     *page.Selector
	rowFrom string
	renders *renderTrials
}

// A Want is a recipe whose fields are described but may have no selectors yet.
type Want = Recipe

// A Rule is a selector with what else a reread needs.
type Rule = locator.Rule

// A Field is one value to read.
type Field struct {
	Name string     `json:"name"`
	Type types.Kind `json:"type,omitempty"`
	// Ask describes the value. Without it, the name does.
	Ask string `json:"ask,omitempty"`
	// Example is the value as the first page shows it, and settles the choice.
	Example string `json:"example,omitempty"`
	Many    bool   `json:"many,omitempty"`
	// Fields make the value an object of them, or with Many an array of objects, one a row. Where the
	// field has a selector, theirs are relative to it, and Span siblings after each match belong to it.
	Fields []Field `json:"fields,omitempty"`
	Span   int     `json:"span,omitempty"`
	// Choices are the only texts that the value may be. The page may write them in other case or within a few words.
	Choices []string `json:"choices,omitempty"`
	// As, set to number, gives an amount of money as a bare number. Set to date-time,
	// it gives a date its time of day even where the page names no zone.
	As types.Kind `json:"as,omitempty"`

	Rule
	// Fallbacks read the same value from other places, for when the rule fails.
	Fallbacks []Rule `json:"fallbacks,omitempty"`
	// Confidence is that with which the rule was found.
	Confidence float64 `json:"confidence,omitempty"`
	// Absent marks a field for which no rule was found.
	Absent bool `json:"absent,omitempty"`
	// Picked marks a rule, or the lack of one, that the user has chosen with [Reader.Correct].
	Picked bool `json:"picked,omitempty"`
	// Portrait is what healing knows the value by.
	Portrait *candidates.Portrait `json:"portrait,omitempty"`
	// Layouts are the field as it was before and after other healings, which Generation counts.
	Layouts    []Field `json:"layouts,omitempty"`
	Generation int     `json:"generation,omitempty"`

	owner owner
}

// A Locale is a [types.Locale] with the pages that it holds for.
type Locale struct {
	types.Locale
	Host string `json:"host,omitempty"`
	Lang string `json:"lang,omitempty"` // of the html element
	// Stated is the currency that the page's structured data gave.
	Stated string `json:"stated_currency,omitempty"`
}

// holdsOn reports whether a host names the same country as the one that the recipe was found on.
func (l *Locale) holdsOn(host string) bool {
	return host == l.Host || types.InferLocale(l.Lang, host, "") == types.InferLocale(l.Lang, l.Host, "")
}

func (f *Field) kind() types.Kind {
	if f.Type == "" {
		return types.Text
	}
	return f.Type
}

func (f *Field) ask() string { return f.owner.askWithin(cmp.Or(f.Ask, f.Name)) }

// wanted returns what to look for.
func (f *Field) wanted() candidates.Want {
	want := candidates.Want{Kind: f.kind(), Ask: f.ask(), Many: f.Many, Example: f.Example, Of: f.owner.ask}
	if f.Choices != nil {
		want.Omit = func(m *candidates.Mention) bool { return choiceFor(m.Text, f.Choices) == "" }
	}
	return want
}

// described returns the field without what finding added to it.
func (f *Field) described() Field {
	bare := Field{
		Name: f.Name, Type: f.kind(), Ask: f.Ask, Example: f.Example, Many: f.Many,
		Fields: f.Fields, Choices: f.Choices, As: f.As, owner: f.owner,
	}
	if f.Fields != nil {
		bare.Type = ""
	}
	return bare
}

func (r *Recipe) isForJSON() bool {
	for i := range r.Fields {
		if jsontree.IsPath(r.Fields[i].Selector) {
			return true
		}
	}
	return false
}

func (r *Recipe) rowSelector() (*page.Selector, error) {
	if r.row != nil && r.rowFrom == r.Row {
		return r.row, nil
	}
	return page.Compile(r.Row)
}

// compile prepares the selectors once. The recipe must not be shared yet.
func (r *Recipe) compile() (err error) {
	if r.Row != "" {
		r.row, err = page.Compile(r.Row)
		if err != nil {
			return invalid("row: %w", err)
		}
		r.rowFrom = r.Row
	}
	if r.renders == nil {
		r.renders = &renderTrials{}
	}
	for i := range r.Fields {
		if err := r.Fields[i].compile(); err != nil {
			return err
		}
	}
	return nil
}

func (f *Field) compile() error {
	f.noticeEdit()
	if err := f.Compile(); err != nil {
		return invalid("field %q: %w", f.path(), err)
	}
	f.adopt()
	for j := range f.Fields {
		if err := f.Fields[j].compile(); err != nil {
			return err
		}
	}
	for j := range f.Fallbacks {
		if err := f.Fallbacks[j].Compile(); err != nil {
			return invalid("field %q, fallback %d: %w", f.Name, j+1, err)
		}
	}
	for j := range f.Layouts {
		if err := f.Layouts[j].compile(); err != nil {
			return err
		}
	}
	return nil
}
