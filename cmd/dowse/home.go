package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/dowse/dowse/agent/batch"
	"github.com/dowse/dowse/cache"
	"github.com/dowse/dowse/watch/embedded"
)

// home returns the folder that holds all state. It may not exist yet.
func home() (string, error) {
	dir := os.Getenv("DOWSE_HOME")
	if dir == "" {
		dir = filepath.Join(xdg.DataHome, "dowse")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("find the folder for dowse's state: %w; set DOWSE_HOME to a full path", err)
	}
	return dir, nil
}

// openStore touches nothing on disk until the store is first used.
func openStore() (*cache.Store, error) {
	dir, err := home()
	if err != nil {
		return nil, err
	}
	return storeAt(filepath.Join(dir, "store"), dir), nil
}

// storeAt returns a store that encrypts, with the key of keyDir, the secrets that an earlier dowse kept in clear.
func storeAt(dir, keyDir string) *cache.Store {
	return cache.Open(dir, embedded.Upgrade(keyDir), batch.Upgrade(keyDir))
}
