package chromium

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	temporaryProfiles = "dowse-chromium-*"
	lockName          = "dowse.lock"
)

// claimProfile locks the folder that Chromium keeps its cookies in. Without a
// folder it makes a temporary one, which release removes.
func claimProfile(kept string) (folder string, release func(), err error) {
	folder = kept
	if kept == "" {
		sweepProfiles()
		folder, err = os.MkdirTemp("", temporaryProfiles)
	} else {
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return "", nil, fmt.Errorf("make the browser's profile: %w; check that the folder is writable", err)
	}
	lock := flock.New(filepath.Join(folder, lockName))
	if locked, err := lock.TryLock(); err != nil {
		return "", nil, fmt.Errorf("lock the browser's profile: %w; check that the folder is writable", err)
	} else if !locked {
		return "", nil, fmt.Errorf(
			"the profile %q is in use by another dowse; wait for that one, or choose another profile",
			filepath.Base(folder),
		)
	}
	return folder, func() {
		_ = lock.Close()
		if kept == "" {
			removeProfile(folder)
		}
	}, nil
}

// sweepProfiles removes what a killed dowse left: folders whose lock is free.
func sweepProfiles() {
	locks, _ := filepath.Glob(filepath.Join(os.TempDir(), temporaryProfiles, lockName))
	for _, path := range locks {
		// A lock file exists for a moment before its maker holds it.
		if info, err := os.Stat(path); err != nil || time.Since(info.ModTime()) < time.Second {
			continue
		}
		lock := flock.New(path)
		if free, _ := lock.TryLock(); free {
			_ = lock.Close()
			removeProfile(filepath.Dir(path))
		}
	}
}

func removeProfile(folder string) {
	// A killed Chromium also leaves the folder of its socket. Remove takes that
	// folder only when nothing else is in it.
	if socket, err := os.Readlink(filepath.Join(folder, "SingletonSocket")); err == nil {
		_ = os.Remove(filepath.Join(filepath.Dir(socket), "SingletonSocket"))
		_ = os.Remove(filepath.Join(filepath.Dir(socket), "SingletonCookie"))
		_ = os.Remove(filepath.Dir(socket))
	}
	// Children of a crashed browser go on writing for a moment.
	for deadline := time.Now().Add(stopLimit); os.RemoveAll(folder) != nil && time.Now().Before(deadline); {
		time.Sleep(20 * time.Millisecond)
	}
}
