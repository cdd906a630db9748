package review

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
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

// typedWords returns those that were typed with no quotation marks to say where they end.
func (c *course) typedWords() (words ground.Set) {
	for _, step := range c.entries {
		if step.Op == policy.Type {
			words |= c.Echo(c.valueOf(step)).Spelled &^ c.Quoted
		}
	}
	return words
}

// doubts counts what is odd about the values that were entered.
type doubts struct {
	unnamedTexts, unnamedChoices, replaced, rewritten, runOn, unlisted, cleared, strays, twice int

	leastLabel, leastValue float32
}

func (c *course) describeEntries(r row) {
	d := doubts{leastLabel: 1, leastValue: 1}
	for i, step := range c.entries {
		if step.Purpose != policy.Queries {
			c.doubtField(&d, step)
		}
		c.doubtValue(&d, step)
		if slices.ContainsFunc(c.entries[:i], func(s Step) bool { return s.Control.name() == step.Control.name() }) {
			d.twice++
		}
	}
	r.count("entries", min(len(c.entries), 3))
	r.count("-texts in unnamed fields", d.unnamedTexts)
	r.count("-choices in unnamed fields", d.unnamedChoices)
	r.count("-unnamed values replaced", d.replaced)
	r.count("-long texts replaced", d.rewritten)
	r.count("-texts that run on", d.runOn)
	r.count("-choices not listed", d.unlisted)
	r.count("-boxes cleared", d.cleared)
	r.count("-words of choices unasked", d.strays)
	r.count("-fields filled twice", d.twice)
	r.Add("+least label asked", d.leastLabel)
	r.Add("+least value asked", d.leastValue)
	r.words("-words typed unquoted", c.typedWords()&c.Common)
	r.words("-words left beside a value", c.entered.Spelled.Beside()&(c.Common|c.Names)&^c.way.Near)
}

func (c *course) doubtField(d *doubts, step Step) {
	field, others := step.Control, all&^c.Echo(c.valueOf(step)).Spelled
	if step.Op != policy.Type && step.Op != policy.Select {
		return
	}
	cover, _ := c.Cover(field.Label, others)
	if slots := strings.Join(goal.Slots(step.Text), " "); slots != "" {
		cover = max(cover, float32(wording.Read(slots).Cover(wording.Read(field.Label))))
	}
	d.leastLabel = min(d.leastLabel, cover)
	isNamed, replaces := cover >= 0.3, field.Value != "" && step.Op == policy.Type && step.Part == ""
	d.unnamedTexts += one(!isNamed && step.Op == policy.Type)
	d.unnamedChoices += one(!isNamed && step.Op == policy.Select)
	d.replaced += one(replaces && cover < 0.9)
	d.rewritten += one(replaces && field.Long)
}

func (c *course) doubtValue(d *doubts, step Step) {
	value := c.valueOf(step)
	if step.Op == policy.Type {
		own := c.Echo(value).Spelled
		isJoint := func(word string) bool { return wording.Among(" in on to for with and from at under my ", word) }
		d.runOn += one(own&c.Quoted == 0 && slices.ContainsFunc(strings.Fields(value), isJoint))
		return
	}
	cover, strays := c.Cover(value, all)
	isListed := slices.ContainsFunc(step.Control.Options, func(option string) bool {
		return strings.Contains(wording.Squeeze(value), wording.Squeeze(option)) && option != ""
	})
	d.leastValue, d.strays = min(d.leastValue, cover), d.strays+min(strays, 2)
	d.unlisted += one(step.Op == policy.Select && !isListed)
	d.cleared += one(step.Op == policy.Uncheck || step.Op == policy.Check && wording.IsNo(step.Text))
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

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
	least, guesses, strange := 1.0, 0, 0
	for _, step := range c.kept {
		if step.Probability > 0 {
			least = min(least, step.Probability)
		}
		guesses += one(step.Probability > 0 && step.Probability < policy.Sure)
	}
	for _, step := range c.ways {
		strange += one(c.Echo(step.Control.Label+" "+step.Control.Row).Near&(c.Names|c.Common|c.Verbs) == 0)
	}
	arrival, chosen := 0.0, 0
	if n := len(c.kept); n > 0 && c.kept[n-1].Tries && c.kept[n-1].Purpose == policy.Finishes && len(c.entries) == 0 {
		arrival = c.kept[n-1].Probability
	}
	for _, step := range c.entries {
		chosen += one(step.Probability != policy.Grounded && step.Purpose == policy.Enters && step.Op != policy.Click)
	}
	r.Flag("-page was weighed", arrival > 0)
	r.Add("+arrival", float32(arrival))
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
