package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/api"
	"github.com/dowse/dowse/read"
	"github.com/dowse/dowse/watch"
)

// shownEntries is how much history a call gives unless it asks for more.
const shownEntries = 20

const shownWatches = 100

type watchName struct {
	Name string `json:"name"`
}

// watchPlan is an [api.WatchEdit] without what signs alerts or deletes history.
type watchPlan struct {
	Every  *watch.Duration `json:"every,omitempty" jsonschema:"Such as 15m or 1d; 1h by default"`
	Cron   *string         `json:"cron,omitempty" jsonschema:"In place of every"`
	Zone   *string         `json:"zone,omitempty" jsonschema:"Of cron, such as Europe/Berlin"`
	When   *[]string       `json:"when,omitempty" jsonschema:"@rules"`
	Notify *[]string       `json:"notify,omitempty" jsonschema:"@targets"`

	Ignore   *[]string `json:"ignore,omitempty" jsonschema:"Lines of a text to leave out: words, or /regex/"`
	Selector *string   `json:"selector,omitempty" jsonschema:"Of a text, in place of the main content"`
	Pages    *int      `json:"pages,omitempty" jsonschema:"Of a list; 5 by default"`

	Headers *map[string]string `json:"headers,omitempty"`
	Cookies *map[string]string `json:"cookies,omitempty"`
	Proxy   *string            `json:"proxy,omitempty"`
	Profile *string            `json:"profile,omitempty"`
}

type watchAddInput struct {
	watchName
	URL    string          `json:"url"`
	Want   *wantInput      `json:"want,omitempty"`
	Recipe json.RawMessage `json:"recipe,omitempty"`
	Items  bool            `json:"items,omitempty" jsonschema:"Watch the page's main list"`
	Text   bool            `json:"text,omitempty" jsonschema:"Watch the page's words"`
	Goal   string          `json:"goal,omitempty" jsonschema:"A browse task that leads from url to the page to read"`
	Values agent.Values    `json:"values,omitempty" jsonschema:"For goal"`
	watchPlan
}

type watchEditInput struct {
	watchName
	watchPlan
	Paused *bool        `json:"paused,omitempty"`
	URL    string       `json:"url,omitempty" jsonschema:"The same page, with a new password or token"`
	Values agent.Values `json:"values,omitempty" jsonschema:"New ones for its goal"`

	Recipe       json.RawMessage `json:"recipe,omitempty" jsonschema:"Corrects where its fields are read"`
	AddNotify    []string        `json:"add_notify,omitempty"`
	RemoveNotify []string        `json:"remove_notify,omitempty" jsonschema:"As watch_list shows them"`
}

type watchListInput struct {
	Name  string `json:"name,omitempty" jsonschema:"Only this one"`
	After string `json:"after,omitempty" jsonschema:"The name to go on after"`

	Search string       `json:"search,omitempty"`
	Health watch.Health `json:"health,omitempty" jsonschema:"Such as failing or stuck"`
}

type watchHistoryInput struct {
	watchName
	Before int64 `json:"before,omitempty" jsonschema:"Only entries with a lower number"`
	Limit  int   `json:"limit,omitempty"`
}

type watchRemoveInput struct {
	watchName
	consent
}

func (s *Server) addWatchTools() {
	addTool(s, tool{"watch_add", "Watch a page", reachesWeb | changes,
		"Reread a page on a schedule, keep its history, and alert when it changes. " +
			"Give one of want (as for read), recipe, items and text. The page is read at once: " +
			"check the values in the reply.",
	}, addWatch)
	addTool(s, tool{"watch_list", "List watches", 0,
		"List the watches with their health and last values.",
	}, listWatches)
	addTool(s, tool{"watch_check", "Check a watch now", reachesWeb | changes,
		"Read a watch's page now. A change goes into its history and sets off its alerts.",
	}, checkWatch)
	addTool(s, tool{"watch_history", "History of a watch", 0,
		"List the changes that a watch has seen, newest first.",
	}, watchHistory)
	addTool(s, tool{"watch_edit", "Edit or pause a watch", destroys | repeatable,
		"Change a watch's schedule, rules, targets, secrets or recipe, or pause or resume it. " +
			"What you give replaces what it had; the rest stays.",
	}, editWatch)
	addTool(s, tool{"watch_remove", "Remove a watch", destroys | repeatable,
		"Delete a watch with its history, once the user approves. watch_edit can pause it instead.",
	}, removeWatch)
}

