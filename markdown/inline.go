package markdown

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/internal/content"
	"github.com/dowse/dowse/page"
)

// A style is the inline markup that holds for an element's text.
type style struct {
	link                       *link
	struck, bold, italic, code bool
}

type link struct {
	target string
	local  bool // to a place in the same page
}

func (s style) with(e *page.Element, base *url.URL) style {
	s.struck = e.Struck
	switch e.Node.DataAtom {
	case atom.A:
		s.link = nil
		if target := destination(base, e.Attr("href")); target != "" {
			s.link = &link{target, strings.HasPrefix(e.Attr("href"), "#")}
		}
	case atom.B, atom.Strong:
		s.bold = true
	case atom.I, atom.Em:
		s.italic = true
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Pre:
		s.code = true
	}
	return s
}

type lineKind uint8

const (
	lineOfText lineKind = iota
	lineOfHeading
	lineOfCell
)

// A span is a stretch of a block in one style, or an image or line break.
type span struct {
	style
	text   string
	tag    atom.Atom // img, br or none
	spaced bool
}

// spans joins neighbouring pieces of one style, so that each is escaped whole.
func (t *tree) spans(b *content.Block, kind lineKind) []span {
	spans := make([]span, 0, min(len(b.Pieces), 8))
	var joined []byte
	flush := func() {
		if len(joined) > 0 {
			spans[len(spans)-1].text, joined = string(joined), joined[:0]
		}
	}
	spaced := false
	for _, piece := range b.Pieces {
		next, shown := t.span(piece, kind)
		spaced = spaced || next.spaced
		if !shown || isAnnotation(b, piece) {
			continue
		}
		next.spaced, spaced = spaced, next.tag == atom.Img
		last := len(spans) - 1
		if last < 0 || next.tag != 0 || spans[last].tag != 0 || spans[last].style != next.style {
			flush()
			spans = append(spans, next)
			continue
		}
		if len(joined) == 0 {
			joined = append(joined, spans[len(spans)-1].text...)
		}
		if next.spaced {
			joined = append(joined, ' ')
		}
		joined = append(joined, next.text...)
	}
	flush()
	return spans
}

func (t *tree) span(piece content.Piece, kind lineKind) (s span, shown bool) {
	switch tag := piece.Element.Node.DataAtom; tag {
	case atom.Br:
		return span{tag: tag, spaced: true}, kind == lineOfText
	case atom.Img:
		s = span{tag: tag, text: t.image(piece.Element), spaced: true}
		return s, s.text != ""
	}
	s = span{style: t.placeOf(piece.Element).style, text: strings.TrimSpace(printable(piece.Text))}
	s.spaced = piece.Spaced || s.text == "" || !strings.HasPrefix(piece.Text, s.text)
	if kind == lineOfHeading {
		s.bold = false
	}
	// A link around a whole card is given once, and again on its heading.
	if s.link != nil && (s.link == t.linked && kind != lineOfHeading || kind == lineOfHeading && s.link.local) {
		s.link = nil
	}
	return s, s.text != ""
}

// isAnnotation reports whether the piece stands beside the text, and would garble it if written in line.
func isAnnotation(b *content.Block, piece content.Piece) bool {
	return isPermalink(b, piece) || isReading(piece.Element) || isReading(piece.Element.Parent)
}

// isReading knows the pronunciation that is printed above a word, and the brackets around it.
func isReading(e *page.Element) bool {
	return e != nil && (e.Node.DataAtom == atom.Rt || e.Node.DataAtom == atom.Rp)
}

// isPermalink knows the mark that documentation puts beside each heading.
func isPermalink(b *content.Block, piece content.Piece) bool {
	switch piece.Text {
	case "¶", "#", "§", "🔗", "\u200b", "\uf0c1":
		isLocal := func(e *page.Element) bool { return e != nil && strings.HasPrefix(e.Attr("href"), "#") }
		return len(b.Pieces) > 1 && (isLocal(piece.Element) || isLocal(piece.Element.Parent))
	}
	return false
}

// addLine writes a block's spans into parent.
func (t *tree) addLine(parent *html.Node, b *content.Block, kind lineKind) {
	spans := t.spans(b, kind)
	var open *link
	into, startsLine := parent, true
	for i, s := range spans {
		if s.link != open || s.tag != 0 {
			into = parent
		}
		if s.tag == atom.Br {
			if !startsLine && i < len(spans)-1 {
				t.add(parent, atom.Br)
			}
			open, startsLine = nil, true
			continue
		}
		// Delimiters that touch would be read as one.
		touches := i > 0 && s.code && spans[i-1].code
		if (s.spaced || touches) && !startsLine {
			t.addText(into, " ")
		}
		if s.link != open && s.link != nil {
			into, t.linked = t.add(parent, atom.A, html.Attribute{Key: "href", Val: s.link.target}), s.link
		}
		if !standsApart(spans, i) {
			s.struck, s.bold, s.italic = false, false, false
		}
		t.addSpan(into, s, kind, startsLine || i > 0 && !s.spaced)
		open, startsLine = s.link, false
	}
}

// standsApart reports whether emphasis around spans[i] would be read as
// emphasis: CommonMark leaves the stars of a**"b"**c as they are.
func standsApart(spans []span, i int) bool {
	if s := spans[i]; !s.bold && !s.italic && !s.struck {
		return true
	} else if !s.code && strings.Trim(s.text, "*~") != s.text {
		return false
	}
	return (i == 0 || meets(spans[i-1], spans[i], false)) && (i == len(spans)-1 || meets(spans[i], spans[i+1], true))
}

func meets(left, right span, closing bool) bool {
	if right.spaced || left.tag != 0 {
		return true
	}
	inside, _ := utf8.DecodeRuneInString(right.text)
	outside, _ := utf8.DecodeLastRuneInString(left.text)
	own, other := right, left
	if closing {
		inside, outside, own, other = outside, inside, left, right
	}
	if other.bold || other.italic || other.struck {
		return own.link != other.link
	}
	simple := !own.code && !own.struck && (unicode.IsLetter(inside) || unicode.IsDigit(inside))
	return simple || other.code || unicode.IsPunct(outside)
}

func (t *tree) addSpan(into *html.Node, s span, kind lineKind, startsLine bool) {
	for _, wrap := range [...]struct {
		tag atom.Atom
		on  bool
	}{{atom.Del, s.struck}, {atom.Strong, s.bold}, {atom.Em, s.italic}, {atom.Code, s.code}} {
		if wrap.on {
			into = t.add(into, wrap.tag)
		}
	}
	switch {
	case s.tag == atom.Img:
	case !s.code:
		s.text = escapeProse(s.text, startsLine && kind == lineOfText, kind == lineOfCell)
	case kind == lineOfCell:
		s.text = strings.ReplaceAll(s.text, "|", `\|`)
	}
	t.addText(into, s.text)
}
