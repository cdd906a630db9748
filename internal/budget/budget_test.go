package budget

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestJobsThatOutgrowTheBudgetAllFinishWithinIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size, pageSize, jobs = 100, 80, 32
		b, read := New(size), make(chan struct{})
		var held atomic.Int64
		var running sync.WaitGroup
		for range jobs {
			running.Go(func() {
				claim := b.Claim()
				defer claim.Release()
				defer held.Add(-pageSize)
				for range pageSize {
					if err := claim.Take(t.Context(), 1); err != nil {
						t.Error(err)
					}
					held.Add(1)
				}
				<-read
			})
		}
		for range jobs {
			synctest.Wait()
			if held.Load() > size/2+pageSize {
				t.Errorf("%d bytes are held", held.Load())
			}
			read <- struct{}{}
		}
		running.Wait()
		if !b.Claim().TryTake(size) || b.Claim().TryTake(1) {
			t.Error("the budget has not come back to its size")
		}
	})
}

func TestAJobThatIsCancelledStopsWaiting(t *testing.T) {
	b := New(1)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	first, second := b.Claim().Take(ctx, 5), b.Claim().Take(ctx, 5)
	if first != nil || !errors.Is(second, context.Canceled) {
		t.Errorf("got %v and %v, want the first to go ahead", first, second)
	}
}
