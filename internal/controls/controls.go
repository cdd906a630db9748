// Package controls lists what a person could use on a page: each link, button
// and field with its label, state and surroundings, and whether using it can be
// taken back.
//
// [Find] does no I/O and leaves the page unchanged. What a control does is
// judged from structure first. Words only ever clear a control that they are
// known to describe, so a label in an unknown language means [Commits].
package controls

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A Role says how a control is worked.
type Role string

// The roles.
const (
	Link     Role = "link"
	Button   Role = "button"
	Tab      Role = "tab"
	Textbox  Role = "textbox"
	Combobox Role = "combobox" // opens a list of options; a text box if it is Editable
	Select   Role = "select"
	Option   Role = "option"
	Checkbox Role = "checkbox"
	Radio    Role = "radio"
	File     Role = "file"
	Slider   Role = "slider" // holds a number that the arrow keys change
)

// Live is what a browser knows of an element beyond its markup.
type Live struct {
	Value                     string
	Filled, Checked, Selected bool
	Clickable, Pointer        bool
}

// AtRest is the state of an element of a page that no browser has drawn, as its markup gives it.
func AtRest(n *html.Node) (live Live) {
	_, live.Checked = page.LookupAttr(n, "checked")
	_, live.Selected = page.LookupAttr(n, "selected")
	switch n.DataAtom {
	case atom.Input:
		live.Value = page.Attr(n, "value")
	case atom.Textarea:
		live.Value = strings.TrimSpace(page.RawText(n))
	}
	live.Filled = live.Value != ""
	return live
}

