package prose

import (
	"slices"

	"github.com/dowse/dowse/watch/internal/diff"
)

// loads is how many loads in a row must agree on a change.
const loads = 3

// Load reads the page once more.
type Load func() (*Text, error)

// Begin returns the first text of a watch, and notes which of its lines differ from load to load.
func (m *Memory) Begin(load Load) ([]string, error) {
	first, err := load()
	if err != nil {
		return nil, err
	}
	*m = Memory{}
	for range loads - 1 {
		again, err := load()
		if err != nil || !survives(first.Lines, again.Lines) {
			break // what is restless can be learned later
		}
		for _, e := range lineEdits(first.Lines, again.Lines) {
			m.markRestless(first.Lines[e.From:e.To])
		}
	}
	m.note(first, first.Lines)
	return first.Lines, nil
}

// Settle returns the last text with the changes that every one of some loads has.
// It loads the page only once if that shows no change.
func (m *Memory) Settle(last []string, load Load) ([]string, error) {
	var edits []diff.Edit
	var text *Text
	for i := 0; i == 0 || i < loads && len(edits) > 0; i++ {
		var err error
		text, err = load()
		if err == nil {
			err = m.CheckPage(last, text)
		}
		if err != nil {
			return nil, err
		}
		if i == 0 {
			edits = m.edits(last, text)
		} else {
			edits = m.agree(last, edits, m.edits(last, text))
		}
	}
	lines := diff.Apply(last, edits)
	if diff.Same(last, lines) {
		return last, nil
	}
	m.note(text, lines)
	return lines, nil
}

func (m *Memory) markRestless(lines []string) {
	for _, line := range lines {
		if !slices.Contains(m.Restless, hash(line)) {
			m.Restless = append(slices.Clip(m.Restless), hash(line))
		}
	}
}

// lineEdits takes lines that were replaced one for one apart, so that each is judged alone.
func lineEdits(before, after []string) (edits []diff.Edit) {
	for _, e := range diff.Edits(before, after) {
		if len(e.New) != e.To-e.From {
			edits = append(edits, e)
			continue
		}
		for i := range e.New {
			edits = append(edits, diff.Edit{From: e.From + i, To: e.From + i + 1, New: e.New[i : i+1]})
		}
	}
	return edits
}

// edits leaves out those of restless lines, and of lines that only moved in or out of the main content.
func (m *Memory) edits(last []string, load *Text) []diff.Edit {
	restless, onlyMoves := count(m.Restless), m.onlyMoves(last, load)
	// A restless line matches nothing, so that the edits of two loads cover the same lines even if one repeats it.
	unmatched := slices.Clone(last)
	for i := 0; i < len(last) && len(restless) > 0; i++ {
		if restless.holds(last[i]) {
			unmatched[i] = "\x00"
		}
	}
	return slices.DeleteFunc(lineEdits(unmatched, load.Lines), func(e diff.Edit) bool {
		return len(e.New) <= e.To-e.From && every(last[e.From:e.To], restless.holds) || onlyMoves(e)
	})
}

// agree returns what the edits of two loads have in common.
func (m *Memory) agree(last []string, earlier, later []diff.Edit) (agreed []diff.Edit) {
	byPlace := map[[2]int]diff.Edit{}
	for _, e := range later {
		byPlace[[2]int{e.From, e.To}] = e
	}
	for _, e := range earlier {
		other, found := byPlace[[2]int{e.From, e.To}]
		if !found {
			continue
		}
		old := last[e.From:e.To]
		if !diff.Same(e.New, other.New) {
			e.New = m.steadyLines(old, e.New, other.New)
		}
		if !diff.Same(old, e.New) {
			agreed = append(agreed, e)
		}
	}
	return agreed
}

// steadyLines returns what replaces old, where two loads replace it differently. A place that has had
// three texts is restless, and keeps the old one.
func (m *Memory) steadyLines(old, one, other []string) (steady []string) {
	inOther := tallyOf(other)
	common := slices.DeleteFunc(slices.Clone(one), func(line string) bool { return !inOther.holds(line) })
	if len(m.RestlessIn(old)) == 0 && len(one)-len(common) >= len(old) {
		m.markRestless(old)
	}
	place := slices.IndexFunc(one, func(line string) bool { return !inOther.holds(line) })
	return slices.Insert(common, max(place, 0), m.RestlessIn(old)...)
}

// Admit returns the last text with the lines that were ignored when it was read, so that they do not seem new.
func Admit(last, now []string, wereIgnored Patterns) []string {
	edits := diff.Edits(last, now)
	for i, e := range edits {
		admitted := slices.DeleteFunc(slices.Clone(e.New), func(line string) bool { return !wereIgnored.Match(line) })
		edits[i].New = slices.Concat(last[e.From:e.To], admitted)
	}
	return diff.Apply(last, edits)
}
