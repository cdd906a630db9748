package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"time"

	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/watch"
)

// lease waits until this node alone holds an entry. The context that it returns ends if the hold is lost.
func (c *Cluster) lease(ctx context.Context, entry string) (_ context.Context, release func(), err error) {
	var revision uint64
	holdFor := func(d time.Duration) (err error) {
		revision, err = c.meta.swap(ctx, entry, fmt.Append(nil, time.Now().Add(d).UnixNano()), revision)
		return err
	}
	for err = watch.ErrConflict; errors.Is(err, watch.ErrConflict); {
		var value []byte
		value, revision, err = c.meta.get(ctx, entry)
		until, _ := strconv.ParseInt(string(value), 10, 64)
		if err == nil && time.Now().UnixNano() < until {
			_ = retry.Sleep(ctx, 100*time.Millisecond)
			err = watch.ErrConflict
		} else if err == nil {
			err = holdFor(c.options.Lease + patience)
		}
	}
	if err != nil {
		return nil, nil, err
	}
	held, end := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		defer end()
		for retry.Sleep(held, c.options.Lease/4) == nil && holdFor(c.options.Lease+patience) == nil {
			continue
		}
		_ = holdFor(0) // otherwise it runs out
	})
	return held, func() { end(); renewing.Wait() }, nil
}
