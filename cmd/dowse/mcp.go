package main

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/api/mcp"
)

func init() {
	commands = append(commands, newMCPCommand)
	mounts["/mcp"] = mountMCP
}

type mcpFlags struct {
	serviceFlags
	config mcp.Config
}

func newMCPCommand() *cobra.Command {
	var f mcpFlags
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Give an assistant tools to read, browse and watch pages, over standard input and output",
		Long: `Give an assistant tools to read, browse and watch pages, over standard input and output.
An MCP client starts this command; dowse serve offers the same tools at /mcp.

Before a step that cannot be taken back, the client asks you. If it cannot ask,
the step is refused unless you give --yes.`,
		Example: `  claude mcp add dowse -- dowse mcp
  dowse mcp --allow-host '*.example.com' --profile work
  dowse mcp --allow-private --headed`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd.Context()) },
	}
	f.add(cmd)
	flags := cmd.Flags()
	flags.BoolVarP(&f.config.Yes, "yes", "y", false,
		"let the assistant confirm steps that cannot be taken back, such as paying, without asking you")
	flags.StringArrayVar(&f.config.Files, "upload", nil, "allow this `file` to be uploaded (repeatable)")
	flags.IntVar(&f.config.MaxChars, "max-chars", mcp.DefaultMaxChars,
		"split a reply into parts of at most `N` characters")
	flags.IntVar(&f.config.MaxTabs, "max-tabs", mcp.DefaultMaxTabs, "keep at most `N` tabs open")
	flags.DurationVar(&f.config.Idle, "idle", mcp.DefaultIdle, "close a tab that is unused for this long")
	_ = flags.MarkHidden("workers") // it fails only for an unknown flag
	return cmd
}

func (f *mcpFlags) run(ctx context.Context) error {
	if f.config.MaxChars < 1 || f.config.MaxTabs < 1 || f.config.Idle <= 0 {
		return misused("--max-chars, --max-tabs and --idle must be above 0")
	}
	for _, file := range f.config.Files {
		if _, err := os.Stat(file); err != nil {
			return misused("--upload: %w; check the file's name", err)
		}
	}
	f.crawlFolder = "crawls-mcp"
	log := slog.New(slog.NewTextHandler(os.Stderr, nil))
	service, err := f.open(ctx, log)
	if err != nil {
		return err
	}
	defer service.close()
	if f.nats.url() == "" {
		defer runCrawls(ctx, service.Service, log)()
	}
	f.config.Version, f.config.Timeout = currentVersion(), f.maxTime
	f.config.Batches = batchesOf(service.Service)
	server := mcp.New(service.Service, f.config)
	defer server.Close()
	if term.IsTerminal(int(os.Stdin.Fd())) {
		fmt.Fprintln(os.Stderr,
			"dowse: waiting for an MCP client on standard input; dowse mcp --help shows how to set one up")
	}
	return server.Serve(ctx, os.Stdin, os.Stdout)
}

func mountMCP(ctx context.Context, service *api.Service, f *serveFlags) (http.Handler, func()) {
	server := mcp.New(service, mcp.Config{
		Version: currentVersion(), Yes: f.mcpYes, Timeout: f.maxTime, RunsWatches: true, Batches: batchesOf(service),
	})
	context.AfterFunc(ctx, server.Close)
	return server.Handler(), server.Close
}
