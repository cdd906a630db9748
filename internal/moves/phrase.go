package moves

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/features"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/wording"
)

// A phrase is some words of a goal, ready to be compared by spelling, by the thesaurus and by their vectors.
type phrase struct {
	text, squeezed string
	terms, essence wording.Terms
	vocabulary     *lang.Vocabulary
	ask            *lang.Ask
}

func newPhrase(text string) *phrase {
	const mostBytes = 200 // of a long value, whose meaning is no use
	p := &phrase{text: text, terms: wording.Read(text), vocabulary: lang.NewVocabulary(0)}
	p.essence = p.terms.Essence()
	p.squeezed = wording.Squeeze(p.essence.String())
	p.ask = p.vocabulary.Ask(strings.ToValidUTF8(text[:min(len(text), mostBytes)], ""))
	return p
}

func (p *phrase) match(label string) lang.Match { return p.ask.Compare(p.vocabulary.Read(label)) }

// describeMeaning adds what the vectors and the lexicon that reading uses make of a label.
func (p *phrase) describeMeaning(r row, name, label string) float32 {
	m := p.match(label)
	r.Add("+"+name+" meaning!", min(m.Meaning(), 1))
	r.Add("+"+name+" nearness", p.ask.Nearness(m, p.ask.All))
	r.Add("+"+name+" related", p.ask.Cover(m, p.ask.All))
	r.Add("+"+name+" related back", m.Precision())
	return m.Meaning()
}

// is reports whether a label says just this, however it is spaced.
func (p *phrase) is(label string) bool {
	return p.text != "" && (wording.Same(label, p.text) || wording.Squeeze(label) == p.squeezed)
}

// precision returns the part of a label that is among some terms. Numbers that
// are not, such as a count or a chapter's, do not count.
func precision(
	label wording.Terms, share func(wording.Terms, ...wording.Terms,
	) float64, asked ...wording.Terms) float64 {
	isStray := func(t wording.Term) bool { return wording.IsNumeral(t.Word) && wording.Terms{t}.Share(asked...) == 0 }
	return share(label.Without(isStray), asked...)
}

// likeness says roughly how far a label is the value: 1 for the same, and less where only their words agree.
func (p *phrase) likeness(label string) float64 {
	said := wording.Read(label)
	switch {
	case p.is(label) || wording.Agree(label, p.text):
		return 1
	case p.is(wording.Head(label)):
		return 0.9
	case said.Negate() != p.terms.Negate():
		return 0
	}
	cover, back := p.essence.Cover(said), precision(said, wording.Terms.Cover, p.terms)
	if cover == 1 {
		return 0.5 + 0.3*back
	}
	return 0.45 * back * (1 + cover) / 2
}

// Choices describes each label of a list as the one that a value means. field is the name of the list.
func Choices(labels []string, value, field string) (options []Option) {
	p := newPhrase(value)
	for i, label := range labels {
		o := Option{Index: i}
		o.rough = p.describeChoice(&o.row, label, field)
		options = append(options, o)
	}
	return finish(decide.Choice, options)
}

func (p *phrase) describeChoice(into *features.Row, label, field string) (rough float32) {
	r, said, likeness := row{into}, wording.Read(label), p.likeness(label)
	own := p.essence.Minus(wording.Read(field))
	if len(own) == 0 {
		own = p.essence
	}
	r.share("+likeness!", likeness)
	r.share("+spelled!", own.Share(said))
	r.share("+covered!", own.Cover(said))
	r.share("+spelled back!", precision(said, wording.Terms.Share, p.terms))
	r.share("+covered back!", precision(said, wording.Terms.Cover, p.terms, wording.Read(field)))
	r.share("+head covered back", wording.Read(wording.Head(label)).Cover(p.terms))
	r.Flag("+same order", slices.Equal(said.Minus(said.Minus(own)), own))
	r.Flag("-denies", said.Negate() != p.terms.Negate())
	r.count("-names missing", len(own.Strange().Minus(said)))
	isWord := func(t wording.Term) bool { return !wording.IsNumeral(t.Word) }
	r.count("-numbers missing", len(own.Without(isWord).Minus(said)))
	r.Flag("-only begun", len(p.terms) == 1 && own.Share(said) == 0 &&
		strings.HasPrefix(wording.Squeeze(label), p.squeezed))
	r.count("words of the value", min(len(own), 4))
	return 2*float32(likeness) + p.describeMeaning(r, "label", label)
}
