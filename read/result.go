package read

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"

	"github.com/dowse/dowse/candidates"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// A Reason says why a field is missing.
type Reason string

// The reasons.
const (
	Absent    Reason = "absent"    // the page does not hold it
	Ambiguous Reason = "ambiguous" // several values or readings fit
	Invalid   Reason = "invalid"   // what stands there is not of the type
	Drifted   Reason = "drifted"   // the selector now lands on something else
)

func reasonFor(err error) Reason {
	switch {
	case errors.Is(err, types.ErrAmbiguous):
		return Ambiguous
	case errors.Is(err, types.ErrInvalid):
		return Invalid
	case errors.Is(err, locator.ErrDrifted):
		return Drifted
	}
	return Absent
}

// A Record holds the fields of a page or a row. A missing field is in neither map.
type Record struct {
	// Values holds a string and Typed a [types.Value], or a slice of them for many. A field
	// with fields has a map[string]any of those in both, or a slice of such maps.
	Values  map[string]any    `json:"values"`
	Typed   map[string]any    `json:"typed"`
	Missing []string          `json:"missing"`
	Reasons map[string]Reason `json:"reasons"`

	selections map[string]*goquery.Selection
}

// Selection returns the elements that a field was read from, where the source was made by
// [page.FromDocument] or [page.FromSelection]. Otherwise, and for a missing field, it is empty.
func (r *Record) Selection(field string) *goquery.Selection {
	return cmp.Or(r.selections[field], &goquery.Selection{})
}

// A Result is what was read from one page.
type Result struct {
	Source     string             `json:"source,omitempty"`
	FinalURL   string             `json:"final_url,omitempty"` // after a redirect
	Rendered   bool               `json:"rendered,omitempty"`
	Status     page.Status        `json:"status"`
	Error      string             `json:"error,omitempty"`
	Selectors  map[string]string  `json:"selectors,omitzero"`
	Confidence map[string]float64 `json:"confidence,omitzero"`
	Record
	Rows   []Record `json:"rows,omitzero"`
	Healed []string `json:"healed,omitzero"`
	// Recipe is what Read found. Extract sets it only when it changed the recipe.
	Recipe     *Recipe                `json:"recipe,omitempty"`
	Candidates map[string][]Candidate `json:"candidates,omitzero"`
	Warnings   []string               `json:"warnings,omitempty"`
	Usage      decide.Usage           `json:"usage"`

	// FastFields counts the fields that were reread without parsing the whole page.
	FastFields int `json:"-"`
}

// A Candidate is one value that a field could have.
type Candidate struct {
	Selector    string  `json:"selector"`
	Value       any     `json:"value"`
	Typed       any     `json:"typed"`
	Probability float64 `json:"probability"`
	candidates.Evidence
	// Rule reads this candidate: put it in a field to correct a pick.
	Rule *Rule `json:"rule,omitempty"`
}

// Complete reports whether the page was read and no field is missing, in any row.
func (r *Result) Complete() bool { return r.Status == page.OK && len(r.Lacking()) == 0 }

// Lacking returns the fields that are missing from the page or from any row.
func (r *Result) Lacking() []string {
	names := slices.Clone(r.Missing)
	for _, row := range r.Rows {
		for _, name := range row.Missing {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

func newRecord() Record {
	return Record{Values: map[string]any{}, Typed: map[string]any{}, Missing: []string{}, Reasons: map[string]Reason{}}
}

// An outcome is what reading one field gave.
type outcome struct {
	readings []locator.Reading
	err      error

	// A field with fields has records, and the rows that they were read in or else the rereading that gave them.
	records []Record
	rows    []*html.Node
	inner   *rereading
}

var errSeveralObjects = fmt.Errorf("%w: several elements match", types.ErrAmbiguous)

func (o outcome) key() uint64 { return evidence.KeyOfReadings(o.readings) }

// set gives a field its outcome on a source, which may be nil if it is missing.
func (r *Record) set(f *Field, o outcome, source *page.Source) {
	if o.err == nil && f.Fields == nil {
		o.readings = f.retyped(o.readings)
	}
	if o.err == nil && len(o.readings)+len(o.records) == 0 {
		o.err = types.ErrInvalid // it is none of the choices
	}
	if o.err != nil {
		r.Missing, r.Reasons[f.Name] = append(r.Missing, f.Name), reasonFor(o.err)
		return
	}
	if f.Fields != nil {
		r.setRecords(f, o.records)
	} else {
		r.Values[f.Name], r.Typed[f.Name] = shape(f.Many, o.readings)
	}
	if !source.IsSelection() {
		return
	}
	nodes := o.rows
	for _, reading := range o.readings {
		nodes = append(nodes, reading.Node)
	}
	if r.selections == nil {
		r.selections = map[string]*goquery.Selection{}
	}
	r.selections[f.Name] = source.Selection(nodes)
}

func shape(many bool, readings []locator.Reading) (value, typed any) {
	if !many {
		return readings[0].Text, readings[0].Value
	}
	texts, values := make([]string, len(readings)), make([]types.Value, len(readings))
	for i, reading := range readings {
		texts[i], values[i] = reading.Text, reading.Value
	}
	return texts, values
}

// unread returns the result for a page that gave no values, and passes err on.
func unread(recipe *Recipe, status page.Status, err error) (*Result, error) {
	result := &Result{Status: status, Record: newRecord(), Healed: []string{}}
	if err != nil {
		result.Status, result.Error = page.Error, err.Error()
	}
	for i := range recipe.Fields {
		result.set(&recipe.Fields[i], outcome{err: locator.ErrAbsent}, nil)
	}
	return result, err
}
