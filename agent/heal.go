package agent

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/internal/heirs"
	"github.com/dowse/dowse/internal/wording"
)

// A Likeness is what the healer knows of a control. Of the page's words it holds only hashes.
type Likeness struct {
	Effect   controls.Effect `json:"effect"`
	Portrait *heirs.Portrait `json:"portrait"`
	// Others marks the other labels that its role had on the page, since what was passed over is no heir.
	Others heirs.Marks `json:"others,omitempty"`
	// Row is a digest of what its row was about.
	Row string `json:"row,omitempty"`
}

// likenessOf returns nil for a step that is never healed, or whose skill is not kept.
func (r *run) likenessOf(t *Target, move policy.Move) *Likeness {
	c := move.Control
	if !r.keepsSkills() || t.Nth > 0 || move.Counts || move.Purpose == policy.Clears || len(goal.Slots(t.Label)) > 0 ||
		destroys(c) {
		return nil
	}
	peers := r.peers(c.Role)
	l := &Likeness{Effect: c.Effect, Portrait: r.lineUp(peers).Portray(c), Row: r.subjectOfRow(c)}
	for _, other := range peers {
		if label := r.plainly(other.Label); label != r.plainly(c.Label) {
			l.Others = l.Others.WithText(label)
		}
	}
	return l
}

func (r *run) peers(role controls.Role) []*controls.Control {
	return slices.DeleteFunc(slices.Clone(r.view.Controls), func(c *controls.Control) bool { return c.Role != role })
}

func (r *run) lineUp(peers []*controls.Control) *heirs.Lineup {
	return heirs.LineUp(r.view.page, peers, slices.Collect(maps.Values(r.values)))
}

// plainly returns the words of a text, with the names of the values in their place.
func (r *run) plainly(text string) string {
	slots := slices.Sorted(maps.Keys(r.values))
	slots = slices.DeleteFunc(slots, func(slot string) bool { return r.values[slot] == "" })
	return strings.TrimSpace(spaced(r.templated(text, slots)))
}

// subjectOfRow digests the words of a control's row but for its own and those of commands, or is "" if none are left.
func (r *run) subjectOfRow(c *controls.Control) string {
	row := c.Row
	for _, other := range r.view.Controls {
		if other == c || other.Row == c.Row && other.Role == controls.Button && isCommand(other.Label) {
			if at := strings.LastIndex(row, other.Label); at >= 0 {
				row = row[:at] + " " + row[at+len(other.Label):]
			}
		}
	}
	if row = r.plainly(row); row == "" {
		return ""
	}
	return digest(row)
}

// healed returns the skill's next move, made on the control that has taken the place of the one it has lost.
func (r *run) healed(ctx context.Context) (choice, bool) {
	m := &r.memory
	due := slices.IndexFunc(m.ahead, func(step SkillStep) bool {
		return step.Purpose != policy.Clears && !r.isEntered(step)
	})
	if due < 0 || m.strayed || r.slips > 0 {
		return choice{}, false
	}
	step := m.ahead[due]
	if step.Target == nil || step.Target.Likeness == nil || r.find(*step.Target) != nil {
		return choice{}, false
	}
	heir, probability := r.heirOf(ctx, *step.Target)
	move, fits := r.moveOn(step, heir)
	if heir == nil || heir.Covered || !fits || r.plan.Barred(r.view.scene(), move) {
		return choice{}, false
	}
	r.result.Usage.Decisions++
	m.ahead, move.Probability = m.ahead[due:], probability
	return choice{Move: move, by: "embedded", heals: true}, true
}

// heirOf lets the recipes' healer choose among the controls that would do the same as a lost one.
func (r *run) heirOf(ctx context.Context, t Target) (*controls.Control, float64) {
	peers := r.peers(t.Role)
	kin := slices.DeleteFunc(slices.Clone(peers), func(c *controls.Control) bool { return !r.isKin(t, c) })
	// Rows that read alike differ only by their place, and a disabled control is not gone.
	isDisabled := func(c *controls.Control) bool { return c.Disabled }
	if len(kin) == 0 || len(kin) > 1 && t.Likeness.Row != "" || slices.ContainsFunc(kin, isDisabled) {
		return nil, 0
	}
	heir, probability, err := r.lineUp(peers).Heir(ctx, t.Likeness.Portrait, t.Fingerprint, kin)
	if err != nil {
		r.warn(fmt.Errorf("the skill could not be healed: %w", err))
	}
	return heir, probability
}

// isKin reports whether a control does the same to the same thing as a target did. The healer cannot tell, since it
// goes by places, and was trained on values, which are meant to change.
func (r *run) isKin(t Target, c *controls.Control) bool {
	if c.Effect != t.Likeness.Effect || destroys(c) || t.Likeness.Others.HasText(r.plainly(c.Label)) {
		return false
	}
	if !keepsIdentity(t, c) && !saysTheSame(t.Label, c, wording.Read(c.Heading+" "+r.plan.Intent().Text)) {
		return false
	}
	isBeside := t.Context == "" || t.Likeness.Row != "" || t.Context == c.Surroundings()
	return isBeside && (t.Group == "" || t.Group == c.Group) && r.standsBy(c, t.Row) &&
		r.subjectOfRow(c) == t.Likeness.Row
}
