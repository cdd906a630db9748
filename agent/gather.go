package agent

import (
	"cmp"
	"context"

	"github.com/dowse/dowse/internal/goal"
	"github.com/dowse/dowse/items"
	"github.com/dowse/dowse/markdown"
	"github.com/dowse/dowse/read"
)

// markdownCharacters bounds the markdown of a result.
const markdownCharacters = 8000

// gather reads the last page.
func (r *run) gather(ctx context.Context) (err error) {
	p, result := r.view.page, r.result
	if list, err := items.Find(p, items.Options{}); err == nil && list.Items != nil {
		result.Items = list.Items
	}
	query := ""
	last := r.plan.Intents[len(r.plan.Intents)-1]
	if last.Kind == goal.Ask || last.Kind == goal.Open && len(p.Text) > markdownCharacters {
		query = goal.Expand(last.Target, r.values)
	}
	for _, options := range []markdown.Options{{Query: query}, {}, {Full: true}} {
		options.MaxChars = markdownCharacters
		if content, err := markdown.Convert(p, options); err == nil {
			result.Markdown = content.Markdown
			break
		}
	}
	if r.task.Want != nil {
		result.Read, err = cmp.Or(r.agent.Reader, &read.Reader{}).Read(ctx, r.task.Want, read.Options{}, p.Source)
		if result.Read != nil {
			result.Usage.Add(result.Read.Usage)
		}
	}
	return err
}
