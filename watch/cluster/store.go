package cluster

import (
	"context"
)

// A Store is keys and values that all nodes share, for recipes and skills. It
// has the methods of a cache.Store that those need.
type Store struct{ bucket bucket }

// Store returns the shared store.
func (c *Cluster) Store() Store { return Store{c.store} }

// Get returns nil and no error when key is absent.
func (s Store) Get(ctx context.Context, key string) ([]byte, error) {
	value, _, err := s.bucket.get(ctx, key)
	return value, err
}

// Put sets the value of a key.
func (s Store) Put(ctx context.Context, key string, value []byte) error {
	_, err := persist(ctx, func(ctx context.Context) (uint64, error) {
		return s.bucket.kv.Put(ctx, escape(key), value)
	})
	return err
}

// Delete removes a key, if it is there.
func (s Store) Delete(ctx context.Context, key string) error {
	return persistIn(ctx, func(ctx context.Context) error { return s.bucket.kv.Delete(ctx, escape(key)) })
}

// Scan visits the keys that start with prefix, in order.
func (s Store) Scan(ctx context.Context, prefix string, visit func(key string, value []byte) error) error {
	keys, err := s.bucket.keys(ctx, prefix)
	for i := 0; i < len(keys) && err == nil; i++ {
		var value []byte
		value, err = s.Get(ctx, keys[i])
		if value != nil {
			err = visit(keys[i], value)
		}
	}
	return err
}
