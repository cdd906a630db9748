package batch

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/page/chromium"
)

const lastStage = 3

// An Action is what will be done to one item: a request, with its tokens as {{slots}}, or a goal with its values.
type Action struct {
	Item    string            `json:"item"`
	Verdict string            `json:"verdict"`
	Page    string            `json:"page"`
	Request *chromium.Request `json:"request,omitempty"`
	Goal    string            `json:"goal,omitempty"`
	Values  map[string]string `json:"values,omitempty"`

	item *Item
}

// String describes the action in full on one line, which holds untrusted text.
func (a *Action) String() string {
	if a.Request == nil {
		return fmt.Sprintf("at %s: %s", a.Page, goal.Expand(a.Goal, a.Values))
	}
	line := strings.TrimSpace(a.Request.Method + " " + a.Request.URL + " " + a.Request.Body)
	for _, name := range sortedKeys(a.Request.Header) {
		if name != "Content-Type" {
			line += fmt.Sprintf(" [%s: %s]", name, a.Request.Header[name])
		}
	}
	return line
}

// target says where the action goes, for the audit log.
func (a *Action) target() string {
	if a.Request == nil {
		return a.Goal
	}
	address, _, _ := strings.Cut(a.Request.URL, "?")
	return a.Request.Method + " " + address
}

// A Plan is every action that is left, in order.
type Plan struct {
	Run   string `json:"run"`
	Stage int    `json:"stage"`
	// Digest names this plan, with the definition and the verdicts that it came from.
	Digest string `json:"plan"`
	// Next is how many of the actions one approval carries out.
	Next      int       `json:"next"`
	Escalated int       `json:"escalated"`
	Actions   []*Action `json:"actions"`
}

// Plan returns the actions that the verdicts call for, without the browser.
func (s *Service) Plan(ctx context.Context, run string) (*Plan, error) {
	all, err := s.load(ctx, run)
	if err != nil {
		return nil, err
	}
	return all.plan()
}

func (d *Definition) isPlanned(item *Item) bool {
	return item.State == Waiting && d.Verdicts[item.Verdict].acts()
}

func (all *snapshot) plan() (*Plan, error) {
	if all.locked {
		return nil, ErrLocked
	}
	plan := &Plan{Run: all.ID, Stage: all.Stage, Actions: []*Action{}}
	for _, item := range all.items {
		if item.Verdict == Escalate {
			plan.Escalated++
		} else if all.definition.isPlanned(item) {
			action, err := all.definition.actionFor(item)
			if err != nil {
				return nil, fmt.Errorf("item %q: %w", item.ID, err)
			}
			plan.Actions = append(plan.Actions, action)
		}
	}
	all.order(plan.Actions)
	size := all.definition.Limits.BatchSize
	plan.Next = min([lastStage]int{1, 3, size}[all.Stage-1], size, len(plan.Actions))
	plan.Digest = digest(all.Created, all.Revision, all.definition, plan)
	return plan, nil
}

// order has the small stages try each kind of action, and puts last the items that could not be reread.
func (all *snapshot) order(actions []*Action) {
	proven, routine := map[string]bool{}, map[*Action]int{}
	for _, item := range all.items {
		proven[item.Verdict] = proven[item.Verdict] || item.State == Applied
	}
	for _, action := range actions {
		if proven[action.Verdict] {
			routine[action] = 1
		}
		proven[action.Verdict] = true
	}
	slices.SortStableFunc(actions, func(a, b *Action) int {
		return cmp.Or(a.item.Setbacks-b.item.Setbacks, routine[a]-routine[b])
	})
}

// slots returns what an item's templates may name.
func (item *Item) slots() map[string]string {
	slots := map[string]string{"id": item.ID}
	maps.Copy(slots, item.Values)
	maps.Copy(slots, item.With)
	return slots
}

func (d *Definition) actionFor(item *Item) (*Action, error) {
	v, slots := d.Verdicts[item.Verdict], item.slots()
	action := &Action{Item: item.ID, Verdict: item.Verdict, Page: item.URL, Goal: v.Goal, item: item}
	if v.Request == nil {
		action.Values = map[string]string{}
		for _, slot := range goal.Slots(v.Goal) {
			action.Values[slot] = slots[slot]
		}
		return action, nil
	}
	// A token's stand-in passes every escape unchanged, and then becomes its slot.
	var pairs []string
	for i, name := range d.Item.Tokens {
		slots[name] = fmt.Sprintf("9%03d7310598264917", i)
		pairs = append(pairs, slots[name], "{{"+name+"}}")
	}
	request, err := d.render(v.Request, func(slot string) string { return slots[slot] })
	show := strings.NewReplacer(pairs...).Replace
	request.URL, request.Body, action.Request = show(request.URL), show(request.Body), &request
	for name, value := range request.Header {
		request.Header[name] = show(value)
	}
	return action, err
}

// Describe returns the first actions, one a line, and a summary. It is safe to print.
func (p *Plan) Describe(first int) string {
	var text strings.Builder
	for i, action := range p.Actions[:min(first, len(p.Actions))] {
		when := "later"
		if i < p.Next {
			when = "next"
		}
		line := fmt.Sprintf("%s %s: %s", action.Verdict, action.Item, action)
		fmt.Fprintf(&text, "%-6s%s\n", when, output.Printable(line))
	}
	fmt.Fprintf(&text, "plan %s of %s: stage %d takes %d of %d actions; %d escalated\n",
		p.Digest, p.Run, p.Stage, p.Next, len(p.Actions), p.Escalated)
	return text.String()
}
