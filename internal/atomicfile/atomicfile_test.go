package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteLeavesOnlyTheEarlierFile(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "recipe.json")
	for _, failure := range []error{nil, io.ErrShortWrite} {
		err := Write(name, 0o600, func(w io.Writer) error {
			fmt.Fprint(w, "failure: ", failure)
			return failure
		})
		text, _ := os.ReadFile(name)
		files, _ := os.ReadDir(dir)
		if !errors.Is(err, failure) || string(text) != "failure: <nil>" || len(files) != 1 {
			t.Errorf("with %v: got %v, and %q among %v", failure, err, text, files)
		}
	}
}
