// Package wording compares the words of a goal with those of an application's controls: by stem, and through
// a thesaurus of what applications call things and where they keep them.
//
// The browse chooser is trained on these comparisons. After changing the thesaurus much, train it again.
package wording

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/lang"
)

// A Term is a word, or a phrase that the thesaurus knows, such as "log out".
type Term struct {
	Word, Stem string
	Senses     Senses
}

// Terms are those of a text, each once.
type Terms []Term

// partWords name the parts of a page, as "link" does in "the pricing link".
const partWords = " link button page section tab menu item entry option field box checkbox dropdown list form " +
	"chapter article documentation docs doc panel heading called named titled labelled labeled under input icon " +
	"row site seite module function method product category story post about slider picker switch toggle textbox " +
	"textarea area screen says by as into only current whose which one " +
	"permanently completely already now again please too also just away off result results "

// Among reports whether a word is in a list that has a space round each.
func Among(list, word string) bool { return strings.Contains(list, " "+word+" ") }

// IsFiller reports whether a word of a goal tells no control from another.
func IsFiller(word string) bool {
	word = strings.ToLower(word)
	return lang.IsParticle(word) || Among(partWords, word)
}

// Read returns the terms of a text without its particles, unless it has nothing else. They must not be changed.
func Read(text string) Terms { return recall(text) }

var recall = Memoized(read)

func read(text string) Terms {
	const most = 120 // keeps the comparisons of a long text cheap
	words := lang.Split(text)
	stems := stemsOf(words)
	var all Terms
	for at := 0; at < len(words) && len(all) < most; {
		length, senses := book().phraseAt(stems[at:])
		term := Term{strings.Join(words[at:at+length], ""), stems[at], senses}
		if length > 1 {
			term.Stem = lang.Stem(term.Word)
		}
		if !all.spell(term) {
			all = append(all, term)
		}
		at += length
	}
	return all.unless(func(t Term) bool { return lang.IsParticle(t.Word) })
}

// unless leaves out some terms, if others remain.
func (t Terms) unless(drop func(Term) bool) Terms {
	if rest := t.Without(drop); len(rest) > 0 {
		return rest
	}
	return t
}

// Without leaves out some terms.
func (t Terms) Without(drop func(Term) bool) Terms { return slices.DeleteFunc(slices.Clone(t), drop) }

// Essence returns the terms that are no fillers, unless there are no others.
func (t Terms) Essence() Terms {
	isPart := func(term Term) bool { return Among(" page link button section tab box ", term.Word) }
	return t.unless(isPart).unless(func(term Term) bool { return IsFiller(term.Word) })
}

// Strange returns the terms that are no usual words of applications, and so may name a particular thing.
func (t Terms) Strange() Terms {
	return t.Without(func(term Term) bool {
		return term.Senses != Senses{} || IsFiller(term.Word) || lang.IsGrammar(term.Word)
	})
}

func (t Terms) spell(term Term) bool {
	return slices.ContainsFunc(t, func(own Term) bool { return own.Stem == term.Stem })
}

func (t Terms) mean(term Term) bool {
	return slices.ContainsFunc(t, func(own Term) bool { return own.Stem == term.Stem || own.Senses.Meets(term.Senses) })
}

func (t Terms) share(holds func(Terms, Term) bool, others []Terms) float64 {
	found := 0
	for _, term := range t {
		if slices.ContainsFunc(others, func(other Terms) bool { return holds(other, term) }) {
			found++
		}
	}
	return float64(found) / float64(max(len(t), 1))
}

// Share returns the part of t that stands in any of the others.
func (t Terms) Share(others ...Terms) float64 { return t.share(Terms.spell, others) }

// Cover is [Terms.Share] where a synonym counts too.
func (t Terms) Cover(others ...Terms) float64 { return t.share(Terms.mean, others) }

// Minus returns the terms that stand in none of the others.
func (t Terms) Minus(others ...Terms) Terms {
	return t.Without(func(term Term) bool { return Terms{term}.Share(others...) > 0 })
}

// Uncovered is [Terms.Minus] where a synonym counts too.
func (t Terms) Uncovered(others ...Terms) Terms {
	return t.Without(func(term Term) bool { return Terms{term}.Cover(others...) > 0 })
}

// Senses returns those of all the terms.
func (t Terms) Senses() (senses Senses) {
	for _, term := range t {
		senses = senses.Or(term.Senses)
	}
	return senses
}

// Mean reports whether a term has one of the named senses.
func (t Terms) Mean(names ...string) bool { return t.Senses().Meets(Sense(names...)) }

// Has reports whether one of the words is among the terms.
func (t Terms) Has(words ...string) bool {
	return slices.ContainsFunc(t, func(term Term) bool { return slices.Contains(words, term.Word) })
}

// Negate reports whether the terms deny something.
func (t Terms) Negate() bool { return t.Has("no", "not", "non", "never", "without", "don") }

// String joins the words.
func (t Terms) String() string {
	words := make([]string, len(t))
	for i, term := range t {
		words[i] = term.Word
	}
	return strings.Join(words, " ")
}

// IsNumeral reports whether a word has only digits.
func IsNumeral(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// Squeeze returns a text's letters and digits in lower case, for comparing.
func Squeeze(text string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text), strings.TrimSpace(text))
}

// Head returns a label without its explanation, as in "json — JSON encoder".
func Head(label string) string {
	for _, mark := range []string{" — ", " – ", " - ", ": ", " (", " [", " | ", ". "} {
		if at := strings.Index(label, mark); at > 0 && !IsNumeral(strings.ReplaceAll(label[:at], ".", "")) {
			label = label[:at]
		}
	}
	return label
}
