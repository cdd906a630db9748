package api

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/watch"
)

// browseForWatch does the task of a watch that has no proxy and no profile.
func (s *Service) browseForWatch(
	ctx context.Context, address string, task watch.Task,
) (*page.Source, decide.Usage, error) {
	return (&route{service: s, loader: s.config.Crawler}).browse(ctx, address, task)
}

// browse does the task of a watch, paced as the route's loader is. It approves
// nothing, so a watch never takes a step that cannot be taken back.
func (r *route) browse(ctx context.Context, address string, task watch.Task) (*page.Source, decide.Usage, error) {
	ctx = r.attach(ctx)
	browser, err := r.browser(ctx)
	if err == nil {
		err = r.loader.Admit(ctx, address)
	}
	if err != nil {
		return nil, decide.Usage{}, err
	}
	a := *r.service.config.Agent
	a.Browser = browser
	session, err := a.NewSession(ctx, address)
	if err != nil {
		return nil, decide.Usage{}, err
	}
	defer session.Close()
	result := session.Run(ctx, agentTask(address, task))
	if result.Status != agent.Done {
		why := result.Reason + result.Error
		return nil, result.Usage, fmt.Errorf("the browse goal ended as %s: %s", result.Status, why)
	}
	source, err := session.Source(ctx)
	return source, result.Usage, err
}

func agentTask(address string, task watch.Task) agent.Task {
	converted := agent.Task{URL: address, Goal: task.Goal, Values: map[string]string{}}
	maps.Copy(converted.Values, task.Values)
	for name, value := range task.Secrets {
		slot, _, _ := strings.Cut(name, "@")
		converted.Values[slot], converted.Secrets = value, append(converted.Secrets, name)
	}
	return converted
}

// WatchTask returns a browse task as a watch keeps it.
func WatchTask(task agent.Task) *watch.Task {
	converted := &watch.Task{Goal: task.Goal, Values: maps.Clone(task.Values), Secrets: map[string]string{}}
	for _, name := range task.Secrets {
		slot, _, _ := strings.Cut(name, "@")
		converted.Secrets[name] = task.Values[slot]
		delete(converted.Values, slot)
	}
	return converted
}
