package scan

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func (t *tracker) startInBody(n name) {
	switch {
	case n.traits&inline != 0:
		t.reopen()
		t.push(n)
	case n.traits&formatting != 0:
		t.startFormatting(n)
	case n.traits&(block|heading) != 0:
		t.closeP()
		if n.traits&t.top().traits&heading != 0 {
			t.pop()
		}
		t.push(n)
	case n.traits&optionalEnd != 0:
		t.startItem(n)
	case n.traits&metadata != 0:
		t.startMetadata(n)
	case n.traits&rawText != 0:
		if n.tag == atom.Xmp {
			t.closeP()
			t.reopen()
		}
		t.push(n)
	case n.traits&tablePart == 0:
		t.startOther(n)
	}
}

// startItem opens an element that closes the one of its kind before it.
func (t *tracker) startItem(n name) {
	switch n.tag {
	case atom.P:
		t.closeP()
	case atom.Li, atom.Dd, atom.Dt:
		t.closeListItem(n.tag == atom.Li)
		t.closeP()
	case atom.Option, atom.Optgroup:
		switch inSelect := t.inSelect(); {
		case inSelect && n.tag == atom.Option:
			t.closeOptional(atom.Optgroup)
		case inSelect:
			t.closeOptional(0)
		case t.top().tag == atom.Option:
			t.pop()
		}
		t.reopen()
	default:
		switch inRuby := t.find(atom.Ruby, boundary) != none; {
		case inRuby && (n.tag == atom.Rp || n.tag == atom.Rt):
			t.closeOptional(atom.Rtc)
		case inRuby:
			t.closeOptional(0)
		}
	}
	t.push(n)
}

func (t *tracker) startOther(n name) {
	switch n.tag {
	case atom.Area, atom.Br, atom.Embed, atom.Img, atom.Keygen, atom.Wbr:
		t.reopen()
		t.void(n)
	case atom.Image:
		t.startOther(nameOf(atom.Img))
	case atom.Input:
		if t.inSelect() {
			t.popTo(t.find(atom.Select, 0))
		}
		t.reopen()
		t.void(n)
	case atom.Param, atom.Source, atom.Track:
		t.void(n)
	case atom.Hr:
		t.closeP()
		if t.inSelect() {
			t.closeOptional(0)
		}
		t.void(n)
	case atom.Button:
		t.popTo(t.find(atom.Button, boundary))
		t.reopen()
		t.push(n)
	case atom.Select:
		if !t.popTo(t.find(atom.Select, boundary)) {
			t.reopen()
			t.push(n)
		}
	case atom.Form:
		t.startForm(n)
	case atom.Applet, atom.Marquee, atom.Object:
		t.reopen()
		t.push(n)
		t.addMarker()
	case atom.Table:
		if t.inP() && !t.inQuirksMode() {
			t.closeP()
		}
		t.enter(n, inTable)
	case atom.Svg:
		t.reopen()
		t.pushForeign(n, svgSpace)
	case atom.Math:
		t.reopen()
		t.pushForeign(n, mathSpace)
	case atom.Html, atom.Body:
		t.merge()
	case atom.Frameset, atom.Plaintext:
		t.unsure = true
	}
}

func (t *tracker) endInBody(n name) {
	switch {
	case n.traits&formatting != 0:
		t.endFormatting(n.tag)
	case n.traits&block != 0, n.tag == atom.Button, n.tag == atom.Select, n.tag == atom.Dd, n.tag == atom.Dt:
		t.popTo(t.find(n.tag, boundary))
	case n.traits&heading != 0:
		t.popTo(t.findAny(heading, boundary))
	case n.tag == atom.Li:
		t.popTo(t.find(n.tag, boundary, atom.Ol, atom.Ul))
	case n.tag == atom.P && t.inP():
		t.closeP()
	case n.tag == atom.P:
		t.leaveForeign()
		t.void(n)
	case n.tag == atom.Br:
		t.leaveForeign()
		t.startOther(n)
	case n.tag == atom.Form:
		t.endForm()
	case n.tag == atom.Applet, n.tag == atom.Marquee, n.tag == atom.Object:
		if t.popTo(t.find(n.tag, boundary)) {
			t.clearToMarker()
		}
	case n.tag == atom.Body, n.tag == atom.Html:
		// These close nothing, and the next start tag outside SVG undoes them.
		t.unsure = t.unsure || t.top().space != htmlSpace
	default:
		t.popTo(t.find(n.tag, special))
	}
}

func (t *tracker) closeP() {
	if t.inP() {
		t.popTo(t.find(atom.P, 0))
	}
}

// closeOptional closes the innermost elements whose end tags may be left out.
func (t *tracker) closeOptional(except atom.Atom) {
	for t.top().traits&optionalEnd != 0 && t.top().tag != except {
		t.pop()
	}
}

func (t *tracker) closeListItem(li bool) {
	for depth := t.depth; ; depth-- {
		switch e := &t.stack[depth]; {
		case li && e.tag == atom.Li, !li && (e.tag == atom.Dd || e.tag == atom.Dt):
			t.popTo(depth)
			return
		case e.traits&special != 0 && e.tag != atom.Address && e.tag != atom.Div && e.tag != atom.P:
			return
		}
	}
}

func (t *tracker) withinTemplate() bool { return t.find(atom.Template, 0) != none }

func (t *tracker) startForm(n name) {
	if template := t.withinTemplate(); template || t.form == none {
		t.closeP()
		t.push(n)
		if !template {
			t.form = t.now()
		}
	}
}

func (t *tracker) endForm() {
	depth := t.find(atom.Form, boundary)
	if t.withinTemplate() {
		t.popTo(depth)
		return
	}
	form := t.form
	t.form, t.touched = none, true
	if depth != none && t.stack[depth].step == form {
		t.closeOptional(0)
		t.remove(depth)
	}
}

type setting uint8

const (
	unknown setting = iota
	off
	on
)

// inQuirksMode asks the parser whether the page's doctype lets a p hold a table.
func (t *tracker) inQuirksMode() bool {
	if t.quirks == unknown {
		t.quirks = off
		document, err := html.Parse(strings.NewReader(string(t.doctype) + "<p><table>"))
		if err != nil {
			t.unsure = true
		} else if body := document.LastChild.LastChild; body.FirstChild == body.LastChild {
			t.quirks = on
		}
	}
	return t.quirks == on
}
