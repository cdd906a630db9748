package prose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/watch/internal/diff"
)

const longestNotice = 400

// CheckPage returns an error if a load is not the page of the last text, but one that stands in
// for it: a notice, a challenge, or another page that the address now leads to.
func (m *Memory) CheckPage(last []string, load *Text) error {
	if survives(last, load.Lines) {
		return nil
	}
	retitled, reheaded := m.Title != hash(load.title), m.Heading != hash(load.heading)
	isShort := size(load.Lines) < longestNotice
	// Under its old heading, a short text may well give way to a shorter one.
	isSuspect := retitled || reheaded || size(last) > longestNotice
	hasShrunk := isSuspect && 2*size(load.Lines) < size(last)
	quoted := clip.Line(strings.Join(load.Lines, " "), 80)
	frame, kept := m.frame(last, load)
	isForeign := retitled && reheaded && 2*kept <= frame
	switch {
	case isShort && hasShrunk:
		return fmt.Errorf("a short notice stands in place of the text: %q; %s", quoted, remedy)
	case m.Path != hash(load.path), isForeign:
		return fmt.Errorf("another page stands in place of the text: %q; %s", quoted, remedy)
	}
	return nil
}

const remedy = "if that is to stay, choose the watch's text again"

// frame counts the lines that stood around the last text, such as menus, and those of them that a load has too.
func (m *Memory) frame(last []string, load *Text) (all, kept int) {
	watched, aside := tallyOf(last), tallyOf(load.Aside)
	for _, h := range m.Shown {
		if watched[h] == 0 {
			all, kept = all+1, kept+min(aside[h], 1)
		}
	}
	return all, kept
}

// survives reports whether a good part of a text's words are still there.
func survives(last, now []string) bool {
	const share = 3
	words, kept := strings.Fields(strings.Join(last, " ")), 0
	text := diff.Key(strings.Join(now, " "))
	if len(text) > longestNotice*10 { // searching it for each pair would take long, and it is no notice
		return slices.ContainsFunc(last, tallyOf(now).holds)
	}
	for i := 1; i < len(words); i++ {
		if strings.Contains(text, diff.Key(words[i-1]+words[i])) {
			kept++
		}
	}
	return kept > 0 && share*kept >= len(words)-1
}
