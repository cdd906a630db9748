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

// browseForWatch does the task of a watch, paced as the crawler is. It approves
// nothing, so a watch never takes a step that cannot be taken back.
func (s *Service) browseForWatch(
	ctx context.Context, address string, task watch.Task,
) (*page.Source, decide.Usage, error) {
	if err := s.config.Crawler.Admit(ctx, address); err != nil {
		return nil, decide.Usage{}, err
	}
	session, err := s.config.Agent.NewSession(ctx, address)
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
