// Package atomicfile writes a file whole or not at all, so that a full disk does not cost the earlier one.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces a file, which is on disk when it returns.
func Write(name string, mode fs.FileMode, write func(io.Writer) error) error {
	err := replace(name, mode, func(file *os.File) error { return errors.Join(write(file), file.Sync()) })
	if err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(name)); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder
		folder.Close()
	}
	return nil
}

// WriteUnsynced is [Write] for a file that may be lost or cut short when the power fails.
func WriteUnsynced(name string, mode fs.FileMode, write func(io.Writer) error) error {
	return replace(name, mode, func(file *os.File) error { return write(file) })
}

func replace(name string, mode fs.FileMode, write func(*os.File) error) error {
	partial, err := os.CreateTemp(filepath.Dir(name), filepath.Base(name)+".partial-")
	if err != nil {
		return fmt.Errorf("write %s: %w; its folder must exist and be writable", name, err)
	}
	defer os.Remove(partial.Name())
	if err := errors.Join(write(partial), partial.Chmod(mode), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), name)
}
