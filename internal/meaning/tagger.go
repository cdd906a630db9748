package meaning

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed tagger.safetensors
var taggerFile []byte

// A Tagger says what each word of a sentence is for. It is the encoder's lower layers, with small additions of its own.
type Tagger struct {
	// Glosses are the words that it can give for a phrase. The first stands for none.
	Glosses []string

	encoder Encoder
	out     linear
}

// A Word is one of a sentence, or a whole quotation.
type Word struct {
	Text   string
	Quoted bool
	Stop   string // the punctuation after it
}

// The pieces have no case, so the tagger's roles say how each was written.
const (
	smallRole Role = iota
	capitalRole
	capitalsRole
	restRole
	quotedRole
	stopRole
)

// The most pieces that are read of a sentence, and of one word or quotation.
const sentencePieces, wordPieces = 96, 6

// NewTagger returns the embedded one, which must have been trained for the given outputs.
func NewTagger(outputs []string) (*Tagger, error) {
	base, err := EmbeddedEncoder()
	if err != nil {
		return nil, err
	}
	f := weights.Open("tagger", taggerFile, outputs)
	t := &Tagger{
		Glosses: strings.Split(string(weights.Read[uint8](f, "glosses")), " "),
		encoder: *base, out: loadLinear(f, "out"),
	}
	t.encoder.roles, t.encoder.layers = f.Matrix("roles"), nil
	for i := 0; f.Has(fmt.Sprintf("layers.%d.mix.up.codes", i)); i++ {
		l := base.layers[i]
		for name, part := range map[string]*linear{
			"queries": &l.queries, "values": &l.values, "mix": &l.mix, "widen": &l.widen, "narrow": &l.narrow,
		} {
			part.extra = loadAddition(f, fmt.Sprintf("layers.%d.%s", i, name))
		}
		t.encoder.layers = append(t.encoder.layers, l)
	}
	return t, f.Err()
}

// Sentence returns the tagger's input and the place in it of each word, or nothing if the sentence is too long.
func (s *Splitter) Sentence(words []Word) (tokens []Token, places []int) {
	add := func(first, rest Role, text string) {
		pieces := s.Split(text[:min(len(text), 16*wordPieces)])
		for _, piece := range pieces[:min(len(pieces), wordPieces)] {
			tokens, first = append(tokens, Token{piece, first}), rest
		}
	}
	tokens = append(tokens, Token{startPiece, stopRole})
	for _, w := range words {
		places = append(places, len(tokens))
		if w.Quoted {
			add(quotedRole, restRole, `" `+strings.Trim(w.Text, "{}"))
			add(stopRole, stopRole, `"`)
		} else {
			add(roleOf(w.Text), restRole, w.Text)
		}
		add(stopRole, stopRole, w.Stop[:min(len(w.Stop), 1)])
		if len(tokens) >= sentencePieces {
			return nil, nil
		}
	}
	return append(tokens, Token{endPiece, stopRole}), places
}

func roleOf(word string) Role {
	switch first, size := utf8.DecodeRuneInString(word); {
	case !unicode.IsUpper(first):
		return smallRole
	case len(word) > size && word == strings.ToUpper(word):
		return capitalsRole
	}
	return capitalRole
}

// Scores returns a row for each token, with the log-odds of each output and then of each gloss.
func (t *Tagger) Scores(tokens []Token) matrix.Matrix {
	p := t.encoder.begin([][]Token{tokens})
	defer passes.Put(p)
	for i := range t.encoder.layers {
		p.run(&t.encoder.layers[i], false)
	}
	scores := matrix.New(len(tokens), len(t.out.bias))
	t.out.apply(scores, p.state, p.room)
	return scores
}

// An addition adapts a layer to another task by the product of two narrow matrices.
type addition struct {
	down matrix.Coded
	up   func() matrix.Matrix
}

func loadAddition(f *weights.File, name string) *addition {
	up := loadCoded(f, name+".up")
	return &addition{loadCoded(f, name+".down"), sync.OnceValue(up.Decoded)}
}

func (a *addition) add(out, in matrix.Matrix, room []float32) {
	narrow := matrix.New(in.Rows, matrix.Block)
	narrow.AddCodedProduct(in, a.down, room)
	out.AddProduct(narrow, a.up())
}
