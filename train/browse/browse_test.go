package main

import (
	"testing"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/internal/moves"
)

// The seed is not the trainer's, so the pages are new, although their words are not.
func TestTheNavigatorIsRightWhenItIsSure(t *testing.T) {
	navigator, err := decide.EmbeddedNavigator(moves.Names())
	if err != nil {
		t.Fatal(err)
	}
	c := tell(2, 4*len(plots))
	if len(c.misread) > c.values/20 {
		t.Errorf("%d of %d values were misread: %q", len(c.misread), c.values, c.misread)
	}
	for _, step := range decide.Steps {
		var sure, right, promised float64
		for _, l := range c.lessons[step] {
			best, probability := navigator.Choose(step, l.rows).Best()
			if probability < 0.6 {
				continue
			}
			sure, promised = sure+1, promised+probability
			if l.Right[best] {
				right++
			}
		}
		if sure < float64(len(c.lessons[step]))/5 || right < 0.85*sure || right < 0.92*promised {
			t.Errorf("%s: sure of %v of %d, right in %v, promised %.0f", step, sure, len(c.lessons[step]), right,
				promised)
		}
	}
}
