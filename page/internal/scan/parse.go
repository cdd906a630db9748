package scan

import (
	"bytes"
	"io"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// standIn begins the number that the parser is given in place of a long text.
const standIn = "\x01"

// Markup is a page, or an excerpt of one, that is ready for the parser.
type Markup struct {
	Bytes []byte
	code  []extent // the texts of long scripts and styles
}

// An extent is a range of bytes.
type extent struct{ from, to int }

// Whole returns all of the page.
func (o *Outline) Whole() Markup { return Markup{o.page, o.appendCode(nil, o.everything(), 0)} }

// appendCode appends where the long scripts and styles of a region stand, moved by an offset.
func (o *Outline) appendCode(code []extent, region span, offset int) []extent {
	for _, at := range within(o.long, span{region.first, region.last - 1}) {
		from, to := int(o.steps[at].end), int(o.steps[at+1].start)
		isClosed := bytes.HasPrefix(o.source(at+1), []byte("</"))
		if isCode(o.steps[at].tag) && isClosed && bytes.IndexByte(o.page[from:to], 0) < 0 {
			code = append(code, extent{from + offset, to + offset})
		}
	}
	return code
}

func isCode(tag atom.Atom) bool { return tag == atom.Script || tag == atom.Style }

// Work returns how many bytes the parser has to read.
func (m Markup) Work() int {
	size := len(m.Bytes)
	for _, text := range m.code {
		size -= text.to - text.from
	}
	return size
}

// Parse returns what [html.Parse] does. Long scripts and styles are often most of a page, and the
// parser would read them a byte at a time, so they are put in afterwards.
func (m Markup) Parse() (*html.Node, error) {
	if len(m.code) == 0 || bytes.Contains(m.Bytes, []byte(standIn)) {
		return html.Parse(bytes.NewReader(m.Bytes))
	}
	document, err := html.Parse(m.withStandIns())
	if err != nil {
		return nil, err
	}
	for n := range document.Descendants() {
		// In SVG a reference could spell a stand-in.
		if n.Type == html.TextNode && isCode(n.Parent.DataAtom) && n.Parent.Namespace == "" {
			n.Data = m.restored(n.Data)
		}
	}
	return document, nil
}

func (m Markup) withStandIns() io.Reader {
	var pieces []io.Reader
	from := 0
	for i, text := range m.code {
		pieces = append(pieces, bytes.NewReader(m.Bytes[from:text.from]), strings.NewReader(standIn+strconv.Itoa(i)))
		from = text.to
	}
	return io.MultiReader(append(pieces, bytes.NewReader(m.Bytes[from:]))...)
}

// restored returns the text that a stand-in is for, with the parser's line breaks, and any other as it is.
func (m Markup) restored(text string) string {
	number, isStandIn := strings.CutPrefix(text, standIn)
	if !isStandIn {
		return text
	}
	at, _ := strconv.Atoi(number) // it was written here
	return withLineFeeds(string(m.Bytes[m.code[at].from:m.code[at].to]))
}

// Tags returns the page's start and end tags of the wanted names, and nothing else.
func (o *Outline) Tags(isWanted func(atom.Atom) bool) (markup []byte) {
	var name []byte
	for at := range o.steps {
		source := o.source(int32(at))
		if len(source) < len("<a>") || source[0] != '<' {
			continue
		}
		rest := bytes.TrimPrefix(source[1:], []byte("/"))
		name = appendLower(name[:0], rest[:nameEnd(rest)])
		if isWanted(atom.Lookup(name)) {
			markup = append(markup, source...)
		}
	}
	return markup
}
