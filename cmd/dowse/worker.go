package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/worker"
)

func init() { commands = append(commands, newWorkerCommand) }

func newWorkerCommand() *cobra.Command {
	var flags agentFlags
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Run browse tasks for another program, over JSON Lines",
		Long: `Read one request a line from standard input, and write one event a line.

Requests have a cmd: run (with url, goal, values, secret, max_steps, cdp), approve, cancel or stop.
Events are ready, step, needs_confirmation, result and error.`,
		Example: `  echo '{"cmd":"run","url":"https://docs.example.com","goal":"search for retries"}' | dowse worker`,
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return usage(flags.network.checkSites()) },
		RunE: func(cmd *cobra.Command, _ []string) error {
			return worker.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), flags.serve)
		},
	}
	flags.add(cmd)
	return cmd
}

// serve gives each request a browser of its own, whose guard trusts the request's host.
func (f *agentFlags) serve(ctx context.Context, request worker.Request) *agent.Result {
	own := *f
	own.browser.cdp, own.browser.tab = cmp.Or(request.CDP, f.browser.cdp), cmp.Or(request.Tab, f.browser.tab)
	service, release, err := own.open(request.URL)
	f.model = own.model // the model's budget spans the requests
	if err != nil {
		return agent.Failure(err)
	}
	defer release()
	request.Files = f.uploads
	result, err := service.Run(ctx, api.RunRequest{Task: request.Task})
	if err != nil {
		return agent.Failure(err)
	}
	return result
}