func orZero[T any](pointer *T) T { return *cmp.Or(pointer, new(T)) }

func (in *watchAddInput) spec() (watch.Spec, error) {
	spec, err := api.WatchRequest{Every: in.Every, Spec: watch.Spec{
		Name: in.Name, URL: in.URL, Items: in.Items, Text: in.Text, Selector: orZero(in.Selector),
		Pages: orZero(in.Pages),
		Access: watch.Access{
			Headers: orZero(in.Headers), Cookies: orZero(in.Cookies), Proxy: orZero(in.Proxy),
			Profile: orZero(in.Profile),
		},
		Plan: watch.Plan{
			Cron: orZero(in.Cron), Zone: orZero(in.Zone), When: orZero(in.When), Notify: orZero(in.Notify),
			Ignore: orZero(in.Ignore),
		},
	}}.Checked()
	if in.Goal != "" || len(in.Values) > 0 {
		spec.Browse = &watch.Task{Goal: in.Goal, Values: in.Values}
	}
	if err == nil {
		spec.Recipe, err = watchRecipe(in.Recipe)
	}
	if err != nil {
		return spec, err
	}
	spec.Want, err = in.Want.parse()
	return spec, err
}

// watchRecipe returns nil if none is given.
func watchRecipe(given json.RawMessage) (*read.Recipe, error) {
	if len(given) == 0 || string(given) == "null" {
		return nil, nil
	}
	recipe, err := read.ParseRecipe(given)
	if err != nil {
		return nil, api.Invalid("recipe: %w", err)
	}
	return recipe, nil
}

func addWatch(ctx context.Context, c *call, in watchAddInput) (reply, error) {
	spec, err := in.spec()
	if err != nil {
		return reply{}, err
	}
	outcome, err := c.service.AddWatch(ctx, spec)
	if errors.Is(err, watch.ErrUnread) {
		return reply{body: err.Error()}, refuse("error", "No watch was added. Try the want with read first.")
	} else if err != nil {
		return reply{}, err
	}
	r := reply{note: "Added.", body: showWatch(outcome.Watch)}
	if !c.config.RunsWatches {
		r.note += ` Tell the user that it is checked on schedule only while "dowse serve" runs.`
	}
	return r, nil
}

// showWatch leaves out the recipe and the rows, which are long.
func showWatch(w *watch.Watch) string {
	shown := struct {
		Name        string            `json:"name"`
		URL         string            `json:"url"`
		Health      watch.Health      `json:"health"`
		Schedule    string            `json:"schedule"`
		Last        string            `json:"last,omitempty"`
		Changed     time.Time         `json:"changed,omitzero"`
		LastChange  string            `json:"last_change,omitempty"`
		When        []string          `json:"when,omitempty"`
		Holding     []string          `json:"already_true,omitempty"`
		Notify      []string          `json:"notify,omitempty"`
		Missing     []string          `json:"missing,omitempty"`
		Problem     string            `json:"problem,omitempty"`
		Undelivered map[string]string `json:"undelivered,omitempty"`
		SoldOut     bool              `json:"sold_out,omitempty"`
		Warnings    []string          `json:"warnings,omitempty"`
	}{
		w.Name, w.URL, w.Health, w.Timing(), w.Standing(), w.Changed.Truncate(time.Second), w.LastChange, w.When,
		w.Holding(), w.Notify, w.Missing, w.Problem, w.Undelivered, w.SoldOut, w.Warnings,
	}
	return jsonLines(shown)
}

