package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/dowse/dowse/internal/pattern"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/train/internal/corpus"
	"github.com/dowse/dowse/types"
)

// parts asks for each long text, table of pairs and list of records of a page, in each wording.
func (t *trial) parts() error {
	source, err := t.folder.Source(&t.Sample)
	if err != nil {
		return err
	}
	for _, label := range t.Parts {
		for _, ask := range label.Asks {
			want := &read.Want{Fields: []read.Field{fieldFor(&label, ask)}}
			found, err := new(read.Reader).Read(context.Background(), want, read.Options{}, source)
			if err != nil {
				return fmt.Errorf("%s: %w", ask, err)
			}
			t.judgePart(&label, found)
		}
	}
	return nil
}

func fieldFor(label *corpus.Part, ask string) read.Field {
	if label.Fields == nil {
		return read.Field{Name: "part", Type: label.Type, Ask: ask}
	}
	field := read.Field{Name: "part", Ask: ask, Many: true}
	for _, f := range label.Fields {
		field.Fields = append(field.Fields, read.Field{Name: f.Name, Type: f.Type, Ask: f.Ask})
	}
	return field
}

// linkTarget is what markdown adds to the words of a page.
var linkTarget = pattern.Lazy(`!\[[^\]]*\]\([^)]*\)|\]\([^)]*\)`)

func (t *trial) judgePart(label *corpus.Part, found *read.Result) {
	typed, answered := found.Typed["part"]
	value, _ := typed.(types.Value)
	right := answered && !label.Absent
	switch {
	case !right:
	case label.Type == types.Markdown:
		right = label.IsText(linkTarget().ReplaceAllString(value.Text, " "))
	case label.Type == types.Pairs:
		right = label.IsPairs(value.Pairs())
	default:
		right = t.judgeRows(label, found.Values["part"].([]map[string]any))
	}
	t.countF1(string(label.Type)+" F1", right, answered, !label.Absent)
	if answered {
		t.count("precision", right)
	}
	if label.Absent {
		t.count("absent", !answered)
	}
}

// judgeRows reports whether there are as many rows as were labelled, and a value of the first is right. It then
// counts the cells of the first row and the last.
func (t *trial) judgeRows(label *corpus.Part, rows []map[string]any) bool {
	matches := func(row map[string]any, name, wanted string) bool {
		got, _ := row[name].(string)
		got, wanted = corpus.Letters(got), corpus.Letters(wanted)
		isCut := len(wanted) > 12 && strings.HasPrefix(got, wanted) // a long text is labelled by its first words
		isLabelled := strings.Contains(got, wanted) && len(got) < 2*len(wanted)+8
		return got != "" && (isCut || isLabelled || strings.Contains(wanted, got))
	}
	isFirst := false
	for name, wanted := range label.First {
		isFirst = isFirst || matches(rows[0], name, wanted)
	}
	if !isFirst || !label.IsCount(len(rows), 0) {
		return false
	}
	for i, values := range []map[string]string{label.First, label.Last} {
		row := rows[i*(len(rows)-1)]
		for name, wanted := range values {
			right := matches(row, name, wanted)
			t.countF1("cells F1", right, row[name] != nil, true)
			if row[name] != nil {
				t.count("cells precision", right)
			}
		}
	}
	return true
}
