package controls

import (
	"cmp"
	"slices"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
)

// A Transfer says how an item gets to the other of two lists.
type Transfer struct {
	Ticked bool            // its own box, which only marks it for moving
	Movers []*page.Element // the buttons between the lists, but for those that move all or go the other way
}

// findTransfers knows two like panels of boxes, with only some buttons between them.
func (f *finder) findTransfers() {
	const levels = 3
	seen := map[*page.Element]bool{}
	for i, c := range f.controls {
		if c.Role != Button || len(c.Element.Text) > buttonBytes/8 {
			continue
		}
		middle := nearest(c.Element.Parent, levels, standsBetweenTwins)
		if middle != nil && !seen[middle] {
			seen[middle] = true
			f.readTransfer(middle, i)
		}
	}
}

func standsBetweenTwins(e *page.Element) bool {
	const mostParts = 40
	left, right := e.Sibling(-1), e.Sibling(1)
	if left == nil || right == nil || len(e.Parent.Children) != 3 || e.Last-e.Index > mostParts {
		return false
	}
	return left.Node.Data == right.Node.Data && !IsCell(e) && arePanels(left.Box, right.Box)
}

// arePanels knows two boxes side by side, of much the same width and too high for the parts of a row.
func arePanels(left, right *page.Box) bool {
	const lowest, unlike = 80, 1.25
	return left != nil && right != nil && left.X+left.Width <= right.X && min(left.Height, right.Height) >= lowest &&
		max(left.Width, right.Width) <= unlike*min(left.Width, right.Width)
}

// readTransfer marks the boxes on either side of the buttons, of which the first is the control at an index.
func (f *finder) readTransfer(middle *page.Element, at int) {
	whole, from, to := middle.Parent, at, at
	for from > 0 && whole.Contains(f.controls[from-1].Element) {
		from--
	}
	for to < len(f.controls) && whole.Contains(f.controls[to].Element) {
		to++
	}
	buttons := slices.DeleteFunc(slices.Clone(f.controls[from:to]), func(c *Control) bool {
		return !middle.Contains(c.Element)
	})
	if len(buttons) < 2 || slices.ContainsFunc(buttons, func(c *Control) bool { return !isMover(c) }) {
		return
	}
	question := f.textBefore(&Control{Role: Radio, Element: whole, Target: whole})
	for _, c := range f.controls[from:to] {
		inHeader := nearest(c.Element, c.Element.Depth-whole.Depth-1, func(e *page.Element) bool {
			return isNamed(e, "header", "head")
		})
		if c.Role == Checkbox && inHeader == nil && !wording.Read(c.Label).Has("all") {
			isChosen := c.Element.Index > middle.Index
			c.Transfer = &Transfer{Ticked: c.Checked, Movers: moversOf(buttons, !isChosen)}
			c.Checked, c.Group, c.Row = isChosen, cmp.Or(question, c.Group), ""
		}
	}
}

var (
	rightward = []string{"right", "add", "choose", "target", "next", ">", "›", "→"}
	leftward  = []string{"left", "remove", "source", "previous", "<", "‹", "←"}
)

// isMover knows a button that is named for a way, or is a picture that says nothing else.
func isMover(c *Control) bool {
	isPicture := len(c.Label) <= len("≫") || says(c, "expand", "next", "previous", "back", "forward", "move")
	return c.Role == Button && (isPicture || says(c, rightward...) || says(c, leftward...))
}

func moversOf(buttons []*Control, toRight bool) (movers []*page.Element) {
	against := map[bool][]string{true: leftward, false: rightward}[toRight]
	for _, c := range buttons {
		if !says(c, against...) && !says(c, "all", "double", ">>", "<<", "≫", "≪", "»", "«") &&
			!slices.Contains(against, c.Element.Text) {
			movers = append(movers, c.Element)
		}
	}
	return movers
}
