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
