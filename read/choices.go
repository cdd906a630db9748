package read

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/types"
)

// dateTime, as a field's As, keeps the time of day of a date.
const dateTime types.Kind = "date-time"

// retyped returns readings as the field hands them out: as one of its choices, or as a bare number.
func (f *Field) retyped(readings []locator.Reading) (kept []locator.Reading) {
	if f.Choices == nil && f.As == "" {
		return readings
	}
	for _, reading := range readings {
		if f.As == types.Number {
			reading.Value = types.Value{Kind: types.Number, Amount: reading.Value.Amount}
		}
		if f.Choices != nil {
			reading.Value.Text = choiceFor(reading.Value.Text, f.Choices)
		}
		if f.Choices == nil || reading.Value.Text != "" {
			kept = append(kept, reading)
		}
	}
	return kept
}

// choiceFor returns the one choice that a text says, or "". Case and punctuation do not count.
func choiceFor(text string, choices []string) string {
	const mostOtherWords = 3
	words := lang.Split(text)
	if at := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, text) }); at >= 0 {
		return choices[at]
	}
	if state, isStock := types.Stock(text); isStock {
		isSame := func(choice string) bool {
			own, known := types.Stock(choice)
			return known && own == state
		}
		if choice := onlyChoice(choices, isSame); choice != "" {
			return choice
		}
	}
	if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(denyingWords, word) }) {
		return onlyChoice(choices, func(c string) bool { return slices.Equal(lang.Split(c), words) })
	}
	for others := 0; others <= mostOtherWords; others++ {
		says := func(c string) bool {
			own := lang.Split(c)
			return len(own) > 0 && len(own)+others == len(words) && statesPlainly(text, own)
		}
		if slices.ContainsFunc(choices, says) {
			return onlyChoice(choices, says)
		}
	}
	return ""
}

var (
	denyingWords = strings.Fields("no not non never nicht nie kein pas jamais nunca")
	// plainWords leave the meaning of what follows them as it is. Any other word may change it, as "nearly" does.
	plainWords = strings.Fields("a an the is it this in item product brand completely totally fully currently now " +
		"condition status state type size colour color category format level")
	// turningWords change the meaning of what stands before them.
	turningWords = strings.Fields("or and to free less like ish style look effect soon")
	clauseBreak  = pattern.Lazy(`[,;:()\[\]|/·•–—]| - `)
)

// statesPlainly reports whether a clause of a text holds some words, and nothing that changes their meaning.
func statesPlainly(text string, own []string) bool {
	if slices.Equal(lang.Split(text), own) {
		return true
	}
	return slices.ContainsFunc(clauseBreak().Split(text, -1), func(clause string) bool {
		words := lang.Split(clause)
		for len(words) > len(own) && words[0] != own[0] && slices.Contains(plainWords, words[0]) {
			words = words[1:]
		}
		return len(words) >= len(own) && slices.Equal(words[:len(own)], own) &&
			(len(words) == len(own) || !slices.Contains(turningWords, words[len(own)]))
	})
}

func onlyChoice(choices []string, fits func(string) bool) string {
	at := slices.IndexFunc(choices, fits)
	if at < 0 || slices.ContainsFunc(choices[at+1:], fits) {
		return ""
	}
	return choices[at]
}
