package hosted

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"time"
)

// ErrBudget is returned, with nothing sent, when a request could pass the spending cap.
var ErrBudget = errors.New("the spending cap is reached")

// budgetPeriod lets a server go on after a costly day.
const budgetPeriod = 24 * time.Hour

// estimateTokens returns what a request body of text counts as: 3.7 characters
// a token, and 400 tokens that the server adds.
func estimateTokens(characters int) int { return int(math.Ceil(float64(characters)/3.7)) + 400 }

// A Budget caps what is spent in a day. It is safe for concurrent use.
type Budget struct {
	maxUSD float64

	mu    sync.Mutex
	spent float64
	since time.Time
}

// NewBudget returns a cap of so many dollars.
func NewBudget(maxUSD float64) *Budget { return &Budget{maxUSD: maxUSD} }

// reserve books an estimate before the request goes, so that requests in
// parallel cannot pass the cap together.
func (b *Budget) reserve(usd float64) error {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.since) > budgetPeriod {
		b.spent, b.since = 0, time.Now()
	}
	if b.spent+usd > b.maxUSD {
		return fmt.Errorf("%w: $%.6f of $%g is spent; raise it with --max-usd", ErrBudget, b.spent, b.maxUSD)
	}
	b.spent += usd
	return nil
}

// correct replaces a reservation with what the request cost.
func (b *Budget) correct(reserved, cost float64) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spent = max(b.spent+cost-reserved, 0)
}
