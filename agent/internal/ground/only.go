package ground

import (
	"slices"

	"github.com/dowse/dowse/internal/controls"
)

// keepOnly has a reading take out what else is chosen beside its values, where the request wants only those.
func (r *Request) keepOnly(g *Reading, form []*controls.Control) {
	only := r.among(" only just ") &^ r.names
	if only|r.filtering() == 0 || r.among(" too also well ") != 0 {
		return
	}
	var others []Claim
	for i, c := range g.Claims {
		g.Claims[i].Replaces = c.Control.Multiple && !c.Removes
		if c.Control.Role != controls.Checkbox || c.Value != "yes" || c.Control.Group == "" || c.isMark ||
			c.own&only != 0 {
			continue
		}
		for _, box := range form {
			isClaimed := func(other Claim) bool { return other.Control == box }
			isAlike := box.Role == controls.Checkbox && box.Group == c.Control.Group && box.Checked
			isSpokenOf := r.Spelling(box.Label) != 0 || slices.ContainsFunc(slices.Concat(g.Claims, others), isClaimed)
			if isAlike && !isSpokenOf {
				others = append(others, Claim{Control: box, Value: "no", own: c.own})
			}
		}
	}
	g.Claims = append(others, g.Claims...) // first, while the words that call for them are not spent
}

// filtering returns the verb that "show only" becomes.
func (r *Request) filtering() Set { return r.verbs & r.among(" filter ") }

// OnlyMarks reports whether a reading does no more than pick out rows, for which a button is still to be found.
func (g Reading) OnlyMarks() bool {
	return len(g.Claims) > 0 && !slices.ContainsFunc(g.Claims, func(c Claim) bool { return !c.isMark })
}

// Spares reports whether a reading leaves no name of a thing over, and so misses no row.
func (r *Request) Spares(g Reading) bool { return g.Missing&r.named() == 0 }

// HasMarks reports whether a reading picks out a row.
func (g Reading) HasMarks() bool {
	return slices.ContainsFunc(g.Claims, Claim.IsMark)
}

// IsMark reports whether the claim picks out a row.
func (c Claim) IsMark() bool { return c.isMark }

// IsCued reports whether the request names a field of a reading.
func (g Reading) IsCued() bool {
	return slices.ContainsFunc(g.Claims, func(c Claim) bool { return c.isCued })
}

// exceptLast has a tree lose its exceptions after its branches have been ticked, which would bring them back.
func (g *Reading) exceptLast() {
	rank := func(c Claim) int {
		if c.Control.IsTree && c.Removes {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(g.Claims, func(a, b Claim) int { return rank(a) - rank(b) })
}
