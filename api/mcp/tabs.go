package mcp

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dowse/dowse/agent"
	"github.com/dowse/dowse/internal/clip"
)

// loggedChars bounds one line of a tab's log.
const loggedChars = 500

type tabsInput struct {
	Close  string `json:"close,omitempty" jsonschema:"A tab to close, which also stops its call"`
	Switch string `json:"switch,omitempty" jsonschema:"The id of a window to work in, where a tab has popups"`
}

type logInput struct {
	tabInput
	Find   string `json:"find,omitempty" jsonschema:"Only the lines with this text"`
	Errors bool   `json:"errors,omitempty" jsonschema:"Only errors"`
}

func (s *Server) addTabTools() {
	addTool(s, tool{"tabs", "List or close tabs", destroys | repeatable,
		"List the open tabs with their popup windows; close a tab, or switch to a window. " +
			"A closed tab loses its sign-ins.",
	}, listTabs)
	addTool(s, tool{"console", "Console messages", 0,
		"List a tab's console messages, newest first.",
	}, listConsole)
	addTool(s, tool{"network", "Network requests", 0,
		"List the requests that a tab has made, newest first: method, status, type and URL. " +
			"Headers and bodies are never shown.",
	}, listNetwork)
}

func listTabs(ctx context.Context, c *call, in tabsInput) (reply, error) {
	if in.Close != "" {
		t, err := c.tabs.find(c.client, in.Close)
		if err != nil {
			return reply{}, err
		}
		c.tabs.close(t)
	}
	if in.Switch != "" {
		return c.switchTo(ctx, in.Switch)
	}
	type listed struct {
		Tab     string          `json:"tab"`
		Busy    bool            `json:"busy,omitempty"`
		Windows []agent.TabInfo `json:"windows,omitempty"`
	}
	var tabs []listed
	for _, t := range c.tabs.all() {
		windows, err := c.tabs.windows(ctx, t)
		busy := errors.Is(err, agent.ErrBusy)
		if err != nil && !busy {
			return reply{}, err
		}
		tabs = append(tabs, listed{t.id, busy, windows})
	}
	return reply{note: fmt.Sprintf("Open tabs: %d.", len(tabs)), body: jsonLines(tabs...)}, nil
}

func (c *call) switchTo(ctx context.Context, window string) (reply, error) {
	for _, t := range c.tabs.all() {
		windows, _ := c.tabs.windows(ctx, t) // a busy tab lists none
		if !slices.ContainsFunc(windows, func(w agent.TabInfo) bool { return w.ID == window }) {
			continue
		}
		if _, err := c.tabs.take(c.client, t.id); err != nil {
			return reply{}, err
		}
		defer c.tabs.release(t)
		if err := t.session.SwitchTab(ctx, window); err != nil {
			return reply{}, err
		}
		return t.look(ctx, glance{})
	}
	return reply{}, refuse("not_found",
		"No tab that is free has this window. Call tabs for their ids; to use another tab, name it in the call.")
}

func listConsole(_ context.Context, c *call, in logInput) (reply, error) {
	return listLog(c, in, func(session *agent.Session, add func(line string, failed bool)) {
		for _, message := range slices.Backward(session.Console()) {
			add(message.Level+" "+message.Text, message.Level == "error")
		}
	})
}

func listNetwork(_ context.Context, c *call, in logInput) (reply, error) {
	return listLog(c, in, func(session *agent.Session, add func(line string, failed bool)) {
		for _, e := range slices.Backward(session.Network()) {
			outcome := e.Error
			if e.Status != 0 {
				outcome = fmt.Sprint(e.Status, " ", e.Error)
			} else if outcome == "" {
				outcome = "waiting"
			}
			add(strings.Join([]string{e.Method, outcome, e.Type, e.URL}, " "), e.Error != "" || e.Status >= 400)
		}
	})
}

// listLog works on a busy tab too, to show what holds it up.
func listLog(c *call, in logInput, walk func(*agent.Session, func(line string, failed bool))) (reply, error) {
	t, err := c.tabs.find(c.client, in.Tab)
	if err != nil {
		return reply{}, err
	}
	var shown []string
	walk(t.session, func(line string, failed bool) {
		if (failed || !in.Errors) && containsFold(line, in.Find) {
			shown = append(shown, clip.Line(line, loggedChars))
		}
	})
	return reply{
		note: fmt.Sprintf("Tab %s. Lines: %d.", t.id, len(shown)), body: strings.Join(shown, "\n"),
		limit: snapshotChars,
	}, nil
}
