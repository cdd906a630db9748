package pairs

import (
	"testing"

	"github.com/dowse/dowse/page"
)

func TestEachWayOfWritingPairsGivesThem(t *testing.T) {
	const both = `{"Weight":"2 kg","Size":"3 m"}`
	for _, c := range []struct{ markup, want string }{
		{`<table><tr><th>Weight<td>2 kg<tr><th>Size<td>3 m</table>`, both},
		{`<table><tr><th>Name<th>Value<tr><td colspan=2>Body<tr><td>Weight<td>2 kg<tr><td>Size<td>:<td>3 m`, both},
		{`<table><tr><th>Weight<td>2 kg<th>Size<td>3 m</table>`, both},
		{`<table><tr><th rowspan=2>Body<td>Weight<td>2 kg<tr><td>Size<td>3 m</table>`, both},
		{`<dl><dt>Weight:<dd>2 kg<dt>Size<dd>3 m</dl>`, both},
		{`<dl><div><dt>Weight<dd>2 kg</div><div><dt>Size<dd>3 m</div></dl>`, both},
		{`<p>Weight: 2 kg<br>Size: 3 m</p>`, both},
		{`<p><b>Weight:</b><br>2 kg<br><b>Size:</b><br>3 m</p>`, both},
		{`<ul><li><b>Weight</b> 2 kg<li><b>Size</b> 3 m</ul>`, both},
		{`<p><span><b>Weight:</b> 2 kg</span> <span><b>Size:</b> 3 m</span></p>`, both},
		{`<ul><li><div><p>Weight</p><p>2 kg</p></div><li><div><p>Size</p><p>3 m</p></div></ul>`, both},
		{`<div><i class=k>Weight</i><i class=v>2 kg</i><i class=k>Size</i><i class=v>3 m</i></div>`, both},
		{`<div><h3>Body</h3><ul><li>Weight: 2 kg<li>Size: 3 m</ul></div>`, both},
		{`<table><tr><th>A<th>B<th>C<tr><td>x<td>2<td>3<tr><td>y<td>4<td>5</table>`, `{}`},
		{`<table><tr><th>A<th>B<th>C<tr><td>1<td>2<td>3</table>`, `{"A":"1","B":"2","C":"3"}`},
		{`<dl><dt>Type<dd>LCD<dt>Type<dd>Li-ion<dt>Type<dd>LCD</dl>`, `{"Type":"LCD","Type (2)":"Li-ion"}`},
		{`<dl><dt>Ports<dd>USB<dd>HDMI<dt>At<dd>9:00 "a" <b>&</b>`, `{"Ports":"USB\nHDMI","At":"9:00 \"a\" &"}`},
		{`<table><tr><td>Weight<td>2 kg<td>Size<td>3 m</table>`, both},
		{`<table><tr><td>Weight<td>2 kg<td>Size<td>3 m<tr><td>Colour<td>Red<td><td>`,
			`{"Weight":"2 kg","Size":"3 m","Colour":"Red"}`},
		{`<table><tr><td><b>Colour</b><td>Red<td><b>Cord</b><td>Linen`, `{"Colour":"Red","Cord":"Linen"}`},
		{`<table><tr><td>Ada<td>36<td>Leeds<td>€12<tr><td>Tom<td>41<td>York<td>€9`, `{}`},
		{`<h3>Body</h3><table><tr><th>Weight<td>2 kg</table><h3>Cord</h3><dl><dt>Size<dd>3 m</dl>`, both},
		{`<div><h3>A</h3><dl><dt>Weight<dd>2 kg</dl></div><div><h3>B</h3><dl><dt>Size<dd>3 m</dl></div>`, both},
		{`<div><div>Weight</div><div>2 kg</div><div>Bulb</div><div></div><div>Size</div><div>3 m</div></div>`, both},
		{`<div><div>Red</div><div>Green</div><div>Blue</div><div>Black</div></div>`, `{}`},
		{`<div><b>2 kg</b><span>Weight</span></div><div><b>3 m</b><span>Size</span></div>`, both},
		{`<dl><div><dd>2 kg<dt>Weight</div><div><dd>3 m<dt>Size</div></dl>`, both},
		{`<ul><li><b>4G</b> Yes<li><b>5G</b> No</ul>`, `{"4G":"Yes","5G":"No"}`},
		{`<ul><li><b>1st floor</b> Hall<li><b>2nd floor</b> Attic</ul>`, `{"1st floor":"Hall","2nd floor":"Attic"}`},
		{`<dl><dt>Weight<dd><s>1 kg</s> 2 kg<dt>Bulb<dd><del>E14</del><dt>Size<dd>3 m</dl>`, both},
		{`<dl><dt>Weight <i role=tooltip>Net</i><dd>2 kg<dt>Size <button>?</button><dd>3 m</dl>`, both},
		{`<dl><dt><i class=tooltip>Weight<i class=tooltiptext>With no box</i></i><dd>2 kg` +
			`<dt><button>Size</button><dd>3 m</dl>`, both},
		{`<dl><dt>Life<dd>10<sup>5</sup> h<dt>Area<dd>9 m<sup>2</sup></dl>`, `{"Life":"10^5 h","Area":"9 m2"}`},
		{`<table><tr><th>Dims<td><svg aria-label=Yes></svg><tr><td>Folds<td><img alt=No>` +
			`<tr><th>Turns<td><svg><title>Yes</title></svg><tr><th>Size<td>3 m <img alt=Ruler>`,
			`{"Dims":"Yes","Folds":"No","Turns":"Yes","Size":"3 m"}`},
		{`<ul><li><b>Dims</b><img alt=Yes><li><b>Size</b> 3 m<img alt=Ruler></ul>`, `{"Dims":"Yes","Size":"3 m"}`},
		{`[{"id":1,"name":"Weight","value":2,"unit":"kg"},{"name":"Bulb","value":null},` +
			`{"name":"Size","value":"3 m"}]`, both},
		{`[{"group":"Body","specs":[{"key":"Weight","values":["2 kg"]},{"key":"Size","values":["3 m"]}]}]`,
			`{"group":"Body","Weight":"2 kg","Size":"3 m"}`},
		{`<p>We open at 9:30<br>See https://example.com/hours</p><ul><li>Light<li>Strong</ul>`, `{}`},
	} {
		source, _ := page.FromHTML(c.markup, "")
		p, err := source.Parse()
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := Of(p); got.Text != c.want {
			t.Errorf("%s gives %s, want %s", c.markup, got.Text, c.want)
		}
	}
}
