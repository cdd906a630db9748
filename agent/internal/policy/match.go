package policy

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/types"
)

// terms are the stems of a text's words, each once.
type terms []string

// partWords name the parts of a page, as "link" does in "the pricing link".
const partWords = " link button page section tab menu item entry option field box checkbox dropdown list form " +
	"chapter article documentation docs doc panel heading called named titled labelled labeled under input icon " +
	"row site seite module function method product category story post about "

func among(list, word string) bool { return strings.Contains(list, " "+word+" ") }

// IsFiller reports whether a word of a goal tells no control from another.
func IsFiller(word string) bool {
	word = strings.ToLower(word)
	return lang.IsParticle(word) || among(partWords, word)
}

func stemsOf(text string, skip func(word string) bool) (t terms) {
	for _, word := range lang.Split(text) {
		if stem := lang.Stem(word); !skip(word) && !slices.Contains(t, stem) {
			t = append(t, stem)
		}
	}
	return t
}

func termsOf(text string) terms {
	if t := stemsOf(text, lang.IsParticle); len(t) > 0 {
		return t
	}
	return stemsOf(text, func(string) bool { return false })
}

// essence returns the terms of a text without its partWords, unless it has no others.
func essence(text string) terms {
	if t := stemsOf(text, IsFiller); len(t) > 0 {
		return t
	}
	if t := termsOf(text).minus(terms{"page", "link", "button", "section", "tab", "box"}); len(t) > 0 {
		return t // as in "the about page"
	}
	return termsOf(text)
}

// share returns the part of t that stands in any of the others.
func (t terms) share(others ...terms) float64 {
	return float64(len(t)-len(t.minus(others...))) / float64(max(len(t), 1))
}

func (t terms) minus(others ...terms) terms {
	return slices.DeleteFunc(slices.Clone(t), func(term string) bool {
		return slices.ContainsFunc(others, func(other terms) bool { return slices.Contains(other, term) })
	})
}

// precision returns the part of a label that was asked for. Numbers that
// were not, such as a count or a chapter's, do not count.
func (t terms) precision(asked terms) float64 {
	isStrayNumber := func(term string) bool { return isNumeral(term) && !slices.Contains(asked, term) }
	return slices.DeleteFunc(slices.Clone(t), isStrayNumber).share(asked)
}

func isNumeral(word string) bool { return strings.Trim(word, "0123456789") == "" }

// plainName returns a field's name without the words round it, as in "the message box".
func plainName(field string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(field), func(word string) bool {
		return among(" the my your field box ", strings.ToLower(word))
	}), " ")
}

// squeeze returns a text's letters and digits in lower case, for comparing.
func squeeze(text string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text), strings.TrimSpace(text))
}

// head returns a label without its explanation, as in "json — JSON encoder".
func head(label string) string {
	for _, mark := range []string{" — ", " – ", " - ", ": ", " (", " [", " | "} {
		if at := strings.Index(label, mark); at > 0 {
			label = label[:at]
		}
	}
	return label
}

// likeness rates an option's label as the given value, from 0 to 1.
func likeness(label, value string) float64 {
	l, v := termsOf(label), termsOf(value)
	switch {
	case strings.EqualFold(label, value):
		return 1
	case squeeze(label) == squeeze(value):
		return 0.95
	case squeeze(head(label)) == squeeze(value), IsNo(value) && IsNo(head(label)), isYes(value) && isYes(head(label)):
		return 0.9
	case len(v) == 0 || v.share(l) < 1 || negates(l) != negates(v):
		return 0
	case slices.Equal(l.minus(l.minus(v)), v):
		return 0.6 + 0.25*l.share(v)
	}
	return 0.5
}

func negates(t terms) bool {
	return slices.ContainsFunc(t, func(term string) bool { return among(" no not non never without don ", term) })
}

// Pick returns the label that is plainly the one meant by a value, or -1.
func Pick(labels []string, value string) int {
	best, top, second := -1, 0.0, 0.0
	for i, label := range labels {
		if score := likeness(label, value); score > top {
			best, top, second = i, score, top
		} else if best < 0 || label != labels[best] {
			second = max(second, score)
		}
	}
	if top < 0.9 && top-second < 0.15 || top == second {
		return -1
	}
	return best
}

// PickChoice returns the option of a select element that has a label or a value, or -1.
func PickChoice(c *controls.Control, value string) int {
	labels := make([]string, len(c.Options))
	for i, option := range c.Options {
		labels[i] = option.Label
	}
	byValue := slices.IndexFunc(c.Options, func(o controls.Choice) bool {
		return strings.EqualFold(o.Element.Attr("value"), value)
	})
	if i := Pick(labels, value); i >= 0 && (byValue < 0 || likeness(labels[i], value) >= 0.9) {
		return i
	}
	return byValue
}

// Options returns the rows of the lists that are open, and their labels.
func Options(list []*controls.Control) (options []*controls.Control, labels []string) {
	for _, c := range list {
		if c.Role == controls.Option && !c.Closed && !c.Disabled {
			options, labels = append(options, c), append(labels, c.Label)
		}
	}
	return options, labels
}

// Labelled returns the controls that suit an operation and best match a label.
func Labelled(list []*controls.Control, op Op, label string) (matches []*controls.Control) {
	top := 0.5
	for _, c := range list {
		score := likeness(c.Label, label)
		if c.Closed || c.Covered || c.Disabled {
			score -= 0.02
		}
		switch {
		case op != Click && op != Hover && op != Key && op != Scroll && !c.IsField(),
			op == Type && !c.Editable, score < top:
		case score > top:
			top, matches = score, []*controls.Control{c}
		case c.Href == "" || len(matches) == 0 || matches[0].Href != c.Href:
			matches = append(matches, c)
		}
	}
	return matches
}

// IsNo reports whether a value clears a box.
func IsNo(value string) bool {
	return among(" no false off 0 unchecked nein non ", strings.ToLower(value))
}

// IsAnswer reports whether a value is yes or no.
func IsAnswer(value string) bool { return isYes(value) || IsNo(value) }

func isYes(value string) bool {
	return among(" yes true on 1 checked ja oui sí ", strings.ToLower(value))
}

func parseDate(text string) (types.Value, bool) {
	value, err := types.Parse(types.Date, text, types.Locale{})
	return value, err == nil
}

// Written returns a value as a field takes it: a date field wants ISO 8601.
func Written(c *controls.Control, value string) string {
	if c.Type != "date" {
		return value
	}
	if date, ok := parseDate(value); ok {
		return date.Time.Format("2006-01-02")
	}
	return value
}

// DatePart returns the "day", "month" or "year" of a date, or "" if it is none.
func DatePart(text, part string) string {
	date, ok := parseDate(text)
	parts := map[string]int{"day": date.Time.Day(), "month": int(date.Time.Month()), "year": date.Time.Year()}
	if number := parts[part]; ok && number > 0 {
		return strconv.Itoa(number)
	}
	return ""
}
