package pager

import (
	"strings"
	"testing"

	"github.com/dowse/dowse/internal/pagetest"
	"github.com/dowse/dowse/page"
)

func parse(t *testing.T, markup, address string) *page.Page {
	t.Helper()
	return pagetest.Parse(t, markup, "https://example.com"+address)
}

func TestNext(t *testing.T) {
	for name, tt := range map[string]struct{ at, markup, want string }{
		"link rel":         {"/a", `<link rel="next" href="/a?page=2"><p>x`, "/a?page=2"},
		"rel and a cursor": {"/a", `<a rel="nofollow next" href="?after=xk">More</a>`, "/a?after=xk"},
		"a bare word":      {"/a", `<p><a href="b.html">Next</a>`, "/b.html"},
		"German":           {"/a", `<a href="/a/s2">Nächste Seite »</a>`, "/a/s2"},
		"Japanese":         {"/a", `<a href="/a_2">次の20件 &gt;</a>`, "/a_2"},
		"Chinese":          {"/a", `<a href="/a_2">下一页</a>`, "/a_2"},
		"Russian":          {"/a", `<a href="?PAGEN_1=2">След.</a>`, "/a?PAGEN_1=2"},
		"older posts": {"/page/4/", `<a href="/page/5/">← Older posts</a> ` +
			`<a class="nav-next" href="/page/3/">Newer posts →</a>`, "/page/5/"},
		"arrow, not last": {"/a?p=2", `<div class="pager"><a href="?p=1">‹</a><a href="?p=3">›</a>` +
			`<a href="?p=9">»</a></div>`, "/a?p=3"},
		"an icon": {"/a", `<nav class="pagination"><a href="/a/x" aria-label="Go to next page"><svg/>` +
			`</a></nav>`, "/a/x"},
		"an image": {"/a", `<a href="/a?start=10"><img src="/btn_next.gif"></a>`, "/a?start=10"},
		"numbers":  {"/c", `<a href="/b">1</a> | <b>2</b> | <a href="/d">3</a> | <a href="/e">4</a>`, "/d"},
		"a marked number": {"/x", `<li><a href="/b">1</a><li class="active"><a href="/c">2</a><li>` +
			`<a href="/d">3</a>`, "/d"},
		"Persian digits": {"/b", `<span>۱</span> <a href="/c">۲</a> <a href="/d">۳</a>`, "/c"},
		"load more":      {"/a", `<a href="/a?page=2">Load more products</a>`, "/a?page=2"},
		"base":           {"/a", `<base href="/shop/"><a href="2.html">Next page</a>`, "/shop/2.html"},
		"only an address": {"/a?page=3&q=x", `<a href="?q=x&page=2"><i></i></a><a href="?q=x&page=4"><i></i></a>`,
			"/a?q=x&page=4"},
		"Welsh": {"/a/", `<a href="/a/page/2/">Nesaf</a>`, "/a/page/2/"},
		"a bare number": {"/list_2.html", `<a href="list_1.html">‹</a> <a href="list_3.html">›</a>`,
			"/list_3.html"},
		"rel and a number": {"/a/", `<link rel="next" href="/a/2/"><p>x`, "/a/2/"},
		"next is also last": {"/a", `<a href="/b">Next</a> <a href="/b" title="Last" class="angle-double-right">` +
			`</a>`, "/b"},
		"rows with pages": {"/f", `<p class="pager"><b>1</b> <a href="/t?page=2">2</a>` +
			`</p>A topic, and another<a href="/f?start=20">Next</a>`, "/f?start=20"},
		"another's page":  {"/f", `<a href="/t?page=2">A topic</a>`, ""},
		"the next record": {"/item/3", `<a href="/item/4">Glass kettle</a>`, ""},
		"a row's own link": {"/", `<ul><li><a href="/p/1">Steel kettle</a> $5<li><a href="/p/2">Glass kettle</a> $6` +
			`<li><a href="/p/3">Copper kettle</a> $7</ul>`, ""},
		"a lone card": {"/", `<a href="/p/2"><img src="/2.jpg"></a><h3><a href="/p/2">Glass kettle</a></h3>`, ""},
		"a follower":  {"/a", `<a href="/b">Following</a> <a href="/c">Follow</a>`, ""},
		"the last page": {"/a?page=3", `<div class="pager">` +
			`<a href="?page=2">Prev</a> <a href="?page=1">1</a> <a href="?page=2">2</a> ` +
			`<b>3</b> <a href="?page=3">Next</a></div>`, ""},
		"disabled": {"/a", `<li class="next disabled"><a href="?page=2">Next</a>`, ""},
		"the next article": {"/a", `<a rel="next" href="/b">Why kettles sing before they boil, and other tales</a>`,
			""},
		"a slide":          {"/a", `<div class="carousel"><a class="next" href="/promo">Next</a></div>`, ""},
		"a product's name": {"/a", `<a href="/b">Next Level Shirt</a>`, ""},
		"a script": {"/a", `<a href="javascript:go(2)">Next page</a>` +
			`<link rel="next" href="javascript:x?page=2">`, ""},
		"more of something": {"/a", `<a href="/about">More</a>`, ""},
	} {
		got := ""
		if next := Next(parse(t, tt.markup, tt.at)); next != nil {
			got = strings.TrimPrefix(next.String(), "https://example.com")
		}
		if got != tt.want {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestMorePressesOnlyWhatAddsRows(t *testing.T) {
	for markup, want := range map[string]string{
		`<button>Subscribe</button><button id="x">Load more</button>`:                  "x",
		`<a id="x" href="#">Mehr anzeigen</a>`:                                         "x",
		`<nav class="pager"><button>Prev</button><button id="x">Next</button></nav>`:   "x",
		`<button disabled>Load more</button><button hidden>Show more</button>`:         "",
		`<button>Buy more now</button><div class="slider"><button>Next</button></div>`: "",
		`<form method="post"><input name="card"><button>Next</button></form>`:          "",
	} {
		p, got := parse(t, `<ul><li>a <button id="in">Show more</button></ul>`+markup, "/"), ""
		if e := More(p, p.Body.Children[0]); e != nil {
			got = e.Attr("id") + ": " + e.Text
		}
		if (got == "") != (want == "") || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", markup, got, want)
		}
	}
}
