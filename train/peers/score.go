package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/survey"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// A score counts one tool's answers.
type score struct {
	right, wrong int
	// junk counts the texts that are not of the field's type. A user's parser would refuse them, so they are not wrong.
	junk        int
	hits, total float64
}

// junk stands for a text that is not of its field's type.
type junk struct{}

// count judges a typed value, which is nil where there is no answer.
func (s *score) count(c *corpus.Case, typed any, accepted []any) {
	if typed == (junk{}) {
		s.junk, typed = s.junk+1, nil
	}
	right := isRight(c, typed, accepted)
	if right {
		s.right++
	} else if typed != nil {
		s.wrong++
	}
	hits, total := corpus.F1Terms(right, typed != nil, len(accepted) > 0)
	s.hits, s.total = s.hits+hits, s.total+total
}

// isRight also lets a text have a few words more than its label, as "By" before a name, since the peers trim none.
func isRight(c *corpus.Case, typed any, accepted []any) bool {
	value, _ := typed.(types.Value)
	overlaps := func(label any) bool { return corpus.Overlaps(value.Text, fmt.Sprint(label), corpus.Slack) }
	return c.IsRight(nil, typed, accepted) || value.Kind == types.Text && slices.ContainsFunc(accepted, overlaps)
}

func (s *score) String() string {
	text := fmt.Sprintf("%d right, %d wrong", s.right, s.wrong)
	if s.junk > 0 {
		text += fmt.Sprintf(", %d not of the type", s.junk)
	}
	return text
}

// typedValue gives a peer the benefit of dowse's parsers. A single field takes the first text.
func typedValue(f corpus.Field, texts []string, locale types.Locale) any {
	texts = slices.DeleteFunc(slices.Clone(texts), func(text string) bool { return strings.TrimSpace(text) == "" })
	if len(texts) == 0 {
		return nil
	} else if !f.Many {
		texts = texts[:1]
	}
	var values []types.Value
	for _, text := range texts {
		text = strings.Join(strings.Fields(text), " ")
		if value, err := types.Parse(f.Type, text, locale); err == nil {
			values = append(values, value)
		} else if matches := types.Find(f.Type, text, locale); len(matches) > 0 {
			values = append(values, matches[0].Value)
		}
	}
	switch {
	case len(values) == 0:
		return junk{}
	case f.Many:
		return values
	}
	return values[0]
}

// localeOf says how a page's text is written, or an attribute of it, which is for machines.
func localeOf(p *page.Page, attr string) types.Locale {
	locale := survey.Locale(p)
	if attr != "" {
		locale.Decimal = "."
	}
	return locale
}
