package watch

import (
	"context"
	"errors"

	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
)

// Browse does a task from an address on, and returns the page where it ended.
type Browse func(ctx context.Context, address string, task Task) (*page.Source, decide.Usage, error)

// A taskLoader is a [page.Loader] for one check of a watch with a task. It does the
// task once, however often the page is asked for.
type taskLoader struct {
	service *Service
	task    *Task

	source *page.Source
	usage  decide.Usage
}

func (l *taskLoader) Load(ctx context.Context, request page.Request) (source *page.Source, err error) {
	browse := l.service.config.Browse
	if browse == nil {
		return nil, errors.New(
			"the watch has a browse goal and this service has no browse agent; run it with dowse serve",
		)
	}
	if l.source == nil {
		l.source, l.usage, err = browse(ctx, request.Address, *l.task)
	}
	return l.source, err
}
