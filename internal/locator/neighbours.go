package locator

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/measure"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

// How many words before and after a value speak of it.
const wordsBefore, wordsAfter = 4, 3

var meanings = sync.OnceValue(func() (m struct{ harmless, selling, otherAmount, otherValue lang.Concepts }) {
	m.selling = lang.Named("current sale")
	m.harmless = m.selling.Or(lang.Named("price currency including tax total stock buy product"))
	m.otherAmount = lang.Named("former saving shipping instalment monthly unit excluding " +
		"loyalty subscription deposit coupon used")
	m.otherValue = m.otherAmount.Or(lang.Named("updated end previous next minimum maximum average prep cook rest"))
	return m
})

func plainWords(text string) []string {
	return slices.DeleteFunc(lang.Split(text), hasDigit)
}

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// textBeside returns the text on each side of a value that speaks of it. It stops at the next number, and for an
// amount it may be a short line above or below.
func (b *block) textBeside(reading Reading, kind types.Kind) (before, after string) {
	before, after = b.around(reading.Text)
	before = before[strings.LastIndexFunc(before, unicode.IsDigit)+1:]
	if next := strings.IndexFunc(after, unicode.IsDigit); next >= 0 {
		after = after[:next]
		if lang.Count(after) <= wordsAfter && !isRate(after) {
			after = "" // these words are the next number's label
		}
	}
	if kind == types.Money && lang.Count(before) == 0 && b.isLabelled() {
		before = b.line(b.first - 1)
	}
	if kind == types.Money && lang.Count(after) == 0 && b.isOwnLine(b.last+1) {
		after = b.line(b.last + 1)
	}
	return before, after
}

// isRate reports whether the text after an amount begins as "/month" does.
func isRate(after string) bool { return strings.HasPrefix(strings.TrimSpace(after), "/") }

// wordsBeside returns the words near a value that could change its meaning. For an amount, that is any word on its
// line but the usual ones. Elsewhere only words of known meaning count, since the others are often values too.
func (b *block) wordsBeside(reading Reading, c Context) (found []string) {
	before, after := b.textBeside(reading, c.Kind)
	if before+after == "" && c.Kind != types.Money {
		return nil
	}
	v := lang.NewVocabulary(16)
	following := v.Read(after)
	for _, w := range slices.Concat(measure.Last(v.Read(before), wordsBefore), measure.First(following, wordsAfter)) {
		text, meaning := v.Text(w), v.Concepts([]lang.Word{w})
		if meaning.Meets(meanings().otherValue) || c.Kind == types.Money && !isUsualByPrice(text, meaning, c) {
			found = append(found, v.Stem(w))
		}
	}
	if c.Kind == types.Money && lang.Count(before) == 0 {
		found = append(found, labelWords(v, b.line(b.first-1))...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// isLabelled reports whether the line above the match is written as its label.
func (b *block) isLabelled() bool {
	above := b.line(b.first - 1)
	return b.isOwnLine(b.first-1) || strings.HasSuffix(above, ": ") && !hasDigit(above)
}

// isOwnLine reports whether a line is a few words that stand right in the match's parent.
func (b *block) isOwnLine(at int) bool {
	text := b.line(at)
	isFewWords := text != "" && lang.Count(text) <= wordsBefore && !hasDigit(text)
	return isFewWords && b.lines[at].nodes[0].Parent == b.match.Parent
}

// cuesBeside returns the stems of the nearest words on the line of a count, an amount or a date.
func (b *block) cuesBeside(reading Reading) (cues []string) {
	const reach = 2
	if b.first < 0 || reading.Value.Kind == types.Boolean {
		return nil
	}
	before, after := b.around(reading.Text)
	nearest := slices.Concat(measure.Last(plainWords(before), reach), measure.First(plainWords(after), reach))
	for _, word := range nearest {
		cues = append(cues, lang.Stem(word))
	}
	return cues
}

func isUsualByPrice(word string, meaning lang.Concepts, c Context) bool {
	_, isCurrency := types.CurrencyCode(strings.ToUpper(word))
	if isCurrency || lang.IsFiller(word) && word != "per" && word != "each" {
		return true
	}
	return meaning.Meets(meanings().harmless) || len(word) > 2 && strings.Contains(strings.ToLower(c.Title), word)
}

// labelWords returns the words by which a line of its own calls the amount below it a special one.
func labelWords(v *lang.Vocabulary, line string) (found []string) {
	if lang.Count(line) > wordsBefore || hasDigit(line) {
		return nil
	}
	for _, w := range v.Read(line) {
		if v.Concepts([]lang.Word{w}).Meets(meanings().otherAmount) {
			found = append(found, v.Stem(w))
		}
	}
	return found
}

// rivalAmounts names the other amounts of the block, less those that say what else they are.
func (b *block) rivalAmounts(own types.Value, locale types.Locale) (rivals []string) {
	for at := range b.lines {
		l, from := &b.lines[at], 0
		if !hasDigit(l.text) {
			continue
		}
		for _, m := range types.Find(types.Money, l.text, locale) {
			if !m.Marked {
				continue
			}
			before, e := l.text[from:m.Start], l.elementAt(m.Start)
			from = m.End
			// The whole part alone is the same price, written in pieces.
			isOwn := b.holds(at, m.End-1) || m.Value.Amount.IsZero() || m.Value.Amount.Equal(own.Amount) ||
				m.Value.Amount.Equal(own.Amount.Floor())
			if !isOwn && !isExplained(e, before, l.text[m.End:], m.Value.Amount.GreaterThan(own.Amount)) {
				rivals = append(rivals, nameOf(e))
			}
		}
	}
	return rivals
}

// isExplained reports whether an amount is plainly not the price to pay, as a fee or a former price is.
func isExplained(e *html.Node, before, after string, isHigher bool) bool {
	if page.IsStruck(e) || page.IsStruck(e.Parent) || page.IsStruck(ancestor(e, 2)) || isRate(after) {
		return true
	}
	v := lang.NewVocabulary(16)
	said := v.Concepts(measure.Last(v.Read(before), wordsBefore))
	if isHigher {
		said = said.Or(v.Concepts(v.Read(page.Attr(e, "class") + " " + page.Attr(e.Parent, "class"))))
		return said.Meets(meanings().otherAmount)
	}
	return said.Meets(meanings().otherAmount) && !said.Meets(meanings().selling.Or(lang.Named("price former")))
}

// contraryStock names the statements of the block that give the other answer.
func (b *block) contraryStock(answer bool, locale types.Locale) (rivals []string) {
	const longest = 60
	for at := range b.lines {
		l, start := &b.lines[at], 0
		for i, end := range l.ends {
			text := l.text[start:end]
			state, known := types.Stock(text)
			if known && state != types.BuyButton && len(text) < longest && !b.holds(at, start) {
				// A label with a count is judged with the rest of its line.
				value, err := types.Parse(types.Boolean, l.text[start:], locale)
				if err == nil && value.Bool != answer {
					rivals = append(rivals, nameOf(l.nodes[i].Parent)+": "+state.String())
				}
			}
			start = end
		}
	}
	return rivals
}

// nameOf returns the last two steps of a lineage.
func nameOf(e *html.Node) string { return stepOf(e.Parent) + " " + stepOf(e) }
