package cluster

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// Larger values are zipped, to stay within the 1 MB that a message has by default.
	zipAbove     = 16 << 10
	mostUnzipped = 64 << 20
)

func pack(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	if err != nil || len(data) <= zipAbove {
		return data, err
	}
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, err = w.Write(data)
	err = errors.Join(err, w.Close())
	return zipped.Bytes(), err
}

func unpack(data []byte, value any) error {
	var r io.Reader = bytes.NewReader(data)
	var err error
	if !bytes.HasPrefix(data, []byte("{")) {
		r, err = gzip.NewReader(r)
	}
	if err == nil {
		err = json.NewDecoder(io.LimitReader(r, mostUnzipped)).Decode(value)
	}
	if err != nil {
		return fmt.Errorf(
			"a message in NATS is not one that dowse wrote: %w; let nothing else publish to its subjects", err,
		)
	}
	return nil
}

// publish stores a message and returns its sequence. One with an id is stored once, however often it is sent.
func (c *Cluster) publish(ctx context.Context, subject, id string, header nats.Header, value any) (uint64, error) {
	data, err := c.packFor(subject, value)
	if err != nil {
		return 0, err
	}
	return c.publishRaw(ctx, subject, id, header, data)
}

func (c *Cluster) publishRaw(ctx context.Context, subject, id string, head nats.Header, data []byte) (uint64, error) {
	ack, err := persist(ctx, func(ctx context.Context) (*jetstream.PubAck, error) {
		return c.js.PublishMsg(ctx, &nats.Msg{Subject: subject, Header: head, Data: data}, jetstream.WithMsgID(id))
	})
	if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

// next returns the first message on a subject from a sequence on, or nil.
func next(ctx context.Context, stream jetstream.Stream, subject string, from uint64) (*jetstream.RawStreamMsg, error) {
	msg, err := persist(ctx, func(ctx context.Context) (*jetstream.RawStreamMsg, error) {
		return stream.GetMsg(ctx, from, jetstream.WithGetMsgSubject(subject))
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return nil, nil
	}
	return msg, err
}

// walk visits the messages on a subject in order.
func walk[T any](
	ctx context.Context, stream jetstream.Stream, subject string, visit func(sequence uint64, value T) error,
) error {
	return walkRaw(ctx, stream, subject, func(msg *jetstream.RawStreamMsg) error {
		var value T
		if err := unpack(msg.Data, &value); err != nil {
			return err
		}
		return visit(msg.Sequence, value)
	})
}

type rawMessage = *jetstream.RawStreamMsg

func walkRaw(ctx context.Context, stream jetstream.Stream, subject string, visit func(rawMessage) error) error {
	for from := uint64(1); ; {
		msg, err := next(ctx, stream, subject, from)
		if msg == nil {
			return err
		}
		if err := visit(msg); err != nil {
			return err
		}
		from = msg.Sequence + 1
	}
}

// purge deletes the messages on a subject below a sequence, or for 0 all of them.
func purge(ctx context.Context, stream jetstream.Stream, subject string, below uint64) error {
	return persistIn(ctx, func(ctx context.Context) error {
		return stream.Purge(ctx, jetstream.WithPurgeSubject(subject), jetstream.WithPurgeSequence(below))
	})
}
