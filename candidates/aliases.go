package candidates

import (
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/locator/draft"
	"github.com/dowse/dowse/internal/survey"
)

// The types that offers and recipes hold, named here for those who cannot import their packages.
type (
	// A Mention is one place that a value, or a list of them, can be read from.
	Mention = evidence.Mention
	// A Source is the kind of place that a value is read from.
	Source = evidence.Source
	// Evidence is what speaks for and against a value, in words.
	Evidence = features.Evidence
	// A Proposal is a rule that has been proven on the page.
	Proposal = draft.Proposal
	// A Sketch stands for a page's template, whatever it says.
	Sketch = survey.Sketch
	// A Portrait lets a value be told from its rivals after the page has changed.
	Portrait = heirs.Portrait
	// A Past is what is known of a field that a reread has lost.
	Past = heirs.Past
	// An Heir is a value that could take the place of a lost one.
	Heir = heirs.Heir
)

// The sources.
const (
	Text       = evidence.Text
	Attribute  = evidence.Attribute
	Meta       = evidence.Meta
	Microdata  = evidence.Microdata
	LinkedData = evidence.LinkedData
	State      = evidence.State
)
