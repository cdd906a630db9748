package prose

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/dowse/dowse/watch/internal/diff"
)

// mostShown bounds the hashes that are kept of a page.
const mostShown = 2000

// Memory is what is known of the page on which the last text was read. Lines and words are hashed.
type Memory struct {
	Title   uint32 `json:"title,omitempty"`
	Heading uint32 `json:"heading,omitempty"`
	Path    uint32 `json:"path,omitempty"`
	// Shown are all lines of the page, watched or not.
	Shown []uint32 `json:"shown,omitempty"`
	// Restless are the lines of the last text in whose place each load has another.
	Restless []uint32 `json:"restless,omitempty"`
}

func hash(text string) uint32 { return crc32.ChecksumIEEE([]byte(diff.Key(text))) }

func hashes(lines []string) []uint32 {
	all := make([]uint32, len(lines))
	for i, line := range lines {
		all[i] = hash(line)
	}
	return all
}

// A tally counts lines by their hashes.
type tally map[uint32]int

func count(hashes []uint32) tally {
	t := make(tally, len(hashes))
	for _, h := range hashes {
		t[h]++
	}
	return t
}

func tallyOf(lines []string) tally { return count(hashes(lines)) }

func (t tally) holds(line string) bool { return t[hash(line)] > 0 }

func every(lines []string, is func(line string) bool) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return !is(line) })
}

// note records the page of a load, whose watched lines were settled to be the given ones.
func (m *Memory) note(load *Text, lines []string) {
	m.Title, m.Heading, m.Path = hash(load.title), hash(load.heading), hash(load.path)
	shown, watched := slices.Concat(load.Aside, load.Lines), tallyOf(lines)
	m.Shown = hashes(shown[:min(len(shown), mostShown)])
	m.Restless = slices.DeleteFunc(slices.Clone(m.Restless), func(h uint32) bool { return watched[h] == 0 })
}

// RestlessIn returns those lines of the last text that are not compared.
func (m *Memory) RestlessIn(last []string) []string {
	restless := count(m.Restless)
	return slices.DeleteFunc(slices.Clone(last), func(line string) bool { return !restless.holds(line) })
}

// onlyMoves returns a test for the edits whose lines were on the page and still are, and have only
// been taken for its main content or left out of it.
func (m *Memory) onlyMoves(last []string, load *Text) func(diff.Edit) bool {
	wasShown, wasWatched, watched, aside := count(m.Shown), tallyOf(last), tallyOf(load.Lines), tallyOf(load.Aside)
	left := func(line string) bool {
		h := hash(line)
		return aside[h] > 0 && watched[h]+aside[h] >= wasShown[h]
	}
	joined := func(line string) bool {
		h := hash(line)
		return watched[h] > wasWatched[h] && watched[h]+aside[h] <= wasShown[h]
	}
	return func(e diff.Edit) bool {
		return !load.selected && every(last[e.From:e.To], left) && every(e.New, joined)
	}
}

func size(lines []string) int { return len(strings.Join(lines, "")) }
