package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
)

func init() { commands = append(commands, newAskCommand) }

func newAskCommand() *cobra.Command {
	var (
		load   loadFlags
		strict bool
	)
	cmd := &cobra.Command{
		Use:   "ask PAGE QUESTION",
		Short: "Print the page's own block of text that answers a question, with its selector",
		Example: `  dowse ask https://shop.example.com/kettle 'How long is the warranty?'
  dowse ask saved.html 'Is there a free plan?' --strict`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args)+len(load.urls) < 2 {
				return misused("give a page and a question, such as: dowse ask page.html 'How long is the warranty?'")
			}
			service, p, release, err := load.servePage(cmd, args[:len(args)-1])
			if err != nil {
				return err
			}
			defer release()
			result, err := service.Ask(cmd.Context(), api.AskRequest{Page: p, Question: args[len(args)-1]})
			if err != nil {
				return err
			}
			err = printResult(cmd, result, result.Error)
			if err == nil && strict && !result.Found {
				return exitError{errors.New("no block of the page answers the question"), exitMissing}
			}
			return err
		},
	}
	load.add(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 3 when the page has no answer")
	return cmd
}
