package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/secret"
	"github.com/dowse/dowse/watch"
)

// keyEntry holds the ID of the cluster's encryption key. The key itself never goes to NATS.
const keyEntry = "key"

// agreeOnKey has this node seal with the cluster's key, which is that of the first node.
// A node without it is refused: it would store secrets that no other could read.
func (c *Cluster) agreeOnKey(ctx context.Context) error {
	for {
		id, revision, err := c.meta.get(ctx, keyEntry)
		if err != nil {
			return err
		} else if id != nil && !c.options.ReplaceKey {
			return c.useKey(string(id))
		}
		_, own, err := c.codec.Keys.Current()
		if err == nil {
			_, err = c.meta.swap(ctx, keyEntry, []byte(own), revision)
		}
		if !errors.Is(err, watch.ErrConflict) {
			return err
		}
	}
}

func (c *Cluster) useKey(id string) error {
	err := c.codec.Keys.Use(id)
	if errors.Is(err, secret.ErrNoKey) {
		return fmt.Errorf(`this machine lacks the cluster's encryption key; set %s to what "dowse key --nats URL" `+
			`prints on a machine that has it, or if it is lost run "dowse key --nats URL --replace"`, secret.Variable)
	}
	return err
}

// Key returns the cluster's encryption key, which every node needs.
func (c *Cluster) Key() (string, error) {
	text, _, err := c.codec.Keys.Current()
	return text, err
}

// The pages and results of a bulk read are sealed whole, since an address may hold a password or a token.
const (
	bulkPurpose = "bulk read"
	sealedMark  = '"'
)

// packFor returns a value as it is stored on a subject.
func (c *Cluster) packFor(subject string, value any) ([]byte, error) {
	data, err := pack(value)
	if err != nil || !strings.HasPrefix(subject, bulkSubject) && !strings.HasPrefix(subject, resultSubject) {
		return data, err
	}
	sealed, err := c.codec.Keys.Seal(data, bulkPurpose)
	if err != nil {
		return nil, err
	}
	return json.Marshal(sealed)
}

// unpack reads what packFor wrote.
func (c *Cluster) unpack(data []byte, value any) error {
	var sealed string
	if len(data) == 0 || data[0] != sealedMark || json.Unmarshal(data, &sealed) != nil {
		return unpack(data, value)
	}
	plain, err := c.codec.Keys.Open(sealed, bulkPurpose)
	if err != nil {
		return fmt.Errorf("a page of a bulk read cannot be decrypted: %w; give every node the same key", err)
	}
	return unpack(plain, value)
}
