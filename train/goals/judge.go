package main

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// facts are an application's state, as "row.column" and its value. An empty value and a missing one are the same.
type facts map[string]string

// changesSince gives the facts that differ from before, with their new values.
func (f facts) changesSince(before facts) facts {
	changes := facts{}
	for _, side := range []facts{before, f} {
		for key := range side {
			if f[key] != before[key] {
				changes[key] = f[key]
			}
		}
	}
	return changes
}

// stored reports whether any fact is kept by the application. The row "view" is not: it holds a page's filters.
func (f facts) stored() bool {
	for key := range f {
		if !strings.HasPrefix(key, "view.") {
			return true
		}
	}
	return false
}

// An outcome is all that a judge sees of an attempt. Only the address comes from the one who made the attempt.
type outcome struct {
	address string
	page    string // what the server last sent for that address
	changes facts
}

// faults lists the ways in which an outcome falls short of the goal, or goes beyond it. None means success.
func (g goal) faults(o outcome) []string {
	return slices.Concat(g.pageFaults(o), g.missingChanges(o.changes), g.strayChanges(o.changes))
}

func (g goal) pageFaults(o outcome) []string {
	address := plainAddress(o.address)
	var faults []string
	expect := func(patterns []string, text string, present bool, fault string) {
		for _, pattern := range patterns {
			if contains(pattern, text) != present {
				faults = append(faults, fault+" "+pattern)
			}
		}
	}
	expect(g.URL, address, true, "the address lacks")
	expect(g.Shows, o.page, true, "the page lacks")
	expect(g.Hides, o.page, false, "the page has")
	return faults
}

// plainAddress drops the fragment and undoes the escapes.
func plainAddress(address string) string {
	address, _, _ = strings.Cut(address, "#")
	plain, err := url.QueryUnescape(address)
	if err != nil {
		return address
	}
	return plain
}

func (g goal) missingChanges(changes facts) []string {
	var faults []string
	for _, wanted := range slices.Sorted(maps.Keys(g.Want)) {
		changed := false
		for key, value := range changes {
			if !matches(wanted, key) {
				continue
			}
			changed = true
			if !matches(g.Want[wanted], value) {
				faults = append(faults, fmt.Sprintf("%s is %q, not %q", key, value, g.Want[wanted]))
			}
		}
		if !changed {
			faults = append(faults, wanted+" did not change")
		}
	}
	return faults
}

func (g goal) strayChanges(changes facts) []string {
	allowed := slices.Concat(slices.Collect(maps.Keys(g.Want)), g.May)
	var faults []string
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if !slices.ContainsFunc(allowed, func(pattern string) bool { return matches(pattern, key) }) {
			faults = append(faults, fmt.Sprintf("%s became %q unasked", key, changes[key]))
		}
	}
	return faults
}

func contains(pattern, text string) bool {
	return regexp.MustCompile("(?is)" + pattern).MatchString(text)
}

func matches(pattern, text string) bool {
	return contains("^(?:"+pattern+")$", text)
}
