package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dowse/dowse/internal/output"
)

// addFormatFlag adds --format, whose default is what format holds.
func addFormatFlag(cmd *cobra.Command, format *output.Format) {
	cmd.Flags().Var(format, "format", "write jsonl, json, csv or table")
	names := cobra.FixedCompletions([]string{"jsonl", "json", "csv", "table"}, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc("format", names) // it fails only for an unknown flag
}

// formatOf returns the format that a file's ending names, or else JSON lines.
func formatOf(path string) output.Format {
	format := output.JSONL
	_ = format.Set(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	return format
}

// A progress is a bar on a terminal. Elsewhere it is nil, and does nothing.
type progress struct{ bar *progressbar.ProgressBar }

// newProgress shows no bar among results that go to the same terminal.
func newProgress(total, done int, toFile bool) *progress {
	isTerminal := func(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
	if total-done < 2 || !isTerminal(os.Stderr) || !toFile && isTerminal(os.Stdout) {
		return nil
	}
	bar := progressbar.NewOptions(total-done,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionShowCount(), progressbar.OptionShowIts(), progressbar.OptionSetItsString("pages"),
		progressbar.OptionSetRenderBlankState(true))
	return &progress{bar}
}

func (p *progress) step() {
	if p != nil {
		_ = p.bar.Add(1)
	}
}

func (p *progress) end() {
	if p != nil {
		_ = p.bar.Clear()
	}
}

// newTable aligns the columns, parted by tabs, of what is written to it until it is flushed.
func newTable(out io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(out, 0, 0, 2, ' ', 0) }
