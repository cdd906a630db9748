package cluster

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/dowse/dowse/internal/retry"
	"github.com/dowse/dowse/watch"
)

const (
	pullWait = 2 * time.Second
	// afterError is the pause before a job that failed here is offered again.
	afterError = 2 * time.Second
	// crowdWait is how long a job waits for a place in its group before it goes back.
	crowdWait = 250 * time.Millisecond
)

// A queue is the jobs of one durable consumer, which all nodes share.
type queue[T any] struct {
	stream  jetstream.Stream
	name    string
	subject string
	workers int
	warn    func(error)
	// do returns when to offer the job again, or 0 if it is done.
	do func(ctx context.Context, job T, meta *jetstream.MsgMetadata) (time.Duration, error)
}

func (c *Cluster) consumer(
	ctx context.Context, stream jetstream.Stream, name, subject string,
) (jetstream.Consumer, error) {
	consumer, err := persist(ctx, func(ctx context.Context) (jetstream.Consumer, error) {
		consumer, err := stream.Consumer(ctx, name)
		if !errors.Is(err, jetstream.ErrConsumerNotFound) {
			return consumer, err
		}
		return stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: name, FilterSubject: subject, AckPolicy: jetstream.AckExplicitPolicy,
			AckWait: c.options.Lease, MaxAckPending: -1, MaxWaiting: 10_000,
		})
	})
	if err != nil {
		return nil, fmt.Errorf("set up the consumer of %s: %w", subject, err)
	}
	return consumer, nil
}

// run takes jobs until ctx ends. It asks for only as many as it has idle workers,
// so that none waits here while another node is free.
func (q queue[T]) run(ctx context.Context, c *Cluster) error {
	consumer, err := c.consumer(ctx, q.stream, q.name, q.subject)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return err
	}
	lease, busy := consumer.CachedInfo().Config.AckWait, make(chan struct{}, q.workers)
	var workers sync.WaitGroup
	defer workers.Wait()
	for idle := reserve(ctx, busy); idle > 0; idle = reserve(ctx, busy) {
		err := pull(ctx, consumer, idle, func(msg jetstream.Msg) {
			idle--
			workers.Go(func() {
				defer func() { <-busy }()
				q.handle(ctx, c, msg, lease)
			})
		})
		for range idle {
			<-busy
		}
		if err != nil {
			q.warn(fmt.Errorf("take jobs from %s: %w", q.subject, err))
			_ = retry.Sleep(ctx, time.Second/2)
		}
	}
	return nil
}

// reserve waits for one place and takes all that are free. It returns 0 once ctx has ended.
func reserve(ctx context.Context, busy chan struct{}) (places int) {
	select {
	case busy <- struct{}{}:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return 0
	}
	for places = 1; len(busy) < cap(busy); places++ {
		busy <- struct{}{}
	}
	return places
}

func pull(ctx context.Context, consumer jetstream.Consumer, most int, take func(jetstream.Msg)) error {
	ctx, cancel := context.WithTimeout(ctx, pullWait)
	defer cancel()
	batch, err := consumer.Fetch(most, jetstream.FetchContext(ctx))
	if err != nil {
		return err
	}
	for msg := range batch.Messages() {
		take(msg)
	}
	if ctx.Err() != nil {
		return nil
	}
	return batch.Error()
}

// handle does a job while it renews its lease. An answer that is lost only
// makes the job come again, and every job is safe to repeat.
func (q queue[T]) handle(ctx context.Context, c *Cluster, msg jetstream.Msg, lease time.Duration) {
	var job T
	meta, err := msg.Metadata()
	err = errors.Join(err, c.unpack(msg.Data(), &job))
	if err != nil {
		q.warn(err)
		_ = msg.Term()
		return
	}
	working, done := context.WithCancel(ctx)
	go func() {
		for retry.Sleep(working, lease/4) == nil {
			_ = msg.InProgress()
		}
	}()
	again, err := q.do(ctx, job, meta)
	done()
	switch {
	case ctx.Err() != nil && (err != nil || again > 0):
		_ = msg.Nak()
	case errors.Is(err, watch.ErrLocked):
		q.warn(err)
		_ = msg.NakWithDelay(watch.LockedPause)
	case err != nil:
		q.warn(err)
		_ = msg.NakWithDelay(afterError)
	case again > 0:
		_ = msg.NakWithDelay(again)
	default:
		_ = msg.Ack()
	}
}

// A crowd limits how many jobs of one group, such as a host, run on this node at a time.
type crowd struct {
	most   int
	mu     sync.Mutex
	groups map[string]*places
}

type places struct {
	taken   chan struct{}
	members int // running or waiting
}

func newCrowd(most int) *crowd { return &crowd{most: most, groups: map[string]*places{}} }

// admit runs a job if its group has a place soon. Otherwise it returns when to
// try again: later for a job that has been turned away more often.
func (c *crowd) admit(
	group string, meta *jetstream.MsgMetadata, do func() (time.Duration, error),
) (time.Duration, error) {
	p := c.join(group, 1)
	defer c.join(group, -1)
	select {
	case p.taken <- struct{}{}:
		defer func() { <-p.taken }()
		return do()
	case <-time.After(crowdWait):
		return crowdWait + rand.N(time.Duration(min(meta.NumDelivered, 60))*time.Second), nil
	}
}

func (c *crowd) join(group string, members int) *places {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.groups[group]
	if p == nil {
		p = &places{taken: make(chan struct{}, c.most)}
		c.groups[group] = p
	}
	p.members += members
	if p.members == 0 {
		delete(c.groups, group)
	}
	return p
}
