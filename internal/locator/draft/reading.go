package draft

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/evidence"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// readingOf returns a rule without a selector that reads the mention's value from e.
func (w Writer) readingOf(m *evidence.Mention, e *page.Element) (r locator.Rule, cost float64, ok bool) {
	r.Selector = "*" + m.Suffix()
	if !m.Shown() {
		cost = costUnshown
	}
	query, err := r.Query()
	if err != nil {
		return r, 0, false
	}
	yields := func() bool {
		c := w.Context()
		c.Many = false
		readings, err := r.Read([]*html.Node{e.Node}, c)
		return err == nil && evidence.KeyOf(readings[0].Value) == evidence.KeyOf(m.Value)
	}
	// A place in a text of many pages would not outlast its next edit.
	const mostTries, longestSliced = 12, 50_000
	best, tries := r, 0
	for _, own := range []bool{false, true} {
		if own && m.Attr != "" {
			break
		}
		if !own && m.Attr == "" && len(e.Text) > 2*longestSliced {
			continue // without writing all of it out again
		}
		r.Own, r.Slice = own, nil
		extra := costOwnText * float64(measure.Flag(own))
		text := r.TextOf(e.Node, query.Selector, w.Kind)
		if len(text) > longestSliced {
			continue
		}
		pieces := locator.Pieces(w.Kind, text, w.Locale)
		if yields() && (w.Kind == types.Text || w.Kind == types.Boolean || w.isWhole(text, pieces, m)) {
			return r, cost + extra, true
		}
		for i, piece := range pieces {
			if !w.couldBe(m, text, piece) || tries == mostTries {
				continue
			}
			tries++
			r.Slice = sliceOf(pieces, i, text)
			if yields() && (!ok || sliceCost(&r) < sliceCost(&best)) {
				best, ok = r, true
			}
		}
	}
	if !ok {
		return best, 0, false
	}
	return best, cost + sliceCost(&best), true
}

// sliceCost prefers a piece that is known by its label or its form to one known by its place.
func sliceCost(r *locator.Rule) float64 {
	s := r.Slice
	byPlace := s.Label == "" && (s.Form == locator.Line || s.Form == locator.Segment || evidence.IsLoosePhrase(s.Form))
	cost := costOwnText*measure.Flag(r.Own) + costCounted*measure.Flag(s.Of > 1)
	return costSlice + float64(cost+measure.Flag(byPlace)+measure.Flag(s.Of == 0))
}

func (w Writer) couldBe(m *evidence.Mention, text string, piece locator.Piece) bool {
	switch w.Kind {
	case types.Text:
		// A title that happens to be capitalised is not thereby a name.
		if evidence.IsLoosePhrase(piece.Form) && piece.Form != m.Form {
			return false
		}
		return evidence.TextKey(text[piece.Start:piece.End]) == evidence.TextKey(m.Text)
	case types.Boolean:
		return true
	}
	return piece.Match.Value.Equal(m.Value)
}

// isWhole reports whether a text is little more than its one typed value.
func (w Writer) isWhole(text string, pieces []locator.Piece, m *evidence.Mention) bool {
	if w.Kind == types.URL || m.Attr != "" || len(pieces) == 0 {
		return true
	}
	isSplit := m.Joined && strings.Contains(text, "\n")
	return len(pieces) == 1 && len(text)-len(m.Text) < 4 || isSplit && len(text) < 2*len(m.Text)
}

// sliceOf names a piece by a label that holds no value, or else by its place.
func sliceOf(pieces []locator.Piece, at int, text string) *locator.Slice {
	piece := pieces[at]
	s := &locator.Slice{Form: piece.Form, Label: piece.Label(text)}
	alike := 0
	for _, other := range pieces {
		alike += int(measure.Flag(other.Form == piece.Form))
	}
	colon := strings.HasSuffix(strings.TrimRight(text[:piece.Start], " \n"), ":")
	holdsValue := measure.DigitShare(s.Label) > 0 && !colon
	isNeedless := alike == 1 && piece.Form != locator.Labelled && piece.Form != locator.Rest
	if holdsValue || isNeedless || piece.Form == locator.Line && !colon {
		s.Label = ""
	}
	for i, other := range pieces {
		if other.Form == s.Form && (s.Label == "" || other.Label(text) == s.Label) {
			s.Of++
			s.Index += int(measure.Flag(i < at))
		}
	}
	// The first line or phone number stays the first, however many follow. The first amount may not.
	mayMove := s.Form == "" || s.Form == locator.Measure || s.Form == locator.Noun || s.Form == locator.Clock
	if s.Index == 0 && s.Of > 1 && !mayMove {
		s.Of = 0
	}
	return s
}

// labelledSlice returns a reading's slice with the label that stands before it in the text, or nil if there is none.
func (w Writer) labelledSlice(e *page.Element, reading *locator.Rule) *locator.Slice {
	s := reading.Slice
	if s == nil || s.Label != "" {
		return s
	}
	pieces := locator.Pieces(w.Kind, e.Text, w.Locale)
	if reading.Own || len(pieces) != 1 || !strings.HasSuffix(strings.TrimSpace(e.Text[:pieces[0].Start]), ":") {
		return nil
	}
	return &locator.Slice{Form: s.Form, Label: pieces[0].Label(e.Text), Of: 1}
}
