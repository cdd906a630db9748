package secret

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func seal(t *testing.T, keys *Keys) string {
	sealed, err := keys.Seal([]byte("s3cret"), "test")
	if err != nil {
		t.Error(err)
	}
	return sealed
}

func TestThoseWhoStartTogetherMakeOneKey(t *testing.T) {
	t.Setenv(Variable, "")
	dir, sealed := filepath.Join(t.TempDir(), "home"), make([]string, 8)
	var group sync.WaitGroup
	for i := range sealed {
		group.Go(func() { sealed[i] = seal(t, In(dir)) })
	}
	group.Wait()
	for _, text := range sealed {
		if plain, err := In(dir).Open(text, "test"); string(plain) != "s3cret" {
			t.Errorf("%s opened as %q, %v", text, plain, err)
		}
	}
	info, err := os.Stat(filepath.Join(dir, File))
	if err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the key's file is %v, %v", info, err)
	}
}

func TestOpensOnlyWithTheKeyAndForThePurpose(t *testing.T) {
	t.Setenv(Variable, "")
	keys, elsewhere := In(t.TempDir()), filepath.Join(t.TempDir(), "home")
	sealed, stranger := seal(t, keys), In(elsewhere)
	for text, purpose := range map[string]string{sealed: "other", sealed + "AAAA": "test", sealed[:12]: "test"} {
		if _, err := keys.Open(text, purpose); !errors.Is(err, ErrAltered) {
			t.Errorf("%s for %s: got %v", text, purpose, err)
		}
	}
	if _, err := stranger.Open(sealed, "test"); !errors.Is(err, ErrNoKey) {
		t.Errorf("with no key: got %v", err)
	}
	if _, err := os.Stat(elsewhere); err == nil {
		t.Error("opening made a key")
	}
	text, _, _ := keys.Current()
	t.Setenv(Variable, strings.Repeat("n", leastKeyBytes)+", "+text)
	plain, err := stranger.Open(sealed, "test")
	if err != nil {
		t.Fatalf("with the key given second: %v", err)
	}
	same, _ := keys.Reseal(sealed, plain, "test")
	moved, _ := stranger.Reseal(sealed, plain, "test")
	if same != sealed || moved[:2*idBytes] == sealed[:2*idBytes] {
		t.Errorf("%s was sealed again as %s, and under another first key as %s", sealed, same, moved)
	}
}

func TestAShortKeyIsRefusedAndNotReplaced(t *testing.T) {
	t.Setenv(Variable, "")
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, File), []byte("hunter2"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := In(dir).Seal(nil, "test")
	kept, _ := os.ReadFile(filepath.Join(dir, File))
	said := fmt.Sprint(err)
	if !strings.Contains(said, File) || strings.Contains(said, "hunter2") || string(kept) != "hunter2" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}
