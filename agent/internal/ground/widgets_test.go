package ground

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/goal"
)

func tableOf(tools string, rows ...string) (markup string) {
	for _, row := range rows {
		markup += `<tr><td><input type=checkbox><td>` + strings.ReplaceAll(row, "|", " <td>") + ` <td>` + tools
	}
	return `<h1>Orders</h1><button>Archive</button><table>` + markup + `</table>`
}

func TestRowsAreFoundByWhatTheyHold(t *testing.T) {
	rows := []string{"41|Ada Byron|Leeds|15", "42|Bo Chen|York|41", "43|Cy Dunn|York|9"}
	boxes, menus := tableOf("", rows...), tableOf(`<button aria-haspopup=menu>More</button>`, rows...)
	for _, tt := range []struct{ goal, markup, want string }{
		{"archive order 41", boxes, "checkbox 41"},
		{"Archive Ada Byron and Cy Dunn", boxes, "checkbox 41; checkbox 43"},
		{"Archive Ada Byron and Zoe Hall", boxes, "checkbox 41; lacks Zoe Hall"},
		{"move Ada Byron to York", boxes, "checkbox 41"},
		{"archive both orders from York", boxes, "checkbox 42; checkbox 43"},
		{"move Bo Chen to Leeds", menus, "button 42"},
		{"move Bo Chen and Cy Dunn to Leeds", menus, "checkbox 42; checkbox 43"},

		{"archive the order from York", boxes, ""},
		{"archive Ada Lovelace", boxes, ""},
		{"move Zoe Hall to Leeds", boxes, ""},
		{"show me Ada Byron", boxes, ""},
		{"archive order 41", tableOf(`<a href=/o>Open</a>`, rows...), ""},
		{"archive Jazz", tableOf("", `<a href=/j>Jazz</a>`, `<a href=/f>Folk</a>`), ""},
	} {
		r := New(goal.Read(tt.goal), nil)
		g, got := r.Rows(placeOf(t, tt.markup)), []string{}
		for _, c := range g.Claims {
			got = append(got, string(c.Control.Role)+" "+c.Control.Row[:2])
		}
		if g.Missing != 0 {
			got = append(got, "lacks "+r.Text(g.Missing))
		}
		if g.Torn {
			got = nil
		}
		if strings.Join(got, "; ") != tt.want {
			t.Errorf("%q picks %q, want %q", tt.goal, got, tt.want)
		}
	}
}

func TestWidgetsAreGivenWhatIsMeant(t *testing.T) {
	const (
		party = `<label>Date <input readonly value=4/12/2030></label><label>Guests <input type=number value=8></label>
			<label>Chef <select><option>Any<option>Marta Novak</select></label>
			<label><input type=checkbox> Courtesy car</label><button>Save</button>`
		hours = `<label>Opens <input value=08:00></label><label>Closes <input value=18:00></label>`
		day   = `<p><input type=range aria-label=Hours max=24 value=7>
			<input type=range aria-label=Hours max=24 value=19>
			<p><input type=range aria-label="Speed: 70 mph" min=40 max=80 value=70>`
		memory = `<div role=slider aria-label="Memory (GB)" aria-valuenow=8></div>
			<input type=number aria-label="Memory (GB)" value=8>`
		cards = `<div><b class=chip>Shell</b><b class=chip>Esso</b><input role=combobox aria-label=Cards></div>`
		room  = `<label>Gear</label><div role=combobox aria-controls=l></div><ul id=l hidden><li role=option>Projector
			<li role=option>Whiteboard<li role=option>Broken chair</ul>`
		tree = `<ul role=tree aria-label=Areas><li role=treeitem aria-expanded=false><input type=checkbox>Scotland</ul>`
	)
	for _, tt := range []struct{ goal, markup, want string }{
		{"there will be 12 of us", party, "Guests=12"},
		{"Two more people are coming", party, "Guests=10"},
		{"reduce the guests by 3", party, "Guests=5"},
		{"Ask for Marta Novak to come and teach our lot", party, "Chef=Marta Novak"},
		{"we are 4 guests, and we need a loan van", party, ""},
		{"our hours are 9:30 to 17:00", hours, "Opens=9:30; Closes=17:00"},
		{"allow hours between 9am and 5pm", day, "Hours=9am; Hours=5pm"},
		{"no faster than 60 mph", day, "Speed: 70 mph=60"},
		{"give it 32 GB of RAM", memory, "Memory (GB)=32"},
		{"drop Esso from the cards", cards, "Cards=Esso"},
		{"it has a projector and a whiteboard", room, "Gear=Projector; Gear=Whiteboard"},
		{"allow Scotland except Fife", tree, "Scotland=yes; Areas=Fife"},
	} {
		r, place := New(goal.Read(tt.goal), nil), placeOf(t, tt.markup)
		if got := brief(r.Overlook(place, r.Fill(place))); got != tt.want {
			t.Errorf("%q reads as %q, want %q", tt.goal, got, tt.want)
		}
	}
}
