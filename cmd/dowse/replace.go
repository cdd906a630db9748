package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dowse/dowse/internal/atomicfile"
)

// rewriteFile is [atomicfile.Write] for a name that the user gave: it follows a link and keeps the
// mode. A pipe or a device such as /dev/stdout is written through.
func rewriteFile(file string, write func(io.Writer) error) error {
	if _, err := os.Lstat(file); err != nil {
		return atomicfile.Write(file, 0o644, write)
	}
	target, _ := filepath.EvalSymlinks(file) // a link to nothing is written through too
	info, err := os.Stat(target)
	if err == nil && info.Mode().IsRegular() && !isStdout(info) {
		return atomicfile.Write(target, info.Mode().Perm(), write)
	}
	out, err := os.Create(file)
	if err != nil {
		return fmt.Errorf("%w; name a file that can be written", err)
	}
	return errors.Join(write(out), out.Close())
}

// holdsData reports whether writing to a file would lose something from before this command.
func holdsData(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && !isStdout(info)
}

func isStdout(file fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(file, stdout)
}

// freeName returns the first of FILE.1, FILE.2 and so on that is not taken.
func freeName(file string) string {
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.%d", file, n)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

// keepCopy copies a file that is about to be replaced, and says so.
func keepCopy(file, kept string) error {
	if err := copyFile(file, kept); err != nil {
		return fmt.Errorf("keep the earlier %s: %w", file, err)
	}
	fmt.Fprintf(os.Stderr, "dowse: the earlier %s is kept as %s\n", file, kept)
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	return atomicfile.Write(to, info.Mode().Perm(), func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}
