package meaning

// A Passage is a value with the words that say what it is.
type Passage struct {
	// Scope holds what the value stands under, widest first: a heading, a card's title, a row, a column.
	Scope []string
	// Before and After are the text on either side.
	Before, Value, After string
	// Names are what the markup calls it.
	Names string
}

// A Role is the part of the encoder's input that a piece belongs to.
type Role uint8

const (
	askRole Role = iota
	scopeRole
	beforeRole
	valueRole
	afterRole
	namesRole
)

// EncoderInputs names the roles, in order.
var EncoderInputs = []string{"ask", "scope", "before", "value", "after", "names"}

// The most pieces that are read of each part. The time that the encoder takes grows with them.
const (
	askPieces    = 24
	scopePieces  = 8
	mostScopes   = 3
	beforePieces = 12
	valuePieces  = 12
	afterPieces  = 6
	namesPieces  = 4
)

// A Token is one place in the encoder's input.
type Token struct {
	Piece Piece
	Role  Role
}

// Tokens returns the encoder's input for an ask and a passage.
func (s *Splitter) Tokens(ask string, p Passage) []Token {
	tokens := make([]Token, 0, 64)
	add := func(role Role, pieces ...Piece) {
		for _, piece := range pieces {
			tokens = append(tokens, Token{piece, role})
		}
	}
	start := func(text string, most int) []Piece {
		pieces := s.Split(text[:min(len(text), 16*most)])
		return pieces[:min(len(pieces), most)]
	}
	add(askRole, startPiece)
	add(askRole, start(ask, askPieces)...)
	add(askRole, endPiece, endPiece)
	for _, scope := range p.Scope[max(len(p.Scope)-mostScopes, 0):] {
		add(scopeRole, start(scope+" |", scopePieces)...)
	}
	before := s.Split(p.Before)
	add(beforeRole, before[max(len(before)-beforePieces, 0):]...)
	add(valueRole, start(p.Value, valuePieces)...)
	add(afterRole, start(p.After, afterPieces)...)
	add(namesRole, start(p.Names, namesPieces)...)
	add(askRole, endPiece)
	return tokens
}
