package api

import (
	"context"
	"path/filepath"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/cache"
)

// ReviewedBatches returns the batches in the service's store, which browse in its tabs. home is the folder of
// their locks and their key. It returns nil where the store is a cluster's, which holds none.
func (s *Service) ReviewedBatches(home string) *batch.Service {
	store, local := s.config.Store.(*cache.Store)
	if !local {
		return nil
	}
	return &batch.Service{Store: store, Locks: filepath.Join(home, "locks"), KeyDir: home, Browse: s.OpenTab}
}

// OpenTab returns a blank tab that will go to start. Call release to close it.
func (s *Service) OpenTab(ctx context.Context, start string) (tab *agent.Session, release func(), err error) {
	a, err := s.Agent()
	if err != nil {
		return nil, nil, err
	}
	tab, err = a.NewSession(ctx, start)
	if err != nil {
		return nil, nil, err
	}
	return tab, tab.Close, nil
}
