package controls

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/internal/wording"
	"github.com/dowse/dowse/page"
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

func TestAListSaysWhatItHolds(t *testing.T) {
	const face, input = `<div role="combobox" aria-label="A" `, `<input role="combobox" aria-label="A">`
	for markup, want := range map[string]string{
		`<select multiple><option selected>a<option>b<option selected>c</select>`: "true [a c]",
		face + `class="select-multiple">Leeds, York</div>`:                        "true [Leeds York]",
		face + `class="select-multiple">3 selected</div>`:                         "true []",
		face + `>York, North</div>`:                                               "false [York, North]",
		face + `><span class="placeholder">Town</span></div>`:                     "false []",
		face + `><span>York<i class="clear"></i></span></div>`:                    "false [York]",
		`<div><b class="chip">a</b><b>b<i class="remove"></i></b>` + input:        "true [a b]",
		`<div><ul><li>Milk <button>×</button></ul><input aria-label="New">`:       "false []",
	} {
		if c := last(t, markup); fmt.Sprint(c.Multiple, c.Chosen) != want {
			t.Errorf("%s: got %t %q, want %s", markup, c.Multiple, c.Chosen, want)
		}
	}
}

func TestWidgetsAreLabelledAsTheyAreSeen(t *testing.T) {
	const deep, radio = `<div><div><div><div><div>`, `<label><input type="radio">`
	wantControls(t, map[string]string{
		`<label>Ask</label><div><p><button>-</button></p><p><input type="number">`: `textbox "Ask"`,
		`<b id="l">Ask</b><p id="v" role="combobox" aria-labelledby="l v">Leeds`:   `combobox "Ask" =`,
		`<label>Ask</label><div><button aria-haspopup="true">Any</button></div>`:   `combobox "Ask" = "Any"`,

		`<label>Ask</label><div class="rate">` + strings.Repeat(`<i role="radio"></i>`, 5): `"3 stars" in "Ask"`,

		`<label>Ask</label>` + deep + radio + `A</label>` + radio + `B`: `"B" in "Ask"`,

		`<table><thead><tr><th><input type="checkbox"><th>Order</table>`: `checkbox "Select all"`,

		`<label>Ask</label>` + deep + `<button>Less</button><input placeholder="please enter">`: `textbox "Ask"`,
		`<label>Ask</label><div role="group" aria-label="radio-group">` + radio + `A`:           `"A" in "Ask"`,
		`<table><thead><tr><th>Ask<button aria-label="filter"></button></table>`:                `combobox "Ask"`,
	})
	if last(t, `<b id="l">Opens at</b><input id="search-1" role="combobox" aria-labelledby="l">`).IsSearchBox() {
		t.Error("a dropdown is taken for a search box by its id")
	}
}

func TestAGridOffersItsHeadsAndNotItsData(t *testing.T) {
	p := parse(t, `<div role="row"><div role="columnheader">Age<button aria-haspopup="menu" title="More">`+
		`</button></div></div><div role="row"><p role="gridcell"><input type="checkbox"><p role="gridcell">7</div>`+
		`<div role="row"><p role="gridcell">9</div><div role="alert"><svg class="icon-check"><g/></svg>Saved</div>`)
	for _, e := range p.Elements {
		e.Box = &page.Box{Width: 40, Height: 20}
	}
	listens := func(n *html.Node) Live {
		return Live{Clickable: n.Data == "svg" || wording.Among(" columnheader gridcell ", page.Attr(n, "role"))}
	}
	var got []string
	for _, c := range Find(p, listens) {
		got = append(got, fmt.Sprint(c.Role, " ", c.Element.Text, " ", HeadsColumn(c)))
	}
	if want := "[button Age true button  false checkbox  false button 9 false]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestAPagerIsKnownHoweverItIsDrawn(t *testing.T) {
	const numbers = `<button class="active">1</button><button>2</button>`
	wantControls(t, map[string]string{
		`<button aria-label="Go to next page"></button>`:                 `"Next page"]`,
		`<p class="pager"><button></button>` + numbers + `<button>`:      `"2" [4] button "Next page"`,
		`<p class="pager">` + numbers + `<button class="next disabled">`: `"Next page" (disabled)`,
		`<p class="pager">` + numbers + `<button></button><button>9`:     `no "Next page"`,
		`<p class="keypad"><button></button>` + numbers + `<button>`:     `no "Next page"`,
	})
}

func TestACalendarMayBeHeadedInFigures(t *testing.T) {
	markup := `<div><p><b>2027</b>-<b>02</b></p><div>`
	for day := range 28 {
		markup += fmt.Sprintf("<p>%d</p>", day+1)
	}
	if got := Calendars(parse(t, markup), AtRest); len(got) != 1 || got[0].Year != 2027 || got[0].Month != 2 {
		t.Errorf("got %v, want February 2027", got)
	}
}
