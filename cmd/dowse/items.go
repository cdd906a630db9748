package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/internal/output"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/load"
	"github.com/dowse/dowse/read"
)

func init() { commands = append(commands, newItemsCommand) }

type itemsFlags struct {
	load         loadFlags
	want         wantFlags
	list, pages  int
	format       output.Format
	delay        time.Duration
	ignoreRobots bool
}

func newItemsCommand() *cobra.Command {
	var f itemsFlags
	cmd := &cobra.Command{
		Use:   "items PAGE",
		Short: "Read a page's main list: title, link, price and image, or a table's cells",
		Long: `Read a page's main list. The result holds the items, the next
page's URL and a recipe for dowse extract. With --pages or --format it prints
only the rows, each as soon as its page is read. With --field or --want it reads
those columns in place of the usual ones.`,
		Example: `  dowse items https://shop.example.com/kettles
  dowse items https://shop.example.com/kettles --pages 20 --format csv > kettles.csv
  dowse items https://shop.example.com/kettles --pages 20 -f name -f 'rating:number:the stars'
  dowse items saved.html --base-url https://example.com/news --list 2`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.load.add(cmd)
	f.want.add(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.list, "list", 0, "read the `N`th of the result's \"lists\" in place of the main one")
	flags.IntVar(&f.pages, "pages", 1, "follow the list for up to `N` pages")
	flags.Var(&f.format, "format", "print only the rows, as jsonl, json, csv or table (jsonl with --pages)")
	flags.DurationVar(&f.delay, "delay", time.Second, "with --pages, wait this long between requests")
	flags.BoolVar(&f.ignoreRobots, "ignore-robots", false, "with --pages, follow pages that robots.txt rules out")
	return cmd
}

func (f *itemsFlags) run(cmd *cobra.Command, args []string) error {
	addresses, err := f.load.addresses(args)
	if err != nil {
		return err
	}
	if err := f.check(addresses); err != nil {
		return usage(err)
	}
	if f.pages > 1 {
		f.load.delay, f.load.robots = f.delay, !f.ignoreRobots
	}
	config, release, err := f.load.configure(addresses)
	if err != nil {
		return err
	}
	defer release()
	service := api.New(config)
	request := api.ItemsRequest{Page: api.Page{URL: addresses[0]}, List: f.list, Pages: f.pages}
	var want *read.Want
	if f.want.given() || f.want.row != "" {
		want, err = f.want.want()
		if err != nil {
			return err
		}
		request.Want, _ = json.Marshal(want) // it holds only plain data
	}
	if cmd.Flags().Changed("pages") || f.format != "" {
		return f.stream(cmd, service, request, want)
	}
	result, err := service.Items(cmd.Context(), request)
	if err != nil {
		return err
	}
	return printResult(cmd, result, result.Error)
}

func (f *itemsFlags) check(addresses []string) error {
	switch {
	case len(addresses) > 1:
		return errors.New("items reads one page; give either an argument or --url")
	case f.pages < 1:
		return errors.New("--pages counts from 1")
	case f.list < 0:
		return errors.New("--list counts from 1")
	case f.delay < 0:
		return errors.New("--delay cannot be negative; write it like 500ms")
	case f.pages > 1 && !load.IsURL(addresses[0]):
		return errors.New("--pages follows links, and a file is read with no network; give the page's URL")
	}
	return nil
}

func (f *itemsFlags) stream(cmd *cobra.Command, service *api.Service, request api.ItemsRequest, want *read.Want) error {
	s := itemStream{
		out: cmd.OutOrStdout(), notes: cmd.ErrOrStderr(), format: cmp.Or(f.format, output.JSONL), want: want,
	}
	stop, err := service.WalkItems(cmd.Context(), request, s.write)
	if s.writer != nil {
		err = errors.Join(err, s.writer.Close())
	}
	switch {
	case err != nil:
	case s.rows == 0:
		s.note("the page has no main list; run without --pages and --format to see its other lists")
	case stop == items.Looped:
		s.note("stopped: the next page repeats one already read")
	case stop == items.Offsite:
		s.note("stopped: the next page is on another site")
	case stop == items.Limited && s.next != nil:
		s.note("the list goes on at " + *s.next)
	case stop == items.Limited:
		s.note("the list may go on; raise --pages")
	}
	return err
}

// An itemStream writes the rows of one page after another.
type itemStream struct {
	out, notes io.Writer
	format     output.Format
	want       *read.Want // nil for the usual columns
	writer     *output.Writer
	headers    []string
	rows       int
	next       *string
	noted      []string
}

func (s *itemStream) write(result *items.Result) error {
	if result.Status != page.OK {
		s.note(fmt.Sprintf("%s has status %s", page.Masked(result.Source), result.Status))
		return nil
	}
	if s.writer == nil {
		s.headers = result.Headers
		s.writer = output.New(s.out, s.format, s.columns())
	}
	for _, header := range result.Headers {
		if s.format.Tabular() && !slices.Contains(s.headers, header) {
			s.note(fmt.Sprintf("the column %q is not on the first page and is left out; --format jsonl keeps it",
				header))
		}
	}
	if result.Unresolved {
		s.note("relative links are left out; give the page's address with --base-url")
	}
	if s.want != nil {
		for _, warning := range result.Warnings {
			s.note(warning)
		}
	}
	s.rows, s.next = s.rows+len(result.Items), result.Next
	for _, item := range result.Items {
		if err := s.writer.Write(item, s.cells(item)); err != nil {
			return err
		}
	}
	return nil
}

func (s *itemStream) columns() (names []string) {
	if s.want == nil {
		return items.Columns(s.headers)
	}
	for _, field := range s.want.Fields {
		names = append(names, field.Columns()...)
	}
	return names
}

func (s *itemStream) cells(item items.Item) (cells []string) {
	if s.want == nil {
		return item.Row(s.headers)
	}
	typed := map[string]any{}
	for _, value := range item.Values {
		typed[value.Name] = value.Typed
	}
	for _, field := range s.want.Fields {
		cells = append(cells, field.Cells(typed[field.Name])...)
	}
	return cells
}

func (s *itemStream) note(text string) {
	if !slices.Contains(s.noted, text) {
		s.noted = append(s.noted, text)
		fmt.Fprintln(s.notes, "dowse:", output.Printable(text))
	}
}
