package chromium

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/dowse/dowse/page"
)

func TestSnapshotCrossesShadowRootsAndFrames(t *testing.T) {
	t.Parallel()
	site := serveSite(t, map[string]string{
		"/": `<title>Shop</title><body style="margin:0"><div id=open><b>slotted</b><i slot=nowhere>unslotted</i></div>
			<div id=closed></div>
			<iframe id=same src="/sub/inner"></iframe>
			<iframe id=cross src="OTHER/outer" style="position:absolute;left:400px;top:300px;border:0"></iframe>
			<iframe id=off src="/sub/inner" style="display:none"></iframe>
			<script>
			document.getElementById("open").attachShadow({mode: "open"}).innerHTML =
				"<p class=a>open <slot></slot></p>";
			document.getElementById("closed").attachShadow({mode: "closed"}).innerHTML = "<p class=b>closed</p>";
			</script>`,
		"/sub/inner": `<title>Inner</title><base href="/sub/deep/"><a href="next">inner</a>`,
		"/outer": `<body style="margin:0"><p class=c style="margin:10px">cross</p>` +
			`<iframe id=nested src="/sub/inner"></iframe>`,
	})
	p := loadPage(t, testBrowser(t), page.Request{Address: site.URL})
	if want := "open slotted\nclosed\ninner\ncross\ninner"; p.Text != want || p.Title != "Shop" || p.Base.Path != "/" {
		t.Errorf("got text %q, title %q and base %s; want %q, Shop and /", p.Text, p.Title, p.Base, want)
	}
	if got, want := onlyMatch(t, p, "#nested a").Attr("href"), site.Other+"/sub/deep/next"; got != want {
		t.Errorf("a frame's link is %q, want %q", got, want)
	}
	if box := onlyMatch(t, p, "#cross .c").Box; box.X != 410 || box.Y != 310 {
		t.Errorf("a cross-site paragraph is at %v, %v; want 410, 310", box.X, box.Y)
	}
	if !onlyMatch(t, p, "#off a").Hidden || onlyMatch(t, p, "#closed .b").Hidden {
		t.Error("want the undrawn frame hidden, and the closed shadow root shown")
	}
}

func TestSnapshotKnowsWhatIsDrawn(t *testing.T) {
	t.Parallel()
	site := serveSite(t, map[string]string{"/": `<style>
		#none {display:none} #ghost {visibility:hidden} #back {visibility:visible} #forced {display:block}
		#was {text-decoration:line-through} #now {font:bold 30px serif} #now::before {content:"drawn by CSS"}</style>
		<p id=none><b>$1</b></p><p id=ghost>$2 <b id=back>$3</b></p>
			<div id=contents style="display:contents"><span id=was><b>$4</b></span> <span id=now>$5</span></div>
		<p id=forced hidden>$6</p><details><summary>More</summary><p id=folded>$7</p></details>
			<select><option id=option>$8</select>
		<div style="content-visibility:hidden"><p id=locked>$9</p></div><svg><linearGradient id=gradient /></svg>
			<script type="application/ld+json" id=data>{"price": 9}</script>
		<div style="height:9000px"></div><div style="content-visibility:auto"><p id=far>$10</p></div>`})
	p := loadPage(t, testBrowser(t), page.Request{Address: site.URL})
	if want := "$3\n$4 $5\n$6\nMore\n$7\n$8\n$10"; p.Text != want {
		t.Errorf("got text %q, want %q", p.Text, want)
	}
	for id, hidden := range map[string]bool{
		"none": true, "folded": false, "locked": true, "back": false, "contents": false, "forced": false,
		"option": false, "data": false, "far": false,
	} {
		if e := onlyMatch(t, p, "#"+id); e.Hidden != hidden {
			t.Errorf("#%s: hidden is %t, want %t", id, e.Hidden, hidden)
		}
	}
	if box := onlyMatch(t, p, "#folded").Box; box != nil {
		t.Errorf("what a closed details element holds has the box %+v", box)
	}
	if text := onlyMatch(t, p, "#none").Text; text != "$1" {
		t.Errorf("a hidden element's own text is %q, want $1", text)
	}
	now := onlyMatch(t, p, "#now")
	if !onlyMatch(t, p, "#was b").Struck || now.Struck || now.Box.FontSize != 30 || !now.Box.Bold {
		t.Errorf("want the old price struck out and the new one bold at 30px; the new one is %+v", now.Box)
	}
	if n := onlyMatch(t, p, "#gradient").Node; n.Data != "linearGradient" || n.Namespace != "svg" {
		t.Errorf("got %s:%s, want svg:linearGradient", n.Namespace, n.Data)
	}
}

func TestSnapshotKeepsLiveStateButNoPassword(t *testing.T) {
	t.Parallel()
	site := serveSite(t,
		map[string]string{"/": `<input id=user><input id=secret type=PASSWORD value=hunter2>
			<input id=shown autocomplete=current-password>
		<input id=agree type=checkbox><textarea id=note></textarea><select><option>S<option id=large>L</select>
			<div id=listens>Open</div><div id=plain>Text</div>
		<script>user.value = "ada"; shown.value = "hunter" + 2; agree.checked = true; large.selected = true;
			note.value = "hi"; listens.addEventListener("click", () => {})</script>`})
	snapshot, err := settledTab(t, site.URL).Snapshot(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p := parsed(t, snapshot.Source)
	live := func(id string) *Node { return snapshot.Node(onlyMatch(t, p, "#"+id).Node) }
	if live("user").Value != "ada" || live("note").Value != "hi" || !live("agree").Checked || !live("large").
		Selected || !live("listens").Clickable || live("plain").Clickable {
		t.Error("the live state differs from what the script set")
	}
	var markup strings.Builder
	if err := html.Render(&markup, p.Root); err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"secret", "shown"} {
		if n := live(id); n.Value != "" || !n.Filled || strings.Contains(markup.String(), "hunter2") {
			t.Errorf("#%s: want it known as filled with its value nowhere, got %+v", id, n)
		}
	}
	var tag string
	if err := live("listens").call(t.Context(), "function (end) { return this.id + end }", &tag, "!"); err != nil ||
		tag != "listens!" {
		t.Errorf("a call on the element gave %q, %v", tag, err)
	}
}
