// Command dowse finds the selector for a value that you describe, proves it,
// and rereads it from then on with no model.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/plain"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/watch"
)

// The exit statuses are part of the contract.
const (
	exitUnread  = 1
	exitUsage   = 2
	exitMissing = 3
)

// version is set by the release build.
var version string

// commands holds a constructor from each command's file.
var commands []func() *cobra.Command

func main() { os.Exit(run()) }

func run() int {
	// A command keeps next to nothing, so the collector would run every few megabytes.
	// Unlike a higher GOGC, this untouched block adds a fixed amount of memory.
	const headroomBytes = 16 << 20
	defer runtime.KeepAlive(make([]byte, headroomBytes))
	runtime.MemProfileRate = 0 // a library links the profiler, which would sample every run
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends even work that ignores ctx
	root, started := newRoot(), false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if !started {
		err = misused("%w; see %s --help", err, cmd.CommandPath())
	}
	fmt.Fprintln(os.Stderr, "dowse:", page.Masked(err.Error()))
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	if errors.Is(err, api.ErrInvalid) || errors.Is(err, watch.ErrInvalid) {
		return exitUsage
	}
	return exitUnread
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "dowse",
		Short: "Describe a value on a web page; get a proven selector and a typed value",
		Example: `  dowse read https://shop.example.com/kettle --field 'price:money:the current price' \
    --save kettle.json
  dowse extract --recipe kettle.json https://shop.example.com/toaster`,
		Version:       currentVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	return root
}

type runFunc = func(*cobra.Command, []string) error

func subcommand(use, short string, args cobra.PositionalArgs, run runFunc) *cobra.Command {
	return &cobra.Command{Use: use, Short: short, Args: args, RunE: run}
}

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

// An exitError is an error that ends the program with a given status.
type exitError struct {
	error
	status int
}

func (e exitError) Unwrap() error { return e.error }

// usage marks an error, if there is one, as wrong usage.
func usage(err error) error {
	if err == nil {
		return nil
	}
	return exitError{err, exitUsage}
}

func misused(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

// printJSON writes one indented result.
func printJSON(w io.Writer, result any) error {
	encoder := plain.JSON(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(result)
}

// printResult writes the result for a page, and returns the problem that it tells of, if any.
func printResult(cmd *cobra.Command, result any, problem string) error {
	return errors.Join(failure(problem), printJSON(cmd.OutOrStdout(), result))
}

func failure(problem string) error {
	if problem == "" {
		return nil
	}
	return errors.New(problem)
}
