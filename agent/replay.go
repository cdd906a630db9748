package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// memory replays the skill that a run found, and writes down the one that it makes.
type memory struct {
	known   *Skill      // nil for a new task
	ahead   []SkillStep // of known, for the clause under way
	clause  int
	written Skill
	madeAt  []string // the address of the page of each written step
	decided bool     // a move was not the skill's
	strayed bool     // and it may have left the page that the steps ahead were made on
}

func (r *run) keepsSkills() bool { return r.agent.Skills != nil && !r.task.NoSkill }

func (r *run) recall(ctx context.Context, start string) (err error) {
	site := parseSite(start)
	site.RawQuery, site.Fragment, site.User = "", "", nil
	skill := Skill{
		Version: skillVersion, Site: r.secrets.mask(site.String()), Goal: r.task.Goal,
		Values: slices.Sorted(maps.Keys(r.task.Values)),
	}
	task := []string{strings.TrimSuffix(skill.Site, "/"), strings.Join(strings.Fields(skill.Goal), " ")}
	skill.ID = digest(append(task, skill.Values...)...)
	r.memory.written = skill
	if !r.keepsSkills() {
		return nil
	}
	r.memory.known, err = LoadSkill(ctx, r.agent.Skills, skill.ID)
	if err != nil && !errors.Is(err, ErrNoSkill) && !errors.Is(err, errNewerSkill) {
		r.warn(err)
	}
	if errors.Is(err, errNewerSkill) {
		return err
	}
	return nil
}

// turnTo begins a clause, and reports whether there is one.
func (m *memory) turnTo(clause int) bool {
	m.clause, m.strayed = clause, false
	if m.known != nil {
		m.ahead = slices.DeleteFunc(slices.Clone(m.known.Steps), func(step SkillStep) bool {
			return step.Clause != clause
		})
	}
	return clause >= 0
}

// keepsToGrammar reports whether the skill enters values, and all as the goal's grammar parts them.
func (m *memory) keepsToGrammar() bool {
	enters := func(step SkillStep) bool { return step.Entry != "" }
	isSaid := func(step SkillStep) bool { return policy.IsSaid(step.Entry) }
	return m.known != nil && slices.ContainsFunc(m.known.Steps, enters) && !slices.ContainsFunc(m.known.Steps, isSaid)
}

// entersValues reports whether the skill enters any for the clause under way.
func (m *memory) entersValues() bool {
	return m.known != nil && slices.ContainsFunc(m.known.Steps, func(step SkillStep) bool {
		return step.Clause == m.clause && step.Entry != ""
	})
}

func (m *memory) expects() bool { return len(m.ahead) > 0 }

// recalled returns the skill's next move that fits the page. It passes over a
// banner that is absent, and over steps that were only the way to a later one.
func (r *run) recalled() (choice, bool) {
	m := &r.memory
	for i, step := range m.ahead {
		move, fits := r.moveOf(step)
		switch {
		case fits && r.isDetour(move):
		case fits && move.Control != nil && move.Control.Covered && r.slips == 0 &&
			len(r.plan.Clearing(r.view.scene())) > 0:
			return choice{}, false
		case fits && !r.plan.Barred(r.view.scene(), move):
			if r.slips > 0 && move.Control != nil && move.Control.Covered {
				return choice{}, false
			}
			m.ahead = m.ahead[i:]
			return choice{Move: move, by: "skill"}, true
		case r.isEntered(step):
		case step.Purpose != policy.Clears && step.Purpose != policy.Nears &&
			(step.Purpose != policy.Enters || step.Entry != ""):
			return choice{}, false
		}
	}
	return choice{}, false
}

// isEntered reports whether a step's value was entered already, by a move that was not the skill's.
func (r *run) isEntered(step SkillStep) bool {
	return step.Purpose == policy.Enters && step.Entry != "" && r.plan.Entry(step.Entry) == nil &&
		!policy.IsSaid(step.Entry)
}

// isDetour reports whether a move turns the page of a list that shows the skill's target already.
func (r *run) isDetour(move policy.Move) bool {
	if move.Purpose != policy.Nears || move.Control != nil && move.Control.Means&(controls.Next|controls.More) == 0 {
		return false
	}
	last := r.memory.ahead[len(r.memory.ahead)-1]
	_, fits := r.moveOf(last)
	return fits && last.Purpose == policy.Finishes && last.Target != nil && last.Target.Ordinal == 0 &&
		len(r.plan.Waiting()) == 0
}

