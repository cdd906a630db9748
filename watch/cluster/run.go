package cluster

import (
	"context"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"

	"github.com/dowse/dowse/watch"
)

// browserShare is how many fetches a node takes on for each rendering.
const browserShare = 8

// serveKinds runs a queue for the jobs that are fetched and, on a node with a browser, one for those that are rendered.
func serveKinds[T any](
	ctx context.Context, c *Cluster, group *errgroup.Group, q queue[T], subject func(kind string) string, browser bool,
) {
	fetches, renders := q, q
	fetches.name, fetches.subject = q.name+fetched, subject(fetched)
	renders.name, renders.subject = q.name+rendered, subject(rendered)
	renders.workers = max(q.workers/browserShare, 1)
	group.Go(func() error { return fetches.run(ctx, c) })
	if browser {
		group.Go(func() error { return renders.run(ctx, c) })
	}
}

// Run implements [watch.Backend].
func (c *Cluster) Run(ctx context.Context, work watch.Work) error {
	group, ctx := errgroup.WithContext(ctx)
	hosts, targets := newCrowd(work.PerHost), newCrowd(watch.SendersPerTarget)
	checks := queue[ticket]{stream: c.checks, workers: work.Workers, warn: work.Warn}
	checks.do = func(ctx context.Context, t ticket, meta *jetstream.MsgMetadata) (time.Duration, error) {
		return hosts.admit(t.Host, meta, func() (time.Duration, error) {
			return 0, work.Check(context.WithValue(ctx, inJob{}, true), t.Name)
		})
	}
	serveKinds(ctx, c, group, checks, func(kind string) string { return checkSubject + kind }, work.Browser)

	alerts := queue[watch.Delivery]{
		stream: c.alerts, name: "send", subject: alertSubject + ">", workers: watch.Senders, warn: work.Warn,
	}
	alerts.do = func(ctx context.Context, d watch.Delivery, meta *jetstream.MsgMetadata) (time.Duration, error) {
		return targets.admit(d.Target, meta, func() (time.Duration, error) {
			return c.deliver(ctx, d, meta, work.Deliver)
		})
	}
	group.Go(func() error { return alerts.run(ctx, c) })
	return group.Wait()
}

// deliver sends an alert if it is the first of its lane, and otherwise lets it
// wait: the longer, the longer the first has been stuck.
func (c *Cluster) deliver(
	ctx context.Context, d watch.Delivery, meta *jetstream.MsgMetadata, deliver watch.Deliver,
) (time.Duration, error) {
	first, err := next(ctx, c.alerts, alertSubject+d.Lane, 1)
	if first == nil || first.Sequence > meta.Sequence.Stream {
		return 0, err // a node delivered it and stopped before acknowledging
	} else if first.Sequence < meta.Sequence.Stream {
		return min(max(time.Since(first.Time)/10, 100*time.Millisecond), time.Minute), nil
	}
	if again := deliver(ctx, d, int(meta.NumDelivered)); again > 0 {
		return again, nil
	}
	// Deleting the alert frees its lane at once; an acknowledgement would take longer.
	_ = c.alerts.DeleteMsg(context.WithoutCancel(ctx), first.Sequence)
	return 0, nil
}

// Flush implements [watch.Backend]. In a cluster, delivering is always the nodes' job.
func (c *Cluster) Flush(context.Context, *watch.Watch, watch.Deliver) error { return nil }