// A Control is one thing that can be used.
type Control struct {
	Number  int      `json:"number"` // from 1, in page order
	Role    Role     `json:"role"`
	Label   string   `json:"label"`
	Value   string   `json:"value,omitempty"` // never a password's
	Options []Choice `json:"options,omitempty"`
	Href    string   `json:"href,omitempty"`
	Name    string   `json:"name,omitempty"` // in its form
	Type    string   `json:"type,omitempty"` // of an input

	Group   string `json:"group,omitempty"`   // the legend or question that it answers
	Row     string `json:"row,omitempty"`     // the text of its table row, list item or card
	Heading string `json:"heading,omitempty"` // the last one before it

	Editable bool `json:"editable,omitempty"`
	Multiple bool `json:"multiple,omitempty"` // several of its options can be chosen
	Filled   bool `json:"filled,omitempty"`
	Checked  bool `json:"checked,omitempty"` // also a selected tab or option
	Expanded bool `json:"expanded,omitempty"`
	Required bool `json:"required,omitempty"`
	Invalid  bool `json:"invalid,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	Covered  bool `json:"covered,omitempty"`
	Closed   bool `json:"closed,omitempty"` // it shows once Opener is used

	Private Private `json:"private,omitempty"`
	// Effect is that of a click or, for a field, of the Enter key.
	Effect Effect `json:"effect,omitempty"`

	Element *page.Element `json:"-"`
	Target  *page.Element `json:"-"` // what to click: the element, or its label if only that is drawn
	Caption *page.Element `json:"-"` // the label of a box, which takes a click for it
	// Chosen is what a list or a field of tags holds now, as far as the page shows it.
	Chosen []string `json:"-"`
	Chips  []Chip   `json:"-"`
	// Segments are the parts of a date or a time that are each typed in by themselves.
	Segments []Segment `json:"-"`
	// Transfer is set for an item of two lists side by side, which is Checked while it stands in the second.
	Transfer *Transfer `json:"-"`
	IsTree   bool      `json:"-"` // it stands for the boxes in the folded branches of a tree
	Page     int       `json:"-"` // of a list, which it turns to; it is Checked while that is on show
	Turns    bool      `json:"-"` // it turns a list to its next or its previous page
	IsSeen   bool      `json:"-"` // all of its options have been looked at, in each of its branches
	// Steps are the buttons that lower and raise a number which has no keys.
	Steps   []*page.Element `json:"-"`
	Form    *Form           `json:"-"`
	Opener  *Control        `json:"-"`
	Dialog  *page.Element   `json:"-"` // the dialog or floating layer that holds it
	Means   Meaning         `json:"-"` // of its label
	Hints   string          `json:"-"` // its tooltip, picture, placeholder and names in the markup
	Shows   string          `json:"-"` // what a dropdown has on its face
	Holds   bool            `json:"-"` // it is the Opener of other controls
	OnHover bool            `json:"-"` // Opener is only to be pointed at
	Banner  bool            `json:"-"` // it stands in a notice about cookies
	Aside   bool            `json:"-"` // it stands in a menu, header, footer or sidebar
	Submits bool            `json:"-"`
	Toggles bool            `json:"-"` // it declares that it opens and closes something
	// Scripted says that only a listener makes it a control, and Intercepts that a script may take over a link.
	Scripted, Intercepts bool `json:"-"`

	chip        string // the value that it takes out of a field
	face        string // Shows without a placeholder
	opensMenu   bool
	from        *url.URL // the address of a link's own page
	hasCalendar bool     // its box shows a picture of one
	sharesID    bool     // with others, as the inputs inside web components do
}

// A Choice is an option of a select element.
type Choice struct {
	Label    string        `json:"label"`
	Selected bool          `json:"selected,omitempty"`
	Element  *page.Element `json:"-"`
	Unfolds  bool          `json:"-"` // it is a branch of a tree of options
}

// IsField reports whether the control holds a value.
func (c *Control) IsField() bool { return c.Role.holdsValue() }

func (r Role) holdsValue() bool {
	return slices.Contains([]Role{Textbox, Combobox, Select, Checkbox, Radio, File, Slider}, r)
}

// IsLongText reports whether the control is a field for several lines, such as an editor.
func (c *Control) IsLongText() bool {
	return c.Role == Textbox && c.Element.Node.DataAtom != atom.Input && roleOf(c.Element) != Button &&
		len(c.Segments) == 0
}

// IsSlider reports whether the control is a handle on a track, drawn by the browser or by the page.
func (c *Control) IsSlider() bool { return c.Role == Slider || c.Type == "range" }

// Bound returns the "min" or the "max" that a field for a number declares.
func (c *Control) Bound(name string) (value float64, known bool) {
	value, err := strconv.ParseFloat(cmp.Or(c.Element.Attr(name), c.Element.Attr("aria-value"+name)), 64)
	return value, err == nil
}

// Labels returns those of its options.
func (c *Control) Labels() []string {
	labels := make([]string, len(c.Options))
	for i, option := range c.Options {
		labels[i] = option.Label
	}
	return labels
}

// Identity tells the control from the others of its page, across views.
func (c *Control) Identity() string {
	if id := c.Element.Attr("id"); id != "" && !c.sharesID && (c.Editable || c.Role == Textbox || c.Role == Combobox) {
		return fmt.Sprint(c.Role, "|", c.Name, "|", id, "|", c.Group) // a widget may change its label as it is used
	}
	label := c.Label
	if c.IsSlider() && strings.Contains(label, ": ") { // as in "Speed: 70 mph", which changes with it
		label = wording.Head(label)
	}
	return fmt.Sprint(c.Role, "|", c.Name, "|", c.Element.Attr("id"), "|", c.Group, "|", label)
}

// Leads reports whether the control is a radio button whose option goes on in the next field.
func (c *Control) Leads(next *Control) bool {
	const levels = 2
	return c.Role == Radio && next.Number == c.Number+1 && (next.Editable || next.Role == Select) &&
		c.Element.Depth-c.Element.CommonAncestor(next.Element).Depth <= levels &&
		next.Element.Depth-c.Element.CommonAncestor(next.Element).Depth <= levels &&
		c.Element.CommonAncestor(next.Element).Node.DataAtom != atom.Form
}

// IsInAnotherRow reports whether a control is the same as this one, but for another row.
func (c *Control) IsInAnotherRow(other *Control) bool {
	return other.Label == c.Label && other.Row != c.Row
}

// FormIdentity does the same for its form. It is "" for a control that has none.
func (c *Control) FormIdentity() string {
	if c.Form == nil {
		return ""
	}
	return fmt.Sprint(c.Form.Element.Attr("id"), "|", c.Form.Element.Attr("action"), "|", c.Form.Controls[0].Name)
}

// States returns the words for how the control stands.
func (c *Control) States() (states []string) {
	for _, state := range []struct {
		holds bool
		word  string
	}{
		{c.Filled && c.Value == "", "filled"}, {c.Checked, "checked"}, {c.Expanded, "expanded"},
		{c.Required, "required"},
		{c.Invalid, "invalid"}, {c.Disabled, "disabled"}, {c.Covered, "covered"}, {c.Closed, "in a closed menu"},
		{c.Private != "", string(c.Private)}, {c.Effect == Commits && !c.IsField(), "needs confirmation"},
	} {
		if state.holds {
			states = append(states, state.word)
		}
	}
	return states
}

// Surroundings returns the nearest text that tells the control from others like it.
func (c *Control) Surroundings() string {
	for _, text := range []string{c.Group, c.Row, c.Heading} {
		if text != "" && text != c.Label {
			return text
		}
	}
	return ""
}

// String describes the control on one line.
func (c *Control) String() string {
	line := fmt.Sprintf("[%d] %s %q", c.Number, c.Role, c.Label)
	if c.Value != "" {
		line += fmt.Sprintf(" = %q", clip.Line(c.Value, 60))
	}
	if states := c.States(); len(states) > 0 {
		line += " (" + strings.Join(states, ", ") + ")"
	}
	if near := c.Surroundings(); near != "" {
		line += fmt.Sprintf(" in %q", clip.Line(near, 60))
	}
	return line
}

// Find returns the controls that are on show or behind a closed menu, in page order.
func Find(p *page.Page, live func(*html.Node) Live) []*Control {
	f := newFinder(p, live)
	f.walk(p.Body, place{})
	slices.SortStableFunc(f.controls, inPageOrder)
	f.keepReachable()
	f.findPagers()
	f.dropIdle()
	f.claimChips()
	f.readFaces()
	f.readChosen()
	f.findColumnFilters()
	f.findOptions()
	f.findSteppers()
	f.findRatings()
	f.findSegments()
	f.findTransfers()
	f.findTrees()
	f.askQuestions()
	for i, c := range f.controls {
		c.Number = i + 1
		if c.Form != nil {
			c.Form.Controls = append(c.Form.Controls, c)
		}
	}
	for _, form := range f.forms {
		form.survey()
	}
	for _, c := range f.controls {
		c.Effect = effectOf(c)
	}
	return f.controls
}

func inPageOrder(a, b *Control) int { return a.Element.Index - b.Element.Index }