func (r *run) moveOf(step SkillStep) (move policy.Move, fits bool) {
	if step.Target == nil {
		return r.moveOn(step, nil)
	}
	return r.moveOn(step, r.find(*step.Target))
}

// moveOn returns a step's move on a control, which is nil if the step has none or has lost it.
func (r *run) moveOn(step SkillStep, c *controls.Control) (move policy.Move, fits bool) {
	// A plan may only press, where the goal's grammar sees a value: "choose the Team plan".
	onlyPresses := step.Purpose == policy.Finishes && len(r.plan.Waiting()) > 0 && !r.memory.entersValues()
	if c != nil && (onlyPresses || policy.IsSaid(step.Entry) && r.plan.Entry(step.Entry) == nil) {
		r.plan.Resume(r.view.scene(), c)
	}
	move = policy.Move{
		Op: step.Op, Text: step.Text, Purpose: step.Purpose, Entry: r.plan.Entry(step.Entry), Field: step.Field,
		Part: step.Part, Partial: step.Partial, Counts: step.Counts,
	}
	switch {
	case step.Only != "" && step.Only != r.valuesDigest(move), step.Entry != "" && move.Entry == nil:
		return move, false
	case step.Counts && step.Target != nil && step.Target.Ordinal == 0:
		return r.plan.Counted(r.view.scene(), move)
	case step.Op == policy.See:
		return move, slices.ContainsFunc(r.plan.Proofs(r.view.scene()), func(quote string) bool {
			return r.reads(quote, step.Text)
		})
	case step.Target == nil:
		return move, (Action{Op: step.Op, Text: step.Text}).validate() == nil
	}
	move.Control = c
	return move, move.Control != nil && (step.Op != Type || policy.Admits(step.Field, move.Control))
}

// matching returns the usable controls that fit a description. Links to one place count once.
func (r *run) matching(t Target) (matches []*controls.Control) {
	if t.Ordinal != 0 {
		if row := r.plan.NthRow(r.view.scene(), t.Ordinal); row != nil {
			return []*controls.Control{row}
		}
		return nil
	}
	for _, c := range r.view.Controls {
		if c.Role == t.Role && !c.Disabled && r.reads(c.Label, t.Label) && r.reads(c.Group, t.Group) &&
			r.standsBy(c, t.Row) {
			matches = append(matches, c)
		}
	}
	narrow := func(keep func(*controls.Control) bool) { matches = policy.Narrow(matches, keep) }
	if t.Context != "" {
		matches = slices.DeleteFunc(matches, func(c *controls.Control) bool {
			return !r.reads(c.Surroundings(), t.Context)
		})
	}
	narrow(func(c *controls.Control) bool { return c.Name == t.Name })
	narrow(func(c *controls.Control) bool { return !c.Closed })
	narrow(func(c *controls.Control) bool { return !c.Covered })
	narrow(func(c *controls.Control) bool { return t.Href != "" && c.Href == t.Href })
	narrow(func(c *controls.Control) bool { return c.Label == goal.Expand(t.Label, r.values) })
	return policy.OncePerPlace(matches)
}

// find returns the control that a step was made on, or nil. As with a recipe, a selector counts only while its
// fingerprint holds; it tells twins apart, and follows a field or a link that has been reworded.
func (r *run) find(t Target) *controls.Control {
	matches, located := r.matching(t), r.locate(t)
	switch {
	case len(matches) == 1 && t.Nth <= 1:
		return matches[0]
	case slices.Contains(matches, located):
		return located
	case t.Nth > 0 && t.Nth <= len(matches):
		return matches[t.Nth-1]
	case len(matches) > 0 || located == nil || len(goal.Slots(t.Label)) > 0 || !r.standsBy(located, t.Row):
		return nil
	case keepsIdentity(t, located):
		return located
	}
	return nil
}

func (r *run) locate(t Target) *controls.Control {
	selector, err := page.Compile(t.Selector)
	if t.Selector == "" || err != nil {
		return nil
	}
	nodes := selector.All(r.view.page.Root)
	for _, c := range r.view.Controls {
		if len(nodes) == 1 && c.Element.Node == nodes[0] && c.Role == t.Role && !c.Disabled &&
			!t.Fingerprint.Moved(nodes[0]) {
			return c
		}
	}
	return nil
}

