package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/dowse/dowse/internal/crawls"
)

const crawlSubject = "dowse.crawl." // + id.number

// crawlLogs keep each crawl's frontier and results. Its first entry is also the job of leading it.
type crawlLogs struct{ *Cluster }

// Crawls returns the crawls that all nodes share.
func (c *Cluster) Crawls() crawls.Jobs { return crawls.Jobs{Store: crawlLogs{c}, Keys: c.codec.Keys} }

func logOf(id string) string { return crawlSubject + id + ".*" }

func (l crawlLogs) Append(ctx context.Context, entry crawls.Entry) error {
	id := entry.Crawl.ID
	last, sequence, err := l.lastOn(ctx, logOf(id))
	if errors.Is(err, crawls.ErrNotFound) {
		last.Number = -1
	} else if err != nil {
		return err
	}
	if last.Number != entry.Number-1 {
		return crawls.ErrTaken
	}
	header := nats.Header{
		jetstream.ExpectedLastSubjSeqHeader:     {fmt.Sprint(sequence)},
		jetstream.ExpectedLastSubjSeqSubjHeader: {logOf(id)},
	}
	subject := fmt.Sprint(crawlSubject, id, ".", entry.Number)
	_, err = l.publish(ctx, subject, "", header, entry)
	if errors.Is(err, nats.ErrMaxPayload) {
		return fmt.Errorf("%w; raise the NATS servers' max_payload", crawls.ErrTooLarge)
	} else if !conflicts(err) {
		return err
	}
	// The conflict may be with our own earlier attempt, whose answer was lost. No two bodies are sealed alike.
	if stored, _, err := l.lastOn(ctx, subject); err == nil && entry.Body != "" && stored.Body == entry.Body {
		return nil
	}
	return crawls.ErrTaken
}

func (l crawlLogs) lastOn(ctx context.Context, subject string) (entry crawls.Entry, sequence uint64, _ error) {
	msg, err := persist(ctx, func(ctx context.Context) (rawMessage, error) {
		return l.crawls.GetLastMsgForSubject(ctx, subject)
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return entry, 0, crawls.ErrNotFound
	} else if err != nil {
		return entry, 0, err
	}
	err = unpack(msg.Data, &entry)
	return entry, msg.Sequence, err
}

func (l crawlLogs) Entry(ctx context.Context, id string, number int) (crawls.Entry, error) {
	entry, _, err := l.lastOn(ctx, fmt.Sprint(crawlSubject, id, ".", number))
	return entry, err
}

func (l crawlLogs) Last(ctx context.Context, id string) (crawls.Entry, error) {
	entry, _, err := l.lastOn(ctx, logOf(id))
	return entry, err
}

func (l crawlLogs) IDs(ctx context.Context) (ids []string, _ error) {
	subjects, err := subjectsOf(ctx, l.js, crawlsStream, crawlSubject+"*.0")
	for subject := range subjects {
		ids = append(ids, strings.TrimSuffix(strings.TrimPrefix(subject, crawlSubject), ".0"))
	}
	return ids, err
}

func (l crawlLogs) Remove(ctx context.Context, id string) error {
	return purge(ctx, l.crawls, logOf(id), 0)
}

// Serve holds a crawl's first entry for as long as it leads. If the node dies, JetStream gives that to another.
func (l crawlLogs) Serve(ctx context.Context, lead func(context.Context, string) error, warn func(error)) error {
	q := queue[crawls.Entry]{
		stream: l.crawls, name: "lead", subject: crawlSubject + "*.0", workers: crawls.MostRunning, warn: warn,
	}
	q.do = func(ctx context.Context, first crawls.Entry, _ *jetstream.MsgMetadata) (time.Duration, error) {
		return 0, lead(ctx, first.Crawl.ID)
	}
	return q.run(ctx, l.Cluster)
}
