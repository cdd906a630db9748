package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/clip"
	"github.com/dowse/dowse/internal/controls"
	"github.com/dowse/dowse/internal/output"
)

func init() { commands = append(commands, newLookCommand) }

type lookFlags struct {
	agentFlags
	url, screenshot string
	json            bool
}

func newLookCommand() *cobra.Command {
	var f lookFlags
	cmd := &cobra.Command{
		Use:   "look URL",
		Short: "List a page's links, buttons and fields as dowse run sees them",
		Example: `  dowse look https://shop.example.com --screenshot controls.png
  dowse look --cdp 9222 --tab 3F2A --json`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.look,
	}
	cmd.PreRunE = checkOutputs
	cmd.Flags().StringVar(&f.url, "url", "", "the page's `URL`, in place of an argument")
	cmd.Flags().StringVar(&f.screenshot, "screenshot", "", "save a PNG `file` with the controls numbered")
	cmd.Flags().BoolVar(&f.json, "json", false, "print JSON")
	f.network.add(cmd)
	f.browser.add(cmd)
	return cmd
}

func (f *lookFlags) look(cmd *cobra.Command, args []string) error {
	if f.url != "" && len(args) > 0 {
		return misused("look takes one page; give it once")
	}
	ctx, address := cmd.Context(), cmp.Or(append(args, f.url)...)
	service, release, err := f.open(address)
	if err != nil {
		return err
	}
	defer release()
	request := api.LookRequest{URL: address, Picture: f.screenshot != "", Timeout: f.network.timeout}
	view, png, err := service.Look(ctx, request)
	if err == nil && request.Picture {
		err = savePicture(f.screenshot, png)
	}
	switch {
	case err != nil:
		return err
	case f.json:
		return printJSON(cmd.OutOrStdout(), view)
	}
	return printControls(cmd.OutOrStdout(), view.Controls)
}

func printControls(out io.Writer, list []*controls.Control) error {
	table := newTable(out)
	fmt.Fprintln(table, "#\tROLE\tLABEL\tVALUE\tSTATE\tNEAR")
	cell := func(text string, width int) string { return output.Printable(clip.Line(text, width)) }
	for _, c := range list {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\n", c.Number, c.Role, cell(c.Label, 40), cell(c.Value, 24),
			strings.Join(c.States(), ", "), cell(c.Surroundings(), 40))
	}
	return table.Flush()
}
