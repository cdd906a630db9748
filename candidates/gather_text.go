package candidates

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// longestProse is the most text that is taken for a description.
const longestProse = 20_000

// gatherElements takes the whole text of each element. A list takes wrappers
// too, since its items may not all be built alike inside.
func (g *gatherer) gatherElements() {
	longest := evidence.LongestValue
	if g.WantsProse() {
		longest = evidence.LongestSentence
	}
	for _, e := range g.Page.Elements {
		fits := e.Text != "" && len(e.Text) <= longest && strings.Count(e.Text, "\n") <= 3+longest/1000
		if !fits || e.Depth < 2 || g.isSurplusWrapper(e) || g.isNoJSONValue(e, e.Start, e.End) {
			continue
		}
		g.addSpan(e, g.LineAt(e.Start), e.Start, e.End)
	}
}

func (g *gatherer) isSurplusWrapper(e *page.Element) bool {
	if !g.Listed() {
		return wraps(e)
	}
	// An item of a list has siblings, or is what they hold.
	return wraps(e) && len(e.Parent.Children) == 1 && len(e.Classes) == 0
}

func wraps(e *page.Element) bool {
	for _, child := range e.Children {
		if child.Start == e.Start && child.End == e.End {
			return true
		}
	}
	return false
}

// gatherProse takes each run of paragraphs as one text, of which the paragraphs are then fragments.
func (g *gatherer) gatherProse() {
	for _, parent := range g.Page.Elements {
		var run []*page.Element
		for _, e := range parent.Children {
			switch {
			case e.Text == "" || e.Hidden != parent.Hidden:
			case isParagraph(e) || len(run) > 0 && (e.Node.DataAtom == atom.Ul || e.Node.DataAtom == atom.Ol):
				run = append(run, e)
			default:
				g.addProse(run)
				run = nil
			}
		}
		g.addProse(run)
	}
}

func isParagraph(e *page.Element) bool {
	const shortest = 30
	return e.Node.DataAtom == atom.P && len(e.Text) >= shortest
}

func (g *gatherer) addProse(run []*page.Element) {
	if len(run) < 2 {
		return
	}
	parent, start, end := run[0].Parent, run[0].Start, run[len(run)-1].End
	if end <= start || end-start > longestProse {
		return
	}
	m := g.addSpan(parent, g.LineAt(start), start, end)
	if start != parent.Start || end != parent.End {
		m.Paragraphs = run
	}
	m.Joined, g.split = true, append(g.split, m)
}

// gatherTextPieces takes the parts of each line that are not a whole element.
func (g *gatherer) gatherTextPieces() {
	var pieces []locator.Piece
	forms := g.phraseForms()
	for at := range g.Lines {
		l := &g.Lines[at]
		also := g.formsFor(at, forms)
		length := l.End - l.Start
		if length > evidence.LongestSentence || length > evidence.LongestValue && also == nil && !g.wantsPattern() {
			continue
		}
		pieces = locator.AppendTextPieces(pieces[:0], g.Page.All[l.Start:l.End], l.Start, also...)
		for _, run := range g.Page.Runs[l.FirstRun : l.LastRun+1] {
			if start, end := locator.Trim(g.Page.All, run.Start, run.End); start < end && l.FirstRun < l.LastRun {
				pieces = append(pieces, locator.Piece{Start: start, End: end, LabelStart: l.Start})
				// A neighbour with no space before it must not become part of the value.
				gluedAfter := run.End < l.End && g.Page.All[run.End] != ' '
				if gluedAfter || run.Start > l.Start && g.Page.All[run.Start-1] != ' ' {
					pieces = locator.AppendTextPieces(pieces, g.Page.All[run.Start:run.End], run.Start, also...)
				}
			}
		}
		g.addPieces(at, pieces)
	}
}

// addPieces keeps one mention of each span, in the form that says most about it.
func (g *gatherer) addPieces(at int, pieces []locator.Piece) {
	l, first := &g.Lines[at], len(g.all)
	for _, piece := range pieces {
		e := g.Holder(l, piece.Start, piece.End)
		isElement := piece.Start == e.Start && piece.End == e.End
		isTooLong := piece.End-piece.Start > evidence.LongestValue
		if isElement || isTooLong || !g.isWorthTaking(piece) || g.isNoJSONValue(e, piece.Start, piece.End) {
			continue
		}
		isPiece := func(m *Mention) bool { return m.Start == piece.Start && m.End == piece.End }
		same := slices.IndexFunc(g.all[first:], isPiece)
		if same < 0 {
			m := g.addSpan(e, at, piece.Start, piece.End)
			m.Form, m.LabelStart = piece.Form, piece.LabelStart
		} else if m := g.all[first+same]; evidence.IsLoosePhrase(m.Form) && !evidence.IsLoosePhrase(piece.Form) {
			m.Form, m.LabelStart = piece.Form, piece.LabelStart
		}
	}
}

// phraseForms returns the phrases that the ask's shape calls for.
func (g *gatherer) phraseForms() []locator.Form {
	switch shape := g.Asked.Shape; {
	case g.Listed() || shape == "sentence" || shape == "barcode" || g.wantsPattern() || shape == "title" && g.IsPlain():
		return nil
	case shape == "code":
		return []locator.Form{locator.Postcode, locator.Part}
	case shape == "person":
		return []locator.Form{locator.Part, locator.Name, locator.Unspaced}
	}
	return locator.Phrases
}

// formsFor returns the phrases worth taking from a line: all from a short one,
// and from a long one if it or the one above speaks of the ask.
func (g *gatherer) formsFor(at int, forms []locator.Form) []locator.Form {
	const short = 300
	if l := &g.Lines[at]; l.End-l.Start > short && g.LineMatches[at].Hits+g.LineMatches[max(at-1, 0)].Hits == 0 {
		return nil
	}
	return forms
}

// isWorthTaking keeps a run of plain words only if it looks like an answer, or the words around it speak of the ask.
func (g *gatherer) isWorthTaking(piece locator.Piece) bool {
	const likely = 0.3
	if piece.Form != locator.Noun {
		return true
	}
	from, to := g.WordAt(piece.Start), g.WordAt(piece.End)
	around := g.Asked.Compare(g.Words[max(from-evidence.LabelWords, 0):min(to+evidence.UnitWords, len(g.Words))])
	return around.Hits > 0 || around.Meaning() > likely || g.Asked.Compare(g.Words[from:to]).Instance() > likely
}

func (g *gatherer) wantsPattern() bool { return g.Asked.Shape == "phone" || g.Asked.Shape == "email" }
