package prose

import (
	"hash/crc32"
	"maps"
	"slices"
	"strings"

	"github.com/dowse/dowse/watch/internal/diff"
)

// mostAside bounds the hashes that are kept of the rest of a page.
const mostAside = 1000

// Memory is what is known of the page on which the last text was read. Lines and words are hashed.
type Memory struct {
	Title   uint32   `json:"title,omitempty"`
	Heading uint32   `json:"heading,omitempty"`
	Path    uint32   `json:"path,omitempty"`
	Aside   []uint32 `json:"aside,omitempty"`
	// Restless are the lines of the last text in whose place each load has another.
	Restless []uint32 `json:"restless,omitempty"`
}

func hash(text string) uint32 { return crc32.ChecksumIEEE([]byte(diff.Key(text))) }

type set map[uint32]bool

func setOf(lines []string) set {
	hashes := make(set, len(lines))
	for _, line := range lines {
		hashes[hash(line)] = true
	}
	return hashes
}

func (s set) add(hashes []uint32) set {
	for _, h := range hashes {
		s[h] = true
	}
	return s
}

func (s set) holds(line string) bool { return s[hash(line)] }

func (s set) holdsAll(lines []string) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return !s.holds(line) })
}

// note records the page of a load, whose watched lines were settled to be the given ones.
func (m *Memory) note(load *Text, lines []string) {
	m.Title, m.Heading, m.Path = hash(load.title), hash(load.heading), hash(load.path)
	watched, loaded, aside := setOf(lines), setOf(load.Lines), setOf(slices.Concat(load.Aside, load.Lines))
	maps.DeleteFunc(aside, func(h uint32, _ bool) bool { return watched[h] })
	for _, line := range load.Aside {
		if loaded.holds(line) { // it stands on the page twice
			aside[hash(line)] = true
		}
	}
	m.Aside = slices.Sorted(maps.Keys(aside))
	m.Aside = m.Aside[:min(len(m.Aside), mostAside)]
	m.Restless = slices.DeleteFunc(slices.Clone(m.Restless), func(h uint32) bool { return !watched[h] })
}

// RestlessIn returns those lines of the last text that are not compared.
func (m *Memory) RestlessIn(last []string) []string {
	restless := set{}.add(m.Restless)
	return slices.DeleteFunc(slices.Clone(last), func(line string) bool { return !restless.holds(line) })
}

func size(lines []string) int { return len(strings.Join(lines, "")) }
