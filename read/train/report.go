package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
)

type tally struct{ wanted, given, right, offered, top, sure, sureRight float64 }

func count(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// report prints the held-out figures of the ranker alone, on one page at a time.
func report(examples []*example, calibration decide.Calibration, missesFile string) error {
	tallies := map[string]*tally{}
	var misses []string
	for _, e := range examples {
		if e.made {
			continue
		}
		at, p, each := e.answer(calibration)
		given := p >= read.LeastConfidence
		right := given && e.right[at] || !given && e.fallback != nil && slices.Contains(e.accepted, e.fallback)
		for _, name := range e.figures() {
			if tallies[name] == nil {
				tallies[name] = &tally{}
			}
			t := tallies[name]
			t.wanted, t.given, t.right = t.wanted+count(len(e.accepted) > 0), t.given+count(given || e.fallback != nil), t.right+count(right)
			t.offered, t.top = t.offered+count(slices.Contains(e.right, true)), t.top+count(p > 0 && e.right[at])
			t.sure, t.sureRight = t.sure+count(p >= 0.9), t.sureRight+count(p >= 0.9 && right)
		}
		if !right && (given || len(e.accepted) > 0) {
			misses = append(misses, e.miss(at, p, each))
		}
	}
	fmt.Printf("%-24s %5s %6s %9s %6s %7s %6s %10s\n", "cross-validated", "asks", "F1", "precision", "first", "offered", "sure", "right then")
	for _, name := range slices.Sorted(maps.Keys(tallies)) {
		t := tallies[name]
		fmt.Printf("%-24s %5.0f %6.3f %9.3f %6.3f %7.3f %6.3f %10.3f\n", name, t.wanted, 2*t.right/(t.wanted+t.given), t.right/t.given,
			t.top/t.wanted, t.offered/t.wanted, t.sure/t.given, t.sureRight/t.sure)
	}
	if missesFile == "" {
		return nil
	}
	slices.Sort(misses)
	return os.WriteFile(missesFile, []byte(strings.Join(misses, "")), 0o644)
}

func (e *example) figures() []string {
	switch e.suite {
	case "products", "shops", "articles", "cooking":
		if e.Kind == types.Boolean && slices.Contains(e.accepted, any(false)) {
			return []string{e.suite + " " + e.name, "sold out"}
		}
		return []string{e.suite + " " + e.name}
	case "labels", "written":
		return []string{e.suite, e.suite + " " + string(e.Kind)}
	}
	return []string{e.suite}
}

func (e *example) miss(at int, p float64, each []float64) string {
	got, best := "nothing", -1
	if p > 0 {
		got = fmt.Sprintf("%.2f %s", p, e.briefs[at])
	}
	for i, right := range e.right {
		if right && (best < 0 || each[i] > each[best]) {
			best = i
		}
	}
	want := fmt.Sprintf("%.100s, not offered", fmt.Sprint(e.accepted))
	if best >= 0 {
		want = fmt.Sprintf("%.2f %s", each[best], e.briefs[best])
	} else if len(e.accepted) == 0 {
		want = "nothing"
	}
	return fmt.Sprintf("%s %s %s %q\n    got  %s\n    want %s\n", e.suite, e.Kind, strings.TrimSuffix(strings.TrimPrefix(e.page, "pages/"), ".html.gz"), e.Ask, got, want)
}
