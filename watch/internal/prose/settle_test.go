package prose

import (
	"strings"
	"testing"
)

func TestALineThatOnlyCrossesTheEdgeOfTheMainContentIsNoChange(t *testing.T) {
	const body = "The river rose all night|and by morning the bridge was closed|"
	load := func(lines, aside string) Load {
		return func() (*Text, error) {
			return &Text{Lines: strings.Split(body+lines, "|"), Aside: strings.Split(aside, "|")}, nil
		}
	}
	for name, tt := range map[string]struct {
		lines, aside string
		changes      bool
	}{
		"it leaves":            {"End", "1 Like|1 Like|Share", false},
		"another joins":        {"1 Like|End|Share", "1 Like", false},
		"it leaves the page":   {"End", "1 Like|Share", true},
		"a second one is made": {"1 Like|End|Share", "1 Like|Share", true},
	} {
		var m Memory
		last, _ := m.Begin(load("1 Like|End", "1 Like|Share"))
		now, err := m.Settle(last, load(tt.lines, tt.aside))
		if changed := len(now) != len(last); err != nil || changed != tt.changes {
			t.Errorf("%s: got %q, %v", name, now, err)
		}
	}
}
