package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/watch"
)

// upgradeEntry holds the time until which one node has the upgrade to itself.
const upgradeEntry = "upgrade"

var (
	errUpgradeNeedsKey = fmt.Errorf(`this cluster holds its secrets in clear, and this dowse encrypts them: stop `+
		`every node, set %s on every machine to one key, such as "dowse key" prints, and start them`, secret.Variable)
	errEarlierNode = errors.New("a node of an earlier dowse is working on this cluster; stop every such node first")
)

// outdated looks only at the stream of checks, because an upgrade changes that last.
func (c *Cluster) outdated(ctx context.Context) (bool, error) {
	checks, err := c.lookUp(ctx, checksStream)
	if err != nil {
		return false, setUpError(checksStream, err)
	}
	return checks != nil && formatOf(checks) < format, nil
}

// mayUpgrade refuses before anything is changed. The key must be given, because
// one that was made here would be this machine's alone, and might go with it.
func (c *Cluster) mayUpgrade(ctx context.Context) error {
	if !secret.Given() {
		return errUpgradeNeedsKey
	}
	for _, name := range []string{checksStream, alertsStream, bulkStream} {
		stream, err := c.lookUp(ctx, name)
		if err != nil {
			return err
		} else if stream == nil {
			continue
		}
		consumers, pulls := stream.ListConsumers(ctx), 0
		for consumer := range consumers.Info() {
			pulls += consumer.NumWaiting
		}
		// The pulls may be those of a node that has just finished the upgrade.
		outdated, err := c.outdated(ctx)
		if err != nil || !outdated {
			return err
		} else if pulls > 0 {
			return errEarlierNode
		}
	}
	return nil
}

// upgrade encrypts a cluster of the first format. If it is cut short, the next node to connect goes on with it.
func (c *Cluster) upgrade(ctx context.Context) error {
	ctx, release, err := c.lease(ctx, upgradeEntry)
	if err != nil {
		return err
	}
	defer release()
	if outdated, err := c.outdated(ctx); err != nil || !outdated {
		return err
	}
	// An earlier dowse refuses a cluster in which one stream is newer.
	err = c.relabel(ctx, bucketStream+paceBucket)
	for name, change := range map[string]change{
		bucketStream + watchBucket: c.upgradeRecord,
		bucketStream + storeBucket: c.upgradeStored,
		historyStream:              masking[watch.Entry],
		alertsStream:               masking[watch.Delivery],
		bulkStream:                 nil, // no bulk read outlives the nodes
		resultsStream:              nil,
	} {
		if err == nil {
			err = c.remake(ctx, name, change)
		}
	}
	if err == nil {
		err = c.relabel(ctx, checksStream)
	}
	if err != nil {
		return fmt.Errorf("upgrade the cluster: %w; nothing is lost, and the next dowse to connect goes on", err)
	}
	return nil
}

func masking[T interface{ Masked() T }](_ string, data []byte) ([]byte, error) {
	var value T
	if unpack(data, &value) != nil {
		return data, nil // a damaged entry is reported when it is read
	}
	return pack(value.Masked())
}

func (c *Cluster) upgradeRecord(_ string, data []byte) (_ []byte, err error) {
	var r record
	if unpack(data, &r) != nil {
		return data, nil // a damaged entry is reported when it is read
	}
	r.Watch, err = c.codec.Upgrade(r.Watch)
	if err != nil {
		return nil, err
	}
	for i, entry := range r.Entries {
		r.Entries[i] = entry.Masked()
	}
	for i, d := range r.Deliveries {
		r.Deliveries[i] = d.Masked()
	}
	return pack(r)
}

func (c *Cluster) upgradeStored(subject string, data []byte) ([]byte, error) {
	key, err := unescape(subject[strings.LastIndex(subject, ".")+1:])
	if err != nil || c.options.UpgradeStored == nil {
		return data, nil
	}
	return c.options.UpgradeStored(key, data)
}
