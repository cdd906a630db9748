package locator

import (
	"slices"
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/types"
)

func TestACellKnowsItsHeaders(t *testing.T) {
	for name, tt := range map[string]struct{ markup, columns, rows string }{
		"plain": {`<table><tr><th>Name<th>Height<tr><td>Holm<td id=x>31</table>`, "Height", "Holm"},
		"no th": {`<table><tr><td>Name<td>Built<td>Height<tr><td>Holm<td>1904<td id=x>31</table>`, "Height", "Holm"},
		"after a gap": {`<table><tr><th>Name<th>Built<th>Height
			<tr><td>Holm<td><td id=x>31</table>`, "Height", "Holm"},
		"under a rowspan": {`<table><tr><th>Family<th>Size<th>RAM
			<tr><th rowspan=2>Base<th>Wren<td>4<tr><th>Finch<td id=x>16</table>`, "RAM", "Base Finch"},
		"two levels": {`<table><tr><th rowspan=2>Team<th colspan=2>Home<th colspan=2>Away<tr><th>W<th>L<th>W<th>L
			<tr><td>Otters<td>1<td>2<td><b id=x>3</b><td>4</table>`, "Away W", "Otters"},
		"in a group": {`<table><tr><th>Name<th>mg
			<tr><td colspan=2>Vitamins<tr><td>Thiamin<td id=x>0.3</table>`, "mg", "Vitamins Thiamin"},
		"a second header": {`<table><tr><th>Name<th>Goals<tr><td>Ann<td>2
			<tr><th>Name<th>Saves<tr><td>Bo<td id=x>9</table>`, "Saves", "Bo"},
		"labelled values": {`<table><tr><th>Power<td>1100 W<tr><th>Weight<td id=x>1.2 kg</table>`, "", "Weight"},
		"made of divs": {`<div><div class=head><b>Plan</b><b>Seats</b><b>Fee</b></div>
			<div><i>Pro</i><i id=x>5</i><i>£9</i></div></div>`, "Seats", "Pro"},
		"cards": {`<div><div><b>Lamp</b><b>Red</b><b>New</b></div>
			<div><b>Desk</b><b id=x>Oak</b><b>Used</b></div></div>`, "", ""},
		"a huge span": {`<table><tr><th>A<th>B<tr><td>a<td id=x colspan=99999999 rowspan=99999999>1</table>`, "B", "a"},
	} {
		p := pagetest.Parse(t, tt.markup, "")
		at := slices.IndexFunc(p.Elements, func(e *page.Element) bool { return e.Attr("id") == "x" })
		headers := Tables{}.HeadersOf(p.Elements[at])
		if columns, rows := texts(headers.Columns), texts(headers.Rows); columns != tt.columns || rows != tt.rows {
			t.Errorf("%s: got columns %q and rows %q, want %q and %q", name, columns, rows, tt.columns, tt.rows)
		}
	}
}

func texts(elements []*page.Element) (all string) {
	for _, e := range elements {
		all += " " + e.Text
	}
	return strings.TrimSpace(all)
}

func TestValuesAreCutFromTheirLine(t *testing.T) {
	for _, tt := range []struct {
		form Form
		line string
		want []string
	}{
		{Clock, "Doors 6:30 p.m., music 19:45–22h10 or 9am", []string{"6:30 p.m.", "19:45", "22h10", "9am"}},
		{Clock, "Version 6.30 of 2024", nil},
		{Hours, "Open 8:30am–5:00pm daily", []string{"8:30am–5:00pm"}},
		{Postcode, "14 Wharf Row, Leeds LS1 4BR", []string{"LS1 4BR"}},
		{Street, "Meet at 14 Wharf Row, in 2 days", []string{"14 Wharf Row"}},
		{Place, "born in Njurunda, Sweden in May", []string{"Njurunda, Sweden"}},
		{Part, "Genres: Drama, Sci-Fi / Noir", []string{"Drama", "Sci-Fi", "Noir"}},
		{Part, "1,200 sqft", nil},
		{Quoted, `Her book „Kein Spaß“ and "All Joy"`, []string{"Kein Spaß", "All Joy"}},
		{Unspaced, "作詞：水無瀬灯 2024（星組）", []string{"作詞", "水無瀬灯", "星組"}},
		{Noun, "It runs on oil central heating.", []string{"runs", "oil central heating"}},
		{Rest, "Venue: Council Chambers - City Hall", []string{"Council Chambers - City Hall"}},
		{Phone, "Phone: (773) 555-0100", []string{"(773) 555-0100"}},
	} {
		var got []string
		for _, piece := range Pieces(types.Text, tt.line, types.Locale{}) {
			if piece.Form == tt.form {
				got = append(got, tt.line[piece.Start:piece.End])
			}
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s in %q: got %q, want %q", tt.form, tt.line, got, tt.want)
		}
	}
}

func FuzzPiecesLieInTheirText(f *testing.F) {
	f.Add("Tel: (020) 555-0100, 6:30 pm – 7 pm «x» 14 Wharf Row, Leeds LS1 4BR\n作詞：水無瀬灯、 (\" a")
	f.Fuzz(func(t *testing.T, text string) {
		for _, piece := range append(Pieces(types.Text, text, types.Locale{}), Parts(text)...) {
			if piece.LabelStart > piece.Start || piece.Start >= piece.End || piece.End > len(text) {
				t.Errorf("got %+v of %d bytes", piece, len(text))
			}
		}
	})
}