func listWatches(ctx context.Context, c *call, in watchListInput) (r reply, _ error) {
	if in.Name != "" {
		w, err := c.service.Watches.Get(ctx, in.Name)
		if err != nil {
			return r, err
		}
		return reply{body: showWatch(w)}, nil
	}
	names, totals, err := c.service.FindWatches(ctx, api.WatchQuery{Search: in.Search, Health: in.Health})
	if err != nil {
		return r, err
	}
	slices.Sort(names)
	names = slices.DeleteFunc(names, func(name string) bool { return name <= in.After })
	var shown []string
	err = c.service.VisitWatches(ctx, names[:min(len(names), shownWatches)], func(w *watch.Watch) error {
		shown = append(shown, showWatch(w))
		return nil
	})
	r = reply{note: fmt.Sprintf("Watches: %d.", len(shown)), body: lines(shown...)}
	if len(totals) > 0 {
		r.note += fmt.Sprintf(" In all: %s.", watch.Tally(totals))
	}
	if len(names) > shownWatches {
		r.note += fmt.Sprintf(" Further ones follow with after: %q.", names[shownWatches-1])
	}
	return r, err
}

func checkWatch(ctx context.Context, c *call, in watchName) (reply, error) {
	outcome, err := c.service.CheckWatch(ctx, in.Name)
	if err != nil {
		return reply{}, err
	}
	for i := 0; outcome.Watch.Text && i < len(outcome.Alerts); i++ {
		told := *outcome.Alerts[i]
		told.Before, told.After, outcome.Alerts[i] = nil, nil, &told // its diff says what changed
	}
	return reply{
		note: fmt.Sprintf("Checked. Alerts: %d.", len(outcome.Alerts)),
		body: lines(showWatch(outcome.Watch), jsonLines(outcome.Alerts...)),
	}, nil
}

func watchHistory(ctx context.Context, c *call, in watchHistoryInput) (reply, error) {
	history, err := c.service.History(ctx, in.Name, in.Before, cmp.Or(in.Limit, shownEntries))
	if err != nil {
		return reply{}, err
	}
	slices.Reverse(history.Entries)
	if w, err := c.service.Watches.Get(ctx, in.Name); err == nil && w.Text {
		for i := range history.Entries {
			history.Entries[i].Typed = nil // each holds the whole text, and its diff says what changed
		}
	}
	r := reply{note: fmt.Sprintf("Entries: %d.", len(history.Entries)), body: jsonLines(history.Entries...)}
	if history.Earlier != 0 {
		r.note += fmt.Sprintf(" Older ones follow with before: %d.", history.Earlier)
	}
	return r, nil
}

func editWatch(ctx context.Context, c *call, in watchEditInput) (reply, error) {
	recipe, err := watchRecipe(in.Recipe)
	if err != nil {
		return reply{}, err
	}
	w, err := c.service.EditWatch(ctx, in.Name, api.WatchEdit{Values: in.Values, Changes: watch.Changes{
		Every: in.Every, Cron: in.Cron, Zone: in.Zone, When: in.When, Ignore: in.Ignore,
		Notify: in.Notify, AddNotify: in.AddNotify, RemoveNotify: in.RemoveNotify,
		URL: in.URL, Headers: in.Headers, Cookies: in.Cookies, Proxy: in.Proxy, Profile: in.Profile,
		Recipe: recipe, Selector: in.Selector, Pages: in.Pages,
	}})
	switch {
	case err != nil || in.Paused == nil:
	case *in.Paused:
		w, err = c.service.Watches.Pause(ctx, in.Name)
	default:
		w, err = c.service.Watches.Resume(ctx, in.Name)
	}
	if err != nil {
		return reply{}, err
	}
	return reply{body: showWatch(w)}, nil
}

func removeWatch(ctx context.Context, c *call, in watchRemoveInput) (reply, error) {
	w, err := c.service.Watches.Get(ctx, in.Name)
	if err == nil {
		err = c.approve(ctx, in.consent,
			fmt.Sprintf("The assistant wants to delete the watch %q of %q with all of its history.", w.Name, w.URL))
	}
	if err == nil {
		err = c.service.Watches.Remove(ctx, in.Name)
	}
	return done("Removed.", err)
}