// addLocator gives a target a selector that ages well, if the control has one that holds none of the values.
func (r *run) addLocator(t *Target, c *controls.Control) {
	found, _ := locator.NewProver(r.view.page).Find([]*page.Element{c.Element}, locator.Search{Most: 1})
	f := &locator.Fingerprint{Lineage: locator.Lineage(c.Element.Node), Class: c.Element.Attr("class")}
	if len(t.Row) > 0 || len(goal.Slots(t.Label)) > 0 || r.holdsValue(f.Lineage+" "+f.Class) {
		return
	}
	t.Fingerprint = f
	if !r.holdsValue(c.Href) {
		t.Href = c.Href
	}
	if len(found) > 0 && found[0].Cost < locator.Positional && !r.holdsValue(found[0].CSS) {
		t.Selector = found[0].CSS
	}
}

// holdsValue reports whether the words of a value stand in an address or in markup.
func (r *run) holdsValue(text string) bool {
	if plain, err := url.QueryUnescape(text); err == nil {
		text = plain
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(r.values)), func(value string) bool {
		return lang.Count(value) > 0 && strings.Contains(spaced(text), spaced(value))
	})
}

// reads reports whether a text is a template with its values. A number may
// have changed, unless the goal names it.
func (r *run) reads(text, template string) bool {
	wanted := goal.Expand(template, r.values)
	if strings.EqualFold(text, wanted) {
		return true
	}
	got, want := lang.Split(text), lang.Split(wanted)
	return len(want) > 0 && slices.EqualFunc(got, want, func(a, b string) bool {
		return a == b || len(want) > 1 && wording.IsNumeral(a) && wording.IsNumeral(b) &&
			!slices.Contains(r.clauseWords(), b)
	})
}

func (r *run) clauseWords() []string {
	text := goal.Expand(r.plan.Intent().Text+" "+r.plan.Intent().Target, r.values)
	for _, entry := range r.plan.Waiting() {
		text += " " + goal.Expand(entry.Readings[0].Value, r.values)
	}
	return lang.Split(text)
}

// standsBy reports whether all the words are in a control's row or heading, or the page's title.
func (r *run) standsBy(c *controls.Control, templates []string) bool {
	if len(templates) == 0 {
		return true
	}
	around := spaced(r.around(r.view, c))
	return !slices.ContainsFunc(templates, func(template string) bool {
		return !strings.Contains(around, spaced(goal.Expand(template, r.values)))
	})
}

// spaced returns the words of a text with a space round each.
func spaced(text string) string { return " " + strings.Join(lang.Split(text), " ") + " " }

func (r *run) around(v *View, c *controls.Control) string {
	if c.Row != "" {
		return c.Row
	}
	return c.Heading + " " + v.Title
}

// slotsOf returns the values by which a move may have been chosen.
func (r *run) slotsOf(move policy.Move) []string {
	text := r.plan.Intent().Target
	if move.Entry != nil {
		text = move.Entry.Readings[0].Value + move.Entry.Readings[0].Field
	}
	return slices.DeleteFunc(goal.Slots(text), func(slot string) bool { return r.values[slot] == "" })
}

func (r *run) valuesDigest(move policy.Move) string {
	var values []string
	for _, slot := range r.slotsOf(move) {
		values = append(values, r.values[slot])
	}
	return digest(values...)
}

// templated puts slots in place of the values that stand in a text as whole words.
func (r *run) templated(text string, slots []string) string {
	for _, slot := range slots {
		value := r.values[slot]
		for at := 0; at+len(value) <= len(text); at++ {
			before, after := text[:at], text[at+len(value):]
			if strings.EqualFold(text[at:at+len(value)], value) &&
				lang.Count(before)+lang.Count(value)+lang.Count(after) == lang.Count(text) {
				text = before + "{{" + slot + "}}" + after
				break
			}
		}
	}
	return text
}

// describe writes a move down, while the view is still the one that it was chosen in.
func (r *run) describe(move policy.Move) SkillStep {
	step := SkillStep{
		Clause: r.memory.clause, Op: move.Op, Purpose: move.Purpose, Text: move.Text, Field: move.Field,
		Part: move.Part, Partial: move.Partial, Counts: move.Counts,
	}
	slots := r.slotsOf(move)
	if move.Entry != nil {
		step.Entry = r.plan.NameOf(move.Entry)
	}
	if move.Op == policy.See {
		step.Text = r.templated(move.Text, slots)
	}
	c := move.Control
	if c != nil {
		step.Target = r.targetOf(move, slots)
	}
	finishes := move.Purpose == policy.Finishes
	general := c == nil && move.Op != policy.See || move.Purpose == policy.Clears || move.Op == Key ||
		c != nil && (c.Means&(controls.Next|controls.More) != 0 ||
			move.Entry == nil && (c.Dialog != nil || r.plan.Filling() && (c.Submits || finishes)))
	// The way through an application's menus is the same whatever the values.
	if move.Purpose == policy.Nears && c != nil {
		isMenu := c.Row == "" && move.Entry == nil && len(wording.Read(c.Label).Strange()) == 0
		general = general || isMenu || r.spellsOut(c.Label)
	}
	written, _ := json.Marshal(step) // it holds only strings and numbers
	named := goal.Slots(string(written))
	if !general && slices.ContainsFunc(slots, func(slot string) bool { return !slices.Contains(named, slot) }) {
		step.Only = r.valuesDigest(move)
	}
	return step
}

