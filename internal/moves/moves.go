// Package moves describes the controls of a page as options for one clause of a goal, in the numbers that
// [decide.Navigator] is trained on.
//
// It lists and describes; it never chooses, and does no I/O. The navigator holds a hash of the features' names and
// depends on their values. After changing either, train it again.
package moves

import (
	"cmp"
	"slices"
	"sync"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/page"
)

// A Scene is a page with its controls.
type Scene struct {
	Page     *page.Page
	Controls []*controls.Control
	URL      string
	Status   page.Status
}

// Heading returns the page's main one, or "".
func (s Scene) Heading() string {
	for _, e := range s.Page.Elements {
		if e.HeadingLevel() == 1 && !e.Hidden && e.Text != "" {
			return e.Text
		}
	}
	return ""
}

// A Wish is a clause with what has been done for it. All its slots are filled.
type Wish struct {
	goal.Intent
	Waiting []goal.Entry      // the values that have no field yet
	Passed  string            // the labels followed, and the values entered
	Before  *Scene            // what the last click was made in, if it stayed on the page
	Entered *controls.Control // the field that was filled last, as it is now
}

// An Option is a control with its features.
type Option struct {
	Control  *controls.Control
	Index    int  // of the reading that it takes, or of the label that it is
	Answers  bool // it takes its reading as a yes or a no
	Features []float32

	row   features.Row
	rough float32
}

// mostOptions bounds a question, by a rough score.
const mostOptions = 30

// contested marks the features that are also given against the best of the other options.
const contested = "!"

// finish keeps the most promising options, in page order, and sets each against its rivals.
func finish(question decide.Step, options []Option) []Option {
	if len(options) > mostOptions {
		roughs := make([]float32, len(options))
		for i, o := range options {
			roughs[i] = o.rough
		}
		slices.SortFunc(roughs, func(a, b float32) int { return cmp.Compare(b, a) })
		options = slices.DeleteFunc(options, func(o Option) bool { return o.rough < roughs[mostOptions-1] })
		options = options[:min(len(options), 2*mostOptions)]
	}
	for i := range options {
		options[i].Features = options[i].row.Values
	}
	for at, name := range ownNames()[question] {
		if name[len(name)-1:] == contested {
			addLead(options, at)
		}
	}
	return options
}

// addLead adds how far each option is ahead of the best other in one feature.
func addLead(options []Option, at int) {
	var best, second float32
	for _, o := range options {
		value := o.Features[at]
		best, second = max(best, value), max(second, min(best, value))
	}
	for i := range options {
		value, rival := options[i].Features[at], best
		if value == best {
			rival = second
		}
		options[i].Features = append(options[i].Features, value-rival)
	}
}

var ownNames = sync.OnceValue(func() map[decide.Step][]string {
	source, _ := page.FromHTML(`<form><input name="a"><button>b</button></form>`, "") // it is well formed
	p, _ := source.Parse()
	list := controls.Find(p, controls.AtRest)
	s := Look(Scene{Page: p, Controls: list}, Wish{Entered: list[0]})
	names := map[decide.Step][]string{}
	for step, describe := range map[decide.Step]func(*features.Row){
		decide.Act:    func(r *features.Row) { s.describeClick(r, s.seen[1]) },
		decide.Way:    func(r *features.Row) { s.describeClick(r, s.seen[1]) },
		decide.Field:  func(r *features.Row) { s.describeField(r, s.value(goal.Reading{}, false), s.seen[0]) },
		decide.Submit: func(r *features.Row) { s.describeButton(r, s.seen[1]) },
		decide.Choice: func(r *features.Row) { newPhrase("").describeChoice(r, "", "") },
	} {
		row := features.Row{Naming: true}
		describe(&row)
		names[step] = row.Names
	}
	return names
})

// Names returns the names of each step's features. One that starts with + or - may only speak for or against.
func Names() map[decide.Step][]string {
	all := map[decide.Step][]string{}
	for step, names := range ownNames() {
		all[step] = slices.Clone(names)
		for _, name := range names {
			if name[len(name)-1:] == contested {
				all[step] = append(all[step], name+" lead")
			}
		}
	}
	return all
}

// A row adds features that are computed as float64 or int.
type row struct{ *features.Row }

func (r row) share(name string, value float64) { r.Add(name, float32(value)) }
func (r row) count(name string, value int)     { r.Add(name, float32(value)) }
