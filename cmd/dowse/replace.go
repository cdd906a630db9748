package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// replaceFile writes a file whole or not at all, so that a full disk does not cost the earlier one.
func replaceFile(file string, mode fs.FileMode, write func(io.Writer) error) error {
	partial, err := os.CreateTemp(filepath.Dir(file), filepath.Base(file)+".partial-")
	if err != nil {
		return fmt.Errorf("write %s: %w; name a file in a folder that can be written", file, err)
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Chmod(mode), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), file)
}
