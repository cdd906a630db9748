package controls

import (
	"fmt"
	"strings"
	"testing"
)

// wantControls checks the list of each page's controls for a text, or for its absence if it starts with "no ".
func wantControls(t *testing.T, pages map[string]string) {
	t.Helper()
	for markup, want := range pages {
		got := fmt.Sprint(Find(parse(t, markup), AtRest))
		if text, isAbsent := strings.CutPrefix(want, "no "); strings.Contains(got, text) == isAbsent {
			t.Errorf("%s: got %s, want %s", markup, got, want)
		}
	}
}

func TestAMenuOfSeveralRowsBelongsToNone(t *testing.T) {
	row := func(name, opens string) string {
		return `<tr><td>` + name + `<td><button aria-haspopup="menu" ` + opens + `>Options</button>`
	}
	const menu, opens = `</table><ul id="m" role="menu" hidden><li role="menuitem">Delete</ul>`, `aria-controls="m"`
	wantControls(t, map[string]string{
		`<table>` + row("Ada", "") + row("Bo", "") + menu:       `no "Delete"`,
		`<table>` + row("Ada", opens) + row("Bo", opens) + menu: `no "Delete"`,
		`<table>` + row("Ada", "") + row("Bo", opens) + menu:    `in "Bo Options"]`,
	})
}
