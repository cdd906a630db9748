package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
)

// An application is described by apps/NAME/app.yaml. One with no Start is a folder of pages made of a widget library.
type application struct {
	Start     string   // a shell command that serves on $PORT; it also has $ORIGIN, $STATE, $APP and $WORK
	Home      string   // the path that goals start at
	Databases []string // the SQLite files that hold its state
	Facts     string   // queries of the first database; the column "id" names a row
	Login     login

	name  string
	goals []goal
}

// A goal is what a user says, and how to tell that it was done. It is an entry of SET/APPLICATION.yaml.
type goal struct {
	Say       string
	Kind      string // find, change or widget
	From      string // the path to start at, if it is not the application's home
	Values    map[string]string
	Secrets   map[string]string
	SignedOut bool `yaml:"signed_out"`

	URL   []string          // patterns that are all found in the last address
	Shows []string          // patterns that are all found in the page served at that address
	Hides []string          // patterns that are not found there
	Want  map[string]string // the facts that must change, and their new values; both are whole patterns
	May   []string          // the facts that may change with them

	Solve string // the reference solution, as steps for solve.mjs

	name   string
	number int
}

// loadSet reads the goals that the flags select, with their applications.
func loadSet(o options) ([]application, error) {
	only, err := regexp.Compile(o.only)
	if err != nil {
		return nil, fmt.Errorf("-only: %w", err)
	}
	names, err := applicationNames(o)
	if err != nil {
		return nil, err
	}
	var apps []application
	for _, name := range names {
		app, err := loadApplication(o, name)
		if err != nil {
			return nil, err
		}
		app.goals = slices.DeleteFunc(app.goals, func(g goal) bool { return !only.MatchString(g.name) })
		if len(app.goals) > 0 {
			apps = append(apps, app)
		}
	}
	if len(apps) == 0 {
		return nil, fmt.Errorf("no goal of the set %q matches -only %q", o.set, o.only)
	}
	return apps, nil
}

func applicationNames(o options) ([]string, error) {
	if o.apps != "" {
		return strings.Split(o.apps, ","), nil
	}
	files, err := os.ReadDir(filepath.Join(o.source, o.set))
	if err != nil {
		return nil, fmt.Errorf("%w; check -set and -source", err)
	}
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	return names, nil
}

func loadApplication(o options, name string) (application, error) {
	app := application{name: name}
	if err := readYAML(filepath.Join(o.source, "apps", name, "app.yaml"), &app); err != nil {
		return app, err
	}
	err := readYAML(filepath.Join(o.source, o.set, name+".yaml"), &app.goals)
	for i := range app.goals {
		app.goals[i].name, app.goals[i].number = fmt.Sprintf("%s/%d", name, i+1), i+1
	}
	return app, err
}

func readYAML(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := yaml.UnmarshalWithOptions(data, into, yaml.Strict()); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
