package read

import (
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/lang"
	"github.com/dowse/dowse/internal/locator"
	"github.com/dowse/dowse/types"
)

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
	if slices.ContainsFunc(words, func(word string) bool { return word == "no" || word == "not" || word == "non" }) {
		return onlyChoice(choices, func(c string) bool { return slices.Equal(lang.Split(c), words) })
	}
	for others := 0; others <= mostOtherWords; others++ {
		says := func(c string) bool {
			own := lang.Split(c)
			return len(own) > 0 && len(own)+others == len(words) &&
				strings.Contains(" "+strings.Join(words, " ")+" ", " "+strings.Join(own, " ")+" ")
		}
		if slices.ContainsFunc(choices, says) {
			return onlyChoice(choices, says)
		}
	}
	return ""
}

func onlyChoice(choices []string, fits func(string) bool) string {
	at := slices.IndexFunc(choices, fits)
	if at < 0 || slices.ContainsFunc(choices[at+1:], fits) {
		return ""
	}
	return choices[at]
}
