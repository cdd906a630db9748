package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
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
			if err := options.Validate(); err != nil {
				return usage(err)
			}
			p, verdict, err := loadContent(cmd, &load, args)
			var result markdown.Result
			if err == nil {
				result, err = markdown.Convert(p, options)
			}
			if asJSON {
				return verdict.print(cmd, err, struct {
					*pageVerdict
					markdown.Result
				}{verdict, result})
			}
			if err != nil {
				return blameOptions(err)
			}
			return printStretch(cmd, result)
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

// printStretch adds nothing to a stretch that has a sequel, so that stretches join up exactly.
func printStretch(cmd *cobra.Command, result markdown.Result) error {
	if result.Next == 0 {
		_, err := fmt.Fprintln(cmd.OutOrStdout(), result.Markdown)
		return err
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), result.Markdown)
	note := fmt.Sprintf("dowse: %d of %d characters are left; go on with --offset %d", result.Total-result.Next, result.Total, result.Next)
	if !strings.HasSuffix(result.Markdown, "\n") {
		note = "\n" + note
	}
	cmd.PrintErrln(note)
	return err
}

// A pageVerdict heads the JSON of markdown and ask.
type pageVerdict struct {
	Status page.Status `json:"status"`
	Error  string      `json:"error,omitempty"`
}

// print writes a result that embeds v, unless err is wrong usage, and returns err.
func (v *pageVerdict) print(cmd *cobra.Command, err error, result any) error {
	err = blameOptions(err)
	if _, misused := errors.AsType[exitError](err); misused {
		return err
	}
	if err != nil {
		if v.Error = err.Error(); v.Status == page.OK {
			v.Status = page.Error
		}
	}
	return errors.Join(err, printJSON(cmd.OutOrStdout(), result))
}

func blameOptions(err error) error {
	if errors.Is(err, markdown.ErrOptions) {
		return usage(err)
	}
	return err
}

// loadContent returns the one page that is named, unless it is a wall.
func loadContent(cmd *cobra.Command, load *loadFlags, args []string) (*page.Page, *pageVerdict, error) {
	verdict := &pageVerdict{Status: page.Error}
	addresses, err := load.addresses(args)
	if err != nil {
		return nil, verdict, err
	}
	if len(addresses) > 1 {
		return nil, verdict, usage(fmt.Errorf("%s takes one page, and %d are given", cmd.Name(), len(addresses)))
	}
	loader, release, err := load.open(addresses)
	if err != nil {
		return nil, verdict, err
	}
	defer release()
	source, err := loader.Load(cmd.Context(), page.Request{Address: addresses[0]})
	if err != nil {
		return nil, verdict, err
	}
	if verdict.Status, err = source.Status(); err != nil {
		return nil, verdict, err
	}
	if verdict.Status != page.OK {
		return nil, verdict, fmt.Errorf("%s: status %s: %s", addresses[0], verdict.Status, verdict.Status.Advice())
	}
	p, err := source.Parse()
	return p, verdict, err
}
