package review

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/ground"
	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/wording"
)

// typedWords returns those that were typed with no quotation marks to say where they end.
func (c *course) typedWords() (words ground.Set) {
	for _, step := range c.entries {
		if step.Op == policy.Type && len(goal.Slots(step.Text)) == 0 {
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
