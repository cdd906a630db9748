package secret

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gofrs/flock"

	"github.com/dowse/dowse/internal/atomicfile"
)

const (
	// Variable is the environment variable that gives keys, with commas between them.
	Variable = "DOWSE_ENCRYPTION_KEY"
	// File is the name of the file that holds keys, one a line.
	File = "encryption.key"

	// leastKeyBytes keeps out passwords, which a stolen backup would let anyone guess at speed.
	leastKeyBytes = 32
)

// Keys are those of [Variable] and then those of a folder's [File]. The first
// seals, and any of them opens. They are safe for concurrent use.
type Keys struct {
	dir string

	mu      sync.Mutex
	known   []key
	current *key
}

// In returns the keys of the environment and of a folder, which may be "" for
// none. Nothing is read until first use, and a key is made only to seal.
func In(dir string) *Keys { return &Keys{dir: dir} }

// Given reports whether the environment gives a key.
func Given() bool { return len(split(os.Getenv(Variable))) > 0 }

// Current returns the key that seals, and its ID, which is no secret. It makes one if there is none.
func (k *Keys) Current() (text, id string, err error) {
	current, err := k.sealing()
	return current.text, current.id, err
}

// Use makes the key with an ID the one that seals, or fails with [ErrNoKey].
func (k *Keys) Use(id string) error {
	found, err := k.find(id)
	if err == nil {
		k.mu.Lock()
		defer k.mu.Unlock()
		k.current = &found
	}
	return err
}

// find reads the keys again for an ID that it does not know, so that a running program sees a key that is put back.
func (k *Keys) find(id string) (key, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	hasID := func(candidate key) bool { return candidate.id == id }
	if !slices.ContainsFunc(k.known, hasID) {
		if _, err := k.read(); err != nil {
			return key{}, err
		}
	}
	at := slices.IndexFunc(k.known, hasID)
	if at < 0 {
		return key{}, ErrNoKey
	}
	return k.known[at], nil
}

func (k *Keys) sealing() (key, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.current != nil {
		return *k.current, nil
	}
	keys, err := k.read()
	if err == nil && len(keys) == 0 {
		keys, err = k.create()
	}
	if err != nil {
		return key{}, err
	}
	k.current = &keys[0]
	return keys[0], nil
}

func (k *Keys) path() string { return filepath.Join(k.dir, File) }

func split(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '\uFEFF' || unicode.IsSpace(r) })
}

// read returns the keys that are there now, and adds them to the known ones.
func (k *Keys) read() ([]key, error) {
	keys, err := parse(os.Getenv(Variable), Variable)
	if err != nil {
		return nil, err
	}
	if k.dir != "" {
		data, err := os.ReadFile(k.path())
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("read the encryption key: %w; make the file readable by this user", err)
		}
		kept, err := parse(string(data), k.path())
		if err != nil {
			return nil, err
		}
		keys = append(keys, kept...)
	}
	for _, found := range keys {
		if !slices.ContainsFunc(k.known, func(known key) bool { return known.id == found.id }) {
			k.known = append(k.known, found)
		}
	}
	return keys, nil
}

func parse(text, source string) (keys []key, err error) {
	for _, word := range split(text) {
		if len(word) < leastKeyBytes {
			return nil, fmt.Errorf(`%s holds a key of under %d characters; give one that "dowse key" printed, `+
				"or a random text with no spaces or commas", source, leastKeyBytes)
		}
		parsed, err := newKey(word)
		if err != nil {
			return nil, err
		}
		keys = append(keys, parsed)
	}
	return keys, nil
}

// create makes the first key, unless a process that started at the same time has.
func (k *Keys) create() ([]key, error) {
	if k.dir == "" {
		return nil, fmt.Errorf(`there is no encryption key; set %s to what "dowse key" prints`, Variable)
	}
	cannot := func(err error) error {
		return fmt.Errorf("make the encryption key: %w; make that folder writable, or set %s", err, Variable)
	}
	if err := os.MkdirAll(k.dir, 0o700); err != nil {
		return nil, cannot(err)
	}
	lock := flock.New(k.path() + ".lock")
	if err := lock.Lock(); err != nil {
		return nil, cannot(err)
	}
	defer lock.Close()
	if keys, err := k.read(); err != nil || len(keys) > 0 {
		return keys, err
	}
	if err := k.write(rand.Text() + rand.Text()); err != nil {
		return nil, cannot(err)
	}
	return k.read()
}

// write has the key on disk, whole, before anything is sealed with it.
func (k *Keys) write(text string) error {
	return atomicfile.Write(k.path(), 0o600, func(w io.Writer) error {
		_, err := fmt.Fprintln(w, text)
		return err
	})
}
