package candidates

import (
	"slices"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/survey"
)

// ruleOutOthersThan keeps the values that stand where the page speaks of their owner, as "seller" is of
// its name. Where it nowhere does, only a label can show that a value is the owner's and not the page's own.
func (s sieve) ruleOutOthersThan(owner string) {
	ask := s.Vocabulary.Ask(owner)
	places := s.placesOf(ask)
	isGeneral := s.Asked.Concepts.Meets(lang.Named("title rating price link image description id"))
	s.all = slices.DeleteFunc(s.all, func(m *Mention) bool {
		if m.Leaf != nil {
			return !speaksOf(ask, s.Vocabulary.Read(m.Leaf.Path()))
		}
		if len(places) == 0 {
			return isGeneral || m.Label.Or(m.Name).Or(m.Row).Hits == 0
		}
		holds := func(place [2]int) bool { return place[0] <= m.Start && m.End <= place[1] }
		return !m.Placed() || !slices.ContainsFunc(places, holds)
	})
}

func speaksOf(ask *lang.Ask, words []lang.Word) bool {
	const near = 0.6
	m := ask.Compare(words)
	return ask.Cover(m, ask.All) >= near || ask.Farthest(m, ask.All) >= near
}

// placesOf returns the stretches of text that are named for something, or that a short line about it opens.
func (s sieve) placesOf(ask *lang.Ask) (places [][2]int) {
	const most, longestLine = 64, 120
	subject := s.Subject.Element
	for _, e := range s.Page.Elements {
		if e.Text != "" && (subject == nil || !e.Contains(subject)) && speaksOf(ask, s.About[e.Index].Names) {
			places = append(places, [2]int{e.Start, e.End})
		}
	}
	for at, l := range s.Lines {
		isMenu := s.About[l.Element.Index].Region.Meets(survey.Known().Navigation.Or(survey.Known().Footer))
		if l.End-l.Start > longestLine || isMenu || !speaksOf(ask, s.Words[l.First:l.Last]) {
			continue
		}
		end := s.endOfOpened(at)
		places = append(places, [2]int{l.Start, end})
	}
	return places[:min(len(places), most)]
}

// endOfOpened returns where the block or the section ends that a line opens, or else the line after it.
func (s sieve) endOfOpened(at int) int {
	l, end := s.Lines[at], s.Lines[min(at+1, len(s.Lines)-1)].End
	for e := l.Element; e.Depth > 1 && e.Start == l.Start; e = e.Parent {
		end = max(end, e.End)
		if e.HeadingLevel() == 0 {
			continue
		}
		if next := locator.SectionEnd(s.Page, e); next <= e.Parent.Last {
			return max(s.Page.Elements[next].Start, l.End)
		}
		end = max(end, e.Parent.End)
	}
	return end
}

// isCountOfOther reports whether a number that should be a rating counts something: "2 found this helpful".
func (s sieve) isCountOfOther(m *Mention) bool {
	k := survey.Known()
	if s.Rows == nil || !m.Shown() || !s.Asked.Concepts.Meets(k.Rating) || s.Asked.Concepts.Meets(k.Count) {
		return false
	}
	after := s.WordsIn(m.End, max(m.Element.End, m.End))
	isScale := slices.ContainsFunc(after, func(w lang.Word) bool { return s.Vocabulary.Text(w)[0]-'0' < 10 })
	return len(after) > 0 && !isScale && !m.Called().Or(m.SaidAfter).Meets(lang.Named("rating score"))
}
