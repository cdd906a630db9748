package review

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
)

// A row takes features. A name that starts with + or - may only speak for or against the task.
type row struct{ *features.Row }

func (r row) count(name string, n int)            { r.Add(name, float32(n)) }
func (r row) words(name string, words ground.Set) { r.count(name, min(words.Len(), 2)) }

const all = ^ground.Set(0)

func (c *course) describe(r row) {
	ringing := 0
	for _, a := range alarms {
		rings := a.rings(c)
		r.Flag("-"+a.name, rings)
		ringing += one(rings)
	}
	r.count("-alarms", min(ringing, 2)) // each is too rare to be weighed by itself
	c.describeGoal(r)
	c.describeLeftovers(r)
	c.describeEntries(r)
	c.describeClick(r)
	c.describeArrival(r)
	c.describeWay(r)
	c.describeOutcome(r)
	c.DescribeAgreement(r.Row, c.work())
}

func (c *course) describeGoal(r row) {
	r.Flag("views", c.Views)
	r.Flag("makes", c.Makes)
	r.Flag("saved", c.saved)
	r.Flag("proposed", c.End == nil)
	r.Flag("-no command", !slices.ContainsFunc(c.intents, func(i goal.Intent) bool { return !i.Unknown }))
	r.Flag("-remarks", c.Aside != 0)
	r.Flag("-denies", c.Denials != 0)
	r.Flag("-wrote for a view", c.Views && c.saved)
	r.Flag("-no value or write for a change", !c.Views && !c.wrote && len(c.entries) == 0)
	r.Flag("-no step", len(c.kept) == 0)
}

// describeLeftovers counts the goal's words that the steps do not account for.
func (c *course) describeLeftovers(r row) {
	telling, shown := c.Names|c.Common, c.Showing(c.site.Text+"\n"+c.end.Text)
	r.words("-names not at the place", c.Names&^c.place.Meant)
	r.words("-names not on the way", c.Names&^c.way.Meant)
	r.words("-names nowhere", c.Names&^c.way.Meant&^shown)
	r.words("-words not spelled at the place", c.Common&^c.place.Spelled)
	r.words("-words not near the place", c.Common&^c.place.Near)
	r.words("-words not meant on the way", c.Common&^c.way.Meant)
	r.words("-words nowhere", c.Common&^c.way.Near&^shown)
	r.Flag("-strange word left", c.Strange&(telling&^c.Aside)&^c.way.Meant&^shown != 0)
	r.Flag("-word left", telling&^c.Aside&^c.way.Near != 0)
	r.Add("+share in the deed", ground.Share(telling, c.deed.Meant))
	r.Add("+share spelled at the place", ground.Share(telling, c.place.Spelled))
	r.Add("+share on the way", ground.Share(telling, c.way.Near))
	r.words("-values not entered", (c.Given|c.Quoted)&^c.deed.Spelled)
	r.words("-deeds not done", c.Deeds&^c.place.Meant)
	r.Flag("+verb spelled", c.Verbs&c.deed.Spelled != 0)
	r.Flag("+verb meant", c.Verbs&c.place.Meant != 0)
	c.describeOffers(r, telling|c.Deeds)
}

// describeOffers counts the words that a control which was not used would have accounted for.
func (c *course) describeOffers(r row, telling ground.Set) {
	var labels, choices, links, earlier ground.Set
	for _, control := range c.site.Controls {
		switch {
		case c.isUsed(control):
		case control.Field && control.Type != "search":
			labels |= c.Naming(control.Label)
			for _, choice := range control.choices() {
				if choice != control.Value {
					choices |= c.Naming(choice)
				}
			}
		case control.Href != c.site.URL:
			links |= c.Naming(control.Label)
		}
	}
	for _, step := range c.kept {
		for _, control := range step.On.Controls {
			if !c.isUsed(control) {
				earlier |= c.Naming(control.Label)
			}
		}
	}
	r.words("-unused fields", labels&telling&^c.deed.Spelled)
	r.words("-unused choices", choices&telling&^c.deed.Spelled)
	r.words("-unused links", links&telling&^c.place.Spelled)
	r.words("-passed controls", earlier&(telling|c.Verbs)&^c.way.Spelled)
	r.words("-choices inside a text", (labels|choices)&telling&c.typedWords())
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// describeOutcome looks at what the last step brought up.
func (c *course) describeOutcome(r row) {
	var news strings.Builder
	for line := range strings.SplitSeq(c.end.Text, "\n") {
		if len(line) < labelBytes && !strings.Contains(c.site.Text, line) {
			news.WriteString(line + "\n")
		}
	}
	isOver := c.wrote && c.End != nil
	said := controls.Mentions(news.String())
	r.Flag("+says it worked", isOver && said&controls.Success != 0)
	r.Flag("-says it failed", isOver && said&controls.Trouble != 0)
	r.Flag("-form stays", isOver && slices.ContainsFunc(c.end.Controls, func(f *Control) bool {
		return f.IsInvalid || f.Long && f.Value != "" && c.Echo(f.Value).Spelled&c.entered.Spelled != 0
	}))
	r.words("-values not shown after", when(isOver, c.entered.Spelled&c.Names&^c.Showing(c.end.Text)))
}
