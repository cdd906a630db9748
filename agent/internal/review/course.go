package review

import (
	"net/url"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// A course is a record with its steps sorted by what they were for, and with what each sort has of the goal.
type course struct {
	*Record
	*ground.Request
	ground.Parts
	intents []goal.Intent

	kept    []Step // without the dead ends
	entries []Step
	ways    []Step // the links that were followed
	last    *Step  // that used a control which takes no value, or else nil
	site    *View  // where the last value was entered or the last write sent, or else the last page
	end     *View
	wrote   bool
	saved   bool // by a button that sends, and not as a filter may keep its state

	// Each echo includes the one before: what was entered and pressed, the page that it was on, and the way there.
	deed, place, way ground.Echo
	entered          ground.Echo // the values alone
	pressed          ground.Echo // the labels of all controls used, and the values
}

// courseOf returns nil for a goal that is too long to be read as one request.
func courseOf(record *Record) *course {
	c := &course{Record: record, intents: goal.Read(record.Goal), end: record.End}
	if len(c.intents) == 0 {
		return nil
	}
	if c.Request = ground.New(c.intents, record.Values); c.Request == nil {
		return nil
	}
	if c.end == nil {
		c.end = record.Steps[len(record.Steps)-1].On
	}
	c.Parts, c.kept, c.site = c.Request.Parts(), withoutDeadEnds(record.Steps), c.end
	c.sortSteps()
	c.hearSteps()
	return c
}

func withoutDeadEnds(steps []Step) (kept []Step) {
	for _, step := range steps {
		switch step.Purpose {
		case policy.Clears:
		case policy.Returns:
			if at := slices.IndexFunc(kept, func(s Step) bool { return s.On.URL == step.Text }); at >= 0 {
				kept = kept[:at]
			}
		default:
			if step.Op == policy.Visit {
				step.Control = step.On.linkTo(step.Text)
			}
			kept = append(kept, step)
		}
	}
	return kept
}

func (c *course) sortSteps() {
	for i, step := range c.kept {
		writes := step.Wrote && step.Purpose != policy.Nears || c.End == nil && i == len(c.kept)-1
		switch {
		case step.Control == nil:
		case step.Purpose == policy.Enters || step.Op == policy.Type:
			c.entries = append(c.entries, step)
			if step.Purpose != policy.Queries {
				c.site = step.On
			}
		case !step.Control.Field:
			c.last = &c.kept[i]
			if c.after(i).URL != step.On.URL && step.Control.Href != "" {
				c.ways = append(c.ways, step)
			}
		}
		if writes {
			c.wrote, c.site = true, step.On
			c.saved = c.saved || step.Purpose != policy.Enters && step.Control != nil &&
				step.Control.Effect == controls.Commits && !wording.IsNumeral(step.Control.Label)
		}
	}
}

// after returns the page that a kept step led to.
func (c *course) after(i int) *View {
	if i+1 < len(c.kept) {
		return c.kept[i+1].On
	}
	return c.end
}

func (c *course) hearSteps() {
	for i, step := range c.kept {
		c.way = c.way.Or(c.Echo(step.On.subject()))
		if step.Control == nil {
			c.deed = c.deed.Or(c.Echo(string(step.Op)))
			continue
		}
		own, around := c.Echo(step.Control.name()), c.Echo(step.Control.Row+" | "+step.Control.Heading)
		c.pressed = c.pressed.Or(own)
		switch {
		case step.Purpose != policy.Nears || &c.kept[i] == c.last:
			c.deed, c.place = c.deed.Or(own), c.place.Or(around)
		case len(c.ways) > 0 && step.Control == c.ways[len(c.ways)-1].Control, step.On.URL == c.site.URL:
			c.place = c.place.Or(own).Or(around)
		default:
			c.way = c.way.Or(own).Or(around)
		}
	}
	for _, step := range c.entries {
		c.entered = c.entered.Or(c.Echo(c.valueOf(step)))
	}
	c.deed, c.pressed = c.deed.Or(c.entered), c.pressed.Or(c.entered)
	c.place = c.place.Or(c.deed).Or(c.Echo(c.site.subject()))
	for _, field := range c.site.Controls {
		if field.Field && !field.Long && !c.Views && len(c.entries) > 0 {
			c.place = c.place.Or(c.Echo(field.Value))
		}
	}
	c.way = c.way.Or(c.place).Or(c.Echo(c.end.subject()))
}

// valueOf returns what a step gave its field, which for a box or a chip is its label.
func (c *course) valueOf(step Step) string {
	if step.Op == policy.Type || step.Op == policy.Select {
		return goal.Expand(step.Text, c.Record.Values)
	}
	return step.Control.Label
}

// isUsed reports whether a step has used a control like this one.
func (c *course) isUsed(control *Control) bool {
	return slices.ContainsFunc(c.kept, func(s Step) bool {
		return s.Control != nil && s.Control.Label == control.Label && s.Control.Href == control.Href
	})
}

func (c *course) start() *View {
	if len(c.Steps) > 0 {
		return c.Steps[0].On
	}
	return c.end
}

func (v *View) linkTo(address string) *Control {
	for _, c := range v.Controls {
		if link, _, _ := strings.Cut(c.Href, "#"); link == address {
			return c
		}
	}
	return nil
}

// subject returns the words that say what a page is about.
func (v *View) subject() string {
	words := []string{v.Title, v.Heading}
	if address, err := url.Parse(v.URL); err == nil {
		query, _ := url.QueryUnescape(address.RawQuery) // a broken one says nothing
		words = append(words, address.Path, query, address.Fragment)
	}
	return strings.Join(words, " | ")
}

func (v *View) showsResults() bool {
	return controls.Mentions(v.Title+" "+v.Heading)&controls.Search != 0
}

func (c *Control) name() string { return c.Label + " | " + c.Group }

// choices returns the values that a control offers.
func (c *Control) choices() []string {
	if c.Role == controls.Checkbox || c.Role == controls.Radio {
		return []string{c.Label}
	}
	return c.Options
}

// work returns what the steps amount to.
func (c *course) work() ground.Work {
	w := ground.Work{
		Deed: c.deed, Called: c.place, About: c.place, Way: c.way, Shown: c.Showing(c.site.Text + "\n" + c.end.Text),
		Saves: c.wrote, IsNew: c.saved && c.follows("add", "new", "create"), IsOld: c.follows("edit", "change"),
		IsFiltered: strings.Contains(c.end.URL, "?") && !c.wrote,
	}
	for _, step := range c.kept {
		w.Destroys = w.Destroys || step.Control != nil && !step.Control.Field &&
			controls.Mentions(step.Control.Label)&controls.Destroy != 0
	}
	if c.last != nil && c.last.Control.Href == "" && len(c.entries) > 0 {
		w.Button = c.last.Control.Label
	}
	for _, step := range c.ways {
		w.Links = append(w.Links, step.Control.Label)
	}
	for _, step := range c.entries {
		isBox := step.Control.Role == controls.Checkbox
		w.Entries = append(w.Entries, ground.Entry{
			Words: c.Holding(c.valueOf(step)), Label: step.Control.name(), IsText: step.Op == policy.Type,
			IsLong: step.Control.Long, IsBox: isBox,
			Denies: step.Part == policy.Removed || step.Op == policy.Uncheck || isBox && wording.IsNo(step.Text),
		})
	}
	return w
}
