package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/markdown"
)

func init() { commands = append(commands, newMarkdownCommand) }

func newMarkdownCommand() *cobra.Command {
	var (
		load    loadFlags
		options markdown.Options
		asJSON  bool
	)
	cmd := &cobra.Command{
		Use:   "markdown PAGE",
		Short: "Print a page's main content as markdown",
		Example: `  dowse markdown https://docs.example.com/install
  dowse markdown saved.html --base-url https://example.com/post --text
  dowse markdown https://docs.example.com/api --query 'rate limits' --max-chars 4000`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			service, p, release, err := load.servePage(cmd, args)
			if err != nil {
				return err
			}
			defer release()
			result, err := service.Markdown(cmd.Context(), api.MarkdownRequest{Page: p, Options: options})
			switch {
			case err != nil:
				return err
			case asJSON:
				return printResult(cmd, result, result.Error)
			case result.Error != "":
				return errors.New(result.Error)
			}
			return printStretch(cmd, result.Result)
		},
	}
	load.add(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&options.Text, "text", false, "print plain text")
	flags.BoolVar(&options.Full, "full", false, "keep the whole page, menus and footers too")
	flags.StringVar(&options.Query, "query", "", "keep only the sections that answer these `words`")
	flags.IntVar(&options.MaxChars, "max-chars", 0, "print at most `N` characters")
	flags.IntVar(&options.Offset, "offset", 0, "skip the first `N` characters")
	flags.BoolVar(&asJSON, "json", false, "print an object with the status, title and next offset too")
	return cmd
}

// printStretch adds no line break to a part that more follows, so that the parts join up exactly.
func printStretch(cmd *cobra.Command, result markdown.Result) error {
	if result.Next == 0 {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), result.Markdown)
		return err
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), result.Markdown)
	note := fmt.Sprintf("dowse: %d of %d characters are left; go on with --offset %d",
		result.Total-result.Next, result.Total, result.Next)
	if !strings.HasSuffix(result.Markdown, "\n") {
		note = "\n" + note
	}
	cmd.PrintErrln(note)
	return err
}
