package watch

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/types"
	"github.com/dowse/dowse/watch/internal/prose"
	"github.com/dowse/dowse/watch/internal/rules"
)

// textField is the one value of a text watch: a line for each paragraph, item or table row.
var textField = rules.Field{Name: "text", Kind: types.Text, Prose: true}

// A refusal is a page that loaded with another status than ok.
type refusal struct {
	error
	status page.Status
}

// ReadText returns the text that a watch of this spec takes from one load of its page.
func (s *Spec) ReadText(source *page.Source) *read.Result {
	text, err := s.textOf(source)
	if err != nil {
		return textFailure(err)
	}
	return textResult(text.Lines)
}

func (s *Spec) textOf(source *page.Source) (*prose.Text, error) {
	status, err := source.Status()
	if err != nil {
		return nil, err
	} else if status != page.OK {
		return nil, refusal{errors.New(source.Trouble(status)), status}
	}
	ignore, err := prose.ParsePatterns(s.Ignore)
	if err != nil {
		return nil, err
	}
	text, err := prose.Read(source, s.Selector, ignore)
	if err != nil {
		return nil, err
	}
	tokens := s.tokens()
	for i, line := range text.Lines {
		text.Lines[i] = tokens.Replace(line)
	}
	return text, nil
}

func textResult(lines []string) *read.Result {
	result, text := emptyResult(page.OK), strings.Join(lines, "\n")
	result.Values[textField.Name], result.Typed[textField.Name] = text, types.Value{Kind: types.Text, Text: text}
	return result
}

func textFailure(err error) *read.Result {
	result := failure(err)
	if refused, ok := errors.AsType[refusal](err); ok {
		result.Status = refused.status
	}
	return result
}

func (w *Watch) lastLines() []string {
	if text := textField.Text(w.lastOrNone().Typed); text != "" {
		return strings.Split(text, "\n")
	}
	return nil
}

func (seen *sighting) takeText(ctx context.Context, loader page.Loader, w *Watch) (err error) {
	load := func() (*prose.Text, error) {
		source, err := loader.Load(ctx, page.Request{Address: w.URL})
		if err != nil {
			return nil, err
		}
		return w.textOf(source)
	}
	memory, last := w.Memory.Prose, w.lastLines()
	var lines []string
	if last == nil || slices.Contains(w.Memory.Corrected, textField.Name) {
		lines, err = memory.Begin(load)
	} else {
		lines, err = memory.Settle(last, load)
	}
	if err != nil {
		seen.result = textFailure(err)
		return nil
	}
	if last != nil && len(w.Memory.Unignored) > 0 {
		wereIgnored, _ := prose.ParsePatterns(w.Memory.Unignored) // they were checked when they were given
		seen.base = textValues(prose.Admit(last, lines, wereIgnored))
	}
	seen.result, seen.prose = textResult(lines), &memory
	seen.reading, err = w.readingOf(seen.result)
	return err
}

func textValues(lines []string) rules.Values {
	encoded, _ := json.Marshal(strings.Join(lines, "\n")) // a string always encodes
	return rules.Values{textField.Name: encoded}
}

// followIgnore keeps an edit of the patterns from passing for a change of the text.
func (w *Watch) followIgnore(earlier []string) {
	if w.Last == nil || slices.Equal(earlier, w.Ignore) {
		return
	}
	dropped := slices.DeleteFunc(slices.Concat(w.Memory.Unignored, earlier), func(pattern string) bool {
		return slices.Contains(w.Ignore, pattern)
	})
	ignore, _ := prose.ParsePatterns(w.Ignore) // the edit has checked them
	w.Last = &rules.Reading{Typed: textValues(ignore.Filter(w.lastLines()))}
	w.Memory.Unignored, w.Memory.Memory = dropped, rules.Memory{}
	if w.lastLines() == nil {
		w.Memory.Corrected = []string{textField.Name}
	}
}
