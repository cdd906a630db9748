package scan

import "golang.org/x/net/html/atom"

// start applies a start tag of HTML in the present mode.
func (t *tracker) start(n name) {
	switch t.top().mode {
	case beforeHTML, beforeHead, inHead, afterHead:
		t.startBeforeBody(n)
	case inTemplate:
		t.startInTemplate(n)
	case inBody:
		t.startInBody(n)
	default:
		t.startInTable(n)
	}
}

// end applies an end tag of HTML in the present mode.
func (t *tracker) end(n name) {
	switch m := t.top().mode; {
	case n.tag == atom.Template:
		if t.popTo(t.find(atom.Template, 0)) {
			t.clearToMarker()
		}
	case m == inBody:
		t.endInBody(n)
	case m <= afterHead:
		t.endBeforeBody(n)
	case m != inTemplate:
		t.endInTable(n)
	}
}

func (t *tracker) startBeforeBody(n name) {
	switch m := t.top().mode; {
	case n.tag == atom.Html && m == beforeHTML:
		t.html = t.now()
		t.enter(n, beforeHead)
	case n.tag == atom.Html:
		t.merge()
	case n.tag == atom.Head && m == beforeHead:
		t.head = t.now()
		t.setMode(afterHead)
		t.enter(n, inHead)
	case n.tag == atom.Head && m > beforeHead:
	case m == inHead && (n.traits&metadata != 0 || n.tag == atom.Noscript):
		t.startMetadata(n)
	case m == afterHead && n.traits&metadata != 0:
		t.startMetadata(n)
		t.steps[t.now()].parent = t.head
		t.lingering = append(t.lingering, lingering{t.head, t.now()})
	case m == afterHead && n.tag == atom.Body:
		t.body = t.now()
		t.enter(n, inBody)
		t.steps[t.body].flags |= ordinary
	default:
		t.advance()
		t.start(n)
	}
}

func (t *tracker) endBeforeBody(n name) {
	switch n.tag {
	case atom.Head:
		for t.top().mode < afterHead {
			t.advance()
		}
	case atom.Body, atom.Html, atom.Br:
		t.leaveHead()
		t.endInBody(n)
	}
}

// advance goes one mode towards the body.
func (t *tracker) advance() {
	switch t.top().mode {
	case beforeHTML:
		t.html = t.now()
		t.imply(atom.Html, beforeHead)
	case beforeHead:
		t.head = t.now()
		t.setMode(afterHead)
		t.imply(atom.Head, inHead)
	case inHead:
		t.pop()
	default:
		t.body = t.now()
		t.imply(atom.Body, inBody)
	}
}

func (t *tracker) leaveHead() {
	for t.top().mode <= afterHead {
		t.advance()
	}
}

// merge notes a further html or body tag.
func (t *tracker) merge() {
	t.merged = append(t.merged, t.now())
	t.unsure = t.unsure || len(t.merged) > maxMerged
}

func (t *tracker) startMetadata(n name) {
	switch {
	case n.tag == atom.Template:
		// The parser drops the rest of the page at a template within SVG.
		for _, e := range t.stack[:t.depth+1] {
			t.unsure = t.unsure || e.space != htmlSpace
		}
		t.enter(n, inTemplate)
		t.addMarker()
	case n.traits&rawText != 0:
		t.push(n)
	default:
		t.void(n)
	}
}

// startInTemplate lets the first element of a template choose its mode.
func (t *tracker) startInTemplate(n name) {
	switch {
	case n.traits&metadata != 0:
		t.startMetadata(n)
		return
	case n.tag == atom.Col:
		t.unsure = true
		return
	case n.tag == atom.Tr:
		t.setMode(inRowGroup)
	case n.tag == atom.Td || n.tag == atom.Th:
		t.setMode(inRow)
	case n.traits&tablePart != 0:
		t.setMode(inTable)
	default:
		t.setMode(inBody)
	}
	t.start(n)
}
