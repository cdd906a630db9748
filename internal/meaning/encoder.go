package meaning

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/dowse/dowse/internal/matrix"
	"github.com/dowse/dowse/internal/weights"
)

//go:embed encoder.safetensors
var encoderFile []byte

// headWidth is that of one attention head.
const headWidth = matrix.Block

// An Encoder is a small transformer that says how well a passage answers an ask.
type Encoder struct {
	pieces           table
	positions, roles matrix.Matrix
	norm             layerNorm
	layers           []layer
	pool             linear
	out              []float32 // the weight of each pooled number, and then the bias
}

type layer struct {
	queries, keys, values, mix, widen, narrow linear
	afterAttention, afterFeeding              layerNorm
}

// EmbeddedEncoder returns the encoder that is built into the program.
var EmbeddedEncoder = sync.OnceValues(func() (*Encoder, error) {
	f := weights.Open("encoder", encoderFile, EncoderInputs)
	e := &Encoder{
		pieces: loadTable(f, "pieces"), positions: f.Matrix("positions"), roles: f.Matrix("roles"),
		norm: loadNorm(f, "norm"), pool: loadLinear(f, "pool"), out: weights.Read[float32](f, "out"),
	}
	for i := 0; f.Has(fmt.Sprintf("layers.%d.mix.bias", i)); i++ {
		name := fmt.Sprintf("layers.%d.", i)
		e.layers = append(e.layers, layer{
			queries: loadLinear(f, name+"queries"), keys: loadLinear(f, name+"keys"),
			values: loadLinear(f, name+"values"),
			mix:    loadLinear(f, name+"mix"), widen: loadLinear(f, name+"widen"), narrow: loadLinear(f, name+"narrow"),
			afterAttention: loadNorm(f, name+"after_attention"), afterFeeding: loadNorm(f, name+"after_feeding"),
		})
	}
	return e, f.Err()
})

// A pass is the memory for reading some inputs together, a row for each token.
type pass struct {
	inputs                             [][]Token
	state, queries, keys, values, wide matrix.Matrix
	room, turned, attention            []float32
	memory                             []float32 // that all of them are cut from
}

// passes keeps the several megabytes of one for the next field.
var passes = sync.Pool{New: func() any { return new(pass) }}

// Scores returns the log-odds that each input's value is the one asked for.
func (e *Encoder) Scores(inputs [][]Token) []float32 {
	if len(inputs) == 0 {
		return nil
	}
	p := e.begin(inputs)
	defer passes.Put(p)
	for i := range e.layers {
		p.run(&e.layers[i], i == len(e.layers)-1)
	}
	pooled := p.queries.Part(0, 0, len(inputs), p.state.Cols)
	e.pool.apply(pooled, p.state, p.room)
	scores := make([]float32, len(inputs))
	for i := range scores {
		row := pooled.Row(i)
		tanh(row)
		scores[i] = Dot(row, e.out) + e.out[len(row)]
	}
	return scores
}

func (e *Encoder) begin(inputs [][]Token) *pass {
	rows, width, wide := 0, e.roles.Cols, len(e.layers[0].widen.bias)
	for _, tokens := range inputs {
		rows += len(tokens)
	}
	longest := roundUp(e.positions.Rows)
	p := passes.Get().(*pass)
	if size := rows*(4*width+wide) + matrix.CodedRoom(rows) + (headWidth+longest)*longest; len(p.memory) < size {
		p.memory = make([]float32, size+size/8) // so that the next, slightly longer one fits too
	}
	free := p.memory
	take := func(rows, cols int) matrix.Matrix {
		m := matrix.Of(free, rows, cols)
		free = free[rows*cols:]
		return m
	}
	p.inputs, p.state, p.wide = inputs, take(rows, width), take(rows, wide)
	p.queries, p.keys, p.values = take(rows, width), take(rows, width), take(rows, width)
	p.room = take(1, matrix.CodedRoom(rows)).Data
	p.turned, p.attention = take(headWidth, longest).Data, take(longest, longest).Data
	at := 0
	for _, tokens := range inputs {
		for position, token := range tokens {
			row, role := p.state.Row(at), e.roles.Row(int(token.Role))
			for i, number := range e.positions.Row(position) {
				row[i] = number + role[i]
			}
			e.pieces.add(row, token.Piece)
			at++
		}
	}
	e.norm.apply(p.state)
	return p
}

func roundUp(count int) int { return (count + matrix.Block - 1) / matrix.Block * matrix.Block }

// run applies one layer. Of the last, only each input's first token is needed,
// so it leaves a state of one row for each.
func (p *pass) run(l *layer, isLast bool) {
	l.keys.apply(p.keys, p.state, p.room)
	l.values.apply(p.values, p.state, p.room)
	if isLast {
		p.keepFirstTokens()
	}
	queries := p.queries.Part(0, 0, p.state.Rows, p.state.Cols)
	l.queries.apply(queries, p.state, p.room)
	row, asker := 0, 0
	for _, tokens := range p.inputs {
		askers := len(tokens)
		if isLast {
			askers = 1
		}
		for col := 0; col < queries.Cols; col += headWidth {
			keys := p.keys.Part(row, col, len(tokens), headWidth)
			values := p.values.Part(row, col, len(tokens), headWidth)
			p.attend(queries.Part(asker, col, askers, headWidth), keys, values)
		}
		row, asker = row+len(tokens), asker+askers
	}
	l.mix.add(p.state, queries, p.room)
	l.afterAttention.apply(p.state)

	wide := p.wide.Part(0, 0, p.state.Rows, p.wide.Cols)
	l.widen.apply(wide, p.state, p.room)
	gelu(wide.Data[:wide.Rows*wide.Cols])
	l.narrow.add(p.state, wide, p.room)
	l.afterFeeding.apply(p.state)
}

func (p *pass) keepFirstTokens() {
	row := 0
	for i, tokens := range p.inputs {
		copy(p.state.Row(i), p.state.Row(row))
		row += len(tokens)
	}
	p.state.Rows = len(p.inputs)
}

// attend replaces one head's queries, which the trainer has scaled, with their mix of the values.
func (p *pass) attend(queries, keys, values matrix.Matrix) {
	turned := matrix.Of(p.turned, headWidth, roundUp(keys.Rows))
	for i := range keys.Rows {
		for j, number := range keys.Row(i) {
			turned.Data[j*turned.Stride+i] = number
		}
	}
	attention := matrix.Of(p.attention, queries.Rows, turned.Cols)
	clear(attention.Data)
	attention.AddProduct(queries, turned)
	attention.Cols = keys.Rows
	for i := range attention.Rows {
		Softmax(attention.Row(i))
		clear(queries.Row(i))
	}
	queries.AddProduct(attention, values)
}
