package rest

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/dowse/dowse/internal/plain"
)

// KeptToken returns the token in a file, which it makes if there is none or it
// is empty. The file is left readable by its owner alone.
func KeptToken(path string) (string, error) {
	token, err := keepToken(path)
	if err != nil {
		return "", fmt.Errorf("keep the API token: %w; check that the folder is yours, or set DOWSE_API_TOKEN", err)
	}
	return token, nil
}

func keepToken(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock") // processes that start together must agree
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	if err := os.Chmod(path, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	kept, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if token := strings.TrimSpace(string(plain.Decode(kept))); token != "" {
		return token, nil
	}
	token := rand.Text()
	return token, os.WriteFile(path, []byte(token+"\n"), 0o600)
}
