package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dowse/dowse/page/load"
)

// The flags that name a file to write, and those beside --recipe that can name one to read.
var (
	outputFlags = []string{"output", "save", "screenshot", "record"}
	inputFlags  = []string{
		"want", "schema", "values", "urls", "sitemap", "cookies", "upload",
		"nats-creds", "nats-nkey", "nats-ca", "nats-cert", "nats-key",
	}
)

// checkOutputs refuses a command that would write over one of its pages, its other inputs or its own output.
func checkOutputs(cmd *cobra.Command, pages []string) error {
	for i, flag := range outputFlags {
		for _, name := range filesOf(cmd, flag) {
			written, err := os.Stat(name)
			if err == nil && !written.Mode().IsRegular() {
				continue // a terminal or a pipe loses nothing
			}
			for _, other := range filesOf(cmd, outputFlags[:i]...) {
				if samePath(name, other) || isFile(other, written) {
					return misused("another flag writes %s too; give --%s another file", name, flag)
				}
			}
			// A healed recipe may replace the one that it came from, which is kept.
			inputs := filesOf(cmd, inputFlags...)
			if flag != "save" {
				inputs = append(inputs, filesOf(cmd, "recipe")...)
			}
			for _, input := range slices.Concat(inputs, pages) {
				if isFile(input, written) {
					return misused("--%s would overwrite the input %s; name another file", flag, input)
				}
			}
		}
	}
	return nil
}

// filesOf returns the files that are named by those of the flags which were given.
func filesOf(cmd *cobra.Command, flags ...string) (names []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		list, repeated := flag.Value.(pflag.SliceValue)
		switch value := flag.Value.String(); {
		case !slices.Contains(flags, flag.Name) || value == "":
		case repeated:
			names = append(names, list.GetSlice()...)
		case flag.Name == "want" || flag.Name == "schema" || flag.Name == "values":
			names = append(names, strings.TrimPrefix(value, "@"))
		default:
			names = append(names, value)
		}
	})
	return names
}

// isFile reports whether name, or standard input for "-", is the given file, which may be nil.
func isFile(name string, file fs.FileInfo) bool {
	if file == nil || load.IsURL(name) {
		return false
	}
	info, err := os.Stat(name)
	if name == "-" {
		info, err = os.Stdin.Stat()
	}
	return err == nil && os.SameFile(info, file)
}

func samePath(a, b string) bool {
	a, _ = filepath.Abs(a) // it fails only without a working folder, where neither can be written
	b, _ = filepath.Abs(b)
	return a == b
}
