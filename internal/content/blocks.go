// Package content cuts a page into blocks of text and says which of them are
// its main content, with a classifier that is embedded in the binary.
//
// It does no I/O and leaves the page unchanged. docs/training.md says how the
// classifier is fitted.
package content

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/dowse/dowse/page"
)

// A Layout is a page as a sequence of blocks.
type Layout struct {
	Page   *page.Page
	Blocks []Block // in document order
	// Figures are the images and rules that stand between blocks.
	Figures []Figure
	// Holder is the element of the original page that Page was built from, or nil
	// when Page is the original.
	Holder *page.Element
}

// A Block is a paragraph, heading, list item, cell or code listing: text that
// no block element or blank line interrupts.
type Block struct {
	Owner   *page.Element // the innermost block element around it
	Element *page.Element // the innermost element around it
	Text    string
	Pieces  []Piece
}

// A Piece is a text node of a block, or an image or line break in it.
type Piece struct {
	Element *page.Element // the text's parent, or the img or br
	Text    string
	Spaced  bool // white space stands before it
}

// A Figure is an img or hr that stands before Blocks[Before], in no block.
type Figure struct {
	Element *page.Element
	Before  int
}

// Split returns the blocks of the page's body, hidden ones too.
func Split(p *page.Page) *Layout {
	s := splitter{
		Layout:   Layout{Page: p, Blocks: make([]Block, 0, len(p.Runs)*3/4)},
		pieces:   make([]Piece, 0, len(p.Runs)+len(p.Runs)/8),
		firstRun: make([]int32, len(p.Elements)),
		nextRun:  make([]int32, len(p.Runs)),
	}
	for i := len(p.Runs) - 1; i >= 0; i-- {
		if parent := p.Runs[i].Parent; parent != nil {
			s.nextRun[i], s.firstRun[parent.Index] = s.firstRun[parent.Index], int32(i+1)
		}
	}
	s.walk(p.Body, p.Body)
	s.end()
	return &s.Layout
}

type splitter struct {
	Layout
	// The runs of each element form a list; entries count from 1.
	firstRun, nextRun []int32

	pieces      []Piece
	open        Block
	first       int // the open block's first piece
	start, stop int // of its text in Page.All
	inCode      int
	asides      []Block // hidden spans that interrupt the open block
}

func (s *splitter) walk(e, owner *page.Element) {
	run, children := s.firstRun[e.Index], e.Children
	for n := e.Node.FirstChild; n != nil; n = n.NextSibling {
		switch {
		case n.Type == html.ElementNode:
			s.element(children[0], owner)
			children = children[1:]
		case run > 0 && s.Page.Runs[run-1].Node == n:
			s.text(&s.Page.Runs[run-1], owner)
			run = s.nextRun[run-1]
		}
	}
}

func (s *splitter) element(e, owner *page.Element) {
	switch tag := e.Node.DataAtom; {
	case tag == atom.Svg, tag == atom.Select, tag == atom.Textarea, tag == atom.Datalist, tag == atom.Title:
	case e.Hidden && !e.Parent.Hidden && s.open.Owner != nil && (!e.IsBlock() || s.inCode > 0):
		if s.inCode == 0 {
			s.asides = append(s.asides, Block{Owner: owner, Element: e})
		}
	case s.inCode > 0:
		s.walk(e, owner)
	case tag == atom.Br:
		s.lineBreak(e)
	case tag == atom.Img && s.open.Owner != nil:
		s.pieces = append(s.pieces, Piece{Element: e, Spaced: true})
	case tag == atom.Img, tag == atom.Hr:
		s.end()
		s.Figures = append(s.Figures, Figure{e, len(s.Blocks)})
	case tag == atom.Pre:
		s.end()
		s.inCode++
		s.walk(e, e)
		s.inCode--
		s.end()
	case e.IsBlock():
		s.end()
		s.walk(e, e)
		s.end()
	default:
		s.walk(e, owner)
		if e.Hidden && !e.Parent.Hidden {
			s.end()
		}
	}
}

// lineBreak ends the block at a second break, as a blank line would.
func (s *splitter) lineBreak(br *page.Element) {
	switch {
	case s.open.Owner == nil:
	case s.pieces[len(s.pieces)-1].Element.Node.DataAtom == atom.Br:
		s.end()
	default:
		s.pieces = append(s.pieces, Piece{Element: br})
	}
}

func (s *splitter) text(run *page.Run, owner *page.Element) {
	all := s.Page.All
	// Text that its markup hides stands elsewhere in All.
	if s.open.Owner != nil && (run.Start < s.stop || s.stop <= len(s.Page.Text) && run.Start > len(s.Page.Text)) {
		s.end()
	}
	opens := s.open.Owner == nil
	if opens {
		s.open, s.first, s.start = Block{Owner: owner, Element: run.Parent}, len(s.pieces), run.Start
	}
	s.open.Element, s.stop = s.open.Element.CommonAncestor(run.Parent), run.End
	s.pieces = append(s.pieces, Piece{run.Parent, all[run.Start:run.End], !opens && all[run.Start-1] <= ' '})
}

func (s *splitter) end() {
	if s.open.Owner == nil {
		return
	}
	for s.pieces[len(s.pieces)-1].Element.Node.DataAtom == atom.Br {
		s.pieces = s.pieces[:len(s.pieces)-1]
	}
	s.open.Text, s.open.Pieces = s.Page.All[s.start:s.stop], s.pieces[s.first:len(s.pieces):len(s.pieces)]
	s.Blocks, s.open = append(s.Blocks, s.open), Block{}
	asides := s.asides
	s.asides = nil
	for _, aside := range asides {
		s.walk(aside.Element, aside.Owner)
		s.end()
	}
}

// Hidden reports whether the block is hidden when the page opens.
func (b *Block) Hidden() bool { return b.Pieces[0].Element.Hidden }

// IsCode reports whether the block is a preformatted listing.
func (b *Block) IsCode() bool { return b.Owner.Node.DataAtom == atom.Pre }

// HeadingLevel returns 1 to 6 for the text of a heading, and otherwise 0.
func (b *Block) HeadingLevel() int {
	if level := b.Owner.HeadingLevel(); level > 0 || b.Owner.Parent == nil {
		return level
	}
	if parent := b.Owner.Parent; len(parent.Text) == len(b.Text) {
		return parent.HeadingLevel()
	}
	return 0
}
