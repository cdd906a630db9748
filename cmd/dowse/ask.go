package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/markdown"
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
				return usage(errors.New("give a page and a question, such as: dowse ask page.html 'How long is the warranty?'"))
			}
			p, verdict, err := loadContent(cmd, &load, args[:len(args)-1])
			var answer markdown.Answer
			if err == nil {
				answer, err = markdown.Ask(p, args[len(args)-1])
			}
			err = verdict.print(cmd, err, struct {
				*pageVerdict
				markdown.Answer
			}{verdict, answer})
			if err == nil && strict && !answer.Found {
				return exitError{errors.New("no block of the page answers the question"), exitMissing}
			}
			return err
		},
	}
	load.add(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 3 when the page has no answer")
	return cmd
}
