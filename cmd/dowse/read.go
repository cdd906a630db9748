package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

func init() { commands = append(commands, newReadCommand) }

type readFlags struct {
	load             loadFlags
	want             wantFlags
	model            modelFlags
	request          api.ReadRequest
	save, screenshot string
	strict, noCache  bool
}

func newReadCommand() *cobra.Command {
	var f readFlags
	cmd := &cobra.Command{
		Use:   "read PAGE... --field NAME:TYPE:DESCRIPTION",
		Short: "Find described values and their selectors",
		Long: `Find described values on a page, and print each with a proven selector and a confidence.

A PAGE is a URL, a file, or - for standard input. Further pages are samples of the
same template, on which the selectors must hold too.

The types are text, money, number, boolean, date, duration, url, markdown for a long
text and pairs for a table of labels and values. A JSON document is a page too.`,
		Example: `  dowse read https://shop.example.com/kettle -f 'price:money:the current price' \
    -f 'stock:boolean:whether it is in stock'
  dowse read one.html two.html --want @want.json --save recipe.json
  dowse read results.html --container -f 'name:text:the name' -f 'price:money:the price'
  dowse read kettle.html -f 'specs:pairs' -f 'reviews[].author' -f 'reviews[].text'
  dowse read kettle.html --schema product.json`,
		RunE: f.run,
	}
	f.want.add(cmd)
	f.load.add(cmd)
	f.model.add(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&f.request.Explain, "explain", false, "list each field's candidates with the evidence")
	flags.BoolVar(&f.request.Fresh, "fresh", false, "find anew although a recipe is stored")
	flags.StringVar(&f.save, "save", "", "write the recipe to this `file`, keeping the earlier one")
	flags.StringVar(&f.screenshot, "screenshot", "", "write a PNG `file` with a box round each value")
	flags.BoolVar(&f.strict, "strict", false, "exit with 3 when a field is missing")
	flags.BoolVar(&f.noCache, "no-cache", false, "neither read nor write stored recipes")
	return cmd
}

func (f *readFlags) run(cmd *cobra.Command, args []string) error {
	want, err := f.want.want()
	if err != nil {
		return err
	}
	addresses, err := f.load.addresses(args)
	if err != nil {
		return err
	}
	if err := checkOutputs(cmd, addresses); err != nil {
		return err
	}
	config, release, err := f.load.configure(addresses)
	if err != nil {
		return err
	}
	defer release()
	config.Reader, err = f.model.reader()
	if err != nil {
		return err
	}
	if !f.noCache {
		store, err := openStore()
		if err != nil {
			return err
		}
		defer store.Close()
		config.Store = store
	}
	f.request.URL, f.request.Samples = addresses[0], addresses[1:]
	f.request.Want, err = json.Marshal(want)
	if err != nil {
		return err
	}
	service := api.New(config)
	found, err := service.Read(cmd.Context(), f.request)
	if err != nil {
		return err
	}
	result := &found.Result
	for _, warning := range result.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "dowse:", warning)
	}
	if err := printResult(cmd, result, result.Error); err != nil {
		return err
	}
	if result.Status != page.OK {
		return fmt.Errorf("%s: %s", page.Masked(result.Source), result.Status.Advice())
	}
	if f.save != "" {
		err = saveFound(f.save, result)
	}
	if f.screenshot != "" && err == nil {
		err = saveScreenshot(cmd.Context(), f.screenshot, service, addresses[0], boxesOf(result))
	}
	if f.strict && err == nil && !result.Complete() {
		return exitError{
			fmt.Errorf("not every field was found; missing: %s", strings.Join(result.Lacking(), ", ")), exitMissing,
		}
	}
	return err
}

// saveFound does not replace a recipe with one that reads nothing.
func saveFound(file string, result *read.Result) error {
	found := len(result.Values) > 0 ||
		slices.ContainsFunc(result.Rows, func(row read.Record) bool { return len(row.Values) > 0 })
	if !found && holdsData(file) {
		fmt.Fprintf(os.Stderr, "dowse: no field was found, so %s is left as it is\n", file)
		return nil
	}
	return saveRecipe(file, result.Recipe)
}

// saveRecipe keeps a copy of the file that it replaces, unless that is the same recipe.
func saveRecipe(file string, recipe *read.Recipe) error {
	var text bytes.Buffer
	if err := printJSON(&text, recipe); err != nil {
		return err
	}
	if holdsData(file) {
		earlier, _ := os.ReadFile(file) // copying reports a file that cannot be read
		if bytes.Equal(earlier, text.Bytes()) {
			return nil
		}
		if err := keepCopy(file, freeName(file)); err != nil {
			return err
		}
	}
	return rewriteFile(file, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}

func boxesOf(result *read.Result) map[string]string {
	boxes := maps.Clone(result.Selectors)
	for name, selector := range boxes {
		boxes[name] = strings.TrimSpace(result.Recipe.Row + " " + selector)
	}
	return boxes
}
