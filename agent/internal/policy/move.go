package policy

import (
	"cmp"
	"fmt"

	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/wording"
)

// An Op is an operation on a page.
type Op string

// The operations.
const (
	Click   Op = "click"
	Type    Op = "type"
	Select  Op = "select"
	Check   Op = "check"
	Uncheck Op = "uncheck"
	Key     Op = "key"
	Hover   Op = "hover"
	Scroll  Op = "scroll"
	Jump    Op = "jump"
	Back    Op = "back"
	Upload  Op = "upload"
	Visit   Op = "navigate"
	// See takes words of the page, chosen by a hosted model, as evidence that the intent is met.
	See Op = "see"
)

// A Purpose says how a move serves its intent.
type Purpose string

// The purposes.
const (
	Clears   Purpose = "clears"   // takes a banner or a dialog out of the way
	Enters   Purpose = "enters"   // puts a value in a field
	Queries  Purpose = "queries"  // types in a search box
	Nears    Purpose = "nears"    // leads towards the target
	Returns  Purpose = "returns"  // goes back from a way that led nowhere
	Advances Purpose = "advances" // submits one page of a form
	Finishes Purpose = "finishes"
)

// A Move is an operation with its target.
type Move struct {
	Op      Op
	Control *controls.Control
	Text    string // with its slots unfilled
	Purpose Purpose

	Entry   *Entry // what it enters
	Field   string // the name under which it does
	Part    string // of a date, or [Appended]
	Partial bool   // the entry needs further moves

	Counts bool // the control was found by its place, as "the second" is

	// Probability is the navigator's, or 1 where the goal or the page leaves no doubt.
	Probability float64
	// Tries says that the move only looks, and so is worth making however unlikely it is.
	Tries bool
	// Planned says that the probability is that of a whole plan, which has been chosen.
	Planned bool
	second  float64    // the probability of the next best way
	hop     *scout.Hop // of a way that was found by looking ahead
}

// String describes the move to a person or a language model.
func (m Move) String() string {
	line := string(m.Op)
	if m.Text != "" {
		line += fmt.Sprintf(" %q", clip.Line(m.Text, 50))
	}
	if c := m.Control; c != nil {
		line += fmt.Sprintf(" [%d] %s %q", c.Number, c.Role, clip.Line(c.Label, 60))
		if near := cmp.Or(c.Group, c.Row); near != "" {
			line += " in " + clip.Line(near, 50)
		}
	}
	return line
}

// An Outcome is what came of a move.
type Outcome struct {
	Move
	Before  Scene
	Changed bool
	Dialogs []string // what the page said in alerts
	Receipt
	Offers []controls.Choice // of a list that has been [Unfolded]

	unmet wording.Terms // what the clause names, and had not come up when the move was made
}

// A Receipt is how the site answered the requests of a move.
type Receipt struct {
	Wrote    bool   // it accepted a write
	Settled  bool   // and by a redirect or to a script, not with the form again as a refusal comes
	Stored   bool   // the page changed what it keeps in the browser
	Answered bool   // it answered a request that is not known to be one
	Refusal  string // it refused a write
}
