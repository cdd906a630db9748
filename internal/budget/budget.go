// Package budget bounds the memory that the pages of one process take together.
//
// A job holds a [Claim] on one page at a time: on its bytes from when they arrive, and on room to
// parse it. A job that finds no room waits, and one always goes ahead, so that jobs which each
// hold half a page cannot wait for each other for ever.
package budget

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/dowse/dowse/page"
)

// DefaultBytes is the size of a server's budget.
const DefaultBytes = 160 << 20

const (
	// parsingBytes bounds the pages being read at one time. Each takes about twenty
	// times its size in memory, and reading more at once would finish none sooner.
	parsingBytes = 12 << 20
	// renderedBytes is what a page that a browser built counts as.
	renderedBytes = 1 << 20
)

// A Budget is the room that claims share. It is safe for concurrent use.
type Budget struct {
	size    int
	parsing *semaphore.Weighted

	mu      sync.Mutex
	used    int
	leader  *Claim        // the one that may go over its share
	changed chan struct{} // closed when room is given back; nil while nobody waits
}

// New returns a budget of so many bytes, which one page at a time may overdraw.
func New(size int) *Budget { return &Budget{size: size, parsing: semaphore.NewWeighted(parsingBytes)} }

// A Claim is one job's part of a budget, for use by one goroutine at a time. Release it.
// The zero value belongs to no budget, and is granted everything.
type Claim struct {
	budget         *Budget
	bytes, parsing int
}

// Claim returns a claim that holds nothing yet.
func (b *Budget) Claim() *Claim { return &Claim{budget: b} }

type claimKey struct{}

// Job returns the context for one job's loads through a [Budget.Loader]. Call done when its last page is read.
func Job(ctx context.Context) (_ context.Context, done func()) {
	claim := &Claim{}
	return context.WithValue(ctx, claimKey{}, claim), claim.Release
}

// Of returns the claim that a load under ctx is charged to.
func Of(ctx context.Context) *Claim {
	claim, ok := ctx.Value(claimKey{}).(*Claim)
	if !ok {
		return &Claim{}
	}
	return claim
}

// TryTake adds bytes to the claim if there is room for them now.
func (c *Claim) TryTake(bytes int) bool {
	b := c.budget
	if b == nil {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used+bytes > b.size {
		return false
	}
	b.used, c.bytes = b.used+bytes, c.bytes+bytes
	return true
}

// Take adds bytes to the claim once there is room. It leaves half of the budget to those who cannot wait.
func (c *Claim) Take(ctx context.Context, bytes int) error {
	for c.budget != nil {
		changed := c.takeOrQueue(bytes)
		if changed == nil {
			break
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}

// takeOrQueue returns nil if it took the bytes, and otherwise when to try again.
func (c *Claim) takeOrQueue(bytes int) <-chan struct{} {
	b := c.budget
	b.mu.Lock()
	defer b.mu.Unlock()
	fits := b.used+bytes <= b.size/2
	if !fits && b.leader == nil {
		b.leader = c
	}
	if fits || b.leader == c {
		b.used, c.bytes = b.used+bytes, c.bytes+bytes
		return nil
	}
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	return b.changed
}

// Keep gives back all but so many of the claim's bytes.
func (c *Claim) Keep(bytes int) {
	b := c.budget
	if b == nil || bytes > c.bytes {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.used, c.bytes = b.used-c.bytes+bytes, bytes
	if b.leader == c && (bytes == 0 || b.used <= b.size/2) {
		b.leader = nil
	}
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// Release gives back all that the claim holds. It can be used again.
func (c *Claim) Release() {
	c.Keep(0)
	if c.parsing > 0 {
		c.budget.parsing.Release(int64(c.parsing))
		c.parsing = 0
	}
}

// Load gives up the claim's earlier page for the one that get loads, and returns once there is room to parse it.
func (c *Claim) Load(ctx context.Context, get func(context.Context) (*page.Source, error)) (*page.Source, error) {
	c.Release()
	source, err := get(context.WithValue(ctx, claimKey{}, c))
	if err != nil {
		c.Release()
		return nil, err
	}
	if c.budget != nil {
		size := min(cmp.Or(len(source.Body), renderedBytes), parsingBytes)
		if c.budget.parsing.Acquire(ctx, int64(size)) != nil {
			return nil, context.Cause(ctx)
		}
		c.parsing = size
	}
	return source, nil
}
