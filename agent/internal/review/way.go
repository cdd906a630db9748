package review

import (
	"math"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/wording"
)

// chiefClick returns the last click that was more than the sending of a form, or nil.
func (c *course) chiefClick() *Step {
	switch {
	case c.last == nil || len(c.entries) == 0 || c.last.Control.Href != "":
		return c.last
	case len(c.ways) > 0:
		return &c.ways[len(c.ways)-1]
	}
	return nil
}

// describeClick holds the chief click against the other controls of its page.
func (c *course) describeClick(r row) {
	step := c.chiefClick()
	cover, strays, rivals, twins := float32(1), 0, 0, 0
	if step != nil {
		cover, strays = c.Cover(step.Control.Label, all)
		rivals, twins = c.rivalsOf(*step)
	}
	r.Add("+click asked", cover)
	r.count("-words of click unasked", min(strays, 4))
	r.count("-better controls", min(rivals, 3))
	r.count("-twins of click", min(twins, 3))
}

// rivalsOf counts the controls that have more of the goal than that of a step, and those like it that have as much.
func (c *course) rivalsOf(step Step) (rivals, twins int) {
	telling := c.Names | c.Common | c.Deeds
	worth := func(control *Control) int {
		return (c.Spelling(control.Label)&telling).Len()*2 + (c.Spelling(control.Row) & telling).Len()
	}
	own := worth(step.Control)
	for _, other := range step.On.Controls {
		switch isAlike := other.Label == step.Control.Label; {
		case other.Field, other.Href == step.Control.Href && (other.Href != "" || other.Row == step.Control.Row):
		case other.Href == step.On.URL:
		case isAlike && worth(other) >= own:
			twins++
		case worth(other) > own:
			rivals++
		}
	}
	return rivals, twins
}

// describeArrival holds the page that the task worked on, or ended on, against the goal.
func (c *course) describeArrival(r row) {
	heading, _ := c.Cover(c.site.Heading, all)
	title, _ := c.Cover(c.site.Title, all)
	own, gains := c.Echo(c.site.subject()), 1
	if n := len(c.ways); n > 0 {
		before := c.Echo(c.ways[n-1].On.subject())
		if n > 1 {
			before = before.Or(c.Echo(c.ways[n-2].Control.Label))
		}
		own = own.Or(c.Echo(c.ways[n-1].Control.Label))
		gains = (own.Meant &^ before.Meant & (c.Names | c.Common | c.Verbs)).Len()
	}
	onlyViews := !c.wrote && c.site.URL != c.start().URL
	r.Add("+page's name asked", max(heading, title))
	r.count("+last link gains", min(gains, 2))
	r.words("-not in the page's name", when(onlyViews, (c.Names|c.Common)&^own.Meant&^c.entered.Spelled))
	r.Flag("-ends on results", c.end.showsResults() && c.Saying(" search find look ") == 0)
	r.Flag("-ends on a query", onlyViews && strings.Contains(c.end.URL, "?"))
	r.Flag("-ends in an editor", onlyViews && c.follows("edit", "change", "add", "new") && c.Views)
}

func when(holds bool, words ground.Set) ground.Set {
	if holds {
		return words
	}
	return 0
}

// follows reports whether the last link opens with one of some words.
func (c *course) follows(words ...string) bool {
	if len(c.ways) == 0 {
		return false
	}
	label := wording.Read(c.ways[len(c.ways)-1].Control.Label)
	return len(label) > 0 && label[:1].Has(words...)
}

func (c *course) describeWay(r row) {
	least, planned, guesses, strange := 1.0, 0.0, 0, 0
	for _, step := range c.kept {
		if step.Planned {
			planned = step.Probability
			continue
		}
		if step.Probability > 0 {
			least = min(least, step.Probability)
		}
		guesses += one(step.Probability > 0 && step.Probability < policy.Sure)
	}
	for _, step := range c.ways {
		strange += one(c.Echo(step.Control.Label+" "+step.Control.Row).Near&(c.Names|c.Common|c.Verbs) == 0)
	}
	arrival, chosen := c.arrival(), 0
	for _, step := range c.entries {
		chosen += one(step.Probability != policy.Grounded && !step.Planned && step.Purpose == policy.Enters &&
			step.Op != policy.Click)
	}
	r.Flag("page was weighed", arrival > 0)
	r.Add("+odds of the page", logOdds(arrival))
	r.Flag("-values placed by grammar", chosen > 0)
	r.Flag("-sought and placed by grammar", chosen > 0 && len(c.ways) > 1)
	r.Add("+least probability", float32(least))
	r.count("-guesses", min(guesses, 3))
	r.count("-dead ends", min(len(c.Steps)-len(c.kept), 4))
	r.count("-links", min(len(c.ways), 4))
	r.count("-links unasked", min(strange, 3))
	r.count("-links away from this", min(len(c.ways), 3)*one(c.Saying(" this here ") != 0))
	r.Flag("-new thing in an editor", c.Makes && c.follows("edit", "change"))
	r.Flag("-old thing in a new form", !c.Makes && c.follows("add", "new", "create"))
	r.Flag("was planned", planned > 0)
	r.Add("+odds of the plan", logOdds(planned))
	r.Flag("-unplanned", c.Unplanned && arrival == 0)
}

// logOdds is 0 for a choice that was not made.
func logOdds(probability float64) float32 {
	const surest = 0.98
	if probability = min(probability, surest); probability == 0 {
		return 0
	}
	return float32(math.Log(probability / (1 - probability)))
}

// arrival returns the probability with which the last page was chosen among those read ahead, or 0 if it was not.
func (c *course) arrival() float64 {
	if n := len(c.kept); n > 0 && c.kept[n-1].Tries && c.kept[n-1].Purpose == policy.Finishes && len(c.entries) == 0 {
		if step := c.kept[n-1]; step.Op == policy.Click || step.Op == policy.Visit {
			return step.Probability
		}
	}
	return 0
}