// spellsOut reports whether the clause holds a label's words, whatever its values.
func (r *run) spellsOut(label string) bool {
	said := lang.Split(r.plan.Intent().Target)
	return label != "" &&
		!slices.ContainsFunc(lang.Split(label), func(word string) bool { return !slices.Contains(said, word) })
}

func (r *run) targetOf(move policy.Move, slots []string) *Target {
	c, intent := move.Control, r.plan.Intent()
	if intent.Ordinal != 0 && move.Purpose == policy.Finishes && c == r.plan.NthRow(r.view.scene(), intent.Ordinal) {
		return &Target{Role: c.Role, Ordinal: intent.Ordinal}
	}
	t := &Target{Role: c.Role, Label: c.Label, Name: c.Name, Group: c.Group}
	if move.Op == Click || move.Op == Check && move.Text == "" {
		t.Label = r.templated(c.Label, slots)
	}
	if move.Purpose == policy.Finishes && !r.plan.Filling() || move.Purpose == policy.Nears && c.Row != "" {
		literal := goal.ExpandFunc(intent.Target, func(string) (string, bool) { return " ", true })
		for _, word := range append(strings.Fields(literal), braced(slots)...) {
			if !strings.Contains(strings.ToLower(t.Label), strings.ToLower(word)) && !wording.IsFiller(word) &&
				r.standsBy(c, []string{word}) {
				t.Row = append(t.Row, word)
			}
		}
	}
	if matches := r.matching(*t); len(matches) > 1 && c.Href != "" {
		t.Href = c.Href
	} else if len(matches) > 1 {
		t.Context = c.Surroundings()
	}
	if matches := r.matching(*t); len(matches) > 1 {
		t.Nth = slices.Index(matches, c) + 1
	}
	r.addLocator(t, c)
	t.Likeness = r.likenessOf(t, move)
	return t
}

func braced(slots []string) (templates []string) {
	for _, slot := range slots {
		templates = append(templates, "{{"+slot+"}}")
	}
	return templates
}

// note adds a step that was taken to the skill being written.
func (m *memory) note(step SkillStep, made choice, address string) {
	m.written.Steps, m.madeAt = append(m.written.Steps, step), append(m.madeAt, address)
	follows := made.by == "skill" || made.heals
	m.strayed = !follows && (m.strayed || step.Purpose != policy.Enters && step.Purpose != policy.Clears)
	switch {
	case follows:
		m.ahead, m.decided = m.ahead[1:], m.decided || made.heals
	case len(m.ahead) > 0 && step.Purpose == m.ahead[0].Purpose && step.Entry == "":
		m.ahead, m.decided = m.ahead[1:], true // the decision has taken this step's place
	default:
		m.decided = true
	}
}

// forgetSince takes out the steps of a way that led nowhere, which began when the clause left a page.
func (m *memory) forgetSince(address string) {
	for i, step := range m.written.Steps {
		if step.Clause == m.clause && m.madeAt[i] == address && step.Purpose != policy.Clears {
			m.written.Steps, m.madeAt = m.written.Steps[:i], m.madeAt[:i]
			return
		}
	}
}

// remember keeps the skill of a finished task. Failing to is only a warning.
func (r *run) remember(ctx context.Context) {
	m := &r.memory
	switch {
	case !r.keepsSkills():
		return
	case m.known == nil:
		r.result.Skill = Learned
	case m.decided:
		r.result.Skill = Repaired
	default:
		r.result.Skill = Replayed
		return
	}
	m.written.Learned, m.written.Shortcut = time.Now().UTC().Truncate(time.Second), r.findFeed(ctx)
	data, err := json.Marshal(m.written)
	if err == nil {
		err = r.agent.Skills.Put(ctx, skillPrefix+m.written.ID, data)
	}
	if err != nil {
		r.result.Skill = ""
		r.warn(fmt.Errorf("the skill was not kept: %w", err))
	}
}
