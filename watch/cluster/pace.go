package cluster

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/watch"
)

// A Pacer is a fetch.Pacer whose gaps hold across all nodes, as closely as their clocks agree.
type Pacer struct{ bucket bucket }

// Pacer returns the shared pacer.
func (c *Cluster) Pacer() Pacer { return Pacer{c.paces} }

type pace struct {
	Next time.Time `json:"next"`          // the first turn that is free
	Held time.Time `json:"held,omitzero"` // the end of the pause that the host asked for
	// Writer makes each write differ, so that no node takes another's for its own.
	Writer uint64 `json:"writer"`
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

// Wait books the host's next turn and sleeps until then.
func (p Pacer) Wait(ctx context.Context, host string, gap time.Duration) error {
	for {
		var turn time.Time
		var paused error
		err := p.update(ctx, host, func(state *pace) bool {
			turn = latest(time.Now(), latest(state.Next, state.Held))
			state.Next = turn.Add(gap)
			paused = fetch.PauseOf(ctx).Check(host, state.Held)
			return gap > 0 && paused == nil
		})
		if err != nil || paused != nil || time.Until(turn) <= 0 {
			return cmp.Or(err, paused)
		} else if retry.Sleep(ctx, time.Until(turn)) != nil {
			return context.Cause(ctx)
		}
		// A pause that began meanwhile voids the turn.
		if state, _, err := p.get(ctx, host); err != nil || !state.Held.After(turn) {
			return err
		}
	}
}

// Hold keeps all nodes from a host for a while.
func (p Pacer) Hold(ctx context.Context, host string, pause time.Duration) {
	// If this fails, the host will ask again.
	_ = p.update(ctx, host, func(state *pace) bool {
		state.Held = latest(state.Held, time.Now().Add(pause))
		return true
	})
}

func (p Pacer) get(ctx context.Context, host string) (state pace, revision uint64, err error) {
	data, revision, err := p.bucket.get(ctx, host)
	if data != nil {
		err = unpack(data, &state)
	}
	return state, revision, err
}

// update stores the state if change says so, starting over when another node was first.
func (p Pacer) update(ctx context.Context, host string, change func(*pace) bool) error {
	for tries := 1; ; tries++ {
		state, revision, err := p.get(ctx, host)
		if err != nil || !change(&state) {
			return err
		}
		state.Writer = rand.Uint64()
		data, _ := pack(state) // it holds only plain data
		if _, err := p.bucket.swap(ctx, host, data, revision); !errors.Is(err, watch.ErrConflict) {
			return err
		}
		_ = retry.Sleep(ctx, rand.N(time.Duration(min(tries, 25))*2*time.Millisecond))
	}
}
