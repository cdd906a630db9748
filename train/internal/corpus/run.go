package corpus

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
)

// Want returns the case's fields as dowse is asked for them.
func (c *Case) Want() *read.Want {
	want := &read.Want{}
	for _, f := range c.Fields {
		want.Fields = append(want.Fields, read.Field{Name: f.Name, Type: f.Type, Ask: f.Ask, Many: f.Many})
	}
	return want
}

// Reread runs the recipe that was found as a file of it would be run.
func Reread(found *read.Result, options read.Options, source *page.Source) (*read.Result, error) {
	if len(found.Typed) == 0 {
		return &read.Result{}, nil
	}
	saved, err := json.Marshal(found.Recipe)
	if err != nil {
		return nil, err
	}
	recipe, err := read.ParseRecipe(saved)
	if err != nil {
		return nil, err
	}
	return new(read.Reader).Extract(context.Background(), recipe, options, source)
}

// MainText returns the words of a page's main content, without markup.
func MainText(source *page.Source) (string, error) {
	p, err := source.Parse()
	if err != nil {
		return "", err
	}
	result, err := markdown.Convert(p, markdown.Options{Text: true})
	if err != nil && !errors.Is(err, markdown.ErrNoText) {
		return "", err
	}
	return result.Markdown, nil
}
