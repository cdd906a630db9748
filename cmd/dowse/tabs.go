package main

import (
	"github.com/spf13/cobra"

	"github.com/dowse/dowse/page/fetch"
)

func init() { commands = append(commands, newTabsCommand) }

func newTabsCommand() *cobra.Command {
	var flags browserFlags
	cmd := &cobra.Command{
		Use:   "tabs",
		Short: "List the open tabs of your own browser, for --tab",
		Example: `  chromium --remote-debugging-port=9222 --user-data-dir=$HOME/chromium-for-dowse &
  dowse tabs
  dowse read --cdp 9222 --tab 4F2A --field 'balance:money:the account balance'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			browser, err := flags.open(fetch.Options{})
			if err != nil {
				return err
			}
			defer browser.Close()
			tabs, err := browser.Tabs(cmd.Context())
			if err != nil {
				return err
			}
			return printJSON(cmd.OutOrStdout(), tabs)
		},
	}
	cmd.Flags().StringVar(&flags.cdp, "cdp", "http://127.0.0.1:9222", "the browser's debugging `URL` or port")
	return cmd
}
