package wording

import (
	"slices"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Memoized returns a way to read texts that keeps the terms of the latest short ones, since the pages of a site repeat
// their labels. Callers share the terms, and so must not change them.
func Memoized(read func(string) Terms) func(string) Terms {
	const mostTexts, longest = 8192, 400
	known, _ := lru.New[string, Terms](mostTexts) // it fails only for a size under 1
	return func(text string) Terms {
		if len(text) > longest {
			return read(text)
		}
		terms, isKnown := known.Get(text)
		if !isKnown {
			text = strings.Clone(text) // or it would keep its whole page
			terms = slices.Clip(read(text))
			known.Add(text, terms)
		}
		return terms
	}
}
