package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/dowse/dowse/watch"
)

// A bucket is a key-value bucket that takes any text as a key, and whose reads
// see every write that came before.
type bucket struct {
	kv jetstream.KeyValue
	js jetstream.JetStream
}

// openBucket makes the bucket's stream itself, because a bucket made the usual
// way lets replicas that lag behind answer reads.
func (c *Cluster) openBucket(ctx context.Context, name string, life time.Duration) (b bucket, err error) {
	b.js = c.js
	_, err = c.ensure(ctx, jetstream.StreamConfig{
		Name: bucketStream + name, Subjects: []string{"$KV." + name + ".>"},
		MaxMsgsPerSubject: 1, MaxAge: life, Discard: jetstream.DiscardNew, AllowRollup: true, DenyDelete: true,
	})
	if err == nil {
		b.kv, err = persist(ctx, func(ctx context.Context) (jetstream.KeyValue, error) {
			return c.js.KeyValue(ctx, name)
		})
	}
	return b, err
}

// escape turns any text into one token of a subject.
func escape(key string) string {
	var token strings.Builder
	for _, c := range []byte(key) {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '-' || c == '_' || c == '/' {
			token.WriteByte(c)
		} else {
			fmt.Fprintf(&token, "=%02X", c)
		}
	}
	return token.String()
}

func unescape(token string) (string, error) {
	return url.PathUnescape(strings.ReplaceAll(token, "=", "%"))
}

// get returns nil and revision 0 when key is absent.
func (b bucket) get(ctx context.Context, key string) (value []byte, revision uint64, err error) {
	entry, err := persist(ctx, func(ctx context.Context) (jetstream.KeyValueEntry, error) {
		return b.kv.Get(ctx, escape(key))
	})
	if errors.Is(err, jetstream.ErrKeyNotFound) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	return append([]byte{}, entry.Value()...), entry.Revision(), nil
}

// swap writes a value if the key still has the given revision, or for 0 is
// absent. Otherwise it fails with [watch.ErrConflict].
func (b bucket) swap(ctx context.Context, key string, value []byte, revision uint64) (uint64, error) {
	attempts := 0
	written, err := persist(ctx, func(ctx context.Context) (uint64, error) {
		attempts++
		if revision == 0 {
			return b.kv.Create(ctx, escape(key), value)
		}
		return b.kv.Update(ctx, escape(key), value, revision)
	})
	if !conflicts(err) {
		return written, err
	}
	// The conflict may be with our own earlier attempt, whose answer was lost.
	if attempts > 1 {
		if stored, written, err := b.get(ctx, key); err != nil || bytes.Equal(stored, value) {
			return written, err
		}
	}
	return 0, watch.ErrConflict
}

func conflicts(err error) bool {
	const writeUnderWay jetstream.ErrorCode = 10164
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return errors.Is(err, jetstream.ErrKeyExists) ||
		ok && (refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || refusal.ErrorCode == writeUnderWay)
}

// keys returns, in order, the keys with a prefix. Some may have been deleted.
func (b bucket) keys(ctx context.Context, prefix string) ([]string, error) {
	subject := "$KV." + b.kv.Bucket() + "."
	subjects, err := subjectsOf(ctx, b.js, bucketStream+b.kv.Bucket(), subject+">")
	if err != nil {
		return nil, err
	}
	var keys []string
	for token := range subjects {
		key, err := unescape(strings.TrimPrefix(token, subject))
		if err == nil && strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys, nil
}

// subjectsOf counts a stream's messages on each subject that passes a filter.
func subjectsOf(ctx context.Context, js jetstream.JetStream, name, filter string) (map[string]uint64, error) {
	// Info is not safe on a shared handle.
	stream, err := persist(ctx, func(ctx context.Context) (jetstream.Stream, error) {
		return js.Stream(ctx, name)
	})
	if err != nil {
		return nil, err
	}
	info, err := persist(ctx, func(context.Context) (*jetstream.StreamInfo, error) {
		ctx, cancel := context.WithTimeout(ctx, patience) // a large bucket takes longer than one attempt may
		defer cancel()
		return stream.Info(ctx, jetstream.WithSubjectFilter(filter))
	})
	if err != nil {
		return nil, err
	}
	return info.State.Subjects, nil
}
