package scan

import (
	"bytes"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// standIn begins the number that the parser is given in place of a long text.
const standIn = "\x01"

// Parse returns what [html.Parse] does for the whole page. Long scripts and styles are often most
// of a page, and the parser would read them a byte at a time, so they are put in afterwards.
func (o *Outline) Parse() (*html.Node, error) {
	if len(o.long) == 0 || bytes.Contains(o.page, []byte(standIn)) {
		return html.Parse(bytes.NewReader(o.page))
	}
	markup, texts := o.withoutLongTexts()
	document, err := html.Parse(bytes.NewReader(markup))
	if err != nil {
		return nil, err
	}
	for n := range document.Descendants() {
		// In SVG a reference could spell a stand-in.
		if n.Type == html.TextNode && isCode(n.Parent.DataAtom) && n.Parent.Namespace == "" {
			n.Data = restored(n.Data, texts)
		}
	}
	return document, nil
}

func restored(text string, texts []string) string {
	number, isStandIn := strings.CutPrefix(text, standIn)
	if !isStandIn {
		return text
	}
	at, _ := strconv.Atoi(number) // it was written here
	return texts[at]
}

func isCode(tag atom.Atom) bool { return tag == atom.Script || tag == atom.Style }

func (o *Outline) withoutLongTexts() (markup []byte, texts []string) {
	markup, copied := o.buffer[:0], int32(0)
	for _, at := range o.long {
		from, to := o.steps[at].end, o.steps[at+1].start
		isClosed := bytes.HasPrefix(o.source(at+1), []byte("</"))
		if !isCode(o.steps[at].tag) || !isClosed || bytes.IndexByte(o.page[from:to], 0) >= 0 {
			continue
		}
		markup = append(append(markup, o.page[copied:from]...), standIn+strconv.Itoa(len(texts))...)
		text := strings.ReplaceAll(strings.ReplaceAll(string(o.page[from:to]), "\r\n", "\n"), "\r", "\n")
		texts, copied = append(texts, text), to
	}
	o.buffer = append(markup, o.page[copied:]...)
	return o.buffer, texts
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
		name = name[:0]
		for _, c := range rest[:nameEnd(rest)] {
			name = append(name, toLower(c))
		}
		if isWanted(atom.Lookup(name)) {
			markup = append(markup, source...)
		}
	}
	return markup
}
