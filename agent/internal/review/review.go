// Package review says how likely a browse task is to have done what its goal asks.
//
// It is a second opinion: it sees only the goal and the record of the steps, and not why they were chosen. Its
// model is trained on runs that real applications have judged. The package does no I/O.
package review

import (
	"fmt"
	"slices"
	"sync"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/features"
)

var reviewer = sync.OnceValue(func() *decide.Linear {
	model, err := decide.EmbeddedReviewer(Names())
	if err != nil {
		panic(err) // a test holds the file to its features
	}
	return model
})

// An Opinion is what the reviewer makes of a task.
type Opinion struct {
	Probability float64 // that it has done what was asked, and nothing else
	Doubt       string  // what most plainly speaks against that, or ""
	IsFar       bool    // the task has followed links, and so has chosen its own page
}

// IsBelow reports whether the task is less likely right than a bar, for a reason that can be given.
func (o Opinion) IsBelow(bar float64) bool { return o.Probability < bar && o.Doubt != "" }

// Of returns the opinion of a record, unless its goal is too long to be judged.
func Of(record *Record) (_ Opinion, ok bool) {
	c := courseOf(record)
	if c == nil {
		return Opinion{}, false
	}
	opinion := Opinion{reviewer().Choose([][]float32{c.features()}).Probabilities[0], c.doubt(), len(c.ways) > 0}
	if c.lacksValue() { // it is too rare to be learned, and never right
		opinion.Probability = 0
	}
	return opinion, true
}

func (c *course) doubt() string {
	for _, a := range alarms {
		if a.rings(c) {
			return a.says
		}
	}
	if left := (c.Names | c.Common) &^ c.place.Meant &^ c.led().Spelled &^ c.Saying(" of the at "); left != 0 {
		return fmt.Sprintf("nothing there stands for %q", c.Text(left))
	}
	if step := c.chiefClick(); step != nil {
		_, strays := c.Cover(step.Control.Label, all)
		if _, twins := c.rivalsOf(*step); twins > 0 || strays > 0 && len(c.entries) == 0 {
			return fmt.Sprintf("%q may not be the one meant", step.Control.Label)
		}
	}
	if typed := c.typedWords() & c.Common; typed.Len() > 1 {
		return fmt.Sprintf("not all of %q may belong in the field", c.Text(c.typedWords()))
	}
	switch {
	case c.arrival() > 0:
		return "another page may be meant"
	case c.Unplanned || slices.ContainsFunc(c.kept, func(step Step) bool { return step.Planned }):
		return "another form or field may be meant"
	}
	return ""
}

// Features returns the numbers that the model judges a record by, or nil if its goal is too long to be judged.
func Features(record *Record) []float32 {
	if c := courseOf(record); c != nil {
		return c.features()
	}
	return nil
}

func (c *course) features() []float32 {
	r := row{&features.Row{}}
	c.describe(r)
	return r.Values
}

// Names returns the names of the features.
func Names() []string {
	r := row{&features.Row{Naming: true}}
	courseOf(&Record{Goal: "open it", End: &View{}}).describe(r)
	return r.Names
}
