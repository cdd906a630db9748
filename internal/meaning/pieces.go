package meaning

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dowse/dowse/internal/weights"
)

// A Piece is a word, or a part of one, that the models know.
type Piece uint16

// The pieces that stand for no text.
const (
	startPiece   Piece = 0
	endPiece     Piece = 2
	unknownPiece Piece = 3
)

const (
	// wordStart begins the first piece of every word.
	wordStart = "▁"
	// longestWord bounds the work on a run of letters that is no word. The rest of it is left out.
	longestWord = 192
	// unknownScore is lower than that of any piece.
	unknownScore = -30
)

// A Splitter cuts words into their likeliest pieces, by a unigram model.
type Splitter struct {
	// The pieces form a trie. The children of node n are children[n] up to children[n+1].
	letters  []byte
	children []uint32
	pieces   []uint16 // that ends at each node; 0 for none
	scores   []float32
}

func loadSplitter(f *weights.File) Splitter {
	return Splitter{
		letters:  weights.Read[uint8](f, "trie.letters"),
		children: weights.Read[uint32](f, "trie.children"),
		pieces:   weights.Read[uint16](f, "trie.pieces"),
		scores:   weights.Read[float32](f, "pieces.scores"),
	}
}

// Split returns the pieces of a text, whatever its case.
func (s *Splitter) Split(text string) (pieces []Piece) {
	for word := range strings.FieldsSeq(text) {
		pieces = s.AppendWord(pieces, word)
	}
	return pieces
}

// AppendWord appends the pieces of a text that holds no space.
func (s *Splitter) AppendWord(pieces []Piece, word string) []Piece {
	var buffer [len(wordStart) + longestWord]byte
	word = strings.ToLower(norm.NFKC.String(word[:min(len(word), longestWord)]))
	text := buffer[:copy(buffer[:], wordStart)+copy(buffer[len(wordStart):], word)]

	// Only a few pieces of up to three bytes are less likely than their parts.
	if piece := s.pieceOf(text); piece != 0 && len(word) > 3 {
		return append(pieces, piece)
	}
	return s.appendCuts(pieces, text)
}

// pieceOf returns the piece that is all of a text, or 0.
func (s *Splitter) pieceOf(text []byte) Piece {
	node := 0
	for _, letter := range text {
		node = s.child(node, letter)
		if node == 0 {
			return 0
		}
	}
	return Piece(s.pieces[node])
}

// child returns 0 where no piece goes on with the letter.
func (s *Splitter) child(node int, letter byte) int {
	first := int(s.children[node])
	if at := bytes.IndexByte(s.letters[first:s.children[node+1]], letter); at >= 0 {
		return first + at
	}
	return 0
}

func (s *Splitter) appendCuts(pieces []Piece, text []byte) []Piece {
	// best[i] is the last step of the likeliest way to cut text[:i].
	type step struct {
		score float32
		from  uint8
		piece Piece
	}
	var best [len(wordStart) + longestWord + 1]step
	for i := range text {
		best[i+1].score = -math.MaxFloat32
	}
	offer := func(from, to int, piece Piece, score float32) {
		score += best[from].score
		if score > best[to].score {
			best[to] = step{score, uint8(from), piece}
		}
	}
	for from := 0; from < len(text); {
		_, size := utf8.DecodeRune(text[from:])
		offer(from, from+size, unknownPiece, unknownScore)
		for node, to := 0, from; to < len(text); to++ {
			node = s.child(node, text[to])
			if node == 0 {
				break
			}
			if piece := s.pieces[node]; piece != 0 {
				offer(from, to+1, Piece(piece), s.scores[piece])
			}
		}
		from += size
	}
	first := len(pieces)
	for at := len(text); at > 0; at = int(best[at].from) {
		pieces = append(pieces, best[at].piece)
	}
	slices.Reverse(pieces[first:])
	return pieces
}
