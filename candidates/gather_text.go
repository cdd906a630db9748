package candidates

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/page"
)

// longestProse is the most text that is taken for a description.
const longestProse = 20_000

// wantsProse reports whether the answer may be a text of several sentences.
func (o *Offer) wantsProse() bool {
	const alike = 0.5
	return o.ask.Shape == "sentence" || o.proseLikeness > alike
}

// gatherElements takes the whole text of each element. A list takes wrappers
// too, since its items may not all be built alike inside.
func (o *Offer) gatherElements() {
	longest := longestValue
	if o.wantsProse() {
		longest = longestSentence
	}
	for _, e := range o.Page.Elements {
		if e.Text == "" || len(e.Text) > longest || e.Depth < 2 || strings.Count(e.Text, "\n") > 3+longest/1000 || o.isSurplusWrapper(e) {
			continue
		}
		o.addSpan(e, o.lineAt(e.Start), e.Start, e.End)
	}
}

func (o *Offer) isSurplusWrapper(e *page.Element) bool {
	if !o.listed() {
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
func (o *Offer) gatherProse() {
	for _, parent := range o.Page.Elements {
		var run []*page.Element
		for _, e := range parent.Children {
			switch {
			case e.Text == "" || e.Hidden != parent.Hidden:
			case isParagraph(e) || len(run) > 0 && (e.Node.DataAtom == atom.Ul || e.Node.DataAtom == atom.Ol):
				run = append(run, e)
			default:
				o.addProse(run)
				run = nil
			}
		}
		o.addProse(run)
	}
}

func isParagraph(e *page.Element) bool {
	const shortest = 30
	return e.Node.DataAtom == atom.P && len(e.Text) >= shortest
}

func (o *Offer) addProse(run []*page.Element) {
	if len(run) < 2 {
		return
	}
	parent, start, end := run[0].Parent, run[0].Start, run[len(run)-1].End
	if end <= start || end-start > longestProse {
		return
	}
	m := o.addSpan(parent, o.lineAt(start), start, end)
	if start != parent.Start || end != parent.End {
		m.paragraphs = run
	}
	m.joined, o.split = true, append(o.split, m)
}

// gatherTextPieces takes the parts of each line that are not a whole element.
func (o *Offer) gatherTextPieces() {
	var pieces []locator.Piece
	forms := o.phraseForms()
	for at := range o.lines {
		l := &o.lines[at]
		also := o.formsFor(at, forms)
		if l.end-l.start > longestSentence || l.end-l.start > longestValue && also == nil && !o.wantsPattern() {
			continue
		}
		pieces = locator.AppendTextPieces(pieces[:0], o.Page.All[l.start:l.end], l.start, also...)
		for _, run := range o.Page.Runs[l.firstRun : l.lastRun+1] {
			if start, end := locator.Trim(o.Page.All, run.Start, run.End); start < end && l.firstRun < l.lastRun {
				pieces = append(pieces, locator.Piece{Start: start, End: end, LabelStart: l.start})
				// A neighbour with no space before it must not become part of the value.
				if run.End < l.end && o.Page.All[run.End] != ' ' || run.Start > l.start && o.Page.All[run.Start-1] != ' ' {
					pieces = locator.AppendTextPieces(pieces, o.Page.All[run.Start:run.End], run.Start, also...)
				}
			}
		}
		o.addPieces(at, pieces)
	}
}

// addPieces keeps one mention of each span, in the form that says most about it.
func (o *Offer) addPieces(at int, pieces []locator.Piece) {
	l, first := &o.lines[at], len(o.all)
	for _, piece := range pieces {
		e := o.holder(l, piece.Start, piece.End)
		if piece.Start == e.Start && piece.End == e.End || piece.End-piece.Start > longestValue || !o.isWorthTaking(piece) {
			continue
		}
		same := slices.IndexFunc(o.all[first:], func(m *Mention) bool { return m.start == piece.Start && m.end == piece.End })
		if same < 0 {
			m := o.addSpan(e, at, piece.Start, piece.End)
			m.form, m.labelStart = piece.Form, piece.LabelStart
		} else if m := o.all[first+same]; isLoosePhrase(m.form) && !isLoosePhrase(piece.Form) {
			m.form, m.labelStart = piece.Form, piece.LabelStart
		}
	}
}

// isLoosePhrase knows the forms that words may have by chance, as a title has that of a name.
func isLoosePhrase(form locator.Form) bool {
	switch form {
	case locator.Name, locator.Measure, locator.Noun, locator.Part, locator.Street, locator.Place, locator.Unspaced:
		return true
	}
	return false
}

// phraseForms returns the phrases that the ask's shape calls for.
func (o *Offer) phraseForms() []locator.Form {
	switch shape := o.ask.Shape; {
	case o.listed() || shape == "sentence" || shape == "barcode" || o.wantsPattern() || shape == "title" && o.isPlain():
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
func (o *Offer) formsFor(at int, forms []locator.Form) []locator.Form {
	const short = 300
	if l := &o.lines[at]; l.end-l.start > short && o.lineMatches[at].Hits+o.lineMatches[max(at-1, 0)].Hits == 0 {
		return nil
	}
	return forms
}

// isWorthTaking keeps a run of plain words only if it looks like an answer, or the words around it speak of the ask.
func (o *Offer) isWorthTaking(piece locator.Piece) bool {
	const likely = 0.3
	if piece.Form != locator.Noun {
		return true
	}
	from, to := o.wordAt(piece.Start), o.wordAt(piece.End)
	around := o.ask.Compare(o.words[max(from-labelWords, 0):min(to+unitWords, len(o.words))])
	return around.Hits > 0 || around.Meaning() > likely || o.ask.Compare(o.words[from:to]).Instance() > likely
}

func (o *Offer) wantsPattern() bool { return o.ask.Shape == "phone" || o.ask.Shape == "email" }

// partLists returns a list for each short line that names several things between commas.
func (o *Offer) partLists() (lists []*Mention) {
	for at := range o.lines {
		l := &o.lines[at]
		if l.end-l.start > longestValue || l.element.Start != l.start || l.element.End != l.end {
			continue
		}
		parts := locator.Parts(l.element.Text)
		if len(parts) < 2 {
			continue
		}
		members := make([]*Mention, len(parts))
		for i, part := range parts {
			members[i] = o.addSpan(l.element, at, l.start+part.Start, l.start+part.End)
			members[i].form = locator.Part
			o.weigh(members[i])
		}
		lists = append(lists, o.list(members))
	}
	return lists
}
