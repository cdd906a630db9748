package policy

import "github.com/dowse/dowse/internal/controls"

// consenting proposes the banner's answer or, where it offers none, its settings.
func consenting(s Scene, accept bool) (moves []Move) {
	wanted := controls.Decline
	if accept {
		wanted = controls.Accept
	}
	for _, c := range s.Controls {
		switch {
		case !c.Banner || !isUsable(c) || c.IsField():
		case c.Means&wanted != 0:
			return spelledOut(Move{Op: Click, Control: c, Purpose: Finishes})
		case c.Href == "" && c.Means&(controls.Accept|controls.Decline|controls.Close) == 0:
			moves = append(moves, Move{Op: Click, Control: c, Purpose: Nears})
		}
	}
	if len(moves) == 1 {
		moves[0].Tries = true
	}
	return moves
}

// Clearing returns the move that declines or closes what covers the page, if there is one. It never accepts.
func (t *Task) Clearing(s Scene) []Move {
	for _, meaning := range []controls.Meaning{controls.Decline, controls.Close} {
		for _, c := range s.Controls {
			isFree := isUsable(c) && !c.Covered && !c.IsField() && c.Effect != controls.Commits
			if isFree && (c.Banner || c.Dialog != nil) && c.Means&meaning != 0 {
				return t.fresh(s, spelledOut(Move{Op: Click, Control: c, Purpose: Clears}))
			}
		}
	}
	return nil
}

// dismissing proposes to close a menu or a list that an earlier move has left open.
func (t *Task) dismissing(s Scene) []Move {
	if t.dismissed || t.last == nil && t.at == 0 {
		return nil
	}
	return t.fresh(s, spelledOut(Move{Op: Key, Text: "Escape", Purpose: Clears}))
}
