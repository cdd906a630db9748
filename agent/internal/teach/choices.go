package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent/internal/policy"
	"github.com/dowse/dowse/agent/internal/review"
	"github.com/dowse/dowse/agent/internal/scout"
	"github.com/dowse/dowse/internal/controls"
)

// A lesson holds the plans that today's planner likes best. Of those, it tries the likely ones, and some more until one
// is right. The others count as wrong.
const (
	mostPlans  = 30
	mostTried  = 4
	likelyPlan = 0.08
)

// add gives a lesson an option.
func (l *lesson) add(option scout.Option, keys []scout.Option, isRight bool, text string) {
	l.Features, l.Right = append(l.Features, option.Features), append(l.Right, isRight)
	l.Options = append(l.Options, text)
	l.Keys = append(l.Keys, slices.IndexFunc(keys, func(other scout.Option) bool { return other.Key == option.Key }))
}

// teachChoices writes the lessons of an errand for the lander and the planner.
func (e *errand) teachChoices(landings, plans *json.Encoder) error {
	search, err := e.look()
	if search == nil {
		return err
	}
	found, err := e.teachLanding(search, e.How, landings)
	if err = cmp.Or(err, e.teachPlan(search, plans)); err != nil || found == "" || e.How != "written" {
		return err
	}
	// No goal starts where it ends, so this one is given from there too.
	e.Start = e.own + strings.TrimPrefix(found, origin)
	if search, err = e.look(); search != nil {
		_, err = e.teachLanding(search, "there", landings)
	}
	return err
}

func (e *errand) look() (*scout.Search, error) {
	task, err := e.begin()
	if task == nil {
		return nil, err
	}
	return task.Look(e.scene), nil
}

// teachLanding also returns the address of a right page, if there is one.
func (e *errand) teachLanding(search *scout.Search, how string, out *json.Encoder) (found string, err error) {
	l, options := lesson{Goal: e.Name, How: how}, search.Landings()
	for _, option := range options {
		at := e.at
		if hops := option.Hops; len(hops) > 0 {
			at = e.read(hops[len(hops)-1].Address, false)
		}
		key := e.Name + " at " + at.URL
		if e.Verdicts[key] == untried {
			j, err := e.end(at)
			if err != nil {
				return "", err
			}
			e.Verdicts[key] = map[bool]verdict{true: right, false: wrong}[len(j.Faults) == 0]
		}
		if e.Verdicts[key] == right {
			found = at.URL
		}
		l.add(option, options, e.Verdicts[key] == right, strings.TrimPrefix(at.URL, origin))
	}
	if len(options) == 0 {
		return "", nil
	}
	return found, out.Encode(l)
}

func (e *errand) teachPlan(search *scout.Search, out *json.Encoder) (err error) {
	l, options, tried, isInDoubt := lesson{Goal: e.Name, How: e.How}, search.Plans(), 0, false
	for _, option := range options[:min(len(options), mostPlans)] {
		key := e.Name + " " + option.Key
		if option.Plan.Press != nil && option.Plan.Missing != 0 { // the rest of its words may fill a form
			key += e.Say
		}
		isWorthIt := option.Probability > likelyPlan || tried < mostTried && !slices.Contains(l.Right, true)
		if e.Verdicts[key] == untried && isWorthIt {
			if e.Verdicts[key], err = e.try(option.Route); err != nil {
				return err
			}
		}
		if e.Verdicts[key] != untried {
			tried++
		}
		if e.Verdicts[key] == unknown {
			isInDoubt = isInDoubt || tried <= 2
			continue
		}
		l.add(option, options, e.Verdicts[key] == right, describe(option))
	}
	if len(l.Right) == 0 || isInDoubt && !slices.Contains(l.Right, true) {
		return nil
	}
	return out.Encode(l)
}

// try carries out one plan, and has it judged.
func (e *errand) try(route scout.Route) (verdict, error) {
	task, err := e.begin()
	if err != nil {
		return untried, err
	}
	plan := route.Plan
	task.Fetch, route.Probability = nil, 1
	if !task.Take(e.scene, route) {
		return unknown, nil
	}
	ending, record := e.pursue(task)
	isUnsent := plan.IsExact() && len(record.Steps) > len(route.Hops) &&
		!slices.ContainsFunc(record.Steps, func(step review.Step) bool {
			return step.Purpose == policy.Finishes && step.Control != nil
		})
	j, err := e.end(e.at)
	switch sorts := len(plan.Claims) > 0 && controls.HeadsColumn(plan.Claims[0].Control); {
	case sorts, len(j.Faults) == 0 && len(j.Changes) == 0 && e.at.URL == plan.Place.URL: // the page alone was right
		return unknown, err
	case len(j.Faults) == 0:
		return right, err
	case ending == needsScript, len(j.Changes) == 0 && (isUnsent || e.at.Status >= http.StatusBadRequest):
		return unknown, err
	}
	return wrong, err
}

func describe(option scout.Option) string {
	plan := option.Plan
	text := fmt.Sprintf("%.50s", strings.TrimPrefix(plan.Place.URL, origin))
	for _, c := range plan.Claims {
		text += fmt.Sprintf(" [%.22s]=%.30q", c.Control.Label, c.Value)
	}
	if plan.Press != nil {
		text += fmt.Sprintf(" press [%.30s] in %.25q", plan.Press.Label, plan.Press.Row)
	}
	return text
}
