package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	"strconv"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// A stream's messages wait in a spare stream while it is made anew, so that no server keeps the old bytes.
	spareStream  = "DOWSE_UPGRADE_"
	spareSubject = "dowse.upgrade."
	// originalKey gives the spare stream the settings of the original, once it has all of its messages.
	originalKey = "dowse_original"
)

// A change returns the body of a message in today's form.
type change func(subject string, data []byte) ([]byte, error)

func formatOf(stream jetstream.Stream) int {
	stored, _ := strconv.Atoi(stream.CachedInfo().Config.Metadata[formatKey])
	return stored
}

// lookUp returns nil if there is no such stream.
func (c *Cluster) lookUp(ctx context.Context, name string) (jetstream.Stream, error) {
	stream, err := persist(ctx, func(ctx context.Context) (jetstream.Stream, error) { return c.js.Stream(ctx, name) })
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil, nil
	}
	return stream, err
}

func labelled(config jetstream.StreamConfig, key, value string) jetstream.StreamConfig {
	metadata := map[string]string{}
	maps.Copy(metadata, config.Metadata)
	metadata[key], config.Metadata = value, metadata
	return config
}

func (c *Cluster) update(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	return persist(ctx, func(ctx context.Context) (jetstream.Stream, error) { return c.js.UpdateStream(ctx, config) })
}

// relabel gives today's format to a stream that holds no secret.
func (c *Cluster) relabel(ctx context.Context, name string) error {
	stream, err := c.lookUp(ctx, name)
	if stream != nil {
		_, err = c.update(ctx, labelled(stream.CachedInfo().Config, formatKey, strconv.Itoa(format)))
	}
	return err
}

// remake deletes a stream and makes it again with the same settings and changed
// messages, or none for a nil change. Servers keep the bytes of a message that
// was only replaced or purged, in their files and in their replication logs.
func (c *Cluster) remake(ctx context.Context, name string, change change) error {
	spare, err := c.lookUp(ctx, spareStream+name)
	if err == nil && (spare == nil || spare.CachedInfo().Config.Metadata[originalKey] == "") {
		spare, err = c.setAside(ctx, name, change)
	}
	if err != nil || spare == nil {
		return err
	}
	var config jetstream.StreamConfig
	if err := json.Unmarshal([]byte(spare.CachedInfo().Config.Metadata[originalKey]), &config); err != nil {
		return err
	}
	if _, err := c.recreate(ctx, labelled(config, formatKey, strconv.Itoa(format))); err != nil {
		return err
	}
	err = c.copyMessages(ctx, spare, func(subject string, data []byte) (string, []byte, error) {
		return strings.TrimPrefix(subject, spareSubject+name+"."), data, nil
	})
	if err != nil {
		return err
	}
	return c.drop(ctx, spareStream+name)
}

// setAside returns the filled spare stream, or nil if there is nothing to upgrade.
func (c *Cluster) setAside(ctx context.Context, name string, change change) (jetstream.Stream, error) {
	stream, err := c.lookUp(ctx, name)
	if stream == nil || formatOf(stream) >= format {
		return nil, err
	}
	original, prefix := stream.CachedInfo().Config, spareSubject+name+"."
	config := jetstream.StreamConfig{
		Name: spareStream + name, Subjects: []string{prefix + ">"},
		Replicas: original.Replicas, Placement: original.Placement,
	}
	_, err = c.recreate(ctx, config)
	if err == nil && change != nil {
		err = c.copyMessages(ctx, stream, func(subject string, data []byte) (string, []byte, error) {
			data, err := change(subject, data)
			return prefix + subject, data, err
		})
	}
	if err != nil {
		return nil, err
	}
	settings, _ := json.Marshal(original) // they came as JSON
	return c.update(ctx, labelled(config, originalKey, string(settings)))
}

func (c *Cluster) drop(ctx context.Context, name string) error {
	err := persistIn(ctx, func(ctx context.Context) error { return c.js.DeleteStream(ctx, name) })
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	return err
}

func (c *Cluster) recreate(ctx context.Context, config jetstream.StreamConfig) (jetstream.Stream, error) {
	if err := c.drop(ctx, config.Name); err != nil {
		return nil, err
	}
	return persist(ctx, func(ctx context.Context) (jetstream.Stream, error) { return c.js.CreateStream(ctx, config) })
}

// A move returns the subject and the body with which a message is copied.
type move func(subject string, data []byte) (string, []byte, error)

// copyMessages keeps their order, and leaves out a bucket's marks of deleted keys.
func (c *Cluster) copyMessages(ctx context.Context, from jetstream.Stream, move move) error {
	return walkRaw(ctx, from, ">", func(msg *jetstream.RawStreamMsg) error {
		if msg.Header.Get("KV-Operation") != "" {
			return nil
		}
		subject, data, err := move(msg.Subject, msg.Data)
		if err == nil {
			_, err = c.publishRaw(ctx, subject, rand.Text(), nil, data)
		}
		return err
	})
}
