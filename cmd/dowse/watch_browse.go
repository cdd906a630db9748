package main

import (
	"context"
	"fmt"
	"maps"
	"strings"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/decide"
	"github.com/dowse/dowse/page"
	"github.com/dowse/dowse/page/fetch"
	"github.com/dowse/dowse/watch"
)

// browseFunc has an agent do the tasks of watches, paced as the fetcher is. It
// approves nothing, so a watch never takes a step that cannot be taken back.
func browseFunc(a *agent.Agent, fetcher *fetch.Client) watch.Browse {
	return func(ctx context.Context, address string, task watch.Task) (source *page.Source, usage decide.Usage, err error) {
		if err := fetcher.Admit(ctx, address); err != nil {
			return nil, usage, err
		}
		session, err := a.NewSession(ctx, address)
		if err != nil {
			return nil, usage, err
		}
		defer session.Close()
		result := session.Run(ctx, agentTask(address, task))
		if result.Status != agent.Done {
			return nil, result.Usage, fmt.Errorf("the browse goal ended as %s: %s", result.Status, result.Reason+result.Error)
		}
		source, err = session.Source(ctx)
		return source, result.Usage, err
	}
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

func watchTask(task agent.Task) *watch.Task {
	converted := &watch.Task{Goal: task.Goal, Values: maps.Clone(task.Values), Secrets: map[string]string{}}
	for _, name := range task.Secrets {
		slot, _, _ := strings.Cut(name, "@")
		converted.Secrets[name] = task.Values[slot]
		delete(converted.Values, slot)
	}
	return converted
}
