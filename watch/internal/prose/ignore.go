package prose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const mostPatterns, longestPattern = 50, 500

// Patterns match the lines that are not watched.
type Patterns []*regexp.Regexp

// ParsePatterns reads words that a line holds or, between slashes, a regular expression. Case does not count.
func ParsePatterns(texts []string) (Patterns, error) {
	if len(texts) > mostPatterns {
		return nil, fmt.Errorf("there are over %d patterns to ignore; join some with /one|other/", mostPatterns)
	}
	var patterns Patterns
	for _, text := range texts {
		pattern, err := parsePattern(strings.TrimSpace(text))
		if err != nil {
			return nil, fmt.Errorf("the pattern %.80q %w", text, err)
		}
		patterns = append(patterns, pattern)
	}
	return patterns, nil
}

func parsePattern(text string) (*regexp.Regexp, error) {
	if len(text) > longestPattern {
		return nil, fmt.Errorf("is over %d bytes long; give a few words of the line", longestPattern)
	}
	expression := regexp.QuoteMeta(strings.Join(strings.Fields(text), " "))
	slashed := strings.TrimSuffix(text, "i")
	if len(slashed) > 1 && slashed[0] == '/' && slashed[len(slashed)-1] == '/' {
		expression = slashed[1 : len(slashed)-1]
	}
	pattern, err := regexp.Compile("(?i)" + expression)
	switch {
	case err != nil:
		return nil, errors.New(`is no regular expression; write it like /^\d+ views$/, or give plain words`)
	case pattern.MatchString("") && pattern.MatchString("a"):
		return nil, errors.New("matches every line; give some words of the lines to ignore")
	}
	return pattern, nil
}

// Match reports whether a line is ignored.
func (p Patterns) Match(line string) bool {
	return slices.ContainsFunc(p, func(pattern *regexp.Regexp) bool { return pattern.MatchString(line) })
}

// Filter returns the lines that are not ignored.
func (p Patterns) Filter(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), p.Match)
}
