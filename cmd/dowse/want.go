package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dowse/dowse/read"
)

// maxSettingsBytes is the size of the largest want, recipe or cookie file.
const maxSettingsBytes = 16 << 20

// wantFlags describe the fields to find.
type wantFlags struct {
	json      string
	schema    string
	fields    []string
	row       string
	container bool
}

func (f *wantFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.json, "want", "", "the fields as `JSON`, or @FILE")
	flags.StringVar(&f.schema, "schema", "", "the fields as a JSON Schema in this `file`, as pydantic or zod writes it")
	flags.StringArrayVarP(&f.fields, "field", "f", nil,
		"a field as `name:type:description`; type[] for a list, rows[].name for a field of rows (repeatable)")
	flags.StringVar(&f.row, "row", "", "read the fields in each match of this `selector`")
	flags.BoolVar(&f.container, "container", false, "find the repeating row too, and read the fields in each")
}

// given reports whether any field is described.
func (f *wantFlags) given() bool { return f.json != "" || f.schema != "" || len(f.fields) > 0 }

// want returns what the flags describe. Its errors are wrong usage.
func (f *wantFlags) want() (*read.Want, error) {
	want, err := f.parse()
	return want, usage(err)
}

func (f *wantFlags) parse() (*read.Want, error) {
	if !f.given() {
		return nil, errors.New("no field is described; add --field 'price:money:the current price', --want or --schema")
	}
	want, err := f.parseJSON()
	if err != nil {
		return nil, err
	}
	for _, short := range f.fields {
		if err := want.Add(short); err != nil {
			return nil, fmt.Errorf("--field %q: %w", short, err)
		}
	}
	want.Container = want.Container || f.container
	if f.row != "" {
		want.Row = f.row
	}
	return want, want.Prepare()
}

func (f *wantFlags) parseJSON() (want *read.Want, err error) {
	switch {
	case f.schema != "" && f.json != "":
		return nil, errors.New("give --want or --schema, not both")
	case f.schema != "":
		return f.parseSchema()
	case f.json == "":
		return &read.Want{}, nil
	}
	data, name := []byte(f.json), "--want"
	if file, ok := strings.CutPrefix(f.json, "@"); ok {
		data, err = readFile(file, maxSettingsBytes)
		if err != nil {
			return nil, fmt.Errorf("--want: %w; check the file's name", err)
		}
		name = file
	} else if _, err := os.Stat(f.json); err == nil {
		return nil, fmt.Errorf("--want takes JSON; for a file, write --want @%s", f.json)
	}
	want, err = read.ParseWant(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return want, nil
}

// parseSchema also takes the forms of --want, which a user of that will try.
func (f *wantFlags) parseSchema() (want *read.Want, err error) {
	data, name := []byte(f.schema), "--schema"
	if !strings.HasPrefix(strings.TrimSpace(f.schema), "{") {
		name = strings.TrimPrefix(f.schema, "@")
		data, err = readFile(name, maxSettingsBytes)
		if err != nil {
			return nil, fmt.Errorf("--schema: %w; check the file's name", err)
		}
	}
	want, err = read.ParseSchema(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return want, nil
}
